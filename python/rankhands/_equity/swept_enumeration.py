"""Every deal of a heads-up spot, counted by the sweep where that is quicker than to judge each one."""

from functools import partial
from typing import Final

import numpy as np
from numpy.typing import NDArray

from rankhands import _sweep
from rankhands._base.parallel import Runner
from rankhands._equity.enumeration import Enumeration
from rankhands._equity.range_tables import never_together
from rankhands._equity.spot import Spot
from rankhands._equity.sweep import RESULTS, Matchup, Runouts, Sweep, can_sweep
from rankhands._equity.tally import CLAIMED, Outcome, Tally
from rankhands._hands import kernel

_SECONDS_TO_START: Final = 0.0005
_OTHER_SEAT: Final = (1, 0, 2)
"""By a seat's entry in `Winners`, its rival's: who loses to a lone winner, and who shares with one other."""


def exact_plan(spot: Spot) -> Enumeration:
    """The quickest way to count every deal."""
    plan = Enumeration(spot)
    seconds = plan.seconds(plan.combinations)
    if seconds < _SECONDS_TO_START or not can_sweep(spot):
        return plan
    if not all(place.hands or place.unknown for place in (spot.places[0], spot.places[2])):
        return plan  # The sweep takes the sum of two ranges for their product, which is no gain with one hand.
    swept = SweptEnumeration(spot)
    return swept if swept.seconds(plan.combinations) < seconds else plan


class SweptEnumeration(Enumeration):
    """The same deals, and the same tally. With weights it takes two passes, since a tally counts deals as well."""

    def __init__(self, spot: Spot) -> None:
        super().__init__(spot)
        self._sweep = Sweep(spot)
        self._passes = 2 if any(len(hands.levels) > 1 for hands in self._sweep.ranges) else 1

    def seconds(self, combinations: int) -> float:
        return _SECONDS_TO_START + self._passes * self._sweep.seconds

    def run(self, runner: Runner) -> Tally:
        sweep, spot = self._sweep, self._sweep.spot
        matchups = [sweep.matchup(weighted=bool(number)) for number in range(self._passes)]
        tallies = [Tally(spot.rules, 2) for _ in matchups]
        for passes in sweep.results(partial(_sum_in_all, matchups), runner):
            for tally, (results, strengths) in zip(tallies, passes, strict=True):
                _add(tally, results, strengths[:, : len(spot.rules.contests)])
        tallies[-1].counted = tallies[0].counted
        if not tallies[-1].deals:
            raise never_together(spot, (0, 2))
        return tallies[-1]


def _sum_in_all(matchups: list[Matchup], runouts: Runouts) -> list[tuple[NDArray[np.float64], NDArray[np.float64]]]:
    return [_sweep.sums_in_all(kernel.current(), matchup, runouts) for matchup in matchups]


def _add(tally: Tally, results: NDArray[np.float64], strengths: NDArray[np.float64]) -> None:
    """The sums are whole numbers, though they come as floats. With fine weights they pass 64 bits."""
    parts = strengths.shape[1]
    outcomes: list[dict[Outcome, int]] = [{}, {}]
    for result, weight in zip(RESULTS, map(int, results), strict=True):
        first = result[:parts]
        for seat, winners in enumerate((first, [_OTHER_SEAT[count] for count in first]) if weight else ()):
            cuts = bytes(CLAIMED + count for count in winners) if any(winners) else b""
            outcome = cuts.ljust(parts, b"\0")
            outcomes[seat][outcome] = outcomes[seat].get(outcome, 0) + weight
    tally.add((outcomes, np.vectorize(int, otypes=[object])(strengths)))
