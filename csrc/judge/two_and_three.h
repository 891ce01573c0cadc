/* Picks of two cards and of three, as in Omaha, by the closed forms of rankings/omaha.h. The few lanes that those
 * cannot settle are doubtful: each of those tries every choice. */

typedef struct {
  _Alignas(64) int16_t lane[RH_TILE]; /* -1 or 0 */
} Doubts;

static bool is_two_and_three(const Choices *choices) {
  const Pick *two = &choices->pick[0], *three = &choices->pick[1];
  bool just_those = choices->given.most == 0 && choices->picks == 2 && two->size == 2 && three->size == 3;
  return just_those && three->from.most <= 5;
}

INLINE Side side_at(const rh_tile *tile, int at, int16_t places, bool wild, const Wilds *wilds) {
  Hand hand = hand_at(tile, at);
  if (!wild) return (Side){hand, all(places)};
  Hand naturals = only(without(hand, wild_at(&wilds->wild, at)), RH_FULL_DECK);
  return (Side){naturals, larger(places - cards_in(without(hand, naturals)), all(0))};
}

INLINE void rank_highs(const rh_tile *two, const rh_tile *three, rh_ranking ranking, bool wild, const Wilds *wilds,
                       uint32_t *out) {
  for (int at = 0; at < RH_TILE; at += LANES) {
    Side own = side_at(two, at, 2, wild, wilds), shared = side_at(three, at, 3, wild, wilds);
    put_scores(out + at, omaha_high(own, shared, wild, ranking));
  }
}

static void closed_highs(const rh_tile *two, const rh_tile *three, const Terms *terms, uint32_t *out) {
  const Wilds *wilds = terms->wilds;
#define CASE(R)                                                                               \
  if (terms->ranking == R && !wilds->has_wilds) rank_highs(two, three, R, false, wilds, out); \
  if (terms->ranking == R && wilds->has_wilds) rank_highs(two, three, R, true, wilds, out);
  EACH_HIGH(CASE)
#undef CASE
}

static void closed_badugis(const rh_tile *two, const rh_tile *three, rh_ranking ranking, uint32_t *out) {
  for (int at = 0; at < RH_TILE; at += LANES)
    put_scores(out + at, omaha_badugi(hand_at(two, at), hand_at(three, at), ranking));
}

/* As side_at, where the bug takes a natural card's place. */
INLINE Side side_with_bug(const rh_tile *tile, int at, int16_t places, const Wilds *wilds) {
  Hand hand = hand_at(tile, at), naturals = only(without(hand, wild_at(&wilds->wild, at)), RH_FULL_DECK);
  return (Side){naturals, larger(places - cards_in(without(hand, naturals)) - has_bug(hand), all(0))};
}

/* Returns whether any lane is doubtful. */
static bool closed_highs_with_bug(const rh_tile *two, const rh_tile *three, const Terms *terms, uint32_t *out,
                                  Doubts *doubts) {
  V any = all(0);
  for (int at = 0; at < RH_TILE; at += LANES) {
    Side own = side_with_bug(two, at, 2, terms->wilds), shared = side_with_bug(three, at, 3, terms->wilds);
    V own_bug = has_bug(hand_at(two, at)), shared_bug = has_bug(hand_at(three, at)), doubtful;
    put_scores(out + at, omaha_with_bug(own, own_bug, shared, shared_bug, terms->ranking, &doubtful));
    *(Stored *)&doubts->lane[at] = doubtful;
    any |= doubtful;
  }
  return any_set(any);
}

INLINE bool rank_lows(const rh_tile *two, const rh_tile *three, const Terms *terms, bool wild, uint32_t *out,
                      Doubts *doubts) {
  V any = all(0);
  for (int at = 0; at < RH_TILE; at += LANES) {
    Side own = side_at(two, at, 2, wild, terms->wilds), shared = side_at(three, at, 3, wild, terms->wilds);
    V doubtful;
    put_scores(out + at, flipped(omaha_low(own, shared, terms->ranking, &doubtful)));
    if (!compares_any_sizes(terms->ranking)) doubtful |= low_size_at(terms, at) < HAND;
    *(Stored *)&doubts->lane[at] = doubtful;
    any |= doubtful;
  }
  return any_set(any);
}

/* Returns whether any lane is doubtful. */
static bool closed_lows(const rh_tile *two, const rh_tile *three, const Terms *terms, uint32_t *out, Doubts *doubts) {
  return terms->wilds->has_wilds ? rank_lows(two, three, terms, true, out, doubts)
                                 : rank_lows(two, three, terms, false, out, doubts);
}

/* The closed forms need two cards and three. A lane that was not dealt so many has no hand, and one that blanks leave
 * short is doubtful. `two` and `three` are the picks without their blanks. */
static void mend_short_lanes(const Choices *choices, const rh_tile *two, const rh_tile *three, uint32_t *out,
                             Doubts *doubts) {
  for (int at = 0; at < RH_TILE; at += LANES) {
    V was_dealt = (cards_in(hand_at(choices->pick[0].from.tile, at)) >= 2) &
                  (cards_in(hand_at(choices->pick[1].from.tile, at)) >= 3);
    V is_short = (cards_in(hand_at(two, at)) < 2) | (cards_in(hand_at(three, at)) < 3);
    Stored *doubtful = (Stored *)&doubts->lane[at];
    *doubtful = (*doubtful | is_short) & was_dealt;
    keep_scores_where(was_dealt, out + at);
  }
}

