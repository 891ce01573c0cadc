"""How the rows of one shape are solved, in C: by every deal or by random deals.

The choice rests on the shape and the options alone, and a row's random numbers on the seed and its own cards. So
neither the other rows, nor the way in which the work is cut up, makes any difference to a row's answer.
"""

from itertools import product
from math import prod
from typing import Final, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rankhands import _alike, _dealer
from rankhands._arrays.piles import Masks
from rankhands._base.parallel import MOST_SAMPLES
from rankhands._equity.effort import Effort
from rankhands._equity.enumeration import Enumeration
from rankhands._equity.piles import SpotPiles, piles_of
from rankhands._equity.range_tables import RangeTable, tables_for
from rankhands._equity.sampler import FIRST_LOOK, nanoseconds_a_sample, next_goal, whole_streams
from rankhands._equity.seats import Spots
from rankhands._equity.shortcuts import Twins, has_plain_blocks, twin_suits
from rankhands._hands import kernel

Floats: TypeAlias = NDArray[np.float64]

TILE: Final = 256
DEFAULT_SAMPLES: Final = 100_000

# These are in nanoseconds, as estimated.
_QUICK_ROW: Final = 4e7
_DEFAULT_SAMPLED_ROW: Final = 1e7
_LONGEST_STEP: Final = 2e9
"""The most that C is given at once, so that Ctrl-C is answered. The estimates are a few times the truth."""
_STARTING_A_ROW: Final = 5e3


class Answers(NamedTuple):
    """What some rows come to."""

    rates: Floats
    """Equity, its standard error, the rate of wins and that of ties: each by row and seat."""
    deals: NDArray[np.int64]
    """By row. It is 0 where C could not deal the ranges."""

    @classmethod
    def blank(cls, rows: int, seats: int) -> Self:
        return cls(np.zeros((4, rows, seats)), np.zeros(rows, np.int64))


class _RowLayout(NamedTuple):
    """`rh_spots` in csrc/equity/many.h, but for its masks."""

    piles: SpotPiles
    places: tuple[int | None, ...]

    def counter(self, masks: Masks) -> _dealer.RowCounter:
        return _dealer.RowCounter(kernel.current(), self.piles, self.places, np.ascontiguousarray(masks))


class _Across(NamedTuple):
    """Every deal, of 256 rows at a time."""

    layout: _RowLayout

    def __call__(self, masks: Masks) -> Answers:
        counter = self.layout.counter(masks)
        counter.enumerate_across()
        rates = counter.sums
        if counter.deals[0] > 1:
            rates /= counter.deals[0]
        return Answers(rates, counter.deals.astype(np.int64))


class _EachInTurn(NamedTuple):
    """Every deal, of one row at a time. Hands of one weight are counted together."""

    layout: _RowLayout
    tiers: list[dict[int, Masks]]
    twins: int
    by_ranks: bool

    def __call__(self, masks: Masks) -> Answers:
        rates, deals = Answers.blank(masks.shape[1], self.layout.piles.seats)
        weights, heaviest = np.zeros(len(deals)), prod(map(max, self.tiers))
        for tiers in product(*(tiers.items() for tiers in self.tiers)):
            counter, weight = self.layout.counter(masks), prod(weight for weight, _ in tiers) / heaviest
            counter.enumerate_each(tuple(hands for _, hands in tiers), self.twins, self.by_ranks)
            rates += weight * counter.sums
            weights += weight * counter.deals
            deals += counter.deals.astype(np.int64)
        deals[weights < 1e-200] = 0  # Weights so small would lose their precision as floats.
        rates /= np.where(deals, weights, 1)[:, None]
        rates[1] = 0
        return Answers(rates, deals)


