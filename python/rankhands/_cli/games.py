"""`rank-hands games`: the list of games, or the rules of one."""

import shutil
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rankhands._base.errors import PokerError, printable
from rankhands._cli.common import JsonFlag, SetOption, print_columns, print_json, read_settings
from rankhands._cli.completion import game_names
from rankhands._cli.parameters import Argument

if TYPE_CHECKING:
    from rankhands._rules import Game

_WIDEST = 110
_HEADING = 8
_WIDEST_SETTING = 40
"""A longer one, such as anaconda's deal, stands alone, so as not to push every explanation off the screen."""


def command(
    name: Annotated[
        str | None,
        Argument(help="A game with any +modifiers, or a TOML file.", metavar="[GAME]", autocompletion=game_names),
    ] = None,
    settings: SetOption = None,
    as_json: JsonFlag = False,
) -> None:
    """List the games and your own game files, or print one game's rules, seats and options."""
    from rankhands._rules import load_game
    from rankhands._rules.modifiers import MODIFIERS
    from rankhands._rules.sentences import modifier_rules

    if name is not None and not settings and (key := _modifier(name)):
        if as_json:
            print_json({"name": key, "about": MODIFIERS[key].about, "rules": modifier_rules(key)})
        else:
            _print_rules(f"+{key}: {MODIFIERS[key].about}", modifier_rules(key))
    elif name is not None:
        found = load_game(name, **read_settings(settings))
        if as_json:
            print_json(_as_dict(found))
        else:
            _print_game(found)
    elif settings:
        raise PokerError("--set changes one game: name it, as in rank-hands games holdem --set jokers=1")
    elif as_json:
        print_json(_list_as_dict())
    else:
        _print_list()


def _list_as_dict() -> dict[str, object]:
    from rankhands._rules import games
    from rankhands._rules.modifiers import MODIFIERS
    from rankhands._rules.shelf import game_files

    files = [
        {"file": name, **({"error": str(found)} if isinstance(found, PokerError) else _as_dict(found))}
        for name, found in game_files(Path()).items()
    ]
    modifiers = [{"name": key, "about": modifier.about} for key, modifier in MODIFIERS.items()]
    return {"games": [_as_dict(each) for each in games().values()], "modifiers": modifiers, "files": files}


def _print_list() -> None:
    from rankhands._rules import games
    from rankhands._rules.modifiers import MODIFIERS
    from rankhands._rules.shelf import FAMILIES, family_of, game_files

    groups: dict[str, list[tuple[str, str, str]]] = {family: [] for family in FAMILIES}
    for name, game in games().items():
        groups[family_of(game)].append(_row(name, game))
    groups["modifiers"] = [(f"  +{key}", "", modifier.about) for key, modifier in MODIFIERS.items()]
    groups["your game files"] = [_row(name, found) for name, found in game_files(Path()).items()]
    rows: list[tuple[str, str, str]] = []
    for heading, group in groups.items():
        if group:
            rows += [(heading.capitalize(), "" if heading == "modifiers" else "seats", ""), *group, ("", "", "")]
    print_columns(rows)
    print("rank-hands games NAME prints a game's rules, options and credits, as in chicago+deuces-wild.")


def _row(name: str, game: "Game | PokerError") -> tuple[str, str, str]:
    if isinstance(game, PokerError):
        return f"  {name}", "", f"Refused: {str(game).removeprefix(f'{name!r}: ')}"
    return f"  {name}", f"{game.min_seats}-{game.max_seats}", game.about


def _modifier(name: str) -> str | None:
    """The modifier that was asked for, unless a game has the same name."""
    from rankhands._rules import load_game
    from rankhands._rules.modifiers import modifier_named

    key = modifier_named(name.removeprefix("+"))
    if key is not None:
        try:
            load_game(name)
        except PokerError:
            return key
    return None


def _options(game: "Game") -> dict[str, object]:
    from rankhands._rules.options import settings

    return {**settings(game), "seats": f"{game.min_seats}-{game.max_seats}"}


def _as_dict(game: "Game") -> dict[str, object]:
    from rankhands._rules.options import field_of
    from rankhands._rules.sentences import rules
    from rankhands._rules.shelf import family_of

    options = {field_of(key): value for key, value in _options(game).items()}
    fields = ("name", "about", "inventor", "personal_use", "min_seats", "max_seats")
    labels = {field: getattr(game, field) for field in fields}
    return labels | {"family": family_of(game), "rules": rules(game, wilds_as_written=True), "options": options}


def _print_rules(title: str, rules: dict[str, str]) -> None:
    width = max(40, min(_WIDEST, shutil.get_terminal_size((_WIDEST, 0)).columns))
    print(printable(title), end="\n\n")
    for heading, text in rules.items():
        lines = textwrap.wrap(printable(text), width - _HEADING, break_on_hyphens=False)
        print(heading.ljust(_HEADING) + f"\n{' ' * _HEADING}".join(lines))


def _print_game(game: "Game") -> None:
    from rankhands._rules.options import OPTIONS
    from rankhands._rules.sentences import rules

    _print_rules(f"{game.name}: {game.about}" if game.about else game.name, rules(game))
    print("\nOptions, to change with --set NAME=VALUE:")
    values = {key: str(value).lower() if isinstance(value, bool) else value for key, value in _options(game).items()}
    del values["part"]  # Only a file can write parts, and the rules above have said them.
    settings = {key: f"  {key}={value}" for key, value in values.items()}
    print_columns((text, OPTIONS[key].help) for key, text in settings.items() if len(text) <= _WIDEST_SETTING)
    print_columns((text,) for text in settings.values() if len(text) > _WIDEST_SETTING)
