"""Equity beside poker-equity, eval7 and pokerkit."""

import tracemalloc

import pytest

import rankhands as rh
from bench.measure import Job

SPOTS = {
    "holdem": ("holdem", ["AhKh", "QsQd"]),
    "holdem, six-handed": ("holdem", ["AhKh", "QsQd", "7c6c", "Td9d", "2s2h", "AcJs"]),
    "omaha": ("omaha", ["AhKh7c2d", "QsQdJs9c"]),
    "omaha-hi-lo": ("omaha_hi_lo", ["AhKh7c2d", "QsQdJs9c"]),
    "seven-card-stud": ("stud", ["AhKh7c", "QsQd2c"]),
}


def sampling(players, game="holdem", samples=2_000_000, threads=1, name="rank-hands"):
    return Job(lambda: rh.equity(players, game, exact=False, samples=samples, seed=1, threads=threads), samples, name)


@pytest.mark.parametrize("spot", SPOTS)
def test_sampled(race, spot):
    peer = pytest.importorskip("poker_equity")
    variant, players = SPOTS[spot]
    theirs = Job(lambda: peer.chunk_from_text(variant, players, samples=100_000, threads=1), 100_000, "poker-equity")
    race(f"sampled {spot}", sampling(players, spot.partition(",")[0]), theirs, unit="deals/s")


RANGES = {
    "two ranges": ["QQ+,AKs", "TT+,AQs,AQo"],
    "two wide ranges": ["22+,A2s+,A2o+,K9s+,K9o+,QTs+,QTo+", "22+,A2s+,K2s+,Q8s+,ATo+,KTo+"],
    "six wide ranges": ["22+,A2s+,A2o+,K2s+,K2o+,Q5s+,Q5o+,J7s+,J7o+,T7s+,T7o+"] * 6,
}


@pytest.mark.parametrize("spot", RANGES)
def test_sampled_ranges(race, spot):
    peer, ranges = pytest.importorskip("poker_equity"), RANGES[spot]
    theirs = Job(lambda: peer.chunk_from_text("holdem", ranges, samples=100_000, threads=1), 100_000, "poker-equity")
    race(f"sampled holdem, {spot}", sampling(ranges), theirs, unit="deals/s")


def test_weighted_ranges(race):
    weighted, even = sampling(["QQ+,AKs:0.5", "TT+,AQs:0.3,AQo:0.7"]), sampling(RANGES["two ranges"], name="no weights")
    race("sampled holdem, two weighted ranges", weighted, even, unit="deals/s")


def test_beside_eval7(race):
    eval7 = pytest.importorskip("eval7")
    hand, villain = [eval7.Card("Ah"), eval7.Card("Kh")], eval7.HandRange("QQ+")
    theirs = Job(lambda: eval7.py_hand_vs_range_monte_carlo(hand, villain, [], 100_000), 100_000, "eval7")
    race("sampled holdem, hand v range", sampling(["AhKh", "QQ+"]), theirs, unit="deals/s")


def test_beside_pokerkit(race):
    kit = pytest.importorskip("pokerkit")
    ranges = kit.parse_range("AhKh"), kit.parse_range("QsQd")
    arguments = ranges, (), 2, 5, kit.Deck.STANDARD, (kit.StandardHighHand,)
    theirs = Job(lambda: kit.calculate_equities(*arguments, sample_count=100), 100, "pokerkit")
    race("sampled holdem", sampling(["AhKh", "QsQd"]), theirs, unit="deals/s")


@pytest.mark.parametrize("players", [["AhKh", "QsQd"], ["QQ+,AKs", "TT+,AQ"]], ids=" v ".join)
def test_exact(race, players):
    def exact():
        return rh.equity(players, exact=True, threads=1)

    ours, sampled = Job(exact, exact().deals), sampling(players, name="our sampling")
    race(f"exact {' v '.join(players)}", ours, sampled, unit="deals/s")


@pytest.mark.parametrize(
    ("game", "plain"),
    [
        ("holdem+red-wild", "holdem"),
        ("holdem+hi-lo", "holdem"),
        ("holdem+harem", "holdem"),
        ("chicago+deuces-wild", "seven-card-stud"),
        ("omaha-hi-lo", "omaha"),
        ("omaha+hi-lo", "omaha"),
        ("omaha+deuces-wild", "omaha"),
    ],
)
def test_wild_and_split_games(race, game, plain):
    players = ["(AhKh) 7c", "(QsQd) 2c"] if "stud" in plain else SPOTS[plain][1]
    ours, theirs = sampling(players, game, 500_000), sampling(players, plain, 500_000, name=f"our {plain}")
    race(f"sampled {game}", ours, theirs, unit="deals/s")


def test_two_cores(race):
    two, one = (sampling(["AhKh", "QsQd"], samples=30_000_000, threads=n, name="one thread") for n in (2, 1))
    race("sampled holdem, two threads", two, one, unit="deals/s", seconds=2)


def test_memory(record):
    def peak(samples):
        tracemalloc.start()
        sampling(["AhKh", "QQ+"], samples=samples, threads=2).run()
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(1000)
    few, many = peak(10**7), peak(3 * 10**8)
    record("equity memory, 300 M samples", "10 M samples", ours=many, theirs=few, unit="bytes")
