"""Whole showdowns, from card text and typed bets to payouts, beside pokerkit only ranking the same hands."""

import random

import pytest

import rankhands as rh
from bench.measure import Job
from tests.reference import TEXTS

NAMES = ("ann", "bob", "cy", "dee", "ed", "flo")


def deals(count, each):
    """Six hands, a board and bets that make side pots."""
    rng = random.Random(1)
    for _ in range(count):
        deck = rng.sample(TEXTS[:52], 6 * each + 5)
        players = {name: "".join(deck[seat * each : (seat + 1) * each]) for seat, name in enumerate(NAMES)}
        levels = [f"{rng.randint(1, 100) * 0.05:.2f}" for _ in range(3)]
        yield players, "".join(deck[-5:]), {name: rng.choice(levels) for name in NAMES}


@pytest.mark.parametrize(
    ("game", "each", "kinds"),
    [
        ("holdem", 2, ["StandardHighHand"]),
        ("omaha-hi-lo", 4, ["OmahaHoldemHand", "OmahaEightOrBetterLowHand"]),
    ],
    ids=["holdem", "omaha-hi-lo"],
)
def test_six_handed_showdown(race, game, each, kinds):
    pokerkit = pytest.importorskip("pokerkit")
    rankers = [getattr(pokerkit, kind).from_game_or_none for kind in kinds]
    dealt = list(deals(20, each))

    def ours():
        return [rh.showdown(game, players, board, bets).payouts for players, board, bets in dealt]

    def theirs():
        return [rank(hand, board) for players, board, _ in dealt for hand in players.values() for rank in rankers]

    jobs = Job(ours, len(dealt)), Job(theirs, len(dealt), "pokerkit, ranking only")
    race(f"six-handed {game} showdown with bets", *jobs, unit="showdowns/s", seconds=1.5)
