"""The classes that release 1's pickles name by a private module. This describes the past, so it never changes.

The stand-ins only carry data as far as the `from_release_1` functions in `forms/`. Cards are ids or masks, money is
whole chips, and seats count from 0 at the dealer's left.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from importlib import import_module
from typing import Any, Final, NamedTuple

MODULES: Final = {
    "rankhands._games.model": ("Part", "Shape"),
    "rankhands._games.streets": ("Street",),
    "rankhands._hands.rankings": ("Ranking",),
    "rankhands._odds.ranges": ("Combos",),
    "rankhands._odds.spot": ("Place", "Spot"),
    "rankhands._showdown.explaining": ("Scene",),
    "rankhands._showdown.judging": ("Holding",),
    "rankhands._showdown.pots": ("Cut", "Layer", "Paid", "Settlement"),
    "rankhands._table.actions": ("Choice",),
    "rankhands._table.cashing": ("CashOut", "Payment"),
    "rankhands._table.events": ("Event",),
    "rankhands._table.night.findings": ("Estimate", "Findings", "Spread"),
    "rankhands._table.play": ("Setup",),
    "rankhands._table.stakes": ("Stakes",),
    "rankhands._table.turns": ("Limit", "Move"),
}


class Shape(NamedTuple):
    down: int
    up: int
    board: int


class Place(NamedTuple):
    known: int
    unknown: int
    hands: Mapping[int, Fraction] | None


class Spot:
    game: Any
    names: tuple[str, ...]
    places: tuple[Place, ...]
    deck: int


class Holding(NamedTuple):
    down: Sequence[int]
    up: Sequence[int]


class Scene(NamedTuple):
    game: Any
    names: Sequence[str]
    holdings: Sequence[Holding]
    live: Sequence[int]
    board: Sequence[int]
    turned: Sequence[Holding] | None


class Layer(NamedTuple):
    chips: int
    seats: tuple[int, ...]


class Cut(NamedTuple):
    why: str
    seats: tuple[int, ...]
    part: int
    deposed: tuple[Any, ...]


class Paid(NamedTuple):
    layers: tuple[Layer, ...]
    cuts: tuple[Cut, ...]
    won: tuple[tuple[int, ...], ...]
    carry: int


class Settlement(NamedTuple):
    payouts: dict[int, int]
    carry: int
    pots: tuple[Paid, ...]
    stays: bool
    matches: Mapping[int, int] | None
    forfeits: Mapping[int, int] | None


class Stakes(NamedTuple):
    antes: tuple[int, ...]
    table_antes: tuple[int, ...]
    blinds: tuple[int, ...]
    least_bet: int
    straddle: int
    limits: tuple[int, ...]
    bring_in: int
    call_fee: int


class Setup(NamedTuple):
    game: Any
    names: tuple[str, ...]
    stacks: tuple[int, ...]
    stakes: Stakes
    carry: int
    buy_in: int
    donations: tuple[tuple[int, int], ...]


class Limit(NamedTuple):
    least: int
    most: int
    cards: tuple[int, ...]
    seats: tuple[int, ...]


class Move(NamedTuple):
    kind: str
    chips: int
    cards: tuple[int, ...]
    seat: int


def class_named(name: str) -> Any:
    """The stand-in of this name, or else the class that has since become public."""
    return globals().get(name) or getattr(import_module("rankhands"), name)


def read_as(stand_in: Any, row: Sequence[Any]) -> Any:
    """A pickled tuple under release 1's names for its fields.

    Where the old module still exists, the pickle has filled today's class of that name, which may have other fields
    or more of them. Only the order of the values can be trusted.
    """
    return stand_in._make(row[: len(stand_in._fields)])
