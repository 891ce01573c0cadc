"""The cards on the table at one moment, and what else decides who wins."""

from collections.abc import Mapping, Sequence
from typing import Final, Literal, NamedTuple, TypeAlias

from rankhands._rules import Boards, FollowedWilds, Game, Holding, Rules, Tableau, rules_of
from rankhands._tuples import make_quickly

Declaration: TypeAlias = Literal["high", "low", "both"]
DECLARATIONS: Final[tuple[Declaration, ...]] = ("high", "low", "both")


class Run(NamedTuple):
    """The shared cards as they fell another time, with those that were already out."""

    boards: Boards
    follows: int | None = None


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
    follows: int | None = None
    """The rank that follows the queen, from 0 for the deuce: see `followed`."""
    declared: Mapping[int, Declaration] | None = None
    """What every live seat declared. Without it, cards speak."""
    reruns: Sequence[Run] = ()
    """The runs after the first, which is `boards` and `follows`."""
    partly_known: Sequence[int] = ()
    """The live seats that hold more cards than are known, as a leader in no peek may."""
    assumed: Sequence[str] = ()
    """Sentences about cards that seem to have been left out."""

    @property
    def rules(self) -> Rules:
        """The game's blocks."""
        return rules_of(self.game)

    def tableau(self) -> Tableau:
        """The cards of the first run, as the blocks read them."""
        return Tableau(self.holdings, self.boards, self.follows)

    def in_run(self, run: int) -> "Position":
        """The position as if this run, numbered from 0, were the only one."""
        if not self.reruns:
            return self
        boards, follows = self.reruns[run - 1] if run else (self.boards, self.follows)
        return self._replace(boards=boards, follows=follows, reruns=())

    def for_main_pot(self) -> "Position":
        """The position as the main pot sees it."""
        if not self.on_turned:
            return self
        return self._replace(holdings=[Holding((), holding.up) for holding in self.holdings], on_turned=False)


make_quickly(Position)


def followed(rules: Rules, holdings: Sequence[Holding], boards: Boards) -> int | None:
    """The rank that follows the queen, if any, where these are the cards of all who were dealt in, in dealt order."""
    rule = rules.has(FollowedWilds)
    return rule.followed(rules.sizes.face_up_order(holdings, boards)) if rule else None
