/* A seat's list of outcomes. Hold'em has a handful, but a pot of many parts can have thousands. */
#include "equity/counts.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_ROOM = 16 };

/* The slot that has these cuts, or else the free one where they belong. */
static uint32_t *slot_for(const rh_outcomes *outcomes, const uint8_t cut[RH_CONTESTS]) {
  uint64_t hash = 0;
  for (size_t at = 0; at < RH_CONTESTS; at += sizeof hash) {
    uint64_t word;
    memcpy(&word, cut + at, sizeof word);
    hash = (hash ^ word ^ word >> 32) * UINT64_C(0x9e3779b97f4a7c15);
  }
  for (uint32_t place = (uint32_t)(hash >> 32);; place++) {
    uint32_t *slot = &outcomes->slots[place & (2 * outcomes->room - 1)];
    if (!*slot || !memcmp(outcomes->list[*slot - 1].cut, cut, RH_CONTESTS)) return slot;
  }
}

static bool make_room(rh_outcomes *outcomes) {
  uint32_t room = outcomes->room ? 2 * outcomes->room : FIRST_ROOM;
  rh_outcome *list = realloc(outcomes->list, room * sizeof *list);
  if (!list) return false;
  outcomes->list = list;
  uint32_t *slots = calloc(2 * (size_t)room, sizeof *slots);
  if (!slots) return false;
  free(outcomes->slots);
  outcomes->slots = slots, outcomes->room = room;
  for (uint32_t place = 0; place < outcomes->count; place++) *slot_for(outcomes, list[place].cut) = place + 1;
  return true;
}

rh_outcome *rh_find_outcome(rh_outcomes *outcomes, const uint8_t cut[RH_CONTESTS], const rh_judge *judge, int seat,
                            int lane) {
  if (outcomes->count == outcomes->room && !make_room(outcomes)) return NULL;
  uint32_t *slot = slot_for(outcomes, cut);
  if (!*slot) {
    rh_shares *shares = malloc((size_t)judge->seats * sizeof *shares);
    if (!shares) return NULL;
    rh_find_shares(judge, shares);
    rh_outcome *added = &outcomes->list[outcomes->count++];
    memcpy(added->cut, cut, RH_CONTESTS);
    added->deals = 0, added->share = shares[seat][lane], *slot = outcomes->count;
    free(shares);
  }
  return &outcomes->list[*slot - 1];
}

void rh_free_counts(rh_counts *counts) {
  for (int seat = 0; seat < RH_SEATS; seat++) {
    free(counts->outcomes[seat].list);
    free(counts->outcomes[seat].slots);
    counts->outcomes[seat] = (rh_outcomes){0};
  }
}
