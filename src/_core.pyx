# cython: boundscheck=False, wraparound=False, auto_pickle=False
"""The C evaluator for Python: converts, checks and releases the GIL. It holds no poker rules."""

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.number cimport PyIndex_Check
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from rankhands_h cimport (
    RH_CARDS,
    RH_HIGH,
    RH_RANKINGS,
    rh_bit,
    rh_cards,
    rh_check,
    rh_deck,
    rh_fault,
    rh_ids_to_mask,
    rh_init,
    rh_kernel,
    rh_kernel_name,
    rh_masks_from_ids,
    rh_parse,
    rh_ranking,
    rh_rule,
    rh_score,
    rh_score_ids,
    rh_score_masks,
    rh_score_with_bug,
)
from rows_h cimport rh_cards_in

from rankhands._base.errors import PokerError, in_row, whole_number
from rankhands._base.faults import fault_error

rh_init()

include "kernels.pxi"

cdef object read_rule = None
cdef object read_mask = None
cdef dict known_rules = {}
cdef object score_dealt = None
cdef dict known_deals = {}
cdef str HIGH = "high"


class Unstated(str):
    """The default `ranking`. It is "high", but gives way to a game's own, as a ranking that was asked for does not."""

    __slots__ = ()


cdef object UNSTATED = Unstated(HIGH)
UNSTATED_RANKING = UNSTATED


def set_readers(rule_reader, mask_reader):
    """Names the functions that read what this module cannot: a ranking with its wilds, and an unusual hand."""
    global read_rule, read_mask
    read_rule, read_mask = rule_reader, mask_reader


def set_dealt_scorer(scorer):
    """Names the function to which `score` passes a hand that has a board or a game."""
    global score_dealt
    score_dealt = scorer


def kernel_names():
    return [rh_kernel_name(runnable[i]).decode() for i in range(runnable_count)]


def deck(int ranking):
    return rh_deck(rule_from(ranking, 0).ranking)


cdef inline rh_rule rule_from(int ranking, uint64_t wild) except *:
    if not 0 <= ranking < RH_RANKINGS:
        raise ValueError(f"no ranking {ranking}")
    return rh_rule(<rh_ranking>ranking, wild)


cdef class _KnownRule:
    cdef rh_rule rule


cdef rh_rule named_rule(ranking, wild) except *:
    cdef _KnownRule known
    if ranking is UNSTATED:
        ranking = HIGH
    cdef bint plain = type(ranking) is str and (wild is None or type(wild) is str)
    if plain:
        key = ranking if wild is None else (ranking, wild)
        found = known_rules.get(key)
        if found is not None:
            return (<_KnownRule>found).rule
    code, wild_mask = read_rule(ranking, wild)
    known = _KnownRule()
    known.rule = rule_from(code, wild_mask)
    if plain and len(known_rules) < 1024:
        known_rules[key] = known
    return known.rule


cdef object error_of(const rh_fault *fault, bytes text=b""):
    return fault_error(fault.problem, fault.value, text[fault.start:fault.end] or text)


cdef int parse_text(str text, bint unknown, rh_cards *cards) except -1:
    cdef rh_fault fault
    cdef Py_ssize_t length
    cdef const char *utf8
    try:
        utf8 = PyUnicode_AsUTF8AndSize(text, &length)
    except UnicodeEncodeError:
        return parse_text(text.encode(errors="backslashreplace").decode(), unknown, cards)
    if not rh_parse(utf8, length, unknown, cards, &fault):
        raise error_of(&fault, utf8[:length])
    return 0


cdef inline uint64_t card_bit(card) except? 0:
    """The bit of a plain id or of one card's plain text; 0 for anything else."""
    cdef int overflow
    cdef long number
    cdef rh_cards cards
    if type(card) is not int and type(card) is not bool and PyIndex_Check(card):
        card = whole_number(card)
    if type(card) is int:
        number = PyLong_AsLongAndOverflow(card, &overflow)
        return rh_bit(number) if 0 <= number < RH_CARDS else 0
    if type(card) is str and len(<str>card) == 2:
        parse_text(<str>card, False, &cards)
        return cards.mask
    return 0


