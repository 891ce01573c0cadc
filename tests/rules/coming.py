"""Games and modifiers that are not yet in the catalogue.

`coming()["guts"]` is a `Game`, and `game("guts+mutany")` reads a name. `rh.game` already takes the modifiers.
"""

import tomllib
from functools import cache
from pathlib import Path
from unittest import mock

from rankhands._hands import RANKINGS
from rankhands._rules import names

TABLES = tomllib.loads(Path(__file__).with_name("section-7.toml").read_text("utf-8"))["games"]
MODIFIERS = ["follow-the-queen", "low-hole-wild", "little-ones", "bug", "double-board", "declare", "roll-your-own"]


def game(spec, **options):
    from rankhands._rules.loader import _build

    with mock.patch.dict(names.catalogue()["games"], TABLES):
        return _build(spec, options)


@cache
def coming():
    return {name: game(name) for name in TABLES if name != "badeucy" or "badugi-aces-high" in RANKINGS}
