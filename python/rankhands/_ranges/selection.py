"""The hands that a range's parts name.

A part that spells out whole hands, such as `AKs` in hold'em, is listed. The others are tested against every hand.
"""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import permutations, product
from math import comb, perm, prod
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rankhands._base.errors import PokerError
from rankhands._base.ids import BITS, ids_of, suit_mask
from rankhands._ranges.all_hands import AllHands, HandSet
from rankhands._ranges.syntax import check_weight
from rankhands._ranges.tree import AllOf, AnyOf, Exact, HandPattern, Node, Share, Slot, WeightedPart
from rankhands._ranges.weighted import Range, with_used_levels

MOST_HANDS: Final = 1 << 22
"""More than there are hands of five cards."""
MOST_CARDS_SEARCHED: Final = 6

_MOST_LISTED: Final = 1024
_MOST_NANOSECONDS: Final = 5e9
_SUITS: Final = tuple(suit_mask(suit) for suit in reversed(range(4)))


class EmptyRangeError(PokerError):
    """Good text that leaves no hand. The message is the reason."""


class HandOrder(NamedTuple):
    """Every hand of one size, best first, in kinds that a percentage takes or leaves whole."""

    masks: NDArray[np.uint64]
    ends: NDArray[np.intp]
    """Where each kind ends."""

    def between(self, share: Share) -> NDArray[np.uint64]:
        first, last = sorted((self._hands_within(share.start), self._hands_within(share.stop)))
        return self.masks[first:last]

    def _hands_within(self, percent: Fraction) -> int:
        """The end of a kind that is nearest. Any share above 0 takes at least one kind."""
        wanted = percent * len(self.masks) / 100
        after = int(np.searchsorted(self.ends, int(wanted)))
        near = self.ends[max(0, after - 1) : after + 2].tolist()
        return int(min(near, key=lambda end: abs(end - wanted))) if percent else 0


