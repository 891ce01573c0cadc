"""Quotes that are part of a cell's text, and do not quote it.

`"nice" hand` is no quoted cell, yet the readers of CSV would drop its quotes. Nor do most programs that write TSV quote
anything, so there a cell may start with a quote that is never closed. Such a cell is put in proper quotes, here, and
every reader after that sees the same rows.
"""

import re
from typing import Final, NamedTuple

import numpy as np

from rankhands._base.text import Note
from rankhands._batch.looks import card_counts

_QUOTE: Final = ord('"')


class Dialect(NamedTuple):
    """How cells are parted."""

    delimiter: str
    """Empty for plain lines."""
    padded: bool = False
    """Whether spaces after a delimiter belong to it."""
    loose: bool = False
    """Whether the program that wrote it may have known nothing of quotes."""


def mended(data: bytes, dialect: Dialect, is_whole: bool, note: Note = lambda _: None) -> bytes:
    """Text that starts a row, with every cell that starts with a quote properly quoted. Doing it twice is harmless."""
    if not dialect.delimiter or b'"' not in data:
        return data
    end = len(data) if is_whole else max(data.rfind(b"\n"), data.rfind(b"\r")) + 1
    if _is_well_quoted(data[:end], dialect):
        return data
    delimiter = re.escape(dialect.delimiter.encode())
    cell_start = re.compile(rb'(?<![^%b\r\n])%b"' % (delimiter, b" *" * dialect.padded))
    # What lies within the quotes, the closing quote, and what follows that in the same cell.
    quoted = re.compile(rb'((?:[^"]++|"")*+)("?)([^%b\r\n]*)' % delimiter)
    unquoted = re.compile(rb"[^%b\r\n]*" % delimiter)
    parts, copied, place = [], 0, 0
    while opened := cell_start.search(data, place, end):
        cell = quoted.match(data, opened.end(), end)
        assert cell is not None
        inside, closed, after = cell[1], cell[2], cell[3].strip(b" ")
        spans_lines = b"\n" in inside or b"\r" in inside
        place = cell.end()
        if dialect.loose:
            is_text = after or (is_whole and not closed) or (spans_lines and _holds_hands(inside, dialect))
            if is_text and (rest := unquoted.match(data, opened.end(), end)):
                place = rest.end()
            if is_text and spans_lines and closed and not after:
                note("quotes with rows between them are read as text; --from csv reads all between as one cell")
        else:
            is_text = after and not spans_lines  # `blocks` refuses a quote that runs away over lines.
        if is_text:
            start = opened.end() - 1
            parts += [data[copied:start], b'"', data[start:place].replace(b'"', b'""'), b'"']
            copied = place
    return b"".join([*parts, data[copied:]])


def _is_well_quoted(data: bytes, dialect: Dialect) -> bool:
    """A quick test that most text passes: quotes come in pairs, each at the edges of a cell or beside another."""
    letters = np.frombuffer(b"\n" + data + b"\n", np.uint8)
    quotes = np.flatnonzero(letters == _QUOTE)
    is_edge = np.zeros(256, bool)
    is_edge[list(f'"\r\n{dialect.delimiter}'.encode())] = True
    if len(quotes) % 2 or not (is_edge[letters[quotes[::2] - 1]].all() and is_edge[letters[quotes[1::2] + 1]].all()):
        return False
    if not dialect.loose:
        return True
    line_ends = np.flatnonzero((letters == ord("\n")) | (letters == ord("\r")))
    return not (np.searchsorted(quotes, line_ends) % 2).any()  # After an odd number of quotes, one is open.


def _holds_hands(inside: bytes, dialect: Dialect) -> bool:
    """Whether what seems to be one cell of several lines is rows, since some of its own cells are cards."""
    text = inside.decode(errors="replace")
    cells = re.split(f"[{re.escape(dialect.delimiter)}\r\n]", text, maxsplit=1000)
    return dialect.delimiter in text and any(card_counts(cells))
