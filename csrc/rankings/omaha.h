/* Hands that must use two own cards and three of up to five shared ones, without trying the combinations.
 *
 * A wild is never worse than the natural card whose place it takes, so as many play as can. Each case below may assume
 * that no better hand can be made, for then that one is picked. */

/* One side's natural cards, and how many of them must play. */
typedef struct {
  Hand cards;
  V used;
} Side;

INLINE Side side_of(Hand hand, int16_t places, bool wild, uint64_t wild_cards) {
  if (!wild) return (Side){hand, all(places)};
  V wilds = cards_in(only(hand, wild_cards));
  return (Side){only(hand, ~wild_cards), larger(places - wilds, all(0))};
}

INLINE V has(V set, V ranks) { return (set & ranks) > 0; }

/* The top cards of the straights of which a set holds at least `n` ranks, for n up to three. */
INLINE V straights_with(V ranks, V n, bool short_deck) {
  V near = ranks | one_below(ranks, short_deck);
  near |= shifted_up(near, 2);
  return pick(n > 1, wild_straights(ranks, 5 - n, short_deck), near | shifted_up(near, 1) | (n == 0));
}

/* Each side must have its share of a straight's ranks, and the two together must have enough different ones. */
INLINE V omaha_straights(V own, V a, V shared, V b, bool wild, bool short_deck) {
  V both = wild ? wild_straights(own | shared, 5 - a - b, short_deck) : straights(own | shared, short_deck);
  return both & straights_with(own, a, short_deck) & straights_with(shared, b, short_deck);
}

INLINE Suited omaha_suit(V own, V a, V shared, V b, bool wild, bool short_deck) {
  V flush = lowest_few(reversed(own), a, 2) | lowest_few(reversed(shared), b, 3);
  if (wild) flush = filled(flush, 5 - a - b, 2);
  return (Suited){omaha_straights(own, a, shared, b, wild, short_deck), flush & (count(flush) == 5)};
}

INLINE Suited omaha_suits(Side own, Side shared, bool wild, bool short_deck) {
  Suited best = {0};
  V mine = all(0), board = all(0); /* without wilds, the one suit that the shared cards may have three of */
  UNROLLED for (int s = 0; s < 4; s++) {
    if (wild) {
      Suited suit = omaha_suit(own.cards.suit[s], own.used, shared.cards.suit[s], shared.used, true, short_deck);
      best = (Suited){best.runs | suit.runs, better_reversed(best.flush, suit.flush)};
    } else {
      V three = several(without_lowest(shared.cards.suit[s]));
      mine |= own.cards.suit[s] & three, board |= shared.cards.suit[s] & three;
    }
  }
  return wild ? best : omaha_suit(mine, own.used, board, shared.used, false, short_deck);
}

