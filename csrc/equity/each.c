/* Many spots, one after another, through the loops that deal a single spot. */
#include <stdlib.h>

#include "equity/alike.h"
#include "equity/many.h"

/* A row is sampled if this many tries to deal its ranges work, of so many. */
enum { ENOUGH_WORKED = 16, MOST_TRIES = 1 << 14 };

typedef struct {
  rh_spot spot;
  rh_counts counts; /* a seat's list of outcomes is kept from row to row */
} Row;

static Row *new_row(const rh_spots *spots) {
  Row *row = calloc(1, sizeof *row);
  if (row) row->spot = *spots->shape;
  return row;
}

static bool free_row(Row *row, bool is_complete) {
  rh_free_counts(&row->counts);
  free(row);
  return is_complete;
}

static void read_row(const rh_spots *spots, size_t number, rh_spot *spot) {
  spot->deck = spots->shape->deck;
  for (int column = 0; column < spots->columns; column++) {
    uint64_t cards = spots->masks[column * spots->rows + number];
    if (spots->place[column] != RH_DEAD) spot->known[spots->place[column]] = cards;
    spot->deck &= ~cards;
  }
}

/* Moves a row's counts to its totals. The order of the outcomes hangs on earlier rows, and a sum of doubles would hang
 * on that order: so shares are added as whole numbers of 2^-62. */
static void add_to_totals(Row *row, size_t number, rh_totals totals) {
  const double whole = 0x1p62;
  for (int seat = 0; seat < row->spot.seats; seat++) {
    const rh_outcomes *outcomes = &row->counts.outcomes[seat];
    unsigned __int128 shares = 0, squares = 0;
    uint64_t deals = 0, wins = 0, ties = 0;
    for (rh_outcome *outcome = outcomes->list; outcome != outcomes->list + outcomes->count; outcome++) {
      shares += (unsigned __int128)outcome->deals * (uint64_t)(outcome->share * whole);
      squares += (unsigned __int128)outcome->deals * (uint64_t)(outcome->share * outcome->share * whole);
      if (outcome->share > 0) *(outcome->share > RH_NEARLY_ALL ? &wins : &ties) += outcome->deals;
      deals += outcome->deals, outcome->deals = 0;
    }
    size_t at = number * (size_t)row->spot.seats + (size_t)seat;
    totals.shares[at] += (double)shares / whole, totals.squares[at] += (double)squares / whole;
    totals.wins[at] += (double)wins, totals.ties[at] += (double)ties;
    if (seat == 0) totals.deals[number] += (double)deals;
  }
}

static bool tells_apart(const rh_spots *spots, size_t number, int lower, int upper) {
  uint64_t different = 0;
  for (int column = 0; column < spots->columns; column++) {
    uint64_t cards = spots->masks[column * spots->rows + number];
    different |= cards >> 16 * lower ^ cards >> 16 * upper;
  }
  return different & 0xffff;
}

/* Those of the shape's twins that a row's cards do not tell apart. */
static unsigned twins_in_row(const rh_spots *spots, size_t number, unsigned twins) {
  unsigned left = 0;
  for (int upper = 1; upper < 4; upper++) {
    for (int lower = upper - 1; lower >= 0; lower--) {
      if (rh_first_twin(twins, lower) != rh_first_twin(twins, upper) || tells_apart(spots, number, lower, upper))
        continue;
      left |= (unsigned)(upper - lower) << 2 * upper;
      break;
    }
  }
  return left;
}

bool rh_enumerate_each(const rh_kernel *kernel, const rh_spots *spots, const rh_range *ranges, int range_count,
                       unsigned twins, bool by_ranks, rh_totals totals) {
  Row *row = new_row(spots);
  if (!row) return false;
  for (size_t number = 0; number < spots->rows; number++) {
    read_row(spots, number, &row->spot);
    unsigned left = twins_in_row(spots, number, twins);
    if (!rh_enumerate(kernel, &row->spot, ranges, range_count, left, by_ranks, 0, UINT64_MAX, &row->counts)) {
      return free_row(row, false);
    }
    add_to_totals(row, number, totals);
  }
  return free_row(row, true);
}

/* A bit for each place in a deck whose card is not among those that are left. */
static uint64_t places_gone(uint64_t deck, uint64_t left) {
  uint64_t gone = 0;
  for (int id = 0, place = 0; id < RH_CARDS; id++) {
    if (deck & rh_bit(id)) gone |= (uint64_t)!(left & rh_bit(id)) << place++;
  }
  return gone;
}

bool rh_sample_each(const rh_kernel *kernel, const rh_spots *spots, const rh_range_table *tables, int table_count,
                    const uint64_t *seeds, const uint64_t *goals, rh_totals totals) {
  Row *row = new_row(spots);
  if (!row) return false;
  for (size_t number = 0; number < spots->rows; number++) {
    uint64_t done = (uint64_t)totals.deals[number], tries = MOST_TRIES;
    if (done >= goals[number]) continue;
    read_row(spots, number, &row->spot);
    rh_range_tables ranges = {tables, table_count, places_gone(spots->shape->deck, row->spot.deck)};
    if (table_count && rh_try_ranges(kernel, ranges, ENOUGH_WORKED, &tries) < ENOUGH_WORKED) continue;
    if (!rh_sample(kernel, &row->spot, ranges, seeds[number], done / RH_TILE, goals[number] - done, &row->counts)) {
      return free_row(row, false);
    }
    add_to_totals(row, number, totals);
  }
  return free_row(row, true);
}
