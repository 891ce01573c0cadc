"""From files and folders to the text of each hand, one at a time."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Final, NamedTuple

from rankhands._base.errors import PokerError

MAX_CHARACTERS: Final = 1_000_000
"""In one hand, and so in one line."""

_SUFFIXES: Final = (".phh", ".phhs", ".phh.gz", ".phhs.gz")
_HEADER: Final = re.compile(r"""\s*\[\s*(?:([\w-]+)|"([^"]*)"|'([^']*)')\s*\]\s*(?:#.*)?\s*""")
_LONG_STRING: Final = re.compile(r"""[\w\s-]+=\s*('{3}|"{3})""")


class Section(NamedTuple):
    """The text of one hand."""

    name: str | None
    """Its `[name]`. A file of one hand has none."""
    first_line: int
    text: str


def paths_under(path: str) -> list[str]:
    """A file itself, or the histories in a folder and its subfolders, with numbers in their natural order."""
    if not os.path.isdir(path):  # noqa: PTH112 - unlike Path.is_dir, it never raises
        return [path]
    found = (file for file in Path(path).rglob("*") if file.name.lower().endswith(_SUFFIXES) and file.is_file())
    paths = sorted((str(file) for file in found if not file.name.startswith(".")), key=_natural)
    if not paths:
        raise PokerError("the folder has no .phh or .phhs file")
    return paths


def _natural(path: str) -> list[str]:
    return [part.rjust(20, "0") if part.isdigit() else part for part in re.split(r"([0-9]+)", path)]


@contextmanager
def open_text(path: str) -> Iterator[IO[str]]:
    """A file, or `-` for standard input, gzipped or not, in UTF-8 or UTF-16 and with any line ends."""
    with open(sys.stdin.fileno() if path == "-" else path, "rb", closefd=path != "-") as file:
        try:
            with _as_text(gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file) as text:
                yield text
        except (EOFError, zlib.error, gzip.BadGzipFile) as error:
            raise PokerError(f"the gzip data is damaged or cut short: {error}") from None


def _as_text(file: io.BufferedReader | gzip.GzipFile) -> IO[str]:
    start = file.peek(2)[:2]
    if start in (b"\xff\xfe", b"\xfe\xff"):
        return io.TextIOWrapper(file, "utf-16", "replace")
    if start.count(0) == 1:
        return io.TextIOWrapper(file, "utf-16-le" if start[0] else "utf-16-be", "replace")
    return io.TextIOWrapper(file, "utf-8-sig", "surrogateescape")


def sections(file: IO[str]) -> Iterator[Section]:
    """Parts a file at each `[name]`, so that one damaged hand does not spoil the others."""
    name, first, number, size, quotes = None, 1, 0, 0, ""
    lines: list[str] = []
    while line := file.readline(MAX_CHARACTERS + 1):
        number += 1
        size += len(line)
        if size > MAX_CHARACTERS:
            raise PokerError(f"line {number}: a hand has at most {MAX_CHARACTERS:,} characters, so reading stops here")
        if quotes:
            quotes = "" if quotes in line else quotes
        elif line[0] in "[ \t\ufeff" and (header := _HEADER.fullmatch(line.lstrip("\ufeff"))):
            yield Section(name, first, _decoded("".join(lines)))
            name, first, size, lines = "".join(header.groups("")), number + 1, 0, []
            continue
        elif ('"""' in line or "'''" in line) and (opened := _LONG_STRING.match(line)) and line.count(opened[1]) == 1:
            quotes = opened[1]
        lines.append(line)
    yield Section(name, first, _decoded("".join(lines)))


def _decoded(text: str) -> str:
    """What is not UTF-8 was most likely saved by Windows."""
    if text.isascii():
        return text
    try:
        text.encode()
    except UnicodeEncodeError:
        return text.encode(errors="surrogateescape").decode("cp1252", "replace")
    return text
