/* Laying a spot's piles before the judge. */
#include "equity/workspace.h"

#include <stdlib.h>

rh_zone *rh_zone_at(rh_judge *judge, int place) {
  if (place >= 2 * judge->seats) return &judge->board[place - 2 * judge->seats];
  return place % 2 ? &judge->seat[place / 2].up : &judge->seat[place / 2].down;
}

/* A zone has one tile, which is that of its first pile. */
static void set_zones(rh_workspace *work) {
  const rh_spot *spot = work->spot;
  for (int place = 0; place < 2 * spot->seats + spot->rules.boards; place++) {
    *rh_zone_at(work->judge, place) = (rh_zone){spot->known[place], NULL, __builtin_popcountll(spot->known[place])};
  }
  for (int p = 0; p < spot->piles; p++) {
    rh_zone *zone = rh_zone_at(work->judge, spot->pile[p].place);
    if (!zone->tile) zone->tile = &work->pile[p];
    zone->size += spot->pile[p].size;
    work->first_in_place[p] = (int)(zone->tile - work->pile);
  }
}

rh_workspace *rh_new_workspace(const rh_kernel *kernel, const rh_spot *spot) {
  void *allocation = malloc(sizeof(rh_workspace) + 63);
  rh_judge *judge = rh_new_judge(kernel, &spot->rules, spot->seats);
  if (!allocation || !judge) {
    free(allocation);
    rh_free_judge(judge);
    return NULL;
  }
  rh_workspace *work = rh_aligned(allocation);
  work->allocation = allocation, work->spot = spot, work->judge = judge;
  set_zones(work);
  for (int place = 0; place < 64; place++) work->deck[place] = RH_PAD;
  for (int id = 0, place = 0; id < RH_CARDS; id++) {
    if (spot->deck & rh_bit(id)) work->deck[place++] = (uint8_t)id;
  }
  return work;
}

void rh_free_workspace(rh_workspace *work) {
  rh_free_judge(work->judge);
  free(work->allocation);
}

static void add_pile(const rh_tile *restrict pile, rh_tile *restrict to) {
  for (int s = 0; s < 4; s++) {
    for (int i = 0; i < RH_TILE; i++) to->suit[s][i] |= pile->suit[s][i];
  }
}

void rh_count_piles(rh_workspace *work, int deals, bool weighted, rh_counts *counts) {
  for (int p = 0; p < work->spot->piles; p++) {
    if (work->first_in_place[p] != p) add_pile(&work->pile[p], &work->pile[work->first_in_place[p]]);
  }
  rh_judge_tile(work->judge);
  if (deals < RH_TILE) {
    if (!weighted) {
      for (int i = 0; i < deals; i++) work->weight[i] = 1;
    }
    for (int i = deals; i < RH_TILE; i++) work->weight[i] = 0;
  }
  rh_count_tile(work->judge, weighted || deals < RH_TILE ? work->weight : NULL, counts);
}
