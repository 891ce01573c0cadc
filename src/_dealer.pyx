# cython: auto_pickle=False
"""The C dealing loops for Python. Their input comes from `rankhands._equity`, which has checked the user's."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from odds_h cimport (
    RH_MOST_ENTRIES,
    RH_PILES,
    RH_SEATS,
    RH_STRENGTHS,
    rh_alias_table,
    rh_counts,
    rh_draw,
    rh_enumerate,
    rh_game,
    rh_holding,
    rh_outcomes,
    rh_part,
    rh_range,
    rh_sample,
    rh_seat,
    rh_try_draws,
)
from rankhands_h cimport rh_kernel, rh_ranking

import numpy as np

include "kernels.pxi"


cdef rh_holding holding_from(holding) except *:
    return rh_holding(holding.known, holding.piles, holding.size)


cdef int read_layout(layout, rh_game *game) except -1:
    game.seats, game.parts, game.piles = len(layout.seats), len(layout.parts), len(layout.pile_sizes)
    fits = 1 <= game.seats <= RH_SEATS and 1 <= game.parts <= 2 and game.piles <= RH_PILES
    if not fits or sum(layout.pile_sizes) > layout.deck.bit_count():
        raise ValueError("this layout cannot be dealt")
    for i, (own, shared, down) in enumerate(layout.seats):
        game.seat[i] = rh_seat(holding_from(own), holding_from(shared), holding_from(down))
    for i, (ranking, cards, lowest) in enumerate(layout.parts):
        game.part[i] = rh_part(<rh_ranking><int>ranking, cards, lowest)
    for i, size in enumerate(layout.pile_sizes):
        game.pile_size[i] = size
    game.deck, game.wild = layout.deck, layout.wild
    game.from_own, game.from_shared = layout.exactly
    game.queens, game.harem_size = layout.queens, layout.harem_size
    game.mutany, game.ties_take_nothing = layout.mutany, layout.ties_take_nothing
    return 0


cdef tuple new_counts(const rh_game *game, rh_counts *counts):
    outcomes = np.zeros((game.seats, rh_outcomes(game)), np.uint64)
    strengths = np.zeros((game.seats, 2, RH_STRENGTHS), np.uint64)
    cdef uint64_t[:, ::1] outcome_view = outcomes
    cdef uint64_t[:, :, ::1] strength_view = strengths
    counts[0] = rh_counts(&outcome_view[0, 0], &strength_view[0, 0, 0])
    return outcomes, strengths


cdef int read_draws(tuple given, rh_draw *draws) except -1:
    """Points `draws` into the arrays of `given`, which the caller keeps alive."""
    cdef const uint64_t[::1] masks, keep
    cdef const uint8_t[:, ::1] positions
    cdef const uint32_t[::1] alias
    if len(given) > RH_PILES:
        raise ValueError("too many ranges")
    for i, draw in enumerate(given):
        masks, positions, keep, alias = draw
        if not RH_MOST_ENTRIES >= masks.shape[0] == positions.shape[0] == keep.shape[0] == alias.shape[0]:
            raise ValueError("a draw's tables differ in length")
        draws[i] = rh_draw(masks.shape[0], positions.shape[1], &masks[0], &positions[0, 0], &keep[0], &alias[0])
    return len(given)


def alias_table(weights):
    cdef double[::1] spent = np.array(weights, np.float64)
    keep, alias = np.empty(len(weights), np.uint64), np.empty(len(weights), np.uint32)
    cdef uint64_t[::1] keep_view = keep
    cdef uint32_t[::1] alias_view = alias
    if not rh_alias_table(&spent[0], spent.shape[0], &keep_view[0], &alias_view[0]):
        raise MemoryError
    return keep, alias


def try_draws(int kernel, tuple given not None, size_t wanted, uint64_t tries):
    cdef const rh_kernel *chosen = kernel_from(kernel)
    cdef rh_draw draws[54]
    cdef int count = read_draws(given, draws)
    with nogil:
        wanted = rh_try_draws(chosen, draws, count, wanted, &tries)
    return wanted, tries


def sample(int kernel, layout, tuple given not None, uint64_t seed, uint64_t stream, uint64_t deals):
    cdef const rh_kernel *chosen = kernel_from(kernel)
    cdef rh_game game
    cdef rh_counts counts
    cdef rh_draw draws[54]
    cdef int count = read_draws(given, draws)
    cdef bint ok
    read_layout(layout, &game)
    result = new_counts(&game, &counts)
    with nogil:
        ok = rh_sample(chosen, &game, draws, count, seed, stream, deals, counts)
    if not ok:
        raise MemoryError
    return result


def enumerate_deals(int kernel, layout, tuple given not None, uint8_t twins, bint by_ranks, uint64_t first,
                    uint64_t last):
    cdef const rh_kernel *chosen = kernel_from(kernel)
    cdef rh_game game
    cdef rh_counts counts
    cdef rh_range ranges[54]
    cdef const uint64_t[::1] masks
    cdef int count = len(given)
    cdef bint ok
    read_layout(layout, &game)
    if count > game.piles:
        raise ValueError("more ranges than piles")
    for i, masks in enumerate(given):
        ranges[i] = rh_range(masks.shape[0], &masks[0])
    result = new_counts(&game, &counts)
    with nogil:
        ok = rh_enumerate(chosen, &game, ranges, count, twins, by_ranks, first, last, counts)
    if not ok:
        raise MemoryError
    return result
