"""Equity on a board that is run more than once.

Each run is played for an equal share, so the equity is the mean over the runs. Each is a spot of its own, in which
the other runs' cards are dead. Wins and ties are those of single runs.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import hypot
from statistics import fmean
from typing import Any

from rankhands._base.parallel import Runner
from rankhands._equity.effort import Effort, solve
from rankhands._equity.odds import Odds, odds_from
from rankhands._equity.outs import LEFT_OUT
from rankhands._equity.spot import Spot


def odds_over(spots: Sequence[Spot], effort: Effort, runner: Runner) -> Odds:
    """The odds of the runs together. Each run has its own random deals, so their errors are independent."""
    runs = []
    for run, spot in enumerate(spots):
        own = runner._replace(progress=partial(_report, runner, run, len(spots)))
        runs.append(odds_from(spot, *solve(spot, effort._replace(seed=effort.seed + run), own), effort.seed))
    exact = all(odds.exact for odds in runs)

    def by_seat(name: str) -> "zip[tuple[Any, ...]]":
        return zip(*(getattr(odds, name) for odds in runs), strict=True)

    figures: dict[str, Any] = {name: list(map(sum, by_seat(name))) for name in ("wins", "ties", "scoops")}
    figures |= {name: list(map(fmean, by_seat(name))) for name in ("equity", "win_rate", "tie_rate", "scoop_rate")}
    for name in ("categories", "low_categories"):
        figures[name] = getattr(runs[0], name) and list(map(_mean_chances, by_seat(name)))
    together = replace(
        runs[0],
        stderr=[hypot(*errors) / len(runs) for errors in by_seat("stderr")],
        deals=sum(odds.deals for odds in runs),
        exact=exact,
        seed=None if exact else effort.seed,
        notes=list(dict.fromkeys(note for odds in runs for note in odds.notes if note != LEFT_OUT)),
        **figures,
    )
    vars(together)["outs"] = None
    return together


def _report(runner: Runner, run: int, runs: int, done: int, total: int) -> None:
    runner.report(run * total + done, runs * total)


def _mean_chances(runs: Sequence[Mapping[str, float]]) -> dict[str, float]:
    return {category: fmean(chances[category] for chances in runs) for category in runs[0]}
