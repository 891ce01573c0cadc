"""The one way to open input: a file, a pipe, bytes, a folder or a zip archive, unpacked and decoded as it is read.

for source in sources("hands.zip"):
    for line in open_text(source, note=print):
        ...
"""

import codecs
import io
import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path, PurePath
from typing import IO, TYPE_CHECKING, Any, Final, TypeAlias

from rankhands._base.errors import PokerError, shown

if TYPE_CHECKING:
    import zipfile

Note: TypeAlias = Callable[[str], None]
"""Is told of whatever was assumed or left out."""
Input: TypeAlias = str | os.PathLike[str] | bytes | IO[bytes]
"""A path, a file's whole content, or a buffered stream, which is left open."""

PACKED: Final = (".gz", ".bz2", ".xz", ".zip")
_HEAD_BYTES: Final = 1 << 12
_MOST_ARCHIVES: Final = 3
"""One inside another. An archive can be made to hold itself."""
_PACKINGS: Final = {
    "gzip": (rb"\x1f\x8b", "gzip"),
    "bzip2": (rb"BZh[1-9](1AY&SY|\x17rE8P)", "bz2"),
    "xz": (rb"\xfd7zXZ\0", "lzma"),
}
"""How each starts, and the module that opens it. Most files are plain, so those are imported late."""
# UTF-32 comes first, since its little-endian mark starts with UTF-16's.
_MARKS: Final = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}
_WINDOWS: Final = [bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256)]


def _damage() -> tuple[type[Exception], ...]:
    """What broken packing may raise."""
    import lzma
    import zipfile
    import zlib

    return OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile


class _Pieces(io.RawIOBase):
    """A stream of some bytes that are at hand, and then of whatever `more` gives."""

    def __init__(self, more: Callable[[], bytes], first: bytes = b"") -> None:
        self._more, self._left = more, memoryview(first)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        left = self._left or memoryview(self._more())
        size = min(len(left), len(buffer))
        buffer[:size], self._left = left[:size], left[size:]
        return size


class InputFile:
    """The bytes of one file, unpacked. One that cannot be opened raises when it is first looked at."""

    def __init__(self, name: str, opener: Callable[[], Any], packing: str = "") -> None:
        self.name, self._packing = name, packing
        self._stack, self._size, self._head, self._unread = ExitStack(), 0, b"", b""
        self.fault: OSError | PokerError | None = None
        try:
            with self._unpacking():
                self._open(self._stack.enter_context(opener()))
        except (OSError, PokerError) as error:
            self.fault = error
        except (ValueError, RuntimeError) as error:  # A null in a path; a zip with a password or an unknown method.
            self.fault = PokerError("it needs a password: unpack it" if "password" in str(error) else str(error))

    def _open(self, file: IO[bytes]) -> None:
        self._file = self._stream = file
        try:
            status = os.fstat(file.fileno())
            self._size = status.st_size if stat.S_ISREG(status.st_mode) and file.tell() == 0 else 0
        except io.UnsupportedOperation:
            self._size = 0
        head = file.read(_HEAD_BYTES)
        for packing, (start, module) in _PACKINGS.items():
            if re.match(start, head):
                self._packing = packing
                unpack = import_module(module).open
                self._stream = unpack(io.BufferedReader(_Pieces(partial(file.read, 1 << 16), head)))
                head = self._stream.read(_HEAD_BYTES)
                break
        self._head = self._unread = head

    @contextmanager
    def _unpacking(self) -> Iterator[None]:
        try:
            yield
        except _damage() as error:
            if not self._packing or getattr(error, "errno", None):  # The disk's fault, and not the data's.
                raise
            raise PokerError(f"the {self._packing} data is damaged or cut short: {error}") from None

    @property
    def head(self) -> bytes:
        """The first few thousand bytes, however far reading has got."""
        if self.fault:
            raise self.fault
        return self._head

    def read(self, size: int = 1 << 20, /) -> bytes:
        """The next `size` bytes; fewer only at the end."""
        if self.fault:
            raise self.fault
        known, self._unread = self._unread[:size], self._unread[size:]
        with self._unpacking():
            return known + self._stream.read(size - len(known))

    def seekable(self) -> IO[bytes]:
        """The input, where reading has got to, for a format not read in order. All but a plain file is copied."""
        if self._size and self._stream is self._file:
            self._file.seek(-len(self._unread), os.SEEK_CUR)
        else:
            import shutil
            import tempfile

            copy = self._stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            shutil.copyfileobj(self, copy)
            self._file = self._stream = copy
            self._size, self._packing = copy.tell(), ""
            copy.seek(0)
        self._unread = b""
        return self._file

    def done(self) -> tuple[int, int]:
        """Bytes read, and bytes in all; zeros for a pipe."""
        return (self._file.tell(), self._size) if self._size else (0, 0)

    def close(self) -> None:
        """Closes what it opened."""
        self._stack.close()


def sources(given: Input, wanted: Callable[[str], bool] = bool) -> Iterator[InputFile]:
    """A file itself, or those in a folder or a zip archive, in natural order. Each is closed when the next is taken.

    Of the files in a folder or an archive, the hidden ones are passed over, and `wanted` is asked about each other's
    name. A member of an archive is named as in `hands.zip/monday.txt`; a stream and bytes are named `-`.
    """
    if isinstance(given, bytes):
        yield from _expanded(InputFile("-", partial(io.BytesIO, given)), wanted)
    elif not isinstance(given, str | os.PathLike):
        yield from _expanded(InputFile("-", partial(_borrowed, given)), wanted)
    elif os.path.isdir(given):  # noqa: PTH112  Unlike Path.is_dir, this never raises.
        inside = [str(path.relative_to(given)) for path in Path(given).rglob("*") if path.is_file()]
        for path in _chosen(os.fspath(given), inside, wanted).values():
            yield from sources(path, wanted)
    else:
        yield from _expanded(InputFile(os.fspath(given), partial(open, given, "rb")), wanted)