class Selection:
    """Finds hands of `cards` cards from `deck`. `order` is called only if a percentage needs it."""

    def __init__(self, deck: int, cards: int, order: Callable[[int], HandOrder]) -> None:
        self._deck = deck
        self._cards = cards
        self._order = order
        self._count = comb(deck.bit_count(), cards)
        self._slots_costed: set[int] = set()

    def range_of(self, parts: Sequence[WeightedPart]) -> Range:
        """The range, which has at least one hand."""
        parts = _without_repeats(parts)
        self._refuse_if_slow(parts)
        tier_of: dict[Fraction, int] = {Fraction(0): 0}
        tiers = [tier_of.setdefault(part.weight, len(tier_of)) for part in parts]
        in_written_order = self._cards <= 2 or all(self._is_listed(part.hands) for part in parts)
        masks, tier_by_hand = (self._by_listing if in_written_order else self._by_search)(parts, tiers)
        if not len(masks):
            raise EmptyRangeError("it names no hand that this deck can deal")
        if not tier_by_hand.any():
            raise EmptyRangeError("every hand has weight 0")
        kept = tier_by_hand > 0
        return with_used_levels(masks[kept], tier_by_hand[kept], tuple(tier_of), self._cards)

    def _by_listing(
        self, parts: Sequence[WeightedPart], tiers: list[int]
    ) -> tuple[NDArray[np.uint64], NDArray[np.uint32]]:
        found: dict[int, int] = {}
        for part, tier in zip(parts, tiers, strict=True):
            found |= dict.fromkeys(self._list(part.hands), tier)
        _check_count(len(found))
        return np.fromiter(found, np.uint64, len(found)), np.fromiter(found.values(), np.uint32, len(found))

    def _by_search(
        self, parts: Sequence[WeightedPart], tiers: list[int]
    ) -> tuple[NDArray[np.uint64], NDArray[np.uint32]]:
        last_part = np.zeros(self._count, np.min_scalar_type(len(parts)))  # Counted from 1.
        listed: dict[int, int] = {}
        for number, part in enumerate(parts, 1):
            if self._is_listed(part.hands):
                listed |= dict.fromkeys(self._list(part.hands), number)
            else:
                np.copyto(last_part, number, where=self._all.flags(self._search(part.hands)), casting="unsafe")
        places = self._all.numbers_of(np.array(list(listed), np.uint64))
        last_part[places] = np.maximum(last_part[places], np.array(list(listed.values()), last_part.dtype))
        named = last_part > 0
        tier_of_part = np.array([0, *tiers], np.uint32)
        if np.count_nonzero(named) > MOST_HANDS:  # A weight of 0 may have taken most of them out again.
            named = (tier_of_part > 0)[last_part]
            _check_count(int(np.count_nonzero(named)))
        numbers = np.flatnonzero(named)[::-1]
        return self._all.masks_at(numbers), tier_of_part[last_part[numbers]]

    @cached_property
    def _all(self) -> AllHands:
        return AllHands(self._deck, self._cards)

    def _is_listed(self, node: Node) -> bool:
        match node:
            case Exact():
                return node.width == self._cards
            case HandPattern(slots=slots):
                simple = len(slots) == self._cards and not any(slot.rank_variable or slot.braces for slot in slots)
                return simple and _tries(slots) <= _MOST_LISTED
            case AnyOf(choices=choices):
                return all(map(self._is_listed, choices))
            case _:
                return False

    def _list(self, node: Node) -> list[int]:
        """The masks of a node's hands, perhaps with repeats."""
        match node:
            case Exact(mask=mask) if self._is_listed(node):
                return [] if mask & ~self._deck else [mask]
            case HandPattern(slots=slots) if self._is_listed(node):
                return [mask for mask in _spelled_out(slots) if not mask & ~self._deck]
            case AnyOf(choices=choices):
                return [mask for choice in choices for mask in self._list(choice)]
            case Share():
                masks = self._order(self._cards).between(node)
            case _:
                masks = self._all.masks_at(self._all.numbers_in(self._search(node))[::-1])
        return list(masks.tolist())

    def _search(self, node: Node) -> HandSet:
        match node:
            case Exact(mask=mask):
                return self._all.fitting([Slot(BITS[card]) for card in ids_of(mask)])
            case HandPattern(slots=slots):
                return self._all.fitting(slots)
            case Share():
                return self._all.set_of(self._order(self._cards).between(node))
            case AnyOf(choices=choices):
                listed = [mask for choice in choices if self._is_listed(choice) for mask in self._list(choice)]
                found = self._all.set_of(np.array(listed, np.uint64)) if listed else self._all.none()
                for choice in choices:
                    if not self._is_listed(choice):
                        found |= self._search(choice)
                return found
            case AllOf(wanted=wanted, unwanted=unwanted):
                found = ~self._all.none()
                for each in wanted:
                    found &= self._search(each)
                for each in unwanted:
                    found &= ~self._search(each)
                return found

    def _refuse_if_slow(self, parts: Sequence[WeightedPart]) -> None:
        """The time is estimated before any work is done, and is the same on every machine."""
        nanoseconds = 0.0
        for part in parts:
            if self._is_listed(part.hands):
                nanoseconds += _nanoseconds_to_list(part.hands)
            elif self._cards > MOST_CARDS_SEARCHED:
                raise PokerError(f"hands of {self._cards} cards are too many to search: give each hand's cards")
            else:
                nanoseconds += self._nanoseconds_to_search(part.hands) + self._count * (100 if self._cards <= 2 else 1)
            if nanoseconds > _MOST_NANOSECONDS:
                raise PokerError(f"it has too many patterns for hands of {self._cards} cards: write it with fewer")

    def _nanoseconds_to_search(self, node: Node) -> float:
        step = 3000 + self._count / 50
        match node:
            case AnyOf(choices=nodes):
                return step + sum(
                    _nanoseconds_to_list(each) if self._is_listed(each) else self._nanoseconds_to_search(each)
                    for each in nodes
                )
            case AllOf():
                return step + sum(map(self._nanoseconds_to_search, (*node.wanted, *node.unwanted)))
            case Share():
                return step + self._count * 100
            case Exact(mask=mask):
                sets = [BITS[card] for card in ids_of(mask)]
            case HandPattern(slots=slots):
                sets = [slot.cards for slot in slots]
        new = set(sets) - self._slots_costed
        self._slots_costed |= new
        return len(new) * self._cards * self._count + perm(self._cards, len(sets)) * step * 2


