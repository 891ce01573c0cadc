"""Random deals by the array."""

import operator
import random

import numpy as np
from numpy.typing import NDArray

from rankhands import _deals
from rankhands._base.errors import CardError, PokerError, shown, whole_number
from rankhands._base.ids import UNKNOWN
from rankhands._base.parallel import check_run_options, run_units, thread_count
from rankhands._cards import HandLike
from rankhands._hands import kernel
from rankhands._rules import GameLike, load_game
from rankhands._showdown.validator import read_dealt

_CARDS_IN_A_UNIT = 1 << 21
"""About a millisecond of work, which is enough to be worth a thread."""


def deal_many(
    n: int,
    k: int,
    game: GameLike = "holdem",
    dead: HandLike | None = "",
    seed: int | None = None,
    threads: int | None = None,
) -> NDArray[np.uint8]:
    """An `(n, k)` array of ids: each row is the top `k` cards of a fresh shuffle of the game's deck, less `dead`.

    A seed gives the same deals on any CPU and any number of threads. Asking for more rows, or more cards in a row,
    only adds to them: `deal_many(10, 2, seed=1)` is `deal_many(1000, 7, seed=1)[:10, :2]`.
    """
    rows, cards = _count(n, "n", "deals"), _count(k, "k", "cards in a deal")
    check_run_options(seed=seed)
    chosen, most_threads = kernel.current(), thread_count(threads)
    deck = _deck_for(cards, game, "" if dead is None else dead)
    key = random.SystemRandom().getrandbits(64) if seed is None else operator.index(seed) % 2**64
    try:
        deals = np.empty((rows, cards), np.uint8)
    except (MemoryError, ValueError):
        raise PokerError(f"{shown(rows)} deals of {cards} cards do not fit in memory: deal them in parts") from None
    if deals.size == 0:
        return deals
    unit_rows = _CARDS_IN_A_UNIT // cards

    def deal_unit(unit: int) -> None:
        first = unit * unit_rows
        _deals.deal_rows(chosen, deck, key, first, deals[first : first + unit_rows])

    run_units(deal_unit, -(-rows // unit_rows), most_threads)
    return deals


def _count(value: object, name: str, meaning: str) -> int:
    number = int(value) if isinstance(value, float) and value.is_integer() else whole_number(value)  # 1e6 will do.
    if number is None or number < 0:
        raise PokerError(f"{name}, the number of {meaning}, must be a whole number from 0 up, not {shown(value)}")
    return number


def _deck_for(cards: int, game: GameLike, dead: HandLike) -> int:
    """The mask of the cards that can be dealt. There must be enough for one deal."""
    found = load_game(game)
    (out,) = read_dealt(found, [("dead", dead)])
    if UNKNOWN in out.ids:
        raise CardError("dead has ??, an unknown card: leave it out, since it makes no deal more or less likely")
    deck = found.deck & ~out.mask
    if cards > deck.bit_count():
        without = f" once {len(out.ids)} are dead" if out.ids else ""
        raise PokerError(f"cannot deal {shown(cards)} cards: the deck of {found.name} has {deck.bit_count()}{without}")
    return deck
