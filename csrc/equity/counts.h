/* Counts of the deals that a judge has judged. They are whole numbers, for any number of contests. */
#ifndef RH_COUNTS_H
#define RH_COUNTS_H

#include "judge/judge.h"

enum { RH_STRENGTHS = 16, RH_CLAIMED = 0x80 };

/* What a deal brought one seat, and how many deals did that.
 *
 * A cut's byte is RH_CLAIMED if anybody claimed it, plus the number of its winners if this seat is one. So in hi-lo,
 * {RH_CLAIMED, RH_CLAIMED + 2} is half of the low, and {RH_CLAIMED + 1, 0} is the whole pot, there being no low. Where
 * the seat gets nothing, every byte is 0. */
typedef struct {
  uint8_t cut[RH_CONTESTS];
  uint64_t deals;
  double share; /* of the pot, as the judge gives it */
} rh_outcome;

/* One seat's outcomes, in the order in which they first came up. */
typedef struct {
  rh_outcome *list;
  uint32_t count, room;
  uint32_t *slots; /* a hash table of 2 * room: each is a place in the list plus one, or 0 if it is free */
} rh_outcomes;

/* To start, zero it all; and point `strengths` at zeros, if they are wanted. */
struct rh_counts {
  rh_outcomes outcomes[RH_SEATS];
  uint64_t *strengths; /* [seat][contest][RH_STRENGTHS]: the top bits of the scores, in contests of hands */
  bool lacked_memory;  /* if so, the counts are incomplete */
};

/* Adds the tile that was last judged. Each lane counts as its weight, which may be 0, or as 1 if `weights` is NULL. A
 * tile's weights add up to less than 2^32. */
static inline void rh_count_tile(const rh_judge *judge, const uint32_t *weights, rh_counts *counts) {
  judge->kernel->count(judge, weights, counts);
}

/* The outcome with these cuts, which a seat has in a lane. It is added if it is new. NULL if there is no memory. */
rh_outcome *rh_find_outcome(rh_outcomes *outcomes, const uint8_t cut[RH_CONTESTS], const rh_judge *judge, int seat,
                            int lane);

/* Frees the outcomes. `strengths` is the caller's. */
void rh_free_counts(rh_counts *counts);

#endif
