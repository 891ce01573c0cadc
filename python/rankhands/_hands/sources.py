"""A batch of hands in any form, read a slice at a time as the masks or ids that the core takes."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rankhands import _core
from rankhands._base.errors import CardError, in_row, shown
from rankhands._columns import Texts
from rankhands._hands.batches import NULL_HAND, Batch, Form, as_bytes, batch_of
from rankhands._hands.columns import fixed_width, numpy_texts

Rows: TypeAlias = NDArray[Any]
"""Masks or ids. A nested function builds its annotations anew each time, so those use this name."""

COPIED_BYTES: Final = 1 << 19
THREAD_ROWS: Final = 1 << 18
"""Fewer ids or masks than this are ranked before another thread could start on them."""

_READY: Final = frozenset({(2, np.dtype(np.uint8)), (1, np.dtype(np.uint64))})
_IN_PLACE_ROWS = 1 << 19
_OBJECT_ROWS = 1 << 13
_TEXT_ROWS = 1 << 15
_LIST_ROWS = 1 << 16


class HandSource(NamedTuple):
    """Hands that can be read in slices."""

    rows: int
    read: Callable[[int, int], NDArray[Any]]
    """Rows `start` to `stop`, contiguous: `(n,)` uint64 masks or `(n, k)` uint8 ids."""
    slice_rows: int
    """How many rows to read at once. It bounds the memory used where reading makes a copy."""
    thread_rows: int | None = THREAD_ROWS
    """Fewer rows than this are ranked before another thread could start on them. None if reading holds the GIL."""
    in_place: bool = False


def source_of(hands: object, deck: int) -> HandSource:
    """The source for whatever was given as a batch. A slice with a card that is not in `deck` may be refused early."""
    batch = batch_of(hands)
    rows = len(batch.hands)
    if batch.form is Form.IDS or batch.form is Form.MASKS:
        return _numbers(batch, deck)
    if batch.form is Form.ARROW_LISTS:
        return HandSource(rows, partial(_read_lists, batch, deck), _LIST_ROWS)
    if batch.form is Form.ARROW_TEXTS:
        return HandSource(rows, partial(_read_texts, batch, deck), _TEXT_ROWS, _TEXT_ROWS)
    if batch.form is Form.STRINGS:
        slice_rows = max(1, min(_TEXT_ROWS, 4 * COPIED_BYTES // max(1, batch.hands.itemsize)))
        return HandSource(rows, partial(_read_strings, batch, deck), slice_rows, _TEXT_ROWS)
    return HandSource(rows, partial(_read_objects, batch, deck), _OBJECT_ROWS, thread_rows=None)


def is_ready(array: NDArray[Any]) -> bool:
    """Whether the core can read an array where it lies: rows of uint8 ids, or uint64 masks."""
    flags = array.flags
    return (array.ndim, array.dtype) in _READY and flags.c_contiguous and flags.aligned


def _numbers(batch: Batch, deck: int) -> HandSource:
    array = batch.hands
    if is_ready(array):
        return HandSource(len(array), lambda start, stop: array[start:stop], _IN_PLACE_ROWS, in_place=True)

    def read(start: int, stop: int) -> Rows:
        if array.ndim == 1:
            return np.require(array[start:stop], np.uint64, ("C", "A"))
        ids = as_bytes(array[start:stop])
        # The one-hand reader names the first fault, which may be of another kind and in an earlier row.
        return _read_objects(batch, deck, start, stop) if ids is None else ids

    in_order = array.flags.c_contiguous and array.dtype.isnative and array.ndim == 2
    slice_rows = max(1, COPIED_BYTES // max(1, array[:1].size if in_order else array[:1].nbytes))
    return HandSource(len(array), read, slice_rows)


def _read_lists(batch: Batch, deck: int, start: int, stop: int) -> NDArray[Any]:
    ids: NDArray[np.uint8] = batch.hands.room_for_ids(start, stop)
    if all(lists.ids(first, ids[rows]) for lists, first, rows in batch.hands.pieces(start, stop)):
        return ids
    hands = batch.objects(start, stop)
    whole = hands.index(None) if None in hands else len(hands)
    _core.masks_from_hands(hands[:whole], deck, np.empty(whole, np.uint64), start)  # It words any other fault.
    raise in_row(CardError(NULL_HAND), start + whole)


def _parse(texts: Texts, first: int, deck: int, masks: NDArray[np.uint64], row: int) -> None:
    """Fills `masks` from `texts[first:]`, which is row `row` of the batch."""
    done = texts.masks(first, deck, masks)
    if done < len(masks):
        if (text := texts[first + done]) is None:
            raise in_row(CardError(NULL_HAND), row + done)
        _core.masks_from_hands((text,), deck, masks[:1], row + done)  # The one-hand reader words the fault.
        raise in_row(CardError(f"{shown(text)} is not a hand"), row + done)


def _read_texts(batch: Batch, deck: int, start: int, stop: int) -> NDArray[np.uint64]:
    masks = np.empty(stop - start, np.uint64)
    for texts, first, rows in batch.hands.pieces(start, stop):
        _parse(texts, first, deck, masks[rows], start + rows.start)
    return masks


def _read_strings(batch: Batch, deck: int, start: int, stop: int) -> NDArray[np.uint64]:
    strings = fixed_width(batch.hands[start:stop])
    if strings is None:
        return _read_objects(batch, deck, start, stop)
    masks = np.empty(stop - start, np.uint64)
    _parse(numpy_texts(strings), 0, deck, masks, start)
    return masks


def _read_objects(batch: Batch, deck: int, start: int, stop: int) -> NDArray[np.uint64]:
    masks = np.empty(stop - start, np.uint64)
    _core.masks_from_hands(batch.objects(start, stop), deck, masks, start)
    return masks
