/* The boards that can be dealt, with those that differ only in suits that make no flush taken as one. */
#ifndef RH_BOARDS_H
#define RH_BOARDS_H

#include "rankhands.h"

enum { RH_LONGEST_BOARD = 5 };

/* Takes some boards, and the number that each stands for. */
typedef void rh_board_sink(void *context, const uint64_t *boards, const uint32_t *alike, int count);

/* Passes on every class of `size` cards from `deck`, which holds no joker. `needed[s]` is how many of the cards must be
 * of suit s to give anybody a flush. It must be over half of `size`, so that at most one suit does. */
void rh_boards_by_ranks(uint64_t deck, int size, const int needed[4], rh_board_sink *sink, void *context);

#endif
