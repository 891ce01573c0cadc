"""What a range's text says, before any hand is looked at."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeAlias


class Slot(NamedTuple):
    """What one card of a hand must be.

    Two slots with the same variable agree in that respect, and two with different variables differ.
    """

    cards: int
    """The mask of the cards that will do."""
    rank_variable: str = ""
    suit_variable: str = ""
    braces: int = 0
    """Slots that share a number other than 0 differ in rank."""


class HandPattern(NamedTuple):
    """The hands that have a different card for each slot. With no slots, that is every hand."""

    slots: tuple[Slot, ...]
    width: int
    """How many cards were written, counting those that may be anything and so have no slot."""


@dataclass(frozen=True)
class Exact:
    """The hands that hold all of these cards."""

    mask: int

    @property
    def width(self) -> int:
        return self.mask.bit_count()


@dataclass(frozen=True)
class Share:
    """The hands between two percentages of the way down an order."""

    start: Fraction
    stop: Fraction
    width = 0


@dataclass(frozen=True, eq=False)
class AnyOf:
    """The hands of any of the choices."""

    choices: tuple["Node", ...]

    @property
    def width(self) -> int:
        return max(choice.width for choice in self.choices)


@dataclass(frozen=True, eq=False)
class AllOf:
    """The hands that are in all of `wanted` and in none of `unwanted`."""

    wanted: tuple["Node", ...]
    unwanted: tuple["Node", ...] = ()

    @property
    def width(self) -> int:
        return max(node.width for node in (*self.wanted, *self.unwanted))


Node: TypeAlias = HandPattern | Exact | Share | AnyOf | AllOf


class WeightedPart(NamedTuple):
    """Some hands of one weight. Where two parts name a hand, the later weight counts."""

    text: str
    hands: Node
    weight: Fraction
