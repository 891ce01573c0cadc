"""The evaluator beside its baselines: random hands, every row validated, one thread and seven cards unless stated."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import rankhands as rh
from bench import peers
from bench.measure import IN_CACHE, IN_MEMORY, Job, random_ids, random_masks
from rankhands._hands.kernel import using
from tests.cli.shell import COMMAND
from tests.reference import LOWS, text

BATCHES = {"in cache": IN_CACHE, "10 million": IN_MEMORY}
FORMS = {"masks": random_masks, "ids": random_ids}


@pytest.fixture(params=rh.kernels())
def kernel(request):
    with using(request.param):
        yield request.param


def batch(hands, ranking="high", wild=None, threads=1, name="rank-hands"):
    out = np.zeros(len(hands), dtype=np.uint32)
    return Job(lambda: rh.score_many(hands, ranking, wild, out=out, threads=threads), len(hands), name)


@pytest.mark.parametrize("size", BATCHES)
@pytest.mark.parametrize("wild", [None, "deuces"])
@pytest.mark.parametrize("form", FORMS)
def test_high(race, memory_pass, kernel, form, wild, size):
    work = f"{form}, {'deuces wild' if wild else 'natural'}, {size} ({kernel})"
    race(work, batch(FORMS[form](BATCHES[size]), wild=wild), memory_pass.job(BATCHES[size]))


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("ranking", [*LOWS, "badugi", "short-deck"])
def test_other_rankings(race, memory_pass, kernel, ranking, form):
    hands = FORMS[form](IN_CACHE, lowest=16 if ranking == "short-deck" else 0)
    race(f"{form}, {ranking} ({kernel})", batch(hands, ranking), memory_pass.job(IN_CACHE), seconds=0.3)


@pytest.mark.parametrize("ranking", LOWS)
def test_lows_with_wilds(race, memory_pass, kernel, ranking):
    ours = batch(random_masks(IN_CACHE), ranking, "deuces")
    race(f"masks, {ranking}, deuces wild ({kernel})", ours, memory_pass.job(IN_CACHE), seconds=0.3)


@pytest.mark.parametrize("ranking", ["high", "house-low"])
@pytest.mark.parametrize("cards", [8, 13, 26, 52])
def test_cost_of_a_card_in_long_hands(race, cards, ranking):
    ours = replace(batch(random_ids(IN_CACHE, cards), ranking), count=IN_CACHE * cards)
    seven = replace(batch(random_ids(IN_CACHE), ranking, name="7 cards"), count=IN_CACHE * 7)
    race(f"ids, {ranking}, {cards} cards", ours, seven, unit="cards/s", seconds=0.3)


@pytest.mark.parametrize("peer", peers.PEERS)
def test_from_numpy(race, peer):
    hands = random_ids(1_000_000)
    ours = Job(lambda: rh.score_many(hands, threads=1), len(hands))
    race("from NumPy, a million ids", ours, peers.loop(peer))


def test_fixed_cost(race):
    hands, calls = random_ids(16), range(1000)
    ours = Job(lambda: [rh.score_many(hands) for _ in calls], len(calls))
    theirs = Job(lambda: [hands.max(axis=1) for _ in calls], len(calls), "NumPy's max of each row")
    race("a call on 16 hands", ours, theirs, unit="calls/s", seconds=0.3)


def test_from_a_list_of_texts(race):
    texts = list(map(peers.joined, random_ids(10_000).tolist()))
    race("from a list of texts", Job(lambda: rh.score_many(texts, threads=1), len(texts)), peers.loop("poker-equity"))


@pytest.mark.parametrize("peer", peers.PEERS)
@pytest.mark.parametrize("form", ["ids", "text"])
def test_one_hand(race, form, peer):
    ours = peers.calls(rh.score, lambda hand: (text(hand) if form == "text" else hand,))
    race(f"one hand, {form}", ours, peers.single_calls(peer, form), unit="calls/s", seconds=0.3)


def test_start_up(race):
    def process(*command, name="rank-hands"):
        return Job(lambda: subprocess.run(command, check=True, capture_output=True), name=name)

    ours = process(COMMAND, "As", "Ks", "Qs", "Js", "Ts")
    bare = process(sys.executable, "-c", "import typer", name="python, importing Typer")
    race("rank-hands As Ks Qs Js Ts", ours, bare, unit="runs/s", seconds=3)


@pytest.mark.parametrize(
    ("work", "form", "wild"),
    [("ids, deuces wild", "ids", "deuces"), ("ids, natural", "ids", None), ("masks, natural", "masks", None)],
)
def test_two_threads(race, work, form, wild):
    if (os.cpu_count() or 1) < 2:
        pytest.skip("this machine has one core")
    hands = FORMS[form](IN_MEMORY)
    one = batch(hands, wild=wild, name="one thread")
    race(f"two threads, {work}", batch(hands, wild=wild, threads=2), one, seconds=1.5)


GROWTH = """
import re, numpy as np, rankhands as rh
def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024
row = np.arange(7, dtype="{dtype}")
rh.score_many([row])
hands = np.empty(({hands}, 7), row.dtype)
hands[:] = row
before = peak()
scores = rh.score_many(hands)
print(peak() - before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize("dtype", ["uint8", "int64"])
def test_memory(record, dtype):
    """How far one call raises the peak resident size of a fresh process."""
    script = GROWTH.format(dtype=dtype, hands=3 * IN_MEMORY)
    growth = int(subprocess.run([sys.executable, "-c", script], check=True, capture_output=True).stdout)
    record(f"memory, 30 million {dtype} ids", "the output array", growth, 12 * IN_MEMORY, "bytes")
