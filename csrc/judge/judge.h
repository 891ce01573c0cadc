/* The judge: who wins each deal of a tile. python/rankhands/_showdown/strength.py and winners.py are the same thing for
 * one deal, the tests hold the two together, and there is no other copy.
 *
 *   rh_judge *judge = rh_new_judge(kernel, &rules, 2);
 *   judge->seat[0].down = (rh_zone){.tile = &first, .size = 2};
 *   judge->seat[1].down = (rh_zone){.tile = &second, .size = 2};
 *   judge->board[0] = (rh_zone){.known = flop, .tile = &turn_and_river, .size = 5};
 *   for (each tile of deals) {
 *     load the three tiles;
 *     rh_judge_tile(judge);
 *     rh_find_shares(judge, shares);
 *   }
 *   rh_free_judge(judge);
 *
 * A lane is one deal. The judge checks nothing and adds to no totals: a lane in which a card lies twice, or is not of
 * the deck, gets a meaningless result and does no harm. One thread uses a judge at a time. */
#ifndef RH_JUDGE_H
#define RH_JUDGE_H

#include "judge/rules.h"
#include "kernels/kernel.h"

enum { RH_SEATS = RH_CARDS, RH_SIZE_VARIES = -1 };

/* A value for each lane. Arrays of these are aligned to 64 bytes. */
typedef uint8_t rh_flags[RH_TILE]; /* 0 or 1 */
typedef uint32_t rh_scores[RH_TILE];
typedef double rh_shares[RH_TILE];

/* The cards of one zone in every lane. All zeros is an empty zone. */
typedef struct {
  uint64_t known;      /* cards that are there in every lane */
  const rh_tile *tile; /* each lane's other cards, or NULL */
  int size;            /* how many that makes in every lane, which is trusted; or RH_SIZE_VARIES, a little slower */
} rh_zone;

typedef struct {
  rh_zone down, up;
  const uint8_t *live; /* a flag for each lane, or NULL if live in all. The cards of a seat that is not live still count
                          as a rival's. */
  const uint8_t
      *declared; /* for each lane; or NULL, for all seats or none. Where no live seat has declared, cards speak. */
} rh_seat;

/* One contest's part of the pot. A trump or an inversion gives the whole pot as the first cut, and leaves the others
 * unclaimed; but in a game with a part that carries, it gives every cut that is paid. So the portions are always those
 * that `Rules.portions` gives for the cuts that are claimed. */
typedef struct {
  _Alignas(64) rh_flags claimed;
  uint8_t winners[RH_TILE]; /* how many share it; 0 where it is not claimed, or no seat is live */
  rh_flags won[RH_SEATS];
} rh_cut;

struct rh_judge {
  const rh_kernel *kernel;
  const rh_rules *rules;
  int seats;

  /* The caller's to set. They start empty, and the judge never changes them. */
  rh_seat seat[RH_SEATS];
  rh_zone board[RH_BOARDS];

  /* The results. */
  rh_scores *scores;           /* read them with rh_scores_of */
  rh_cut *cut;                 /* one for each contest */
  _Alignas(64) rh_flags stays; /* where nobody is paid, whether or not the cuts have winners */

  rh_tile *room; /* two for each seat, if the rules have a layout that needs them */

  void *allocation;
};

/* For 1 to RH_SEATS seats. `rules` must outlive it. NULL if there is no memory. */
rh_judge *rh_new_judge(const rh_kernel *kernel, const rh_rules *rules, int seats);
void rh_free_judge(rh_judge *judge);

/* A seat's score in a contest, in each lane. It is 0 where the seat is not live, or has no such hand. */
static inline uint32_t *rh_scores_of(const rh_judge *judge, int seat, int contest) {
  return judge->scores[seat * judge->rules->scored + contest];
}

/* Fills in all of the results. */
static inline void rh_judge_tile(rh_judge *judge) { judge->kernel->judge(judge); }

/* Fills in one seat's scores in one contest, and nothing else. */
static inline void rh_score_seat(rh_judge *judge, int seat, int contest) {
  judge->kernel->score_seat(judge, seat, contest);
}

/* After rh_judge_tile: each seat's share of the pot, as the double nearest to the exact fraction. `shares` has a row
 * for each seat, and need not be aligned. */
static inline void rh_find_shares(const rh_judge *judge, rh_shares *shares) { judge->kernel->shares(judge, shares); }

#endif
