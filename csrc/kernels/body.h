/* A kernel, over the lane layer of the file that includes this. That file defines KERNEL and KERNEL_NAME. */
#include "equity/workspace.h"

#include "rankings/rankings.h"
#include "kernels/tiles.h"

#include "rankings/omaha.h"
#include "equity/random.h"
#include "equity/deals.h"
#include "judge/scores.h"
#include "judge/winners.h"

const rh_kernel KERNEL = {KERNEL_NAME, load_masks, load_ids, rank, store_masks, random_block, deal, judge, NULL, NULL, NULL};
