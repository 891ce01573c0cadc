"""Choosing between every deal and random deals."""

from typing import NamedTuple

from rankhands._base.errors import PokerError
from rankhands._base.parallel import Runner
from rankhands._equity.enumeration import Enumeration
from rankhands._equity.range_tables import tables_for
from rankhands._equity.sampler import sample
from rankhands._equity.spot import Spot
from rankhands._equity.tally import Tally

_QUICK_SECONDS = 1
_HOURS_ALLOWED = 12
_HOURS_ALLOWED_ON_AN_EXECUTOR = 1000


class Effort(NamedTuple):
    """The options of `equity` that say how hard to work."""

    exact: bool | None
    samples: int | None
    max_error: float | None
    seed: int


def solve(spot: Spot, effort: Effort, runner: Runner) -> tuple[Tally, bool]:
    """The counts of a spot, and whether they are exact."""
    plan = None if effort.exact is False else Enumeration(spot)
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