INLINE Score omaha_high(Side own, Side shared, bool wild, bool short_deck) {
  V a = own.used, b = shared.used, wilds = 5 - a - b;
  Groups o = groups_of(own.cards), s = groups_of(shared.cards);
  Suited suited = omaha_suits(own, shared, wild, short_deck);
  V runs = omaha_straights(o.any, a, s.any, b, wild, short_deck);

  /* From here on sets are reversed, so the lowest is the best. A side's groups count only if it may play so many. */
  V mine = reversed(o.any) & (a > 0), my_pairs = reversed(o.two) & (a > 1);
  V board = reversed(s.any) & (b > 0), board_pairs = reversed(s.two) & (b > 1),
    board_trips = reversed(s.three) & (b > 2);
  V matched = mine & board, any_mine = my_pairs > 0, any_board = board_pairs > 0, two_matched = several(matched);

  V quads = (my_pairs & board_pairs) | (mine & board_trips);
  V sets = my_pairs & board, raised = mine & board_pairs, trips = sets | raised | board_trips;
  V houses = ((sets & any_board) | (raised & two_matched) | (board_trips & any_mine)) & (wilds == 0);
  /* Two pair are a pair in hand and one on the board; a matched rank and a pair on the board; or two matched ranks. */
  V pairs = my_pairs | matched | board_pairs;
  V with_board = my_pairs | (matched & (b > 2)), with_match = matched & (a > 1) & (b > 1);
  V doubles = (with_board & any_board) | (board_pairs & (with_board > 0)) | (with_match & two_matched);

  V group = pick(quads > 0, quads, pick(houses > 0, houses, pick(trips > 0, trips, pick(doubles > 0, doubles, pairs))));
  V singles = mine | board, kind = wilds - ((singles > 0) + (pairs > 0) + (trips > 0) + (quads > 0));
  /* With no pair, wilds join the best single card; five wilds are aces, which is bit 0 here. */
  if (wild) group = pick(group > 0, group, (singles - (wilds == 5)) & (wilds > 0));
  V doubled = (doubles > 0) & (trips == 0); /* with a wild, that is a full house */
  V strength = strength_of_kind(kind, doubled & (wilds == 0), (houses > 0) | (doubled & (wilds > 0)), short_deck);
  strength = with_runs_and_flush(strength, runs, suited, short_deck);
  V is_flush = strength == flush_strength(short_deck), is_house = strength == house_strength(short_deck);
  V any_straight = (strength == STRAIGHT) | (strength == STRAIGHT_FLUSH);

  V first = lowest(pick(any_straight, reversed(pick(suited.runs > 0, suited.runs, runs)), group & ~is_flush));
  V partners = pick(has(board_pairs, first), with_board,
                    (board_pairs & has(with_board, first)) | (with_match & has(with_match, first)));
  V second = lowest(partners & ~first), paired_too = second & (strength == TWO_PAIR), major = first | paired_too;
  V full_of = pick(has(sets, first), board_pairs, pick(has(raised, first), matched ^ first, my_pairs));
  full_of = pick(wilds > 0, second, lowest(full_of));

  /* The kickers are what is left of each side's places, once the major ranks have taken all their cards. */
  V from_own = a + has(mine, first) + has(my_pairs, first) + has(mine, paired_too) + has(my_pairs, paired_too);
  V from_board = b + has(board, first) + has(board_pairs, first) + has(board_trips, first) + has(board, paired_too) +
                 has(board_pairs, paired_too);
  V kickers = lowest_few(mine & ~major, from_own, 2) | lowest_few(board & ~major, from_board, 3);
  V minor = pick(is_flush, suited.flush, pick(is_house, full_of, kickers & ~any_straight));
  return (Score){strength, reversed(major), reversed(minor)};
}

/* The lowest five different ranks that can play, of the first `ranks`; fewer if there are not five. Each rank is taken
 * if there is still a place that can hold it. */
INLINE V omaha_lowest(Side own, Side shared, int ranks) {
  V mine = groups_of(own.cards).any, board = groups_of(shared.cards).any;
  V wild_places = 5 - own.used - shared.used, not_own_places = 5 - own.used, not_shared_places = 5 - shared.used;
  V taken = all(0);
  UNROLLED for (int rank = 0; rank < ranks; rank++) {
    V bit = all(1 << rank), not_own = (mine & bit) == 0, not_shared = (board & bit) == 0,
      neither = not_own & not_shared;
    V full =
        (not_own & (not_own_places == 0)) | (not_shared & (not_shared_places == 0)) | (neither & (wild_places == 0));
    not_own_places += not_own & ~full, not_shared_places += not_shared & ~full, wild_places += neither & ~full;
    taken |= bit & ~full;
  }
  return first_few(taken, 5);
}

/* A low, not yet flipped. `doubtful` marks the hands whose lowest five are paired, or a straight or perhaps a flush
 * that counts against them: those few must try every choice. */
INLINE Score omaha_low(Side own, Side shared, rh_ranking ranking, V *doubtful) {
  if (ranking != RH_DEUCE_TO_SEVEN) own.cards = aces_low(own.cards), shared.cards = aces_low(shared.cards);
  *doubtful = all(0);
  if (ranking == RH_EIGHT_OR_BETTER) return eight_or_better(omaha_lowest(own, shared, 8));
  V five = omaha_lowest(own, shared, 13), against = is_run(five);
  UNROLLED for (int s = 0; s < 4; s++) against |= within(five, own.cards.suit[s] | shared.cards.suit[s]);
  *doubtful = (count(five) < 5) | (against & all(-(ranking != RH_ACE_TO_FIVE)));
  return (Score){all(HIGH_CARD), all(0), five};
}
