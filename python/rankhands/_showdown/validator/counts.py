"""What the validator is told, and what it answers."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from rankhands._base.ids import BITS, UNKNOWN
from rankhands._cards import Cards
from rankhands._rules import (
    Game,
    Holding,
    Shape,
)
from rankhands._showdown.validator.reading import as_written


class Stage(Enum):
    """How far the deal must have gone."""

    SHOWDOWN = auto()
    """Every card that decides the pot is there, and known."""
    STREET = auto()
    """The same, but the board may stop at any street from which a hand can be made."""
    PART_WAY = auto()
    """Any card may be missing, and will come at random."""


class Count(NamedTuple):
    """How many cards were given for a seat or the board. Those in parentheses are down."""

    down: int = 0
    up: int = 0
    unknown_down: int = 0
    """How many of the down cards are `??`."""
    unknown_up: int = 0
    ranged: int = 0
    """How many more a range gives. Where it matters, they are down."""
    brings: int | None = None
    """How many of the up cards bring an extra card, as baseball's fours do. None if they were not counted."""

    @property
    def cards(self) -> int:
        """All of them."""
        return self.down + self.up + self.ranged

    @property
    def unknown(self) -> int:
        """All that are `??`."""
        return self.unknown_down + self.unknown_up


class Fit(NamedTuple):
    """What the counts say about the deal."""

    game: Game
    """In rollercoaster and Kenosha, as it stands at this number of cards."""
    shape: Shape
    """The cards at the showdown."""
    notes: tuple[str, ...] = ()
    """What had to be assumed."""
    extra: tuple[int, ...] = ()
    """Part way through a game with extra cards, how many down cards each seat has beyond the shape."""


def count_of(holding: Holding, ranged: int = 0, extra_for: int = 0) -> Count:
    """The count of cards as they were written. For a player's cards, give `Sizes.extra_for`."""
    down, up = holding
    brings = sum(card != UNKNOWN and BITS[card] & extra_for != 0 for card in up) if extra_for and up else None
    return Count(len(down), len(up), down.count(UNKNOWN), up.count(UNKNOWN), ranged, brings)


def counts_in(hands: Sequence[Cards], extra_for: int = 0) -> list[Count]:
    """`count_of` each of some hands or boards, as they were read."""
    return [
        count_of(as_written(cards), 0, extra_for)
        if extra_for or UNKNOWN in cards.ids
        else _known_count(len(cards.ids), cards.down)
        for cards in hands
    ]


@lru_cache(maxsize=256)
def _known_count(cards: int, down: int) -> Count:
    return Count(down.bit_count(), cards - down.bit_count())
