/* The same scores as high.h for at most seven cards, in far fewer steps. At most two cards are left out, so it is
 * quicker to drop the lowest kickers than to seek the highest. */

/* The kickers of a hand of `size` cards, up to `most`: each card past five drops the lowest. But the last one stays,
 * for in K-K-9-9-4-4-A the two spare cards are both fours. */
INLINE V trimmed(V ranks, V size, int most) {
  V best_dropped = all(0);
  UNROLLED for (int16_t kept = 5; kept < most; kept++) {
    V rest = without_lowest_if(size > kept, ranks);
    best_dropped = kept == 5 ? ranks ^ rest : larger(best_dropped, ranks ^ rest);
    ranks = rest;
  }
  return most > 5 ? larger(ranks, best_dropped) : ranks;
}

/* The strength of a straight, a flush or both, where a flush's `runs` are those in its suit. */
INLINE V strength_made(V runs, V is_flush, rh_ranking ranking) {
  V sum = where_positive(runs, all(straight_strength(ranking))) + (is_flush & flush_strength(ranking));
  return smaller(sum, all(STRAIGHT_FLUSH));
}

/* Exactly five, six or seven natural cards hold at most one flush and one run of straights, and neither beside a full
 * house or quads. They are ranked in four steps, which fill this in: choose_suit, find_flush, find_kinds, finished. */
typedef struct {
  V ranks;     /* those that may make a flush; in the end, those that may make a straight */
  V is_flush;  /* or a straight flush */
  V size;      /* how many cards compete for five places: a flush's own, or else all of the hand's */
  Score score; /* but for straights and flushes, and with every kicker */
} Draft;

INLINE V under_three(V set) {
#ifdef HAS_QUICK_COUNT
  return count(set) < 3;
#else
  return without_lowest(without_lowest(set)) == 0;
#endif
}

/* The one suit that may be a flush is found without counting all four. A flush leaves at most two cards for the other
 * suits. So if it is in hearts, then clubs and diamonds have under three ranks between them, which leaves hearts or
 * spades; and clubs and hearts have more, which leaves clubs or hearts. */
INLINE void choose_suit(Draft *draft, Hand hand) {
  V c = hand.suit[0], d = hand.suit[1], h = hand.suit[2], s = hand.suit[3];
  V is_upper = under_three(c | d), is_odd = under_three(c | h);
  draft->ranks = pick(is_odd, pick(is_upper, s, d), pick(is_upper, h, c));
}

INLINE void find_flush(Draft *draft, int16_t cards) {
  V suited = count(draft->ranks), is_flush = suited > 4;
  draft->is_flush = is_flush, draft->size = pick(is_flush, suited, all(cards));
}

INLINE void find_kinds(Draft *draft, Hand hand, int16_t cards, rh_ranking ranking) {
  Groups g = groups_of(hand);
  V repeats = count(g.two), pairs = g.two, trips = g.three;
  if (cards > 5) {
    pairs = without_lowest_if(repeats > 2, pairs);
    trips = pick(without_lowest(trips) == 0, trips, without_lowest(trips));
  }
  V no_trips = g.three == 0, no_quads = g.four == 0, major = pick(no_quads, pick(no_trips, pairs, trips), g.four);
  /* One or two ranks repeat: a pair or two pair; with trips among them, three times that is trips or a full house. */
  V strength = smaller(repeats, all(2));
  strength = pick(no_quads, strength + (~no_trips & (strength + strength)), all(QUADS));
  V house = strength == FULL_HOUSE, kickers = pick(house, g.two, g.any) ^ major;
  if (rh_is_short_deck(ranking)) strength += house;
  if (ranking == RH_SHORT_DECK_TRIPS) strength -= strength == TRIPS;

  V is_flush = draft->is_flush, suit = draft->ranks;
  draft->score = (Score){strength, major & ~is_flush, pick(is_flush, suit, kickers)};
  draft->ranks = pick(is_flush, suit, ranking == RH_SHORT_DECK_TRIPS ? g.any & no_trips : g.any);
}

