/* The five-card lows: any number of cards, any number of them wild. Scores here are not yet flipped: lower is better.
 *
 * A wild always does best as the lowest rank that the hand lacks, since every new rank removes a pair. So a hand is its
 * five lowest ranks, mended where it has too few, or where they make a straight or a flush that counts against it.
 *
 * The examples here have the ace as the lowest rank. In deuce-to-seven the same bits stand for one rank higher. */

enum { LOW_A = 1, LOW_2 = 2, LOW_3 = 4, LOW_4 = 8, LOW_5 = 16, LOW_6 = 32, LOW_7 = 64, LOW_9 = 256 };
enum { WHEEL_RANKS = LOW_5 | LOW_4 | LOW_3 | LOW_2 | LOW_A };

/* Five ranks in a row are their lowest times 0b11111. */
INLINE V is_run(V five) { return five == (V)((Unsigned)lowest(five) * 31); }

/* For a set within the lowest eight ranks. It copies each bit into all those below, and keeps the top one. */
INLINE V highest_of_eight(V set) {
  set |= shifted_down(set, 1), set |= shifted_down(set, 2), set |= shifted_down(set, 4);
  return set ^ shifted_down(set, 1);
}

/* The lowest hand where straights and flushes are ignored. `five` is up to five of the lowest ranks, wilds included;
 * each one short of the cards that play is made up by repeating the lowest rank that can be repeated.
 *
 *   repeats   one rank can repeat   several can
 *   0         HIGH_CARD             HIGH_CARD
 *   1         PAIR                  PAIR          5-5-3-3-2-A plays 5-3-3-2-A
 *   2         TRIPS                 TWO_PAIR      5-5-3-3-3-A plays 5-5-3-3-A
 *   3         QUADS                 FULL_HOUSE    5-5-3-3-3-3 plays 5-5-3-3-3
 */
INLINE Score lowest_ranks(Groups g, V five, V size) {
  V repeats = smaller(size, all(5)) - count(five), several_can = several(g.two);
  V pairs = g.two ^ without_lowest_if(repeats == 2, without_lowest(g.two));
  V major = pick(repeats == 3, lowest(g.three), pairs & (repeats > 0));
  V trips = (repeats == 2) & ~several_can;
  V strength = pick(repeats == 3, QUADS + several_can, repeats - trips);
  return (Score){strength, major, five ^ major};
}

/* Wilds dodge any flush, and always take the ace, so the only straight that they can make is the wheel. A six takes the
 * place of one of its ranks, or a seven where that would make a straight again. With * for a wild:
 *
 *   A 2 3 5 6 *   6-4-3-2-A   a six is to be had, held or as a spare wild: it replaces the five
 *   A 2 4 5 *     6-5-4-2-A   it is not: the highest wild becomes the six
 *   2 3 4 5 *     7-5-4-3-2   that would be 6-5-4-3-2: the wild becomes a seven
 *   2 3 4 5 7 *   7-4-3-2-A   and with a seven held, it stays the ace
 */
INLINE V wilds_dodging_straight(V naturals, V with_wilds) {
  V highest_wild = highest_of_eight(~naturals & WHEEL_RANKS);
  V left_out = pick(has(with_wilds, all(LOW_6)), all(LOW_5), highest_wild);
  V six_high = (LOW_6 | WHEEL_RANKS) ^ left_out;
  V seven_high =
      pick(has(naturals, all(LOW_7)), all(LOW_7 | (WHEEL_RANKS ^ LOW_5)), all(LOW_7 | (WHEEL_RANKS ^ LOW_A)));
  return pick(left_out == LOW_A, seven_high, six_high);
}

/* The ranks held only in the suit of `first`, the lowest. A choice of ranks must be a flush only if all are these. */
INLINE V held_in_one_suit(Hand hand, Groups g, V first) {
  V suited = all(0);
  UNROLLED for (int s = 0; s < 4; s++) suited |= where_positive(hand.suit[s] & first, hand.suit[s]);
  return suited & ~g.two;
}

