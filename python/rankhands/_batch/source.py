"""The bytes of the input: from a file or a pipe, unzipped, and as UTF-8 blocks of whole records."""

import codecs
import gzip
import os
import shutil
import stat
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import IO, Final, NamedTuple, cast

from rankhands import _columns
from rankhands._base.errors import PokerError, shown

MAX_LINE: Final = 1 << 20
"""In bytes. It is also how much is read at once, so that only the first record of a block can be longer."""

_HEAD = 1 << 12
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WINDOWS = [bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256)]


class Source:
    """An input whose first bytes can be looked at before it is read."""

    def __init__(self, file: IO[bytes], stack: ExitStack) -> None:
        self._file = self._stream = file
        self._stack = stack
        status = os.fstat(file.fileno())
        self._size = status.st_size if stat.S_ISREG(status.st_mode) else 0
        self._from_start = bool(self._size) and file.tell() == 0
        self.head = self._unread = file.read(_HEAD)
        if self.head.startswith(b"\x1f\x8b"):
            self._stream = cast("IO[bytes]", gzip.GzipFile(fileobj=_Replay(self.head, file), mode="rb"))
            self._unread = b""
            self.head = self._unread = self.read(_HEAD)

    def read(self, size: int = MAX_LINE, /) -> bytes:
        """`size` bytes; fewer only at the end."""
        known, self._unread = self._unread[:size], self._unread[size:]
        try:
            return known + self._stream.read(size - len(known))
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise PokerError(f"the gzip data is damaged or cut short: {error}") from None

    def seekable(self) -> IO[bytes]:
        """The input, where reading has got to, for a format not read in order. A pipe or gzip is copied to disk."""
        if self._stream is self._file and self._from_start:
            self._file.seek(-len(self._unread), os.SEEK_CUR)
            return self._file
        file = self._stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(self, file)
        file.seek(0)
        return file

    def done(self) -> tuple[int, int]:
        """Bytes read, and bytes in all; zeros for a pipe."""
        return (self._file.tell(), self._size) if self._size else (0, 0)


class _Replay:
    """A pipe with its first bytes put back."""

    def __init__(self, head: bytes, file: IO[bytes]) -> None:
        self._head, self._file = head, file

    def read(self, size: int, /) -> bytes:
        known, self._head = self._head[:size], self._head[size:]
        return known + self._file.read(size - len(known))

    def seek(self, place: int, /) -> int:
        raise OSError("a pipe cannot be rewound")


def utf8_pieces(source: Source, encoding: str | None) -> Iterator[bytes]:
    """The text, without a byte order mark, in pieces of at most `MAX_LINE` bytes. UTF-8 itself is not checked here."""
    encoding = encoding or _wide_encoding(source.head)
    if encoding is None:
        if source.head.startswith(codecs.BOM_UTF8):
            source.read(len(codecs.BOM_UTF8))
        yield from iter(lambda: source.read(MAX_LINE), b"")
        return
    try:
        "".encode(encoding)  # Refuses codecs that are not for text, too.
        decoder = codecs.getincrementaldecoder(encoding)()
    except (LookupError, ValueError):
        raise PokerError(f"unknown encoding {shown(encoding)}: try utf-8, utf-16, cp1252 or shift-jis") from None
    mark, piece = "\ufeff", b"?"
    while piece:
        piece = source.read(MAX_LINE // 4)
        try:
            text = decoder.decode(piece, final=not piece).removeprefix(mark).encode()
        except UnicodeError as error:
            raise PokerError(
                f"the text is not {encoding} ({getattr(error, 'reason', error)}): set --encoding"
            ) from None
        mark = ""
        if text:
            yield text


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) * 8 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return _WINDOWS[error.object[error.start]], error.start + 1


codecs.register_error("rankhands.windows", _as_windows)


def decoded(data: bytes) -> str:
    """UTF-8, with any byte that is not taken as Windows-1252."""
    return data.decode("utf-8", "rankhands.windows")


class Block(NamedTuple):
    """Whole records of valid UTF-8."""

    data: bytes
    line: int
    """The number of its first line."""


def blocks(
    pieces: Iterator[bytes], note: Callable[[str], None], line: int = 1, delimiter: str = "", padded: bool = False
) -> Iterator[Block]:
    """The text cut at line ends; with a delimiter, only at those outside quoted cells."""
    left, more = b"", True
    while more:
        piece = next(pieces, None)
        more, data = piece is not None, left + (piece or b"")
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
            yield Block(_valid(whole, note), line)
            line += _columns.count_lines(whole)


def _valid(data: bytes, note: Callable[[str], None]) -> bytes:
    try:
        if not data.isascii():
            data.decode()
    except UnicodeDecodeError:
        note("text that is not UTF-8 was read as Windows-1252; --encoding names another encoding")
        return decoded(data).encode()
    return data
