"""Every hand of five and of seven cards, as arrays."""

from functools import cache
from itertools import pairwise
from math import comb

import numpy as np

from tests import reference
from tests.hands import samples

WORSE_THAN_ANY = 7463
BITS = np.array([reference.mask([card]) for card in range(52)], dtype=np.uint64)


@cache
def every_hand(size):
    """Ids, ordered so that the hands made of the first `n` cards are the first `comb(n, size)` rows."""
    if size == 0:
        return np.empty((1, 0), dtype=np.uint8)
    smaller = every_hand(size - 1)
    return np.concatenate(
        [np.insert(smaller[: comb(top, size - 1)], size - 1, top, axis=1) for top in range(size - 1, 52)]
    )


@cache
def every_five_as_masks():
    masks = np.zeros(comb(52, 5), dtype=np.uint64)
    for column in every_hand(5).T:
        masks |= BITS[column]
    return masks


def every_seven(block=1 << 16):
    """All 133,784,560 hands in blocks: the two highest cards, the rows of `every_hand(5)` under them, ids and masks.

    The array of ids is reused from one block to the next.
    """
    fives, five_masks = every_hand(5), every_five_as_masks()
    for start in range(0, comb(50, 5), block):
        ids = np.pad(fives[start : start + block], ((0, 0), (0, 2)))
        for second in range(5, 51):
            rows = slice(start, min(start + block, comb(second, 5)))
            if rows.stop <= start:
                continue
            ids[:, 5] = second
            for first in range(second + 1, 52):
                ids[:, 6] = first
                yield (first, second), rows, ids[: rows.stop - start], five_masks[rows] | (BITS[first] | BITS[second])


def scores_by_place(evaluate):
    """The score that belongs to each of phevaluator's places, 1 (the best) to 7,462."""
    table = np.zeros(WORSE_THAN_ANY, dtype=np.uint32)
    for hand in samples.rank_patterns("high", 5) + samples.one_suit("high", 5):
        table[evaluate(*hand)] = reference.score(hand)
    assert all(better > worse > 0 for better, worse in pairwise(table[1:]))
    return table
