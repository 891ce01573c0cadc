"""Excel and OpenDocument workbooks, through calamine, which holds the whole sheet in memory."""

import datetime
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import IO, Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from rankhands._base.errors import PokerError, shown, unknown_name
from rankhands._base.text import InputFile, Note
from rankhands._batch.dialect import Record, find_start
from rankhands._batch.looks import card_counts
from rankhands._batch.sheet import SAMPLE_ROWS, Chunk, Needs, Sheet, blank_rows, check_width, texts_of
from rankhands._batch.workbook_errors import broken_cells
from rankhands._columns import Texts

_CHUNK_ROWS = 1 << 13
_EXACT = 10**15
"""A spreadsheet keeps every number as a float, and fifteen digits of it."""


def _as_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() and abs(value) < _EXACT else f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ")
    return str(value)


class _Rows(Chunk):
    def __init__(self, rows: list[list[Any]], above: int, width: int) -> None:
        super().__init__(len(rows))
        self._above = above
        self._columns = [texts_of(_as_text(row[column]) for row in rows) for column in range(width)]

    def texts(self, column: int) -> Texts:
        return self._columns[column]

    def place(self, row: int) -> str:
        return f"row {self._above + row + 1}"

    def empty(self) -> NDArray[np.bool_]:
        return blank_rows(self._columns)


def _top(rows: list[list[Any]]) -> list[Record]:
    """The first rows that are not empty."""
    records = (Record(above, list(map(_as_text, row))) for above, row in enumerate(rows))
    return list(islice((record for record in records if record.filled), SAMPLE_ROWS))


def _rows_of(book: CalamineWorkbook, name: str) -> list[list[Any]]:
    rows: list[list[Any]] = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
    return rows


def _chosen_sheet(book: CalamineWorkbook, asked: str | None, note: Note) -> tuple[str, list[list[Any]]]:
    """The name and rows of the sheet that was named, or else of the only one with cards."""
    names = book.sheet_names
    if asked is not None:
        by_number = {str(number): name for number, name in enumerate(names, 1)}
        name = (by_number | {name.casefold(): name for name in names}).get(asked.casefold())
        if name is None:
            raise unknown_name("sheet", asked, names)
        return name, _rows_of(book, name)
    visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
    sheets = {name: _rows_of(book, name) for name in names}
    filled = [name for name in names if sheets[name]]
    if len(filled) < 2:
        return (filled[0], sheets[filled[0]]) if filled else ("", [])
    with_cards = [name for name in filled if name in visible and any(_has_cards(row) for row in _top(sheets[name]))]
    if len(with_cards) != 1:
        raise PokerError(f"it has the sheets {', '.join(map(shown, with_cards or filled))}: name one with --sheet")
    others = ", ".join(shown(name) for name in filled if name not in with_cards)
    note(f"the sheet {shown(with_cards[0])} is read, and {others} left out; --sheet names another")
    return with_cards[0], sheets[with_cards[0]]


def _read(file: IO[bytes], asked: str | None, note: Note) -> list[list[Any]]:
    """The chosen sheet's rows, all of one length, with text such as `#REF!` in the cells that have no value."""
    name, rows = _chosen_sheet(CalamineWorkbook.from_filelike(file), asked, note)
    if broken := broken_cells(file, name):
        width = max(len(rows[0]) if rows else 0, 1 + max(cell.column for cell in broken))
        check_width(width)
        rows += [[] for _ in range(len(rows), 1 + max(cell.row for cell in broken))]
        for row in rows:
            row += [""] * (width - len(row))
        for cell in broken:
            rows[cell.row][cell.column] = cell.text
    return rows


def _has_cards(row: Record) -> bool:
    return any(card_counts(row.cells))


def open_workbook(source: InputFile, sheet: str | None, has_header: bool | None, note: Note) -> Sheet:
    """One sheet, with every cell as text. Rows count from 1, as the spreadsheet shows them."""
    try:
        rows = _read(source.seekable(), sheet, note)
    except (CalamineError, BadZipFile, ParseError) as error:
        raise PokerError(f"the workbook cannot be read: {error}") from None
    start = find_start(_top(rows), has_header)
    start.announce(has_header, note)
    width, done = len(rows[0]), 0
    above = start.rows[0].above if start.rows else len(rows)

    def chunks(_: Needs) -> Iterator[Callable[[], Chunk]]:
        nonlocal done
        for done in range(above, max(len(rows), above + 1), _CHUNK_ROWS):
            yield partial(_Rows, rows[done : done + _CHUNK_ROWS], done, width)

    return Sheet(start.header, width, [row.cells for row in start.rows], chunks, lambda: (done, len(rows)))
