/* The boards that can be dealt, with those that differ only in suits that make no flush taken as one. */
#ifndef RH_BOARDS_H
#define RH_BOARDS_H

#include "rankhands.h"

enum { RH_LONGEST_BOARD = 5 };

/* Takes one board, and the number that it stands for. */
typedef void rh_board_sink(void *context, uint64_t board, uint32_t alike);

/* Passes on every class of `size` cards from `deck`, which holds no joker. `needed[s]` is how many of the cards must be
 * of suit s to give anybody a flush. It must be over half of `size`, so that at most one suit does. */
void rh_boards_by_ranks(uint64_t deck, int size, const int needed[4], rh_board_sink *sink, void *context);

#endif
