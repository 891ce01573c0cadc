"""A night's log as a file: one JSON object a line, each on the disk before play goes on.

docs/reference/night-log.md has the format.
"""

import errno
import json
import os
import stat
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from io import BytesIO
from pathlib import Path
from typing import IO, Any, Final, NamedTuple, Self

from rankhands._base.errors import PokerError, shown
from rankhands._base.file_kinds import FileKind, refuse_other_kinds

_LONGEST_LINE: Final = 1 << 20
_BOM: Final = b"\xef\xbb\xbf"


class LogError(PokerError):
    """A log cannot be read. The message names the line."""


class LogTakenError(PokerError):
    """A new log would overwrite a file, or another process is writing to it."""


class LogLine(NamedTuple):
    """One record, and where it stands."""

    number: int
    record: dict[str, Any]


class LogReader:
    """The records of a log. A last line that a crash cut short is left out, and noted in `torn`."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self._file, self.name = file, name
        self.torn: int | None = None
        self.whole_bytes = 0
        self.ends_a_line = True

    def fault(self, number: int, problem: object) -> LogError:
        """The error for one line."""
        return LogError(f"{self.name}, line {number}: {problem}")

    def __iter__(self) -> Iterator[LogLine]:
        for number, raw in enumerate(iter(lambda: self._file.readline(_LONGEST_LINE), b""), 1):
            if number == 1 and raw.startswith((b"\xff\xfe", b"\xfe\xff")):
                raise self.fault(number, "the file is UTF-16, but a log is UTF-8: save it as that")
            if len(raw) == _LONGEST_LINE:
                raise self.fault(number, "it is far too long to be part of a night's log")
            text = raw.removeprefix(_BOM).strip()
            if not raw.endswith(b"\n") and _is_torn(text):
                self.torn = number
                return
            self.whole_bytes += len(raw)
            self.ends_a_line = raw.endswith(b"\n")
            if text:
                yield LogLine(number, self._parsed(number, text))

    def _parsed(self, number: int, text: bytes) -> dict[str, Any]:
        try:
            record = json.loads(text.decode(), parse_float=Decimal, object_pairs_hook=_each_key_once)
        except PokerError as error:
            raise self.fault(number, error) from None
        except (ValueError, ArithmeticError, RecursionError):
            record = None
        if record is None and b"}\r{" in text:
            raise self.fault(number, "its records are parted by carriage returns, but a log has line feeds")
        if not isinstance(record, dict):
            if number == 1:
                self._name_other_kind(text)
            problem = "this is not a night's log" if number == 1 else "the log is damaged"
            raise self.fault(number, f"{problem}: {shown(text[:99].decode(errors='replace'), 40)} is not a JSON object")
        return record

    def _name_other_kind(self, first_line: bytes) -> None:
        try:
            refuse_other_kinds(first_line + b"\n" + self._file.read(4096), FileKind.NIGHT_LOG)
        except PokerError as error:
            raise self.fault(1, error) from None


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise PokerError(f"{shown(key)} is given twice")
        found[key] = value
    return found


def _is_torn(text: bytes) -> bool:
    """Whether this is the start of a record and no more. A power cut may leave zeros in place of the rest."""
    start = text.rstrip(b"\0")
    if not start.startswith(b"{"):
        return bool(text) and not start
    try:
        _, end = json.JSONDecoder().raw_decode(start.decode(errors="replace"))
    except (ValueError, RecursionError):
        return b"\r" not in start
    return start != text and end == len(start)


class LogFile:
    """A log that this process alone may write, until it closes it or dies."""

    def __init__(self, path: Path, flags: int) -> None:
        self.path = path
        # Only its owner may read it, for it holds the cards that are still to be dealt.
        self._file = os.fdopen(os.open(path, flags | os.O_RDWR | getattr(os, "O_BINARY", 0), 0o600), "r+b", 0)
        try:
            if not stat.S_ISREG(os.fstat(self._file.fileno()).st_mode):
                raise PokerError(f"{path} is not an ordinary file, and so cannot hold a log")
            if not _lock(self._file.fileno()):
                raise LogTakenError(f"{path} is in use: another rank-hands play is writing to it")
        except BaseException:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, *, overwrite: bool = False) -> Self:
        """A new log. A file that holds anything is kept, unless `overwrite` is set."""
        log = cls(path, os.O_CREAT)
        if log._file.seek(0, os.SEEK_END) and not overwrite:
            log.close()
            raise LogTakenError(f"{path} already exists: go on with --resume, or replace it with --overwrite")
        log._cut(0)
        _sync_folder(path.resolve().parent)
        return log

    @classmethod
    def reopen(cls, path: Path) -> Self:
        """An existing log, unchanged until `mend` is called."""
        return cls(path, 0)

    def reader(self) -> LogReader:
        """Its records from the start."""
        self._file.seek(0)
        return LogReader(BytesIO(self._file.read()), str(self.path))

    def mend(self, reader: LogReader) -> None:
        """Drop the torn line that a reader ended at, so that the next record starts a line of its own."""
        self._cut(reader.whole_bytes)
        if not reader.ends_a_line:
            self._write(b"\n")

    def append(self, record: Mapping[str, object]) -> None:
        """Returns once the record is on the disk."""
        self._write(json.dumps(record).encode() + b"\n")

    def close(self) -> None:
        """Let another process have it."""
        self._file.close()

    def _cut(self, size: int) -> None:
        if self._file.seek(0, os.SEEK_END) != size:
            self._file.truncate(size)
            self._file.seek(size)

    def _write(self, data: bytes) -> None:
        try:
            while data:
                data = data[self._file.write(data) :]
            os.fsync(self._file.fileno())
        except OSError as error:
            raise OSError(error.errno, error.strerror, str(self.path)) from None


def _lock(descriptor: int) -> bool:
    """Whether the file is now ours. The system lets go of it when the process ends, in whatever way."""
    try:
        if sys.platform == "win32":
            import msvcrt

            os.lseek(descriptor, 2**31 - 2, os.SEEK_SET)  # Past the end, so that the log can still be read.
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        if error.errno in (errno.EACCES, errno.EAGAIN):
            return False
        raise
    return True


def _sync_folder(folder: Path) -> None:
    """Make a new file's name last too, on the systems that can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
