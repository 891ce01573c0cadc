# cython: boundscheck=False, wraparound=False, auto_pickle=False
"""Arrays of hands and deals for Python: csrc/rows/, with sizes checked and the GIL released."""

cimport cython
from cpython.buffer cimport PyBUF_STRIDES, PyBuffer_Release, PyObject_GetBuffer
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from judge_h cimport RH_SEATS
from libc.stdint cimport INT32_MAX, int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset
from rankhands_h cimport RH_CARDS, RH_PAD, rh_cards, rh_init
from rows_h cimport (
    RH_UNREADABLE,
    rh_board_text,
    rh_check_piles,
    rh_drop_spare_cards,
    rh_free_judge,
    rh_group_by_counts,
    rh_id_rows,
    rh_ids_to_piles,
    rh_ids_to_places,
    rh_judge,
    rh_judge_piles,
    rh_masks_to_ids,
    rh_new_judge,
    rh_number_rows,
    rh_numbers_ids,
    rh_parse_boards,
    rh_piles,
    rh_places,
    rh_rows_init,
    rh_score_alone,
    rh_score_piles,
    rh_verdicts,
    rh_write_ids,
    rh_write_text,
)

rh_init()
rh_rows_init()

include "kernels.pxi"
include "rules.pxi"


cdef int require(bint condition) except -1:
    if not condition:
        raise ValueError("the sizes of the arguments do not agree")
    return 0


# Reading and writing.

def numbers_to_ids(numbers, bint is_signed, uint8_t[:, ::1] out not None):
    """Integers of any size and any memory order, as bytes."""
    cdef Py_buffer view
    cdef rh_number_rows rows
    PyObject_GetBuffer(numbers, &view, PyBUF_STRIDES)
    try:
        require(view.ndim == 2 and view.shape[0] == out.shape[0] and view.shape[1] == out.shape[1])
        require(view.itemsize in (1, 2, 4, 8))
        rows.numbers, rows.bytes, rows.is_signed = <const char *>view.buf, view.itemsize, is_signed
        rows.rows, rows.width = view.shape[0], view.shape[1]
        rows.row_step, rows.card_step = view.strides[0], view.strides[1]
        with nogil:
            rh_numbers_ids(&rows, &out[0, 0])
    finally:
        PyBuffer_Release(&view)


cdef bint read_text(str text, rh_board_text wanted, rh_cards *cards) except -1:
    cdef Py_ssize_t length
    cdef const char *utf8
    try:
        utf8 = PyUnicode_AsUTF8AndSize(text, &length)
    except UnicodeEncodeError:
        return False
    return rh_parse_boards(utf8, length, wanted, cards)


cdef bint read_plain_ids(hand, rh_cards *cards) except -1:
    cdef int overflow
    cdef long number
    cards.count = 0
    for card in hand:
        number = PyLong_AsLongAndOverflow(card, &overflow) if type(card) is int else -1
        if not 0 <= number < RH_CARDS or cards.count == RH_CARDS:
            return False
        cards.ids[cards.count] = number
        cards.count += 1
    return True


def objects_to_ids(
    tuple hands not None, uint64_t order, read_other, uint8_t[:, ::1] ids, uint64_t[::1] down, int boards=1,
    int run=0, int most=0
):
    """Fills a row of 54 ids, and says which are down, for each hand. Returns the size of the longest.

    In a hand of ids, `order` says which are down. `read_other` gives the ids and the down cards of an unusual hand.
    The rest is an `rh_board_text`. A hand that is not text has all of its cards in the first run.
    """
    cdef Py_ssize_t row
    cdef rh_cards cards
    cdef int longest = 1
    cdef bytes other
    require(len(hands) == ids.shape[0] == down.shape[0] and ids.shape[1] == RH_CARDS and boards > 0 and run >= 0)
    for row in range(len(hands)):
        hand = hands[row]
        if type(hand) is str or (most and isinstance(hand, str)):
            if not read_text(str(hand), rh_board_text(boards, run, most), &cards):
                cards.ids[0], cards.count, cards.down = RH_UNREADABLE, 1, 0
        elif run:
            cards.count, cards.down = 0, 0
        elif (type(hand) is list or type(hand) is tuple or type(hand) is bytes) and read_plain_ids(hand, &cards):
            cards.down = order
        else:
            other, cards.down = read_other(hand) or (bytes([RH_UNREADABLE]), 0)
            require(len(other) <= RH_CARDS)
            cards.count = len(other)
            memcpy(cards.ids, <const char *>other, cards.count)
        memset(&ids[row, 0], RH_PAD, RH_CARDS)
        memcpy(&ids[row, 0], cards.ids, cards.count)
        down[row], longest = cards.down, max(longest, cards.count)
    return longest