class _Sampled(NamedTuple):
    """Random deals, as `sample` in sampler.py deals them for one spot."""

    layout: _RowLayout
    tables: tuple[RangeTable, ...]
    seed: int
    most: int
    max_error: float | None

    def __call__(self, masks: Masks) -> Answers:
        counter, seeds = self.layout.counter(masks), row_seeds(masks, self.seed)
        goals = np.full(len(seeds), min(self.most, FIRST_LOOK) if self.max_error else self.most, np.uint64)
        while True:
            counter.sample_each(self.tables, seeds, goals)
            answers = _means(counter)
            errors = answers.rates[1].max(axis=1)
            short = np.flatnonzero((errors > (self.max_error or 1)) & (answers.deals > 0) & (goals < self.most))
            if not (self.max_error and len(short)):
                return answers
            goals[short] = [min(self.most, next_goal(int(goals[row]), errors[row], self.max_error)) for row in short]


def _means(counter: _dealer.RowCounter) -> Answers:
    """The standard error is that of `Tally.standard_error`."""
    deals = np.maximum(1, counter.deals)[:, None]
    rates = counter.sums / deals
    variance = np.maximum(0, rates[1] - rates[0] ** 2) * deals / np.maximum(1, deals - 1)
    rates[1] = np.maximum(np.sqrt(variance / deals), 1 / deals)
    return Answers(rates, counter.deals.astype(np.int64))


def row_seeds(masks: Masks, seed: int) -> NDArray[np.uint64]:
    """Each row has its own, so that the errors of different rows do not lean one way."""
    return _alike.hash_rows(np.ascontiguousarray(masks), seed % 2**64)


Solver: TypeAlias = _Across | _EachInTurn | _Sampled


class RowPlan:
    """The plan for some spots of one shape."""

    def __init__(self, spots: Spots, effort: Effort) -> None:
        self._spots, self.effort = spots, effort
        self.twins = twin_suits(spots.blank)
        self._every = every = Enumeration(spots.example, Twins())
        deals = min(every.combinations * every.dealings, 1 << 200)
        self.cost = deals * every.cost
        """About how many nanoseconds a row takes."""
        if spots.example.ranges:
            self.cost += prod(map(len, every.tiers)) * _STARTING_A_ROW
        is_quick = self.cost <= _QUICK_ROW if effort.samples is None else deals <= effort.samples
        self.is_exact = is_quick if effort.exact is None else effort.exact
        if not self.is_exact:
            self._plan_samples()

    def _plan_samples(self) -> None:
        self._tables, effort = tables_for(self._spots.blank), self.effort
        each = nanoseconds_a_sample(self._spots.example, self._tables)
        affordable = min(DEFAULT_SAMPLES, whole_streams(_DEFAULT_SAMPLED_ROW / each))
        self._most = effort.samples or (MOST_SAMPLES if effort.max_error else affordable)
        likely = min(self._most, max(FIRST_LOOK, 0.25 / effort.max_error**2)) if effort.max_error else self._most
        self.cost = likely * each + _STARTING_A_ROW
        self.effort = effort._replace(samples=self._most)

    @property
    def is_long(self) -> bool:
        """Whether one row is too much for a unit of work, so that each must be solved as `equity` would."""
        return self.cost > _LONGEST_STEP / 4

    def solver(self, rows: int) -> tuple[Solver, int]:
        """A function from masks to their `Answers`, which can be sent to another process; and how many rows it takes
        at a time. There are `rows` in all."""
        spot, every = self._spots.blank, self._every
        places = tuple(None if place is None else spot.judged_as(place) for place in self._spots.places)
        layout = _RowLayout(piles_of(spot, list(spot.ranges) if self.is_exact else self._tables.places), places)
        if not self.is_exact:
            return _Sampled(layout, self._tables.tables, self.effort.seed, self._most, self.effort.max_error), 1
        fills_tiles = rows >= TILE // 2 or every.dealings * TILE < rows * _STARTING_A_ROW
        has_no_shortcut = not (spot.ranges or every.by_ranks) and has_plain_blocks(spot.rules)
        if has_no_shortcut and fills_tiles and self.cost * TILE <= _LONGEST_STEP:
            return _Across(layout), TILE
        return _EachInTurn(layout, every.tiers, self.twins.code, every.by_ranks), 1
