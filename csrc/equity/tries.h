/* A round of tries to deal all the ranges together, one try to a byte. */

/* The only step that goes a try at a time. Plain loads and stores beat both a gather instruction and building vectors
 * from the loads, which the compiler would do but for `volatile`. */
#define FETCH(Type, out, table, drawn)                                  \
  do {                                                                  \
    volatile Type *to = out;                                            \
    const volatile uint32_t *from = drawn;                              \
    UNROLLED for (int i = 0; i < RH_TRIES; i++) to[i] = table[from[i]]; \
  } while (0)

/* A draw is a fraction of 42 bits. Times the number of entries, its whole part is an entry, and what is left says
 * whether to keep that one or take its alias. */
static void draw_exactly(rh_range_table table, const rh_random *tops, const rh_random *rests, uint32_t *drawn) {
  ROLLED for (int i = 0; i < RH_TRIES; i++) {
    uint64_t scaled = (((uint64_t)tops->wholes[i] << 32 | rests->wholes[i]) >> RH_ENTRY_BITS) * table.entries;
    drawn[i] = (uint32_t)(scaled >> RH_FRACTION_BITS);
    if (!table.aliases) continue;
    uint64_t alias = table.aliases[drawn[i]];
    if (scaled << RH_ENTRY_BITS >= (alias & -(uint64_t)RH_MOST_ENTRIES)) drawn[i] = alias % RH_MOST_ENTRIES;
  }
}

/* The same from just the top 32 bits, which nearly always settle it; false if they may not have. In decimals: a draw
 * of 0.12... among 3 entries is from 0.36 to 0.39, so it is entry 0 whatever follows, but 0.33... may be entry 1. */
INLINE bool draw_quickly(rh_range_table table, const rh_random *tops, uint32_t *restrict drawn) {
  uint32_t entries = (uint32_t)table.entries;
  uint32_t least_room = UINT32_MAX; /* under the next entry or the alias; the other bits add less than `entries` */
  for (int at = 0; at < RH_TRIES; at += VECTOR_BYTES / 4) {
    Wide words = (Wide)words_at(tops->wholes, at, 0);
    Wide even = times_low_half(words, entries), odd = times_low_half(words >> 32, entries);
    *(Words *)&drawn[at] = (Words)(even >> 32 | (odd & 0xffffffff00000000));
  }
  for (int i = 0; i < RH_TRIES; i++) {
    uint32_t room = ~(tops->wholes[i] * entries);
    least_room = room < least_room ? room : least_room;
  }
  if (!table.aliases) return least_room >= entries;

  uint64_t aliases[RH_TRIES];
  FETCH(uint64_t, aliases, table.aliases, drawn);
  for (int i = 0; i < RH_TRIES; i++) {
    uint32_t fraction = tops->wholes[i] * entries, keep = (uint32_t)(aliases[i] >> 32), room = keep - fraction;
    uint32_t entry = drawn[i], alias = (uint32_t)aliases[i] % RH_MOST_ENTRIES;
    drawn[i] = fraction < keep ? entry : alias;
    least_room = room < least_room ? room : least_room;
  }
  return least_room >= entries;
}

/* Puts the cards of the drawn entries in a column each, from lane `at` on. */
INLINE void lay_out(rh_range_table table, const uint32_t *drawn, uint8_t columns[][RH_TILE], int at) {
  for (size_t first = 0; first < table.cards; first += 4, table.fours += table.entries) {
    _Alignas(64) uint32_t fours[RH_TRIES];
    FETCH(uint32_t, fours, table.fours, drawn);
    UNROLLED for (size_t card = 0; card < 4; card++) {
      if (first + card == table.cards) break;
      for (int i = 0; i < RH_TRIES; i += VECTOR_BYTES) {
        Words places[4];
        UNROLLED for (int n = 0; n < 4; n++) places[n] = words_at(fours, i, n) >> 8 * card & 0xff;
        set_bytes(columns[first + card], at + i, narrowed(places));
      }
    }
  }
}

/* Fails the tries in which a column from `first` to `last` - 1 has a card that has gone, or is in an earlier table's.
 * Returns whether any try is left. */
INLINE bool fail_collisions(uint8_t columns[][RH_TILE], int at, int first, int last, uint64_t gone, uint8_t *failed) {
  enum { VECTORS = RH_TRIES / VECTOR_BYTES };
  Bytes fails[VECTORS];
  UNROLLED for (int v = 0; v < VECTORS; v++) fails[v] = first ? bytes_at(failed, v * VECTOR_BYTES) : (Bytes){0};
  for (int column = first; column < last; column++) {
    Bytes mine[VECTORS];
    UNROLLED for (int v = 0; v < VECTORS; v++) mine[v] = bytes_at(columns[column], at + v * VECTOR_BYTES);
    for (int earlier = 0; earlier < first; earlier++) {
      UNROLLED for (int v = 0; v < VECTORS; v++) {
        fails[v] |= (Bytes)(mine[v] == bytes_at(columns[earlier], at + v * VECTOR_BYTES));
      }
    }
    for (uint64_t rest = gone; rest; rest &= rest - 1) {
      UNROLLED for (int v = 0; v < VECTORS; v++) fails[v] |= (Bytes)(mine[v] == (uint8_t)__builtin_ctzll(rest));
    }
  }
  V any_left = all(0);
  UNROLLED for (int v = 0; v < VECTORS; v++) {
    set_bytes(failed, v * VECTOR_BYTES, fails[v]);
    any_left |= ~(V)fails[v];
  }
  return any_set(any_left);
}

/* See kernel.h. */
static void try_ranges(const rh_range_tables *ranges, uint64_t seed, uint64_t stream, uint64_t round,
                       uint8_t columns[][RH_TILE], int at, uint8_t *failed) {
  for (int number = 0, first = 0; number < ranges->count; number++) {
    const rh_range_table table = ranges->table[number];
    _Alignas(64) uint32_t drawn[RH_TRIES];
    rh_random tops, rests;
    uint64_t block = rh_range_block(round, number);
    random_block(seed, stream, block, &tops);
    if (!draw_quickly(table, &tops, drawn)) {
      random_block(seed, stream, block + 1, &rests);
      draw_exactly(table, &tops, &rests, drawn);
    }
    lay_out(table, drawn, columns + first, at);
    if (!fail_collisions(columns, at, first, first + (int)table.cards, ranges->gone, failed)) return;
    first += (int)table.cards;
  }
}
