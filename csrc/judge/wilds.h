/* What is wild for one seat in each lane: _rules/wilds.py. A new rule is a function here, and a case in `find_wilds`.
 */

typedef struct {
  WildCards wild;
  rh_tile blanks;             /* cards that count for nothing */
  bool has_wilds, has_blanks; /* false promises that no lane has any; `blanks` is then not filled in */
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

static void add_spoiled_wilds(Spread *spread, int seat, const rh_wild_rule *rule, Wilds *wilds) {
  rh_tile room, *wild = &wilds->wild.tile;
  const rh_tile *held = gather(spread, seat, rule->sources, &room).tile;
  uint64_t jokers = spread->judge->rules->deck & RH_JOKERS, spoilers = rule->spoilers;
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

static void find_wilds(Spread *spread, int seat, Wilds *wilds) {
  const rh_rules *rules = spread->judge->rules;
  set_wild_everywhere(&wilds->wild, rules->deck & RH_JOKERS);
  wilds->has_wilds = rules->deck & RH_JOKERS, wilds->has_blanks = false;
  for (const rh_wild_rule *rule = rules->wild_rule; rule < rules->wild_rule + rules->wild_rules; rule++) {
    switch (rule->kind) {
      case RH_FIXED_WILDS:
        add_fixed_wilds(rule, wilds);
        break;
      case RH_SPOILED_WILDS:
        add_spoiled_wilds(spread, seat, rule, wilds);
        break;
    }
  }
}
