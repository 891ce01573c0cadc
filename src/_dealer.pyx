# cython: auto_pickle=False
"""The C dealing loops for Python. Their input comes from `rankhands._equity`, which has checked the user's."""

from equity_h cimport (
    RH_COLUMNS,
    RH_DEAD,
    RH_MOST_ENTRIES,
    RH_PILES,
    RH_STRENGTHS,
    rh_alias_table,
    rh_counts,
    rh_enumerate,
    rh_enumerate_across,
    rh_enumerate_each,
    rh_free_counts,
    rh_outcome,
    rh_pile,
    rh_range,
    rh_range_table,
    rh_range_tables,
    rh_sample,
    rh_sample_each,
    rh_spot,
    rh_spots,
    rh_totals,
    rh_try_ranges,
)
from judge_h cimport RH_SEATS
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from rankhands_h cimport RH_CARDS, rh_kernel

import numpy as np

include "kernels.pxi"
include "rules.pxi"


cdef int read_spot(piles, rh_spot *spot) except -1:
    """From the `SpotPiles` of _equity/piles.py."""
    read_rules(piles.rules, &spot.rules)
    spot.seats = checked_count(piles.seats, 1, RH_SEATS, "seats")
    spot.piles = checked_count(len(piles.unknown), 0, RH_PILES, "piles")
    spot.deck = piles.deck
    places = 2 * spot.seats + spot.rules.boards
    if len(piles.known) != places:
        raise ValueError(f"this spot needs {places} places, not {len(piles.known)}")
    for i, known in enumerate(piles.known):
        spot.known[i] = known
    left = piles.deck.bit_count()
    for i, (place, size) in enumerate(piles.unknown):
        if not (0 <= place < places and 0 < size <= left):
            raise ValueError("these piles cannot be dealt")
        spot.pile[i] = rh_pile(place, size)
        left -= size
    return 0


cdef class SpotCounter:
    """A spot as C takes it, and the counts of its deals."""

    cdef rh_spot spot
    cdef rh_counts counts
    cdef object strengths

    def __cinit__(self, piles):
        cdef rh_spot *spot = &self.spot
        read_spot(piles, spot)
        self.strengths = np.zeros((spot.seats, spot.rules.contests, RH_STRENGTHS), np.uint64)
        cdef uint64_t[:, :, ::1] strengths = self.strengths
        self.counts.strengths = &strengths[0, 0, 0]

    def __dealloc__(self):
        rh_free_counts(&self.counts)

    cdef dict outcomes_of(self, int seat):
        cdef const rh_outcome *outcome
        cdef uint32_t i
        found = {}
        for i in range(self.counts.outcomes[seat].count):
            outcome = &self.counts.outcomes[seat].list[i]
            found[(<const char *>outcome.cut)[:self.spot.rules.contests]] = outcome.deals
        return found

    cdef tuple result(self, bint is_complete):
        if not is_complete:
            raise MemoryError
        return [self.outcomes_of(seat) for seat in range(self.spot.seats)], self.strengths


cdef int read_tables(tuple given, rh_range_table *tables) except -1:
    """Points `tables` into the arrays of `given`, which the caller keeps alive."""
    cdef const uint32_t[:, ::1] fours
    cdef const uint64_t[::1] aliases
    cdef int cards, left = RH_CARDS
    if len(given) > RH_PILES:
        raise ValueError("too many ranges")
    for i, table in enumerate(given):
        cards, fours, aliases = table
        left -= checked_count(cards, 1, min(left, 4 * fours.shape[0]), "cards")
        if fours.shape[1] > RH_MOST_ENTRIES or (aliases is not None and aliases.shape[0] != fours.shape[1]):
            raise ValueError("the arrays of a range's table differ in length")
        tables[i] = rh_range_table(fours.shape[1], cards, &fours[0, 0], NULL)
        if aliases is not None:
            tables[i].aliases = &aliases[0]
    return len(given)


cdef int read_ranges(tuple given, const rh_spot *spot, rh_range *ranges) except -1:
    """The same, for ranges that are only masks."""
    cdef const uint64_t[::1] masks
    if len(given) > spot.piles:
        raise ValueError("more ranges than piles")
    for i, masks in enumerate(given):
        ranges[i] = rh_range(masks.shape[0], &masks[0])
    return len(given)


