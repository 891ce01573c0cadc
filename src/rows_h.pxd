# csrc/rows/rows.h, for Cython.
from columns_h cimport rh_column
from judge_h cimport rh_rules
from libc.stddef cimport ptrdiff_t
from libc.stdint cimport int32_t, uint8_t, uint32_t, uint64_t
from rankhands_h cimport rh_cards, rh_kernel


cdef extern from "rows/rows.h" nogil:
    enum:
        RH_UNREADABLE

    ctypedef struct rh_board_text:
        int boards, run, most

    ctypedef struct rh_id_rows:
        const uint8_t *ids
        size_t rows
        size_t width
        ptrdiff_t row_step
        ptrdiff_t card_step
        const uint64_t *down
        uint64_t order

    ctypedef struct rh_number_rows:
        const char *numbers
        size_t rows
        size_t width
        size_t bytes
        ptrdiff_t row_step
        ptrdiff_t card_step
        bint is_signed

    ctypedef struct rh_id_lists:
        size_t offset
        size_t width
        const uint8_t *valid
        const void *places
        bint wide_places
        const void *items
        size_t item_offset
        size_t item_bytes
        bint signed_items
        const uint8_t *valid_items

    ctypedef struct rh_piles:
        uint64_t *masks
        const uint8_t *unknown
        size_t rows
        int seats
        int sides
        int boards
        const uint64_t *face_up
        const uint8_t *declared

    ctypedef struct rh_places:
        int boards
        const uint8_t *pile
        bint up_cards_only

    ctypedef struct rh_verdicts:
        uint32_t *scores
        double *shares
        uint64_t *winners

    void rh_rows_init()
    void rh_numbers_ids(const rh_number_rows *rows, uint8_t *ids)
    size_t rh_list_start(const rh_id_lists *lists, size_t row)
    bint rh_is_null(const uint8_t *valid, size_t at)
    uint64_t rh_list_item(const rh_id_lists *lists, size_t at)
    size_t rh_lists_width(const rh_id_lists *lists, size_t first, size_t rows)
    bint rh_lists_ids(const rh_id_lists *lists, size_t first, size_t rows, size_t width, uint8_t *ids)
    size_t rh_column_width(const rh_column *column, size_t first, size_t rows)
    void rh_column_ids(const rh_column *column, size_t first, size_t rows, size_t width, rh_board_text wanted,
                       uint8_t *ids, uint64_t *down)
    bint rh_parse_boards(const char *text, size_t length, rh_board_text wanted, rh_cards *cards)
    void rh_ids_to_places(const rh_id_rows *rows, rh_places places, uint64_t *masks, uint8_t *unknown)
    void rh_ids_to_piles(const rh_kernel *kernel, const rh_id_rows *rows, uint64_t *cards, uint64_t *down,
                         uint8_t *unknown, uint8_t *unknown_down)
    size_t rh_write_ids(const rh_id_rows *rows, size_t width, uint8_t *ids)
    size_t rh_write_text(const rh_id_rows *rows, size_t width, uint32_t *text)
    size_t rh_masks_to_ids(const uint64_t *masks, size_t rows, size_t width, uint8_t *ids)
    uint64_t rh_cards_in(uint64_t mask)
    size_t rh_check_piles(const rh_kernel *kernel, const rh_piles *piles, uint64_t deck, uint8_t *bad)
    size_t rh_group_by_counts(const rh_kernel *kernel, const rh_piles *piles, int32_t *groups, int32_t *first_rows)

    ctypedef struct rh_judge:
        pass

    rh_judge *rh_new_judge(const rh_kernel *kernel, const rh_rules *rules, int seats)
    void rh_free_judge(rh_judge *judge)
    bint rh_judge_piles(rh_judge *judge, const rh_piles *piles, bint all_up, rh_verdicts verdicts)
    bint rh_score_piles(rh_judge *judge, const rh_piles *piles, bint all_up, uint32_t *scores)
    uint32_t rh_score_alone(rh_judge *judge, uint64_t hand, uint64_t board, bint all_up)
    bint rh_drop_spare_cards(rh_judge *judge, const rh_piles *piles, bint all_up, int pile, int least, uint64_t sooner)
