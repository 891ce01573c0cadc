"""Parting a PHH file into hands."""

import re
from collections.abc import Iterable, Iterator
from typing import Final

from rankhands._base.errors import PokerError
from rankhands._histories.record import MAX_CHARACTERS

_HEADER: Final = re.compile(r"""\s*\[\s*(?:([\w-]+)|"([^"]*)"|'([^']*)')\s*\]\s*(?:#.*)?\s*""")
_LONG_STRING: Final = re.compile(r"""[\w\s-]+=\s*('{3}|"{3})""")
_FIELD: Final = re.compile(r"^[ \t]*[^#\s]", re.MULTILINE)
_OF_A_HAND: Final = re.compile(r"""^[ \t]*["']?(?:variant|actions)["']?[ \t]*=""", re.MULTILINE)


def hands(lines: Iterable[str]) -> Iterator[tuple[str | None, int, str]]:
    """The `[name]`, the first line and the text of each hand. A file of one hand has no name."""
    lone_hand = False
    for name, first, text in _tables(lines):
        # A file of several hands may start with comments, and a lone hand may end with tables of its own.
        if _FIELD.search(text) if name is None else (not lone_hand or _OF_A_HAND.search(text)):
            lone_hand = lone_hand or name is None
            yield name, first, text


def _tables(lines: Iterable[str]) -> Iterator[tuple[str | None, int, str]]:
    """Parts a file at each `[name]`, so that one damaged hand does not spoil the others."""
    name, first, size, quotes = None, 1, 0, ""
    kept: list[str] = []
    for number, line in enumerate(lines, 1):
        size += len(line)
        if size > MAX_CHARACTERS:
            raise PokerError(f"line {number}: a hand has at most {MAX_CHARACTERS:,} characters, so reading stops here")
        if quotes:
            quotes = "" if quotes in line else quotes
        elif line[0] in "[ \t\ufeff" and (header := _HEADER.fullmatch(line.lstrip("\ufeff"))):
            yield name, first, "".join(kept)
            name, first, size, kept = "".join(header.groups("")), number + 1, 0, []
            continue
        elif ('"""' in line or "'''" in line) and (opened := _LONG_STRING.match(line)) and line.count(opened[1]) == 1:
            quotes = opened[1]
        kept.append(line)
    yield name, first, "".join(kept)