cdef rh_id_rows id_rows(const uint8_t[:, :] ids, const uint64_t[::1] down, uint64_t order) except *:
    cdef rh_id_rows rows = rh_id_rows(
        &ids[0, 0], ids.shape[0], ids.shape[1], ids.strides[0], ids.strides[1], NULL, order
    )
    if down is not None:
        require(down.shape[0] == ids.shape[0])
        rows.down = &down[0]
    return rows


def ids_to_piles(
    const uint8_t[:, :] ids not None,
    const uint64_t[::1] down,
    uint64_t order,
    uint64_t[:, ::1] masks not None,
    uint8_t[:, ::1] unknown,
    int kernel=0,
):
    """Fills one pile with all of the cards, or two with those that are down and up. `unknown` starts as zeros."""
    cdef rh_id_rows rows = id_rows(ids, down, order)
    cdef const rh_kernel *chosen = kernel_from(kernel)
    cdef Py_ssize_t last = masks.shape[0] - 1
    cdef uint8_t *unknown_up = NULL
    cdef uint8_t *unknown_down = NULL
    require(last in (0, 1) and masks.shape[1] == ids.shape[0])
    if unknown is not None:
        require(unknown.shape[0] == masks.shape[0] and unknown.shape[1] == masks.shape[1])
        unknown_down, unknown_up = &unknown[0, 0], &unknown[last, 0]
    with nogil:
        rh_ids_to_piles(chosen, &rows, &masks[last, 0], &masks[0, 0] if last else NULL, unknown_up, unknown_down)