/* The lowest hand of five different natural ranks or more, where straights and flushes count against it.
 *
 *   Ac 2c 3c 4c 6c 7c 9d   9-4-3-2-A   a flush: the fifth rank gives way to the next that is off suit
 *   2c 3d 4c 5c 6c 8d      8-5-4-3-2   a straight: the fifth gives way to the sixth
 *   2c 3c 4c 5c 6d 8c      8-6-4-3-2   the same, but only the fifth breaks the flush, so the fourth gives way
 *   2c 3d 4c 5c 6c 3h      3-3-5-4-2   stuck with the ranks of a straight: a pair is lower, if there is one
 */
INLINE Score naturals_dodging(Hand hand, Groups g, V five, bool ace_may_be_high) {
  V first = lowest(five), three = first_few(five, 3), four = first_few(five, 4), fifth = five ^ four;
  V above = g.any ^ five, sixth = lowest(above), run = is_run(five);

  V suited = held_in_one_suit(hand, g, first), off_suit = lowest(above & ~suited);
  V five_suited = within(five, suited), flush = five_suited & (off_suit == 0);

  V fifth_must_stay = ~five_suited & within(four | sixth, suited);
  V past_run = pick(fifth_must_stay, three | fifth, four) | sixth;
  V ranks = pick(five_suited & ~flush, four | off_suit, pick(run, past_run, five));
  Score score = {flush & FLUSH, all(0), ranks};

  V stuck = run & (sixth == 0), pair = lowest(g.two), paired = pair > 0;
  V run_strength = STRAIGHT + (flush & (STRAIGHT_FLUSH - STRAIGHT));
  score.strength = pick(stuck, pick(paired, all(PAIR), run_strength), score.strength);
  score.major = stuck & pick(paired, pair, fifth);
  score.minor = pick(stuck, paired & pick(pair == fifth, three, four ^ pair), score.minor);
  if (!ace_may_be_high) return score;

  /* The house low counts aces high only to turn the wheel into A-5-4-3-2. An ace in major puts it past king-high. */
  V wheel = stuck & (first == LOW_A);
  return (Score){pick(wheel, flush & FLUSH, score.strength), pick(wheel, all(LOW_A), score.major),
                 pick(wheel, all(WHEEL_RANKS ^ LOW_A), score.minor)};
}

INLINE Score eight_or_better(V five) {
  V no_low = (count(five) < 5) | (five > LOW_9 - 1); /* all ones, which flips to a score of 0 */
  return (Score){no_low & 15, no_low & RANKS, (no_low & RANKS) | five};
}

INLINE Score flipped(Score score) { return (Score){score.strength ^ 15, score.major ^ RANKS, score.minor ^ RANKS}; }

/* `hand` holds the natural cards, and `size` counts the wilds too. */
INLINE Score low(Hand hand, V wilds, V size, bool wild, rh_ranking ranking) {
  if (ranking != RH_DEUCE_TO_SEVEN) hand = aces_low(hand);
  Groups g = groups_of(hand);
  V ranks = wild ? filled(g.any, wilds, 5) & RANKS : g.any, five = first_few(ranks, 5);
  if (ranking == RH_EIGHT_OR_BETTER) return eight_or_better(five);
  Score score = lowest_ranks(g, five, size);
  if (ranking == RH_ACE_TO_FIVE) return score;

  V unpaired = count(five) == 5, natural = wild ? unpaired & (wilds == 0) : unpaired;
  if (wild) score.minor = pick(five == WHEEL_RANKS, wilds_dodging_straight(g.any, ranks), score.minor);
  Score dodged = naturals_dodging(hand, g, five, ranking == RH_HOUSE_LOW);
  return (Score){pick(natural, dodged.strength, score.strength), pick(natural, dodged.major, score.major),
                 pick(natural, dodged.minor, score.minor)};
}
