"""Games of streets: hold'em, stud, forehead games, draws, and choose your own."""

from functools import partial

from rankhands._hands import RANKINGS
from rankhands._rules import rules_of, streets_at
from rankhands._showdown import score_cards
from rankhands._table.betting import betting_round, turn_up_all_ins
from rankhands._table.openers import up_cards
from rankhands._table.payout import finish
from rankhands._table.state import Play
from rankhands._table.turns import FREE, Flow, Limit, Offers


def streets(play: Play) -> Flow[None]:
    """Deal and bet street by street, to the showdown."""
    game = play.game
    play.post()
    play.to_come = streets_at(game, len(play.seats))
    while play.to_come and len(play.live) > 1:
        street, play.to_come = play.to_come[0], play.to_come[1:]
        if street.draw:
            yield from _draw(play)
        elif street.pick:
            yield from _pick(play)
        elif not play.to_come and len(play.deck) < len(play.live) and rules_of(game).sizes.may_share_last:
            play.deal("b", ())
        else:
            play.deal(street.cards, play.live)
        if street.bet:
            yield from betting_round(play, street)
            if play.to_come:
                turn_up_all_ins(play)
    finish(play)


def _pick(play: Play) -> Flow[None]:
    layout, low = play.layout, RANKINGS["ace-to-five"]
    order = sorted(play.live, key=lambda seat: -score_cards(play.game, up_cards(play, seat), low))
    layout.middle = play.deck.turn(len(order))
    layout.expose(layout.middle)
    play.note("middle", cards=layout.middle)
    for seat in order:
        move = yield seat, {"take": Limit(1, 1, layout.middle)}
        layout.middle = tuple(card for card in layout.middle if card not in move.cards)
        layout.give(seat, up=move.cards)
        play.say("take", seat, cards=move.cards)


def _draw(play: Play) -> Flow[None]:
    for seat in play.live:
        move = yield from play.ask(seat, partial(_draw_offers, play, seat))
        if move.kind == "stand":
            play.say("stand", seat)
        else:
            play.give_up(move, seat)
            _replace(play, seat, move.cards)


def _draw_offers(play: Play, seat: int) -> Offers:
    down = tuple(play.layout.hands[seat].down)
    return {"stand": FREE, "discard": Limit(1, len(down), down)}


def _replace(play: Play, seat: int, thrown: tuple[int, ...]) -> None:
    """Deal what the deck has, and then from the earlier discards."""
    short = len(thrown) - len(play.deck)
    if len(play.deck):
        play.deal("d" * min(len(thrown), len(play.deck)), (seat,))
    if short > 0:
        if len(play.discards) < short:
            _muck_folded_hands(play)
        if len(play.discards) < short:
            play.discards, thrown = [*play.discards, *thrown], ()
        play.reshuffle(play.discards)
        play.discards = []
        play.deal("d" * short, (seat,))
    play.discards += thrown
    if len(play.deck) < play.cards_needed():  # An invented game may deal more cards after a draw.
        play.reshuffle([*play.deck.turn(len(play.deck)), *play.discards])
        play.discards = []


def _muck_folded_hands(play: Play) -> None:
    for seat in play.seats:
        if seat not in play.live:
            down = play.layout.hands[seat].down
            play.layout.take(seat, down)
            play.discards += down
