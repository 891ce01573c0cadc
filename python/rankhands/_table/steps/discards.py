"""Steps in which each player in turn may give up cards: a draw, a discard and a buy."""

from functools import partial

from rankhands._base.money import to_chips
from rankhands._rules import Zone
from rankhands._rules.steps import BuyCard, DiscardCards, DrawCards
from rankhands._rules.zones import UP
from rankhands._table.offers import FREE, Flow, Limit, Offers
from rankhands._table.state import Play
from rankhands._table.steps.at_once import exactly
from rankhands._table.steps.triggers import fire


def draw(play: Play, step: DrawCards) -> Flow[None]:
    """Each player in turn stands pat, or discards and draws."""
    for seat in play.live:
        move = yield from play.ask(seat, partial(_draw_offers, play, seat, step.most))
        if move.kind == "stand":
            play.say("stand", seat)
        else:
            play.give_up("discard", seat, move.cards)
            _replace(play, seat, move.cards, play.rules.down)


def _draw_offers(play: Play, seat: int, most: int | None) -> Offers:
    down = tuple(play.felt.hands[seat].down)
    return {"stand": FREE, "discard": Limit(1, min(len(down), most or len(down)), down)}


def discard(play: Play, step: DiscardCards) -> Flow[None]:
    """Each player in turn gives up cards, and gets none."""
    for seat in play.live:
        move = yield from play.ask(seat, partial(exactly, play, "discard", step.count, seat))
        play.give_up("discard", seat, move.cards)
        play.discards += move.cards


def buy(play: Play, step: BuyCard) -> Flow[None]:
    """Each player in turn stands pat, or pays to change one card."""
    for seat in play.live:
        if len(play.live) < 2:
            return
        fee = min(to_chips(step.fee, play.game.chip), play.stacks[seat])
        move = yield from play.ask(seat, partial(_buy_offers, play, seat, fee))
        if move.kind == "stand":
            play.say("stand", seat)
        elif move.cards[0] in play.felt.hands[seat].down:
            play.give_up("replace", seat, move.cards, fee=play.pay(seat, fee))
            _replace(play, seat, move.cards, play.rules.down)
        else:
            play.felt.take(seat, move.cards)
            play.say("replace", seat, play.pay(seat, fee), move.cards)
            _replace(play, seat, move.cards, UP)
            yield from fire(play, seat, play.felt.hands[seat].up[-1])


def _buy_offers(play: Play, seat: int, fee: int) -> Offers:
    return {"stand": FREE, "replace": Limit(1, 1, (*play.felt.hands[seat].down, *play.felt.showing(seat)), fee=fee)}


def _replace(play: Play, seat: int, thrown: tuple[int, ...], zone: Zone) -> None:
    """Deal what the deck has, and then from the earlier discards."""
    short = len(thrown) - len(play.deck)
    if len(play.deck):
        play.deal(zone, min(len(thrown), len(play.deck)), (seat,))
    if short > 0:
        if len(play.discards) < short:
            _muck_folded_hands(play)
        if len(play.discards) < short:
            play.discards, thrown = [*play.discards, *thrown], ()
        play.reshuffle(play.discards)
        play.discards = []
        play.deal(zone, short, (seat,))
    play.discards += thrown
    if len(play.deck) < play.cards_needed():  # More cards are dealt after this.
        play.reshuffle([*play.deck.turn(len(play.deck)), *play.discards])
        play.discards = []


def _muck_folded_hands(play: Play) -> None:
    for seat in play.seats:
        if seat not in play.live:
            down = play.felt.hands[seat].down
            play.felt.take(seat, down)
            play.discards += down
