"""Adding up the counts of deals that the C loops return, exactly."""

from collections import Counter
from fractions import Fraction
from math import sqrt
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Counts: TypeAlias = tuple[NDArray[np.uint64], NDArray[np.uint64]]
"""Outcomes and strengths, as csrc/equity/equity.h describes them."""


class Tally:
    """How often each seat had each outcome and each strength of hand, by count and by weight."""

    def __init__(self, seats: int, parts: int) -> None:
        self._ways, self._parts = seats + 1, parts
        self.counted: list[Counter[int]] = [Counter() for _ in range(seats)]
        self.weighed: list[Counter[int]] = [Counter() for _ in range(seats)]
        self.strengths: list[list[Counter[int]]] = [[Counter(), Counter()] for _ in range(seats)]

    def add(self, counts: Counts, weight: int = 1) -> None:
        outcomes, strengths = counts
        for (seat, outcome), count in _nonzero(outcomes):
            self.counted[seat][outcome] += count
            self.weighed[seat][outcome] += count * weight
        for (seat, part, strength), count in _nonzero(strengths):
            self.strengths[seat][part][strength] += count * weight

    @property
    def deals(self) -> int:
        return self.counted[0].total()

    @property
    def weight(self) -> int:
        return self.weighed[0].total()

    @property
    def scoop(self) -> int:
        """The outcome of taking both halves of a split pot. It never comes up where the pot has one part."""
        return self._ways**2

    def share(self, outcome: int) -> tuple[int, int]:
        """An outcome's share of the pot, as a numerator and a denominator."""
        if outcome in (0, self.scoop):
            return int(outcome > 0), 1
        first, second = divmod(outcome, self._ways) if self._parts == 2 else (outcome, outcome)
        return (first + second, 2 * first * second) if first and second else (1, 2 * (first + second))

    def wins_and_ties(self, outcomes: Counter[int]) -> tuple[int, int]:
        """How many of these outcomes take all of the pot, and how many a part."""
        wins = sum(count for outcome, count in outcomes.items() if len(set(self.share(outcome))) == 1)
        return wins, outcomes.total() - outcomes[0] - wins

    def mean(self, seat: int, power: int = 1) -> Fraction:
        """The mean of a seat's share, or of a power of it."""
        top, bottom = 0, 1
        for outcome, weight in self.weighed[seat].items():
            above, below = (term**power for term in self.share(outcome))
            top, bottom = top * below + weight * above * bottom, bottom * below
        return Fraction(top, bottom * self.weight)

    def standard_error(self, seat: int) -> float:
        """Of a sampled mean. It is never under one deal's worth: a result that was not seen may still be possible."""
        deals = self.deals
        variance = float(self.mean(seat, 2) - self.mean(seat) ** 2) * deals / max(1, deals - 1)
        return max(sqrt(variance / deals), 1 / deals)


def _nonzero(counts: NDArray[np.uint64]) -> "zip[tuple[tuple[int, ...], int]]":
    where = counts.nonzero()
    return zip(zip(*(axis.tolist() for axis in where), strict=True), counts[where].tolist(), strict=True)
