"""The engine against pokerkit, and its memory over a long night."""

import gc
import tracemalloc
from random import Random

import pytest

import rankhands as rh
from bench.measure import Job

NAMES = [f"p{seat}" for seat in range(6)]
STACKS = dict.fromkeys(NAMES, "10.00")


def play_ours(hands):
    """As a user would write it: a view and a checked action at every turn, and a fresh table for every hand."""
    rng, turns = Random(1), 0
    for seed in range(hands):
        deal = rh.Table(STACKS, seed=seed).deal("holdem", min_raise=True)
        while not deal.over:
            deal.act(deal.view(deal.to_act).random_action(rng))
            turns += 1
    return turns


def play_pokerkit(pokerkit, hands):
    """The same stakes and the same mix of actions as `random_action`."""
    rng, turns = Random(1), 0
    game = pokerkit.NoLimitTexasHoldem(tuple(pokerkit.Automation), True, 0, (1, 2), 2)
    for _ in range(hands):
        state = game(200, 6)
        while state.status:
            least = state.min_completion_betting_or_raising_to_amount
            kinds = ["call"] + ["fold"] * bool(state.checking_or_calling_amount) + ["raise"] * (least is not None)
            kind = "all-in" if rng.random() < 0.05 else rng.choice(kinds)
            if kind == "fold":
                state.fold()
            elif kind == "call" or least is None:
                state.check_or_call()
            else:
                most = state.max_completion_betting_or_raising_to_amount
                size = least + int((most - least + 1) * rng.random() ** 4)
                state.complete_bet_or_raise_to(most if kind == "all-in" else size)
            turns += 1
    return turns


def test_random_six_handed_holdem(race):
    pokerkit = pytest.importorskip("pokerkit")
    assert play_ours(500) / 500 > 0.9 * play_pokerkit(pokerkit, 200) / 200, "our hands are shorter"
    ours, theirs = Job(lambda: play_ours(1000), 1000), Job(lambda: play_pokerkit(pokerkit, 100), 100, "pokerkit")
    race("random six-handed hold'em", ours, theirs, seconds=4)


def test_memory_is_flat_over_a_long_night(record):
    table, rng = rh.Table(NAMES, seed=1), Random(1)

    def held_after(hands):
        for _ in range(hands):
            for name in (name for name, stack in table.stacks.items() if not stack):
                table.buy_in(name)
            deal = table.deal("holdem")
            while not deal.over:
                deal.act(deal.view(deal.to_act).random_action(rng))
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        early, late = held_after(1000), held_after(9000)
    finally:
        tracemalloc.stop()
    record("memory held after 10,000 deals", "after 1,000", ours=late, theirs=early, unit="bytes")
