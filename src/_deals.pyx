# cython: auto_pickle=False
"""Random deals for Python. The input comes from `rankhands._arrays.deals`, which has checked the user's."""

from libc.stdint cimport uint8_t, uint64_t
from rankhands_h cimport rh_kernel

include "kernels.pxi"


cdef extern from "deals/deals.h" nogil:
    const uint64_t RH_FULL_DECK
    const uint64_t RH_JOKERS

    void rh_deal_rows(const rh_kernel *kernel, uint64_t deck, int cards, uint64_t seed, uint64_t first, size_t rows,
                      uint8_t *out)


def deal_rows(int kernel, uint64_t deck, uint64_t seed, uint64_t first, uint8_t[:, ::1] out not None):
    """Fills `out` with the seed's deals from row `first` on."""
    cdef const rh_kernel *chosen = kernel_from(kernel)
    if deck & ~(RH_FULL_DECK | RH_JOKERS) or out.shape[1] > int(deck).bit_count():
        raise ValueError("this deck cannot fill a row")
    cdef uint8_t *start = &out[0, 0]
    with nogil:
        rh_deal_rows(chosen, deck, <int>out.shape[1], seed, first, out.shape[0], start)
