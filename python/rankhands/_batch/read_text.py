"""Plain lines, CSV and TSV.

Arrow reads each block whose rows are all of one width. Any other block, or a small one, or all of them where pyarrow
is not installed, goes to the standard library's reader, which also finds the line of a bad row.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rankhands import _columns
from rankhands._base.text import InputFile, Note
from rankhands._batch.blocks import MAX_LINE, Block, blocks
from rankhands._batch.dialect import filled_rows, find_start, records
from rankhands._batch.formats import has_arrow
from rankhands._batch.looks import card_counts
from rankhands._batch.quotes import Dialect, mended
from rankhands._batch.sheet import Chunk, Needs, Sheet, blank_rows, check_width, keys_of, texts_of
from rankhands._columns import Texts

FEW_BYTES = 1 << 16
"""A block smaller than this is read before pyarrow could be imported."""

_LINE = re.compile(rb"[^\r\n]*(?:\r\n?|\n|\Z)")


class _Shape(NamedTuple):
    dialect: Dialect
    width: int
    written: int
    """How many cells most rows have, with any blank ones at the end."""
    fewest: int
    """How many a row must have to reach its cards."""


class _Lines(Chunk):
    def __init__(self, block: Block, trim: bool) -> None:
        self._lines, self._first = _columns.from_lines(block.data, trim), block.line
        super().__init__(len(self._lines))

    def texts(self, column: int) -> Texts:
        return self._lines

    def place(self, row: int) -> str:
        return f"line {self._first + row}"

    def empty(self) -> NDArray[np.bool_]:
        return blank_rows([self._lines])


class _Cells(Chunk):
    def __init__(self, block: Block, shape: _Shape) -> None:
        super().__init__(0)
        self._block, self._shape = block, shape
        self._arrays: list[Any] = []
        by_arrow = self._read_by_arrow() if len(block.data) >= FEW_BYTES and has_arrow() else None
        self._columns = by_arrow or self._read_by_row()
        self.rows = len(self._columns[0])

    def _read_by_arrow(self) -> list[Texts] | None:
        from rankhands._batch.arrays import read_cells, texts_in

        dialect, width, written, _ = self._shape
        arrays = read_cells(self._block.data, dialect.delimiter, dialect.padded, max(width, written))
        if arrays is None or any(keys_of(texts_in(extra)).any() for extra in arrays[width:]):
            return None
        self._arrays = arrays
        return list(map(texts_in, arrays[:width]))

    def _read_by_row(self) -> list[Texts]:
        dialect, width, _, fewest = self._shape
        rows = [cells for _, cells in records(self._block.data.decode(), dialect) if cells]
        for row, cells in enumerate(rows):
            if len(cells) == width:
                continue
            extra = any(map(str.strip, cells[width:]))
            if extra or len(cells) < fewest:
                hint = f": put quotes round a cell that holds {dialect.delimiter!r}" if extra else ""
                has = f"{len(cells):,} cell{'s' * (len(cells) > 1)}"
                self.faults[row] = f"the row has {has}, but the table has {width}{hint}"
            cells[width - 1 :] = [dialect.delimiter.join(cells[width - 1 :])] if extra else cells[width - 1 : width]
        return [texts_of(cells[column] if column < len(cells) else "" for cells in rows) for column in range(width)]

    def texts(self, column: int) -> Texts:
        return self._columns[column]

    def arrow(self, column: int) -> Any:
        return self._arrays[column] if self._arrays else None

    def place(self, row: int) -> str:
        lines = (above for above, cells in records(self._block.data.decode(), self._shape.dialect) if cells)
        return f"line {self._block.line + next(islice(lines, row, None))}"

    def empty(self) -> NDArray[np.bool_]:
        return blank_rows(self._columns)


def _chunk(block: Block, shape: _Shape) -> Chunk:
    delimiter, padded, _ = shape.dialect
    if not delimiter:
        return _Lines(block, trim=True)
    if shape.width == 1 and not padded and b'"' not in block.data and delimiter.encode() not in block.data:
        return _Lines(block, trim=False)
    return _Cells(block, shape)


def open_cells(
    source: InputFile,
    first: bytes,
    pieces: Iterator[bytes],
    dialect: Dialect,
    has_header: bool | None,
    note: Note,
) -> Sheet:
    """A table of text, whose `first` piece has been read."""
    top = mended(first, dialect, is_whole=len(first) < MAX_LINE // 8).decode(errors="ignore")
    start = find_start(filled_rows(top, dialect), has_header)
    start.announce(has_header, note)
    written = Counter(len(row.cells) for row in start.rows).most_common(1)[0][0] if start.rows else 0
    cells = [cell for row in start.rows for cell in row.cells if cell.strip()]
    any_size = start.header is None and 10 * card_counts(cells).count(1) >= 9 * len(cells)
    width = _width(start.header, [row.reach for row in start.rows], written, any_size)
    check_width(width)

    def chunks(needs: Needs) -> Iterator[Callable[[], Chunk]]:
        skipped = sum(len(line[0]) for line in islice(_LINE.finditer(first), start.above))
        shape = _Shape(dialect, width, written, 0 if any_size else max(needs.cards) + 1)
        rest = blocks(chain([first[skipped:]], pieces), start.above + 1, dialect, note)
        for block in chain([next(rest, Block(b"", 1))], rest):
            yield partial(_chunk, block, shape)

    names = None if start.header is None else _padded(start.header, width)
    sample = [_padded(row.cells, width) for row in start.rows]
    return Sheet(
        names, width, sample, chunks, source.done, is_small=0 < source.done()[1] < FEW_BYTES and len(first) < FEW_BYTES
    )


def _width(header: list[str] | None, reaches: list[int], written: int, any_size: bool) -> int:
    """The number of columns, without any at the end that have neither a name nor a value."""
    if header is None:
        return max(reaches if any_size else (min(reach, written) for reach in reaches))
    named = max((place for place, name in enumerate(header, 1) if name), default=1)
    return max([named, *(min(reach, len(header)) for reach in reaches)])


def _padded(cells: list[str], width: int) -> list[str]:
    return cells[:width] + [""] * (width - len(cells))
