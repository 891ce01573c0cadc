/* Every ranking, written once for any number of lanes. Include it after a lane layer. */
#include "sets.h"
#include "high.h"
#include "few.h"
#include "low.h"
#include "badugi.h"

/* The score of any hand; `size` is its number of cards. `ranking` and `wild`, which says whether `wild_cards` can
 * matter, are constants at every call, so that each call compiles to one ranking's steps alone. */
INLINE Score score_hand(Hand hand, V size, rh_ranking ranking, bool wild, uint64_t wild_cards) {
  if (ranking == RH_BADUGI) return badugi(hand);
  V wilds = all(0);
  if (wild) {
    UNROLLED for (int s = 0; s < 4; s++) hand.suit[s] &= all(~wild_cards >> 16 * s & RANKS);
    wilds = size - cards_in(hand);
  }
  if (ranking == RH_HIGH || ranking == RH_SHORT_DECK) return high(hand, wilds, wild, ranking == RH_SHORT_DECK);
  Score score = low(hand, wilds, size, wild, ranking);
  return (Score){score.strength ^ 15, score.major ^ RANKS, score.minor ^ RANKS};
}

/* Expands CASE(ranking) for each ranking, to give score_hand its constant. */
#define EACH_RANKING(CASE) \
  CASE(RH_HIGH)            \
  CASE(RH_HOUSE_LOW)       \
  CASE(RH_ACE_TO_FIVE)     \
  CASE(RH_ACE_TO_SIX)      \
  CASE(RH_DEUCE_TO_SEVEN)  \
  CASE(RH_EIGHT_OR_BETTER) \
  CASE(RH_BADUGI)          \
  CASE(RH_SHORT_DECK)
