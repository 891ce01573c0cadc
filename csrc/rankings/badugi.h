/* Badugi: each suit gives at most one card, and no two cards share a rank.
 *
 * The best hand from a group of suits is the best from all but one of them, plus the lowest rank that the last can
 * still add; so it is built up over the 15 groups. Each suit is given three ranks above the king, which stand for a
 * missing card: then every choice has one rank a suit, and the lowest as a number is the best. */
INLINE Score badugi(Hand hand, rh_ranking ranking) {
  if (ranking == RH_BADUGI) hand = aces_low(hand);
  V best[16];
  best[0] = all(0);
  UNROLLED for (int group = 1; group < 16; group++) {
    best[group] = all(0xffff);
    UNROLLED for (int s = 0; s < 4; s++) {
      if (!(group >> s & 1)) continue;
      V rest = best[group ^ 1 << s], added = lowest((hand.suit[s] | ~RANKS) & ~rest);
      best[group] = smaller_unsigned(best[group], rest | added);
    }
  }
  V ranks = best[15] & RANKS;
  return (Score){count(ranks), all(0), ranks ^ RANKS};
}
