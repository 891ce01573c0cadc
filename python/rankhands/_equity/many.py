"""`rankhands.equity_many`.

seats.py        the arguments, as rows of masks, sorted by shape and checked
row_batches.py  alike rows taken as one, units of work, and the answers put back
row_plans.py    every deal or random deals, by the loops of csrc/equity/many.h
"""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rankhands._base.parallel import Progress, Runner, check_run_options, thread_count
from rankhands._equity.effort import read_effort
from rankhands._equity.notes import EACH_RUN
from rankhands._equity.row_batches import solve_seated
from rankhands._equity.seats import SeatedRows
from rankhands._hands.many import HandsLike
from rankhands._rules import GameLike, load_game


@dataclass(frozen=True, eq=False, repr=False)
class ManyOdds:
    """The odds in each of many spots. A seat that sits out has zeros."""

    game: str
    equity: NDArray[np.float64]
    """By row and seat: the mean share of the pot."""
    stderr: NDArray[np.float64]
    """The standard error of `equity`; 0 in a row that is exact."""
    win_rate: NDArray[np.float64]
    """How often the seat takes all of the pot."""
    tie_rate: NDArray[np.float64]
    """How often it takes part of it."""
    exact: NDArray[np.bool_]
    """By row: whether every deal was counted."""
    deals: NDArray[np.int64]
    """By row: how many deals were counted."""
    seed: int | None
    """Repeats the sampled rows. None if every row is exact."""
    notes: list[str]
    """What was assumed, in any of the rows."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, ManyOdds):
            return NotImplemented
        return all(np.array_equal(getattr(self, each.name), getattr(other, each.name)) for each in fields(self))

    def __repr__(self) -> str:
        rows, seats = self.equity.shape
        return f"<ManyOdds {self.game}: {rows:,} x {seats}, {np.count_nonzero(self.exact):,} exact>"


def equity_many(
    players: ArrayLike | Sequence[HandsLike | Mapping[str, float]],
    game: GameLike = "holdem",
    board: HandsLike | None = None,
    dead: HandsLike | None = None,
    exact: bool | None = None,
    samples: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    *,
    max_error: float | None = None,
    follows: str | int | None = None,
    **options: object,
) -> ManyOdds:
    """Each seat's mean share of the pot in each of many spots, as `equity` gives it.

    Every row is checked, and the first bad one raises a `PokerError` that names it and the seat, both from 0.

    Args:
        players: an `(n, seats, k)` array of ids, or a list with an entry for each seat: hands in any form that
            `score_many` takes, or one hand or range for all rows. A hand may lack cards, which then come at random.
            An empty hand sits out, and `??` is one of which nothing is known.
        game: a name with any modifiers, the path of a TOML file, or a `Game`.
        board: the shared cards of each row, or one text for all. Several runs are as for `showdown_many`.
        dead: cards that are out of the deck, in the same way.
        exact: whether to count every deal. By default that is done in the rows where it is quick.
        samples: how many random deals a row gets. A row that has no more deals than this is exact.
        seed: repeats the random deals, on any threads or executor.
        threads: how many threads to use at most; by default, one for each core.
        executor: a `concurrent.futures.Executor` to do the work on.
        progress: called with the rows done and the rows in all.
        max_error: samples each row until no standard error in it is above this.
        follows: the rank that follows the queen so far, or "none", in every row.
        options: game options, such as `jokers=2`.
    """
    check_run_options(exact, samples, seed, threads, executor, progress)
    effort = read_effort(exact, samples, seed, max_error, options)
    chosen = load_game(game, **options)
    seated = SeatedRows(chosen, players, board, dead, follows)
    shapes, bad = seated.by_shape(thread_count(threads))
    seated.refuse(bad)
    answers, is_exact = solve_seated(seated, shapes, effort, Runner(threads, executor, progress))
    equity, stderr, win_rate, tie_rate = answers.rates
    notes = dict.fromkeys(note for spots in shapes if spots.is_contested for note in spots.example.notes)
    if seated.origins is not None:
        notes[EACH_RUN] = None
    seed = None if is_exact.all() else effort.seed
    return ManyOdds(chosen.name, equity, stderr, win_rate, tie_rate, is_exact, answers.deals, seed, list(notes))
