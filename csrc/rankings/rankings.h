/* Every ranking, written once for any number of lanes. Include it after a lane layer. */
#include "sets.h"
#include "high.h"
#include "bug.h"
#include "few.h"
#include "low.h"
#include "badugi.h"

/* The score of any hand; `size` is its number of cards, and `wild` says whether `wild_cards` can matter. That and
 * `ranking` are constants at every call, which so compiles to just the steps it needs. */
INLINE Score score_hand(Hand hand, V size, rh_ranking ranking, bool wild, uint64_t wild_cards) {
  if (rh_is_badugi(ranking)) return badugi(hand, ranking);
  V wilds = all(0);
  if (wild) {
    hand = only(hand, ~wild_cards & RH_FULL_DECK);
    wilds = size - cards_in(hand);
  }
  if (rh_is_high(ranking)) return high(hand, wilds, wild, ranking);
  return flipped(low(hand, wilds, size, wild, ranking));
}

/* Expands CASE(ranking) for each ranking, to give score_hand its constant. */
#define EACH_HIGH(CASE) CASE(RH_HIGH) CASE(RH_SHORT_DECK) CASE(RH_SHORT_DECK_TRIPS)
#define EACH_RANKING(CASE) \
  EACH_HIGH(CASE)          \
  CASE(RH_HOUSE_LOW)       \
  CASE(RH_ACE_TO_FIVE)     \
  CASE(RH_ACE_TO_SIX)      \
  CASE(RH_DEUCE_TO_SEVEN)  \
  CASE(RH_EIGHT_OR_BETTER) \
  CASE(RH_BADUGI)          \
  CASE(RH_BADUGI_ACES_HIGH)
