"""The engine against OpenSpiel, pokerkit and the first release, and its memory over a long night."""

import gc
import tracemalloc
from functools import partial
from random import Random

import pytest

import rankhands as rh
from bench.measure import Job
from bench.release import release_job

NAMES = [f"p{seat}" for seat in range(6)]
STACKS = dict.fromkeys(NAMES, "10.00")
"""200 chips each, with blinds of 1 and 2."""
UNIVERSAL_POKER = {
    "betting": "nolimit",
    "bettingAbstraction": "fullgame",
    "numPlayers": 6,
    "stack": "200 200 200 200 200 200",
    "blind": "1 2 0 0 0 0",
    "numRounds": 4,
    "firstPlayer": "3 1 1 1",
    "numSuits": 4,
    "numRanks": 13,
    "numHoleCards": 2,
    "numBoardCards": "0 3 1 1",
}
FOLD = 0
"""OpenSpiel lists its actions in order: a fold if there is a bet, the check or call, and then every raise."""


def play_ours(stacks, hands):
    """As a user would write it: a view and a checked action at every turn, and a fresh table for every hand."""
    rng, turns = Random(1), 0
    for seed in range(hands):
        deal = rh.Table(stacks, seed=seed).deal("holdem", min_raise=True)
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


def play_open_spiel(game, hands, *, asks_for_cards):
    """The same again, with an observation and a checked action at every turn, and the winnings at the end.

    Its examples ask it which cards may come, before each one. It is quicker if it is handed them, unchecked.
    """
    rng, turns = Random(1), 0
    for _ in range(hands):
        state, deck = game.new_initial_state(), [] if asks_for_cards else rng.sample(range(52), 17)
        while (player := state.current_player()) >= 0 or not state.is_terminal():
            if player < 0:
                state.apply_action(rng.choice(state.chance_outcomes())[0] if asks_for_cards else deck.pop())
                continue
            state.observation_string(player)
            legal = state.legal_actions()
            plain = 2 if legal[0] == FOLD else 1
            raises = len(legal) - plain
            if rng.random() < 0.05:
                action = legal[-1]
            elif (kind := int(rng.random() * (plain + bool(raises)))) < plain:
                action = legal[kind]
            else:
                action = legal[plain + int(raises * rng.random() ** 4)]
            state.apply_action_with_legality_check(action)
            turns += 1
        state.returns()
    return turns


def our_decisions(hands):
    return Job(lambda: play_ours(STACKS, hands), play_ours(STACKS, hands))


@pytest.mark.parametrize("cards", ["asked for each card", "handed its cards"])
def test_decisions_beside_open_spiel(race, cards):
    game = pytest.importorskip("pyspiel").load_game("universal_poker", UNIVERSAL_POKER)
    play = partial(play_open_spiel, game, asks_for_cards=cards == "asked for each card")
    assert play_ours(STACKS, 2000) == pytest.approx(play(2000), rel=0.05), "the hands differ in length"
    theirs = Job(lambda: play(200), play(200), f"OpenSpiel, {cards}")
    race("random six-handed hold'em", our_decisions(200), theirs, unit="decisions/s", seconds=4)


def test_decisions_beside_the_first_release(race):
    ours = our_decisions(200)
    with release_job(play_ours, STACKS, 200, count=ours.count) as theirs:
        race("random six-handed hold'em", ours, theirs, unit="decisions/s", seconds=4)


def test_random_six_handed_holdem(race):
    pokerkit = pytest.importorskip("pokerkit")
    assert play_ours(STACKS, 500) / 500 > 0.9 * play_pokerkit(pokerkit, 200) / 200, "our hands are shorter"
    ours, theirs = (
        Job(lambda: play_ours(STACKS, 1000), 1000),
        Job(lambda: play_pokerkit(pokerkit, 100), 100, "pokerkit"),
    )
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
