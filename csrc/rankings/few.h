/* The same scores as high.h for exactly five, six or seven natural cards, in half the steps. So few cards hold at most
 * one flush and one run of straights, neither beside a full house or quads, and at most two cards are left out. */

/* A set without its lowest rank, unless that is its only one. */
INLINE V trimmed(V set) { return larger(without_lowest(set), set & ~(set - 1)); }

INLINE Score few_naturals(Hand hand, int cards, rh_ranking ranking) {
  Groups g = groups_of(hand);
  V second = without_lowest(g.two), pairs = g.two, trips = g.three;
  if (cards > 5) pairs = without_lowest_if(several(second), pairs), trips = trimmed(trips);
  V no_trips = g.three == 0, no_quads = g.four == 0, major = pick(no_quads, pick(no_trips, pairs, trips), g.four);
  /* One or two ranks repeat: a pair or two pair; with trips among them, three times that is trips or a full house. */
  V strength = smaller(g.two, all(1)) + smaller(second, all(1));
  strength = pick(no_quads, strength + (~no_trips & (strength + strength)), all(QUADS));
  V house = strength == FULL_HOUSE, minor = pick(house, g.two, g.any) ^ major;
  if (rh_is_short_deck(ranking)) strength += house;
  if (ranking == RH_SHORT_DECK_TRIPS) strength -= strength == TRIPS;

  V suit = where_positive(surplus(hand.suit[0]), hand.suit[0]), longest = surplus(hand.suit[0]);
  UNROLLED for (int s = 1; s < 4; s++) {
    suit = larger(suit, where_positive(surplus(hand.suit[s]), hand.suit[s]));
    longest = larger(longest, surplus(hand.suit[s]));
  }
  V flush = suit > 0, runs = straights(pick(flush, suit, g.any), ranking);
  if (ranking == RH_SHORT_DECK_TRIPS) runs &= flush | no_trips;
  V no_run = runs == 0;
  UNROLLED for (int16_t spare = 1; spare <= cards - 5; spare++) {
    minor = trimmed(minor);
    suit = without_lowest_if(longest > spare, suit);
  }

  V made = where_positive(runs, all(straight_strength(ranking))) + (flush & flush_strength(ranking));
  V top = cards > 5 ? runs & ~shifted_down(runs, 1) : runs;
  return (Score){larger(strength, smaller(made, all(STRAIGHT_FLUSH))), top | (major & no_run & ~flush),
                 pick(flush, suit, minor) & no_run};
}
