"""The output file: whole or not at all, and never the input."""

import errno
import os
import signal
import stat
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, cast

from rankhands._base.errors import PokerError


def refuse_same(source: IO[bytes], target: Path | IO[bytes]) -> None:
    """Refuses to write to the file that is being read, by whatever name or link."""
    with suppress(OSError):
        read = os.fstat(source.fileno())
        written = target.stat() if isinstance(target, Path) else os.fstat(target.fileno())
        if stat.S_ISREG(read.st_mode) and os.path.samestat(read, written):
            raise PokerError("the output would overwrite the input: give -o another file")


def is_device(path: Path) -> bool:
    """Whether a path names a pipe or the like, which is written directly."""
    return path.exists() and not path.is_file()


@contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    """A file that takes the name `path` only if the block ends well. It is packed as that name says, as in .gz."""
    with tidy_on_termination(), ExitStack() as stack:
        file: IO[bytes] = stack.enter_context(path.open("wb") if is_device(path) else _aside(path))
        match path.suffix.lower():
            case ".gz":
                import gzip

                file = cast("IO[bytes]", stack.enter_context(gzip.GzipFile("", "wb", 4, file, mtime=0)))
            case ".bz2":
                import bz2

                file = stack.enter_context(bz2.BZ2File(file, "wb"))
            case ".xz":
                import lzma

                file = stack.enter_context(lzma.LZMAFile(file, "wb", preset=1))
            case ".zip":
                import zipfile

                archive = stack.enter_context(zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=4))
                file = stack.enter_context(archive.open(path.stem, "w", force_zip64=True))
        yield file


@contextmanager
def tidy_on_termination() -> Iterator[None]:
    """Lets a plain `kill` or a closed terminal unwind as Ctrl-C does, so that no part of the output is left behind."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    # Windows has no SIGHUP, and under nohup it is to be ignored.
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def _aside(path: Path) -> Iterator[IO[bytes]]:
    target = Path(os.path.realpath(path))
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    aside = target.with_name(f".rank-hands-{os.urandom(6).hex()}.part")
    try:
        with aside.open("xb") as file:
            with suppress(OSError):
                aside.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
        aside.replace(target)
    except OSError as error:
        if error.filename == str(aside):
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise
    finally:
        with suppress(OSError):
            aside.unlink()
