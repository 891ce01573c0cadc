/* A judge's memory. Its work is in the headers beside this file, which each kernel compiles for itself. */
#include "judge/judge.h"

#include <stdlib.h>
#include <string.h>

rh_judge *rh_new_judge(const rh_kernel *kernel, const rh_rules *rules, int seats) {
  size_t cuts = (size_t)rules->contests * sizeof(rh_cut);
  size_t scores = (size_t)seats * (size_t)rules->scored * sizeof(rh_scores);
  size_t room = rules->layout.has_up_cards || rules->layout.spares ? 2 * (size_t)seats * sizeof(rh_tile) : 0;
  void *allocation = malloc(sizeof(rh_judge) + cuts + scores + room + 63);
  if (!allocation) return NULL;
  rh_judge *judge = rh_aligned(allocation);
  memset(judge, 0, sizeof *judge);
  judge->kernel = kernel, judge->rules = rules, judge->seats = seats, judge->allocation = allocation;
  judge->cut = (rh_cut *)(judge + 1);
  judge->scores = (rh_scores *)(judge->cut + rules->contests);
  judge->room = (rh_tile *)(judge->scores + seats * rules->scored);
  return judge;
}

void rh_free_judge(rh_judge *judge) {
  if (judge) free(judge->allocation);
}
