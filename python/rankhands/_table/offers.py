"""What a step asks of a player, and the answer that it gets, in ids, chips and seats."""

from collections.abc import Generator
from typing import Final, TypeAlias, TypeVar

from rankhands._base.compiling import mypyc_attr


@mypyc_attr(acyclic=True)
class Limit:
    """The bounds of one kind of action: on its chips or, where it has `cards` to pick from, on how many."""

    def __init__(
        self,
        least: int = 0,
        most: int = 0,
        cards: tuple[int, ...] = (),
        seats: tuple[int, ...] = (),
        *,
        ends_only: bool = False,
        fee: int = 0,
    ) -> None:
        self.least: Final = least
        self.most: Final = most
        self.cards: Final = cards
        self.seats: Final = seats
        self.ends_only: Final = ends_only
        """Whether the chips must be the least or the most, and nothing between."""
        self.fee: Final = fee
        """What it costs to pick cards."""


@mypyc_attr(acyclic=True)
class Move:
    """An action that is known to be legal."""

    def __init__(self, kind: str, chips: int = 0, cards: tuple[int, ...] = (), seat: int = 0) -> None:
        self.kind: Final = kind
        self.chips: Final = chips
        self.cards: Final = cards
        self.seat: Final = seat


FREE: Final = Limit()

_Result = TypeVar("_Result")
Offers: TypeAlias = dict[str, Limit]
"""By verb. Once made they are never changed, so a view may keep them."""
Turn: TypeAlias = tuple[int, Offers]
Flow: TypeAlias = Generator[Turn, Move, _Result]