cdef uint64_t listed_mask(hand) except? 0:
    """The mask of a list or tuple of different plain cards; 0 for any other."""
    cdef uint64_t mask = 0, bit
    for card in hand:
        bit = card_bit(card)
        if bit == 0 or mask & bit:
            return 0
        mask |= bit
    return mask


def plain_mask(hand):
    """The mask of a list or tuple of different ids of Python's own `int`; 0 for any other hand."""
    if type(hand) is not list and type(hand) is not tuple:
        return 0
    for card in hand:
        if type(card) is not int:
            return 0
    return listed_mask(hand)


cdef uint64_t hand_mask(hand, uint64_t deck) except 0:
    cdef rh_cards cards
    cdef rh_fault fault
    cdef uint64_t mask = 0
    if type(hand) is str:
        parse_text(<str>hand, False, &cards)
        mask = cards.mask
    elif type(hand) is list or type(hand) is tuple:
        mask = listed_mask(hand)
    elif type(hand) is bytes:
        if not rh_ids_to_mask(<const uint8_t *><const char *><bytes>hand, len(<bytes>hand), &mask, &fault):
            raise error_of(&fault)
    elif getattr(hand, "ndim", 0) == 1 and hasattr(hand, "tolist") and len(hand) <= RH_CARDS:  # A row of an array.
        mask = listed_mask(hand.tolist())
    if mask == 0:
        mask = read_mask(hand)
    if not rh_check(mask, deck, &fault):
        raise error_of(&fault)
    return mask


def parse(str text not None, bint unknown):
    """The ids in a text, which of them are down, and their mask."""
    cdef rh_cards cards
    parse_text(text, unknown, &cards)
    return tuple((<char *>cards.ids)[:cards.count]), cards.down, cards.mask


cdef object deal_key(ranking, wild, game, uint64_t hand, uint64_t board):
    """All that decides whether a hand may be scored in a game, and how. None where that is not plain to see."""
    if not (ranking is UNSTATED or type(ranking) is str) or not (wild is None or type(wild) is str):
        return None
    sizes = rh_cards_in(hand) << 8 | rh_cards_in(board)
    return game if type(game) is str else id(game), None if ranking is UNSTATED else ranking, wild, sizes


def remember_deal(ranking, wild, game, uint64_t hand, uint64_t board, scorer):
    """From now on `score` gives the masks of a hand and a board of these sizes to `scorer`, which may return None."""
    key = deal_key(ranking, wild, game, hand, board)
    if key is not None:
        if len(known_deals) >= 256:
            known_deals.clear()
        known_deals[key] = scorer, game  # A game is known by its id, so it must be kept.


cdef inline bint can_be_read_twice(hand):
    return type(hand) is str or type(hand) is list or type(hand) is tuple or type(hand) is bytes


cdef object score_remembered(cards, ranking, wild, board, game):
    """None for anything new or out of the ordinary."""
    cdef uint64_t hand, shared = 0, any_card = rh_deck(RH_HIGH)
    if not can_be_read_twice(cards) or not (board is None or can_be_read_twice(board)):
        return None
    try:
        hand = hand_mask(cards, any_card)
        if board:
            shared = hand_mask(board, any_card)
    except PokerError:
        return None
    known = known_deals.get(deal_key(ranking, wild, game, hand, shared))
    return None if known is None or hand & shared else (<tuple>known)[0](hand, shared)


def score(cards, ranking=UNSTATED, wild=None, *, board=None, game=None):
    """The score of the best hand in `cards`. The greater score wins, in lows too; 0 is no qualifying low.

    `cards` is text, a sequence of card texts or ids, or bytes of ids. `wild` names the wild cards, such as "deuces".
    `board` adds shared cards. With `game`, the hand is made by that game's rules, for the first part of its pot.
    """
    cdef rh_rule rule = rh_rule(RH_HIGH, 0)
    if board is not None or game is not None:
        found = score_remembered(cards, ranking, wild, board, game)
        return score_dealt(cards, ranking, wild, board, game) if found is None else found
    if (ranking is not UNSTATED and ranking is not HIGH) or wild is not None:
        rule = named_rule(ranking, wild)
    return rh_score(hand_mask(cards, rh_deck(rule.ranking)), rule)


