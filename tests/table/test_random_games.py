"""Every game, with random modifiers, options, seats and short stacks, under the referee. bench/soak.py plays more."""

import json

import pytest

from rankhands._table.felt import Felt
from tests.table.referee import every_game, play_random_game


@pytest.mark.parametrize("name", every_game())
def test_random_games(name):
    for seed in range(66):
        deal = play_random_game(name, seed // 3, seed)
        if seed % 6 == 0:
            assert all(str(event) and json.dumps(event.as_dict()) for event in deal.events)


@pytest.mark.parametrize("name", ["holdem", "blind-mans-bluff", "rollercoaster", "bid-slam", "anaconda"])
def test_the_referee_notices_a_leak(name, monkeypatch):
    monkeypatch.setattr(Felt, "peek", lambda layout, viewer, owner, cards: layout.expose(cards))
    with pytest.raises(AssertionError, match="sees"):
        for seed in range(5):
            play_random_game(name, seed, seed)


def test_the_referee_notices_a_passed_card_that_is_followed(monkeypatch):
    monkeypatch.setattr(Felt, "mix", lambda felt, seat: None)
    with pytest.raises(AssertionError, match="sees where"):
        for seed in range(9):
            play_random_game("anaconda", seed, seed)
