"""`boards` and `canonical`: taking cards that differ only by suits as one."""

import numpy as np
from numpy.typing import NDArray

from rankhands import _alike, _rows
from rankhands._arrays.columns import Column, each_slice
from rankhands._arrays.faults import refuse_first
from rankhands._arrays.piles import Deals, Masks
from rankhands._arrays.seating import HAND_LABEL
from rankhands._base.errors import CardError, PokerError, shown, whole_number
from rankhands._base.ids import BITS, FULL_DECK, JOKERS, UNKNOWN, ids_of
from rankhands._base.parallel import thread_count
from rankhands._hands.many import HandsLike
from rankhands._rules import load_game
from rankhands._showdown.validator import BOARD_LABEL, read_dealt

_LONGEST_BOARD = 5


def boards(cards: int) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """The boards of 1 to 5 cards that differ by more than their suits, and how many boards each one stands for.

    The ids are an `(n, cards)` array, in the form that `canonical` gives. There are 1,755 flops.
    """
    size = whole_number(cards)
    if size is None or not 1 <= size <= _LONGEST_BOARD:
        raise PokerError(f"a board has 1 to {_LONGEST_BOARD} cards, such as 3 for the flops, not {shown(cards)}")
    masks, counts = board_classes(size)
    ids = _ids_of(masks)
    highest_first = np.lexsort([*ids.T[::-1], *ids.T[::-1] // 4])[::-1]
    return ids[highest_first], counts[highest_first]


def board_classes(size: int, deck: int = FULL_DECK) -> tuple[Masks, NDArray[np.int64]]:
    """`boards`, as masks, from a deck whose four suits hold the same ranks.

    Each class of one card fewer is given every card that it lacks. That reaches a board once for each of its cards.
    """
    cards = np.array([BITS[card] for card in ids_of(deck)], np.uint64)
    masks, counts = np.zeros(1, np.uint64), np.ones(1, np.int64)
    for held in range(1, size + 1):
        shorter, added = ((masks[:, None] & cards) == 0).nonzero()
        longer = (masks[shorter] | cards[added]).reshape(1, -1)
        _alike.order_suits(longer)
        classes, first = _alike.number_alike(longer)
        masks, counts = longer[0, first], np.bincount(classes, counts[shorter]).astype(np.int64) // held
    return masks, counts


def canonical(
    hands: HandsLike, board: HandsLike | None = None, *, threads: int | None = None
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """The hands and their boards as ids, with suits renamed so that rows that differed only by suits are equal.

    A hand and a board are each taken as a set: its cards come highest first, and 255 pads the shorter ones. Either
    may be one text for all rows. Every board that comes back is one of `boards`.
    """
    hand_column = Column(HAND_LABEL, hands, may_be_one=True)
    board_column = Column(BOARD_LABEL, "" if board is None else board, may_be_one=True)
    deals = Deals([hand_column], [board_column], sides=1)
    masks = np.empty((2, deals.rows), np.uint64)

    def check_row(row: int) -> None:
        owners = [(column.label, column.hand(row)) for column in (hand_column, board_column)]
        for (label, _), cards in zip(owners, read_dealt(load_game("holdem", jokers=2), owners), strict=True):
            if UNKNOWN in cards.ids:
                raise CardError(f"{label} has ??, an unknown card, which has no suit: leave it out")

    def order_slice(start: int, stop: int) -> None:
        piles = deals.read(start, stop)
        bad = piles.misdealt(FULL_DECK | JOKERS)
        refuse_first(bad if piles.unknown is None else bad | piles.unknown.any(axis=0), start, check_row)
        board_first = piles.masks[::-1].copy()
        _alike.order_suits(board_first)
        masks[::-1, start:stop] = board_first

    each_slice(order_slice, deals.rows, deals.slice_rows, thread_count(threads))
    return _ids_of(masks[0]), _ids_of(masks[1])


def _ids_of(masks: Masks) -> NDArray[np.uint8]:
    longest = _alike.count_columns(masks.reshape(1, -1)).max(initial=0)
    ids = np.empty((len(masks), int(longest)), np.uint8)
    _rows.masks_to_ids(masks, ids)
    return ids
