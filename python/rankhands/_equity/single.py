"""`rankhands.equity`."""

import operator
import random
from concurrent.futures import Executor
from decimal import Decimal
from difflib import get_close_matches
from numbers import Real

from rankhands._base.errors import PokerError, shown, unknown_name
from rankhands._base.parallel import Progress, Runner, check_run_options
from rankhands._cards import HandLike
from rankhands._equity.effort import Effort, solve
from rankhands._equity.odds import Odds, odds_from
from rankhands._equity.players import PlayersLike, read_spot
from rankhands._rules import GameLike, load_game

_SMALLEST_ERROR = 1e-7
_RUN_OPTIONS = ("samples", "threads", "executor", "progress", "max_error")


def equity(
    players: PlayersLike,
    game: GameLike = "holdem",
    board: HandLike | None = "",
    dead: HandLike | None = "",
    exact: bool | None = None,
    samples: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
    *,
    max_error: float | None = None,
    **options: object,
) -> Odds:
    """Each player's mean share of the pot, when the unknown cards are dealt at random and nobody folds.

    A player is a hand, part of one, "random" or a range. With `exact=None` every deal is counted if that is quick,
    or if there are no more than `samples`; otherwise deals are sampled, until `max_error` is reached if it is given.
    `progress(done, total)` is called as the work goes on. Other keywords are options of the game.
    """
    check_run_options(exact, samples, seed, threads, executor, progress)
    if max_error is not None and not _is_error(max_error):
        raise PokerError(f"max_error must be a share of the pot from {_SMALLEST_ERROR} to 1, not {shown(max_error)}")
    effort = Effort(
        exact=None if exact is None else bool(exact),
        samples=None if samples is None else int(samples),
        max_error=None if max_error is None else float(max_error),
        seed=random.SystemRandom().getrandbits(48) if seed is None else operator.index(seed),
    )
    for name in options:
        if match := get_close_matches(name, _RUN_OPTIONS, n=1, cutoff=0.8):
            raise unknown_name("keyword", name, match)
    spot = read_spot(load_game(game, **options), players, "" if board is None else board, "" if dead is None else dead)
    return odds_from(spot, *solve(spot, effort, Runner(threads, executor, progress)), effort.seed)


def _is_error(value: object) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool) and _SMALLEST_ERROR <= float(value) <= 1
