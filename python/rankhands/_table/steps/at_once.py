"""Steps in which everybody chooses in secret, and all the choices take effect together."""

from functools import partial
from typing import Final

from rankhands._rules.steps import Declare, PassCards, ShowCards
from rankhands._showdown import DECLARATIONS
from rankhands._table.offers import FREE, Flow, Limit, Offers
from rankhands._table.state import Play
from rankhands._table.steps.triggers import fire

_DECLARATIONS: Final = {f"declare {side}": side for side in DECLARATIONS}


def exactly(play: Play, verb: str, count: int, seat: int) -> Offers:
    """The choice of just this many down cards."""
    return {verb: Limit(count, count, tuple(play.felt.hands[seat].down))}


def pass_cards(play: Play, step: PassCards) -> Flow[None]:
    """Nobody picks up any cards until everybody has put theirs down."""
    seats, turn = play.live, 1 if step.to_left else -1
    moves = yield from play.ask_at_once(seats, partial(exactly, play, "pass", step.count))
    receivers = dict(zip(seats, seats[turn:] + seats[:turn], strict=True))
    for giver, receiver in receivers.items():
        play.give_up("pass-cards", giver, moves[giver].cards, receiver)
    for giver, receiver in receivers.items():
        play.receive(receiver, moves[giver].cards, giver)


def show_cards(play: Play, step: ShowCards) -> Flow[None]:
    """All the cards come up before any of them fires a trigger."""
    moves = yield from play.ask_at_once(play.live, partial(exactly, play, "show", step.count))
    in_order = [(seat, move.cards[place]) for place in range(step.count) for seat, move in moves.items()]
    for seat, card in in_order:
        play.felt.take(seat, (card,))
        play.felt.give_face_up(seat, (card,))
        play.say("turn", seat, cards=(card,))
    for seat, card in in_order:
        yield from fire(play, seat, card)


def declare(play: Play, step: Declare) -> Flow[None]:
    """High, low or both."""
    moves = yield from play.ask_at_once(play.live, lambda _: dict.fromkeys(_DECLARATIONS, FREE))
    for seat, move in moves.items():
        play.declared[seat] = _DECLARATIONS[move.kind]
        play.say(move.kind, seat)
