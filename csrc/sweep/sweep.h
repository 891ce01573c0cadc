/* The sweep: every hand of one range against every hand of another, without judging them in pairs.
 *
 * On one board the hands are scored once. For each score, a heap has the weight of the rival's hands that are worse: in
 * all, and under each card. What AhKh beats is then its heap's total, less what lies under the Ah and under the Kh,
 * which the rival cannot hold.
 *
 * That needs two seats of two cards each, one board, and scores that do not depend on the other seat's cards. The pot
 * has one part, or two of which the first is always claimed. _equity/sweep.py says which games are like that. */
#ifndef RH_SWEEP_H
#define RH_SWEEP_H

#include "judge/judge.h"

enum { RH_PAIRS = RH_CARDS * (RH_CARDS - 1) / 2, RH_SWEPT_STRENGTHS = 16 };

/* How one part of the pot goes for the first seat. A deal's result is the first part's, plus RH_UNCLAIMED times the
 * second's if there is one. */
enum { RH_WON, RH_TIED, RH_LOST, RH_UNCLAIMED, RH_RESULTS = RH_UNCLAIMED * (RH_UNCLAIMED + 1) };

typedef struct {
  rh_rules rules;
  bool is_up;                /* whether the judge must find a hand among the up cards */
  uint64_t board;            /* the shared cards that are known */
  int hands;                 /* in either range: 1 to RH_PAIRS */
  const uint64_t *masks;     /* two cards each */
  const int64_t *weights[2]; /* each seat's for each hand: 0 if it is not in that range, and at most 2^40 */
} rh_matchup;

/* Ways to complete the board, each with the number of ways that it stands for. */
typedef struct {
  size_t count;
  const uint64_t *masks;
  const uint8_t *alike;
} rh_runouts;

/* Sums for each of the first seat's hands. `met` adds up the rival's weights, and `won` the same times the share of the
 * pot, so equity is `won / met`. The caller zeroes them. */
typedef struct {
  const double *shares;        /* given: the first seat's share for each of the RH_RESULTS */
  const int32_t *rows;         /* given: the row that each hand adds to */
  double *won, *met;           /* by row */
  int bins;                    /* may be 0 */
  uint32_t *histograms;        /* by row and bin: the runouts that leave this much equity */
  double *card_won, *card_met; /* for the whole range, by the id of each card that comes */
} rh_hand_sums;

/* The weights of whole deals, each the product of its two hands'. The caller zeroes them. */
typedef struct {
  double results[RH_RESULTS];
  double strengths[2][2][RH_SWEPT_STRENGTHS]; /* by seat, part and the top bits of the score */
} rh_deal_sums;

/* Adds to whichever of the sums are not NULL. Returns false if there is no memory. */
bool rh_sweep(const rh_kernel *kernel, const rh_matchup *matchup, rh_runouts runouts, rh_hand_sums *by_hand,
              rh_deal_sums *in_all);

/* Lists the ways to take `size` cards from `deck`, with those that differ only by swapping twin suits as one. `twins`
 * is as in equity/equity.h. Returns how many there are; there must be room for every combination. */
size_t rh_list_runouts(uint64_t deck, int size, unsigned twins, uint64_t *masks, uint8_t *alike);

#endif
