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

    ctypedef struct rh_draw:
        rh_ranking ranking
        uint64_t held
        uint64_t pool
        int naturals
        int wilds

    ctypedef struct rh_tally:
        uint64_t *hands
        uint32_t *scores
        int distinct

    bint rh_census(rh_draw draw, rh_tally *tally)


rh_init()

MOST_CARDS = RH_CENSUS_CARDS


def tally(int ranking, uint64_t held, uint64_t pool, unsigned char naturals, unsigned char wilds):
    """The hands of an `rh_draw` counted by the top bits of their scores, and the scores that they have."""
    if not 0 <= ranking < RH_RANKINGS or not 1 <= naturals + wilds <= RH_CENSUS_CARDS:
        raise ValueError("no such ranking or size of hand")
    if held & ~pool or pool & ~(rh_deck(<rh_ranking>ranking) & RH_FULL_DECK):
        raise ValueError("the held cards must be in the pool, and the pool in the deck")
    cdef rh_draw draw = rh_draw(<rh_ranking>ranking, held, pool, naturals, wilds)
    cdef rh_tally *counted = <rh_tally *>PyMem_Malloc(sizeof(rh_tally))
    cdef bint done = False
    try:
        if counted != NULL:
            with nogil:
                done = rh_census(draw, counted)
        if not done:
            raise MemoryError
        return [counted.hands[i] for i in range(RH_STRENGTHS)], [counted.scores[i] for i in range(counted.distinct)]
    finally:
        PyMem_Free(counted)
