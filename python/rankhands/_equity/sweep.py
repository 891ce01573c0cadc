"""The sweep of csrc/sweep/sweep.h: two ranges against each other, board by board, in time for their sum and not their
product. It names the blocks that it supports, and any other block turns it off."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cached_property, partial
from itertools import combinations
from math import comb
from typing import Final, NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from rankhands import _alike, _sweep
from rankhands._base.ids import BITS, ids_of
from rankhands._base.parallel import Runner
from rankhands._equity.piles import nanoseconds_a_deal
from rankhands._equity.shortcuts import twin_suits
from rankhands._equity.spot import Place, Spot
from rankhands._hands import Ranking, kernel
from rankhands._ranges import Range
from rankhands._rules import Bug, Contest, FixedWilds, LowestCardWilds
from rankhands._rules.zones import Sources
from rankhands._showdown.encoded import EncodedRules, encode

Runouts: TypeAlias = tuple[NDArray[np.uint64], NDArray[np.uint8]]
Winners: TypeAlias = tuple[int, ...]
"""For each part of the pot that is claimed, how many share it if a seat is one of them, and otherwise 0."""
_Sums = TypeVar("_Sums")

_WON, _TIED, _LOST = 1, 2, 0
_ONE_PART: Final = ((_WON,), (_TIED,), (_LOST,))
RESULTS: Final[tuple[Winners, ...]] = tuple((*high, *low) for low in (*_ONE_PART, ()) for high in _ONE_PART)
"""`RH_RESULTS` for the first seat. A pot of one part has just the first three, and only their first entries."""

_HEAVIEST: Final = 1 << 40
_WIDEST_SPREAD: Final = 1 << 16
"""Weights that are too fine to be made whole numbers are rounded, if the least keeps this share of the greatest."""
_LONGEST_RUNOUT: Final = 5
_CARD_BITS: Final = np.array(BITS, np.uint64)
_NANOSECONDS_A_UNIT: Final = 5e6
_MOST_UNITS: Final = 256


class Matchup(NamedTuple):
    """`rh_matchup`."""

    rules: EncodedRules
    is_up: bool
    board: int
    masks: NDArray[np.uint64]
    weights: NDArray[np.int64]
    """By seat and hand."""


def can_sweep(spot: Spot) -> bool:
    """Whether two seats hold two cards each, and each one's scores depend only on those and on one board."""
    rules = spot.rules
    if len(spot.names) != 2 or [place.size for place in spot.places[:-1]] != [2, 0, 2, 0]:
        return False
    if len(rules.piles) != 1 or spot.places[-1].unknown > _LONGEST_RUNOUT or rules.awards:
        return False
    if len(rules.contests) > 2 or (len(rules.contests) == 2 and not _is_always_claimed(rules.contests[0])):
        return False
    return all(map(_is_plain, (*rules.wilds, *rules.contests))) and all(map(_fits, (spot.places[0], spot.places[2])))


def _is_plain(block: object) -> bool:
    match block:
        case FixedWilds() | Bug():
            return True
        case LowestCardWilds():
            return _are_own_or_shared(block.sources)
        case Contest(needs_card=0, unclaimed="others", group=0):
            return _are_own_or_shared(block.sources)
        case _:
            return False


def _are_own_or_shared(sources: Sources) -> bool:
    return all(source.whose in ("own", "table") and not source.places for source in sources)


def _is_always_claimed(contest: Contest) -> bool:
    ranking = contest.ranking
    return contest.qualifier <= 1 and isinstance(ranking, Ranking) and ranking.name != "eight-or-better"


def _fits(place: Place) -> bool:
    """Whether a range, if there is one, gives both cards, with weights that C can add up."""
    hands = place.hands
    if hands is None:
        return True
    is_whole = max(hands.whole_levels) <= _HEAVIEST
    return hands.cards == 2 and (is_whole or max(hands.levels) <= _WIDEST_SPREAD * min(hands.levels))


