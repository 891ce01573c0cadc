"""Kenosha: cards keep coming until somebody pays to make the call."""

from functools import partial
from typing import Final

from rankhands._cards import read_cards
from rankhands._hands import RANKINGS, score_mask
from rankhands._rules import MAX_CARDS
from rankhands._showdown import score_cards
from rankhands._table.betting import betting_round, turn_up_all_ins
from rankhands._table.payout import finish
from rankhands._table.state import Play
from rankhands._table.turns import FREE, Flow, Limit, Offers

_JACKS: Final = read_cards("Jc Jd").mask


def kenosha(play: Play) -> Flow[None]:
    """Deal and bet until the call is made, or the deck cannot go round."""
    street, repeated = play.game.streets
    play.post()
    while True:
        play.deal(street.cards, play.live)
        yield from betting_round(play, street)
        if len(play.live) == 1:
            break
        turn_up_all_ins(play)
        street = repeated
        caller = yield from _call(play)
        if caller is not None:
            others = [seat for seat in play.live if seat != caller]
            if play.game.card_after_call and _can_serve(play, len(others)):
                play.deal("d", others)
            yield from betting_round(play, street)
            break
        if not _can_serve(play, len(play.live)):
            break
    finish(play)


def _can_serve(play: Play, players: int) -> bool:
    down, up = play.layout.hands[play.live[0]]
    return len(play.deck) >= players and len(down) + len(up) < MAX_CARDS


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
    ranking, (down, up) = RANKINGS[play.game.ranking], play.layout.hands[seat]
    if score_cards(play.game, (*down, *up), ranking) < score_mask(_JACKS, ranking.code, 0):
        return {"pass": FREE}
    fee = min(play.stakes.call_fee, play.stacks[seat])
    return {"pass": FREE, "cheese": Limit(fee, fee)}
