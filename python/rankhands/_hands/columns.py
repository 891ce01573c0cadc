"""Other libraries' columns, borrowed without importing those libraries or making an object for each row."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import accumulate
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from rankhands import _columns
from rankhands._base.errors import PokerError
from rankhands._columns import IdLists, Texts

_LONGEST_COPIED_TEXT = 256

_Chunk = TypeVar("_Chunk", Texts, IdLists)


class Chunks(Generic[_Chunk]):
    """An Arrow column, whose rows lie in any number of chunks."""

    def __init__(self, chunks: Sequence[_Chunk]) -> None:
        self._chunks: Sequence[_Chunk] = chunks
        self._starts = [0, *accumulate(map(len, chunks))]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, row: int) -> object:
        chunk, first, _ = next(self.pieces(row, row + 1))
        return chunk[first]

    def pieces(self, start: int, stop: int) -> Iterator[tuple[_Chunk, int, slice]]:
        """Each chunk with some of these rows, the first of its own that is wanted, and their places after `start`."""
        row = start
        while row < stop:
            number = bisect_right(self._starts, row) - 1
            end = min(stop, self._starts[number + 1])
            yield self._chunks[number], row - self._starts[number], slice(row - start, end - start)
            row = end

    def room_for_ids(self, start: int, stop: int) -> NDArray[np.uint8]:
        """An unfilled array that is wide enough for any of these rows."""
        widths = [chunk.width(first, rows.stop - rows.start) for chunk, first, rows in self.pieces(start, stop)]
        return np.empty((stop - start, max(widths, default=1)), np.uint8)


def arrow_chunks(column: Any) -> list[Any] | None:
    """The chunks of a column that offers text or lists of ids through the Arrow C interface; None for anything else."""
    dtype = getattr(column, "dtype", None)
    if isinstance(dtype, np.dtype) or getattr(dtype, "storage", None) == "python" or getattr(column, "ndim", 1) != 1:
        return None  # pandas would first have to copy these into Arrow.
    try:
        if str(getattr(dtype, "storage", "")).startswith("pyarrow"):
            column = getattr(column, "array", column).__arrow_array__()  # A Series has the interface from pandas 3.
        elif getattr(dtype, "name", None) == "category" and not hasattr(column, "__arrow_c_stream__"):
            column = import_module("pyarrow").array(column)
        if hasattr(column, "__arrow_c_array__"):
            capsules = column.__arrow_c_array__(None)
        elif hasattr(column, "__arrow_c_stream__"):
            capsules = (column.__arrow_c_stream__(None),)  # Polars 1.3 has no default for the requested schema.
        else:
            return None
    except (ImportError, NotImplementedError, TypeError, ValueError):  # No pyarrow, or values of mixed types.
        return None
    if len(capsules) == 1:
        try:
            return _columns.from_stream(*capsules)
        except PokerError:
            if hasattr(column, "__array__"):  # Polars 1.3 cannot stream its own categories.
                return None
            raise
    chunk = _columns.from_array(*capsules)
    return None if chunk is None else [chunk]


def numpy_texts(strings: NDArray[Any]) -> Texts:
    """A one-dimensional array of fixed-width strings, `S` or `U`."""
    strings = np.require(strings, strings.dtype.newbyteorder("="), ("C", "A"))
    if not strings.nbytes:
        return _columns.from_list([b""] * len(strings))
    data = strings.view(np.uint8)
    if strings.dtype.kind == "S":
        return _columns.from_fixed(data.reshape(len(strings), -1))
    narrow = np.empty(len(data) // 4, np.uint8)
    if _columns.narrow(data, 4, narrow) and narrow.max() < 0x80:
        return _columns.from_fixed(narrow.reshape(len(strings), -1))
    return _columns.from_wide(strings.view(np.uint32).reshape(len(strings), -1))


def fixed_width(strings: NDArray[Any]) -> NDArray[Any] | None:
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
