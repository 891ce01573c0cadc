"""Ways to judge one deal for many. Each names the blocks that it supports, and any other block turns it off."""

from itertools import chain
from math import prod
from typing import Final, NamedTuple

from rankhands._base.ids import JOKERS
from rankhands._equity.spot import Spot
from rankhands._hands import Ranking
from rankhands._ranges.weighted import with_suits_swapped
from rankhands._rules import (
    Bug,
    CardRanking,
    Contest,
    Declared,
    FixedWilds,
    FollowedWilds,
    Inversion,
    LowestCardWilds,
    Rules,
    SharedCardWilds,
    SpoiledWilds,
    TieStays,
    Trump,
)
from rankhands._rules.zones import Source

_SUITS_ONLY_MAKE_FLUSHES: Final = frozenset(
    {"high", "short-deck", "short-deck-trips"}
    | {"house-low", "ace-to-five", "ace-to-six", "deuce-to-seven", "eight-or-better"}
)


class Twins(NamedTuple):
    """Suits that can be swapped without changing anything. In `AsKs` against `QhQd`, those are hearts and diamonds."""

    code: int = 0
    """As `rh_enumerate` takes them: two bits a suit, saying how many suits back its twin is."""
    swaps: int = 1
    """In how many ways they can be swapped about."""


def twin_suits(spot: Spot) -> Twins:
    """The suits that neither the known cards, nor the ranges, nor the rules tell apart."""
    rules = spot.rules
    fixed = [spot.deck, rules.sizes.extra_for, *(place.known for place in spot.places)]
    for block in (*rules.wilds, *rules.contests, *rules.awards):
        named = _cards_named(block)
        if named is None:
            return Twins()
        fixed += named
    code, alike = 0, [1, 1, 1, 1]  # For each suit, how many up to it are twins: their product counts the swaps.
    for suit in range(1, 4):
        for other in reversed(range(suit)):
            if _are_twins(spot, fixed, other, suit):
                code |= (suit - other) << 2 * suit
                alike[suit] = alike[other] + 1
                break
    return Twins(code, prod(alike))


def _cards_named(block: object) -> list[int] | None:
    """The masks that a block reads, if those are its only way to tell one suit from another."""
    match block:
        case FixedWilds(cards=cards) | FollowedWilds(cards=cards):
            return [cards]
        case Contest(ranking=CardRanking(cards=cards)):
            return [cards, block.needs_card]
        case Contest(ranking=Ranking()):
            return [block.needs_card]
        case SpoiledWilds():
            return [block.cards, block.spoilers]
        case Trump():
            named = _cards_named(block.contest)
            return None if named is None else [block.cards, *named]
        case Bug() | SharedCardWilds() | LowestCardWilds() | Declared() | Inversion() | TieStays():
            return []
        case _:
            return None


def _are_twins(spot: Spot, fixed: list[int], lower: int, upper: int) -> bool:
    if any(with_suits_swapped(mask, lower, upper) != mask for mask in fixed):
        return False
    return all(hands.treats_alike(lower, upper) for hands in spot.ranges.values())


def has_plain_blocks(rules: Rules) -> bool:
    """Whether the rules read only which cards lie in each pile: not the order of the cards, nor that of the seats."""
    wilds = FixedWilds | Bug | SharedCardWilds | LowestCardWilds | SpoiledWilds
    plain = wilds | Contest | Declared | Trump | Inversion | TieStays
    blocks = (*rules.wilds, *rules.contests, *rules.awards)
    return not rules.sizes.extra_for and all(isinstance(block, plain) for block in blocks)


def deals_board_by_ranks(spot: Spot) -> bool:
    """Whether the suits of the last board matter only for flushes, and enough of it is unknown for that to pay."""
    rules = spot.rules
    if spot.places[-1].unknown not in (4, 5) or rules.deck & JOKERS:
        return False
    board = Source("table", rules.boards[-1])
    blocks = (*rules.wilds, *rules.contests, *rules.awards)
    return all(_reads_only_flushes(block, board) for block in blocks) and len(rules.piles) == len(rules.boards)


def _reads_only_flushes(block: object, board: Source) -> bool:
    match block:
        case Contest(ranking=Ranking(name=name)):
            return name in _SUITS_ONLY_MAKE_FLUSHES
        case Contest(ranking=CardRanking()):
            return board not in block.sources
        case Declared() | Inversion() | TieStays():
            return True
        case _:
            return False


def flush_needs_three_shared(spot: Spot) -> bool:
    """Whether no hand plays over two cards from elsewhere than the last board. Then, if none of that board is known,
    it is always dealt by ranks; otherwise only where nobody happens to be near a flush."""
    board = Source("table", spot.rules.boards[-1])
    of_hands = [contest for contest in spot.rules.contests if isinstance(contest.ranking, Ranking)]
    for recipe in chain.from_iterable(contest.recipes for contest in of_hands):
        played = 0
        for pick in recipe:
            held = spot.size_of(tuple(source for source in pick.sources if source != board))
            played += held if pick.size is None else min(held, pick.size)
        if played > 2:
            return False
    return True