class Sweep:
    """The plan for sweeping a spot, for which `can_sweep` is true."""

    def __init__(self, spot: Spot) -> None:
        self.spot = spot
        self.ranges = _range_in(spot.places[0], spot.deck), _range_in(spot.places[2], spot.deck)
        self.twins, self._swaps = twin_suits(spot)
        self._masks = np.union1d(self.ranges[0].masks, self.ranges[1].masks)

    @cached_property
    def seconds(self) -> float:
        """About how long one pass would take one thread. Like every estimate, it does not depend on the machine."""
        spot = self.spot
        boards = comb(spot.deck.bit_count(), spot.places[-1].unknown) / self._swaps
        scoring, walking = nanoseconds_a_deal(spot) / 2, 8 if len(spot.rules.contests) == 1 else 50
        return boards * (256 * scoring + len(self._masks) * (scoring + walking)) / 1e9

    def places_of(self, hands: Range) -> NDArray[np.intp]:
        """Where the hands of either range stand in the matchup."""
        return np.searchsorted(self._masks, hands.masks)

    def matchup(self, *, weighted: bool = True) -> Matchup:
        weights = np.zeros((2, len(self._masks)), np.int64)
        for seat, hands in enumerate(self.ranges):
            weights[seat, self.places_of(hands)] = _whole_weights(hands) if weighted else 1
        spot = self.spot
        return Matchup(encode(spot.rules), spot.judged_as(0) == 1, spot.places[-1].known, self._masks, weights)

    def results(self, work: Callable[[Runouts], _Sums], runner: Runner) -> Iterator[_Sums]:
        """`work` of each unit of the runouts. The units do not depend on the runner, so neither do sums of floats."""
        masks, alike = _sweep.list_runouts(self.spot.deck, self.spot.places[-1].unknown, self.twins)
        units = max(1, min(int(self.seconds * 1e9 / _NANOSECONDS_A_UNIT), _MOST_UNITS, len(masks)))
        jobs = zip(np.array_split(masks, units), np.array_split(alike, units), strict=True)
        for done, sums in enumerate(runner.results(work, jobs, units), 1):
            runner.report(done, units)
            yield sums

    def sums_by_hand(self, bins: int, runner: Runner) -> "SweptSums":
        """Only one of the runouts that differ by twin suits is swept. What the others would have given a hand, that one
        gives to the hand's twins, so twins add to one row."""
        rows = self._twin_numbers(self._masks)
        work = partial(_sum_by_hand, self.matchup(), self._shares(), rows, bins)
        results = self.results(work, runner)
        by_row, by_id, histograms = next(results)
        for more in results:
            by_row += more[0]
            by_id += more[1]
            histograms += more[2]
        own_rows, cards = rows[self.places_of(self.ranges[0])], self._twin_numbers(_CARD_BITS)
        by_card = [np.bincount(cards, sums)[cards] for sums in by_id]
        return SweptSums(by_row[:, own_rows] / np.bincount(rows)[own_rows], np.array(by_card), histograms[own_rows])

    def _twin_numbers(self, masks: NDArray[np.uint64]) -> NDArray[np.int32]:
        """A number for each mask, which is the same for those that differ only by twin suits."""
        ordered = masks.reshape(1, -1).copy()
        _alike.order_suits(ordered, self.twins)
        return _alike.number_alike(ordered)[0].astype(np.int32)

    def _shares(self) -> NDArray[np.float64]:
        rules, shares = self.spot.rules, []
        for result in RESULTS:
            winners = result[: len(rules.contests)]
            portions = rules.portions(tuple(range(len(winners))))
            shares.append(
                sum(float(portion) / count for portion, count in zip(portions, winners, strict=True) if count)
            )
        return np.array(shares, np.float64)


class SweptSums(NamedTuple):
    """`rh_hand_sums`. The first two have `won` and then `met`, in units that cancel in their ratio."""

    by_hand: NDArray[np.float64]
    by_card: NDArray[np.float64]
    """By id."""
    histograms: NDArray[np.uint32]


def _sum_by_hand(
    matchup: Matchup, shares: NDArray[np.float64], rows: NDArray[np.int32], bins: int, runouts: Runouts
) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.uint32]]:
    return _sweep.sums_by_hand(kernel.current(), matchup, shares, rows, bins, runouts)


def _range_in(place: Place, deck: int) -> Range:
    """A place's range; or else its known cards, made up to two in every way."""
    if place.hands:
        return place.hands
    cards = _CARD_BITS[list(ids_of(deck))]
    if place.unknown == 2:
        first, second = np.triu_indices(len(cards), 1)
        masks = cards[first] | cards[second]
    else:
        masks = np.array([place.known + sum(more) for more in combinations(cards.tolist(), place.unknown)], np.uint64)
    return Range(masks, np.zeros(len(masks), np.uint32), (Fraction(1),), 2)


def _whole_weights(hands: Range) -> NDArray[np.int64]:
    levels, heaviest = hands.whole_levels, max(hands.whole_levels)
    if heaviest > _HEAVIEST:
        levels = tuple(round(Fraction(level * _HEAVIEST, heaviest)) for level in levels)
    weights: NDArray[np.int64] = np.array(levels, np.int64)[hands.tiers]
    return weights
