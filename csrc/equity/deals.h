/* Dealing a tile of deals at once, with no shuffle and no retry when cards collide.
 *
 * The j-th card of a deal is first a number below the count of cards left: its place among those. Stepping it past
 * each earlier card in turn, latest first, gives its place in the whole deck (a Lehmer code). */

INLINE bool any_unfair(const rh_random *bits, uint16_t limit, uint16_t unfair) {
  V least = all(0xffff);
  UNROLLED for (int at = 0; at < RH_TILE; at += LANES) {
    least = smaller_unsigned(least, (V)((Unsigned) * (const Stored *)&bits->halves[at] * limit));
  }
  return any_set((V)((Unsigned)least < unfair));
}

/* Numbers below `limit`, exactly uniform by Lemire's method: the few 16-bit words that would favour some numbers are
 * replaced, from blocks that nothing else uses. */
INLINE void draw_column(uint64_t seed, uint64_t stream, int column, uint16_t limit, uint8_t *restrict out) {
  rh_random bits, spare;
  random_block(seed, stream, (uint64_t)column, &bits);
  uint16_t unfair = 65536 % limit;
  for (uint64_t block = (uint64_t)column + RH_CARDS; any_unfair(&bits, limit, unfair); block += RH_CARDS) {
    random_block(seed, stream, block, &spare);
    for (int i = 0; i < RH_TILE; i++) {
      uint16_t word = bits.halves[i], other = spare.halves[i];
      bits.halves[i] = (uint16_t)(word * limit) < unfair ? other : word;
    }
  }
  for (int i = 0; i < RH_TILE; i++) bits.halves[i] = (uint32_t)bits.halves[i] * limit >> 16;
  for (int i = 0; i < RH_TILE; i++) out[i] = (uint8_t)bits.halves[i];
}

enum { TOGETHER = BYTE_VECTORS < 8 ? BYTE_VECTORS : 8 };

/* The first `given` columns already hold places in the deck. This does several vectors from lane `at`, since each step
 * of one must wait for the last. */
INLINE void to_places(uint8_t columns[][RH_TILE], int given, int cards, int at) {
  typedef int8_t Places __attribute__((vector_size(VECTOR_BYTES), may_alias));
  Places under[RH_CARDS][TOGETHER]; /* one less than each card's place among those that were left */
  for (int j = 0; j < cards; j++) {
    Places *column = (Places *)&columns[j][at], place[TOGETHER];
    UNROLLED for (int v = 0; v < TOGETHER; v++) place[v] = column[v];
    if (j < given) {
      for (int i = 0; i < j; i++) {
        UNROLLED for (int v = 0; v < TOGETHER; v++) place[v] += column[v] > ((Places *)&columns[i][at])[v];
      }
    }
    UNROLLED for (int v = 0; v < TOGETHER; v++) under[j][v] = place[v] - 1;
    if (j < given) continue;
    for (int i = j - 1; i >= 0; i--) {
      UNROLLED for (int v = 0; v < TOGETHER; v++) place[v] -= place[v] > under[i][v];
    }
    UNROLLED for (int v = 0; v < TOGETHER; v++) column[v] = place[v];
  }
}

/* Users' seeded deals rest on what this draws for a seed: it must not change. */
static void draw_places(uint8_t columns[][RH_TILE], int given, int cards, int deck, uint64_t seed, uint64_t stream) {
  for (int j = given; j < cards; j++) draw_column(seed, stream, j, (uint16_t)(deck - j), columns[j]);
  for (int at = 0; at < RH_TILE; at += TOGETHER * VECTOR_BYTES) to_places(columns, given, cards, at);
}

static void deal(rh_workspace *work, int given, uint64_t seed, uint64_t stream) {
  const rh_spot *spot = work->spot;
  int cards = 0, deck = __builtin_popcountll(spot->deck);
  for (int pile = 0; pile < spot->piles; pile++) cards += spot->pile[pile].size;
  draw_places(work->column, given, cards, deck, seed, stream);
  /* Where the deck has no gaps, as before the flop with only ranges, a place is an id already. */
  const uint8_t *ids = deck && work->deck[deck - 1] == deck - 1 ? NULL : work->deck;
  for (int pile = 0, first = 0; pile < spot->piles; first += spot->pile[pile++].size) {
    size_t size = (size_t)spot->pile[pile].size;
    /* With a constant, hold'em's piles compile to loops of their own. */
    if (size == 2) {
      load_places(work->column + first, 2, ids, &work->pile[pile]);
    } else if (size == 5) {
      load_places(work->column + first, 5, ids, &work->pile[pile]);
    } else {
      load_places(work->column + first, size, ids, &work->pile[pile]);
    }
  }
}
