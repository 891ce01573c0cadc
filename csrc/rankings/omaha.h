/* Natural hands that must use two own cards and three of up to five shared ones, without trying the combinations.
 * Each case below may assume that no better hand can be made, for then that one is picked. */

INLINE V lowest_two(V set) { return set ^ without_lowest(without_lowest(set)); }
INLINE V has(V set, V ranks) { return (set & ranks) > 0; }

/* A straight needs its five ranks between them, two or more of them own and three or more shared. */
INLINE V omaha_straights(V own, V shared, bool short_deck) {
  return straights(own | shared, short_deck) & wild_straights(own, all(3), short_deck) &
         wild_straights(shared, all(2), short_deck);
}

INLINE Score omaha_high(Hand own, Hand shared, bool short_deck) {
  Groups o = groups_of(own), s = groups_of(shared);
  V own_suit = all(0), shared_suit = all(0); /* of the one suit that the shared cards may have three of */
  UNROLLED for (int i = 0; i < 4; i++) {
    V three = several(without_lowest(shared.suit[i]));
    own_suit |= own.suit[i] & three, shared_suit |= shared.suit[i] & three;
  }
  V runs = omaha_straights(o.any, s.any, short_deck), suited_runs = omaha_straights(own_suit, shared_suit, short_deck);

  /* From here on sets are reversed, so the lowest is the best. */
  V mine = reversed(o.any), my_pairs = reversed(o.two);
  V board = reversed(s.any), board_pairs = reversed(s.two), board_trips = reversed(s.three);
  V matched = mine & board;
  V any_mine = my_pairs > 0, any_board = board_pairs > 0, two_matched = several(matched);

  V quads = (my_pairs & board_pairs) | (mine & board_trips);
  V sets = my_pairs & board, raised = mine & board_pairs, trips = sets | raised | board_trips;
  V houses = (sets & any_board) | (raised & two_matched) | (board_trips & any_mine);
  /* Any two of these make two pair, except that a pair in hand needs one on the board, and the board gives only one. */
  V pairs = my_pairs | matched | board_pairs;
  V joinable =
      (my_pairs & any_board) | (board_pairs & (any_mine | (matched > 0))) | (matched & (any_board | two_matched));

  V strength = larger(where_positive(pairs, all(PAIR)), where_positive(joinable, all(TWO_PAIR)));
  strength = larger(strength, larger(where_positive(trips, all(TRIPS)), where_positive(runs, all(STRAIGHT))));
  strength = larger(strength, several(own_suit) & flush_strength(short_deck));
  strength = larger(strength, where_positive(houses, all(house_strength(short_deck))));
  strength = larger(strength, where_positive(quads, all(QUADS)));
  strength = larger(strength, where_positive(suited_runs, all(STRAIGHT_FLUSH)));
  V is_flush = strength == flush_strength(short_deck), is_house = strength == house_strength(short_deck);
  V is_run = (strength == STRAIGHT) | (strength == STRAIGHT_FLUSH), is_two_pair = strength == TWO_PAIR;

  V groups =
      pick(quads > 0, quads, pick(houses > 0, houses, pick(trips > 0, trips, pick(is_two_pair, joinable, pairs))));
  V first = lowest(pick(is_run, reversed(pick(suited_runs > 0, suited_runs, runs)), groups & ~is_flush));
  V partners = pick(has(board_pairs, first), my_pairs | matched, board_pairs | (matched & has(matched, first)));
  V second = lowest(partners & ~first) & is_two_pair, major = first | second;

  /* The kickers are what is left of the two and the three, once the major ranks have taken all their cards. */
  V from_own = 2 + has(mine, first) + has(my_pairs, first) + has(mine, second) + has(my_pairs, second);
  V from_board = 3 + has(board, first) + has(board_pairs, first) + has(board_trips, first) + has(board, second) +
                 has(board_pairs, second);
  V own_kickers = pick(is_flush, reversed(own_suit), mine & ~major);
  V board_kickers = pick(is_flush, reversed(shared_suit), board & ~major);
  V kickers = lowest_few(own_kickers, smaller(from_own, all(2))) | lowest_few(board_kickers, from_board);
  V full_of = pick(has(sets, first), board_pairs, pick(has(raised, first), matched ^ first, my_pairs));
  return (Score){strength, reversed(major), reversed(pick(is_house, lowest(full_of), kickers & ~is_run))};
}

/* A rank that both have can come from either, so the lowest five ranks will do, as long as no more than two are only
 * own and no more than three only shared. Not yet flipped, like the other lows. */
INLINE Score omaha_eight_or_better(Hand own, Hand shared) {
  V mine = groups_of(aces_low(own)).any, board = groups_of(aces_low(shared)).any;
  V usable = (mine & board) | lowest_two(mine & ~board) | lowest_few(board & ~mine, all(3));
  return eight_or_better(lowest_few(usable, all(5)));
}
