"""How well the bots play, and how quickly. Everybody starts each deal with 5.00.

Winnings are set against their 95% error bar, so a ratio above 1 is more than chance. To play the bot of another
release, set RANKHANDS_RELEASE_PYTHON to the Python that has it installed. All this takes about ten minutes.
"""

import statistics
import time

import pytest

import rankhands as rh
from bench import matches
from bench.release import release_python

DEALS = {
    matches.always_call: 150,
    matches.always_raise: 500,
    matches.always_raise_a_chip: 150,
    matches.always_all_in: 500,
    matches.shove_good_hands: 1000,
}
"""About enough to tell each loss from chance. Hold'em's are the smallest, so it gets three times as many deals."""


@pytest.mark.parametrize("game", ["holdem", "seven-card-stud", "chicago"])
def test_five_bots(record, game):
    broke, called = matches.habits(game, rh.Bot(1).act, 5, 1000)
    for what, rate in (("goes broke", broke), ("calls a bet", called)):
        record(
            f"five bots at {game}: somebody {what}", "its error bar", 100 * rate.value, 100 * rate.reach, "% of deals"
        )


@pytest.mark.parametrize("seats", [2, 5])
@pytest.mark.parametrize("player", DEALS, ids=lambda player: player.__name__)
@pytest.mark.parametrize("game", ["holdem", "cowboy", "chicago"])
def test_a_simple_player_loses(record, game, player, seats):
    deals = DEALS[player] * (3 if game == "holdem" else 1)
    won = matches.winnings(game, player, rh.Bot(1).act, seats, deals // seats)
    work = f"{player.__name__.replace('_', ' ')} loses to bots, {game}, {seats} seats"
    record(work, "its error bar", -won.value, won.reach, "a deal")


@pytest.mark.parametrize("seats", [2, 5])
@pytest.mark.parametrize("game", ["holdem", "cowboy", "seven-card-stud", "chicago"])
def test_against_another_release(record, game, seats):
    python = release_python()
    other = matches.OtherRelease(python)
    with other.process:
        won = matches.winnings(game, rh.Bot(1).act, other.act, seats, (3000 if seats == 2 else 1000) // seats, other)
    record(f"a bot wins from another release's, {game}, {seats} seats", "its error bar", won.value, won.reach, "a deal")


def test_decisions(record):
    bot, times = rh.Bot(1), []

    def timed(view):
        start = time.process_time()
        action = bot.act(view)
        times.append(1000 * (time.process_time() - start))
        return action

    for name, game in rh.games().items():
        for seed, seats in enumerate((game.min_seats, min(game.max_seats, 6), game.max_seats)):
            matches.play(name, [timed] * seats, seed)
    record("bot decision, every game, slowest", "the median", max(times), statistics.median(times), "ms")
