"""The few decisions on which houses differ."""

from typing import TYPE_CHECKING, Final

from rankhands._rules.streets import Opener
from rankhands._showdown import Layer

if TYPE_CHECKING:
    from rankhands._table.state import Play


class Rulings:
    """These follow the game's own rules. To replay a hand that was recorded elsewhere, a subclass may overrule them."""

    def opener(self, play: "Play", seat: int, opener: Opener) -> int:
        """Who opens a round that the rule `opener` gives to this seat."""
        return seat

    def reopening_raise(self, full: int, largest: int) -> int:
        """What a player who has acted must face to raise again, given a full raise and the largest one made."""
        return full

    def claimed(self, play: "Play", pots: list[Layer]) -> list[Layer]:
        """The pots of a showdown, without the players who give them up."""
        return pots


BY_THE_RULES: Final = Rulings()
