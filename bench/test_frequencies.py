"""The slowest count of hand frequencies for each ranking, over wild sets and hand sizes, on one thread."""

from functools import partial

import pytest

from bench.measure import Job
from rankhands import frequencies
from rankhands._hands import RANKINGS

SIZES = (5, 7, 9, 11, 13, 16, 20, 26)
DECKS = {
    "no wilds": {},
    "deuces": {"wild": "deuces"},
    "red and two jokers": {"wild": "red", "jokers": 2},
    "one-eyed jacks and clubs": {"wild": "one-eyed-jacks,clubs"},
    # The most work is a nearly full deck in which no two suits are alike.
    "four unlike suits": {"wild": "2s,3d,5h,7d", "jokers": 2},
    "four unlike suits, short": {"wild": "6s,7d,8h", "jokers": 2},
}


@pytest.mark.parametrize("ranking", RANKINGS)
def test_slowest_count(benchmark, record, ranking):
    if benchmark.disabled:
        pytest.skip("timing is switched off")
    decks = DECKS if RANKINGS[ranking].wilds else {"no wilds": {}, "dead cards": {"dead": "Ks Qd Jh"}}
    jobs = [
        Job(partial(frequencies, cards, ranking, threads=1, **options), name=f"{cards} cards, {deck}")
        for deck, options in decks.items()
        for cards in SIZES
    ]
    slowest = max(jobs, key=Job.seconds)
    benchmark.pedantic(slowest.run, rounds=3)
    work = f"frequencies, {ranking}, slowest: {slowest.name}"
    usual = jobs[SIZES.index(7)]
    record(work, usual.name, benchmark.stats.stats.min, 1 / usual.rate(), "s")
