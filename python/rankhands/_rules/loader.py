"""From a name, a TOML file or stored data to a `Game`."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Final, TypeAlias

from rankhands._base.errors import PokerError, UnknownNameError, shown, unknown_name
from rankhands._rules import values
from rankhands._rules.catalogue import built_in_names, built_in_table
from rankhands._rules.checks import checked
from rankhands._rules.game import Game, playable
from rankhands._rules.game_file import read_toml
from rankhands._rules.modifiers import MODIFIERS, modified, modifier_named
from rankhands._rules.names import spec_of, unknown_game
from rankhands._rules.options import LABELS, OPTIONS, by_key, field_of, key_of, stored_options, with_options

GameLike: TypeAlias = str | os.PathLike[str] | Game

_FILE: Final = re.compile(
    r"(.*\.toml|[^+]*[./\\](?<!\bhi/)(?<!\bhigh/)[^+]*?)\s*(?:\+(.*))?", re.IGNORECASE | re.DOTALL
)
"""A path, and words joined to it. No built-in name has a dot or, but for hi/lo or high/low, a slash."""
_MAX_BASES: Final = 16
_PLAIN: Final = frozenset({str, int, bool})
"""The types of options whose games are remembered."""


def game(spec: GameLike, /, **options: object) -> Game:
    """A game by name, with modifiers (`"chicago+deuces-wild"`), from a TOML file, or another `Game` with changes.

    Options are keywords, with `_` for `-`: `game("holdem", odd_chip="left", jokers=1)`.
    """
    return game_with(spec, options)


def game_with(spec: GameLike, options: Mapping[str, object]) -> Game:
    """`game`, for options that are in a mapping already."""
    if isinstance(spec, str) and _PLAIN.issuperset(map(type, options.values())):
        return _remembered(spec, **options) or _build(spec, options)
    return playable(spec) if isinstance(spec, Game) and not options else _build(spec, options)


def games() -> dict[str, Game]:
    """The built-in games, by name."""
    return {name: game(name) for name in built_in_names()}


def game_to_data(game: Game) -> dict[str, values.Written]:
    """All that there is to a game, ready for JSON. `game_from_data` needs no file and no catalogue to read it."""
    labels = {key: getattr(game, field_of(key)) for key in LABELS}
    return labels | stored_options(game)


def game_from_data(data: object) -> Game:
    """The game that `game_to_data` wrote. An option that the data lacks has its default."""
    if not isinstance(data, Mapping) or not all(isinstance(key, str) for key in data):
        raise PokerError(f"a stored game is a table of options, not {shown(data)}")
    return checked(_with_keys(Game("game"), by_key(data.items())))


def file_in(spec: str) -> str | None:
    """The path that a spec starts with, if it names a file."""
    found = _FILE.fullmatch(spec.strip())
    return found[1] if found else None


@lru_cache(maxsize=256, typed=True)
def _remembered(spec: str, /, **options: object) -> Game | None:
    """None for a file, which may change, and so is read each time."""
    return _build(spec, options) if file_in(spec) is None else None


def _build(spec: object, options: Mapping[str, object], within: tuple[Path, ...] = ()) -> Game:
    """`within` holds the files that led here, each naming the next as its base."""
    found, words = _start(spec, within)
    given = list(options.items())
    for word in words:
        name, equals, value = word.partition("=")
        key = key_of(name)
        if modifier := modifier_named(word):
            found = modified(found, modifier)
        elif equals or (key in OPTIONS and OPTIONS[key].read is values.flag):
            given.append((key, value if equals else True))
        else:
            raise unknown_name("modifier", word, MODIFIERS)
    keyed = by_key(given)
    for key in keyed:
        if key not in OPTIONS and (modifier := modifier_named(key)):
            raise UnknownNameError(f"{modifier} is a modifier, not an option: write {found.name}+{modifier}")
    return checked(with_options(found, keyed), keyed)


def _start(spec: object, within: tuple[Path, ...]) -> tuple[Game, list[str]]:
    """The game that a spec starts with, and the words joined to it with `+`."""
    if isinstance(spec, Game):
        return spec, []
    if isinstance(spec, os.PathLike):
        return _from_file(Path(spec), within), []
    if not isinstance(spec, str):
        raise PokerError(f"a game is a name, the path of a TOML file or a Game, not {shown(spec)}")
    if file := _FILE.fullmatch(spec.strip()):
        return _from_file(Path(file[1]), within), [] if file[2] is None else file[2].split("+")
    name, *words = spec.split("+")
    return _built_in(name), words


def _built_in(typed: str) -> Game:
    if typed in built_in_names():
        return _from_catalogue(typed)
    spec = spec_of(typed)
    if spec is None:
        raise unknown_game(typed)
    return game(spec)


@cache
def _from_catalogue(name: str) -> Game:
    return _from_table(built_in_table(name), name, ())


def _from_file(path: Path, within: tuple[Path, ...]) -> Game:
    path = within[-1].parent / path if within else path
    try:
        if path in within or len(within) > _MAX_BASES:
            raise PokerError("its chain of base games never ends")
        return _from_table(read_toml(path), path.stem.removesuffix(".toml"), (*within, path))
    except PokerError as error:
        raise type(error)(f"{shown(str(path), 200)}: {error}") from None


def _from_table(table: Mapping[str, object], name: str, within: tuple[Path, ...]) -> Game:
    keyed = by_key(table.items())
    for key, value in keyed.items():
        if isinstance(value, dict) and key not in ("part", "lines", "pay-or-fold"):
            raise PokerError(f"{shown(key)} is a table, but a game file has only keys: leave out any [heading]")
        if key in OPTIONS and OPTIONS[key].read is values.card_set:
            keyed[key] = values.ranks_as_text(value)
    base = _build(values.text(keyed.pop("base"), "base"), {}, within) if "base" in keyed else Game(name)
    found = _with_keys(replace(base, about=""), {"name": name} | keyed)
    return checked(found, [key for key in keyed if key in OPTIONS])


def _with_keys(base: Game, keyed: Mapping[str, object]) -> Game:
    for key in keyed:
        if key not in OPTIONS and key not in LABELS:
            if key in MODIFIERS:
                raise UnknownNameError(f'unknown key {key!r}: join a modifier to the base, as in base = "holdem+{key}"')
            raise unknown_name("key", key, ["base", *LABELS, *OPTIONS])
    labels: dict[str, Any] = {field_of(key): read(keyed[key], key) for key, read in LABELS.items() if key in keyed}
    if labels.get("name") == "":
        raise PokerError("the game's name is empty")
    return with_options(replace(base, **labels), {key: value for key, value in keyed.items() if key in OPTIONS})
