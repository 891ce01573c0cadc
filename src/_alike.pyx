# cython: boundscheck=False, wraparound=False, auto_pickle=False
"""csrc/equity/alike.h for Python. Every array of words is by column and then row."""

from judge_h cimport RH_SEATS
from libc.stdint cimport int64_t, uint8_t, uint64_t

import numpy as np


cdef extern from "equity/alike.h" nogil:
    enum:
        RH_ALL_TWINS

    void rh_order_suits(uint64_t *masks, size_t columns, size_t rows, unsigned twins)
    void rh_order_seats(uint64_t *masks, size_t rows, int seats, int sides, const uint8_t *kinds, uint8_t *came_from)
    void rh_count_columns(const uint64_t *masks, size_t columns, size_t rows, uint64_t *counts)
    size_t rh_number_alike(const uint64_t *words, size_t columns, size_t rows, int64_t *numbers, int64_t *first_rows)
    uint64_t rh_hash_row(const uint64_t *words, size_t columns, size_t rows, size_t row, uint64_t seed)


def order_suits(uint64_t[:, ::1] masks not None, uint8_t twins=RH_ALL_TWINS):
    with nogil:
        rh_order_suits(&masks[0, 0], masks.shape[0], masks.shape[1], twins)


def order_seats(uint64_t[:, ::1] masks not None, int sides, bytes kinds not None):
    """The seats are the first columns. Returns, by row and seat, where each one came from."""
    if sides not in (1, 2) or len(kinds) > RH_SEATS or len(kinds) * sides > masks.shape[0]:
        raise ValueError("these columns do not hold so many seats")
    came_from = np.empty((masks.shape[1], len(kinds)), np.uint8)
    cdef uint8_t[:, ::1] out = came_from
    cdef const uint8_t *kind = kinds
    with nogil:
        rh_order_seats(&masks[0, 0], masks.shape[1], out.shape[1], sides, kind, &out[0, 0])
    return came_from


def count_columns(const uint64_t[:, ::1] masks not None):
    counts = np.zeros(((masks.shape[0] + 7) // 8, masks.shape[1]), np.uint64)
    cdef uint64_t[:, ::1] out = counts
    with nogil:
        rh_count_columns(&masks[0, 0], masks.shape[0], masks.shape[1], &out[0, 0])
    return counts


def number_alike(const uint64_t[:, ::1] words not None):
    """Each row's number, and each number's first row."""
    numbers, first_rows = np.empty(words.shape[1], np.int64), np.empty(words.shape[1], np.int64)
    cdef int64_t[::1] numbers_out = numbers, first_out = first_rows
    cdef size_t found
    with nogil:
        found = rh_number_alike(&words[0, 0], words.shape[0], words.shape[1], &numbers_out[0], &first_out[0])
    if words.shape[1] and not found:
        raise MemoryError
    return numbers, first_rows[:found]


def hash_rows(const uint64_t[:, ::1] words not None, uint64_t seed):
    hashes = np.empty(words.shape[1], np.uint64)
    cdef uint64_t[::1] out = hashes
    cdef Py_ssize_t row
    with nogil:
        for row in range(words.shape[1]):
            out[row] = rh_hash_row(&words[0, 0], words.shape[0], words.shape[1], row, seed)
    return hashes
