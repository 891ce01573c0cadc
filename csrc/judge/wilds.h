/* What is wild for one seat in each lane: _rules/wilds.py. A new rule is a function here, and a case in `find_wilds`.
 */

typedef struct {
  WildCards wild;
  rh_tile blanks;             /* cards that count for nothing */
  bool has_wilds, has_blanks; /* false promises that no lane has any; `blanks` is then not filled in */
  bool has_bug;               /* the joker, though it is among the wild cards, is only partly wild for high */
} Wilds;

/* Call this before giving lanes wilds of their own. */
static void let_wilds_vary(Wilds *wilds) {
  for (int at = wilds->wild.lanes; at < RH_TILE; at += LANES) {
    set_hand(&wilds->wild.tile, at, hand_at(&wilds->wild.tile, 0));
  }
  wilds->wild.lanes = RH_TILE, wilds->has_wilds = true;
}

static void add_fixed_wilds(const rh_wild_rule *rule, Wilds *wilds) {
  rh_tile *wild = &wilds->wild.tile;
  for (int at = 0; at < wilds->wild.lanes; at += LANES) {
    set_hand(wild, at, joined(hand_at(wild, at), in_every_lane(rule->cards)));
  }
  wilds->has_wilds |= rule->cards != 0;
}

INLINE void add_ranks(V ranks, int at, Wilds *wilds) {
  set_hand(&wilds->wild.tile, at, joined(hand_at(&wilds->wild.tile, at), (Hand){{ranks, ranks, ranks, ranks}}));
}

/* A lane waits from each of the `leaders` until its next card. A zone may be empty in some lanes. */
static void find_followed(Tableau *tableau, uint64_t leaders) {
  const rh_single_cards *layout = &tableau->judge->rules->layout;
  if (layout->follower_is_stated) leaders = 0;
  for (int at = 0; at < RH_TILE; at += LANES) {
    V followed = all(0), waits = all(layout->follower_is_stated ? 0xffff : 0);
    for (int turn = 0; turn < layout->face_ups; turn++) {
      Hand card = zone_at(&tableau->judge->board[layout->face_up[turn]], at);
      V rank = groups_of(card).any, leads = groups_of(only(card, leaders)).any != 0;
      followed = ~leads & (followed | (waits & rank));
      waits = leads | (waits & (rank == 0));
    }
    *(Stored *)&tableau->followed[at] = followed & RANKS;
  }
  tableau->knows_followed = true;
}

static void add_followed_wilds(Tableau *tableau, const rh_wild_rule *rule, Wilds *wilds) {
  if (!tableau->knows_followed) find_followed(tableau, rule->cards);
  add_fixed_wilds(rule, wilds);
  let_wilds_vary(wilds);
  for (int at = 0; at < RH_TILE; at += LANES) add_ranks(*(const Stored *)&tableau->followed[at], at, wilds);
}

static void add_shared_card_wilds(Tableau *tableau, int seat, const rh_wild_rule *rule, Wilds *wilds) {
  rh_tile room;
  const rh_tile *shared = gather(tableau, seat, rule->sources, &room).tile;
  let_wilds_vary(wilds);
  for (int at = 0; at < RH_TILE; at += LANES) add_ranks(groups_of(hand_at(shared, at)).any & RANKS, at, wilds);
}

static void add_lowest_card_wilds(Tableau *tableau, int seat, const rh_wild_rule *rule, Wilds *wilds) {
  rh_tile room;
  const rh_tile *held = gather(tableau, seat, rule->sources, &room).tile;
  let_wilds_vary(wilds);
  for (int at = 0; at < RH_TILE; at += LANES) {
    Hand naturals = without(hand_at(held, at), hand_at(&wilds->wild.tile, at));
    add_ranks(lowest(groups_of(naturals).any & RANKS), at, wilds);
  }
}

static void add_spoiled_wilds(Tableau *tableau, int seat, const rh_wild_rule *rule, Wilds *wilds) {
  rh_tile room, *wild = &wilds->wild.tile;
  const rh_tile *held = gather(tableau, seat, rule->sources, &room).tile;
  uint64_t jokers = tableau->judge->rules->deck & RH_JOKERS, spoilers = rule->spoilers;
  add_fixed_wilds(rule, wilds);
  let_wilds_vary(wilds);
  for (int at = 0; at < RH_TILE; at += LANES) {
    V is_spoiled = groups_of(only(hand_at(held, at), spoilers)).any != 0;
    set_hand(wild, at, only_where(~is_spoiled, hand_at(wild, at)));
    if (!jokers) continue;
    Hand earlier = wilds->has_blanks ? only_where(~is_spoiled, hand_at(&wilds->blanks, at)) : in_every_lane(0);
    set_hand(&wilds->blanks, at, joined(earlier, only_where(is_spoiled, in_every_lane(jokers))));
  }
  wilds->has_blanks |= jokers != 0;
}

static void find_wilds(Tableau *tableau, int seat, Wilds *wilds) {
  const rh_rules *rules = tableau->judge->rules;
  set_wild_everywhere(&wilds->wild, rules->deck & RH_JOKERS);
  wilds->has_wilds = rules->deck & RH_JOKERS, wilds->has_blanks = wilds->has_bug = false;
  for (const rh_wild_rule *rule = rules->wild_rule; rule < rules->wild_rule + rules->wild_rules; rule++) {
    switch (rule->kind) {
      case RH_FIXED_WILDS:
        add_fixed_wilds(rule, wilds);
        break;
      case RH_BUG:
        wilds->has_bug = true;
        break;
      case RH_FOLLOWED_WILDS:
        add_followed_wilds(tableau, rule, wilds);
        break;
      case RH_SHARED_CARD_WILDS:
        add_shared_card_wilds(tableau, seat, rule, wilds);
        break;
      case RH_LOWEST_CARD_WILDS:
        add_lowest_card_wilds(tableau, seat, rule, wilds);
        break;
      case RH_SPOILED_WILDS:
        add_spoiled_wilds(tableau, seat, rule, wilds);
        break;
    }
  }
}