def score_mask(uint64_t mask, int ranking, uint64_t wild, bint bug=False):
    cdef rh_rule rule = rule_from(ranking, wild)
    cdef rh_fault fault
    if not rh_check(mask, rh_deck(rule.ranking), &fault):
        raise error_of(&fault)
    return rh_score_with_bug(mask, rule) if bug else rh_score(mask, rule)


# In the batch functions, `first` is the number that an error gives to the first row.

cdef int check_lengths(Py_ssize_t rows, Py_ssize_t results) except -1:
    if rows != results:
        raise ValueError(f"{rows} rows for {results} results")
    return rows > 0


def rule_named(ranking, wild):
    """The code of a ranking and the mask of its wild cards. Plain names are read only once."""
    cdef rh_rule rule = named_rule(ranking, wild)
    return <int>rule.ranking, rule.wild


cdef int score_buffer(const rh_kernel *kernel, const Py_buffer *rows, rh_rule rule, const Py_buffer *out,
                      size_t first) except -1:
    cdef bint are_masks = rows.ndim == 1 and rows.itemsize == 8 and <size_t>rows.buf % 8 == 0
    cdef bint are_ids = rows.ndim == 2 and rows.itemsize == 1
    cdef rh_fault fault
    cdef bint ok = True
    if not (are_masks or are_ids) or out.ndim != 1 or out.itemsize != 4 or <size_t>out.buf % 4:
        raise ValueError("these are not rows of ids or masks, and room for their scores")
    if check_lengths(rows.shape[0], out.shape[0]):
        with nogil:
            if are_masks:
                ok = rh_score_masks(kernel, <uint64_t *>rows.buf, rows.shape[0], rule, <uint32_t *>out.buf, &fault)
            else:
                ok = rh_score_ids(kernel, <uint8_t *>rows.buf, rows.shape[0], rows.shape[1], rule, <uint32_t *>out.buf,
                                  &fault)
    if not ok:
        raise in_row(error_of(&fault), first + fault.row)
    return 0


def score_rows(int kernel, rows, int ranking, uint64_t wild, out, size_t first):
    """For masks or ids. It takes bare buffers, since two typed memoryviews cost more than a tile of hands does."""
    cdef Py_buffer hands, scores
    PyObject_GetBuffer(rows, &hands, PyBUF_C_CONTIGUOUS)
    try:
        PyObject_GetBuffer(out, &scores, PyBUF_C_CONTIGUOUS | PyBUF_WRITABLE)
        try:
            score_buffer(kernel_from(kernel), &hands, rule_from(ranking, wild), &scores, first)
        finally:
            PyBuffer_Release(&scores)
    finally:
        PyBuffer_Release(&hands)


def masks_from_ids(int kernel, const uint8_t[:, ::1] ids, uint64_t[::1] out, size_t first):
    cdef const rh_kernel *chosen = kernel_from(kernel)
    cdef rh_fault fault
    cdef bint ok = True
    if check_lengths(ids.shape[0], out.shape[0]):
        with nogil:
            ok = rh_masks_from_ids(chosen, &ids[0, 0], ids.shape[0], ids.shape[1], &out[0], &fault)
    if not ok:
        raise in_row(error_of(&fault), first + fault.row)


def masks_from_hands(tuple hands not None, uint64_t deck, uint64_t[::1] out, size_t first):
    cdef Py_ssize_t row = 0
    check_lengths(len(hands), out.shape[0])
    try:
        for row in range(len(hands)):
            out[row] = hand_mask(hands[row], deck)
    except PokerError as error:
        raise in_row(error, first + row) from None
