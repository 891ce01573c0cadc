"""Equity from random deals. Deal n of a seed is always the same, so the work can be cut up in any way."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from rankhands import _dealer
from rankhands._base.parallel import MOST_SAMPLES, Runner
from rankhands._equity.piles import SpotPiles, nanoseconds_a_deal, piles_of
from rankhands._equity.range_tables import RangeTable, RangeTables
from rankhands._equity.spot import Spot
from rankhands._equity.tally import Counts, Tally
from rankhands._hands import kernel

DEFAULT_SAMPLES = 1_000_000

_STREAM = 256
"""The deals that come from one stream of random numbers."""
FIRST_LOOK = 1 << 14
_DEFAULT_NANOSECONDS = 2e9
"""Where a million deals would take longer than this, fewer are dealt unless they are asked for."""


def sample(
    spot: Spot, ranges: RangeTables, seed: int, samples: int | None, max_error: float | None, runner: Runner
) -> Tally:
    """Deals `samples` times; or with `max_error`, until no seat's standard error is above it, `samples` at most."""
    piles = piles_of(spot, ranges.places)
    cost = nanoseconds_a_sample(spot, ranges)
    affordable = min(DEFAULT_SAMPLES, whole_streams(_DEFAULT_NANOSECONDS / cost))
    most = samples or (MOST_SAMPLES if max_error else affordable)
    goal = min(most, FIRST_LOOK, affordable) if max_error else most
    tally = Tally(spot.rules, piles.seats)
    work = partial(_sample_unit, piles, ranges.tables, seed % 2**64)
    while (done := tally.deals) < goal:
        units = runner.units_for((goal - done) * cost)
        for counts in runner.results(work, _units(done, goal, whole_streams((goal - done) / units)), units):
            tally.add(counts)
            runner.report(tally.deals, goal)
        error = max(map(tally.standard_error, range(piles.seats))) if max_error else 0
        if max_error and error > max_error:
            goal = min(most, next_goal(goal, error, max_error))
    return tally


def nanoseconds_a_sample(spot: Spot, ranges: RangeTables) -> float:
    """About what a random deal costs to make and to judge."""
    cards = sum(place.unknown + place.ranged for place in spot.places)
    return nanoseconds_a_deal(spot) + cards + 4 * len(ranges.tables) / ranges.success


def next_goal(deals: int, error: float, max_error: float) -> int:
    """How many deals should bring an error down. At its floor of one deal's worth, it falls faster than if measured."""
    growth = (error / max_error) ** (1 if error * deals < 1.5 else 2)
    return whole_streams(deals * growth * 1.02)


def whole_streams(deals: float) -> int:
    return ceil(deals / _STREAM) * _STREAM


def _units(start: int, stop: int, size: int) -> Iterator[tuple[int, int]]:
    return ((first // _STREAM, min(size, stop - first)) for first in range(start, stop, size))


def _sample_unit(piles: SpotPiles, tables: tuple[RangeTable, ...], seed: int, unit: tuple[int, int]) -> Counts:
    return _dealer.sample(kernel.current(), piles, tables, seed, *unit)
