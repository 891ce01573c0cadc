"""`Combos`: a range as users hold it."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Final

import numpy as np

from rankhands._base.errors import PokerError
from rankhands._base.ids import BITS, JOKER_IDS, JOKERS
from rankhands._base.stored import Stored
from rankhands._cards import read_cards
from rankhands._ranges.short_text import short_text
from rankhands._ranges.weighted import Range

_MOST_SHOWN: Final = 1500
_MOST_REWRITTEN: Final = 20_000
"""A larger range that was read from text keeps that text."""


class Combos(Stored, Mapping[str, float]):
    """A range's hands, such as `AsKs`, each with its weight. A hand is looked up in any spelling and card order."""

    def __init__(self, hands: Range, source: str | None = None) -> None:
        self._range = hands
        self._source = source

    @cached_property
    def text(self) -> str:
        """Short text that reads back, in the same game, to the same hands and weights: `QQ+,AKs`."""
        if self._source is None or self._range.cards == 2:
            return short_text(self._range)
        source = " ".join(self._source.split())
        return source if len(self._range) > _MOST_REWRITTEN else min(short_text(self._range), source, key=len)

    @cached_property
    def _listed(self) -> Range:
        """The two jokers are written alike, so a hand with just the second is the hand with the first."""
        second = BITS[JOKER_IDS[1]]
        if not self._range.cards_used & second:
            return self._range
        return self._range.where(self._range.masks & np.uint64(JOKERS) != np.uint64(second))

    @cached_property
    def _weights(self) -> dict[int, float]:
        return dict(zip(self._listed.masks.tolist(), self._listed.weights.tolist(), strict=True))

    def __getitem__(self, hand: str) -> float:
        try:
            return self._weights[read_cards(hand).mask]
        except (PokerError, KeyError):
            raise KeyError(hand) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed.texts())

    def __len__(self) -> int:
        return len(self._listed)

    def __repr__(self) -> str:
        return repr(dict(self)) if len(self) <= _MOST_SHOWN else f"<Combos: {len(self):,} hands>"
