# csrc/equity/equity.h, for Cython.
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from rankhands_h cimport rh_kernel, rh_ranking


cdef extern from "equity/equity.h" nogil:
    enum:
        RH_SEATS
        RH_PILES
        RH_STRENGTHS
        RH_MOST_ENTRIES

    ctypedef struct rh_holding:
        uint64_t known
        uint64_t piles
        int size

    ctypedef struct rh_seat:
        rh_holding own
        rh_holding shared
        rh_holding down

    ctypedef struct rh_part:
        rh_ranking ranking
        uint64_t cards
        bint lowest

    ctypedef struct rh_game:
        int seats
        int parts
        int piles
        rh_seat seat[54]
        rh_part part[2]
        int pile_size[54]
        uint64_t deck
        uint64_t wild
        int from_own
        int from_shared
        uint64_t queens
        int harem_size
        bint mutany
        bint ties_take_nothing

    ctypedef struct rh_counts:
        uint64_t *outcomes
        uint64_t *strengths

    ctypedef struct rh_draw:
        size_t entries
        size_t cards
        const uint64_t *masks
        const uint8_t *positions
        const uint64_t *keep
        const uint32_t *alias

    ctypedef struct rh_range:
        size_t count
        const uint64_t *masks

    size_t rh_outcomes(const rh_game *game)
    bint rh_alias_table(double *weights, size_t entries, uint64_t *keep, uint32_t *alias)
    size_t rh_try_draws(const rh_kernel *kernel, const rh_draw *draws, int draw_count, size_t wanted, uint64_t *tries)
    bint rh_sample(const rh_kernel *kernel, const rh_game *game, const rh_draw *draws, int draw_count, uint64_t seed,
                   uint64_t stream, uint64_t deals, rh_counts counts)
    bint rh_enumerate(const rh_kernel *kernel, const rh_game *game, const rh_range *ranges, int range_count,
                      unsigned twins, bint by_ranks, uint64_t first, uint64_t last, rh_counts counts)
