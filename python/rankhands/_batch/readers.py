"""Opens a table of any format."""

import os
import re
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from rankhands._base.errors import PokerError, shown
from rankhands._base.file_kinds import FileKind, kind_of, refuse_other_kinds
from rankhands._base.text import InputFile, Note, sources, utf8_pieces
from rankhands._batch.blocks import MAX_LINE
from rankhands._batch.dialect import find_dialect
from rankhands._batch.formats import require_library
from rankhands._batch.quotes import Dialect
from rankhands._batch.read_text import open_cells
from rankhands._batch.sheet import Sheet

_BINARY = {FileKind.PARQUET: "parquet", FileKind.NPY: "npy", FileKind.ARROW: "arrow", FileKind.WORKBOOK: "excel"}
_OBJECTS = re.compile(rb'\s*(\[\s*)?\{\s*"')
_JSON_LINE = re.compile(rb'^\s*[{\["]', re.MULTILINE)
_LIST_OF_HANDS = re.compile(rb'\s*\[\s*["\[]')


class Reading(NamedTuple):
    """What the user said of the input. None leaves a thing to be found out."""

    format: str | None = None
    delimiter: str | None = None
    header: bool | None = None
    encoding: str | None = None
    sheet: str | None = None


def open_table(source: InputFile, announced: str | None, asked: Reading, note: Note) -> Sheet:
    """`announced` is the format that the file's name gives; its first bytes count for more."""
    if not source.head:
        raise PokerError("it is empty")
    found = kind_of(source.head)
    if not (asked.format or asked.encoding):
        refuse_other_kinds(source.head, FileKind.TABLE, *_BINARY)
    signed = _BINARY.get(found) if isinstance(found, FileKind) else None
    if signed and asked.format and asked.format != signed:
        raise PokerError(f"this is not {asked.format}, but {signed}: leave out --from")
    # Programs export text under the name .xls, since Excel opens it all the same.
    kind = asked.format or signed or (None if announced == "excel" else announced)
    if asked.sheet is not None and kind != "excel":
        raise PokerError("--sheet is for a workbook, and this is not one")
    require_library(kind)
    if kind == "npy":
        from rankhands._batch.read_npy import open_npy

        return open_npy(source)
    if kind == "excel":
        from rankhands._batch.read_workbook import open_workbook

        return open_workbook(source, asked.sheet, asked.header, note)
    if kind in ("parquet", "arrow"):
        from rankhands._batch.read_arrow import open_ipc, open_parquet

        return open_parquet(source) if kind == "parquet" else open_ipc(source)
    return _open_text(source, kind, asked, note)


def _open_text(source: InputFile, kind: str | None, asked: Reading, note: Note) -> Sheet:
    def note_encoding(text: str) -> None:
        note(f"{text}; --encoding names another encoding")

    pieces = utf8_pieces(source, note_encoding, asked.encoding, MAX_LINE)
    first = next(pieces, b"")
    may_be_json = _JSON_LINE.search(first, 0, 1000)
    is_json = kind == "jsonl" or (kind == "json" and may_be_json) or (not asked.format and _OBJECTS.match(first))
    if is_json or (kind is None and _LIST_OF_HANDS.match(first)):
        from rankhands._batch.json_documents import as_lines, is_document
        from rankhands._batch.read_json import open_json

        if is_document(first, kind == "jsonl"):
            return open_json(source, as_lines(chain([first], pieces), note), "row")
        if is_json:
            return open_json(source, chain([first], pieces), "line")
    if first.count(b"\0", 0, 1000) > 20:
        raise PokerError("this is not text")
    if len(first) >= MAX_LINE and b"\n" not in first and b"\r" not in first:
        raise PokerError(f"line 1 is longer than the limit of {MAX_LINE:,} bytes")
    delimiter = _delimiter(asked.delimiter)
    dialect = Dialect("") if asked.format == "lines" else find_dialect(first, kind, delimiter)
    if asked.format == "csv":
        dialect = dialect._replace(loose=False)
    return open_cells(source, first, pieces, dialect, asked.header, note)


def _delimiter(given: str | None) -> str | None:
    delimiter = "\t" if given in ("tab", "\\t") else given
    if delimiter is not None and (len(delimiter) != 1 or not delimiter.isascii() or delimiter in '"\r\n\0'):
        raise PokerError(f"--delimiter is {shown(given)}, but must be one ASCII character, or tab")
    return delimiter


def open_parts(folder: Path, note: Note) -> Sheet:
    """A folder of Parquet files, as Spark, Dask and DuckDB write a table. Names that start with `_` are their own."""
    parts: list[str] = []
    others: list[str] = []
    for source in sources(folder, lambda name: not re.search(r"(^|[/\\])_[^=/\\]*([/\\]|$)", _within(folder, name))):
        name = _within(folder, source.name)
        is_parquet = kind_of(source.head) == FileKind.PARQUET or name.lower().endswith((".parquet", ".pq"))
        (parts if is_parquet else others).append(name)
    if not parts:
        hint = f", such as {shown(others[0])}" if others else ""
        raise PokerError(f"a folder is read only if it holds Parquet files: name one file{hint}")
    if others:
        note(f"{len(others):,} of the folder's files left out, for not being Parquet; first, {shown(others[0])}")
    require_library("parquet")
    from rankhands._batch.read_arrow import open_folder

    return open_folder(str(folder), parts)


def _within(folder: Path, name: str) -> str:
    return os.path.relpath(name, folder)
