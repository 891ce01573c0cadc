"""A batch of hands in any form, read a slice at a time as the masks or ids that the core takes."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from itertools import accumulate
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from rankhands import _columns, _core
from rankhands._base.errors import CardError, PokerError, in_row, shown
from rankhands._base.ids import PAD, TEXTS
from rankhands._columns import Texts
from rankhands._hands.columns import arrow_chunks, numpy_texts

_FORMS = "give an (n, k) array of ids, an (n,) uint64 array of masks, or a list or column of hands"

_IN_PLACE_ROWS = 1 << 19
_COPIED_BYTES = 1 << 19
_OBJECT_ROWS = 1 << 13
_TEXT_ROWS = 1 << 15
_LONGEST_COPIED_TEXT = 256


class HandSource(NamedTuple):
    """Hands that can be read in slices."""

    rows: int
    read: Callable[[int, int], NDArray[Any]]
    """Rows `start` to `stop`, contiguous: `(n,)` uint64 masks or `(n, k)` uint8 ids."""
    slice_rows: int
    """How many rows to read at once. It bounds the memory used where reading makes a copy."""
    thread_rows: int | None = 1 << 18
    """Fewer rows than this are ranked before another thread could start on them. None if reading holds the GIL."""
    in_place: bool = False


def source_of(hands: object, deck: int) -> HandSource:
    """The source for whatever was given as a batch. A slice with a card that is not in `deck` may be refused early."""
    if type(hands) is np.ndarray:
        return _array(hands, deck)
    if (chunks := arrow_chunks(hands)) is not None:
        return _chunks(chunks, deck)
    has_rows = isinstance(hands, Iterable) or hasattr(hands, "__array__")
    if isinstance(hands, str | bytes | bytearray | Mapping | Set) or not has_rows:
        raise PokerError(f"{shown(hands)} is not a batch of hands: {_FORMS}")
    if isinstance(hands, list | tuple):
        return _objects(hands, deck)
    if isinstance(hands, np.ndarray) and (hidden := getattr(hands, "mask", None)) is not None and hidden.any():
        row = int(np.nonzero(np.atleast_1d(hidden))[0][0])
        raise in_row(CardError("a card is masked out: pad short rows with 255"), row)
    if hasattr(hands, "__array__") or isinstance(hands, memoryview):
        return _array(np.asarray(hands), deck)
    return _objects(list(cast("Iterable[object]", hands)), deck)


def _array(array: NDArray[Any], deck: int) -> HandSource:
    kind = array.dtype.kind
    if array.ndim == 1 and kind in "UST":
        return _strings(array, deck)
    if array.ndim in (1, 2) and (kind in "OUST" or len(array) == 0):
        return _objects(array, deck)
    if kind == "f" and array.ndim in (1, 2) and (gaps := np.isnan(array).nonzero()[0]).size:
        raise in_row(CardError("a value is missing (null or NaN): drop such rows, or pad ids with 255"), int(gaps[0]))
    if kind not in "iu":
        raise PokerError(f"an array of {array.dtype} holds no cards: {_FORMS}")
    if array.ndim == 1 and kind == "u" and array.itemsize == 8:
        return _numbers(array, np.uint64, lambda rows, _: np.require(rows, np.uint64, ("C", "A")))
    if array.ndim != 2:
        raise PokerError(f"an array of {array.dtype} with shape {array.shape} is not a batch of hands: {_FORMS}")
    return _numbers(array, np.uint8, lambda rows, first: _narrowed(rows, first, deck))


def _numbers(array: NDArray[Any], dtype: type[np.generic], convert: Callable[[Any, int], NDArray[Any]]) -> HandSource:
    if array.dtype == dtype and array.flags.c_contiguous and array.flags.aligned:
        return HandSource(len(array), lambda start, stop: array[start:stop], _IN_PLACE_ROWS, in_place=True)
    in_order = array.flags.c_contiguous and array.dtype.isnative and array.ndim == 2
    rows = max(1, _COPIED_BYTES // max(1, array[:1].size if in_order else array[:1].nbytes))
    return HandSource(len(array), lambda start, stop: convert(array[start:stop], start), rows)


def _narrowed(rows: NDArray[Any], first: int, deck: int) -> NDArray[np.uint8]:
    """Ids of any integer type as bytes. A cast alone would turn 256 into the 2c, and -1 into padding."""
    if rows.itemsize > 1 and rows.dtype.isnative and rows.flags.c_contiguous and rows.flags.aligned:
        ids = np.empty(rows.shape, np.uint8)
        if _columns.narrow(rows.reshape(-1).view(np.uint8), rows.itemsize, ids.reshape(-1)):
            return ids
    if rows.size and not 0 <= np.bitwise_or.reduce(rows, axis=None) < 64:
        wide = rows.astype(np.int64)
        bad = ((wide < 0) | (wide >= len(TEXTS))) & (wide != PAD)
        if bad.any():
            # The one-hand reader names the first fault, which may be of another kind and in an earlier row.
            _core.masks_from_hands(tuple(rows.tolist()), deck, np.empty(len(rows), np.uint64), first)
    return np.ascontiguousarray(rows, dtype=np.uint8)


def _parse(texts: Texts, first: int, deck: int, masks: NDArray[np.uint64], row: int) -> None:
    """Fills `masks` from `texts[first:]`, which is row `row` of the batch."""
    done = texts.masks(first, deck, masks)
    if done < len(masks):
        if (text := texts[first + done]) is None:
            raise in_row(CardError("the hand is missing (null): drop or fill such rows first"), row + done)
        _core.masks_from_hands((text,), deck, masks[:1], row + done)  # The one-hand reader words the fault.
        raise in_row(CardError(f"{shown(text)} is not a hand"), row + done)


def _chunks(chunks: list[Texts], deck: int) -> HandSource:
    starts = [0, *accumulate(map(len, chunks))]

    def read(start: int, stop: int) -> NDArray[np.uint64]:
        masks, row = np.empty(stop - start, np.uint64), start
        while row < stop:
            chunk = bisect_right(starts, row) - 1
            end = min(stop, starts[chunk + 1])
            _parse(chunks[chunk], row - starts[chunk], deck, masks[row - start : end - start], row)
            row = end
        return masks

    return HandSource(starts[-1], read, _TEXT_ROWS, _TEXT_ROWS)


def _strings(array: NDArray[Any], deck: int) -> HandSource:
    def read(start: int, stop: int) -> NDArray[np.uint64]:
        strings = _fixed_width(array[start:stop])
        if strings is None:
            return _objects(array, deck).read(start, stop)
        masks = np.empty(stop - start, np.uint64)
        _parse(numpy_texts(strings), 0, deck, masks, start)
        return masks

    return HandSource(
        len(array), read, max(1, min(_TEXT_ROWS, 4 * _COPIED_BYTES // max(1, array.itemsize))), _TEXT_ROWS
    )


def _fixed_width(strings: NDArray[Any]) -> NDArray[Any] | None:
    """`StringDType` as `S` or `U`, since its own layout is private to NumPy. None if a text is missing or huge."""
    if strings.dtype.kind != "T":
        return strings
    try:
        width = int(np.char.str_len(strings).max(initial=1))
    except ValueError:
        return None
    if width > _LONGEST_COPIED_TEXT:
        return None
    try:
        return strings.astype(f"S{width}")
    except UnicodeError:
        return strings.astype(f"U{width}")


def _objects(hands: Sequence[object] | NDArray[Any], deck: int) -> HandSource:
    def read(start: int, stop: int) -> NDArray[np.uint64]:
        rows = hands[start:stop]
        if isinstance(rows, np.ndarray):
            rows = (np.char.decode(rows, "utf-8", "replace") if rows.dtype.kind == "S" else rows).tolist()
        masks = np.empty(len(rows), np.uint64)
        _core.masks_from_hands(tuple(rows), deck, masks, start)
        return masks

    return HandSource(len(hands), read, _OBJECT_ROWS, thread_rows=None)
