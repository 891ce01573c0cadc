"""Bid poker, and its slams."""

from functools import partial

from rankhands._table.betting import betting_round
from rankhands._table.payout import finish
from rankhands._table.state import Play
from rankhands._table.turns import FREE, Flow, Limit, Offers


def bid_poker(play: Play) -> Flow[None]:
    """Each player starts one auction a lap."""
    street, layout = play.game.streets[0], play.layout
    play.post()
    play.deal(street.cards, play.live)
    starters = play.seats * play.game.laps
    play.for_sale = len(starters)
    for starter in starters:
        play.for_sale -= 1
        card = layout.middle = play.deck.turn(1)
        layout.expose(card)
        play.note("auction", cards=card)
        buyer, price = yield from _auction(play, starter)
        layout.middle = ()
        if buyer is None:
            play.note("unsold", cards=card)
        else:
            layout.give(buyer, card)
            play.say("buy", buyer, play.pay(buyer, price), card)
            yield from _shed(play, buyer)
    if street.bet:
        yield from betting_round(play, street)
    finish(play)


def _auction(play: Play, starter: int) -> Flow[tuple[int | None, int]]:
    """The last bidder and the bid. A player who cannot top the bid passes without being asked."""
    bidders, buyer, price = list(play.from_seat(starter)), None, 0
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


def _shed(play: Play, buyer: int) -> Flow[None]:
    """The buyer gives up a card. Whoever is slammed with it gives one up too, before looking."""
    slams = play.game.slams
    move = yield from play.ask(buyer, partial(_ways_to_shed, play, buyer, discard=not slams, slam=slams > 0))
    play.give_up(move, buyer)
    giver = buyer
    while move.kind == "slam":
        slams -= 1
        seat, passed = move.seat, move.cards
        move = yield from play.ask(seat, partial(_ways_to_shed, play, seat, discard=True, slam=slams > 0))
        play.give_up(move, seat)
        play.hand_down("receive", seat, passed)
        play.layout.peek(giver, seat, passed)
        giver = seat


def _ways_to_shed(play: Play, seat: int, *, discard: bool, slam: bool) -> Offers:
    cards = tuple(play.layout.hands[seat].down)
    offers = {"discard": Limit(1, 1, cards)} if discard else {}
    if slam:
        offers["slam"] = Limit(1, 1, cards, tuple(other for other in play.live if other != seat))
    return offers
