"""What a step asks of a player, and the answer that it gets, in ids, chips and seats."""

from collections.abc import Generator
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias, TypeVar


class Limit(NamedTuple):
    """The bounds of one kind of action: on its chips or, where it has `cards` to pick from, on how many."""

    least: int = 0
    most: int = 0
    cards: tuple[int, ...] = ()
    seats: tuple[int, ...] = ()
    ends_only: bool = False
    """Whether the chips must be the least or the most, and nothing between."""
    fee: int = 0
    """What it costs to pick cards."""


class Move(NamedTuple):
    """An action that is known to be legal."""

    kind: str
    chips: int = 0
    cards: tuple[int, ...] = ()
    seat: int = 0


FREE: Final = Limit()
between: Final = lru_cache(maxsize=1024)(Limit)
"""`Limit(least, most)`, which is quicker to look up than to make."""

_Result = TypeVar("_Result")
Offers: TypeAlias = dict[str, Limit]
Turn: TypeAlias = tuple[int, Offers]
Flow: TypeAlias = Generator[Turn, Move, _Result]