def _without_repeats(parts: Sequence[WeightedPart]) -> list[WeightedPart]:
    """Of a part that comes again and again, the first sets the order of the hands, and the last their weight."""
    places = [(id(part), place) for place, part in enumerate(parts)]
    return [parts[place] for place in sorted({*dict(places).values(), *dict(reversed(places)).values()})]


def _check_count(hands: int) -> None:
    if hands > MOST_HANDS:
        raise PokerError(f"it has {hands:,} hands, and the limit is {MOST_HANDS:,}")


def followed_by(first: Range, then: Range) -> Range:
    """The hands that one street and the next make together.

    The same cards may come in several orders, and each is a different deal, so their weights add up: `A|[A,K]` in a
    game of one card a street has each pair of aces at weight 2.
    """
    if len(first) * len(then) > MOST_HANDS:
        raise PokerError(f"its streets can be dealt in more than {MOST_HANDS:,} ways")
    one, other = np.nonzero(first.masks[:, None] & then.masks == 0)
    if not len(one):
        raise EmptyRangeError("its streets need the same cards")
    masks, hand = np.unique(first.masks[one] | then.masks[other], return_inverse=True)
    # Python's integers, since the products must stay exact.
    fits_64_bits = max(first.whole_levels) * max(then.whole_levels) < 1 << 48
    before, after = (np.array(each.whole_levels, np.int64 if fits_64_bits else object) for each in (first, then))
    totals = np.zeros(len(masks), before.dtype)
    np.add.at(totals, hand, before[first.tiers[one]] * after[then.tiers[other]])
    wholes, tiers = np.unique(totals, return_inverse=True)
    unit = first.levels[0] / first.whole_levels[0] * then.levels[0] / then.whole_levels[0]
    levels = tuple(int(whole) * unit for whole in wholes)
    for level in (levels[0], levels[-1]):
        check_weight(level)
    return Range(masks[::-1].copy(), tiers[::-1].astype(np.uint32), levels, first.cards + then.cards)


def _nanoseconds_to_list(node: Node) -> float:
    if isinstance(node, AnyOf):
        return sum(map(_nanoseconds_to_list, node.choices))
    return 3000 + 500 * _tries(node.slots) if isinstance(node, HandPattern) else 1000


@lru_cache(maxsize=4096)
def _tries(slots: tuple[Slot, ...]) -> int:
    """About how many rows of cards `_spelled_out` tries."""
    variables = {slot.suit_variable for slot in slots} - {""}
    choices = (-(-slot.cards.bit_count() // 4) if slot.suit_variable else slot.cards.bit_count() for slot in slots)
    return perm(4, len(variables)) * prod(choices)


def _spelled_out(slots: tuple[Slot, ...]) -> Iterator[int]:
    """The masks of the hands that have just one card for each slot, spades first."""
    variables = list(dict.fromkeys(slot.suit_variable for slot in slots if slot.suit_variable))
    for suits in permutations(_SUITS, len(variables)):
        suit_of = dict(zip(variables, suits, strict=True))
        for cards in product(*(_bits_of(slot.cards & suit_of.get(slot.suit_variable, -1)) for slot in slots)):
            if len(set(cards)) == len(cards):
                yield sum(cards)


@lru_cache(maxsize=1024)
def _bits_of(mask: int) -> tuple[int, ...]:
    return tuple(BITS[card] for card in reversed(ids_of(mask)))
