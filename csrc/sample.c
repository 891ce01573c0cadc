/* Random deals. Ranges are drawn here, and the kernel deals the rest around them.
 *
 * All the ranges of a deal are drawn afresh whenever any two collide. Drawing only the later one again would be
 * quicker, and would favour the earlier one's hands. */
#include "workspace.h"

enum { FRACTION_BITS = 44 };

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

typedef struct {
  const rh_kernel *kernel;
  uint64_t seed, stream, block;
  int used;
  rh_random bits;
} Source;

static Source source_of(const rh_kernel *kernel, uint64_t seed, uint64_t stream) {
  return (Source){
      .kernel = kernel, .seed = seed, .stream = stream, .block = FIRST_RANGE_BLOCK, .used = RH_RANDOM_WORDS};
}

static inline uint32_t draw_entry(Source *source, const rh_draw *draw) {
  if (source->used == RH_RANDOM_WORDS) {
    source->kernel->random_block(source->seed, source->stream, source->block++, &source->bits);
    source->used = 0;
  }
  uint64_t scaled = (source->bits.words[source->used++] >> (64 - FRACTION_BITS)) * draw->entries;
  uint32_t entry = (uint32_t)(scaled >> FRACTION_BITS), other = draw->alias[entry];
  uint32_t kept = -(uint32_t)((scaled & ((UINT64_C(1) << FRACTION_BITS) - 1)) < draw->keep[entry]);
  return other ^ ((other ^ entry) & kept);
}

/* One try at every range, into column `lane` of `entries`. Two are always both drawn, as a branch would cost more. */
static inline bool draw_together(Source *source, const rh_draw *draws, int count, uint32_t entries[][RH_TILE],
                                 int lane) {
  uint64_t taken = 0, twice = 0;
  for (int d = 0; d < count; d++) {
    if (d > 2 && twice) break;
    uint64_t mask = draws[d].masks[entries[d][lane] = draw_entry(source, &draws[d])];
    twice |= taken & mask, taken |= mask;
  }
  return !twice;
}

size_t rh_try_draws(const rh_kernel *kernel, const rh_draw *draws, int draw_count, size_t wanted, uint64_t *tries) {
  uint32_t entries[RH_PILES][RH_TILE];
  Source source = source_of(kernel, 0, UINT64_MAX);
  size_t worked = 0;
  uint64_t made = 0;
  for (; worked < wanted && made < *tries; made++) worked += draw_together(&source, draws, draw_count, entries, 0);
  *tries = made;
  return worked;
}

/* Fills the first columns of the workspace, and returns how many. Lanes past `deals` repeat the first deal. */
static int draw_ranges(Source *source, const rh_draw *draws, int count, int deals, rh_workspace *work) {
  uint32_t entries[RH_PILES][RH_TILE];
  int column = 0;
  for (int lane = 0; lane < deals;) lane += draw_together(source, draws, count, entries, lane);
  for (int d = 0; d < count; d++) {
    const uint8_t *positions = draws[d].positions;
    size_t cards = draws[d].cards;
    for (int lane = deals; lane < RH_TILE; lane++) entries[d][lane] = entries[d][0];
    for (size_t card = 0; card < cards; card++, column++) {
      for (int lane = 0; lane < RH_TILE; lane++)
        work->column[column][lane] = positions[entries[d][lane] * cards + card];
    }
  }
  return column;
}

bool rh_sample(const rh_kernel *kernel, const rh_game *game, const rh_draw *draws, int draw_count, uint64_t seed,
               uint64_t stream, uint64_t deals, rh_counts counts) {
  rh_workspace *work = rh_new_workspace(game, counts);
  if (!work) return false;
  for (; deals; stream++) {
    int here = deals < RH_TILE ? (int)deals : RH_TILE, given = 0;
    if (draw_count) {
      Source source = source_of(kernel, seed, stream);
      given = draw_ranges(&source, draws, draw_count, here, work);
    }
    kernel->deal(work, given, seed, stream);
    kernel->judge(work, here, false);
    deals -= (uint64_t)here;
  }
  free(work->allocation);
  return true;
}
