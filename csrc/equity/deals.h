/* Dealing a tile of deals at once, with no shuffle and no retry when cards collide.
 *
 * The j-th card of a deal is first a number below the count of cards left: its place among those. Stepping it past
 * each earlier card in turn, latest first, gives its place in the whole deck (a Lehmer code). */

/* Numbers below `limit`, exactly uniform by Lemire's method: the few 16-bit words that would favour some numbers are
 * replaced, from blocks that nothing else uses. */
INLINE void draw_column(uint64_t seed, uint64_t stream, int column, uint16_t limit, uint8_t *restrict out) {
  rh_random bits, spare;
  random_block(seed, stream, (uint64_t)column, &bits);
  uint16_t unfair = 65536 % limit, least = UINT16_MAX;
  for (int i = 0; i < RH_TILE; i++) {
    uint16_t fraction = bits.halves[i] * limit;
    least = fraction < least ? fraction : least;
  }
  for (uint64_t block = (uint64_t)column + RH_CARDS; least < unfair; block += RH_CARDS) {
    random_block(seed, stream, block, &spare);
    least = UINT16_MAX;
    for (int i = 0; i < RH_TILE; i++) {
      uint16_t word = bits.halves[i], other = spare.halves[i];
      bits.halves[i] = word = (uint16_t)(word * limit) < unfair ? other : word;
      least = (uint16_t)(word * limit) < least ? word * limit : least;
    }
  }
  for (int i = 0; i < RH_TILE; i++) bits.halves[i] = (uint32_t)bits.halves[i] * limit >> 16;
  for (int i = 0; i < RH_TILE; i++) out[i] = (uint8_t)bits.halves[i];
}

/* The first `given` columns already hold places in the deck. */
INLINE void to_places(uint8_t columns[][RH_TILE], int given, int cards, int at) {
  typedef int8_t Places __attribute__((vector_size(VECTOR_BYTES), may_alias));
  Places drawn[RH_CARDS];
  for (int j = 0; j < cards; j++) {
    Places *column = (Places *)&columns[j][at], place = drawn[j] = *column;
    if (j < given) {
      for (int i = 0; i < j; i++) drawn[j] += place > *(Places *)&columns[i][at];
    } else {
      for (int i = j - 1; i >= 0; i--) place += (drawn[i] > place) + 1;
      *column = place;
    }
  }
}

/* Users' seeded deals rest on what this draws for a seed: it must not change. */
static void draw_places(uint8_t columns[][RH_TILE], int given, int cards, int deck, uint64_t seed, uint64_t stream) {
  for (int j = given; j < cards; j++) draw_column(seed, stream, j, (uint16_t)(deck - j), columns[j]);
  for (int at = 0; at < RH_TILE; at += VECTOR_BYTES) to_places(columns, given, cards, at);
}

static void deal(rh_workspace *work, int given, uint64_t seed, uint64_t stream) {
  const rh_spot *spot = work->spot;
  int cards = 0, deck = __builtin_popcountll(spot->deck);
  for (int pile = 0; pile < spot->piles; pile++) cards += spot->pile[pile].size;
  draw_places(work->column, given, cards, deck, seed, stream);
  for (int pile = 0, first = 0; pile < spot->piles; first += spot->pile[pile++].size) {
    for (int at = 0; at < RH_TILE; at += ID_STEP) {
      Hand hands[2];
      hands_from_places(&work->column[first][at], RH_TILE, spot->pile[pile].size, work->deck, hands);
      set_hand(&work->pile[pile], at, hands[0]), set_hand(&work->pile[pile], at + LANES, hands[1]);
    }
  }
}
