/* Each seat's score in each contest: `Judge` in _showdown/strength.py. */

/* Raises `longest` to the length of a recipe, in which a pick of some size counts as that. Returns false, having done
 * nothing, if it is sure to have five cards. */
static bool note_length(Tableau *tableau, int seat, const rh_recipe *recipe, int16_t *longest) {
  rh_sources given = 0;
  int16_t picked = 0;
  for (const rh_pick *pick = recipe->pick; pick < recipe->pick + recipe->picks; pick++) {
    if (pick->size == RH_ALL_CARDS) given |= pick->sources;
    if (pick->size != RH_ALL_CARDS) picked += (int16_t)pick->size;
  }
  ZoneList list;
  list_sources(tableau, seat, given, &list);
  if (picked + (list.size == RH_SIZE_VARIES ? 0 : list.size) >= HAND) return false;
  rh_tile room;
  const rh_tile *held = join_zones(&list, &room);
  for (int at = 0; at < RH_TILE; at += LANES) {
    *(Stored *)&longest[at] = larger(*(Stored *)&longest[at], cards_in(hand_at(held, at)) + picked);
  }
  return true;
}

static void find_low_size(Tableau *tableau, const rh_contest *contest, LowSize *size) {
  const rh_judge *judge = tableau->judge;
  for (int i = 0; i < RH_TILE; i++) size->cards[i] = HAND;
  V any_short = all(0);
  for (int seat = 0; seat < judge->seats; seat++) {
    _Alignas(64) int16_t longest[RH_TILE] = {0};
    bool may_be_short = true;
    for (int r = 0; may_be_short && r < contest->recipes; r++)
      may_be_short = note_length(tableau, seat, &contest->recipe[r], longest);
    const uint8_t *live = judge->seat[seat].live;
    for (int at = 0; may_be_short && at < RH_TILE; at += LANES) {
      V cards = *(Stored *)&longest[at];
      if (live) cards = pick(flags_at(live, at), cards, all(HAND));
      *(Stored *)&size->cards[at] = smaller(*(Stored *)&size->cards[at], cards);
      any_short |= cards < HAND;
    }
  }
  size->is_ever_short = any_set(any_short);
}

/* The cards of a recipe. Picks that take all of their cards are joined, and the others are put smallest first. */
static void gather_recipe(Tableau *tableau, int seat, const rh_recipe *recipe, rh_tile *room, Choices *choices) {
  rh_sources given = 0;
  choices->picks = 0;
  for (const rh_pick *pick = recipe->pick; pick < recipe->pick + recipe->picks; pick++) {
    if (pick->size == RH_ALL_CARDS) {
      given |= pick->sources;
      continue;
    }
    int place = choices->picks++;
    for (; place && choices->pick[place - 1].size > pick->size; place--)
      choices->pick[place] = choices->pick[place - 1];
    choices->pick[place] = (Pick){gather(tableau, seat, pick->sources, room++), pick->size};
  }
  choices->given = given ? gather(tableau, seat, given, room) : (Cards){&NO_CARDS, 0, 0};
}

/* Whether every pick takes all the cards that it has, as two cards and a line of three do. */
static bool leaves_no_choice(const Choices *choices) {
  for (const Pick *pick = choices->pick; pick < choices->pick + choices->picks; pick++) {
    if (pick->from.fewest != pick->size || pick->from.most != pick->size) return false;
  }
  return true;
}

static void score_recipe(Tableau *tableau, int seat, const rh_recipe *recipe, const Terms *terms, uint32_t *out) {
  rh_tile room[RH_PICKS];
  Choices choices;
  gather_recipe(tableau, seat, recipe, room, &choices);
  if (!choices.picks) {
    score_cards(choices.given, terms, out);
  } else if (leaves_no_choice(&choices)) {
    score_cards(gather(tableau, seat, sources_in(recipe), room), terms, out);
  } else if (is_two_and_three(&choices)) {
    score_two_and_three(&choices, terms, out);
  } else {
    for (int i = 0; i < RH_TILE; i++) out[i] = 0;
    try_every_choice(&choices, score_cards, terms, out);
  }
}

