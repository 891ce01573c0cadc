"""The shuffle, against Python's own generator."""

from collections import Counter
from random import Random

import pytest

from rankhands._shuffle import shuffled

SEEDS = [
    *(f"{seed:x} {seed % 7} {seed % 3}" for seed in range(-50, 400)),
    *("", "7" * 9000, "größer"),
]


@pytest.mark.parametrize("size", [0, 1, 2, 36, 52, 54])
def test_a_seed_orders_the_cards_as_random_does(size):
    cards = tuple(range(54 - size, 54))
    for seed in SEEDS:
        chance = Random(seed).random
        draws = {card: chance() for card in cards}
        assert shuffled(cards, seed) == tuple(sorted(cards, key=draws.get)), seed


def test_without_a_seed_every_order_is_as_likely():
    counts = Counter(shuffled((0, 1, 2), None) for _ in range(6000))
    assert len(counts) == 6
    assert all(800 < count < 1200 for count in counts.values())  # Seven standard deviations.
    assert sorted(shuffled(tuple(range(54)), None)) == list(range(54))


def test_too_many_cards_are_refused():
    with pytest.raises(ValueError, match="at most 54"):
        shuffled(tuple(range(55)), "1")
