/* High and short-deck hands: any number of cards, any number of them wild.
 *
 * Every lane works out its cards of a kind, its straights and its flushes, and keeps the strongest. The score is then
 * that strength, the ranks that name the hand (major), and the kickers (minor). For Kd Kh 9c 9d 4s 4h Ac:
 *
 *   groups      any = A K 9 4, two = K 9 4
 *   kinds       the largest group is 2 cards, and several ranks have it: two pair
 *   runs, suits none
 *   major       the best two of K 9 4, which are K 9
 *   minor       the best one of the other ranks, A 4, which is A
 *
 * Sets are reversed where their highest ranks are wanted, as the lowest bits of a lane are far cheaper to find. */

/* In short deck a flush beats a full house, and the ace plays low under the six. Some also put trips over a straight.
 */
INLINE int16_t flush_strength(rh_ranking ranking) { return rh_is_short_deck(ranking) ? FULL_HOUSE : FLUSH; }
INLINE int16_t house_strength(rh_ranking ranking) { return rh_is_short_deck(ranking) ? FLUSH : FULL_HOUSE; }
INLINE int16_t straight_strength(rh_ranking ranking) { return ranking == RH_SHORT_DECK_TRIPS ? TRIPS : STRAIGHT; }
INLINE int16_t lowest_rank(rh_ranking ranking) { return rh_is_short_deck(ranking) ? 1 << 4 : 1; }

/* Bit r: the rank just under r is held. Under the lowest rank comes the ace. */
INLINE V one_below(V ranks, rh_ranking ranking) {
  V ace = ranks >= ACE;
  return rh_is_short_deck(ranking) ? shifted_up(ranks, 1) | (ace & lowest_rank(ranking)) : shifted_up(ranks, 1) - ace;
}

/* The ranks at which a straight can end, from the five of a wheel up. */
INLINE V straight_tops(rh_ranking ranking) { return all(RANKS & -(lowest_rank(ranking) << 3)); }

/* The top cards of the straights of which a set holds any rank, and perhaps some bits that are no straight's. */
INLINE V straights_touching(V ranks, rh_ranking ranking) {
  V near = ranks | one_below(ranks, ranking);
  near |= shifted_up(near, 2);
  return near | shifted_up(near, 1);
}

/* The top cards of the straights in a set. In 9-8-7-6-5, runs of two end at 9 8 7 6, of four at 9 8, of five at 9. */
INLINE V straights(V ranks, rh_ranking ranking) {
  V two = ranks & one_below(ranks, ranking), four = two & shifted_up(two, 2);
  return four & shifted_up(four, 1);
}

/* Three one-bit numbers added at every rank at once, as a hardware adder would. */
typedef struct {
  V ones, twos;
} Sum;

INLINE Sum add_three(V a, V b, V c) {
  V one_of_two = a ^ b;
  return (Sum){one_of_two ^ c, (a & b) | (one_of_two & c)};
}

/* The top cards of the straights that up to three wilds can complete: those for which the ranks held, of the five that
 * end there, and the wilds come to five or more. 9-8-6-5 holds four of the five that end at the nine, so one wild makes
 * that straight; it holds three of those that end at the ten, which takes two. */
INLINE V wild_straights(V ranks, V wilds, rh_ranking ranking) {
  V below1 = one_below(ranks, ranking), below2 = shifted_up(below1, 1);
  V below3 = shifted_up(below2, 1), below4 = shifted_up(below3, 1);
  Sum upper = add_three(ranks, below1, below2), whole = add_three(below3, below4, upper.ones);

  /* The ranks held come to whole.ones + 2 * (upper.twos + whole.twos). */
  V four_held = upper.twos & whole.twos, two_held = upper.twos | whole.twos;
  V one_more = whole.ones | ((wilds & 1) > 0), two_more = wilds > 1;
  V tops = (four_held & (one_more | two_more)) | (two_held & (one_more & two_more));
  return tops & straight_tops(ranking);
}

/* What a hand's suits can make. `flush` is reversed, with wilds as the highest missing cards; three wilds make at least
 * four of a kind, so no more than two are placed. */
typedef struct {
  V runs, flush;
} Suited;

/* The better of two reversed flushes has the best rank in which they differ. */
INLINE V better_reversed(V a, V b) { return pick((lowest(a ^ b) & b) == 0, a, b); }

INLINE Suited natural_suits(Hand hand, rh_ranking ranking) {
  V runs = all(0), best = all(0);
  UNROLLED for (int s = 0; s < 4; s++) {
    runs |= straights(hand.suit[s], ranking);
    best = larger(best, hand.suit[s] & (count(hand.suit[s]) > 4));
  }
  return (Suited){runs, reversed(best)};
}

