"""A player that reads its rivals' bets as ranges, and weighs its share against the price and its stack."""

from collections.abc import Callable
from random import Random
from typing import Final

from rankhands._base.errors import PokerError, shown
from rankhands._base.parallel import check_run_options
from rankhands._base.stored import Stored
from rankhands._bots import bets, cards
from rankhands._bots.turn import Turn
from rankhands._table.actions import PLAIN, Action, IllegalActionError
from rankhands._table.view import View


class Bot(Stored):
    """A player that reads bets as ranges and weighs the price against its stack, from its view alone, in any game.

    `deal.act(bot.act(deal.view(deal.to_act)))` takes a turn. It keeps nothing between turns but its random numbers,
    so one bot can play several seats.

    Args:
        seed: makes its decisions repeatable.
        samples: how much sampling goes into a decision, in random deals. It uses 50,000 at most.
    """

    def __init__(self, seed: int | None = None, *, samples: int = 2000) -> None:
        check_run_options(samples=samples, seed=seed)
        self._rng = Random(None if seed is None else int(seed))
        self._samples = samples

    def __repr__(self) -> str:
        return f"<Bot of {self._samples} samples>"

    def act(self, view: View) -> Action:
        """A legal action for the player whose view this is. It must be their turn."""
        if not isinstance(view, View):
            raise PokerError(f"a bot acts on deal.view(deal.to_act), not on {shown(view)}")
        return decide(view, self._rng, int(self._samples))


def decide(view: View, rng: Random, samples: int = 2000) -> Action:
    """What a bot does with this view."""
    turn = Turn(view, rng, samples)
    if not turn.legal:
        raise IllegalActionError("the deal is over" if view.to_act is None else f"it is {view.to_act}'s turn")
    for verb, move in MOVES.items():
        if verb in turn.legal:
            return move(turn)
    raise NotImplementedError(f"the bots know none of these verbs: {', '.join(turn.legal)}")


MOVES: Final[dict[str, Callable[[Turn], Action]]] = {
    "check": bets.bet,
    "call": bets.bet,
    "bring-in": bets.bet,
    "pay": bets.pay_or_fold,
    "in": bets.in_or_out,
    "cheese": bets.make_the_call,
    "take": cards.take,
    "replace": cards.buy,
    "stand": cards.draw,
    "bid": cards.bid,
    "slam": cards.slam,
    "discard": cards.discard,
    "show": cards.show,
    "declare high": cards.declare,
    "pass": cards.pass_on,
    "buy-in": lambda turn: PLAIN["buy-in"],
    "sit-out": lambda turn: PLAIN["sit-out"],
}
"""The first of these verbs that is on offer says what kind of turn it is, and its function weighs all the choices."""
