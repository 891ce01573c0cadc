/* High and short-deck hands: any number of cards, any number of them wild. */

/* In short deck a flush beats a full house, and the ace plays low under the six. */
INLINE int16_t flush_strength(bool short_deck) { return short_deck ? FULL_HOUSE : FLUSH; }
INLINE int16_t house_strength(bool short_deck) { return short_deck ? FLUSH : FULL_HOUSE; }
INLINE int16_t lowest_rank(bool short_deck) { return short_deck ? 1 << 4 : 1; }

/* Bit r: the rank just under r is held. Under the lowest rank comes the ace. */
INLINE V one_below(V ranks, bool short_deck) {
  V ace = ranks >= ACE;
  return short_deck ? shifted_up(ranks, 1) | (ace & lowest_rank(true)) : shifted_up(ranks, 1) - ace;
}

/* The top cards of the straights in a set. */
INLINE V straights(V ranks, bool short_deck) {
  V two = ranks & one_below(ranks, short_deck), four = two & shifted_up(two, 2);
  return four & shifted_up(four, 1);
}

/* The top cards of the straights that up to three wilds can complete. A bit-sliced adder counts, at every rank at once,
 * the cards held of the five that end there: odd + 2 * (a + b). With the wilds that must reach five. */
INLINE V wild_straights(V ranks, V wilds, bool short_deck) {
  V x0 = ranks, x1 = one_below(ranks, short_deck);
  V x2 = shifted_up(x1, 1), x3 = shifted_up(x2, 1), x4 = shifted_up(x3, 1);
  V first = x0 ^ x1, a = (x0 & x1) | (first & x2), odd3 = first ^ x2;
  V last = x3 ^ x4, b = (x3 & x4) | (last & odd3), odd = last ^ odd3;
  V one = odd | ((wilds & 1) > 0), two = wilds > 1;
  V tops = ((a & b) & (one | two)) | ((a | b) & (one & two));
  return tops & all(RANKS & -(lowest_rank(short_deck) << 3));
}

/* What a hand's suits can make. `flush` is reversed, with wilds as the highest missing cards; three wilds make at least
 * four of a kind, so no more than two are placed. */
typedef struct {
  V runs, flush;
} Suited;

INLINE V better_reversed(V a, V b) { return pick((lowest(a ^ b) & b) == 0, a, b); }

INLINE Suited natural_suits(Hand hand, bool short_deck) {
  V runs = all(0), best = all(0);
  UNROLLED for (int s = 0; s < 4; s++) {
    runs |= straights(hand.suit[s], short_deck);
    best = larger(best, where_positive(surplus(hand.suit[s]), hand.suit[s]));
  }
  return (Suited){runs, reversed(best)};
}

INLINE Suited wild_suits(Hand hand, V wilds, bool short_deck) {
  V runs = all(0), best = all(0);
  UNROLLED for (int s = 0; s < 4; s++) {
    V flush = filled(reversed(hand.suit[s]), wilds, 2) & (surplus(hand.suit[s]) + wilds > 0);
    runs |= wild_straights(hand.suit[s], wilds, short_deck);
    best = better_reversed(best, flush);
  }
  return (Suited){runs, best};
}

/* In seven cards or fewer, only one suit can reach five with two wilds, and only two suits with three. */
INLINE Suited few_wild_suits(Hand hand, V wilds, bool short_deck) {
  V first = all(0), second = all(0), least = -wilds;
  UNROLLED for (int s = 0; s < 4; s++) {
    V suit = hand.suit[s] & (surplus(hand.suit[s]) > least);
    first = larger(first, suit), second ^= suit;
  }
  return (Suited){wild_straights(first, wilds, short_deck) | wild_straights(first ^ second, wilds, short_deck),
                  where_positive(first, filled(reversed(first), wilds, 2))};
}

/* The strength of `kind` cards of one rank, with or without a pair beside them. */
INLINE V strength_of_kind(V kind, V two_pair, V house, bool short_deck) {
  V strength = ((kind > 1) & (kind + kind - 3)) + ((kind > 3) & 2) - two_pair;
  return larger(strength, house & house_strength(short_deck));
}

INLINE V with_runs_and_flush(V strength, V runs, Suited suited, bool short_deck) {
  strength = larger(strength, where_positive(runs, all(STRAIGHT)));
  strength = larger(strength, where_positive(suited.flush, all(flush_strength(short_deck))));
  return larger(strength, where_positive(suited.runs, all(STRAIGHT_FLUSH)));
}

/* `hand` holds the natural cards; `few` promises at most seven cards in all. Sets are reversed where their highest
 * ranks are wanted, as the lowest bits of a lane are far cheaper to find than the highest. */
INLINE Score high(Hand hand, V wilds, bool wild, bool few, bool short_deck) {
  /* Wilds join the largest group; any that are spare past five of a kind let a higher, smaller group be used. */
  Groups g = groups_of(hand);
  V largest = -((g.any > 0) + (g.two > 0) + (g.three > 0) + (g.four > 0));
  V needed = wild ? smaller(largest, 5 - wilds) : largest, kind = needed + wilds;
  V group = pick(needed > 2, pick(needed > 3, g.four, g.three), pick(needed > 1, g.two, g.any));
  if (wild) group = pick(needed > 0, group, all(ACE));
  V paired = kind > 1, two_pair = several(g.two) & (kind == 2), house = several(g.two) & (kind == 3);

  Suited suited = !wild ? natural_suits(hand, short_deck)
                  : few ? few_wild_suits(hand, wilds, short_deck)
                        : wild_suits(hand, wilds, short_deck);
  V suited_runs = suited.runs, flush = suited.flush;
  V runs = wild ? wild_straights(g.any, wilds, short_deck) : straights(g.any, short_deck);
  V strength = with_runs_and_flush(strength_of_kind(kind, two_pair, house, short_deck), runs, suited, short_deck);

  V is_straight = strength == STRAIGHT, is_suited_run = strength == STRAIGHT_FLUSH;
  V is_flush = strength == flush_strength(short_deck);
  V leaders = reversed(pick(is_suited_run, suited_runs, pick(is_straight, runs, group & paired & ~is_flush)));
  V major = leaders ^ without_lowest_if(strength == TWO_PAIR, without_lowest(leaders));
  V others = pick(is_flush, flush, reversed(pick(house, g.two, g.any | group)) & ~major);
  V kickers = pick(major == 0, all(5), pick(two_pair | house, all(1), 5 - kind)) & ~(is_straight | is_suited_run);
  return (Score){strength, reversed(major), reversed(lowest_few(others, kickers, 5))};
}
