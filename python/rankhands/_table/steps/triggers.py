"""What an up card costs or brings, as in baseball."""

from rankhands._base.ids import BITS
from rankhands._base.money import to_chips
from rankhands._rules import MAX_CARDS, unknown_block
from rankhands._rules.triggers import ExtraCard, PayOrFold
from rankhands._table.offers import FREE, Flow, Limit
from rankhands._table.state import Play


def fire(play: Play, seat: int, card: int) -> Flow[None]:
    """Carry out the triggers of a card that has landed face up, for as long as its player and a rival are in."""
    for trigger in play.rules.triggers:
        if not BITS[card] & trigger.cards or seat not in play.live or len(play.live) < 2:
            continue
        match trigger:
            case PayOrFold():
                yield from _pay_or_fold(play, seat, trigger)
            case ExtraCard():
                _extra_card(play, seat, card)
            case _:
                raise unknown_block(trigger, "the table")


def _pay_or_fold(play: Play, seat: int, trigger: PayOrFold) -> Flow[None]:
    game = play.game
    if trigger.price is not None:
        due = to_chips(trigger.price, game.chip)
    else:
        due = play.pot if game.match_cap is None else min(play.pot, to_chips(game.match_cap, game.chip))
    if not (due := min(due, play.stacks[seat])):
        return
    move = yield seat, {"fold": FREE, "pay": Limit(due, due)}
    if move.kind == "fold":
        play.fold(seat)
    else:
        play.say("pay", seat, play.pay(seat, due))


def _extra_card(play: Play, seat: int, card: int) -> None:
    down, up = play.felt.hands[seat]
    if play.extra_for & BITS[card] and len(down) + len(up) < MAX_CARDS:
        play.extra_for &= ~BITS[card]
        play.say("extra", seat, cards=(card,))
        play.deal(play.rules.down, 1, (seat,))
