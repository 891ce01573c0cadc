"""Steps that bring cards: a deal, a pick and a draw."""

from functools import partial

from rankhands._hands import RANKINGS
from rankhands._rules import BOARD
from rankhands._rules.steps import DealCards, DrawCards, PickCards
from rankhands._showdown import score_cards
from rankhands._table.openers import up_cards
from rankhands._table.state import Play
from rankhands._table.turns import FREE, Flow, Limit, Offers


def deal(play: Play, step: DealCards, seats: tuple[int, ...] | None = None) -> None:
    """Deal to these seats, or else to all the live ones."""
    seats = play.live if seats is None else seats
    if step.may_share and len(play.deck) < len(seats):
        play.deal(BOARD, 1)
        return
    rivals = len(play.seats) - 1 if step.less_rivals else 0
    for zone, count in step.runs:
        if zone.owner == "player":
            play.deal(zone, count, seats)
        elif count > rivals:
            play.deal(zone, count - rivals)


def pick(play: Play, step: PickCards) -> Flow[None]:
    """A card for each player is turned up, and the lowest hand showing takes first."""
    felt, low = play.felt, RANKINGS["ace-to-five"]
    order = sorted(play.live, key=lambda seat: -score_cards(play.game, up_cards(play, seat), low))
    felt.middle = play.deck.turn(len(order))
    felt.expose(felt.middle)
    play.note("middle", cards=felt.middle)
    for seat in order:
        move = yield seat, {"take": Limit(1, 1, felt.middle)}
        felt.middle = tuple(card for card in felt.middle if card not in move.cards)
        felt.give_face_up(seat, move.cards)
        play.say("take", seat, cards=move.cards)


def draw(play: Play, step: DrawCards) -> Flow[None]:
    """Each player in turn stands pat, or discards and draws."""
    for seat in play.live:
        move = yield from play.ask(seat, partial(_draw_offers, play, seat))
        if move.kind == "stand":
            play.say("stand", seat)
        else:
            play.give_up(move, seat)
            _replace(play, seat, move.cards)


def _draw_offers(play: Play, seat: int) -> Offers:
    down = tuple(play.felt.hands[seat].down)
    return {"stand": FREE, "discard": Limit(1, len(down), down)}


def _replace(play: Play, seat: int, thrown: tuple[int, ...]) -> None:
    """Deal what the deck has, and then from the earlier discards."""
    short = len(thrown) - len(play.deck)
    if len(play.deck):
        play.deal(play.rules.down, min(len(thrown), len(play.deck)), (seat,))
    if short > 0:
        if len(play.discards) < short:
            _muck_folded_hands(play)
        if len(play.discards) < short:
            play.discards, thrown = [*play.discards, *thrown], ()
        play.reshuffle(play.discards)
        play.discards = []
        play.deal(play.rules.down, short, (seat,))
    play.discards += thrown
    if len(play.deck) < play.cards_needed():  # An invented game may deal more cards after a draw.
        play.reshuffle([*play.deck.turn(len(play.deck)), *play.discards])
        play.discards = []


def _muck_folded_hands(play: Play) -> None:
    for seat in play.seats:
        if seat not in play.live:
            down = play.felt.hands[seat].down
            play.felt.take(seat, down)
            play.discards += down
