"""Adding up the counts of deals that the C loops return, exactly."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from math import lcm, sqrt
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rankhands._rules import Rules

Outcome: TypeAlias = bytes
"""What a deal brought one seat: a byte for each contest, as `rh_outcome` in csrc/equity/counts.h describes."""
Counts: TypeAlias = tuple[list[dict[Outcome, int]], NDArray[np.uint64]]
"""The deals with each outcome, by seat; and those with each strength of hand, by seat and contest."""

CLAIMED: Final = 0x80


class Takings(NamedTuple):
    """In how many deals a seat took something."""

    wins: int
    """All of the pot."""
    ties: int
    """Some of it."""
    scoops: int
    """All of a pot that was split into parts."""


class _Share(NamedTuple):
    """An outcome's share of the pot. It is not a `Fraction`, which would be slow to reduce at every step."""

    numerator: int
    denominator: int
    parts: int
    """How many parts the pot was split into."""


class Tally:
    """How often each seat had each outcome and each strength of hand, by count and by weight."""

    def __init__(self, rules: Rules, seats: int) -> None:
        self._rules = rules
        self._shares: dict[Outcome, _Share] = {}
        self.counted: list[dict[Outcome, int]] = [defaultdict(int) for _ in range(seats)]
        self.weighed: list[dict[Outcome, int]] = [defaultdict(int) for _ in range(seats)]
        self.strengths: dict[tuple[int, int, int], int] = defaultdict(int)
        """Weights, by seat, contest and strength."""

    def add(self, counts: Counts, weight: int = 1) -> None:
        outcomes, strengths = counts
        for seat, found in enumerate(outcomes):
            for outcome, count in found.items():
                self.counted[seat][outcome] += count
                self.weighed[seat][outcome] += count * weight
                if outcome not in self._shares:
                    self._shares[outcome] = self._share_of(outcome)
        where = strengths.nonzero()
        seats, contests, levels = (axis.tolist() for axis in where)
        for seat, contest, level, count in zip(seats, contests, levels, strengths[where].tolist(), strict=True):
            self.strengths[seat, contest, level] += count * weight

    @property
    def deals(self) -> int:
        return sum(self.counted[0].values())

    @property
    def weight(self) -> int:
        return sum(self.weighed[0].values())

    def takings(self, outcomes: Mapping[Outcome, int]) -> Takings:
        """Sorts one seat's outcomes, whether counted or weighed."""
        wins = ties = scoops = 0
        for outcome, count in outcomes.items():
            share = self._shares[outcome]
            if share.numerator == share.denominator:
                wins += count
                scoops += count if share.parts > 1 else 0
            elif share.numerator:
                ties += count
        return Takings(wins, ties, scoops)

    def mean(self, seat: int, power: int = 1) -> Fraction:
        """The mean of a seat's share, or of a power of it."""
        sums: dict[int, int] = defaultdict(int)  # Of the numerators, by denominator.
        for outcome, weight in self.weighed[seat].items():
            share = self._shares[outcome]
            sums[share.denominator**power] += weight * share.numerator**power
        common = lcm(*sums)
        return Fraction(sum(total * (common // below) for below, total in sums.items()), common * self.weight)

    def standard_error(self, seat: int) -> float:
        """Of a sampled mean. It is never under one deal's worth: a result that was not seen may still be possible."""
        deals = self.deals
        variance = float(self.mean(seat, 2) - self.mean(seat) ** 2) * deals / max(1, deals - 1)
        return max(sqrt(variance / deals), 1 / deals)

    def _share_of(self, outcome: Outcome) -> _Share:
        claimed = tuple(number for number, cut in enumerate(outcome) if cut)
        numerator, denominator = 0, 1
        for number, portion in zip(claimed, self._rules.portions(claimed), strict=True):
            if winners := outcome[number] - CLAIMED:
                below = portion.denominator * winners
                numerator, denominator = numerator * below + portion.numerator * denominator, denominator * below
        return _Share(numerator, denominator, len(claimed))
