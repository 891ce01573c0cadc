/* High hands with the bug. It counts as a wild in straights and flushes, and as an ace among cards of a kind. So
 * Jk Ks Kd 7c 2h is a pair of kings with an ace, and Jk Ks Qd Jc 9h a straight. */

/* The lanes that hold it. It is the first joker. */
INLINE V has_bug(Hand hand) { return has(hand.suit[0], all(RH_JOKERS)); }

/* One more ace, where `bug` holds. A fifth is left out. */
INLINE Groups with_ace(Groups g, V bug) {
  V ace = bug & ACE;
  return (Groups){g.any | ace, g.two | (g.any & ace), g.three | (g.two & ace), g.four | (g.three & ace)};
}

/* As `wild_suits`, where one of the `wilds` may be the bug. Since it joins no other rank than aces, one more of them
 * can matter: three in a flush, and four in a straight flush. */
INLINE Suited suits_with_bug(Hand hand, V wilds, rh_ranking ranking) {
  V runs = all(0), best = all(0);
  UNROLLED for (int s = 0; s < 4; s++) {
    runs |= wild_straights(hand.suit[s], wilds, ranking);
    best = better_reversed(best, filled(reversed(hand.suit[s]), wilds, 3) & (count(hand.suit[s]) > 4 - wilds));
  }
  runs |= straights_touching(groups_of(hand).any, ranking) & straight_tops(ranking) & (wilds > 3);
  return (Suited){runs, best};
}

/* `cards` has no wild cards but jokers, and `size` counts all the cards. */
INLINE Score high_with_bug(Hand cards, V bug, V size, rh_ranking ranking) {
  Hand hand = only(cards, RH_FULL_DECK);
  V with_bug = size - cards_in(hand), wilds = with_bug + bug;
  Groups naturals = groups_of(hand), g = with_ace(naturals, bug);
  V fifth_ace = bug & (naturals.four >= ACE);
  return best_high(g, kinds_of(g, wilds - fifth_ace, true), wild_straights(naturals.any, with_bug, ranking),
                   suits_with_bug(hand, with_bug, ranking), ranking);
}
