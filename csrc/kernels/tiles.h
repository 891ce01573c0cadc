/* Loading a tile of hands, and ranking it. */

INLINE Hand joined(Hand a, Hand b) {
  UNROLLED for (int s = 0; s < 4; s++) a.suit[s] |= b.suit[s];
  return a;
}

INLINE Hand without(Hand a, Hand b) {
  UNROLLED for (int s = 0; s < 4; s++) a.suit[s] &= ~b.suit[s];
  return a;
}

/* The hand in the lanes where `when` holds, and no cards in the others. */
INLINE Hand only_where(V when, Hand hand) {
  UNROLLED for (int s = 0; s < 4; s++) hand.suit[s] &= when;
  return hand;
}

INLINE Hand in_every_lane(uint64_t cards) {
  return (Hand){{all(cards), all(cards >> 16), all(cards >> 32), all(cards >> 48)}};
}

/* The cards that are wild in each lane. While they are the same in all, `lanes` is LANES, and one vector of the tile
 * stands for the rest; otherwise it is RH_TILE. */
typedef struct {
  rh_tile tile;
  int lanes;
} WildCards;

INLINE Hand wild_at(const WildCards *wild, int at) { return hand_at(&wild->tile, at & (wild->lanes - 1)); }

INLINE void set_wild_everywhere(WildCards *wild, uint64_t cards) {
  set_hand(&wild->tile, 0, in_every_lane(cards));
  wild->lanes = LANES;
}

INLINE bool holds_any(Hand hand, uint64_t cards) {
  V held = all(0);
  UNROLLED for (int s = 0; s < 4; s++) held |= hand.suit[s] & all(cards >> 16 * s);
  return any_set(held);
}

/* For sums below 2^16. */
INLINE uint16_t lane_sum(V x) {
  uint64_t sum = 0;
  UNROLLED for (int i = 0; i < VECTOR_BYTES / 8; i++) sum += ((Wide)x)[i];
  return (uint16_t)(sum * 0x0001000100010001 >> 48);
}

INLINE uint16_t byte_sum(Bytes x) { return lane_sum(((V)x & 0xff) + shifted_down((V)x, 8)); }

static rh_seen load_masks(const uint64_t *masks, uint64_t deck, uint64_t wild, rh_tile *tile) {
  Hand every = {0};
  for (int at = 0; at < RH_TILE; at += LANES) {
    prefetch(masks + at, sizeof *masks);
    Hand hand = turn_masks(masks + at);
    set_hand(tile, at, hand), every = joined(every, hand);
  }
  return (rh_seen){holds_any(every, ~deck), holds_any(every, wild), 0};
}

/* For a tile in which some id is no card's: it must be padding. */
static void count_padding(const uint8_t *ids, size_t width, rh_seen *seen) {
  typedef uint8_t Unaligned __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));
  V bad = all(0);
  for (size_t column = 0; column < width; column++, ids += RH_TILE) {
    Bytes pads = {0};
    for (int at = 0; at < RH_TILE; at += VECTOR_BYTES) {
      Bytes id = *(const Unaligned *)(ids + at);
      pads -= (Bytes)(id == RH_PAD), bad |= (V)(id + 1 > RH_CARDS);
    }
    seen->cards -= byte_sum(pads);
  }
  seen->stray |= any_set(bad);
}

static rh_seen load_ids(const uint8_t *ids, size_t width, uint64_t deck, uint64_t wild, rh_tile *tile) {
  Bytes largest = width == 7   ? load_rows(ids, 7, true, tile)
                  : width == 5 ? load_rows(ids, 5, true, tile)
                  : width <= 8 ? load_rows(ids, width, true, tile)
                               : load_rows(ids, width, false, tile);
  rh_seen seen = {false, false, RH_TILE * width};
  /* In a wider row, repeats can carry as far as the sign of a lane. */
  if (width < 8 && !any_set((V)(largest >= RH_JOKER)) && !((wild | ~deck) & RH_FULL_DECK)) return seen;
  Hand every = {0};
  for (int at = 0; at < RH_TILE; at += LANES) every = joined(every, hand_at(tile, at));
  seen.stray = holds_any(every, ~deck), seen.wild = holds_any(every, wild);
  if (any_set((V)(largest >= RH_CARDS))) count_padding(ids, width, &seen);
  return seen;
}

/* The sizes of a tile's hands. */
typedef struct {
  V total, refused;
} Tally;

INLINE V tally_cards(Tally *tally, Hand hand) {
  V size = cards_in(hand);
  tally->total += size, tally->refused |= size == 0;
  return size;
}

INLINE size_t tally_result(Tally tally) { return any_set(tally.refused) ? 0 : lane_sum(tally.total); }

INLINE void put_scores(uint32_t *out, Score score) {
  store_scores(out, shifted_up(score.major, 13) | score.minor,
               shifted_up(score.strength, 10) | shifted_down(score.major, 3));
}

INLINE size_t rank_any(const rh_tile *tile, int hands, rh_ranking ranking, bool wild, const WildCards *wild_cards,
                       uint32_t *out) {
  Tally tally = {0};
  for (int at = 0; at < hands; at += LANES) {
    Hand hand = hand_at(tile, at);
    V size = tally_cards(&tally, hand);
    if (wild && !rh_is_badugi(ranking)) hand = without(hand, wild_at(wild_cards, at));
    put_scores(out + at, score_hand(hand, size, ranking, wild, 0));
  }
  return tally_result(tally);
}

