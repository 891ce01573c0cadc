/* Dealing out a game's unknown cards, at random or in every way, and counting who takes the pot.
 *
 * The unknown cards come in piles, such as "the rest of the board" or "one player's down cards". The first piles may
 * be drawn from ranges; the others come from the deck. Every count is an integer, and depends on neither the kernel
 * nor on how a job is cut into calls. */
#ifndef RH_EQUITY_H
#define RH_EQUITY_H

#include "equity/counts.h"

/* A pile has at least one card. Places are numbered: each seat's down cards and then its up cards, and last the
 * table's zones. */
enum { RH_PILES = RH_CARDS, RH_PLACES = 2 * RH_SEATS + RH_BOARDS };

typedef struct {
  int place, size;
} rh_pile;

/* A game part way through its deal. Every seat is live. */
typedef struct {
  rh_rules rules;
  int seats, piles;
  uint64_t known[RH_PLACES];
  rh_pile pile[RH_PILES];
  uint64_t deck; /* the cards that piles are dealt from */
} rh_spot;

/* Sampling. */

/* The ways to fill one or more range piles. A card is its place in the deck, counted in order of id. */
typedef struct {
  size_t entries, cards;
  const uint32_t *fours; /* the first four cards of every entry, a byte each from the lowest; then the next four */
  /* Walker's alias table of their weights, or NULL if those are even. The top RH_FRACTION_BITS are the chance that an
   * entry is kept when it is drawn, and the others are the entry that is otherwise taken in its place. */
  const uint64_t *aliases;
} rh_range_table;

enum { RH_ENTRY_BITS = 22, RH_FRACTION_BITS = 64 - RH_ENTRY_BITS, RH_MOST_ENTRIES = 1 << RH_ENTRY_BITS };

struct rh_range_tables {
  const rh_range_table *table;
  int count;
  uint64_t gone; /* a bit for each place in the tables' deck whose card is not in the spot's */
};

/* The block of random bits that has the top 32 bits of a table's draws in a round of tries. The next block has the rest
 * of them. Blocks below 2^40 are for cards from the deck. */
static inline uint64_t rh_range_block(uint64_t round, int table) {
  return (UINT64_C(1) << 40) + 2 * (round * RH_PILES + (uint64_t)table);
}

/* Fills `aliases`, using up `weights`. Returns false if there is no memory. */
bool rh_alias_table(double *weights, size_t entries, uint64_t *aliases);
/* Tries to deal the ranges together until that has worked `wanted` times or `*tries` are used. Returns how often it
 * worked, and leaves in `*tries` the number made. */
size_t rh_try_ranges(const rh_kernel *kernel, rh_range_tables ranges, size_t wanted, uint64_t *tries);
/* Counts `deals` random deals, 256 from each stream from `stream` on. It must be possible to deal the ranges together.
 * Returns false if there is no memory. */
bool rh_sample(const rh_kernel *kernel, const rh_spot *spot, rh_range_tables ranges, uint64_t seed, uint64_t stream,
               uint64_t deals, rh_counts *counts);

/* Enumeration. */

typedef struct {
  size_t count;
  const uint64_t *masks;
} rh_range;

/* Deals are numbered as if ranges never collided: the product of each range's count and each other pile's binomial.
 * This counts those from `first` to `last` - 1; a deal that stands for others like it is counted for them all.
 *
 * twins      two bits a suit, clubs lowest: how many suits back is one that can be swapped with it; 0 if none is
 * by_ranks   whether the last pile's suits matter only for flushes
 * Returns false if there is no memory. */
bool rh_enumerate(const rh_kernel *kernel, const rh_spot *spot, const rh_range *ranges, int range_count, unsigned twins,
                  bool by_ranks, uint64_t first, uint64_t last, rh_counts *counts);

#endif
