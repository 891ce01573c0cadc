# csrc/rankhands.h, for Cython.
from libc.stdint cimport uint8_t, uint32_t, uint64_t


cdef extern from "rankhands.h" nogil:
    enum:
        RH_JOKER
        RH_CARDS
        RH_UNKNOWN
        RH_PAD

    ctypedef enum rh_ranking:
        RH_HIGH
        RH_RANKINGS

    ctypedef struct rh_rule:
        rh_ranking ranking
        uint64_t wild

    ctypedef struct rh_fault:
        int problem
        int value
        size_t row
        size_t start
        size_t end

    ctypedef struct rh_cards:
        uint8_t ids[54]
        int count
        uint64_t down
        uint64_t mask

    ctypedef struct rh_kernel:
        pass

    void rh_init()
    uint64_t rh_bit(int card)
    uint64_t rh_deck(rh_ranking ranking)
    bint rh_parse(const char *text, size_t length, bint unknown, rh_cards *cards, rh_fault *fault)
    bint rh_ids_to_mask(const uint8_t *ids, size_t count, uint64_t *mask, rh_fault *fault)
    bint rh_check(uint64_t mask, uint64_t deck, rh_fault *fault)
    uint32_t rh_score(uint64_t mask, rh_rule rule)
    uint32_t rh_score_with_bug(uint64_t mask, rh_rule rule)
    const rh_kernel *rh_kernel_at(int index)
    const char *rh_kernel_name(const rh_kernel *kernel)
    bint rh_score_masks(const rh_kernel *kernel, const uint64_t *masks, size_t rows, rh_rule rule, uint32_t *out,
                        rh_fault *fault)
    bint rh_score_ids(const rh_kernel *kernel, const uint8_t *ids, size_t rows, size_t width, rh_rule rule,
                      uint32_t *out, rh_fault *fault)
    bint rh_masks_from_ids(const rh_kernel *kernel, const uint8_t *ids, size_t rows, size_t width, uint64_t *out,
                           rh_fault *fault)