/* As rank_any, but 0 also if a hand has more than seven cards. */
INLINE size_t rank_few_wild(const rh_tile *tile, rh_ranking ranking, const WildCards *wild_cards, uint32_t *out) {
  Tally tally = {0};
  for (int at = 0; at < RH_TILE; at += LANES) {
    Hand hand = hand_at(tile, at);
    V size = tally_cards(&tally, hand);
    tally.refused |= size > 7;
    put_scores(out + at, few_with_wilds(without(hand, wild_at(wild_cards, at)), size, ranking));
  }
  return tally_result(tally);
}

/* How many cards each hand of a tile has, or else is likely to have. With wilds, it may be the most that any has. */
typedef struct {
  int cards;
  bool is_sure;
} Size;

/* False unless every hand has exactly `size` cards. Each step is a chain of instructions that wait for one another, so
 * each has a loop of its own: that is short enough for the CPU to work on several vectors at once. */
INLINE bool rank_few(const rh_tile *tile, int16_t size, bool is_sure, rh_ranking ranking, uint32_t *out) {
  Draft drafts[TILE_VECTORS];
  V wrong = all(0);
  EACH_VECTOR(v) choose_suit(&drafts[v], hand_at(tile, v * LANES));
  EACH_VECTOR(v) find_flush(&drafts[v], size);
  EACH_VECTOR(v) {
    Hand hand = hand_at(tile, v * LANES);
    if (!is_sure) wrong |= miscount(hand, size);
    find_kinds(&drafts[v], hand, size, ranking);
  }
  EACH_VECTOR(v) put_scores(out + v * LANES, finished(&drafts[v], size, ranking));
  return !any_set(wrong);
}

INLINE bool try_few(const rh_tile *tile, Size size, rh_ranking ranking, uint32_t *out) {
  if (size.cards == 7 && size.is_sure) return rank_few(tile, 7, true, ranking, out);
  if (size.cards == 7) return rank_few(tile, 7, false, ranking, out);
  if (size.cards == 6) return rank_few(tile, 6, false, ranking, out);
  return size.cards == 5 && rank_few(tile, 5, false, ranking, out);
}

/* Ranks at least the first `hands` of a tile, whatever their sizes. A NULL `wild` promises no wilds or jokers. */
static size_t rank_first(const rh_tile *tile, int hands, rh_ranking ranking, const WildCards *wild, uint32_t *out) {
#define CASE(R)     \
  if (ranking == R) \
    return wild ? rank_any(tile, hands, R, true, wild, out) : rank_any(tile, hands, R, false, NULL, out);
  EACH_RANKING(CASE)
#undef CASE
  return 0;
}

static size_t rank_all(const rh_tile *tile, rh_ranking ranking, const WildCards *wild, Size size, uint32_t *out) {
  size_t cards = 0;
#define CASE(R)                                                                                  \
  if (ranking == R && !wild && try_few(tile, size, R, out)) return (size_t)size.cards * RH_TILE; \
  if (ranking == R && wild && size.cards <= 7) cards = rank_few_wild(tile, R, wild, out);
  EACH_HIGH(CASE)
#undef CASE
  return cards ? cards : rank_first(tile, RH_TILE, ranking, wild, out);
}

INLINE size_t rank_high_with_bug(const rh_tile *tile, int hands, rh_ranking ranking, const WildCards *wild,
                                 uint32_t *out) {
  Tally tally = {0};
  for (int at = 0; at < hands; at += LANES) {
    Hand hand = hand_at(tile, at);
    put_scores(out + at,
               high_with_bug(without(hand, wild_at(wild, at)), has_bug(hand), tally_cards(&tally, hand), ranking));
  }
  return tally_result(tally);
}

/* As rank_first, for a high ranking in which the joker is the bug. */
static size_t rank_with_bug(const rh_tile *tile, int hands, rh_ranking ranking, const WildCards *wild, uint32_t *out) {
#define CASE(R) \
  if (ranking == R) return rank_high_with_bug(tile, hands, R, wild, out);
  EACH_HIGH(CASE)
#undef CASE
  return 0;
}

static size_t rank(const rh_tile *tile, rh_ranking ranking, uint64_t wild, int size, uint32_t *out) {
  WildCards wild_cards;
  set_wild_everywhere(&wild_cards, wild);
  return rank_all(tile, ranking, wild ? &wild_cards : NULL, (Size){size, false}, out);
}

static size_t store_masks(const rh_tile *tile, uint64_t *masks) {
  Tally tally = {0};
  for (int at = 0; at < RH_TILE; at += LANES) tally_cards(&tally, hand_at(tile, at));
  /* A mask is its four suits in a row. Storing them so takes fewer steps than shifting each into its place. */
  typedef uint16_t Suit __attribute__((may_alias));
  Suit *restrict suits = (Suit *)masks;
  for (int i = 0; i < RH_TILE; i++) {
    UNROLLED for (int s = 0; s < 4; s++) suits[4 * i + s] = tile->suit[s][i];
  }
  return tally_result(tally);
}
