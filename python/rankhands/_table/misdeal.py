"""A down card that was dealt face up by mistake."""

from collections.abc import Sequence

from rankhands._base.errors import PokerError
from rankhands._table.actions import picked
from rankhands._table.state import Play


def misdealt_card(play: Play, seat: int, named: Sequence[str], since: int) -> int:
    """The card named, or the player's last, if it was dealt at or after event `since` and the deck can replace it."""
    held = play.felt.hands[seat].down
    dealt = [entry for entry in play.log[since:] if entry.kind == "down" and entry.seat == seat]
    fresh = [card for entry in dealt for card in entry.cards if card in held]
    if not fresh:
        raise PokerError(f"{play.setup.names[seat]} has had no down card since the last action, so there is no misdeal")
    if len(named) > 1:
        raise PokerError("a misdeal is of one card")
    if len(play.deck) <= play.cards_needed():
        raise PokerError("the deck has no card to spare, so the card stands")
    # Latest first, so that a recorded `Jk` means the same joker as naming no card did.
    return picked(named, fresh[::-1])[0] if named else fresh[-1]


def replace_card(play: Play, seat: int, card: int) -> None:
    """Muck the card face up, and deal another."""
    play.felt.take(seat, (card,))
    play.felt.expose((card,))
    play.note("misdeal", seat, cards=(card,))
    play.deal(play.rules.down, 1, (seat,))
