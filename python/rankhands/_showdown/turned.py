"""No peek as a user describes it afterwards, with the cards that were never turned in parentheses."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from rankhands._base.errors import CardError
from rankhands._rules import Rules
from rankhands._showdown.leaders import leaders_of
from rankhands._showdown.position import Position
from rankhands._showdown.validator import label_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from rankhands._showdown.pots import Layer

SeatsT = TypeVar("SeatsT", int, "NDArray[np.uint64]")
"""Some seats of one deal, as a bit for each; or an array of those, with a row for each of many deals."""


class Turning(Generic[SeatsT]):
    """How no peek ends: whoever is behind turns the cards that they have left. It serves one deal, or many at once.

    With seats 0 and 2 holding unturned cards (0b101) and seat 0 in the lead (0b001), `behind` is seat 2 (0b100).
    """

    def __init__(self, rules: Rules, leaders: SeatsT, unturned: SeatsT, unknown: SeatsT) -> None:
        """Of the live seats: those that lead on turned cards, hold known cards not yet turned, and hold `??`."""
        self.behind: SeatsT = (unturned | unknown) & ~leaders
        """Those who must go on turning. If there are any, the best of all the cards wins."""
        # Where wilds change, another card can spoil a hand, and then the order of turning would decide.
        self.stuck: SeatsT = self.behind if rules.wilds_change else self.behind * (unknown != 0)
        """The same seats, if the end cannot be known."""


def played_out(position: Position, pots: "Sequence[Layer]") -> Position:
    """The position once those who are behind have turned their cards. Refuses one whose end cannot be known."""
    unturned = [seat for seat in position.live if position.holdings[seat].down]
    turning = Turning(position.rules, _bits(leaders_of(position)), _bits(unturned), _bits(position.partly_known))
    if turning.stuck:
        first = next(seat for seat in position.live if turning.stuck >> seat & 1)
        raise CardError(
            f"{label_of(position.names[first])} is behind with cards left to turn (in parentheses),"
            f" so this hand of {position.game.name} is not over"
        )
    for seat in position.partly_known:
        if any(seat in pot.seats and len(pot.seats) > 1 for pot in pots[1:]):
            raise CardError(f"{label_of(position.names[seat])} has an unknown card (??), but a side pot needs it")
    return position._replace(on_turned=not turning.behind)


def _bits(seats: Sequence[int]) -> int:
    return sum(1 << seat for seat in seats)
