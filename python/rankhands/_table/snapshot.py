"""What a `View` holds: one moment of a deal as one player knows it, in seats, chips and ids."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from rankhands._base.compiling import mypyc_attr
from rankhands._rules import Game, Holding
from rankhands._table.actions import Action, IllegalActionError
from rankhands._table.entries import Entry
from rankhands._table.felt import DealtRun
from rankhands._table.moves import Chance, random_action
from rankhands._table.offers import Offers, Turn
from rankhands._table.state import Play


@mypyc_attr(acyclic=True)
class Snapshot:
    """Each field is as in `Play` or `Felt`. It is a copy, or else something that play replaces and never changes."""

    game: Game
    chip: Decimal
    names: tuple[str, ...]
    player: str | None
    seat: int
    to_act: int | None
    offers: Offers
    """Empty unless it is this player's turn."""
    at_once: bool
    live: tuple[int, ...]
    stacks: list[int]
    bets: list[int]
    full_blind: int
    pot: int
    history: list[Entry]
    history_size: int
    """How much of that list, which goes on growing, had happened."""
    hands: Sequence[Holding]
    """With the cards that this player cannot see unknown."""
    boards: Mapping[str, tuple[int, ...]]
    earlier_runs: tuple[DealtRun, ...]
    up_order: tuple[int, ...]
    middle: tuple[int, ...]
    seen: int

    def random_action(self, rng: Chance) -> Action:
        """As `View.random_action`."""
        if self.offers:
            return random_action(self.offers, rng, self.names, self.chip)
        if self.to_act is None:
            raise IllegalActionError("the deal is over")
        raise IllegalActionError(f"it is {self.names[self.to_act]}'s turn")


def snapshot_of(play: Play, turn: Turn | None, player: str | None, seat: int) -> Snapshot:
    """The deal as this player knows it now."""
    now, felt = Snapshot(), play.felt
    now.game = play.game
    now.chip = play.chip
    now.names = play.setup.names
    now.player = player
    now.seat = seat
    now.to_act = None if turn is None else turn[0]
    now.offers = turn[1] if turn is not None and turn[0] == seat else {}
    now.at_once = play.at_once is not None
    now.live = play.live
    now.stacks = play.stacks.copy()
    now.bets = play.bets.copy()
    now.full_blind = play.full_blind
    now.pot = 0 if turn is None else play.pot
    now.history = play.history
    now.history_size = len(play.history)
    now.hands = felt.hands_for(seat)
    now.boards = felt.boards
    now.earlier_runs = felt.earlier_runs
    now.up_order = felt.up_order
    now.middle = felt.middle
    now.seen = felt.seen(seat)
    return now
