/* Counting hands by category without walking them. docs/internals/frequencies-method.md explains the method. */
#ifndef RH_CENSUS_H
#define RH_CENSUS_H

#include "rankhands.h"

enum { RH_CENSUS_CARDS = 26, RH_STRENGTHS = 16, RH_MOST_SCORES = 8192 };

/* Every hand of `naturals` natural cards and `wilds` wild ones, 1 to RH_CENSUS_CARDS in all, whose natural cards are
 * all of `held` and any others from `pool`. Wilds are all alike, so they are not told apart. */
typedef struct {
  rh_ranking ranking;
  uint64_t held, pool; /* masks within the ranking's deck, without jokers; `pool` includes `held` */
  int naturals, wilds;
} rh_hand_set;

typedef struct {
  uint64_t hands[RH_STRENGTHS];    /* by the top bits of the score */
  uint32_t scores[RH_MOST_SCORES]; /* each score that some hand has, once */
  int distinct;
} rh_census_counts;

/* Returns false if memory runs out. */
bool rh_census(rh_hand_set wanted, rh_census_counts *tally);

#endif
