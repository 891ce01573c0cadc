"""Every hand's equity in any spot. Each hand is a row for the loops of `equity_many`, and so is each next card."""

from collections.abc import Mapping
from dataclasses import replace
from math import comb, prod
from typing import Final

import numpy as np
from numpy.typing import NDArray

from rankhands import _sweep
from rankhands._arrays.piles import Masks
from rankhands._base.ids import BITS, ids_of
from rankhands._base.parallel import Runner
from rankhands._equity.by_hand.figures import Figures, Floats, has_next_card
from rankhands._equity.effort import Effort, solve
from rankhands._equity.row_batches import solve_rows
from rankhands._equity.row_plans import RowPlan
from rankhands._equity.sampler import DEFAULT_SAMPLES, whole_streams
from rankhands._equity.seats import spots_from
from rankhands._equity.spot import Place, Spot

# Unless the user says how hard to work, about this many nanoseconds are shared out among the rows.
_FOR_HANDS: Final = 3e9
_FOR_NEXT_CARDS: Final = 5e8
_FOR_HISTOGRAMS: Final = 1e10

_SAMPLES_A_RUNOUT: Final = 1024
_FEWEST_RUNOUTS: Final = 64
_MOST_RUNOUTS: Final = 2000
_ROWS_AT_ONCE: Final = 1 << 18
_STEPS: Final = 1000


def figures(spot: Spot, effort: Effort, runner: Runner) -> Figures:
    """The whole range is solved first, as `equity` would. If that is exact, so is the rest."""
    tally, is_exact = solve(spot, effort, _stage(runner, 0, 300))
    if is_exact:
        effort = effort._replace(exact=True)
    open_spot, hands = _opened(spot)
    for_hands = _within(_FOR_HANDS, open_spot, {0: hands}, effort)
    equity, stderr = _solve(open_spot, {0: hands}, for_hands, _stage(runner, 300, 800))
    by_next_card = {}
    if has_next_card(spot):
        cards = ids_of(spot.deck)
        added = {spot.shared_places.start: np.array([BITS[card] for card in cards], np.uint64)}
        shares, _ = _solve(spot, added, _within(_FOR_NEXT_CARDS, spot, added, effort), _stage(runner, 800, _STEPS))
        by_next_card = {card: share for card, share in zip(cards, shares.tolist(), strict=True) if not np.isnan(share)}
    runner.report(_STEPS, _STEPS)
    overall_stderr = 0.0 if is_exact else tally.standard_error(0)
    return Figures(equity, stderr, float(tally.mean(0)), overall_stderr, by_next_card, is_exact)


def histograms(spot: Spot, bins: int, effort: Effort, runner: Runner) -> NDArray[np.uint32]:
    """A row for each hand and runout. Unless `effort` is exact, the runouts and the rivals are both sampled."""
    spot, hands = _opened(spot)
    to_come = _to_come(spot, int(hands[0]).bit_count())
    if effort.exact:
        runouts = _every_runout(spot.deck, to_come)
    else:
        effort = effort._replace(samples=_SAMPLES_A_RUNOUT, max_error=None)
        runouts = _some_runouts(spot, hands, to_come, effort)
    dealt = np.bitwise_or.reduce(runouts, axis=0)
    counts = np.zeros((len(hands), bins), np.uint32)
    for start in range(0, len(hands) * len(dealt), _ROWS_AT_ONCE):
        pairs = np.arange(start, min(start + _ROWS_AT_ONCE, len(hands) * len(dealt)))
        hand, runout = np.divmod(pairs[hands[pairs // len(dealt)] & dealt[pairs % len(dealt)] == 0], len(dealt))
        if not len(hand):
            continue
        added = dict(zip(to_come, runouts[:, runout], strict=True))
        equity, _ = _solve(spot, added | {0: hands[hand] | added.get(0, np.uint64(0))}, effort, runner)
        is_dealt = ~np.isnan(equity)
        # An equity of 0.58 is on a bin's edge, but 0.58 * 50 is a hair under 29.
        found = np.minimum(bins - 1, (equity[is_dealt] * bins + 1e-9).astype(np.intp))
        np.add.at(counts, (hand[is_dealt], found), 1)
    return counts


def _stage(runner: Runner, first: int, last: int) -> Runner:
    """For work whose progress fills these of the `_STEPS`."""
    return runner._replace(progress=lambda done, total: runner.report(first + (last - first) * done // total, _STEPS))


def _opened(spot: Spot) -> tuple[Spot, Masks]:
    """The spot with unknown cards in place of the first seat's range, and that range's hands."""
    first = spot.places[0]
    hands = first.hands.masks if first.hands else np.zeros(1, np.uint64)
    return replace(spot, places=(Place(first.known, first.unknown + first.ranged), *spot.places[1:])), hands


def _solve(spot: Spot, added: Mapping[int, Masks], effort: Effort, runner: Runner) -> tuple[Floats, Floats]:
    """The first seat's equity and its error in each row. The equity is NaN where the ranges cannot be dealt."""
    spots = spots_from(spot, added)
    answers, _ = solve_rows([spots], spots.rows, len(spot.names), effort, runner, must_deal=False)
    return np.where(answers.deals, answers.rates[0, :, 0], np.nan), answers.rates[1, :, 0]


def _within(nanoseconds: float, spot: Spot, added: Mapping[int, Masks], effort: Effort) -> Effort:
    if effort.exact or effort.samples or effort.max_error:
        return effort
    spots = spots_from(spot, added)
    a_sample = RowPlan(spots, effort._replace(exact=False, samples=DEFAULT_SAMPLES)).cost / DEFAULT_SAMPLES
    return effort._replace(samples=min(DEFAULT_SAMPLES, whole_streams(nanoseconds / spots.rows / a_sample)))


def _to_come(spot: Spot, ranged: int) -> dict[int, int]:
    """How many cards each place still gets: on the table, or where nothing is shared, in the first seat's hand."""
    has_board = any(spot.places[number].size for number in spot.shared_places)
    numbers = spot.shared_places if has_board else spot.places_of(0)
    sizes = {number: spot.places[number].unknown - (0 if number else ranged) for number in numbers}
    return {number: size for number, size in sizes.items() if size}


def _every_runout(deck: int, to_come: Mapping[int, int]) -> Masks:
    """By place and runout."""
    runouts = np.zeros((0, 1), np.uint64)
    for size in to_come.values():
        more, _ = _sweep.list_runouts(deck, size, 0)
        old, new = (np.bitwise_or.reduce(runouts, axis=0)[:, None] & more == 0).nonzero()
        runouts = np.vstack([runouts[:, old], more[new]])
    return runouts


def _some_runouts(spot: Spot, hands: Masks, to_come: Mapping[int, int], effort: Effort) -> Masks:
    """As many as there is time for. All the hands share them, and each passes over those that it blocks."""
    a_row = RowPlan(spots_from(spot, {0: hands[:1]}), effort).cost
    count = max(_FEWEST_RUNOUTS, min(_MOST_RUNOUTS, int(_FOR_HISTOGRAMS / len(hands) / a_row)))
    if prod(comb(spot.deck.bit_count(), size) for size in to_come.values()) <= count:
        return _every_runout(spot.deck, to_come)
    deck = np.array([BITS[card] for card in ids_of(spot.deck)], np.uint64)
    shuffled = np.random.default_rng(effort.seed % 2**64).permuted(np.tile(deck, (count, 1)), axis=1)
    *piles, _ = np.split(shuffled, np.cumsum(list(to_come.values())), axis=1)
    return np.array([pile.sum(axis=1) for pile in piles], np.uint64)
