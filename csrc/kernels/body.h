/* A kernel, over the lane layer of the file that includes this. That file defines KERNEL, KERNEL_NAME and
 * KERNEL_NEEDS. */
#include "equity/workspace.h"

#include "rankings/rankings.h"
#include "kernels/tiles.h"

#include "rankings/omaha.h"
#include "judge/zones.h"
#include "judge/layout.h"
#include "judge/wilds.h"
#include "judge/choices.h"
#include "judge/two_and_three.h"
#include "judge/scores.h"
#include "judge/claims.h"
#include "judge/winners.h"
#include "judge/shares.h"

#include "equity/random.h"
#include "equity/deals.h"
#include "equity/counters.h"
#include "equity/tries.h"
#include "rows/tile_checks.h"

const rh_kernel KERNEL = {
    .name = KERNEL_NAME,
    .needs = KERNEL_NEEDS,
    .load_masks = load_masks,
    .load_ids = load_ids,
    .rank = rank,
    .store_masks = store_masks,
    .random_block = random_block,
    .draw_places = draw_places,
    .try_ranges = try_ranges,
    .deal = deal,
    .count = count_tile,
    .judge = judge_tile,
    .score_seat = score_seat,
    .shares = find_shares,
    .common_size = common_size,
    .any_misdealt = any_misdealt,
};