INLINE Suited wild_suits(Hand hand, V wilds, rh_ranking ranking) {
  V runs = all(0), best = all(0);
  UNROLLED for (int s = 0; s < 4; s++) {
    V flush = filled(reversed(hand.suit[s]), wilds, 2) & (count(hand.suit[s]) > 4 - wilds);
    runs |= wild_straights(hand.suit[s], wilds, ranking);
    best = better_reversed(best, flush);
  }
  return (Suited){runs, best};
}

/* The strength of `kind` cards of one rank, with or without a pair beside them.
 *
 *   kind             0 or 1      2      3       4       5
 *   2 * kind - 3                 1      3       5       7
 *   past the house                              2       2
 *   strength         HIGH_CARD   PAIR   TRIPS   QUADS   FIVE_OF_A_KIND
 */
INLINE V strength_of_kind(V kind, V two_pair, V house, rh_ranking ranking) {
  V by_twos = (kind > 1) & (kind + kind - 3), past_the_house = (kind > 3) & 2;
  V strength = by_twos + past_the_house - two_pair; /* TWO_PAIR is one more than PAIR */
  if (ranking == RH_SHORT_DECK_TRIPS) strength -= strength == TRIPS;
  return larger(strength, house & house_strength(ranking));
}

INLINE V with_runs_and_flush(V strength, V runs, Suited suited, rh_ranking ranking) {
  strength = larger(strength, where_positive(runs, all(straight_strength(ranking))));
  strength = larger(strength, where_positive(suited.flush, all(flush_strength(ranking))));
  return larger(strength, where_positive(suited.runs, all(STRAIGHT_FLUSH)));
}

/* The most cards of one rank that a hand can make. */
typedef struct {
  V size;  /* with the wilds */
  V ranks; /* every rank that can make so many */
  V two_pair, house;
} Kinds;

/* Wilds join the largest group. Any that are spare past five of a kind let a higher, smaller group be used: 7-7-7-K-K
 * with three wilds needs only two natural cards, so it makes five kings. Five wilds are aces. */
INLINE Kinds kinds_of(Groups g, V wilds, bool wild) {
  V largest = how_many(g.any > 0, g.two > 0, g.three > 0, g.four > 0);
  V needed = wild ? smaller(largest, 5 - wilds) : largest, size = needed + wilds;
  V ranks = pick(needed > 2, pick(needed > 3, g.four, g.three), pick(needed > 1, g.two, g.any));
  if (wild) ranks = pick(needed > 0, ranks, all(ACE));
  return (Kinds){size, ranks, .two_pair = several(g.two) & (size == 2), .house = several(g.two) & (size == 3)};
}

/* The best of what a hand can make. */
INLINE Score best_high(Groups g, Kinds kinds, V runs, Suited suited, rh_ranking ranking) {
  V strength = strength_of_kind(kinds.size, kinds.two_pair, kinds.house, ranking);
  strength = with_runs_and_flush(strength, runs, suited, ranking);
  V is_straight = strength == straight_strength(ranking), is_suited_run = strength == STRAIGHT_FLUSH;
  V is_flush = strength == flush_strength(ranking);

  /* Major: the best of the ranks that could name the hand, or the best two for two pair. Flushes have none. */
  V repeated_ranks = kinds.ranks & (kinds.size > 1) & ~is_flush;
  V leaders = reversed(pick(is_suited_run, suited.runs, pick(is_straight, runs, repeated_ranks)));
  V major = leaders ^ without_lowest_if(strength == TWO_PAIR, without_lowest(leaders));

  /* Minor: as many of the other ranks as there is room for. A full house's one "kicker" is its pair. */
  V others = pick(is_flush, suited.flush, reversed(pick(kinds.house, g.two, g.any | kinds.ranks)) & ~major);
  V room = pick(major == 0, all(5), pick(kinds.two_pair | kinds.house, all(1), 5 - kinds.size));
  V minor = lowest_few(others, room & ~(is_straight | is_suited_run), 5);
  return (Score){strength, reversed(major), reversed(minor)};
}

/* `hand` holds the natural cards. */
INLINE Score high(Hand hand, V wilds, bool wild, rh_ranking ranking) {
  Groups g = groups_of(hand);
  Suited suited = wild ? wild_suits(hand, wilds, ranking) : natural_suits(hand, ranking);
  V runs = wild ? wild_straights(g.any, wilds, ranking) : straights(g.any, ranking);
  return best_high(g, kinds_of(g, wilds, wild), runs, suited, ranking);
}
