/* The memory in which a tile of deals is dealt and judged. */
#ifndef RH_WORKSPACE_H
#define RH_WORKSPACE_H

#include <stdlib.h>

#include "kernels/kernel.h"
#include "equity/equity.h"

/* The outcomes that have come up for a seat, which are the first to look for in the next tile. */
typedef struct {
  int count;
  uint16_t outcome[31];
} rh_familiar;

struct rh_workspace {
  rh_tile pile[RH_PILES];
  _Alignas(64) uint8_t column[RH_CARDS][RH_TILE]; /* each dealt card's place in `deck`, pile by pile */
  uint32_t scores[RH_SEATS][3][RH_TILE];          /* one row a part, then the harem */
  uint32_t weight[RH_TILE];                       /* how many deals each one stands for */
  uint8_t deck[64];                               /* ids */
  rh_familiar familiar[RH_SEATS];
  const rh_game *game;
  rh_counts counts;
  void *allocation;
};

static inline rh_workspace *rh_new_workspace(const rh_game *game, rh_counts counts) {
  void *allocation = malloc(sizeof(rh_workspace) + 63);
  if (!allocation) return NULL;
  rh_workspace *work = (rh_workspace *)(((uintptr_t)allocation + 63) & ~(uintptr_t)63);
  work->allocation = allocation, work->game = game, work->counts = counts;
  for (int seat = 0; seat < game->seats; seat++) work->familiar[seat].count = 0;
  for (int place = 0; place < 64; place++) work->deck[place] = RH_PAD;
  for (int id = 0, place = 0; id < RH_CARDS; id++) {
    if (game->deck & rh_bit(id)) work->deck[place++] = (uint8_t)id;
  }
  return work;
}

#endif
