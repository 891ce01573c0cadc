/* The memory in which a tile of a spot's deals is dealt and judged. */
#ifndef RH_WORKSPACE_H
#define RH_WORKSPACE_H

#include "equity/equity.h"

struct rh_workspace {
  rh_tile pile[RH_PILES];
  _Alignas(64) uint8_t column[RH_CARDS][RH_TILE]; /* each dealt card's place in `deck`, pile by pile */
  uint32_t weight[RH_TILE];                       /* how many deals each one stands for */
  uint8_t deck[64];                               /* ids */
  int first_in_place[RH_PILES];                   /* for each pile, the first that goes to the same place */
  const rh_spot *spot;
  rh_judge *judge;
  void *allocation;
};

/* The zone of a place, as `rh_spot` numbers them. */
rh_zone *rh_zone_at(rh_judge *judge, int place);

/* NULL if there is no memory. */
rh_workspace *rh_new_workspace(const rh_kernel *kernel, const rh_spot *spot);
void rh_free_workspace(rh_workspace *work);

/* Judges the piles, and counts the first `deals` of the tile: each as its weight if `weighted`, else as one. */
void rh_count_piles(rh_workspace *work, int deals, bool weighted, rh_counts *counts);

#endif
