"""Lines: the shared cards that may be used together, as in iron cross's `down: 1 5 3 / across: 4 5 2`."""

import re
from typing import Final, NamedTuple

from rankhands._base.errors import PokerError, shown
from rankhands._rules.streets import MAX_CARDS

MAX_LINES: Final = 16


class Line(NamedTuple):
    """Some of the shared cards."""

    name: str
    """Empty if it has none."""
    places: tuple[int, ...]
    """Counted from 0 in the order dealt, though a file counts from 1. Empty where a part only names a game's line."""

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.name, " ".join(str(place + 1) for place in self.places))))


def read_lines(text: str, key: str = "lines") -> tuple[Line, ...]:
    """The lines of a text, which parts them with `/`."""
    pieces = text.split("/") if text else []
    if len(pieces) > MAX_LINES:
        raise PokerError(f"{key} has {len(pieces)} lines, and the most is {MAX_LINES}")
    lines = tuple(_line(piece.strip(), key) for piece in pieces)
    names = [line.name or str(line) for line in lines]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise PokerError(f"{key} has {shown(twice)} twice")
    return lines


def _line(text: str, key: str) -> Line:
    name, colon, numbers = text.rpartition(":")
    if not colon and text[:1].isalpha():
        return Line(text, ())
    words = re.split(r"[ ,-]+", numbers.strip())
    places = tuple(int(word) - 1 for word in words if re.fullmatch("[0-9]{1,2}", word))
    is_named_well = not colon or (name[:1].isalpha() and ":" not in name)
    if not is_named_well or len(set(places)) < len(words) or not all(0 <= place < MAX_CARDS for place in places):
        raise PokerError(
            f"{key} has the line {shown(text)}: number the shared cards from 1 in the order dealt, and give each"
            ' once, as in "down: 1 5 3 / across: 4 5 2"'
        )
    return Line(name.strip(), places)
