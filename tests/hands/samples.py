"""Seeded hands for the evaluator's tests. Random hands seldom reach the lows' hard corners, so most here are dense."""

import random
from collections import Counter
from itertools import combinations, combinations_with_replacement

import numpy as np

from tests import reference

PAD = 255


def of_ranks(ranks):
    return frozenset("23456789TJQKA".index(rank) * 4 + suit for rank in ranks for suit in range(4))


def of_suits(suits):
    return frozenset(card for suit in suits for card in range("cdhs".index(suit), 52, 4))


WILD_SETS = {
    None: frozenset(),
    "deuces": of_ranks("2"),
    "red": of_suits("dh"),
    "black": of_suits("cs"),
    "hearts": of_suits("h"),
    "one-eyed-jacks": frozenset(reference.ids("Jh Js")),
    "suicide-king": frozenset(reference.ids("Kh")),
    "J,K": of_ranks("JK"),
    "3,9": of_ranks("39"),
    "A,6,5c": of_ranks("A6") | {reference.TEXTS.index("5c")},
    "red,black": of_suits("cdhs"),
}

RULES = [
    (ranking, wild)
    for ranking in reference.RANKINGS
    for wild in WILD_SETS
    if ranking not in reference.BADUGIS or not wild
]
"""Every ranking with every wild set that it allows."""


def deck(ranking):
    """Every card that a hand may hold, jokers included."""
    return reference.deck(ranking, jokers=0 if ranking in reference.BADUGIS else 2)


def dense_pool(rng):
    """A few cards that make pairs, straights and flushes hard to avoid."""
    ladder = "A23456789TJQKA"
    start = rng.randrange(10)
    ranks = rng.choice(
        [
            rng.sample(ladder[1:], rng.randint(2, 5)),
            ladder[start : start + rng.randint(5, 7)],
            [*ladder[start : start + 5], rng.choice(ladder)],
            rng.choice(["A2345", "A23456", "A234567", "A2345K", "234567", "A6789", "A6789T", "TJQKA", "9TJQKA2"]),
            ladder,
        ]
    )
    suits = rng.sample("cdhs", rng.choice([1, 1, 2, 2, 4]))
    strays = rng.sample(sorted(of_ranks(ranks)), rng.randint(0, 2))
    return of_ranks(ranks) & of_suits(suits) | set(strays)


def deal(rng, ranking, wild, size):
    """One hand in random order: a quarter are uniform, and the rest dense, with a chosen number of wilds."""
    cards = deck(ranking)
    rng.shuffle(cards)
    if rng.random() < 0.25:
        return cards[:size]
    wilds = [card for card in cards if card in WILD_SETS[wild] or card in reference.JOKERS]
    chosen = wilds[: rng.choice([0, 0, 0, 1, 1, 2, 2, 3, 4, 5])]
    pool = dense_pool(rng)
    cards.sort(key=lambda card: (card not in chosen, card in wilds, card not in pool))
    return rng.sample(cards[:size], size)


def hands(ranking, wild, sizes, each=1):
    rng = random.Random(f"{ranking} {wild} {sizes}")
    return [deal(rng, ranking, wild, size) for size in sizes for _ in range(each)]


def rank_patterns(ranking, size):
    """One hand for each multiset of ranks, in mixed suits."""
    ranks = sorted({card // 4 for card in reference.deck(ranking)})
    return [
        [rank * 4 + place % 4 for place, rank in enumerate(pattern)]
        for pattern in combinations_with_replacement(ranks, size)
        if max(Counter(pattern).values(), default=0) <= 4
    ]


def one_suit(ranking, size, suit=2):
    """Every hand of one suit."""
    return [list(hand) for hand in combinations(reference.deck(ranking)[suit::4], size)]


def padded(rows, width=None):
    """Hands of any sizes as one `uint8` array."""
    array = np.full((len(rows), width or max(map(len, rows))), PAD, dtype=np.uint8)
    for row, hand in zip(array, rows, strict=True):
        row[: len(hand)] = hand
    return array


def masks(rows):
    return np.array([reference.mask(hand) for hand in rows], dtype=np.uint64)


def uniform(count, size, seed=0, cards=range(52)):
    """A `(count, size)` array of uniformly random hands."""
    decks = np.tile(np.array(cards, dtype=np.uint8), (count, 1))
    return np.random.default_rng(seed).permuted(decks, axis=1)[:, :size].copy()


def assert_scores(found, expected, rows, what=""):
    """Fails with the first hand that differs, in words."""
    assert len(found) == len(expected) == len(rows) > 0
    wrong = np.flatnonzero(np.asarray(found) != np.asarray(expected))
    if wrong.size:
        row = wrong[0]
        hand = reference.text(card for card in rows[row] if card != PAD)
        raise AssertionError(f"{what}: {wrong.size} differ; row {row}, {hand}: {found[row]:#x}, not {expected[row]:#x}")
