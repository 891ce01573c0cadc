/* The five-card lows: any number of cards, any number of them wild. Scores here are not yet flipped: lower is better.
 *
 * A wild always does best as the lowest rank that the hand lacks, since every new rank removes a pair. */

INLINE V is_run(V five) { return five == (V)((Unsigned)lowest(five) * 31); }

/* The lowest hand where straights and flushes are ignored. `five` is up to five of the lowest ranks, wilds included;
 * each one short of the cards that play is made up by repeating the lowest rank that can be repeated. */
INLINE Score lowest_ranks(Groups g, V five, V size) {
  V repeats = smaller(size, all(5)) - count(five), two_ranks = several(g.two);
  V pairs = g.two ^ without_lowest_if(repeats == 2, without_lowest(g.two));
  V major = pick(repeats == 3, lowest(g.three), pairs & (repeats > 0));
  V strength = pick(repeats == 3, QUADS + two_ranks, repeats - ((repeats == 2) & ~two_ranks));
  return (Score){strength, major, five ^ major};
}

/* Wilds dodge any flush, and always take rank 0, so the only straight they can make is ranks 0 to 4. Rank 5 replaces
 * rank 4 if it is there to be had; if not, the highest wild becomes rank 5. Where that gives ranks 1 to 5, a straight
 * again, the hand goes up to rank 6. */
INLINE V wilds_dodging_straight(V naturals, V with_wilds) {
  V gaps = ~naturals & 0x1f;
  gaps |= shifted_down(gaps, 1), gaps |= shifted_down(gaps, 2), gaps |= shifted_down(gaps, 4);
  V left_out = pick((with_wilds & 0x20) > 0, all(0x10), gaps ^ shifted_down(gaps, 1));
  return pick(left_out == 1, pick((naturals & 0x40) > 0, all(0x4f), all(0x5e)), 0x3f ^ left_out);
}

/* The lowest hand of five different natural ranks or more, where straights and flushes count against it. */
INLINE Score naturals_dodging(Hand hand, Groups g, V five, bool ace_may_be_high) {
  V first = lowest(five), three = first_few(five, 3), four = first_few(five, 4), fifth = five ^ four;
  V above = g.any ^ five, sixth = lowest(above), run = is_run(five);

  /* A choice of ranks is a flush only if each is held in the lowest card's suit alone. */
  V suited = all(0);
  UNROLLED for (int s = 0; s < 4; s++) suited |= where_positive(hand.suit[s] & first, hand.suit[s]);
  suited &= ~g.two;
  V off_suit = lowest(above & ~suited), forced = within(five, suited), flush = forced & (off_suit == 0);

  /* Give up the fifth rank for the next that breaks the flush or the straight; the fourth, if the fifth must stay. */
  V past_run = pick(~forced & within(four | sixth, suited), three | fifth, four) | sixth;
  V ranks = pick(forced & ~flush, four | off_suit, pick(run, past_run, five));
  Score score = {flush & FLUSH, all(0), ranks};

  /* Only the ranks of a straight are held: a pair is lower, if there is one. */
  V stuck = run & (sixth == 0), pair = lowest(g.two), paired = pair > 0;
  score.strength = pick(stuck, pick(paired, all(PAIR), STRAIGHT + (flush & 4)), score.strength);
  score.major = stuck & pick(paired, pair, fifth);
  score.minor = pick(stuck, paired & pick(pair == fifth, three, four ^ pair), score.minor);
  if (!ace_may_be_high) return score;

  /* The house low counts aces high only to turn the wheel into A-5-4-3-2. Major 1 puts that just past king-high. */
  V wheel = stuck & (first == 1);
  return (Score){pick(wheel, flush & FLUSH, score.strength), pick(wheel, all(1), score.major),
                 pick(wheel, all(0x1e), score.minor)};
}

INLINE Score eight_or_better(V five) {
  V no_low = (count(five) < 5) | (five > 0xff); /* all ones, which flips to a score of 0 */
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
  if (wild) score.minor = pick(five == 0x1f, wilds_dodging_straight(g.any, ranks), score.minor);
  Score dodged = naturals_dodging(hand, g, five, ranking == RH_HOUSE_LOW);
  return (Score){pick(natural, dodged.strength, score.strength), pick(natural, dodged.major, score.major),
                 pick(natural, dodged.minor, score.minor)};
}
