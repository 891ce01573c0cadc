"""Reading `catalogue.toml`. A game's table is parsed only when that game is asked for."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from rankhands._rules.game_file import parse_toml


@cache
def _sections() -> dict[str, str]:
    """The text under each heading, such as `games.holdem`."""
    text = Path(__file__).with_name("catalogue.toml").read_text("utf-8")
    _, *parted = re.split(r"\n\[([\w.-]+)\]\n", text)
    return dict(zip(parted[::2], parted[1::2], strict=True))


@cache
def built_in_names() -> tuple[str, ...]:
    """In the catalogue's order."""
    return tuple(heading.removeprefix("games.") for heading in _sections() if heading.startswith("games."))


def built_in_table(name: str) -> dict[str, Any]:
    """The keys of a built-in game, as a game file would give them."""
    return parse_toml(_sections()[f"games.{name}"])


def aliases() -> dict[str, str]:
    """The spec that each other name stands for."""
    return parse_toml(_sections()["aliases"])
