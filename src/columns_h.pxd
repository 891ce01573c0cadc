# csrc/text/columns.h, for Cython.
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t


cdef extern from "text/columns.h" nogil:
    ctypedef enum rh_layout:
        RH_OFFSETS_32
        RH_OFFSETS_64
        RH_VIEWS
        RH_SPANS
        RH_FIXED
        RH_CODES

    ctypedef struct rh_column:
        rh_layout layout
        size_t rows
        size_t offset
        size_t width
        const uint8_t *valid
        const void *places
        const char *bytes
        const char *const *buffers
        const rh_column *words

    ctypedef struct rh_cell:
        const char *text
        size_t length

    ctypedef struct rh_records:
        size_t first
        size_t last
        size_t quote
        bint runaway

    ctypedef enum rh_style:
        RH_AS_IS

    ctypedef struct rh_field:
        rh_cell before
        const rh_column *column
        rh_style style

    rh_cell rh_cell_at(const rh_column *column, size_t row)
    size_t rh_column_masks(const rh_column *column, size_t first, size_t rows, uint64_t deck, uint64_t *masks)
    void rh_column_parts(const rh_column *column, int parts, int size, uint64_t *masks, uint8_t *bad)
    void rh_column_keys(const rh_column *column, uint64_t *keys)
    bint rh_narrow(const void *numbers, size_t count, size_t width, uint8_t *bytes)
    void rh_encode(const uint32_t *points, size_t rows, size_t width, char *text, int64_t *offsets)
    size_t rh_count_lines(const char *text, size_t length)
    size_t rh_split_lines(const char *text, size_t length, bint trim, int64_t *spans)
    rh_records rh_find_records(const char *text, size_t length, char delimiter, bint padded)
    char *rh_join(const rh_field *fields, size_t count, rh_cell end, char delimiter, size_t rows, const uint8_t *keep,
                  int64_t *offsets)
