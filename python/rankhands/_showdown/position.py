"""The cards on the table at one moment."""

from collections.abc import Sequence
from typing import NamedTuple

from rankhands._rules import Boards, Game, Holding, Rules, rules_of


class Position(NamedTuple):
    """Who holds what, from the dealer's left. It has only cards that are known.

    In no peek, up cards are the ones that were turned.
    """

    game: Game
    names: Sequence[str]
    holdings: Sequence[Holding]
    """Of every seat, since folded players' cards count in Punjab and Rohr. Elsewhere those are not read."""
    live: Sequence[int]
    boards: Boards
    on_turned: bool = False
    """Whether the main pot is judged on the up cards alone."""

    @property
    def rules(self) -> Rules:
        """The game's blocks."""
        return rules_of(self.game)

    def for_main_pot(self) -> "Position":
        """The position as the main pot sees it."""
        if not self.on_turned:
            return self
        return self._replace(holdings=[Holding((), holding.up) for holding in self.holdings], on_turned=False)