def ids_to_places(
    const uint8_t[:, :] ids not None,
    const uint64_t[::1] down,
    uint64_t order,
    bytes piles not None,
    bint up_cards_only,
    uint64_t[:, ::1] masks not None,
    uint8_t[:, ::1] unknown,
):
    """Adds each card to the pile of its place. `piles` has 54 places for each board."""
    cdef rh_id_rows rows = id_rows(ids, down, order)
    cdef rh_places places = rh_places(len(piles) // RH_CARDS, piles, up_cards_only)
    cdef uint8_t *counts = NULL
    require(places.boards > 0 and max(piles) < masks.shape[0] and masks.shape[1] == ids.shape[0])
    if unknown is not None:
        require(unknown.shape[0] == masks.shape[0] and unknown.shape[1] == masks.shape[1])
        counts = &unknown[0, 0]
    with nogil:
        rh_ids_to_places(&rows, places, &masks[0, 0], counts)


def write_ids(const uint8_t[:, :] ids not None, uint8_t[:, ::1] out not None):
    cdef rh_id_rows rows = id_rows(ids, None, 0)
    cdef size_t longest
    require(out.shape[0] == ids.shape[0])
    with nogil:
        longest = rh_write_ids(&rows, out.shape[1], &out[0, 0])
    return longest


def write_text(const uint8_t[:, :] ids not None, const uint64_t[::1] down, uint32_t[:, ::1] out not None):
    cdef rh_id_rows rows = id_rows(ids, down, 0)
    cdef size_t longest
    require(out.shape[0] == ids.shape[0])
    with nogil:
        longest = rh_write_text(&rows, out.shape[1], &out[0, 0])
    return longest


def masks_to_ids(const uint64_t[::1] masks not None, uint8_t[:, ::1] out not None):
    cdef size_t longest
    require(out.shape[0] == masks.shape[0])
    with nogil:
        longest = rh_masks_to_ids(&masks[0], masks.shape[0], out.shape[1], &out[0, 0])
    return longest


# Checking and judging. `piles` is a `Piles` of _arrays/piles.py, which must outlive the struct.

cdef rh_piles piles_from(piles) except *:
    cdef uint64_t[:, ::1] masks = piles.masks
    cdef const uint8_t[:, ::1] unknown = piles.unknown
    cdef int seats = piles.seats, sides = piles.sides
    require(masks is not None and 1 <= seats <= RH_SEATS and sides in (1, 2))
    require(0 <= masks.shape[0] - seats * sides <= RH_BOARDS and masks.shape[1] <= INT32_MAX)
    cdef int boards = masks.shape[0] - seats * sides
    cdef rh_piles found = rh_piles(&masks[0, 0], NULL, masks.shape[1], seats, sides, boards, NULL, NULL)
    if unknown is not None:
        require(unknown.shape[0] == masks.shape[0] and unknown.shape[1] == masks.shape[1])
        found.unknown = &unknown[0, 0]
    return found


def check_piles(int kernel, piles, uint64_t deck, uint8_t[::1] bad not None):
    cdef const rh_kernel *chosen = kernel_from(kernel)
    cdef rh_piles cards = piles_from(piles)
    cdef size_t found
    require(<size_t>bad.shape[0] == cards.rows)
    with nogil:
        found = rh_check_piles(chosen, &cards, deck, &bad[0])
    return found


def group_by_counts(int kernel, piles, int32_t[::1] groups not None, int32_t[::1] first_rows not None):
    cdef const rh_kernel *chosen = kernel_from(kernel)
    cdef rh_piles cards = piles_from(piles)
    cdef size_t found
    require(<size_t>groups.shape[0] == cards.rows == <size_t>first_rows.shape[0])
    with nogil:
        found = rh_group_by_counts(chosen, &cards, &groups[0], &first_rows[0])
    if cards.rows and not found:
        raise MemoryError
    return found


@cython.final
cdef class TileJudge:
    """The judge in C, for one thread at a time. `all_up` says where a seat's cards lie if it has only one pile."""

    cdef rh_rules rules
    cdef rh_judge *judge
    cdef int seats
    cdef bint all_up

    def __cinit__(self, int kernel, encoded, int seats, bint all_up):
        require(1 <= seats <= RH_SEATS)
        read_rules(encoded, &self.rules)
        self.seats, self.all_up = seats, all_up
        self.judge = rh_new_judge(kernel_from(kernel), &self.rules, seats)
        if self.judge == NULL:
            raise MemoryError

    def __dealloc__(self):
        if self.judge != NULL:
            rh_free_judge(self.judge)

    cdef rh_piles own_piles(self, piles) except *:
        cdef rh_piles cards = piles_from(piles)
        cdef const uint64_t[:, ::1] face_up = piles.face_up
        cdef const uint8_t[:, ::1] declared = piles.declared
        cdef int further = 0 if face_up is None else face_up.shape[0]
        require(cards.seats == self.seats and cards.boards + further == self.rules.boards)
        if further:
            require(<size_t>face_up.shape[1] == cards.rows)
            cards.face_up = &face_up[0, 0]
        if declared is not None:
            require(declared.shape[0] == self.seats and <size_t>declared.shape[1] == cards.rows)
            cards.declared = &declared[0, 0]
        return cards

    def decide(self, piles, uint32_t[:, :, ::1] scores not None, double[:, ::1] shares, uint64_t[:, ::1] winners):
        cdef rh_piles cards = self.own_piles(piles)
        cdef Py_ssize_t rows = cards.rows, contests = self.rules.contests
        cdef rh_verdicts verdicts = rh_verdicts(&scores[0, 0, 0], NULL, NULL)
        cdef bint done
        require(scores.shape[0] == rows and scores.shape[1] == self.seats and scores.shape[2] == contests)
        if shares is not None:
            require(shares.shape[0] == rows and shares.shape[1] == self.seats)
            verdicts.shares = &shares[0, 0]
        if winners is not None:
            require(winners.shape[0] == rows and winners.shape[1] == contests)
            verdicts.winners = &winners[0, 0]
        with nogil:
            done = rh_judge_piles(self.judge, &cards, self.all_up, verdicts)
        if not done:
            raise MemoryError

    def score(self, piles, uint32_t[::1] out not None):
        cdef rh_piles cards = self.own_piles(piles)
        cdef bint done
        require(<size_t>out.shape[0] == cards.rows)
        with nogil:
            done = rh_score_piles(self.judge, &cards, self.all_up, &out[0])
        if not done:
            raise MemoryError

    def score_alone(self, uint64_t hand, uint64_t board):
        """None if a card is not in the deck. It holds the GIL, so threads may share a judge that does only this."""
        if (hand | board) & ~self.rules.deck:
            return None
        return rh_score_alone(self.judge, hand, board, self.all_up)

    def drop_spare_cards(self, piles, int pile, int least, uint64_t sooner):
        cdef rh_piles cards = self.own_piles(piles)
        cdef bint done
        require(0 <= pile < cards.seats * cards.sides + cards.boards)
        with nogil:
            done = rh_drop_spare_cards(self.judge, &cards, self.all_up, pile, least, sooner)
        if not done:
            raise MemoryError
