"""`to_ids` and `to_text`: hands in any form, as either of those."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rankhands import _rows
from rankhands._arrays.columns import Column, IdRows, each_slice
from rankhands._arrays.faults import refuse_first
from rankhands._arrays.piles import Piles
from rankhands._base.ids import FULL_DECK, JOKERS
from rankhands._base.parallel import thread_count
from rankhands._cards import read_cards
from rankhands._hands import kernel
from rankhands._hands.many import HandsLike

_Writer: TypeAlias = Callable[[IdRows, NDArray[Any]], int]
"""Fills an array with as much of each row as fits, and returns the width that the longest needs."""


def to_ids(hands: HandsLike, *, threads: int | None = None) -> NDArray[np.uint8]:
    """An `(n, k)` array of ids, as wide as the longest hand, in which 255 pads the others. A hand may be empty.

    Cards keep their order, and a mask's come highest first. Parentheses are dropped.
    """
    return _written(hands, np.uint8, lambda rows, out: _rows.write_ids(rows.ids, out), threads)


def to_text(hands: HandsLike, *, threads: int | None = None) -> NDArray[np.str_]:
    """An array with a text for each hand, such as `As Td 2c`. A hand may be empty.

    Cards keep their order and their parentheses, and a mask's come highest first.
    """
    points = _written(hands, np.uint32, lambda rows, out: _rows.write_text(rows.ids, rows.down, out), threads)
    rows, width = points.shape
    return points.view(f"U{width}").reshape(rows) if width else np.zeros(rows, "U1")


def _written(hands: HandsLike, dtype: type[np.generic], write: _Writer, threads: int | None) -> NDArray[Any]:
    """The first row is taken to be the longest. If it is not, the work is done once more at the right width."""
    column, most_threads = Column("", hands), thread_count(threads)
    widths = {write(_checked(column, 0, 1), np.empty((1, 0), dtype)) if len(column) else 0}
    out: NDArray[Any] | None = None

    def write_slice(start: int, stop: int) -> None:
        assert out is not None
        widths.add(write(_checked(column, start, stop), out[start:stop]))

    while out is None or out.shape[1] < max(widths):
        out = None  # The narrow array goes before the wide one comes.
        out = np.empty((len(column), max(widths)), dtype)
        each_slice(write_slice, len(column), column.slice_rows, most_threads)
    return out


def _checked(column: Column, start: int, stop: int) -> IdRows:
    masks = np.empty((1, stop - start), np.uint64)
    if column.has_masks:
        column.fill(start, masks, None)
        rows = IdRows(np.empty((stop - start, int(np.bitwise_or.reduce(masks[0])).bit_count()), np.uint8))
        rows = IdRows(rows.ids[:, : _rows.masks_to_ids(masks[0], rows.ids)])
    else:
        rows = column.read(start, stop)
        _rows.ids_to_piles(*rows, 0, masks, None, kernel.current())
    bad = Piles(masks, None, seats=1, sides=1).misdealt(FULL_DECK | JOKERS)
    refuse_first(bad, start, lambda row: read_cards(column.hand(row)))
    return rows
