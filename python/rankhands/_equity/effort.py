"""Choosing between every deal and random deals."""

import operator
import random
from collections.abc import Iterable
from decimal import Decimal
from difflib import get_close_matches
from numbers import Real
from typing import NamedTuple

from rankhands._base.errors import PokerError, shown, unknown_name
from rankhands._base.parallel import Runner
from rankhands._equity.enumeration import Enumeration
from rankhands._equity.range_tables import tables_for
from rankhands._equity.sampler import sample
from rankhands._equity.spot import Spot
from rankhands._equity.swept_enumeration import exact_plan
from rankhands._equity.tally import Tally

_SMALLEST_ERROR = 1e-7
_RUN_OPTIONS = ("samples", "threads", "executor", "progress", "max_error")
_QUICK_SECONDS = 1
_HOURS_ALLOWED = 12
_HOURS_ALLOWED_ON_AN_EXECUTOR = 1000


class Effort(NamedTuple):
    """The options of `equity` that say how hard to work."""

    exact: bool | None
    samples: int | None
    max_error: float | None
    seed: int


def read_effort(
    exact: bool | None, samples: float | None, seed: int | None, max_error: float | None, keywords: Iterable[str]
) -> Effort:
    """From options that have passed `check_run_options`. Refuses any other keyword that is one of them, misspelt."""
    if max_error is not None and not _is_error(max_error):
        raise PokerError(f"max_error must be a share of the pot from {_SMALLEST_ERROR} to 1, not {shown(max_error)}")
    for name in keywords:
        if match := get_close_matches(name, _RUN_OPTIONS, n=1, cutoff=0.8):
            raise unknown_name("keyword", name, match)
    return Effort(
        exact=None if exact is None else bool(exact),
        samples=None if samples is None else int(samples),
        max_error=None if max_error is None else float(max_error),
        seed=random.SystemRandom().getrandbits(48) if seed is None else operator.index(seed),
    )


def _is_error(value: object) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool) and _SMALLEST_ERROR <= float(value) <= 1


def solve(spot: Spot, effort: Effort, runner: Runner) -> tuple[Tally, bool]:
    """The counts of a spot, and whether they are exact."""
    plan = None if effort.exact is False else exact_plan(spot)
    if plan and _is_quick(plan, plan.combinations, effort):
        return plan.run(runner), True
    tables = tables_for(spot)
    if plan and effort.exact:
        _refuse_if_endless(plan, tables.combinations, runner)
    if plan and (effort.exact or _is_quick(plan, tables.combinations, effort)):
        return plan.run(runner), True
    return sample(spot, tables, effort.seed, effort.samples, effort.max_error, runner), False


def _is_quick(plan: Enumeration, combinations: int, effort: Effort) -> bool:
    """Somebody who names a number of samples has said what is quick."""
    if effort.samples is not None and not effort.exact:
        return plan.countable and combinations * plan.dealings <= effort.samples
    return plan.countable and plan.seconds(combinations) <= _QUICK_SECONDS


def _refuse_if_endless(plan: Enumeration, combinations: int, runner: Runner) -> None:
    hours = plan.seconds(combinations) / 3600
    if plan.countable and hours <= (_HOURS_ALLOWED_ON_AN_EXECUTOR if runner.executor else _HOURS_ALLOWED):
        return
    for unit, length in (("years", 24 * 365), ("days", 24), ("hours", 1)):
        if hours >= 2 * length or length == 1:
            raise PokerError(
                f"an exact answer means up to {combinations * plan.dealings:.2e} deals, about {hours / length:,.3g}"
                f" {unit} on one core: leave out exact to sample, and set samples or max_error for the precision"
            )
