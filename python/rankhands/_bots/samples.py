"""Random cards by the array, and the judge's word on them. A card is a mask with one bit, and 0 is no card."""

from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rankhands._arrays.piles import Masks, Piles
from rankhands._arrays.seating import tile_judge
from rankhands._rules import Rules

Floats: TypeAlias = NDArray[np.float64]
Scores: TypeAlias = NDArray[np.uint32]

_PLACES: Final = np.arange(64, dtype=np.uint32)
_GONE: Final = 127
_CARD_AT: Final = np.array([1 << place if place < 64 else 0 for place in range(_GONE + 1)], np.uint64)


class Shuffler:
    """Deals the cards that a player has not seen. It uses raw random bits, which no release of NumPy changes."""

    def __init__(self, unseen: int, seed: int) -> None:
        self._unseen, self._bits = np.uint64(unseen), np.random.PCG64(seed)

    def uniform(self, rows: int) -> Floats:
        """Numbers from 0 up to 1."""
        return np.asarray(self._bits.random_raw(rows) >> np.uint64(11), np.float64) / 2**53

    def deal(self, count: int, rows: int, used: Masks | None = None) -> Masks:
        """By place and row, the top of a deck without that row's `used` cards. Past the end of the deck it is 0."""
        free = np.full(rows, self._unseen) if used is None else self._unseen & ~used
        is_free = np.unpackbits(free.astype("<u8").view(np.uint8), bitorder="little").reshape(rows, 64)
        # Each key is a random number with a bit's place at its low end. A card that is gone has all ones instead.
        keys = self._bits.random_raw(rows * 32).view(np.uint32).reshape(rows, 64)
        keys &= ~np.uint32(_GONE)
        keys |= _PLACES
        keys |= np.subtract(is_free, 1, dtype=np.uint32)
        keys.sort(axis=1)
        places = np.minimum(np.arange(count), 63)
        return _CARD_AT.take(keys.T[places] & np.uint32(_GONE))

    def fill(self, cards: Masks) -> None:
        """Deals a card to each empty place of each row, the first places first."""
        is_empty, rows = cards == 0, cards.shape[1]
        fresh = self.deal(len(cards), rows, joined(cards)).ravel()
        next_card = np.arange(rows)
        for place, empty in zip(cards, is_empty, strict=True):
            place |= fresh.take(next_card) * empty
            next_card += empty * rows


def joined(cards: Masks, known: int = 0) -> Masks:
    """One mask for each row, of the cards in all these places and the known ones."""
    return np.asarray(np.bitwise_or.reduce(cards, axis=0) | np.uint64(known))


def judge(rules: Rules, piles: Masks, declared: NDArray[np.uint8] | None = None) -> tuple[Scores, Floats]:
    """The scores by row, seat and part, and the shares by row and seat.

    `piles` is by pile and row, and has each seat's down cards and up cards, and then `Rules.piles`.
    A seat with no cards sits out.
    """
    seats = (len(piles) - len(rules.piles)) // 2
    rows, cards = piles.shape[1], Piles(np.ascontiguousarray(piles), None, seats, 2, declared=declared)
    scores, shares = np.empty((rows, seats, len(rules.contests)), np.uint32), np.empty((rows, seats))
    tile_judge(rules, seats).decide(cards, scores, shares, None)
    return scores, shares


def percentiles(scores: Scores) -> Floats:
    """How much of its row each score beats, a tie counting half: `[[7, 7, 9, 3]]` gives 4, 4, 7 and 1 eighths."""
    rows, width = scores.shape
    row = np.arange(rows)[:, None]
    # With its row's number above it, every score sorts among those of its row, so one sort does them all.
    _, which, counts = np.unique((row << 32 | scores).ravel(), return_inverse=True, return_counts=True)
    return np.asarray((counts.cumsum() - counts / 2)[which].reshape(rows, width) / width - row)
