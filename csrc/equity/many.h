/* Many spots of one shape: they have the same piles to come, and differ only in which cards are known. */
#ifndef RH_MANY_H
#define RH_MANY_H

#include "equity/equity.h"

enum { RH_DEAD = -1, RH_COLUMNS = RH_PLACES + 1 };

typedef struct {
  const rh_spot *shape; /* no card is known in it, so its deck is the game's */
  size_t rows;
  int columns;
  int place[RH_COLUMNS]; /* where each column's cards lie, or RH_DEAD; no two lie in one place */
  const uint64_t *masks; /* column c of row r is at [c * rows + r], and has as many cards in every row */
} rh_spots;

/* Sums over each row's deals, to which the functions below add. All but `deals` are by row and then seat. */
typedef struct {
  double *deals;
  double *shares, *squares; /* of the seat's share of the pot, and of its square */
  double *wins, *ties;      /* deals in which it took all of the pot, and only a part */
} rh_totals;

/* A share above this is all of the pot. With very many cuts, their sum may be rounded. */
#define RH_NEARLY_ALL (1 - 1e-12)

/* Each of these returns false if there is no memory. What it adds for a row does not hang on the other rows. */

/* Every deal, with a row in each lane of a tile. It knows no ranges and no shortcuts, but has no cost for each row:
 * so it suits many rows with few deals. It leaves `squares` alone. */
bool rh_enumerate_across(const rh_kernel *kernel, const rh_spots *spots, rh_totals totals);

/* rh_enumerate, for one row after another. `twins` are those of the shape. */
bool rh_enumerate_each(const rh_kernel *kernel, const rh_spots *spots, const rh_range *ranges, int range_count,
                       unsigned twins, bool by_ranks, rh_totals totals);

/* rh_sample, for one row after another, until each has had its `goals` deals. Those that it has had already are a
 * multiple of 256. A row whose cards seldom or never leave room for the ranges gets none. */
bool rh_sample_each(const rh_kernel *kernel, const rh_spots *spots, const rh_range_table *tables, int table_count,
                    const uint64_t *seeds, const uint64_t *goals, rh_totals totals);

#endif
