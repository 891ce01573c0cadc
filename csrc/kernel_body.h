/* A kernel, over the lane layer of the file that includes this. That file defines KERNEL and KERNEL_NAME. */
#include "workspace.h"

#include "rankings/rankings.h"
#include "tiles.h"

#include "rankings/omaha.h"
#include "odds/random.h"
#include "odds/dealing.h"
#include "odds/scoring.h"
#include "odds/judging.h"

const rh_kernel KERNEL = {KERNEL_NAME, load_masks, load_ids, rank, store_masks, random_block, deal, judge};
