"""Every game, with random modifiers, options, seats and short stacks, under the referee. bench/soak.py plays more."""

import json
from itertools import product

import pytest

import rankhands as rh
from rankhands._base.ids import BITS, ids_of
from rankhands._table.deal import play_of
from tests.table.referee import every_game, play_random_game


@pytest.mark.parametrize("name", every_game())
def test_random_games(name):
    for seed in range(66):
        deal = play_random_game(name, seed // 3, seed)
        if seed % 6 == 0:
            assert all(str(event) and json.dumps(event.as_dict()) for event in deal.events)


def leak_before_each_view(monkeypatch, leak):
    """`leak(felt, viewer, owner)` is called for every pair of seats."""
    honest_view = rh.Deal.view

    def leaky_view(deal, player):
        play = play_of(deal)
        for viewer, owner in product(play.seats, repeat=2):
            leak(play.felt, viewer, owner)
        return honest_view(deal, player)

    monkeypatch.setattr(rh.Deal, "view", leaky_view)


@pytest.mark.parametrize("name", ["holdem", "blind-mans-bluff", "rollercoaster", "bid-slam", "anaconda"])
def test_the_referee_notices_a_leak(name, monkeypatch):
    def show_what_was_seen(felt, viewer, owner):
        felt.expose(ids_of(felt.seen(viewer)))

    leak_before_each_view(monkeypatch, show_what_was_seen)
    with pytest.raises(AssertionError, match="sees"):
        for seed in range(5):
            play_random_game(name, seed, seed)


def test_the_referee_notices_a_passed_card_that_is_followed(monkeypatch):
    def follow_what_was_seen(felt, viewer, owner):
        felt.peek(viewer, owner, tuple(card for card in felt.hands[owner].down if BITS[card] & felt.seen(viewer)))

    leak_before_each_view(monkeypatch, follow_what_was_seen)
    with pytest.raises(AssertionError, match="sees where"):
        for seed in range(9):
            play_random_game("anaconda", seed, seed)