static void score_best_hand(Tableau *tableau, int seat, const rh_contest *contest, const Terms *terms, uint32_t *out) {
  score_recipe(tableau, seat, &contest->recipe[0], terms, out);
  for (int r = 1; r < contest->recipes; r++) {
    _Alignas(64) rh_scores scores;
    score_recipe(tableau, seat, &contest->recipe[r], terms, scores);
    keep_better(out, scores, RH_TILE);
  }
}

/* The greatest worth among the ranks held is found a bit at a time, from the top. Of worths 9, 10 and 7: some have the
 * 8, so the 7 drops out; neither of the others has the 4; the 10 alone has the 2; and it lacks the 1. */
static void score_best_card(Tableau *tableau, int seat, const rh_contest *contest, uint32_t *out) {
  uint16_t ranks_with_bit[4] = {0};
  UNROLLED for (int rank = 0; rank < 13; rank++) {
    UNROLLED for (int bit = 0; bit < 4; bit++) ranks_with_bit[bit] |= (contest->worth[rank] >> bit & 1) << rank;
  }
  rh_tile room;
  const rh_tile *held = gather(tableau, seat, sources_of(contest), &room).tile;
  uint64_t cards = contest->cards & RH_FULL_DECK;
  for (int at = 0; at < RH_TILE; at += LANES) {
    V ranks = groups_of(only(hand_at(held, at), cards)).any, worth = all(0);
    UNROLLED for (int bit = 3; bit >= 0; bit--) {
      V better = ranks & all(ranks_with_bit[bit]), any = better > 0;
      ranks = pick(any, better, ranks);
      worth = worth + worth - any;
    }
    store_scores(out + at, worth, all(0));
  }
}

static void clear_scores_unless(const uint8_t *restrict live, uint32_t *restrict scores) {
  for (int i = 0; i < RH_TILE; i++) scores[i] &= -(uint32_t)live[i];
}

INLINE bool has_low_size(const rh_contest *contest) {
  return contest->kind == RH_BEST_HAND && is_low(contest->ranking);
}

static void score_contest(Tableau *tableau, int seat, int number, const Wilds *wilds, const LowSize *low_size) {
  const rh_judge *judge = tableau->judge;
  const rh_contest *contest = &judge->rules->contest[number];
  Terms terms = {contest->ranking, wilds, has_low_size(contest) ? low_size : NULL, RH_TILE};
  uint32_t *out = rh_scores_of(judge, seat, number);
  switch (contest->kind) {
    case RH_BEST_HAND:
      score_best_hand(tableau, seat, contest, &terms, out);
      break;
    case RH_BEST_CARD:
      score_best_card(tableau, seat, contest, out);
      break;
  }
  if (judge->seat[seat].live) clear_scores_unless(judge->seat[seat].live, out);
}

static void score_all_seats(Tableau *tableau) {
  const rh_rules *rules = tableau->judge->rules;
  LowSize low_size[RH_CONTESTS];
  for (int number = 0; number < rules->scored; number++) {
    if (has_low_size(&rules->contest[number])) find_low_size(tableau, &rules->contest[number], &low_size[number]);
  }
  for (int seat = 0; seat < tableau->judge->seats; seat++) {
    Wilds wilds;
    find_wilds(tableau, seat, &wilds);
    for (int number = 0; number < rules->scored; number++)
      score_contest(tableau, seat, number, &wilds, &low_size[number]);
  }
}

static void score_seat(rh_judge *judge, int seat, int number) {
  Tableau tableau;
  LowSize low_size;
  Wilds wilds;
  start_tableau(&tableau, judge);
  if (has_low_size(&judge->rules->contest[number])) find_low_size(&tableau, &judge->rules->contest[number], &low_size);
  find_wilds(&tableau, seat, &wilds);
  score_contest(&tableau, seat, number, &wilds, &low_size);
}
