"""The names that people type for games: `Texas Hold 'Em`, `7-card no peek`, `PLO`, `chicago deuces wild`.

Names are compared by their letters and digits alone, so `Seven Card Stud` and `7card-stud` are both `7cardstud`.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Final

from rankhands._base.errors import PokerError, UnknownNameError, foreign_letter, nearest, shown
from rankhands._cards import wild_mask
from rankhands._rules.catalogue import aliases, built_in_names
from rankhands._rules.game_file import saved_as
from rankhands._rules.modifiers import MODIFIERS, modifier_named

LONGEST_NAME: Final = 16
"""In words."""

_SAME_WORDS: Final = {
    "four": "4",
    "five": "5",
    "six": "6",
    "seven": "7",
    "eight": "8",
    "high": "hi",
    "low": "lo",
    "peak": "peek",
    "poker": "",
}
_IDLE_WORDS: Final = ("poker", "edition", "with")
_BETTING: Final = {"nolimit": "no-limit", "potlimit": "pot-limit", "limit": "limit", "fixedlimit": "limit"}
_ALIKE: Final = 0.8
"""How like a game's name a slip must be. Any less, and one game is offered for another."""


def spec_of(typed: str) -> str | None:
    """`Chicago, deuces wild` as `chicago+deuces-wild`. None unless every word is understood.

    The game is the longest run of words that names one, so `Omaha hi-lo` is that game, and not `omaha+hi-lo`.
    """
    words = _words(typed)
    for start, stop in _runs(len(words)):
        if game := _games().get(_key(words[start:stop])):
            before, after = _changes(words[:start]), _changes(words[stop:])
            if before is not None and after is not None:
                return _joined(game, [*before, *after])
    return None


def _joined(game: str, changes: list[str]) -> str:
    """`hi-lo Omaha` is the same game as `Omaha hi-lo`, whose low is not the modifier's."""
    name, *options = game.split("+")
    if "hi-lo" in changes and (split_game := _games().get(_key(_words(f"{name} hi-lo")))):
        return "+".join([split_game, *options, *(change for change in changes if change != "hi-lo")])
    return "+".join([game, *changes])


def unknown_game(typed: str) -> UnknownNameError:
    """The error for a name that `spec_of` cannot read."""
    if key := modifier_named(typed):
        return UnknownNameError(f"{key} is a modifier, not a game: join it to one, as in seven-card-stud+{key}")
    hint = saved_as(typed.strip()) or foreign_letter(typed) or _hint(_words(typed))
    return UnknownNameError(f"unknown game {shown(typed)}: {hint}")


def _hint(words: list[str]) -> str:
    for stop in range(len(words) - 1, 0, -1):
        game = _games().get(_key(words[:stop]))
        if game and (modifier := nearest("-".join(words[stop:]), MODIFIERS, _ALIKE)):
            return f"did you mean '{game}+{modifier}'?"
    near = nearest(_key(words), _games(), _ALIKE)
    if near and near not in _key(words)[1:]:  # `low chicago` is no slip for `chicago`, but another game.
        return f"did you mean {_games()[near]!r}?"
    return f"give the path of a .toml file, or one of {', '.join(built_in_names())}"


def _words(typed: str) -> list[str]:
    words = re.findall(r"[^\W_]+(?:['’]\w+)?|[^\w\s'’,:()/-]", typed.lower())
    return [word for word in words if word not in _IDLE_WORDS] if len(words) <= LONGEST_NAME else []


def _key(words: Iterable[str]) -> str:
    letters = re.sub("['’]", "", "".join(words))
    return re.sub("|".join(_SAME_WORDS), lambda word: _SAME_WORDS[word[0]], letters)


def _runs(count: int) -> list[tuple[int, int]]:
    """The start and stop of each run of words, longest first."""
    return [(start, start + length) for length in range(count, 0, -1) for start in range(count - length + 1)]


@cache
def _games() -> dict[str, str]:
    """The spec that each name stands for. A game's own name wins over an alias."""
    specs = aliases() | {name: name for name in built_in_names()}
    return {_key(_words(name)): spec for name, spec in specs.items()}


def _changes(words: Sequence[str]) -> list[str] | None:
    """The modifiers and options that these words ask for, if they all ask for something."""
    if not words:
        return []
    for stop in range(len(words), 0, -1):
        change = _change(words[:stop])
        if change and (rest := _changes(words[stop:])) is not None:
            return [change, *rest]
    return _changes(words[1:]) if words[0] == "and" and len(words) > 1 else None


def _change(words: Sequence[str]) -> str | None:
    if modifier := modifier_named("-".join(words)):
        return modifier
    if betting := _BETTING.get(_key(words)):
        return f"betting={betting}"
    if len(words) > 1 and words[-1] == "wild":
        cards = " ".join(words[:-1])
        try:
            return f"wild={cards}" if wild_mask(cards) else None
        except PokerError:
            return None
    return None
