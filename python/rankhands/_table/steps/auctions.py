"""Bid poker, and its slams."""

from dataclasses import replace
from functools import partial

from rankhands._rules.steps import Auction
from rankhands._table.offers import FREE, Flow, Limit, Move, Offers
from rankhands._table.state import Play


def auction(play: Play, step: Auction) -> Flow[None]:
    """Sell one card, and leave the rest of the auction to come."""
    felt, players = play.felt, len(play.live)
    if step.cards_needed(players) > 1:
        play.to_come.appendleft(replace(step, sold=step.sold + 1))
    card = felt.middle = play.deck.turn(1)
    felt.expose(card)
    play.note("auction", cards=card)
    buyer, price = yield from _bids(play, play.live[step.sold % players])
    felt.middle = ()
    if buyer is None:
        play.note("unsold", cards=card)
    else:
        felt.give(buyer, card)
        play.say("buy", buyer, play.pay(buyer, price), card)
        yield from _shed(play, buyer, step.slams)


def _bids(play: Play, starter: int) -> Flow[tuple[int | None, int]]:
    """The last bidder and the bid. A player who cannot top the bid passes without being asked."""
    bidders, buyer, price = play.from_seat(starter), None, 0
    while bidders and bidders[0] != buyer:
        seat = bidders.pop(0)
        if play.stacks[seat] > price:
            move = yield seat, {"pass": FREE, "bid": Limit(price + 1, play.stacks[seat])}
            if move.kind == "bid":
                bidders.append(seat)
                buyer, price = seat, move.chips
                play.say("bid", seat, price)
                continue
        play.say("pass", seat)
    return buyer, price


def _shed(play: Play, buyer: int, slams: int) -> Flow[None]:
    """The buyer gives up a card. Whoever is slammed with it gives one up too, before looking."""
    move = yield from play.ask(buyer, partial(_ways_to_shed, play, buyer, discard=not slams, slam=slams > 0))
    _give_up(play, buyer, move)
    giver = buyer
    while move.kind == "slam":
        slams -= 1
        seat, passed = move.seat, move.cards
        move = yield from play.ask(seat, partial(_ways_to_shed, play, seat, discard=True, slam=slams > 0))
        _give_up(play, seat, move)
        play.receive(seat, passed, giver)
        giver = seat


def _give_up(play: Play, seat: int, move: Move) -> None:
    play.give_up(move.kind, seat, move.cards, move.seat if move.kind == "slam" else None)


def _ways_to_shed(play: Play, seat: int, *, discard: bool, slam: bool) -> Offers:
    cards = tuple(play.felt.hands[seat].down)
    offers = {"discard": Limit(1, 1, cards)} if discard else {}
    if slam:
        offers["slam"] = Limit(1, 1, cards, tuple(other for other in play.live if other != seat))
    return offers