@contextmanager
def _borrowed(file: IO[bytes]) -> Iterator[IO[bytes]]:
    yield file


def _chosen(parent: str, names: list[str], wanted: Callable[[str], bool]) -> dict[str, str]:
    """The full name of each file that is to be read, with `part-2` before `part-10`."""

    def natural(name: str) -> list[str]:
        return [part.rjust(20, "0") if part.isdigit() else part for part in re.split(r"([0-9]+)", name)]

    seen = [name for name in names if not re.search(r"(^|[/\\])(\.[^./\\]|__MACOSX/)", name)]
    full = {name: os.path.join(parent, name.lstrip("/")) for name in sorted(seen, key=natural)}  # noqa: PTH118
    return {name: path for name, path in full.items() if wanted(path)}


def _expanded(source: InputFile, wanted: Callable[[str], bool], depth: int = 0) -> Iterator[InputFile]:
    with closing(source):
        archive = _archive(source) if depth < _MOST_ARCHIVES else None
        if archive is None:
            yield source
            return
        members = [name for name in archive.namelist() if not name.endswith("/")]
        for member, name in _chosen(source.name, members, wanted).items():
            yield from _expanded(InputFile(name, partial(archive.open, member), "zip"), wanted, depth + 1)


def _archive(source: InputFile) -> "zipfile.ZipFile | None":
    """The zip archive that a file is. A workbook or a document is zipped too, but is one file to its owner."""
    if source.fault or not source.head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return None
    import zipfile

    try:
        file = source.seekable()
        archive = zipfile.ZipFile(file)
    except (*_damage(), ValueError, NotImplementedError) as error:  # type: ignore[misc]
        source.fault = PokerError(f"the zip data is damaged or cut short: {error}")
        return None
    file.seek(0)
    return None if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()) else archive


@contextmanager
def one_source(given: Input) -> Iterator[InputFile]:
    """A file, or the only one in a zip archive."""
    if isinstance(given, str | os.PathLike) and os.path.isdir(given):  # noqa: PTH112
        raise PokerError("it is a folder: name a file")
    names: list[str] = []

    def first_only(name: str) -> bool:
        names.append(PurePath(name).name)
        return len(names) == 1

    with closing(sources(given, first_only)) as found:  # type: ignore[type-var]
        source = next(found, None)
        if source is None or len(names) > 1:
            raise PokerError(f"the zip archive holds {len(names) or 'no'} files: unpack it, and name one")
        yield source


def extension(name: str) -> str:
    """What a name says its content is: `csv` for `Hands.CSV.gz`."""
    path = PurePath(name.lower())
    return PurePath(path.stem).suffix[1:] if path.suffix in PACKED else path.suffix[1:]


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return _WINDOWS[error.object[error.start]], error.start + 1


codecs.register_error("rankhands.windows", _as_windows)


def encoding_of(head: bytes) -> str:
    """From a byte order mark, or from the zero that UTF-16 puts beside each plain letter; else UTF-8."""
    for encoding, marks in _MARKS.items():
        if head.startswith(marks):
            return encoding
    even, odd = head[::2].count(0), head[1::2].count(0)
    if (head[:2].count(0) == 1 or max(even, odd) > len(head) / 4) and min(even, odd) * 8 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


def utf8_pieces(source: InputFile, note: Note, encoding: str | None = None, size: int = 1 << 16) -> Iterator[bytes]:
    """The text as valid UTF-8 without a byte order mark, at most `size` bytes at a time.

    An `encoding` that is given must fit. Otherwise, bytes that are not UTF-8 are taken for Windows-1252, with a note.
    """
    name = encoding or encoding_of(source.head)
    try:
        "".encode(name)  # Refuses codecs that are not for text, too.
        decoder = codecs.getincrementaldecoder(name)()
    except (LookupError, ValueError):
        raise PokerError(f"unknown encoding {shown(name)}: try utf-8, utf-16, cp1252 or shift-jis") from None

    def as_utf8(piece: bytes) -> bytes:
        if name == "utf-8" and piece.isascii() and not decoder.getstate()[0]:
            return piece
        state = decoder.getstate()
        try:
            return decoder.decode(piece, final=not piece).encode()
        except UnicodeError as error:
            if encoding:
                raise PokerError(
                    f"the text is not {name} ({getattr(error, 'reason', error)}): set --encoding"
                ) from None
        decoder.setstate(state)
        decoder.errors = "rankhands.windows" if name == "utf-8" else "replace"
        note(f"text that is not {name.upper()} was read as {'Windows-1252' if name == 'utf-8' else 'unknown letters'}")
        return as_utf8(piece)

    mark, piece = codecs.BOM_UTF8, b"?"
    while piece:
        piece = source.read(size)
        text, mark = as_utf8(piece).removeprefix(mark), b""
        for start in range(0, len(text), size):
            yield text[start : start + size]


def open_text(source: InputFile, note: Note, encoding: str | None = None) -> IO[str]:
    """The text as a stream, with every kind of line end read as a line feed."""
    pieces = utf8_pieces(source, note, encoding)
    return io.TextIOWrapper(io.BufferedReader(_Pieces(partial(next, pieces, b"")), 1 << 16), "utf-8")
