/* Dealing out a game's unknown cards, at random or in every way, and counting who takes the pot.
 *
 * The unknown cards come in piles, such as "the rest of the board" or "one player's down cards". The first piles may
 * be drawn from ranges; the others come from the deck. Every count is an integer, and depends on neither the kernel
 * nor on how a job is cut into calls. */
#ifndef RH_ODDS_H
#define RH_ODDS_H

#include "rankhands.h"

/* A seat or a pile has at least one card. */
enum { RH_SEATS = RH_CARDS, RH_PILES = RH_CARDS, RH_STRENGTHS = 16 };

/* `size` cards: the known ones, and the piles whose bits are set in `piles`. */
typedef struct {
  uint64_t known, piles;
  int size;
} rh_holding;

/* A hand is made from `own` and `shared`. `down` is read only where a down card wins half. */
typedef struct {
  rh_holding own, shared, down;
} rh_seat;

/* One way to win: by a ranking, or, if `cards` is not 0, with the highest or the lowest down card among those. */
typedef struct {
  rh_ranking ranking;
  uint64_t cards;
  bool lowest;
} rh_part;

typedef struct {
  int seats, parts, piles;
  rh_seat seat[RH_SEATS];
  rh_part part[2];
  int pile_size[RH_PILES];
  uint64_t deck;             /* the cards that piles are dealt from */
  uint64_t wild;             /* every wild card in play, jokers too */
  int from_own, from_shared; /* the cards that a hand must use, as in Omaha; both 0 if any will do */
  uint64_t queens;           /* under harem, the cards that void a hand's wilds; otherwise 0 */
  int harem_size;
  bool mutany;
  bool ties_take_nothing; /* only with one part, and no mutany */
} rh_game;

/* Counts of deals, a row for each seat. They are added to.
 *
 * outcomes   rh_outcomes(game) a seat. Where the pot has one part, outcome n is a share of 1 / n, and 0 is nothing.
 *            With two parts, a * (seats + 1) + b is 1 / a of one half and 1 / b of the other, and a pot that is not
 *            split counts as two equal halves. The last outcome is a scoop: both halves of a pot that is split.
 * strengths  two rows of RH_STRENGTHS a seat, one for each part: the top bits of its score.
 */
typedef struct {
  uint64_t *outcomes, *strengths;
} rh_counts;

static inline size_t rh_outcomes(const rh_game *game) {
  size_t ways = (size_t)game->seats + 1;
  return game->parts == 1 ? ways : ways * ways + 1;
}

/* Sampling. */

/* The ways to fill one or more range piles, with Walker's alias table of their weights. */
typedef struct {
  size_t entries, cards;
  const uint64_t *masks;    /* all the cards of each entry */
  const uint8_t *positions; /* `cards` for each entry, pile by pile: places in the deck, counted in order of id */
  const uint64_t *keep;     /* out of 2^44 */
  const uint32_t *alias;
} rh_draw;

enum { RH_MOST_ENTRIES = 1 << 20 };

/* Fills `keep` and `alias`, using up `weights`. Returns false if there is no memory. */
bool rh_alias_table(double *weights, size_t entries, uint64_t *keep, uint32_t *alias);
/* Tries to deal the ranges together until that has worked `wanted` times or `*tries` are used. Returns how often it
 * worked, and leaves in `*tries` the number made. */
size_t rh_try_draws(const rh_kernel *kernel, const rh_draw *draws, int draw_count, size_t wanted, uint64_t *tries);
/* Counts `deals` random deals, 256 from each stream from `stream` on. It must be possible to deal the ranges together.
 * Returns false if there is no memory. */
bool rh_sample(const rh_kernel *kernel, const rh_game *game, const rh_draw *draws, int draw_count, uint64_t seed,
               uint64_t stream, uint64_t deals, rh_counts counts);

/* Enumeration. */

typedef struct {
  size_t count;
  const uint64_t *masks;
} rh_range;

/* Deals are numbered as if ranges never collided: the product of each range's count and each other pile's binomial.
 * This counts those from `first` to `last` - 1; a deal that stands for others like it is counted for them all.
 *
 * twins      two bits a suit, clubs lowest: how many suits back is one that can be swapped with it; 0 if none is
 * by_ranks   whether the last pile is shared by all, and its suits matter only for flushes
 * Returns false if there is no memory. */
bool rh_enumerate(const rh_kernel *kernel, const rh_game *game, const rh_range *ranges, int range_count, unsigned twins,
                  bool by_ranks, uint64_t first, uint64_t last, rh_counts counts);

#endif
