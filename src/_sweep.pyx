# cython: auto_pickle=False
"""csrc/sweep/sweep.h for Python. Its input comes from `rankhands._equity.sweep`, which has checked the user's."""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset
from rankhands_h cimport RH_CARDS, rh_init, rh_kernel

from math import comb

import numpy as np

include "kernels.pxi"
include "rules.pxi"

cdef extern from "sweep/sweep.h" nogil:
    enum:
        RH_PAIRS
        RH_RESULTS
        RH_SWEPT_STRENGTHS

    ctypedef struct rh_matchup:
        rh_rules rules
        bint is_up
        uint64_t board
        int hands
        const uint64_t *masks
        const int64_t *weights[2]

    ctypedef struct rh_runouts:
        size_t count
        const uint64_t *masks
        const uint8_t *alike

    ctypedef struct rh_hand_sums:
        const double *shares
        const int32_t *rows
        double *won
        double *met
        int bins
        uint32_t *histograms
        double *card_won
        double *card_met

    ctypedef struct rh_deal_sums:
        double results[RH_RESULTS]
        double strengths[2][2][RH_SWEPT_STRENGTHS]

    bint rh_sweep(const rh_kernel *kernel, const rh_matchup *matchup, rh_runouts runouts, rh_hand_sums *by_hand,
                  rh_deal_sums *in_all)
    size_t rh_list_runouts(uint64_t deck, int size, unsigned twins, uint64_t *masks, uint8_t *alike)

rh_init()


def list_runouts(uint64_t deck, int size, uint8_t twins):
    """The masks, and how many runouts each stands for."""
    room = max(1, comb(int(deck).bit_count(), size))
    masks, alike = np.empty(room, np.uint64), np.empty(room, np.uint8)
    cdef uint64_t[::1] masks_out = masks
    cdef uint8_t[::1] alike_out = alike
    cdef uint64_t *first_mask = &masks_out[0]
    cdef uint8_t *first_alike = &alike_out[0]
    cdef size_t count
    with nogil:
        count = rh_list_runouts(deck, size, twins, first_mask, first_alike)
    return masks[:count], alike[:count]


cdef int run(int kernel, given, runouts, rh_hand_sums *by_hand, rh_deal_sums *in_all) except -1:
    """`given` is a `Matchup`."""
    cdef const rh_kernel *chosen = kernel_from(kernel)
    cdef const uint64_t[::1] masks = given.masks, boards = runouts[0]
    cdef const int64_t[:, ::1] weights = given.weights
    cdef const uint8_t[::1] alike = runouts[1]
    cdef rh_matchup matchup
    read_rules(given.rules, &matchup.rules)
    checked_count(matchup.rules.contests, 1, 2, "contests in a sweep")
    matchup.hands = checked_count(masks.shape[0], 1, RH_PAIRS, "hands in a sweep")
    if weights.shape[1] != matchup.hands or boards.shape[0] != alike.shape[0]:
        raise ValueError("the arrays of a sweep differ in length")
    matchup.is_up, matchup.board, matchup.masks = given.is_up, given.board, &masks[0]
    matchup.weights[0], matchup.weights[1] = &weights[0, 0], &weights[1, 0]
    cdef rh_runouts listed = rh_runouts(boards.shape[0], &boards[0], &alike[0])
    cdef bint has_memory
    with nogil:
        has_memory = rh_sweep(chosen, &matchup, listed, by_hand, in_all)
    if not has_memory:
        raise MemoryError
    return 0


def sums_by_hand(int kernel, matchup, const double[::1] shares not None, rows, int bins, runouts):
    """`won` and `met` by row, the same by the id of each card, and the histograms."""
    cdef const int32_t[::1] row_of = rows
    if shares.shape[0] != RH_RESULTS or len(rows) != len(matchup.masks) or rows.min() < 0 or bins < 0:
        raise ValueError("these are not the shares, rows and bins of a sweep")
    count = rows.max() + 1
    by_row, by_card = np.zeros((2, count)), np.zeros((2, RH_CARDS))
    histograms = np.zeros((count, bins), np.uint32)
    cdef double[:, ::1] row_sums = by_row, card_sums = by_card
    cdef uint32_t[:, ::1] counts = histograms
    cdef rh_hand_sums sums
    sums.shares, sums.rows, sums.bins = &shares[0], &row_of[0], bins
    sums.won, sums.met, sums.histograms = &row_sums[0, 0], &row_sums[1, 0], &counts[0, 0] if bins else NULL
    sums.card_won, sums.card_met = &card_sums[0, 0], &card_sums[1, 0]
    run(kernel, matchup, runouts, &sums, NULL)
    return by_row, by_card, histograms


def sums_in_all(int kernel, matchup, runouts):
    """The weight of the deals with each result; and with each strength of hand, by seat and part."""
    cdef rh_deal_sums sums
    memset(&sums, 0, sizeof(sums))
    run(kernel, matchup, runouts, NULL, &sums)
    return np.array(sums.results), np.array(sums.strengths)
