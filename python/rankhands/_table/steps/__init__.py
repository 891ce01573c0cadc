"""Playing a game's steps.

Each kind of step has one function. One that asks the players something is a generator, which yields a `Turn` and is
sent a checked `Move`. A step that repeats puts what comes next at the front of `play.to_come`.
"""

from collections.abc import Callable, Generator
from typing import Any, Final

from rankhands._rules import steps, unknown_block
from rankhands._table.offers import Flow, Move, Turn
from rankhands._table.state import Play
from rankhands._table.steps import (
    again,
    at_once,
    auctions,
    betting,
    call,
    cards,
    declarations,
    discards,
    no_peek,
    showdown,
)

PLAYED_BY: Final[dict[type[steps.Step], Callable[[Play, Any], Flow[None] | None]]] = {
    steps.Post: betting.post,
    steps.Bet: betting.betting_round,
    steps.ShowAllIns: betting.show_all_ins,
    steps.DealCards: cards.deal,
    steps.Runs: cards.runs,
    steps.DrawCards: discards.draw,
    steps.DiscardCards: discards.discard,
    steps.BuyCard: discards.buy,
    steps.PassCards: at_once.pass_cards,
    steps.ShowCards: at_once.show_cards,
    steps.Declare: at_once.declare,
    steps.PickCards: cards.pick,
    steps.Auction: auctions.auction,
    steps.JudgeAt: declarations.judge_at,
    steps.InOrOut: declarations.in_or_out,
    steps.UntilAllIn: declarations.until_all_in,
    steps.UntilTheCall: call.until_the_call,
    steps.TurnUntilAhead: no_peek.turn_until_ahead,
    steps.PayPots: showdown.pay_pots,
    steps.DealAgain: again.deal_again,
}


def flow_of(play: Play) -> Generator[Turn | None, Move, None]:
    """The turns of one deal, from the shuffle to the last chip, and then None."""
    play.begin()
    while play.to_come:
        step = play.to_come.popleft()
        if (played_by := PLAYED_BY.get(type(step))) is None:
            raise unknown_block(step, "the table")
        if len(play.live) > 1 or not step.needs_rivals:
            turns = played_by(play, step)
            if turns is not None:
                yield from turns
    yield None
