"""The eleven variants of PHH, as games with casino options."""

from typing import Final

from rankhands._histories.games import casino_game
from rankhands._rules import Game

VARIANTS: Final = {
    "NT": ("holdem", "no-limit"),
    "FT": ("holdem", "limit"),
    "NS": ("short-deck", "no-limit"),
    "PO": ("omaha", "pot-limit"),
    "FO/8": ("omaha-hi-lo", "limit"),
    "F7S": ("seven-card-stud", "limit"),
    "F7S/8": ("stud-hi-lo", "limit"),
    "FR": ("razz", "limit"),
    "N2L1D": ("deuce-to-seven+draws=1", "no-limit"),
    "F2L3D": ("deuce-to-seven", "limit"),
    "FB": ("badugi", "limit"),
}
CODES: Final = {game: code for code, game in VARIANTS.items()}


def game_of(variant: str) -> Game:
    """A variant's game."""
    return casino_game(*VARIANTS[variant])
