"""The log of a deal, in seats, chips and ids. `events.py` puts it into words."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from rankhands._base.compiling import mypyc_attr
from rankhands._showdown import Position, Settlement
from rankhands._tuples import make_quickly


class Judged(NamedTuple):
    """A showdown, before it is put into words."""

    position: Position
    settlement: Settlement
    returned: Mapping[int, int]


make_quickly(Judged)


@mypyc_attr(acyclic=True)
class Entry:
    """An event as it is noted."""

    def __init__(
        self,
        kind: str,
        seat: int | None = None,
        chips: int | None = None,
        cards: Sequence[int] = (),
        audience: Sequence[int] | None = None,
        other: int | None = None,
        judged: Judged | None = None,
        number: int | None = None,
    ) -> None:
        self.kind: Final = kind
        self.seat: Final = seat
        self.chips: Final = chips
        self.cards: Final = cards
        self.audience: Final = audience
        """The seats that see the cards or the showdown; None for everybody."""
        self.other: Final = other
        self.judged: Final = judged
        self.number: Final = number
