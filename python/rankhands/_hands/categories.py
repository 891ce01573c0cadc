"""The kinds of hand, and reading a score back into its parts. docs/reference/scores.md gives the layout."""

from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from rankhands._hands.rankings import Ranking

STRENGTH_SHIFT = 26
ACE = 12

_RANK_SET = 0x1FFF
_FLIP = 0x3FFF_FFFF


class Category(IntEnum):
    """The kind of a hand. `str()` gives its name in words. The numbers are the same in every ranking."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    FIVE_OF_A_KIND = 9
    NO_LOW = 10
    ONE_CARD_HAND = 11
    TWO_CARD_HAND = 12
    THREE_CARD_HAND = 13
    BADUGI = 14

    def __str__(self) -> str:
        return _WORDS[self]

    def __format__(self, spec: str) -> str:
        return format(int(self) if spec.endswith("d") else str(self), spec)


_WORDS = [category.name.lower().replace("_card_", "-card ").replace("_", " ") for category in Category]


@cache
def categories_by_strength(ranking: Ranking) -> dict[int, Category]:
    """The category for each value of a score's top bits that a ranking uses, from its worst hands to its best."""
    if ranking.is_badugi:
        return {cards: Category(Category.NO_LOW + cards) for cards in range(1, 5)}
    if ranking.name == "eight-or-better":
        return {0: Category.NO_LOW, 15: Category.HIGH_CARD}
    if ranking.low:
        ignored = () if ranking.flushes else (Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH)
        return {15 - kind: Category(kind) for kind in range(8, -1, -1) if kind not in ignored}
    order = {kind: Category(kind) for kind in range(10)}
    if ranking.name in ("short-deck", "short-deck-trips"):
        order |= {5: Category.FULL_HOUSE, 6: Category.FLUSH}
    if ranking.name == "short-deck-trips":
        order |= {3: Category.STRAIGHT, 4: Category.THREE_OF_A_KIND}
    return order


def category_of(score: int, ranking: Ranking) -> Category:
    """The category of a score."""
    return categories_by_strength(ranking)[score >> STRENGTH_SHIFT]


class Pattern(NamedTuple):
    """A score in a player's terms."""

    category: Category
    ranks: tuple[int, ...]
    """One for each card that plays, 0 (deuce) to 12 (ace), in the order they are read out: 9-9-9-K-4."""


_MAJOR_REPEATS = {
    Category.PAIR: 2,
    Category.TWO_PAIR: 2,
    Category.THREE_OF_A_KIND: 3,
    Category.FULL_HOUSE: 3,
    Category.FOUR_OF_A_KIND: 4,
    Category.FIVE_OF_A_KIND: 5,
}


@lru_cache(maxsize=8192)
def pattern_of(score: int, ranking: Ranking) -> Pattern:
    """The category and the ranks that a score stands for."""
    category = category_of(score, ranking)
    if category is Category.NO_LOW:
        return Pattern(category, ())
    value = score ^ _FLIP if ranking.low else score
    major = [] if ranking.is_badugi else _ranks(value >> 13, ranking)
    minor = _ranks(value, ranking)
    if category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
        lowest = (ranking.deck & -ranking.deck).bit_length() - 1
        return Pattern(category, tuple(rank if rank >= lowest else ACE for rank in range(major[0], major[0] - 5, -1)))
    repeats = _MAJOR_REPEATS.get(category, 1)
    kickers = minor * 2 if category is Category.FULL_HOUSE else minor
    return Pattern(category, (*(rank for rank in major for _ in range(repeats)), *kickers))


def _ranks(field: int, ranking: Ranking) -> list[int]:
    field &= _RANK_SET
    return [(bit - ranking.aces_low) % 13 for bit in range(12, -1, -1) if field >> bit & 1]
