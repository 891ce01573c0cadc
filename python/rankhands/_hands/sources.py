"""A batch of hands in any form, read a slice at a time as the masks or ids that the core takes."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rankhands import _core
from rankhands._deck import PAD, TEXTS
from rankhands._errors import CardError, PokerError, in_row, shown

_FORMS = "give an (n, k) array of ids, an (n,) uint64 array of masks, or a list or column of hands"

_IN_PLACE_ROWS = 1 << 19
_COPIED_BYTES = 1 << 19
_OBJECT_ROWS = 1 << 13


class Source(NamedTuple):
    """Hands that can be read in slices."""

    rows: int
    read: Callable[[int, int], NDArray[Any]]
    """Rows `start` to `stop`, contiguous: `(n,)` uint64 masks or `(n, k)` uint8 ids."""
    slice_rows: int
    """How many rows to read at once. It bounds the memory used where reading makes a copy."""
    threaded: bool = True
    """Whether reading releases the GIL, so that threads gain."""


def source_of(hands: object, deck: int) -> Source:
    """The source for whatever was given as a batch. A slice with a card that is not in `deck` may be refused early."""
    if isinstance(hands, str | bytes | bytearray | Mapping | Set) or not isinstance(hands, Iterable):
        raise PokerError(f"{shown(hands)} is not a batch of hands: {_FORMS}")
    if isinstance(hands, list | tuple):
        return _objects(hands, deck)
    if np.ma.is_masked(hands):
        raise in_row(CardError("a card is masked out: pad short rows with 255"), int(np.nonzero(hands.mask)[0][0]))  # type: ignore[attr-defined]
    if hasattr(hands, "__array__") or isinstance(hands, memoryview):
        return _array(np.asarray(hands), deck)
    return _objects(list(hands), deck)


def _array(array: NDArray[Any], deck: int) -> Source:
    kind = array.dtype.kind
    if array.ndim in (1, 2) and (kind in "OUST" or len(array) == 0):
        return _objects(array, deck)
    if kind not in "iu":
        raise PokerError(f"an array of {array.dtype} holds no cards: {_FORMS}")
    if array.ndim == 1 and kind == "u" and array.itemsize == 8:
        return _numbers(array, np.uint64, lambda rows, _: np.require(rows, np.uint64, "CA"))
    if array.ndim != 2:
        raise PokerError(f"an array of {array.dtype} with shape {array.shape} is not a batch of hands: {_FORMS}")
    return _numbers(array, np.uint8, lambda rows, first: _narrowed(rows, first, deck))


def _numbers(array: NDArray[Any], dtype: type[np.generic], convert: Callable[[Any, int], NDArray[Any]]) -> Source:
    if array.dtype == dtype and array.flags.c_contiguous and array.flags.aligned:
        return Source(len(array), lambda start, stop: array[start:stop], _IN_PLACE_ROWS)
    rows = max(1, _COPIED_BYTES // max(1, array[:1].nbytes))
    return Source(len(array), lambda start, stop: convert(array[start:stop], start), rows)


def _narrowed(rows: NDArray[Any], first: int, deck: int) -> NDArray[np.uint8]:
    """Ids of any integer type as bytes. A cast alone would turn 256 into the 2c, and -1 into padding."""
    if rows.size and not 0 <= np.bitwise_or.reduce(rows, axis=None) < 64:
        wide = rows.astype(np.int64)
        bad = ((wide < 0) | (wide >= len(TEXTS))) & (wide != PAD)
        if bad.any():
            # The one-hand reader names the first fault, which may be of another kind and in an earlier row.
            _core.masks_from_hands(tuple(rows.tolist()), deck, np.empty(len(rows), np.uint64), first)
    return np.ascontiguousarray(rows, dtype=np.uint8)


def _objects(hands: Sequence[object] | NDArray[Any], deck: int) -> Source:
    def read(start: int, stop: int) -> NDArray[np.uint64]:
        rows = hands[start:stop]
        if isinstance(rows, np.ndarray):
            rows = (np.char.decode(rows, "utf-8", "replace") if rows.dtype.kind == "S" else rows).tolist()
        masks = np.empty(len(rows), np.uint64)
        _core.masks_from_hands(tuple(rows), deck, masks, start)
        return masks

    return Source(len(hands), read, _OBJECT_ROWS, threaded=False)
