"""Kenosha: cards keep coming until somebody pays to make the call."""

from functools import partial
from typing import Final

from rankhands._cards import read_cards
from rankhands._hands import RANKINGS, score_mask
from rankhands._rules import MAX_CARDS
from rankhands._rules.steps import UntilTheCall
from rankhands._table.offers import FREE, Flow, Limit, Offers
from rankhands._table.scores import score_held
from rankhands._table.state import Play
from rankhands._table.steps.cards import deal

_JACKS: Final = read_cards("Jc Jd").mask


def until_the_call(play: Play, step: UntilTheCall) -> Flow[None]:
    """Offer the call. If nobody makes it, a card and a bet come next, and then this step again."""
    caller = yield from _call(play)
    if caller is not None:
        others = tuple(seat for seat in play.live if seat != caller)
        if step.after_call and _can_serve(play, len(others)):
            yield from deal(play, step.after_call, others)
        play.to_come.appendleft(step.bet)
    elif _can_serve(play, len(play.live)):
        play.to_come.extendleft(reversed((*step.inner(), step)))


def _can_serve(play: Play, players: int) -> bool:
    hands = [play.felt.hands[seat] for seat in play.live]
    enough = len(play.deck) >= players + play.extra_for.bit_count()
    return enough and all(len(down) + len(up) < MAX_CARDS for down, up in hands)


def _call(play: Play) -> Flow[int | None]:
    """Everyone is asked, with the hand or without, so that being asked gives nothing away."""
    for seat in play.live:
        move = yield from play.ask(seat, partial(_offers, play, seat))
        if move.kind == "cheese":
            play.say("cheese", seat, play.pay(seat, play.stakes.call_fee))
            return seat
        play.say("pass", seat)
    return None


def _offers(play: Play, seat: int) -> Offers:
    if score_held(play, seat) < score_mask(_JACKS, RANKINGS[play.game.ranking].code, 0):
        return {"pass": FREE}
    fee = min(play.stakes.call_fee, play.stacks[seat])
    return {"pass": FREE, "cheese": Limit(fee, fee)}
