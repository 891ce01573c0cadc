# cython: boundscheck=False, wraparound=False, auto_pickle=False
"""The C census for Python: converts, checks and releases the GIL. It holds no poker rules."""

from cpython.mem cimport PyMem_Free, PyMem_Malloc
from libc.stdint cimport uint32_t, uint64_t
from rankhands_h cimport RH_RANKINGS, rh_deck, rh_init, rh_ranking


cdef extern from "census/census.h" nogil:
    const uint64_t RH_FULL_DECK

    enum:
        RH_CENSUS_CARDS
        RH_STRENGTHS

    ctypedef struct rh_hand_set:
        rh_ranking ranking
        uint64_t held
        uint64_t pool
        int naturals
        int wilds

    ctypedef struct rh_census_counts:
        uint64_t *hands
        uint32_t *scores
        int distinct

    bint rh_census(rh_hand_set wanted, rh_census_counts *tally)


rh_init()

MOST_CARDS = RH_CENSUS_CARDS


def tally(int ranking, uint64_t held, uint64_t pool, unsigned char naturals, unsigned char wilds):
    """The hands of an `rh_hand_set` counted by the top bits of their scores, and the scores that they have."""
    if not 0 <= ranking < RH_RANKINGS or not 1 <= naturals + wilds <= RH_CENSUS_CARDS:
        raise ValueError("no such ranking or size of hand")
    if held & ~pool or pool & ~(rh_deck(<rh_ranking>ranking) & RH_FULL_DECK):
        raise ValueError("the held cards must be in the pool, and the pool in the deck")
    cdef rh_hand_set wanted = rh_hand_set(<rh_ranking>ranking, held, pool, naturals, wilds)
    cdef rh_census_counts *counted = <rh_census_counts *>PyMem_Malloc(sizeof(rh_census_counts))
    cdef bint done = False
    try:
        if counted != NULL:
            with nogil:
                done = rh_census(wanted, counted)
        if not done:
            raise MemoryError
        return [counted.hands[i] for i in range(RH_STRENGTHS)], [counted.scores[i] for i in range(counted.distinct)]
    finally:
        PyMem_Free(counted)
