"""`Range`: hands and their weights, as arrays."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property
from math import lcm
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from rankhands._arrays.forms import to_ids
from rankhands._base.ids import JOKERS, TEXTS
from rankhands._cards import read_cards

_Masks = TypeVar("_Masks", int, NDArray[np.uint64])


@dataclass(frozen=True, eq=False)
class Range:
    """Different hands of one size, each with a weight above 0. Ranges are cached and shared, so they never change.

    Hand `i` is `masks[i]`, and its exact weight is `levels[tiers[i]]`. Use `weights` where floats will do, and
    `whole_levels` or `by_weight()` to count exactly. Every level is used, and no two are equal.

    The hands stand in the order in which `combos` lists them. They have `cards` cards each, which may be fewer than a
    player ends with, as in stud: the others come at random. Only `within` and `where` can give a range with no hands.
    """

    masks: NDArray[np.uint64]
    tiers: NDArray[np.uint32]
    levels: tuple[Fraction, ...]
    cards: int

    def __post_init__(self) -> None:
        self.masks.flags.writeable = self.tiers.flags.writeable = False

    @classmethod
    def of(cls, weights: Mapping[int, Fraction]) -> "Range":
        """From each hand's mask and weight. There is at least one."""
        tier_of: dict[Fraction, int] = {}
        tiers = [tier_of.setdefault(weight, len(tier_of)) for weight in weights.values()]
        masks = np.fromiter(weights, np.uint64, len(weights))
        return cls(masks, np.array(tiers, np.uint32), tuple(tier_of), int(masks[0]).bit_count())

    @classmethod
    def of_texts(cls, hands: Iterable[tuple[str, str]]) -> "Range":
        """From each hand's cards and weight, as they are stored: `("Ks As", "0.5")`. A lone joker may be either."""
        weights, exactly = {}, cache(Fraction)
        for cards, weight in hands:
            mask = read_cards(cards).mask
            weights[mask] = exactly(weight)
            if (mask & JOKERS).bit_count() == 1:
                weights[mask ^ JOKERS] = weights[mask]
        return cls.of(weights)

    def __len__(self) -> int:
        return len(self.masks)

    @cached_property
    def weights(self) -> NDArray[np.float64]:
        """Each hand's weight, from about 1e-100 to 1e100."""
        weights = np.array([float(level) for level in self.levels])[self.tiers]
        weights.flags.writeable = False
        return weights

    @cached_property
    def whole_levels(self) -> tuple[int, ...]:
        """`levels`, scaled to whole numbers: 1/2 and 1/5 become 5 and 2. They may not fit 64 bits."""
        scale = lcm(*(level.denominator for level in self.levels))
        return tuple(level.numerator * scale // level.denominator for level in self.levels)

    @cached_property
    def ids(self) -> NDArray[np.uint8]:
        """`(hands, cards)`: each hand's ids, highest first."""
        ids = to_ids(self.masks, threads=1).reshape(len(self), self.cards)
        ids.flags.writeable = False
        return ids

    @cached_property
    def ascending(self) -> "Range":
        """The same range in order of mask, which does not depend on how it was written."""
        if len(self.levels) == 1:
            return Range(np.sort(self.masks), self.tiers, self.levels, self.cards)
        order = np.argsort(self.masks)
        return Range(self.masks[order], self.tiers[order], self.levels, self.cards)

    @cached_property
    def cards_used(self) -> int:
        """The mask of the cards that are in any hand."""
        return int(np.bitwise_or.reduce(self.masks))

    def texts(self) -> list[str]:
        """Each hand as `combos` writes it: `AsKs`."""
        letters = np.array(TEXTS, "S2")[self.ids]
        texts: list[str] = np.ascontiguousarray(letters).view(f"S{2 * self.cards}").ravel().astype(str).tolist()
        return texts

    def by_weight(self) -> dict[int, NDArray[np.uint64]]:
        """The masks of each of `whole_levels`."""
        if len(self.levels) == 1:
            return {self.whole_levels[0]: self.masks}
        ends = np.cumsum(np.bincount(self.tiers))
        groups = np.split(self.masks[np.argsort(self.tiers, kind="stable")], ends[:-1])
        return dict(zip(self.whole_levels, groups, strict=True))

    def treats_alike(self, lower: int, upper: int) -> bool:
        """Whether the range is the same with these two suits exchanged."""
        if (lower, upper) not in self._twins:
            swapped = Range(with_suits_swapped(self.masks, lower, upper), self.tiers, self.levels, self.cards)
            ours, theirs = self.ascending, swapped.ascending
            same = np.array_equal(ours.masks, theirs.masks) and np.array_equal(ours.tiers, theirs.tiers)
            self._twins[lower, upper] = same
        return self._twins[lower, upper]

    @cached_property
    def _twins(self) -> dict[tuple[int, int], bool]:
        return {}

    def within(self, deck: int) -> "Range":
        """The hands that use only the cards of this mask."""
        blocked = self.cards_used & ~deck
        return self.where(self.masks & np.uint64(blocked) == 0) if blocked else self

    def where(self, keep: NDArray[np.bool_]) -> "Range":
        """The hands for which `keep` is true."""
        masks = self.masks[keep]
        if len(self.levels) == 1 and len(masks):
            return Range(masks, self.tiers[: len(masks)], self.levels, self.cards)
        return with_used_levels(masks, self.tiers[keep], self.levels, self.cards)


def with_suits_swapped(masks: _Masks, lower: int, upper: int) -> _Masks:
    """One mask or an array of them with two suits exchanged, by flipping in both the ranks in which they differ."""
    difference = (masks >> 16 * lower ^ masks >> 16 * upper) & 0xFFFF
    swapped: Any = masks ^ difference << 16 * lower ^ difference << 16 * upper
    return cast("_Masks", swapped)


def with_used_levels(
    masks: NDArray[np.uint64], tiers: NDArray[np.uint32], levels: tuple[Fraction, ...], cards: int
) -> Range:
    """A range without the levels that no hand has."""
    used = np.flatnonzero(np.bincount(tiers, minlength=1))
    renumbered = np.zeros(len(levels), np.uint32)
    renumbered[used] = np.arange(len(used))
    return Range(masks, renumbered[tiers], tuple(levels[tier] for tier in used), cards)
