"""Tables from which ranges are drawn, without bias.

Each range is drawn by its weights, and the whole try is thrown away if any two share a card. Where most tries would be,
the ranges that collide most are joined into one table of the combinations that fit, with the products of their weights.
"""

from itertools import combinations
from math import log, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rankhands import _dealer
from rankhands._base.errors import PokerError
from rankhands._base.ids import BITS, cards_text, ids_of
from rankhands._equity.spot import Spot
from rankhands._hands import kernel
from rankhands._ranges import Range
from rankhands._showdown.validator import label_of

_GOOD_ENOUGH = 0.2
_RAREST = 2e-6
_ALWAYS_JOINED = 1 << 15
"""One table of this many combinations is quick to make and stays in cache, and one draw is quicker than several."""
_MOST_PAIRS = 1 << 22
_MOST_ENTRIES = 1 << 18


class RangeTable(NamedTuple):
    """`rh_range_table` in csrc/equity/equity.h."""

    cards: int
    fours: NDArray[np.uint32]
    aliases: NDArray[np.uint64] | None


class RangeTables(NamedTuple):
    tables: tuple[RangeTable, ...]
    places: tuple[int, ...]
    """The places that the tables fill, in order."""
    success: float
    """About what share of tries deal all the ranges together."""

    @property
    def combinations(self) -> int:
        """At most this many ways to deal the ranges together."""
        return prod(table.fours.shape[1] for table in self.tables)


class _Group(NamedTuple):
    places: tuple[int, ...]
    masks: NDArray[np.uint64]
    positions: NDArray[np.uint8]
    log_weights: NDArray[np.float64]
    """Logarithms, since a product of small weights may be too small for a float."""

    @property
    def weights(self) -> NDArray[np.float64]:
        weights: NDArray[np.float64] = np.exp(self.log_weights - self.log_weights.max())
        return weights

    @property
    def card_chances(self) -> NDArray[np.float64]:
        weights = self.weights
        chances = np.bincount(self.positions.ravel(), weights.repeat(self.positions.shape[1]), len(BITS))
        return np.asarray(chances / weights.sum(), np.float64)


def tables_for(spot: Spot) -> RangeTables:
    """Refuses ranges that cannot be dealt together."""
    groups = [_group(place, hands, spot.deck) for place, hands in spot.ranges.items()]
    small = len(groups) > 1 and prod(len(group.masks) for group in groups) <= _ALWAYS_JOINED
    found = _tables(groups, tries=1 << 10)
    if found.success < _GOOD_ENOUGH:
        _refuse_shortage(spot, groups)
    if found.success < _GOOD_ENOUGH or small:
        found = _tables(_joined(spot, groups), tries=1 << 23)
    if found.success < _RAREST:
        weighted = any(np.ptp(group.log_weights) for group in groups)
        cure = "even out their weights, or widen some of them" if weighted else "widen some of them"
        raise PokerError(
            f"the ranges of {_owners(spot, found.places)} cannot be dealt together, or so seldom that they cannot be"
            f" sampled: {cure}"
        )
    return found


def never_together(spot: Spot, places: tuple[int, ...], why: str = "they need the same cards") -> PokerError:
    return PokerError(f"the ranges of {_owners(spot, places)} cannot be dealt together: {why}")


def _refuse_shortage(spot: Spot, groups: list[_Group]) -> None:
    """Looks among the cards most in demand for some of which the ranges need more than there are."""
    deck = ids_of(spot.deck)
    demand = np.sum([group.card_chances for group in groups], axis=0)[: len(deck)]
    order = np.argsort(-demand.round(6), kind="stable")
    # For each range, how far down that order its hands may have to look for their first card, their second, and so on.
    turn = np.argsort(order).astype(np.uint8)
    latest = [np.sort(turn[group.positions], axis=1).max(axis=0) for group in groups]
    for count in range(1, len(deck) + 1):
        needs = [int(np.count_nonzero(turns < count)) for turns in latest]
        if sum(needs) > count:
            places = tuple(group.places[0] for group, need in zip(groups, needs, strict=True) if need)
            cards = cards_text(sorted((deck[place] for place in order[:count]), reverse=True))
            raise never_together(spot, places, f"between them they need {sum(needs)} of {cards}")


def _owners(spot: Spot, places: tuple[int, ...]) -> str:
    *most, last = (label_of(spot.owner(place)) for place in sorted(places))
    return f"{', '.join(most)} and {last}"


def _group(place: int, hands: Range, deck: int) -> _Group:
    hands = hands.ascending  # So that the way a range is written does not change what a seed deals.
    position_of = np.zeros(len(BITS), np.uint8)
    position_of[list(ids_of(deck))] = range(deck.bit_count())
    log_levels = np.array([log(level.numerator) - log(level.denominator) for level in hands.levels])
    return _Group((place,), hands.masks, np.ascontiguousarray(position_of[hands.ids[:, ::-1]]), log_levels[hands.tiers])


def _table(group: _Group) -> RangeTable:
    entries, cards = group.positions.shape
    padded = np.zeros((entries, -(-cards // 4) * 4), np.uint8)
    padded[:, :cards] = group.positions
    fours = np.ascontiguousarray(padded.view("<u4").T, np.uint32)
    return RangeTable(cards, fours, _dealer.alias_table(group.weights) if np.ptp(group.log_weights) else None)


def _tables(groups: list[_Group], tries: int) -> RangeTables:
    tables = tuple(map(_table, groups))
    worked, made = _dealer.try_ranges(kernel.current(), tables, 64, tries) if len(tables) > 1 else (1, 1)
    return RangeTables(tables, tuple(place for group in groups for place in group.places), worked / made)


def _joined(spot: Spot, singles: list[_Group]) -> list[_Group]:
    groups = {group.places: group for group in singles}
    chances = {group.places: group.card_chances for group in singles}
    too_large: set[tuple[tuple[int, ...], ...]] = set()
    while pairs := [pair for pair in combinations(groups, 2) if pair not in too_large]:
        # Rounded, so that the order does not hang on how a machine adds floats.
        pair = max(pairs, key=lambda pair: round(float(chances[pair[0]] @ chances[pair[1]]), 6))
        both = _pair(spot, *(groups[places] for places in pair))
        if both is None:
            too_large.add(pair)
        else:
            groups = {places: group for places, group in groups.items() if places not in pair} | {both.places: both}
            chances[both.places] = both.card_chances
    return list(groups.values())


def _pair(spot: Spot, first: _Group, second: _Group) -> _Group | None:
    if len(first.masks) * len(second.masks) > _MOST_PAIRS:
        return None
    fits = (first.masks[:, None] & second.masks) == 0
    count = np.count_nonzero(fits)
    if not count:
        raise never_together(spot, first.places + second.places)
    if count > _MOST_ENTRIES:
        return None
    i, j = fits.nonzero()
    return _Group(
        first.places + second.places,
        first.masks[i] | second.masks[j],
        np.hstack([first.positions[i], second.positions[j]]),
        first.log_weights[i] + second.log_weights[j],
    )
