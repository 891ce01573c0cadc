"""The eleven variants of PHH, as games with casino options."""

from functools import lru_cache
from typing import Final

from rankhands._rules import Game, load_game

VARIANTS: Final = {
    "NT": "holdem",
    "FT": "holdem+betting=limit",
    "NS": "short-deck",
    "PO": "omaha+betting=pot-limit",
    "FO/8": "omaha-hi-lo+betting=limit",
    "F7S": "seven-card-stud+betting=limit+bring-in=1",
    "F7S/8": "stud-hi-lo+betting=limit+bring-in=1",
    "FR": "razz+betting=limit+bring-in=1",
    "N2L1D": "deuce-to-seven+draws=1+blinds=1/2",
    "F2L3D": "deuce-to-seven+betting=limit+blinds=1/2",
    "FB": "badugi+betting=limit+blinds=1/2",
}
"""The amounts here only say that there are blinds or a bring-in. Each hand brings its own, seat by seat."""


@lru_cache(maxsize=256)
def game_of(variant: str, options: tuple[tuple[str, object], ...] = ()) -> Game:
    """A variant's game. Houses differ on the cap and on short all-ins under limit betting, so neither is held to."""
    base = load_game(VARIANTS[variant])
    casino: dict[str, object] = {"odd_chip": "left", "min_raise": base.betting != "limit", "max_bets": 1000}
    return load_game(base, **casino | dict(options))
