"""Derives the order of the 169 starting hands: exact all-in equity against one random hand.

    python -m bench.starting_hands

prints each hand with its equity, best first, and says whether python/rankhands/_equity/starting_hands.py agrees.

Boards that differ only by a swap of suits give the same totals, so one of each is dealt. On a board, all 1,081 pairs of
the other cards are scored once. A hand beats every lower score, less those of the hands that share a card with it.
"""

import sys
from collections.abc import Iterable
from fractions import Fraction
from itertools import chain, combinations
from math import comb

import numpy as np

import rankhands as rh

RANKS = "23456789TJQKA"
BITS = np.array([1 << (card % 4 * 16 + card // 4) for card in range(52)], np.uint64)
DEALS = comb(50, 5) * comb(45, 2)
"""Boards and opposing hands, for one hand."""


def name_of(low: int, high: int) -> str:
    """`AKs` for two card ids."""
    suits = "" if low // 4 == high // 4 else "s" if low % 4 == high % 4 else "o"
    return RANKS[high // 4] + RANKS[low // 4] + suits


def board_classes(cards: Iterable[int], suit_groups: list[list[int]]) -> tuple[np.ndarray, np.ndarray]:
    """One mask for each set of boards that swaps within `suit_groups` turn into each other, and the size of the set."""
    ids = np.fromiter(chain.from_iterable(combinations(cards, 5)), np.uint8).reshape(-1, 5)
    suits = rh.to_masks(ids).view(np.uint16).reshape(-1, 4)
    for group in suit_groups:
        suits[:, group] = np.sort(suits[:, group], axis=1)
    return np.unique(suits.view(np.uint64), return_counts=True)


def all_equities() -> dict[str, Fraction]:
    """Every starting hand's equity, best first."""
    names = sorted({name_of(*pair) for pair in combinations(range(52), 2)})
    kind = np.zeros((52, 52), np.intp)
    for low, high in combinations(range(52), 2):
        kind[low, high] = names.index(name_of(low, high))
    first, second = np.triu_indices(47, 1)
    holding = np.array([np.flatnonzero((first == card) | (second == card)) for card in range(47)])

    half_pots = np.zeros(len(names), np.int64)
    for board, weight in zip(*board_classes(range(52), [[0, 1, 2, 3]]), strict=True):
        left = np.flatnonzero(BITS & board == 0)
        low, high = left[first], left[second]
        scores = rh.score_many(BITS[low] | BITS[high] | board).astype(np.int64)
        _, place, ties = np.unique(scores, return_inverse=True, return_counts=True)
        by_card = np.bincount((np.arange(47)[:, None] * len(ties) + place[holding]).ravel(), minlength=47 * len(ties))
        by_card = by_card.reshape(47, -1)
        against_all, against_card = 2 * ties.cumsum() - ties, 2 * by_card.cumsum(axis=1) - by_card
        # The hand ties itself, which is counted once and taken off twice.
        won = against_all[place] - against_card[first, place] - against_card[second, place] + 1
        np.add.at(half_pots, kind[low, high], won * weight)

    sizes = [{"s": 4, "o": 12}.get(name[-1], 6) for name in names]
    equities = [Fraction(int(won), 2 * DEALS * size) for won, size in zip(half_pots, sizes, strict=True)]
    return dict(sorted(zip(names, equities, strict=True), key=lambda entry: -entry[1]))


def main() -> int:
    """Prints the table; fails if the package's order differs."""
    from rankhands._equity.starting_hands import ORDER

    equities = all_equities()
    for name, equity in equities.items():
        print(f"{name:4}{float(equity):.7f}")
    agrees = tuple(equities) == ORDER
    print(f"The package's order {'agrees' if agrees else 'DIFFERS'}.", file=sys.stderr)
    return 0 if agrees else 1


if __name__ == "__main__":
    sys.exit(main())
