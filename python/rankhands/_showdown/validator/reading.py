"""Reading the cards of one deal, all from the game's deck."""

from collections.abc import Sequence

from rankhands._base.errors import CardError, shown
from rankhands._base.ids import JOKERS, card_text, ids_of
from rankhands._cards import Cards, HandLike, read_hands
from rankhands._rules import (
    Game,
    Holding,
)


def label_of(name: str) -> str:
    """A player's name as a message gives it."""
    return name if name.isprintable() and len(name) < 40 else shown(name)


def read_dealt(game: Game, owners: Sequence[tuple[str, HandLike]]) -> list[Cards]:
    """Reads (owner, cards) pairs that came from one deck of this game."""
    hands = read_hands(owners, unknown=True)
    others = ~game.deck
    for place, cards in enumerate(hands):
        if not (stray := cards.mask & others):
            continue
        label = owners[place][0]
        if stray & JOKERS:
            jokers = ("no jokers", "just one joker, whose id is 52")[game.jokers]
            raise CardError(f"{label} has a joker, but this deck has {jokers}: set the option jokers (--set jokers=2)")
        raise CardError(f"{label} has the {card_text(ids_of(stray)[0])}, which is not in the deck of {game.name}")
    return hands


def as_written(cards: Cards) -> Holding:
    """The cards in parentheses, and the others. Unknown cards are kept."""
    if not cards.down:
        return Holding((), cards.ids)
    down: list[int] = []
    up: list[int] = []
    for place, card in enumerate(cards.ids):
        (down if cards.down >> place & 1 else up).append(card)
    return Holding(tuple(down), tuple(up))
