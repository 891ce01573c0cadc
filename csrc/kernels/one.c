/* One hand at a time, by lookup table. Natural high hands are read straight from the tables; wilds and lows run the
 * kernels' own rankings in a single lane, with the tables in place of vector instructions. */
#include "kernels/kernel.h"
#include "kernels/tables.h"

#define VECTOR_BYTES 2
#include "kernels/lanes/vector.h"
#include "kernels/lanes/plain.h"

INLINE V count(V set) { return all(rh_tables.count[set[0] & 0x1fff]); }
INLINE V reversed(V set) { return all(rh_tables.reversed[set[0] & 0x1fff]); }

#include "rankings/rankings.h"

static uint32_t packed(unsigned strength, unsigned major, unsigned minor) {
  return strength << 26 | major << 13 | minor;
}

static unsigned top(unsigned set, int n) {
  set = rh_tables.top_five[set];
  for (int spare = rh_tables.count[set] - n; spare > 0; spare--) set &= set - 1;
  return set;
}

static uint32_t natural_high(Hand hand) {
  uint32_t suited = 0;
  for (int s = 0; s < 4; s++) {
    unsigned suit = hand.suit[s][0], run = rh_tables.straight[suit];
    if (rh_tables.count[suit] < 5) continue;
    uint32_t score = run ? packed(STRAIGHT_FLUSH, run, 0) : packed(FLUSH, 0, rh_tables.top_five[suit]);
    if (score > suited) suited = score;
  }
  if (suited >> 26 == STRAIGHT_FLUSH) return suited;

  Groups g = groups_of(hand);
  unsigned any = g.any[0], two = g.two[0], three = top(g.three[0], 1), four = top(g.four[0], 1);
  if (four) return packed(QUADS, four, top(any ^ four, 1));
  if (three && two != three) return packed(FULL_HOUSE, three, top(two ^ three, 1));
  if (suited) return suited;
  if (rh_tables.straight[any]) return packed(STRAIGHT, rh_tables.straight[any], 0);
  if (three) return packed(TRIPS, three, top(any ^ three, 2));
  unsigned pairs = top(two, 2), n = rh_tables.count[pairs];
  return packed(n, pairs, top(any ^ pairs, 5 - 2 * n));
}

uint32_t rh_score(uint64_t mask, rh_rule rule) {
  Hand hand;
  for (int s = 0; s < 4; s++) hand.suit[s] = all(mask >> 16 * s & RANKS);
  if (rule.ranking == RH_HIGH && !(mask & (rule.wild | RH_JOKERS))) return natural_high(hand);

  V size = cards_in(hand) + all(!!(mask & rh_bit(RH_JOKER)) + !!(mask & rh_bit(RH_JOKER + 1)));
  Score score = {0};
#define CASE(R) \
  if (rule.ranking == R) score = score_hand(hand, size, R, true, rule.wild);
  EACH_RANKING(CASE)
#undef CASE
  return packed(score.strength[0], score.major[0], score.minor[0]);
}

uint32_t rh_score_with_bug(uint64_t mask, rh_rule rule) {
  if (!rh_is_high(rule.ranking) || !(mask & RH_JOKERS)) return rh_score(mask, rule);
  Hand hand;
  for (int s = 0; s < 4; s++) hand.suit[s] = all((mask & ~rule.wild) >> 16 * s);
  Score score = high_with_bug(hand, all(0xffff), all(__builtin_popcountll(mask)), rule.ranking);
  return packed(score.strength[0], score.major[0], score.minor[0]);
}
