"""The `[[part]]` tables of a game file: each is one way to win a share of the pot."""

import re
from collections.abc import Mapping
from typing import Any, Final, NamedTuple, TypeAlias

from rankhands._base.errors import PokerError, shown, unknown_name
from rankhands._hands import RANKINGS
from rankhands._rules import values
from rankhands._rules.contests import Unclaimed
from rankhands._rules.values import one_of, whole

MAX_PARTS: Final = 8
MAX_BOARDS: Final = 4
CARD_RANKINGS: Final = ("high-card", "low-card")

PartTable: TypeAlias = tuple[tuple[str, str | int], ...]
"""A part as `Game` holds it: the keys that were given, each with its value. So it can be hashed and stored."""


class PartTerms(NamedTuple):
    """A part's keys, by name. One that is empty takes the game's value."""

    name: str = ""
    ranking: str = ""
    cards: str = ""
    aces: str = ""
    use: str = ""
    board: int = 0
    lines: str = ""
    needs: str = ""
    needs_card: str = ""
    shares: int = 1
    unclaimed: Unclaimed = "others"
    board_name: str = ""
    """The key `board`, where it is a name. `parts_of` finds its number."""


def _board_name(value: object, name: str) -> str:
    if not re.fullmatch(r"[^\W\d_][\w '-]{0,29}", word := values.text(value, name)):
        raise PokerError(f"{name} has {shown(word)}, but a board's name starts with a letter and is a word or two")
    return word


def read_board_names(value: object, name: str) -> str:
    """A name for each board, as a list or parted by `/`."""
    if values.is_none(value):
        return ""
    given = value if isinstance(value, list | tuple) else values.items(values.text(value, name))
    names = [_board_name(each, name) for each in given]
    if len(names) < 2:
        raise PokerError(f"{name} is {shown(value)}, but must have two or more names, parted by /")
    if len({each.casefold() for each in names}) < len(names):
        raise PokerError(f"{name} is {shown(value)}, but no two boards may have the same name")
    return " / ".join(names)


def _board(value: object, name: str) -> int | str:
    is_name = isinstance(value, str) and value.strip()[:1].isalpha()
    return _board_name(value, name) if is_name else whole(1, MAX_BOARDS)(value, name)


PART_KEYS: Final[dict[str, values.Reader]] = {
    "name": values.text,
    "ranking": one_of(*RANKINGS, *CARD_RANKINGS),
    "cards": values.card_set,
    "aces": one_of("high", "low"),
    "use": values.use,
    "board": _board,
    "lines": values.lines,
    "needs": values.hand,
    "needs-card": values.card_set,
    "shares": whole(1, 12),
    "unclaimed": one_of("others", "carry", "deal-again"),
}


def read_parts(value: object, name: str) -> tuple[PartTable, ...]:
    """A list of tables, or what `Game` holds."""
    if values.is_none(value):
        return ()
    tables = [value] if isinstance(value, Mapping) else value
    if not isinstance(tables, list | tuple):
        raise PokerError(f"{name} is {shown(value)}, but must be tables: in a file, start each with [[part]]")
    if len(tables) > MAX_PARTS:
        raise PokerError(f"the pot has {len(tables)} parts, and the most is {MAX_PARTS}")
    parts = []
    for number, table in enumerate(tables, 1):
        try:
            parts.append(_read_part(table))
        except PokerError as error:
            raise type(error)(f"{name} {number}: {error}") from None
    return tuple(parts)


def _read_part(table: object) -> PartTable:
    pairs = tuple(table.items()) if isinstance(table, Mapping) else table
    if not isinstance(pairs, tuple) or not all(_is_keyed(pair) for pair in pairs):
        raise PokerError(f"{shown(table)} is not a table: in a file, start each part with [[part]]")
    found: dict[str, Any] = {}
    for typed, value in pairs:
        key = values.spelled(typed)
        if key not in PART_KEYS:
            error = unknown_name("key", typed, PART_KEYS)
            raise type(error)(f"{error} (the game's own keys go above the first [[part]])")
        if key in found:
            raise PokerError(f"{key} is set twice")
        read = PART_KEYS[key]
        found[key] = read(values.ranks_as_text(value) if read is values.card_set else value, key)
    return tuple((key, found[key]) for key in PART_KEYS if found.get(key))


def _is_keyed(pair: object) -> bool:
    return isinstance(pair, tuple) and len(pair) == 2 and isinstance(pair[0], str)


def terms_of(table: PartTable) -> PartTerms:
    """A part that has been read, with its defaults."""
    keyed: dict[str, Any] = {key.replace("-", "_"): value for key, value in table}
    if isinstance(keyed.get("board"), str):
        keyed["board_name"] = keyed.pop("board")
    return PartTerms(**keyed)
