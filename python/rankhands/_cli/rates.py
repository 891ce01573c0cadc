"""Timing the kernels on random hands."""

import time
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rankhands._base.errors import PokerError
from rankhands._base.ids import ids_of
from rankhands._hands import kernel
from rankhands._hands.many import score_many, to_masks
from rankhands._hands.rankings import Ranking

_SLICE = 1 << 16


class Rate(NamedTuple):
    """Hands a second on one thread, from each form of input."""

    kernel: str
    ranking: str
    wild: str | None
    masks: float
    ids: float
    signature: str
    """A checksum of the scores: the same on every kernel and machine, for the same number and size of hands."""


def random_hands(count: int, size: int, ranking: Ranking) -> NDArray[np.uint8]:
    """The same hands on every machine: NumPy promises that a bit generator's raw stream never changes."""
    deck = np.array(ids_of(ranking.deck), np.uint8)
    if size > len(deck):
        raise PokerError(f"a hand of {size} cards cannot be dealt from the {len(deck)} of {ranking.name}")
    generator = np.random.PCG64(0)
    hands = np.empty((count, size), np.uint8)
    for start in range(0, count, _SLICE):
        part = hands[start : start + _SLICE]
        part[:] = deck[generator.random_raw((len(part), len(deck))).argsort(axis=1)[:, :size]]
    return hands


def measure(
    kernels: Sequence[str], rules: Sequence[tuple[Ranking, str | None]], count: int, size: int, seconds: float
) -> Iterator[Rate]:
    """The rate of each kernel under each ranking and wild set: the best of as many runs as fit in `seconds`."""
    decks = {ranking.deck: ranking for ranking, _ in rules}
    dealt = {deck: random_hands(count, size, ranking) for deck, ranking in decks.items()}
    out = np.empty(count, np.uint32)

    def best_rate(hands: NDArray[Any], ranking: str, wild: str | None) -> float:
        best, end = float("inf"), time.perf_counter() + seconds
        while best == float("inf") or time.perf_counter() < end:
            start = time.perf_counter()
            score_many(hands, ranking, wild, out=out, threads=1)
            best = min(best, time.perf_counter() - start)
        return count / best

    for name in kernels:
        for ranking, wild in rules:
            ids = dealt[ranking.deck]
            with kernel.using(name):
                rates = [best_rate(hands, ranking.name, wild) for hands in (to_masks(ids), ids)]
            yield Rate(name, ranking.name, wild, rates[0], rates[1], f"{zlib.crc32(out.astype('<u4').tobytes()):08x}")
