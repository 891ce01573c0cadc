"""Equity from every deal. Hands of one weight are counted together, so the counts stay whole numbers."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import product
from math import comb, lcm, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rankhands import _dealer
from rankhands._base.parallel import Runner
from rankhands._equity.piles import Piles, layout_of, nanoseconds_a_deal
from rankhands._equity.range_tables import never_together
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

    def __init__(self, spot: Spot) -> None:
        self._spot = spot
        self._layout = layout = layout_of(spot, list(spot.ranges))
        self._tiers = [_by_weight(hands) for hands in spot.ranges.values()]
        self._twins, self._swaps = _twin_suits(spot, layout)
        board = spot.places[-1]
        suits_matter = layout.wild or any(part.ranking and part.ranking.name == "badugi" for part in spot.game.parts)
        self._by_ranks = board.unknown in (4, 5) and not suits_matter

        left = spot.deck.bit_count() - sum(layout.pile_sizes[: len(self._tiers)])
        self.dealings = ways = 1
        """The ways to deal the rest of the cards, once each range has its hand."""
        for size in layout.pile_sizes[len(self._tiers) :]:
            ways, left = comb(left, size), left - size
            self.dealings *= ways
        self.combinations = prod(map(len, spot.ranges.values()))
        """The ways to give each range a hand, counting those that collide."""
        self._cost = nanoseconds_a_deal(layout) + 6
        if self._by_ranks and not board.known and (spot.game.exactly or layout.seats[0][0].size <= 2):
            self._cost *= min(1, _BOARD_CLASSES / ways)

    def seconds(self, combinations: int) -> float:
        """About how long one thread would take, if the ranges can be dealt together in this many ways."""
        deals = min(combinations * self.dealings, 1 << 200)
        return (deals * self._cost / self._swaps + prod(map(len, self._tiers)) * _NANOSECONDS_A_UNIT) / 1e9

    @property
    def countable(self) -> bool:
        """Whether the deals can be numbered in the 64 bits that the C loop has for it."""
        return self.combinations * self.dealings < 1 << 63

    def run(self, runner: Runner) -> Tally:
        total = self.combinations * self.dealings
        units = runner.units_for(total * self._cost / self._swaps)
        # Symmetry leaves some stretches of deals empty and others full, so units are cut for the fullest.
        size = max(1, -(-total // (units * (min(self._swaps, 6) if units > 1 else 1))))
        work = partial(_enumerate_unit, self._layout, self._twins, self._by_ranks)
        tally, done = Tally(len(self._layout.seats), len(self._layout.parts)), 0
        for counts, weight, numbered in runner.results(work, self._units(size), units):
            tally.add(counts, weight)
            done += numbered
            runner.report(done, total)
        if not tally.deals:
            raise never_together(self._spot, tuple(self._spot.ranges))
        return tally

    def _units(self, size: int) -> Iterator[_Unit]:
        for tiers in product(*(tiers.items() for tiers in self._tiers)):
            ranges = tuple(masks for _, masks in tiers)
            weight, total = prod(weight for weight, _ in tiers), prod(map(len, ranges)) * self.dealings
            for first in range(0, total, size):
                yield _Unit(ranges, weight, first, min(first + size, total))


def _enumerate_unit(layout: Piles, twins: int, by_ranks: bool, unit: _Unit) -> tuple[Counts, int, int]:
    counts = _dealer.enumerate_deals(kernel.current(), layout, unit.ranges, twins, by_ranks, unit.first, unit.last)
    return counts, unit.weight, unit.last - unit.first


def _by_weight(hands: Mapping[int, Fraction]) -> dict[int, NDArray[np.uint64]]:
    """A range's hands by their weights, which are scaled to whole numbers."""
    scale = lcm(*{weight.denominator for weight in hands.values()})
    tiers: dict[int, list[int]] = {}
    for mask, weight in hands.items():
        tiers.setdefault(weight.numerator * scale // weight.denominator, []).append(mask)
    return {weight: np.array(masks, np.uint64) for weight, masks in tiers.items()}


def _twin_suits(spot: Spot, layout: Piles) -> tuple[int, int]:
    """Which suits can be swapped without changing anything, as `rh_enumerate` takes them, and in how many ways."""
    fixed = [spot.deck, layout.wild, *(place.known for place in spot.places), *(part[1] for part in layout.parts)]
    twins, place = 0, [1, 1, 1, 1]
    for suit in range(1, 4):
        for other in range(suit - 1, -1, -1):
            if list(_swapped(fixed, other, suit)) == fixed and all(
                dict(zip(_swapped(hands, other, suit), hands.values(), strict=True)) == hands
                for hands in spot.ranges.values()
            ):
                twins |= (suit - other) << 2 * suit
                place[suit] = place[other] + 1
                break
    return twins, prod(place)


def _swapped(masks: Iterable[int], lower: int, upper: int) -> Iterator[int]:
    for mask in masks:
        difference = (mask >> 16 * lower ^ mask >> 16 * upper) & 0xFFFF
        yield mask ^ difference << 16 * lower ^ difference << 16 * upper
