/* Picks of two cards and of three, as in Omaha, by the closed forms of rankings/omaha.h. The few lanes that those
 * cannot settle are doubtful: they are packed together, and try every choice. */

typedef struct {
  _Alignas(64) int16_t lane[RH_TILE]; /* -1 or 0 */
} Doubts;

static bool is_two_and_three(const Choices *choices, rh_ranking ranking) {
  const Pick *two = &choices->pick[0], *three = &choices->pick[1];
  bool just_those = choices->given.most == 0 && choices->picks == 2 && two->size == 2 && three->size == 3;
  return just_those && three->from.most <= 5 && ranking != RH_BADUGI;
}

INLINE Side side_at(const rh_tile *tile, int at, int16_t places, bool wild, const Wilds *wilds) {
  Hand hand = hand_at(tile, at);
  if (!wild) return (Side){hand, all(places)};
  Hand naturals = only(without(hand, wild_at(&wilds->wild, at)), RH_FULL_DECK);
  return (Side){naturals, larger(places - cards_in(without(hand, naturals)), all(0))};
}

INLINE void rank_highs(const rh_tile *two, const rh_tile *three, bool short_deck, bool wild, const Wilds *wilds,
                       uint32_t *out) {
  for (int at = 0; at < RH_TILE; at += LANES) {
    Side own = side_at(two, at, 2, wild, wilds), shared = side_at(three, at, 3, wild, wilds);
    put_scores(out + at, omaha_high(own, shared, wild, short_deck));
  }
}

static void closed_highs(const rh_tile *two, const rh_tile *three, const Terms *terms, uint32_t *out) {
  const Wilds *wilds = terms->wilds;
  bool short_deck = terms->ranking == RH_SHORT_DECK;
  if (!short_deck && !wilds->has_wilds) rank_highs(two, three, false, false, wilds, out);
  if (!short_deck && wilds->has_wilds) rank_highs(two, three, false, true, wilds, out);
  if (short_deck && !wilds->has_wilds) rank_highs(two, three, true, false, wilds, out);
  if (short_deck && wilds->has_wilds) rank_highs(two, three, true, true, wilds, out);
}

/* Returns whether any lane is doubtful. */
static bool closed_lows(const rh_tile *two, const rh_tile *three, const Terms *terms, uint32_t *out, Doubts *doubts) {
  bool wild = terms->wilds->has_wilds;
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

static void pack_lanes(const rh_tile *restrict from, const uint16_t *places, int lanes, rh_tile *restrict to) {
  for (int s = 0; s < 4; s++) {
    for (int i = 0; i < lanes; i++) to->suit[s][i] = from->suit[s][places[i]];
  }
}

static void pack_wilds(const Wilds *from, const uint16_t *places, int lanes, Wilds *to) {
  to->has_wilds = from->has_wilds, to->has_blanks = from->has_blanks, to->wild.lanes = from->wild.lanes;
  if (from->wild.lanes == LANES) {
    set_hand(&to->wild.tile, 0, wild_at(&from->wild, 0));
  } else {
    pack_lanes(&from->wild.tile, places, lanes, &to->wild.tile);
  }
  if (from->has_blanks) pack_lanes(&from->blanks, places, lanes, &to->blanks);
}

static void settle_doubts(const Choices *choices, const Terms *terms, const Doubts *doubts, uint32_t *out) {
  uint16_t places[RH_TILE];
  int doubtful = 0;
  for (int at = 0; at < RH_TILE; at += LANES) {
    if (!any_set(*(const Stored *)&doubts->lane[at])) continue;
    for (int i = at; i < at + LANES; i++) places[doubtful] = (uint16_t)i, doubtful -= doubts->lane[i];
  }
  if (!doubtful) return;
  int lanes = doubtful;
  while (lanes % LANES) places[lanes++] = places[0];

  rh_tile tiles[2];
  Choices packed = *choices;
  for (int p = 0; p < 2; p++) {
    pack_lanes(choices->pick[p].from.tile, places, lanes, &tiles[p]);
    packed.pick[p].from = counted(&tiles[p], lanes);
  }
  Wilds wilds;
  pack_wilds(terms->wilds, places, lanes, &wilds);
  LowSize low_size;
  if (terms->low_size) {
    low_size.is_ever_short = terms->low_size->is_ever_short;
    for (int i = 0; i < lanes; i++) low_size.cards[i] = terms->low_size->cards[places[i]];
  }
  _Alignas(64) rh_scores best = {0};
  try_every_choice(&packed, score_cards, &(Terms){terms->ranking, &wilds, terms->low_size ? &low_size : NULL, lanes},
                   best);
  for (int i = 0; i < doubtful; i++) out[places[i]] = best[i];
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
  if (is_low(terms->ranking)) {
    has_doubts = closed_lows(side[0], side[1], terms, out, &doubts);
  } else {
    closed_highs(side[0], side[1], terms, out);
    if (may_be_short) doubts = (Doubts){0};
  }
  if (may_be_short) mend_short_lanes(choices, side[0], side[1], out, &doubts);
  if (has_doubts || may_be_short) settle_doubts(choices, terms, &doubts, out);
}
