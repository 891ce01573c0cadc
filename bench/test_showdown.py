"""Whole showdowns, from card text and typed bets to payouts, beside the first release and pokerkit's ranking."""

import random

import pytest

import rankhands as rh
from bench.measure import Job
from bench.release import release_job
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


def pay_out(game, dealt):
    return [rh.showdown(game, players, board, bets).payouts for players, board, bets in dealt]


@pytest.mark.parametrize(("game", "each"), [("holdem", 2), ("omaha-hi-lo", 4)])
def test_beside_the_first_release(race, game, each):
    dealt = list(deals(200, each))
    with release_job(pay_out, game, dealt, count=len(dealt)) as theirs:
        ours = Job(lambda: pay_out(game, dealt), len(dealt))
        race(f"six-handed {game} showdown with bets", ours, theirs, unit="showdowns/s", seconds=2)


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

    def theirs():
        return [rank(hand, board) for players, board, _ in dealt for hand in players.values() for rank in rankers]

    jobs = Job(lambda: pay_out(game, dealt), len(dealt)), Job(theirs, len(dealt), "pokerkit, ranking only")
    race(f"six-handed {game} showdown with bets", *jobs, unit="showdowns/s", seconds=1.5)
