/* Rows of ids to suits, in registers, for instruction sets that can shuffle bytes.
 *
 * A vector is a row of 16-byte blocks, and these work within each block:
 *   lookup(table, i)             entry i % 16 of the table, for i below 128
 *   shuffle(x, order)            bytes of x in the given order
 *   zip_low(a, b, bits), zip_high   interleave the elements, `bits` wide, of the low or the high halves
 *   load_blocks(p, stride)       block k comes from p + k * stride
 *   larger_bytes(a, b)
 */

/* Two bytes a hand, so one step fills two vectors of lanes. */
enum { ID_STEP = 2 * LANES };

/* Turns eight ids, from `first` on, of ID_STEP rows into one vector a column. */
INLINE void turn_ids(const uint8_t *rows, size_t width, size_t first, bool narrow, Bytes column[8]) {
  const Table across = {0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7};
  const Table second = {0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255};
  Bytes two[8], four[8], eight[8]; /* named for the rows that each block holds */
  UNROLLED for (int i = 0; i < 8; i++) {
    const uint8_t *row = rows + (i / 4 * LANES + i % 4 * 2) * width + first;
    Bytes upper = load_blocks(row, 8 * width);
    two[i] = narrow ? shuffle(upper, across + (second & (uint8_t)width))
                    : zip_low(upper, load_blocks(row + width, 8 * width), 8);
  }
  UNROLLED for (int i = 0; i < 4; i++) {
    four[i] = zip_low(two[2 * i], two[2 * i + 1], 16);
    four[i + 4] = zip_high(two[2 * i], two[2 * i + 1], 16);
  }
  UNROLLED for (int i = 0; i < 4; i++) {
    eight[i / 2 * 4 + i % 2] = zip_low(four[2 * i], four[2 * i + 1], 32);
    eight[i / 2 * 4 + i % 2 + 2] = zip_high(four[2 * i], four[2 * i + 1], 32);
  }
  UNROLLED for (int i = 0; i < 4; i++) {
    column[2 * i] = zip_low(eight[2 * i], eight[2 * i + 1], 64);
    column[2 * i + 1] = zip_high(eight[2 * i], eight[2 * i + 1], 64);
  }
}

/* One byte of the rank sets, summed with XOR over: every card; diamonds and spades; hearts and spades; spades.
 * The four suits follow from these, and this takes fewer steps a card than testing for each suit. */
typedef struct {
  Bytes every, odd, upper, spades;
} Sums;

INLINE void add_bit(Sums *sums, Bytes bit, Bytes odd, Bytes upper) {
  sums->every ^= bit, sums->odd ^= bit & odd, sums->upper ^= bit & upper, sums->spades ^= bit & odd & upper;
}

/* `sums` are for the low byte of the ranks and the high one. Padding adds no card, and a repeat cancels. */
INLINE void add_card(Sums sums[2], Bytes id) {
  const Table low_bit = {1, 2, 4, 8, 16, 32, 64, 128}, high_bit = {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32};
  const Table is_odd = {0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255, 0, 255};
  const Table is_upper = {0, 0, 255, 255, 0, 0, 255, 255, 0, 0, 255, 255, 0, 0, 255, 255};
  Bytes rank = (Bytes)(shifted_down((V)id, 2) & 0x0f0f), odd = lookup(is_odd, id), upper = lookup(is_upper, id);
  add_bit(&sums[0], lookup(low_bit, rank), odd, upper);
  add_bit(&sums[1], lookup(high_bit, rank), odd, upper);
}

INLINE Bytes suit_from(Sums sums, int suit) {
  if (suit == 0) return (sums.every ^ sums.odd) ^ (sums.upper ^ sums.spades);
  return suit == 1 ? sums.odd ^ sums.spades : suit == 2 ? sums.upper ^ sums.spades : sums.spades;
}

INLINE void hands_from_sums(const Sums sums[2], Hand hands[2]) {
  UNROLLED for (int s = 0; s < 4; s++) {
    hands[0].suit[s] = (V)zip_low(suit_from(sums[0], s), suit_from(sums[1], s), 8);
    hands[1].suit[s] = (V)zip_high(suit_from(sums[0], s), suit_from(sums[1], s), 8);
  }
}

/* The hands of ID_STEP rows. `narrow` promises at most 8 columns, for which a layer may have a quicker way. */
INLINE void hands_from_ids(const uint8_t *rows, size_t width, bool narrow, Hand hands[2], Bytes *largest) {
#ifdef HAS_NARROW_IDS
  if (narrow) {
    UNROLLED for (int i = 0; i < 2; i++) hands[i] = hand_from_narrow_ids(rows + i * LANES * width, width, largest);
    return;
  }
#endif
  Sums sums[2] = {0};
  for (size_t first = 0; first < width; first += 8) {
    Bytes column[8];
    turn_ids(rows, width, first, narrow, column);
    UNROLLED for (size_t i = 0; i < 8; i++) {
      if (first + i >= width) break;
      add_card(sums, column[i]);
      *largest = larger_bytes(*largest, column[i]);
    }
  }
  hands_from_sums(sums, hands);
}

/* The hands of ID_STEP deals, from a column for each card of its place in `deck`, a table of 64 ids. */
INLINE void hands_from_places(const uint8_t *places, size_t stride, int cards, const uint8_t *deck, Hand hands[2]) {
  typedef int8_t Places __attribute__((vector_size(VECTOR_BYTES)));
  typedef uint64_t Eights __attribute__((vector_size(VECTOR_BYTES), may_alias));
  typedef uint8_t Sixteen __attribute__((vector_size(16), aligned(1), may_alias));
  const Sixteen *tables = (const Sixteen *)deck;
  Sums sums[2] = {0};
  for (int card = 0; card < cards; card++, places += stride) {
    /* Each block takes eight deals of the first half and eight of the second, to come out in order when zipped. */
    Eights plain = *(const Eights *)places, mixed = plain;
    UNROLLED for (int i = 0; i < VECTOR_BYTES / 8; i++) mixed[i] = plain[i / 2 + i % 2 * VECTOR_BYTES / 16];
    Bytes place = (Bytes)mixed, id = lookup(tables[0], place);
    UNROLLED for (int8_t i = 1; i < 4; i++) {
      id ^= lookup(tables[i] ^ tables[i - 1], place) & (Bytes)((Places)place > (int8_t)(16 * i - 1));
    }
    add_card(sums, id);
  }
  hands_from_sums(sums, hands);
}