INLINE Score finished(const Draft *draft, int16_t cards, rh_ranking ranking) {
  V runs = straights(draft->ranks, ranking), minor = trimmed(draft->score.minor, draft->size, cards);
  V no_run = runs == 0, top = cards > 5 ? runs & ~shifted_down(runs, 1) : runs;
  return (Score){larger(draft->score.strength, strength_made(runs, draft->is_flush, ranking)),
                 pick(no_run, draft->score.major, top), minor & no_run};
}

/* Zero where a hand has just `cards` cards, for up to seven. It counts each rank once for every group that it is in:
 * K-K-K-9-9-4-2 has four ranks, two of them twice and one three times, which makes seven. `find_kinds` needs most of
 * this anyway. */
INLINE V miscount(Hand hand, int16_t cards) {
  Groups g = groups_of(hand);
  V lacking = (g.three == 0) + (without_lowest(g.three) == 0) + (g.four == 0);
  /* Three ranks of trips already come to too many. Two of quads would pass for quads and trips. */
  return (count(g.any) + count(g.two) + lacking + (int16_t)(3 - cards)) | without_lowest(g.four);
}

/* The top cards of the straights that hold both of two ranks, and perhaps some bits that are no straight's. A rank
 * times 0b11111 is the tops of the five that hold it: for the seven 7 to J, and for the ten T to A. Both are in the
 * straights to the ten and to the jack. */
INLINE V straights_with_both(V two_ranks, rh_ranking ranking) {
  V lower = lowest(two_ranks), upper = two_ranks ^ lower, wheel = (upper == ACE) & lowest(straight_tops(ranking));
  return (V)((Unsigned)lower * 31) & ((V)((Unsigned)upper * 31) | wheel);
}

/* For one to seven cards. `hand` holds the natural ones, and `size` counts the wilds too.
 *
 * With up to two wilds only one suit can reach five, and then a plain straight does not matter. With three, a second
 * suit may have two cards, but the hand is at least quads: only a straight flush matters there. */
INLINE Score few_with_wilds(Hand hand, V size, rh_ranking ranking) {
  V wilds = size - cards_in(hand), longest = count(hand.suit[0]), suit = all(0), both_suits = all(0);
  UNROLLED for (int s = 0; s < 4; s++) {
    V enough = hand.suit[s] & (count(hand.suit[s]) > 4 - wilds);
    suit = s ? larger(suit, enough) : enough, both_suits ^= enough;
    if (s) longest = larger(longest, count(hand.suit[s]));
  }
  Groups g = groups_of(hand);
  V flush = suit > 0, runs = wild_straights(pick(flush, suit, g.any), wilds, ranking);
  runs |= straights_with_both(both_suits ^ suit, ranking) & straight_tops(ranking);

  Kinds kinds = kinds_of(g, wilds, true);
  V made = strength_made(runs, flush, ranking);
  V of_a_kind = strength_of_kind(kinds.size, kinds.two_pair, kinds.house, ranking), is_made = made > of_a_kind;
  V strength = larger(made, of_a_kind), is_flush = strength == flush_strength(ranking), is_run = is_made ^ is_flush;

  /* A flush needs its best gaps filled, and any other hand its best rank or two. One reversal serves for both. */
  V leaders = reversed(pick(is_flush, suit, pick(is_made, runs, kinds.ranks)));
  V best = leaders ^ without_lowest_if(strength == TWO_PAIR, without_lowest(leaders));
  best = reversed(pick(is_flush, filled(leaders, wilds, 2), best));

  V major = where_positive(strength, best & ~is_flush);
  V kickers = pick(is_flush, best, pick(kinds.house, g.two, g.any | kinds.ranks) ^ major);
  V minor = trimmed(kickers, pick(is_flush, longest + wilds, size), 7);
  return (Score){strength, major, minor & ~(is_run | (kinds.size > 4))};
}
