"""NumPy's .npy: an array of ids, of masks or of strings. It becomes a table with the one column `hand`."""

import math
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from tokenize import TokenError
from typing import Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from rankhands import _columns
from rankhands._base.errors import PokerError
from rankhands._base.faults import Problem, fault_error
from rankhands._base.ids import BITS, FULL_DECK, JOKER_IDS, JOKERS, PAD, TEXTS
from rankhands._base.text import InputFile
from rankhands._batch.blocks import MAX_LINE
from rankhands._batch.sheet import Chunk, Needs, Sheet, Style, check_width, sample_of, texts_of
from rankhands._columns import Texts
from rankhands._hands.columns import numpy_texts

_CHUNK_ROWS = 1 << 15
_SPELLED = np.array([f"{text} " for text in TEXTS], "S3").view(np.uint8).reshape(-1, 3)
_BIT_OF_ID = np.array([bit.bit_length() - 1 for bit in BITS])


class _Rows(Chunk):
    def __init__(self, array: NDArray[Any], first: int) -> None:
        super().__init__(len(array))
        self._first = first
        if array.dtype.kind in "SU":
            self._hands = _strings(array)
        else:
            self._hands = self._from_masks(array.astype("<u8")) if array.ndim == 1 else self._from_ids(array)

    def _from_masks(self, masks: NDArray[np.uint64]) -> Texts:
        stray = masks & ~np.uint64(FULL_DECK | JOKERS)
        for row in np.flatnonzero(stray).tolist():
            self.faults[row] = str(fault_error(Problem.STRAY_BIT, int(stray[row]).bit_length() - 1))
        held = np.unpackbits(masks.view(np.uint8).reshape(-1, 8), axis=1, bitorder="little")[:, _BIT_OF_ID[::-1]]
        return _spelled(len(BITS) - 1 - np.nonzero(held)[1], held.sum(axis=1))

    def _from_ids(self, ids: NDArray[Any]) -> Texts:
        held = (ids >= 0) & (ids < len(TEXTS))
        wrong = ~held & (ids.astype(np.int64) != PAD)
        for row in np.flatnonzero(wrong.any(axis=1)).tolist():
            self.faults[row] = str(fault_error(Problem.BAD_ID, int(ids[row][wrong[row]][0])))
        for joker in JOKER_IDS:
            if (found := ids == joker).any():
                for row in np.flatnonzero(found.sum(axis=1) > 1).tolist():
                    self.faults[row] = str(fault_error(Problem.REPEATED, joker))
        return _spelled(ids[held], held.sum(axis=1))

    def texts(self, column: int) -> Texts:
        return self._hands

    def place(self, row: int) -> str:
        return f"row {self._first + row}"


def _spelled(ids: NDArray[Any], counts: NDArray[Any]) -> Texts:
    """Hands as text, from all their ids end to end and how many each has."""
    width = max(1, int(counts.max(initial=0)))
    text = np.zeros((len(counts), width, 3), np.uint8)
    if len(ids) == len(counts) * width:
        text[:] = _SPELLED.take(ids.astype(np.intp), axis=0).reshape(text.shape)
    else:
        text[np.arange(width) < counts[:, None]] = _SPELLED.take(ids.astype(np.intp), axis=0)
    text[np.arange(len(counts)), np.maximum(counts, 1) - 1, 2] = 0
    return _columns.from_fixed(text.reshape(len(counts), 3 * width))


def _strings(array: NDArray[Any]) -> Texts:
    if array.dtype.kind == "S" and not array.tobytes().isascii():
        array = np.char.decode(array, "utf-8", "replace")
    if array.ndim == 1:
        return numpy_texts(array)
    fields = [(b" " if place else b"", numpy_texts(column), Style.AS_IS) for place, column in enumerate(array.T)]
    return _columns.join(fields) if fields else texts_of([""] * len(array))


def _header(source: InputFile) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            read = npy.read_array_header_1_0 if npy.read_magic(source) == (1, 0) else npy.read_array_header_2_0
            shape, by_column, dtype = read(source)
    except (ValueError, TypeError, SyntaxError, TokenError):
        raise PokerError("this is not a .npy file, or its header is damaged") from None
    is_masks = len(shape) == 1 and dtype.kind == "u" and dtype.itemsize == 8
    fits = is_masks or (len(shape) == 2 and dtype.kind in "iu") or (len(shape) in (1, 2) and dtype.kind in "SU")
    if not fits or min(shape) < 0 or not dtype.itemsize or 0 in shape[1:]:
        wanted = "save an (n, k) array of ids, an (n,) uint64 array of masks, or an array of strings (not objects)"
        raise PokerError(f"an array of {dtype} with shape {shape} holds no hands: {wanted}")
    return shape, by_column, dtype


def open_npy(source: InputFile) -> Sheet:
    """Reads the rows in order, with no memory map, so that memory stays level."""
    shape, by_column, dtype = _header(source)
    total, width = shape[0], math.prod(shape[1:])
    check_width(width)
    if width * dtype.itemsize > MAX_LINE:
        raise PokerError(f"a row of the array is longer than the limit of {MAX_LINE:,} bytes")
    step, done = min(_CHUNK_ROWS, 4 * MAX_LINE // (width * dtype.itemsize)), 0
    file = source.seekable() if by_column else None
    origin = file.tell() if file else 0

    def read(first: int) -> NDArray[Any]:
        rows = min(step, total - first)
        if file is None:
            data = source.read(rows * width * dtype.itemsize)
        else:
            parts, end = [], file.seek(0, 2)
            for column in range(width):
                file.seek(min(end, origin + (column * total + first) * dtype.itemsize))
                parts.append(file.read(rows * dtype.itemsize))
            data = b"".join(parts)
        if len(data) < rows * width * dtype.itemsize:
            raise PokerError(f"the array is cut short: it should have {total:,} rows")
        return np.frombuffer(data, dtype).reshape((rows, *shape[1:]), order="F" if by_column else "C")

    top = read(0)

    def chunks(_: Needs) -> Iterator[Callable[[], Chunk]]:
        nonlocal done
        for done in range(0, total or 1, step):
            yield partial(_Rows, read(done) if done else top, done)

    return Sheet(["hand"], 1, sample_of(_Rows(top, 0), 1), chunks, lambda: (done, total))