def alias_table(weights):
    cdef double[::1] spent = np.array(weights, np.float64)
    aliases = np.empty(len(weights), np.uint64)
    cdef uint64_t[::1] view = aliases
    if not rh_alias_table(&spent[0], spent.shape[0], &view[0]):
        raise MemoryError
    return aliases


def try_ranges(int kernel, tuple given not None, size_t wanted, uint64_t tries):
    cdef const rh_kernel *chosen = kernel_from(kernel)
    cdef rh_range_table tables[RH_PILES]
    cdef int count = read_tables(given, tables)
    with nogil:
        wanted = rh_try_ranges(chosen, rh_range_tables(&tables[0], count, 0), wanted, &tries)
    return wanted, tries


def sample(int kernel, piles, tuple given not None, uint64_t seed, uint64_t stream, uint64_t deals):
    cdef const rh_kernel *chosen = kernel_from(kernel)
    cdef SpotCounter counter = SpotCounter(piles)
    cdef rh_range_table tables[RH_PILES]
    cdef rh_range_tables ranges = rh_range_tables(&tables[0], read_tables(given, tables), 0)
    cdef bint ok
    with nogil:
        ok = rh_sample(chosen, &counter.spot, ranges, seed, stream, deals, &counter.counts)
    return counter.result(ok)


def enumerate_deals(int kernel, piles, tuple given not None, uint8_t twins, bint by_ranks, uint64_t first,
                    uint64_t last):
    cdef const rh_kernel *chosen = kernel_from(kernel)
    cdef SpotCounter counter = SpotCounter(piles)
    cdef rh_range ranges[RH_PILES]
    cdef int count = read_ranges(given, &counter.spot, ranges)
    cdef bint ok
    with nogil:
        ok = rh_enumerate(chosen, &counter.spot, ranges, count, twins, by_ranks, first, last, &counter.counts)
    return counter.result(ok)


cdef class RowCounter:
    """Some spots of one shape as C takes them, and their totals: see csrc/equity/many.h. There is at least one."""

    cdef const rh_kernel *kernel
    cdef rh_spot shape
    cdef rh_spots spots
    cdef rh_totals totals
    cdef const uint64_t[:, ::1] masks
    cdef readonly object deals
    cdef readonly object sums

    def __cinit__(self, int kernel, piles, tuple places not None, const uint64_t[:, ::1] masks not None):
        self.kernel, self.masks = kernel_from(kernel), masks
        read_spot(piles, &self.shape)
        self.spots.shape, self.spots.rows, self.spots.masks = &self.shape, masks.shape[1], &masks[0, 0]
        self.spots.columns = checked_count(len(places), masks.shape[0], min(masks.shape[0], RH_COLUMNS), "columns")
        for i, place in enumerate(places):
            self.spots.place[i] = RH_DEAD if place is None else checked_count(place, 0, len(piles.known) - 1, "places")
        self.deals, self.sums = np.zeros(masks.shape[1]), np.zeros((4, masks.shape[1], self.shape.seats))
        cdef double[::1] deals = self.deals
        cdef double[:, :, ::1] sums = self.sums
        self.totals = rh_totals(&deals[0], &sums[0, 0, 0], &sums[1, 0, 0], &sums[2, 0, 0], &sums[3, 0, 0])

    def enumerate_across(self):
        cdef bint ok
        with nogil:
            ok = rh_enumerate_across(self.kernel, &self.spots, self.totals)
        if not ok:
            raise MemoryError

    def enumerate_each(self, tuple given not None, uint8_t twins, bint by_ranks):
        cdef rh_range ranges[RH_PILES]
        cdef int count = read_ranges(given, &self.shape, ranges)
        cdef bint ok
        with nogil:
            ok = rh_enumerate_each(self.kernel, &self.spots, ranges, count, twins, by_ranks, self.totals)
        if not ok:
            raise MemoryError

    def sample_each(self, tuple given not None, const uint64_t[::1] seeds not None, const uint64_t[::1] goals not None):
        cdef rh_range_table tables[RH_PILES]
        cdef int count = read_tables(given, tables)
        cdef bint ok
        if not seeds.shape[0] == goals.shape[0] == self.masks.shape[1]:
            raise ValueError("each row needs a seed and a goal")
        with nogil:
            ok = rh_sample_each(self.kernel, &self.spots, tables, count, &seeds[0], &goals[0], self.totals)
        if not ok:
            raise MemoryError
