"""Every hand of one size, and which of them fit a pattern.

A set of hands is one bit for each hand, so that `&` and `|` test all 270,725 Omaha hands in a microsecond or two.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import comb
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rankhands._arrays.forms import to_ids
from rankhands._base.ids import BITS, ids_of
from rankhands._hands.many import to_masks
from rankhands._ranges.tree import Slot

HandSet: TypeAlias = NDArray[np.uint8]
"""As `np.packbits` makes it."""

_MOST_KEPT: Final = 4_000_000


class AllHands:
    """The hands are numbered by their highest card, then by their next, and so on: `2d2c`, `2h2c`, `2h2d`, `2s2c`."""

    def __init__(self, deck: int, cards: int) -> None:
        self._deck = ids_of(deck)
        self.count = comb(len(self._deck), cards)
        self._columns = (_kept_columns if self.count <= _MOST_KEPT else _columns)(self._deck, cards)
        self._fits: dict[tuple[int, int], HandSet] = {}
        self._alike: dict[tuple[str, int, int], HandSet] = {}

    def none(self) -> HandSet:
        return np.zeros(-(-self.count // 8), np.uint8)

    def numbers_in(self, hands: HandSet) -> NDArray[np.intp]:
        return np.flatnonzero(self.flags(hands))

    def flags(self, hands: HandSet) -> NDArray[np.bool_]:
        return np.unpackbits(hands, count=self.count).view(np.bool_)

    def masks_at(self, numbers: NDArray[np.intp]) -> NDArray[np.uint64]:
        columns = [self._ids(column).take(numbers) for column in range(len(self._columns))]
        return to_masks(np.stack(columns, axis=1))

    def numbers_of(self, masks: NDArray[np.uint64]) -> NDArray[np.intp]:
        """A hand's number is how many come before it. If its third lowest card has 9 of the deck below it, then that
        card accounts for C(9, 3) of them."""
        ids, numbers = to_ids(masks, threads=1)[:, ::-1], np.zeros(len(masks), np.intp)
        for column in range(ids.shape[1]):
            before = np.zeros(len(BITS), np.intp)
            before[list(self._deck)] = [comb(below, column + 1) for below in range(len(self._deck))]
            numbers += before[ids[:, column]]
        return numbers

    def set_of(self, masks: NDArray[np.uint64]) -> HandSet:
        flags = np.zeros(self.count, np.bool_)
        flags[self.numbers_of(masks)] = True
        return np.packbits(flags)

    def fitting(self, slots: Sequence[Slot]) -> HandSet:
        """The hands that have a different card for each slot. Every way to give the slots their cards is tried."""
        found = self.none()
        for hands in self._ways(sorted(slots), (), ~found):
            found |= hands
        return found

    def _ways(self, slots: Sequence[Slot], taken: tuple[int, ...], hands: HandSet) -> Iterator[HandSet]:
        """`taken` has the column of each slot so far, and `hands` are those in which these cards fit them."""
        if len(taken) == len(slots):
            yield hands
            return
        slot = slots[len(taken)]
        # Two equal slots need not be tried both ways round.
        first = taken[-1] + 1 if taken and slots[len(taken) - 1] == slot else 0
        for column in range(first, len(self._columns)):
            if column in taken:
                continue
            left = hands & self._among(slot.cards, column)
            for earlier, its_column in zip(slots, taken, strict=False):
                for respect, same in _relations(earlier, slot):
                    alike = self._same(respect, *sorted((column, its_column)))
                    left &= alike if same else ~alike
            yield from self._ways(slots, (*taken, column), left)

    def _ids(self, column: int) -> NDArray[np.uint8]:
        return np.frombuffer(self._columns[column], np.uint8)

    def _among(self, cards: int, column: int) -> HandSet:
        if (cards, column) not in self._fits:
            # `translate` looks bytes up in a table several times as fast as NumPy does.
            table = bytes(bool(cards & bit) for bit in BITS).ljust(256, b"\0")
            self._fits[cards, column] = np.packbits(np.frombuffer(self._columns[column].translate(table), np.uint8))
        return self._fits[cards, column]

    def _same(self, respect: str, one: int, other: int) -> HandSet:
        if (respect, one, other) not in self._alike:
            difference = self._ids(one) ^ self._ids(other)  # An id's low two bits are its suit.
            self._alike[respect, one, other] = np.packbits(difference < 4 if respect == "rank" else difference & 3 == 0)
        return self._alike[respect, one, other]


def _relations(one: Slot, other: Slot) -> Iterator[tuple[str, bool]]:
    """Each respect in which two slots are tied, and whether their cards are the same in it."""
    if one.rank_variable and other.rank_variable:
        yield "rank", one.rank_variable == other.rank_variable
    if one.suit_variable and other.suit_variable:
        yield "suit", one.suit_variable == other.suit_variable
    if one.braces and one.braces == other.braces:
        yield "rank", False


def _columns(deck: tuple[int, ...], cards: int) -> tuple[bytes, ...]:
    """Every hand's lowest id, then every hand's next, and so on.

    The hands whose highest card has 9 below it are that card with each of the first C(9, cards - 1) shorter hands.
    """
    columns: tuple[bytes, ...] = ()
    for shorter in range(cards):
        counts = [comb(below, shorter) for below in range(len(deck))]
        highest = b"".join(bytes([card]) * count for card, count in zip(deck, counts, strict=True))
        columns = (*(b"".join(column[:count] for count in counts) for column in columns), highest)
    return columns


_kept_columns = lru_cache(maxsize=6)(_columns)
