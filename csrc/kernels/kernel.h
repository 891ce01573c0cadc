/* What a kernel offers the rest of the core. Work goes a tile at a time: hands are loaded into a tile, which stays in
 * the first-level cache, and ranked from there. So each source of hands and each ranking is written once. */
#ifndef RH_KERNEL_H
#define RH_KERNEL_H

#include "rankhands.h"

/* Older versions do not know `#pragma GCC unroll`, which is only a hint. */
#if defined(__clang__) && __clang_major__ < 13
#pragma clang diagnostic ignored "-Wunknown-pragmas"
#endif

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "rank-hands needs a little-endian CPU");

enum { RH_TILE = 256 };

/* How far past its last row `load_ids` may read. */
enum { RH_OVERREAD = 16 };

/* RH_TILE masks, turned so that one suit of many hands fills a vector. */
typedef struct {
  _Alignas(64) uint16_t suit[4][RH_TILE];
} rh_tile;

/* The first address in an allocation at which a tile may lie. Allocate 63 bytes more than are needed. */
static inline void *rh_aligned(void *allocation) { return (void *)(((uintptr_t)allocation + 63) & ~(uintptr_t)63); }

/* What a loader saw. A repeated id is not seen here: it shows as fewer cards in the tile than `cards`. */
typedef struct {
  bool stray; /* a bad id, or a bit outside the deck */
  bool wild;
  size_t cards; /* ids that were not padding */
} rh_seen;

/* One block of random bits: sixteen for each hand of a tile. */
enum { RH_RANDOM_WORDS = RH_TILE / 4 };
typedef union {
  _Alignas(64) uint64_t words[RH_RANDOM_WORDS];
  uint32_t wholes[RH_TILE / 2];
  uint16_t halves[RH_TILE];
} rh_random;

/* How many tries to deal the ranges make a round. */
enum { RH_TRIES = RH_TILE / 2 };

typedef struct rh_counts rh_counts;
typedef struct rh_judge rh_judge;
typedef struct rh_range_tables rh_range_tables;
typedef struct rh_workspace rh_workspace;

/* Groups of a CPU's features. dispatch.c says what is in each. */
enum { RH_AVX2 = 1, RH_AVX512 = 2, RH_BIT_MATRICES = 4 };

struct rh_kernel {
  const char *name;
  unsigned needs; /* the groups of features without which it cannot run */
  rh_seen (*load_masks)(const uint64_t *masks, uint64_t deck, uint64_t wild, rh_tile *tile);
  rh_seen (*load_ids)(const uint8_t *ids, size_t width, uint64_t deck, uint64_t wild, rh_tile *tile);
  /* These two return the number of cards in the tile, or 0 if a hand is empty.
   * For `rank`, `wild` is every wild card, jokers too, and 0 promises that the tile holds none. `size` is the likely
   * number of cards in a hand; a wrong guess costs only time. */
  size_t (*rank)(const rh_tile *tile, rh_ranking ranking, uint64_t wild, int size, uint32_t *scores);
  size_t (*store_masks)(const rh_tile *tile, uint64_t *masks);

  /* Fills columns `given` to `cards` - 1, aligned to 64 bytes, with different places in a deck of `deck` cards. */
  void (*draw_places)(uint8_t columns[][RH_TILE], int given, int cards, int deck, uint64_t seed, uint64_t stream);

  /* A round of tries. Their cards go in the first columns, from lane `at`, which is 0 or RH_TRIES. `failed` gets 255
   * for each try that cannot be a deal, and 0 for the others. Both are aligned to 64 bytes. */
  void (*try_ranges)(const rh_range_tables *ranges, uint64_t seed, uint64_t stream, uint64_t round,
                     uint8_t columns[][RH_TILE], int at, uint8_t *failed);

  /* See equity/workspace.h and equity/counts.h. `deal` fills the piles, keeping the first `given` columns. */
  void (*random_block)(uint64_t seed, uint64_t stream, uint64_t block, rh_random *out);
  void (*deal)(rh_workspace *work, int given, uint64_t seed, uint64_t stream);
  void (*count)(const rh_judge *judge, const uint32_t *weights, rh_counts *counts);

  /* See judge/judge.h. */
  void (*judge)(rh_judge *judge);
  void (*score_seat)(rh_judge *judge, int seat, int contest);
  void (*shares)(const rh_judge *judge, double (*shares)[RH_TILE]);

  /* For rows/. The number of cards in every hand of a tile, or -1 if they differ. */
  int (*common_size)(const rh_tile *tile);
  /* Whether any of RH_TILE rows has a card twice among its masks, which lie `step` apart, or one not in `deck`. */
  bool (*any_misdealt)(const uint64_t *masks, int piles, size_t step, uint64_t deck);
};

extern const rh_kernel rh_avx512_gfni, rh_avx512, rh_avx2, rh_neon, rh_portable;

#endif
