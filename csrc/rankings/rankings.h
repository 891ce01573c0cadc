/* Every ranking, written once for any number of lanes. Include it after a lane layer. */
#include "sets.h"
#include "high.h"
#include "few.h"
#include "low.h"
#include "badugi.h"

/* The score of any hand; `size` is its number of cards. `wild` says whether `wild_cards` can matter, and `few` promises
 * at most seven cards. They and `ranking` are constants at every call, which so compiles to just the steps it needs. */
INLINE Score score_hand(Hand hand, V size, rh_ranking ranking, bool wild, bool few, uint64_t wild_cards) {
  if (ranking == RH_BADUGI) return badugi(hand);
  V wilds = all(0);
  if (wild) {
    hand = only(hand, ~wild_cards & RH_FULL_DECK);
    wilds = size - cards_in(hand);
  }
  if (ranking == RH_HIGH || ranking == RH_SHORT_DECK) return high(hand, wilds, wild, few, ranking == RH_SHORT_DECK);
  return flipped(low(hand, wilds, size, wild, ranking));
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
