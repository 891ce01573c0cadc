# csrc/equity/equity.h, counts.h and many.h, for Cython.
from judge_h cimport RH_CONTESTS, RH_SEATS, rh_rules
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from rankhands_h cimport rh_kernel


cdef extern from "equity/equity.h" nogil:
    enum:
        RH_PILES
        RH_PLACES
        RH_STRENGTHS
        RH_MOST_ENTRIES

    ctypedef struct rh_outcome:
        uint8_t cut[RH_CONTESTS]
        uint64_t deals

    ctypedef struct rh_outcomes:
        rh_outcome *list
        uint32_t count

    ctypedef struct rh_counts:
        rh_outcomes outcomes[RH_SEATS]
        uint64_t *strengths

    ctypedef struct rh_pile:
        int place
        int size

    ctypedef struct rh_spot:
        rh_rules rules
        int seats
        int piles
        uint64_t known[RH_PLACES]
        rh_pile pile[RH_PILES]
        uint64_t deck

    ctypedef struct rh_range_table:
        size_t entries
        size_t cards
        const uint32_t *fours
        const uint64_t *aliases

    ctypedef struct rh_range_tables:
        const rh_range_table *table
        int count
        uint64_t gone

    ctypedef struct rh_range:
        size_t count
        const uint64_t *masks

    void rh_free_counts(rh_counts *counts)
    bint rh_alias_table(double *weights, size_t entries, uint64_t *aliases)
    size_t rh_try_ranges(const rh_kernel *kernel, rh_range_tables ranges, size_t wanted,
                         uint64_t *tries)
    bint rh_sample(const rh_kernel *kernel, const rh_spot *spot, rh_range_tables ranges,
                   uint64_t seed, uint64_t stream, uint64_t deals, rh_counts *counts)
    bint rh_enumerate(const rh_kernel *kernel, const rh_spot *spot, const rh_range *ranges, int range_count,
                      unsigned twins, bint by_ranks, uint64_t first, uint64_t last, rh_counts *counts)


cdef extern from "equity/many.h" nogil:
    enum:
        RH_DEAD
        RH_COLUMNS

    ctypedef struct rh_spots:
        const rh_spot *shape
        size_t rows
        int columns
        int place[RH_COLUMNS]
        const uint64_t *masks

    ctypedef struct rh_totals:
        double *deals
        double *shares
        double *squares
        double *wins
        double *ties

    bint rh_enumerate_across(const rh_kernel *kernel, const rh_spots *spots, rh_totals totals)
    bint rh_enumerate_each(const rh_kernel *kernel, const rh_spots *spots, const rh_range *ranges, int range_count,
                           unsigned twins, bint by_ranks, rh_totals totals)
    bint rh_sample_each(const rh_kernel *kernel, const rh_spots *spots, const rh_range_table *tables, int table_count,
                        const uint64_t *seeds, const uint64_t *goals, rh_totals totals)
