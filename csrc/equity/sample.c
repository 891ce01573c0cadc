/* Random deals. The kernel tries to deal the ranges, the tries that worked are gathered here, and the kernel deals
 * the rest around them.
 *
 * All the ranges of a deal are drawn afresh whenever any two collide. Drawing only the later one again would be
 * quicker, and would favour the earlier one's hands. */
#include <stdlib.h>
#include <string.h>

#include "equity/workspace.h"

bool rh_alias_table(double *weights, size_t entries, uint64_t *aliases) {
  /* Entries with less than an even share stack up from the front, and the others from the back. */
  uint32_t *stacks = malloc(entries * sizeof *stacks);
  if (!stacks) return false;
  size_t small = 0, large = entries;
  double total = 0;
  for (size_t i = 0; i < entries; i++) total += weights[i];
  for (size_t i = 0; i < entries; i++) {
    weights[i] = weights[i] / total * (double)entries;
    aliases[i] = i;
    stacks[weights[i] < 1 ? small++ : --large] = (uint32_t)i;
  }
  while (small > 0 && large < entries) {
    uint32_t poor = stacks[--small], rich = stacks[large];
    uint64_t keep = weights[poor] > 0 ? (uint64_t)(weights[poor] * (double)(UINT64_C(1) << RH_FRACTION_BITS)) : 0;
    aliases[poor] = keep << RH_ENTRY_BITS | rich;
    weights[rich] -= 1 - weights[poor];
    if (weights[rich] < 1) large++, stacks[small++] = rich;
  }
  free(stacks);
  return true;
}

/* Lists the first `lanes` whose flag is `wanted`, which is 0 or 255, and returns how many there are. */
static int list_lanes(const uint8_t *flags, int lanes, uint8_t wanted, uint8_t *list) {
  int count = 0;
  for (int first = 0; first < lanes; first += 64) {
    uint64_t bits = 0;
    for (int at = 0; at < 64; at += 8) {
      uint64_t eight;
      memcpy(&eight, flags + first + at, sizeof eight);
      /* Byte i keeps just bit i, and the product adds up the bytes in the top one. */
      bits |= (eight & UINT64_C(0x8040201008040201)) * UINT64_C(0x0101010101010101) >> 56 << at;
    }
    if (!wanted) bits = ~bits;
    if (lanes - first < 64) bits &= (UINT64_C(1) << (lanes - first)) - 1;
    for (; bits; bits &= bits - 1) list[count++] = (uint8_t)(first + __builtin_ctzll(bits));
  }
  return count;
}

/* A round of tries that have no lanes of their own. */
typedef struct {
  _Alignas(64) uint8_t column[RH_CARDS][RH_TILE];
  uint8_t worked[RH_TRIES];
  int count; /* of those that worked */
} Spares;

static void try_spares(const rh_kernel *kernel, const rh_range_tables *ranges, uint64_t seed, uint64_t stream,
                       uint64_t round, Spares *spares) {
  _Alignas(64) uint8_t failed[RH_TRIES];
  kernel->try_ranges(ranges, seed, stream, round, spares->column, 0, failed);
  spares->count = list_lanes(failed, RH_TRIES, 0, spares->worked);
}

size_t rh_try_ranges(const rh_kernel *kernel, rh_range_tables ranges, size_t wanted, uint64_t *tries) {
  Spares spares;
  size_t worked = 0;
  uint64_t round = 0;
  while (worked < wanted && round * RH_TRIES < *tries) {
    try_spares(kernel, &ranges, 0, UINT64_MAX, round++, &spares);
    worked += (size_t)spares.count;
  }
  *tries = round * RH_TRIES;
  return worked;
}

/* Fills the first `cards` columns. Every lane has one try of its own, and those that fail take the spare tries that
 * work, in order. So a deal does not depend on how many come after it. Lanes past `deals` repeat the first deal. */
static void draw_ranges(const rh_kernel *kernel, const rh_range_tables *ranges, uint64_t seed, uint64_t stream,
                        int deals, int cards, uint8_t columns[][RH_TILE]) {
  _Alignas(64) uint8_t failed[RH_TILE];
  for (int at = 0; at < deals; at += RH_TRIES) {
    kernel->try_ranges(ranges, seed, stream, (uint64_t)at / RH_TRIES, columns, at, failed + at);
  }
  uint8_t holes[RH_TILE];
  const uint8_t *hole = holes, *end = holes + list_lanes(failed, deals, 255, holes);
  for (uint64_t round = RH_TILE / RH_TRIES; hole < end; round++) {
    Spares spares;
    try_spares(kernel, ranges, seed, stream, round, &spares);
    for (int i = 0; i < spares.count && hole < end; i++) {
      int from = spares.worked[i], to = *hole++;
      for (int card = 0; card < cards; card++) columns[card][to] = spares.column[card][from];
    }
  }
  for (int card = 0; card < cards && deals < RH_TILE; card++) {
    memset(columns[card] + deals, columns[card][0], (size_t)(RH_TILE - deals));
  }
}

/* Turns places in the tables' deck into places in the spot's, which lacks the cards that have gone. */
static void close_gaps(uint64_t gone, int cards, uint8_t columns[][RH_TILE]) {
  for (int closed = 0; gone; gone &= gone - 1, closed++) {
    int8_t gap = (int8_t)(__builtin_ctzll(gone) - closed);
    for (int card = 0; card < cards; card++) {
      for (int i = 0; i < RH_TILE; i++) columns[card][i] -= (int8_t)columns[card][i] > gap;
    }
  }
}

bool rh_sample(const rh_kernel *kernel, const rh_spot *spot, rh_range_tables ranges, uint64_t seed, uint64_t stream,
               uint64_t deals, rh_counts *counts) {
  rh_workspace *work = rh_new_workspace(kernel, spot);
  if (!work) return false;
  int given = 0;
  for (int number = 0; number < ranges.count; number++) given += (int)ranges.table[number].cards;
  for (; deals; stream++) {
    int here = deals < RH_TILE ? (int)deals : RH_TILE;
    if (given) draw_ranges(kernel, &ranges, seed, stream, here, given, work->column);
    close_gaps(ranges.gone, given, work->column);
    kernel->deal(work, given, seed, stream);
    rh_count_piles(work, here, false, counts);
    deals -= (uint64_t)here;
  }
  rh_free_workspace(work);
  return !counts->lacked_memory;
}
