"""Text cut into blocks of whole records, which threads can read apart."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from rankhands import _columns
from rankhands._base.errors import PokerError
from rankhands._base.text import Note
from rankhands._batch.quotes import Dialect, mended

MAX_LINE: Final = 1 << 20
"""In bytes. It is also how much is read at once, so that only the first record of a block can be longer."""
_LINES: Final = Dialect("")


class Block(NamedTuple):
    """Whole records of valid UTF-8."""

    data: bytes
    line: int
    """The number of its first line."""


def blocks(
    pieces: Iterator[bytes], line: int = 1, dialect: Dialect = _LINES, note: Note = lambda _: None
) -> Iterator[Block]:
    """The text cut at line ends; with a delimiter, only at those outside quoted cells."""
    delimiter, padded = dialect.delimiter, dialect.padded
    left, more = b"", True
    while more:
        piece = next(pieces, None)
        more = piece is not None
        data = mended(left + (piece or b""), dialect, is_whole=not more, note=note)
        first, last, quote, runaway = _columns.find_records(data, ord(delimiter or "\0"), padded)
        too_long = (first or len(data)) - 1 > MAX_LINE
        if quote and (runaway or not more or (too_long and not first)):
            opened = line + _columns.count_lines(data[:quote])
            within = f" within the limit of {MAX_LINE:,} bytes a line" if too_long else ""
            raise PokerError(f"line {opened}: a cell opens with a quote that is not closed{within}")
        if too_long:
            raise PokerError(f"line {line} is longer than the limit of {MAX_LINE:,} bytes")
        if not more:
            last = len(data)
        elif last == len(data) and data.endswith(b"\r"):  # Its line feed may be in the next piece.
            last = _columns.find_records(data[:-1], ord(delimiter or "\0"), padded)[1]
        whole, left = data[:last], data[last:]
        if whole:
            yield Block(whole, line)
            line += _columns.count_lines(whole)