static uint64_t mask_at(const rh_tile *tile, int lane) {
  uint64_t mask = 0;
  UNROLLED for (int s = 0; s < 4; s++) mask |= (uint64_t)tile->suit[s][lane] << 16 * s;
  return mask;
}

/* One lane's choices, laid out across the lanes of a tile. The lane's terms are copied to all of them. */
typedef struct {
  _Alignas(64) uint64_t masks[RH_TILE];
  int count;
  Wilds wilds;
  LowSize low_size;
  Terms terms;
  uint32_t best;
} LaneChoices;

static void copy_terms(const Terms *terms, int lane, LaneChoices *list) {
  const Wilds *wilds = terms->wilds;
  uint64_t blanks = wilds->has_blanks ? mask_at(&wilds->blanks, lane) : 0;
  set_wild_everywhere(&list->wilds.wild, mask_at(&wilds->wild.tile, lane & (wilds->wild.lanes - 1)));
  list->wilds.has_wilds = wilds->has_wilds, list->wilds.has_blanks = blanks != 0, list->wilds.has_bug = wilds->has_bug;
  if (blanks) {
    for (int at = 0; at < RH_TILE; at += LANES) set_hand(&list->wilds.blanks, at, in_every_lane(blanks));
  }
  list->terms = (Terms){terms->ranking, &list->wilds, terms->low_size ? &list->low_size : NULL, 0};
  if (!terms->low_size) return;
  int16_t size = terms->low_size->cards[lane];
  for (int i = 0; i < RH_TILE; i++) list->low_size.cards[i] = size;
  list->low_size.is_ever_short = size < HAND;
}

/* Scores the choices that are listed, and empties the list. */
static void score_listed(LaneChoices *list) {
  int lanes = list->count;
  while (lanes % LANES) list->masks[lanes++] = list->masks[0];
  rh_tile tile;
  for (int at = 0; at < lanes; at += LANES) set_hand(&tile, at, turn_masks(list->masks + at));
  _Alignas(64) rh_scores scores;
  list->terms.lanes = lanes;
  score_cards((Cards){&tile, HAND, HAND}, &list->terms, scores);
  uint32_t best = list->best;
  for (int i = 0; i < lanes; i++) best = scores[i] > best ? scores[i] : best;
  list->best = best, list->count = 0;
}

static uint32_t settle_lane(const Choices *choices, const Terms *terms, int lane) {
  enum { MOST_TRIPLES = 10 };
  uint64_t triples[MOST_TRIPLES] = {0};
  int count = 0;
  for (uint64_t a = mask_at(choices->pick[1].from.tile, lane); a; a &= a - 1) {
    for (uint64_t b = a & (a - 1); b; b &= b - 1) {
      for (uint64_t c = b & (b - 1); c && count < MOST_TRIPLES; c &= c - 1)
        triples[count++] = (a & -a) | (b & -b) | (c & -c);
    }
  }
  LaneChoices list;
  list.count = 0, list.best = 0;
  copy_terms(terms, lane, &list);
  for (uint64_t a = mask_at(choices->pick[0].from.tile, lane); a; a &= a - 1) {
    for (uint64_t b = a & (a - 1); b; b &= b - 1) {
      if (list.count + MOST_TRIPLES > RH_TILE) score_listed(&list);
      for (int i = 0; i < MOST_TRIPLES; i++) list.masks[list.count + i] = (a & -a) | (b & -b) | triples[i];
      list.count += count;
    }
  }
  score_listed(&list);
  return list.best;
}

static void settle_doubts(const Choices *choices, const Terms *terms, const Doubts *doubts, uint32_t *out) {
  for (int at = 0; at < RH_TILE; at += LANES) {
    if (!any_set(*(const Stored *)&doubts->lane[at])) continue;
    for (int lane = at; lane < at + LANES; lane++) {
      if (doubts->lane[lane]) out[lane] = settle_lane(choices, terms, lane);
    }
  }
}

static void score_two_and_three(const Choices *choices, const Terms *terms, uint32_t *out) {
  const rh_tile *side[2] = {choices->pick[0].from.tile, choices->pick[1].from.tile};
  bool may_be_short = choices->pick[0].from.fewest < 2 || choices->pick[1].from.fewest < 3;
  rh_tile room[2];
  if (terms->wilds->has_blanks) {
    /* Any card does better than a blank, so none plays while there are others. */
    for (int p = 0; p < 2; p++) {
      for (int at = 0; at < RH_TILE; at += LANES) {
        set_hand(&room[p], at, without(hand_at(side[p], at), hand_at(&terms->wilds->blanks, at)));
      }
      side[p] = &room[p];
    }
    may_be_short = true;
  }
  Doubts doubts;
  bool has_doubts = false;
  if (may_be_short) doubts = (Doubts){0};
  if (rh_is_badugi(terms->ranking)) {
    closed_badugis(side[0], side[1], terms->ranking, out);
  } else if (is_low(terms->ranking)) {
    has_doubts = closed_lows(side[0], side[1], terms, out, &doubts);
  } else if (plays_bug(terms)) {
    has_doubts = closed_highs_with_bug(side[0], side[1], terms, out, &doubts);
  } else {
    closed_highs(side[0], side[1], terms, out);
  }
  if (may_be_short) mend_short_lanes(choices, side[0], side[1], out, &doubts);
  if (has_doubts || may_be_short) settle_doubts(choices, terms, &doubts, out);
}
