"""Equity from every deal. Hands of one weight are counted together, so the counts stay whole numbers."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import comb, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rankhands import _dealer
from rankhands._base.parallel import Runner
from rankhands._equity.piles import SpotPiles, nanoseconds_a_deal, piles_of
from rankhands._equity.range_tables import never_together
from rankhands._equity.shortcuts import Twins, deals_board_by_ranks, flush_needs_three_shared, twin_suits
from rankhands._equity.spot import Spot
from rankhands._equity.tally import Counts, Tally
from rankhands._hands import kernel

_BOARD_CLASSES = 45_000
"""About how many five-card boards are left once suits that make no flush are ignored."""
_NANOSECONDS_A_UNIT = 150_000


class _Unit(NamedTuple):
    ranges: tuple[NDArray[np.uint64], ...]
    weight: int
    first: int
    last: int


class Enumeration:
    """The plan for dealing a spot out in every way."""

    def __init__(self, spot: Spot, twins: Twins | None = None) -> None:
        """By default it uses every twin suit that the spot has."""
        self._spot = spot
        self._piles = piles_of(spot, list(spot.ranges))
        self.tiers = [hands.by_weight() for hands in spot.ranges.values()]
        self._twins, self._swaps = twins or twin_suits(spot)
        self.by_ranks = deals_board_by_ranks(spot)

        sizes = [pile.size for pile in self._piles.unknown]
        left = spot.deck.bit_count() - sum(sizes[: len(self.tiers)])
        self.dealings = ways = 1
        """The ways to deal the rest of the cards, once each range has its hand."""
        for size in sizes[len(self.tiers) :]:
            ways, left = comb(left, size), left - size
            self.dealings *= ways
        self.combinations = prod(map(len, spot.ranges.values()))
        """The ways to give each range a hand, counting those that collide."""
        self.cost = nanoseconds_a_deal(spot) + 6
        """About how many nanoseconds each of those deals takes, before twins are allowed for."""
        if self.by_ranks and not spot.places[-1].known and flush_needs_three_shared(spot):
            self.cost *= min(1, _BOARD_CLASSES / ways)

    def seconds(self, combinations: int) -> float:
        """About how long one thread would take, if the ranges can be dealt together in this many ways."""
        deals = min(combinations * self.dealings, 1 << 200)
        return (deals * self.cost / self._swaps + prod(map(len, self.tiers)) * _NANOSECONDS_A_UNIT) / 1e9

    @property
    def countable(self) -> bool:
        """Whether the deals can be numbered in the 64 bits that the C loop has for it."""
        return self.combinations * self.dealings < 1 << 63

    def run(self, runner: Runner) -> Tally:
        total = self.combinations * self.dealings
        units = runner.units_for(total * self.cost / self._swaps)
        # Symmetry leaves some stretches of deals empty and others full, so units are cut for the fullest.
        size = max(1, -(-total // (units * (min(self._swaps, 6) if units > 1 else 1))))
        work = partial(_enumerate_unit, self._piles, self._twins, self.by_ranks)
        tally, done = Tally(self._spot.rules, self._piles.seats), 0
        for counts, weight, numbered in runner.results(work, self._units(size), units):
            tally.add(counts, weight)
            done += numbered
            runner.report(done, total)
        if not tally.deals:
            raise never_together(self._spot, tuple(self._spot.ranges))
        return tally

    def _units(self, size: int) -> Iterator[_Unit]:
        for tiers in product(*(tiers.items() for tiers in self.tiers)):
            ranges = tuple(masks for _, masks in tiers)
            weight, total = prod(weight for weight, _ in tiers), prod(map(len, ranges)) * self.dealings
            for first in range(0, total, size):
                yield _Unit(ranges, weight, first, min(first + size, total))


def _enumerate_unit(piles: SpotPiles, twins: int, by_ranks: bool, unit: _Unit) -> tuple[Counts, int, int]:
    counts = _dealer.enumerate_deals(kernel.current(), piles, unit.ranges, twins, by_ranks, unit.first, unit.last)
    return counts, unit.weight, unit.last - unit.first
