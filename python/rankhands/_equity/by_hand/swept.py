"""Every hand's equity from one pass of the sweep."""

from typing import Final

import numpy as np
from numpy.typing import NDArray

from rankhands._base.parallel import Runner
from rankhands._equity.by_hand.figures import DEFAULT_BINS, Figures, has_next_card
from rankhands._equity.effort import Effort
from rankhands._equity.enumeration import Enumeration
from rankhands._equity.range_tables import never_together
from rankhands._equity.spot import Spot
from rankhands._equity.sweep import Sweep, can_sweep

_QUICK_SECONDS: Final = 5
"""Enough for hold'em before the flop. It is more than `equity` allows, since sampling every hand takes longer too."""


def sweep_for(spot: Spot, effort: Effort) -> Sweep | None:
    """The sweep of a spot, if it applies and the options allow it. They mean what they do in `equity_many`."""
    first = spot.places[0]
    if effort.exact is False or first.unknown or not can_sweep(spot):
        return None
    sweep = Sweep(spot)
    if effort.exact:
        return sweep
    if effort.samples is None:
        return sweep if sweep.seconds <= _QUICK_SECONDS else None
    every = Enumeration(spot)
    return sweep if every.combinations * every.dealings <= effort.samples * len(sweep.ranges[0]) else None


def figures(sweep: Sweep, runner: Runner) -> Figures:
    sums = sweep.sums_by_hand(DEFAULT_BINS, runner)
    won, met = sums.by_hand
    if not met.any():
        raise never_together(sweep.spot, (0, 2))
    equity = np.minimum(1, won / np.where(met, met, np.nan))
    weights = sweep.ranges[0].weights
    overall = min(1.0, float((weights * won).sum() / (weights * met).sum()))
    cards = enumerate(sums.by_card.T.tolist()) if has_next_card(sweep.spot) else ()
    by_next_card = {card: min(1.0, card_won / card_met) for card, (card_won, card_met) in cards if card_met}
    return Figures(equity, np.zeros(len(equity)), overall, 0.0, by_next_card, True, sums.histograms)


def histograms(sweep: Sweep, bins: int, runner: Runner) -> NDArray[np.uint32]:
    return sweep.sums_by_hand(bins, runner).histograms
