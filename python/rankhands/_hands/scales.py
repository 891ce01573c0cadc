"""Scores on other scales: categories, and Cactus Kev's numbers."""

from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rankhands._base.errors import PokerError, in_row, shown
from rankhands._hands.categories import STRENGTH_SHIFT, categories_by_strength
from rankhands._hands.many import score_many
from rankhands._hands.rankings import ranking_named

_NOT_A_CATEGORY = 255
_SLICE = 1 << 16


def categories(scores: ArrayLike, ranking: str = "high") -> NDArray[np.uint8]:
    """The `Category` number of each score: 0 for high card up to 9 for five of a kind."""
    found = ranking_named(ranking)
    table = np.full(64, _NOT_A_CATEGORY, np.uint8)
    for strength, category in categories_by_strength(found).items():
        table[strength] = category
    given = _integers(scores)
    flat, result = given.reshape(-1), np.empty(given.size, np.uint8)
    for start in range(0, given.size, _SLICE):
        part = flat[start : start + _SLICE]
        narrow = part.astype(np.uint32)
        result[start : start + _SLICE] = kinds = table.take(narrow >> STRENGTH_SHIFT)
        bad = (kinds == _NOT_A_CATEGORY) | (narrow != part)
        if found.name != "eight-or-better":
            bad |= narrow == 0
        _refuse_any(bad, part, start, f"a score of the {found.name} ranking")
    return result.reshape(given.shape)


def to_cactus_kev(scores: ArrayLike) -> NDArray[np.uint16]:
    """High scores on the scale of treys and phevaluator: 1 for a royal flush, down to 7462 for 7-5-4-3-2.

    That scale has no place for five of a kind or for fewer than five cards, so those are refused.
    """
    ladder = _five_card_scores()
    given = _integers(scores)
    flat, result = given.reshape(-1), np.empty(given.size, np.uint16)
    for start in range(0, given.size, _SLICE):
        part = flat[start : start + _SLICE]
        places = np.searchsorted(ladder, part.astype(np.uint32))
        _refuse_any(ladder.take(places, mode="clip") != part, part, start, "the high score of five natural cards")
        result[start : start + _SLICE] = len(ladder) - places
    return result.reshape(given.shape)


@cache
def _five_card_scores() -> NDArray[np.uint32]:
    """All 7,462 of them, worst first, from one hand of each."""
    flushes = np.array(list(combinations(range(13), 5))) * 4
    ranks = np.array([five for five in combinations_with_replacement(range(13), 5) if five[0] != five[4]])
    return np.unique(score_many(np.concatenate([flushes, ranks * 4 + np.arange(5) % 4])))


def _integers(scores: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(scores)
    except ValueError:
        raise PokerError(f"scores must be an array of whole numbers, not {shown(scores)}") from None
    if array.size and array.dtype.kind not in "iu":
        raise PokerError(f"scores must be whole numbers that fit uint32, not {array.dtype}")
    return array


def _refuse_any(bad: NDArray[np.bool_], scores: NDArray[Any], start: int, wanted: str) -> None:
    if bad.any():
        row = int(bad.argmax())
        raise in_row(PokerError(f"{scores[row]} is not {wanted}"), start + row)
