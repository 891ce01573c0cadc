"""Solving the rows of `equity_many`: alike rows once, and the rest in units of work."""

from collections.abc import Iterator
from contextlib import closing
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rankhands import _alike
from rankhands._arrays.piles import Flags, Masks
from rankhands._base.errors import PokerError, in_row
from rankhands._base.parallel import Runner
from rankhands._equity.effort import Effort, solve
from rankhands._equity.row_plans import Answers, RowPlan, Solver, row_seeds
from rankhands._equity.seats import SeatedRows, Spots, seat_label
from rankhands._equity.shortcuts import has_plain_blocks

_WORTH_LOOKING_UP: Final = 2e3
"""A row that takes fewer nanoseconds than this is solved sooner than one like it is found."""
_MOVING_A_ROW: Final = 100
_MOST_UNIT_ROWS: Final = 1 << 16


class RowBatch:
    """The rows of one shape that have to be solved, and their answers as they come in."""

    def __init__(self, spots: Spots, effort: Effort) -> None:
        self.plan = plan = RowPlan(spots, effort)
        self._seats = len(spots.sources[0].seats)
        self._alike: _Alike | None = None
        if not plan.is_exact or plan.cost >= _WORTH_LOOKING_UP:
            self._alike = _find_alike(spots, plan.twins.code)
            spots = spots._replace(masks=spots.masks.take(self._alike.first_rows, axis=1))
        self.spots = spots
        self.answers = Answers.blank(spots.rows, self._seats)
        self.given_rows = sum(len(source.rows) for source in spots.sources)

    def units(self, runner: Runner) -> Iterator["_RowUnit"]:
        """None, if the rows are too long to be solved so."""
        rows = self.spots.rows
        if self.plan.is_long:
            return
        solver, step = self.plan.solver(rows)
        size = min(_MOST_UNIT_ROWS, -(-rows // runner.units_for(rows * (self.plan.cost + _MOVING_A_ROW))))
        size = -(-size // step) * step
        for start in range(0, rows, size):
            yield _RowUnit(self, start, _RowJob(solver, self.spots.masks[:, start : start + size]))

    def solve_alone(self, row: int, runner: Runner, must_deal: bool) -> None:
        """As `equity` would."""
        given, seats = self._origin(row)
        seed = int(row_seeds(self.spots.masks[:, row : row + 1], self.plan.effort.seed)[0])
        effort = self.plan.effort._replace(exact=self.plan.is_exact, seed=seed)
        try:
            tally, is_exact = solve(self.spots.spot(row, list(map(seat_label, seats))), effort, runner)
        except PokerError as error:
            if must_deal:
                raise in_row(error, given) from None
            self.answers.rates[:, row] = 0
            return
        for seat in range(self._seats):
            takings, spread = tally.takings(tally.weighed[seat]), 0 if is_exact else tally.standard_error(seat)
            wins, ties = takings.wins / tally.weight, takings.ties / tally.weight
            self.answers.rates[:, row, seat] = float(tally.mean(seat)), spread, wins, ties
        self.answers.deals[row] = tally.deals

    def _origin(self, row: int) -> tuple[int, list[int]]:
        """The first of the caller's rows that one of these stands for, and the caller's number for each seat."""
        place = row if self._alike is None else int(self._alike.first_rows[row])
        order = range(self._seats) if self._alike is None else self._alike.came_from[place].tolist()
        for rows, seats in self.spots.sources:
            if place < len(rows):
                given = rows[place] if self.spots.origins is None else self.spots.origins[rows[place]]
                return int(given), [seats[seat] for seat in order]
            place -= len(rows)
        raise IndexError(row)

    def write(self, out: Answers) -> None:
        """Puts the answers in the caller's rows and seats."""
        start, width = 0, out.rates.shape[2]
        for rows, seats in self.spots.sources:
            own = slice(start, start := start + len(rows))
            solved = np.arange(own.start, own.stop) if self._alike is None else self._alike.numbers[own]
            order = np.array(seats) if self._alike is None else np.array(seats).take(self._alike.came_from[own])
            cells = (rows[:, None] * width + order).ravel()
            for number in (0, 2, 3) if self.plan.is_exact else range(4):
                out.rates[number].ravel()[cells] = self.answers.rates[number].take(solved, axis=0).ravel()
            out.deals[rows] = self.answers.deals[solved]

    def is_all_of(self, rows: int, seats: int) -> bool:
        """Whether its answers are the caller's as they stand."""
        return self._alike is None and len(self.spots.sources) == 1 and self.answers.rates.shape[1:] == (rows, seats)


class _Alike(NamedTuple):
    numbers: NDArray[np.int64]
    """For each row, which of the different rows it is like."""
    first_rows: NDArray[np.int64]
    came_from: NDArray[np.uint8]
    """By row and seat: where the seat was before they were sorted."""


def _find_alike(spots: Spots, twins: int) -> _Alike:
    """Changes the masks. `QhQd` against `AsKs` and `AcKc` against `QsQh` become one row, if the rules allow it."""
    places, seats = spots.example.places, range(len(spots.example.names))
    may_swap = has_plain_blocks(spots.example.rules)
    # Seats change places only if they have as many cards known, and no range.
    shapes = [
        (places[2 * seat].unknown, places[2 * seat + 1].unknown) if may_swap and not places[2 * seat].hands else seat
        for seat in seats
    ]
    came_from = _alike.order_seats(spots.masks, spots.sides, bytes(map(shapes.index, shapes)))
    _alike.order_suits(spots.masks, twins)
    return _Alike(*_alike.number_alike(spots.masks), came_from)


class _RowJob(NamedTuple):
    solver: Solver
    masks: Masks


class _RowUnit(NamedTuple):
    batch: RowBatch
    start: int
    job: _RowJob


def _do(job: _RowJob) -> Answers:
    return job.solver(job.masks)


def solve_rows(
    shapes: list[Spots], rows: int, seats: int, effort: Effort, runner: Runner, *, must_deal: bool = True
) -> tuple[Answers, Flags]:
    """The answers, and which of them are exact. Rows that are in none of the shapes have no deals, and zeros.

    So has a row whose cards leave the ranges no way to be dealt, unless `must_deal` makes that an error.
    """
    batches = [RowBatch(spots, effort) for spots in shapes if spots.is_contested]
    _solve_batches(batches, rows, runner, must_deal)
    is_exact = np.ones(rows, np.bool_)
    for batch in batches:
        for source in () if batch.plan.is_exact else batch.spots.sources:
            is_exact[source.rows] = False
    if len(batches) == 1 and batches[0].is_all_of(rows, seats):
        return batches[0].answers, is_exact
    out = Answers.blank(rows, seats)
    for batch in batches:
        batch.write(out)
    for unopposed, (seat,) in (source for spots in shapes if not spots.is_contested for source in spots.sources):
        out.rates[0, unopposed, seat] = out.rates[2, unopposed, seat] = out.deals[unopposed] = 1
    return out, is_exact


def solve_seated(
    seated: SeatedRows, shapes: list[Spots], effort: Effort, runner: Runner, *, must_deal: bool = True
) -> tuple[Answers, Flags]:
    """`solve_rows` for the caller's rows. One with several runs has their mean, as in `runs.odds_over`.

    So it has of their errors, which is the most that its own can be: runs that are alike share their random deals.
    """
    origins = seated.origins
    rows = seated.rows if origins is None else len(origins)
    answers, is_exact = solve_rows(shapes, rows, seated.seats, effort, runner, must_deal=must_deal)
    if origins is None:
        return answers, is_exact
    total = Answers.blank(seated.rows, seated.seats)
    np.add.at(total.rates.swapaxes(0, 1), origins, answers.rates.swapaxes(0, 1))
    np.add.at(total.deals, origins, answers.deals)
    total.rates[:] /= np.bincount(origins)[:, None]
    total.deals[origins[answers.deals == 0]] = 0
    is_exact[origins[~is_exact]] = False
    return total, is_exact[: seated.rows]


def _solve_batches(batches: list[RowBatch], rows: int, runner: Runner, must_deal: bool) -> None:
    """For `progress`, a row that is solved counts for its share of the rows like it."""
    left = float(sum(batch.given_rows for batch in batches))

    def count(batch: RowBatch, solved: int) -> None:
        nonlocal left
        left -= solved * batch.given_rows / batch.spots.rows
        runner.report(rows - round(left), rows)

    units = [unit for batch in batches for unit in batch.units(runner)]
    worth_sharing = runner.units_for(sum(batch.spots.rows * (batch.plan.cost + _MOVING_A_ROW) for batch in batches))
    with closing(runner.results(_do, [unit.job for unit in units], min(len(units), worth_sharing))) as results:
        for (batch, start, _), (rates, deals) in zip(units, results, strict=True):
            stop = start + len(deals)
            batch.answers.rates[:, start:stop], batch.answers.deals[start:stop] = rates, deals
            count(batch, int(np.count_nonzero(deals)))
    for batch in batches:
        for row in np.flatnonzero(batch.answers.deals == 0).tolist():
            batch.solve_alone(row, runner._replace(progress=None), must_deal)
            count(batch, 1)
    if rows and not batches:
        runner.report(rows, rows)
