"""Opens a table of any format."""

import re
from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from rankhands._base.errors import PokerError, shown
from rankhands._base.text import Source, utf8_pieces
from rankhands._batch.blocks import MAX_LINE
from rankhands._batch.dialect import Dialect, find_dialect
from rankhands._batch.formats import require_arrow
from rankhands._batch.read_json import open_json
from rankhands._batch.read_npy import open_npy
from rankhands._batch.read_text import open_cells
from rankhands._batch.sheet import Sheet

_SIGNATURES = {b"PAR1": "parquet", b"\x93NUMPY": "npy"}
_OTHER_FILES = {
    b"PK\x03\x04": "a workbook: save the sheet as CSV",
    b"\xd0\xcf\x11\xe0": "an Excel workbook: save the sheet as CSV",
    b"ARROW1": "an Arrow IPC file: save it as Parquet",
    b"\x28\xb5\x2f\xfd": "compressed with zstd: pipe it in, unpacked",
}


class Reading(NamedTuple):
    """What the user said of the input. None leaves a thing to be found out."""

    format: str | None = None
    delimiter: str | None = None
    header: bool | None = None
    encoding: str | None = None


def open_table(source: Source, announced: str | None, asked: Reading, note: Callable[[str], None]) -> Sheet:
    """`announced` is the format that the file's name gives; its first bytes count for more."""
    signed = next((kind for start, kind in _SIGNATURES.items() if source.head.startswith(start)), None)
    kind = asked.format or signed or announced
    if not source.head:
        raise PokerError("it is empty")
    for start, what in _OTHER_FILES.items():
        if source.head.startswith(start):
            raise PokerError(f"this is {what}")
    if kind == "npy":
        return open_npy(source)
    if kind == "parquet":
        require_arrow()
        from rankhands._batch.read_parquet import open_parquet

        return open_parquet(source)

    pieces = utf8_pieces(
        source, lambda text: note(f"{text}; --encoding names another encoding"), asked.encoding, MAX_LINE
    )
    first = next(pieces, b"")
    if kind == "jsonl" or (not asked.format and re.match(rb'\s*(\[\s*)?\{\s*"', first)):
        return open_json(source, chain([first], pieces))
    if first.count(b"\0", 0, 1000) > 20:
        raise PokerError("this is neither text nor Parquet nor .npy")
    if len(first) >= MAX_LINE and b"\n" not in first and b"\r" not in first:
        raise PokerError(f"line 1 is longer than the limit of {MAX_LINE:,} bytes")
    delimiter = _delimiter(asked.delimiter)
    dialect = Dialect("") if asked.format == "lines" else find_dialect(first.decode(errors="ignore"), kind, delimiter)
    return open_cells(source, first, pieces, dialect, asked.header, note)


def _delimiter(given: str | None) -> str | None:
    delimiter = "\t" if given in ("tab", "\\t") else given
    if delimiter is not None and (len(delimiter) != 1 or not delimiter.isascii() or delimiter in '"\r\n\0'):
        raise PokerError(f"--delimiter is {shown(given)}, but must be one ASCII character, or tab")
    return delimiter
