/* Random deals. Ranges are drawn here, and the kernel deals the rest around them.
 *
 * All the ranges of a deal are drawn afresh whenever any two collide. Drawing only the later one again would be
 * quicker, and would favour the earlier one's hands. */
#include <stdlib.h>
#include <string.h>

#include "equity/workspace.h"

/* As many as are left of 64 once they are multiplied by RH_MOST_ENTRIES. */
enum { FRACTION_BITS = 42 };

/* Blocks from here on are for ranges; those below are the kernel's. */
#define FIRST_RANGE_BLOCK (UINT64_C(1) << 40)

bool rh_alias_table(double *weights, size_t entries, uint64_t *keep, uint32_t *alias) {
  /* Entries with less than an even share stack up from the front, and the others from the back. */
  uint32_t *stacks = malloc(entries * sizeof *stacks);
  if (!stacks) return false;
  size_t small = 0, large = entries;
  double total = 0;
  for (size_t i = 0; i < entries; i++) total += weights[i];
  for (size_t i = 0; i < entries; i++) {
    weights[i] = weights[i] / total * (double)entries;
    keep[i] = UINT64_C(1) << FRACTION_BITS, alias[i] = (uint32_t)i;
    stacks[weights[i] < 1 ? small++ : --large] = (uint32_t)i;
  }
  while (small > 0 && large < entries) {
    uint32_t poor = stacks[--small], rich = stacks[large];
    keep[poor] = weights[poor] > 0 ? (uint64_t)(weights[poor] * (double)keep[poor]) : 0, alias[poor] = rich;
    weights[rich] -= 1 - weights[poor];
    if (weights[rich] < 1) large++, stacks[small++] = rich;
  }
  free(stacks);
  return true;
}

/* A round of tries, one for each word of a random block. */
enum { TRIES = RH_RANDOM_WORDS };

typedef uint32_t Round[RH_PILES][TRIES];

static inline uint32_t draw_entry(const rh_range_table *table, uint64_t word) {
  uint64_t scaled = (word >> (64 - FRACTION_BITS)) * table->entries;
  uint32_t entry = (uint32_t)(scaled >> FRACTION_BITS), other = table->alias[entry];
  uint32_t kept = -(uint32_t)((scaled & ((UINT64_C(1) << FRACTION_BITS) - 1)) < table->keep[entry]);
  return other ^ ((other ^ entry) & kept);
}

/* Draws an entry of each range for every try. Returns a bit for each try in which every card was there to be taken. */
static uint64_t try_round(const rh_kernel *kernel, rh_range_tables ranges, uint64_t seed, uint64_t stream,
                          uint64_t number, Round round) {
  uint64_t taken[TRIES], worked = UINT64_MAX;
  for (int i = 0; i < TRIES; i++) taken[i] = ranges.gone;
  for (int d = 0; d < ranges.count && worked; d++) {
    rh_random bits;
    kernel->random_block(seed, stream, FIRST_RANGE_BLOCK + number * RH_PILES + (uint64_t)d, &bits);
    const rh_range_table table = ranges.table[d];
    for (int i = 0; i < TRIES; i++) round[d][i] = draw_entry(&table, bits.words[i]);
    if (ranges.count == 1 && !ranges.gone) break;
    uint64_t collided = 0;
    for (int i = TRIES - 1; i >= 0; i--) {
      uint64_t mask = table.masks[round[d][i]];
      collided = 2 * collided + ((taken[i] & mask) != 0), taken[i] |= mask;
    }
    worked &= ~collided;
  }
  return worked;
}

size_t rh_try_ranges(const rh_kernel *kernel, rh_range_tables ranges, size_t wanted, uint64_t *tries) {
  Round round;
  size_t worked = 0;
  uint64_t number = 0;
  while (worked < wanted && number * TRIES < *tries) {
    worked += (size_t)__builtin_popcountll(try_round(kernel, ranges, 0, UINT64_MAX, number++, round));
  }
  *tries = number * TRIES;
  return worked;
}

/* Fills the first columns of the workspace, and returns how many. Lanes past `deals` repeat the first deal. */
static int draw_ranges(const rh_kernel *kernel, rh_range_tables ranges, uint64_t seed, uint64_t stream, int deals,
                       rh_workspace *work) {
  Round round;
  uint32_t starts[RH_PILES][RH_TILE + TRIES]; /* of each deal's cards in `positions` */
  for (uint64_t number = 0, lanes = 0; lanes < (uint64_t)deals; number++) {
    uint64_t worked = try_round(kernel, ranges, seed, stream, number, round), first = lanes;
    for (int d = 0; d < ranges.count; d++) {
      uint32_t cards = (uint32_t)ranges.table[d].cards;
      lanes = first;
      for (uint64_t rest = worked; rest; rest &= rest - 1) starts[d][lanes++] = round[d][__builtin_ctzll(rest)] * cards;
    }
  }
  int columns = 0;
  for (int d = 0; d < ranges.count; d++) {
    const rh_range_table table = ranges.table[d];
    for (size_t card = 0; card < table.cards; card++) {
      uint8_t *column = work->column[columns++];
      const uint8_t *positions = table.positions + card;
#pragma GCC unroll 8
      for (int i = 0; i < deals; i++) column[i] = positions[starts[d][i]];
      memset(column + deals, column[0], (size_t)(RH_TILE - deals));
    }
  }
  return columns;
}

/* Turns places in the tables' deck into places in the spot's, which lacks the cards that have gone. */
static void close_gaps(uint64_t gone, int columns, rh_workspace *work) {
  for (int id = RH_CARDS - 1, place = __builtin_popcountll(work->spot->deck | gone); id >= 0; id--) {
    place -= ((work->spot->deck | gone) & rh_bit(id)) != 0;
    if (!(gone & rh_bit(id))) continue;
    for (int column = 0; column < columns; column++) {
      for (int i = 0; i < RH_TILE; i++) work->column[column][i] -= work->column[column][i] > (uint8_t)place;
    }
  }
}

bool rh_sample(const rh_kernel *kernel, const rh_spot *spot, rh_range_tables ranges, uint64_t seed, uint64_t stream,
               uint64_t deals, rh_counts *counts) {
  rh_workspace *work = rh_new_workspace(kernel, spot);
  if (!work) return false;
  for (; deals; stream++) {
    int here = deals < RH_TILE ? (int)deals : RH_TILE;
    int given = ranges.count ? draw_ranges(kernel, ranges, seed, stream, here, work) : 0;
    if (given && ranges.gone) close_gaps(ranges.gone, given, work);
    kernel->deal(work, given, seed, stream);
    rh_count_piles(work, here, false, counts);
    deals -= (uint64_t)here;
  }
  rh_free_workspace(work);
  return !counts->lacked_memory;
}
