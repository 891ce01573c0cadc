"""The deck: all the chance that there is in a deal."""

from collections.abc import Sequence
from functools import lru_cache

from rankhands._base.errors import CardError, PokerError, shown
from rankhands._base.ids import TEXTS, ids_of
from rankhands._cards import HandLike, read_cards
from rankhands._shuffle import shuffled
from rankhands._table.actions import picked


@lru_cache(maxsize=16)
def cards_in(mask: int) -> tuple[int, ...]:
    """The ids of a game's deck."""
    return ids_of(mask)


class Deck:
    """Cards to deal from, and a record of every order that they were put in.

    The first orders are the `stacked` ones, each of which may be just the top of the deck. The rest comes from `seed`
    and the number of the shuffle alone or, with no seed, from the system's secure source.
    """

    def __init__(self, stacked: Sequence[Sequence[int]] = (), seed: str | None = None) -> None:
        self.orders: list[tuple[int, ...]] = []
        self._stacked = stacked
        self._seed = seed
        self._cards: tuple[int, ...] = ()
        self._dealt = 0

    def __len__(self) -> int:
        return len(self._cards) - self._dealt

    def shuffle(self, cards: Sequence[int]) -> None:
        """Make these cards the deck."""
        number = len(self.orders)
        top: tuple[int, ...] = ()
        if number < len(self._stacked):
            top = self._on_top(self._stacked[number], cards)
            cards = [card for card in cards if card not in top]
        if cards:
            top += shuffled(tuple(cards), None if self._seed is None else f"{self._seed} {number}")
        self._cards, self._dealt = top, 0
        self.orders.append(top)

    def _on_top(self, stacked: Sequence[int], cards: Sequence[int]) -> tuple[int, ...]:
        if set(stacked) <= set(cards):
            return tuple(stacked)
        try:
            return picked([TEXTS[card] for card in stacked], cards)
        except PokerError:
            stray = next(TEXTS[card] for card in stacked if card not in cards)
            where = f"among the cards of shuffle {len(self.orders) + 1}" if self.orders else "in this game's deck"
            raise CardError(f"the stacked deck has the {stray}, which is not {where}") from None

    def turn(self, count: int) -> tuple[int, ...]:
        """The next cards, for the table."""
        cards = self._cards[self._dealt : self._dealt + count]
        self._dealt += len(cards)
        return cards

    def deal(self, seats: Sequence[int], count: int) -> list[tuple[int, ...]]:
        """This many cards for each seat, one at a time round the table."""
        players = len(seats)
        cards = self.turn(players * count)
        return [cards[place::players] for place in range(players)]


def read_stacked(deck: HandLike | None, shuffles: object) -> list[tuple[int, ...]]:
    """A `Deck`'s stacked orders, from what a user gave `Table.deal`."""
    if not isinstance(shuffles, (tuple, Sequence)) or isinstance(shuffles, str):
        raise PokerError(f"shuffles is {shown(shuffles)}, but must be a list with the cards of each shuffle")
    if deck is not None and shuffles:
        raise PokerError("give a stacked deck or recorded shuffles, not both")
    try:
        return [read_cards(order).ids for order in (shuffles if deck is None else [deck])]
    except CardError as error:
        raise CardError(f"the stacked deck: {error}") from None
