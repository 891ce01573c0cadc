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


@pytest.fixture(params=[name for name in rh.kernels() if name != "portable"])
def kernel(request):
    """Each vector kernel. spike.c has no portable build to set beside that one."""
    with using(request.param):
        yield request.param


def batch(hands, ranking="high", wild=None, threads=1, name="rank-hands"):
    out = np.zeros(len(hands), dtype=np.uint32)
    return Job(lambda: rh.score_many(hands, ranking, wild, out=out, threads=threads), len(hands), name)


@pytest.mark.parametrize("wild", [None, "deuces"])
def test_masks_in_cache(race, spike, kernel, wild):
    ours, theirs = batch(random_masks(IN_CACHE), wild=wild), spike.job(wild=bool(wild), kernel=kernel)
    assert np.array_equal(rh.categories(ours.run()), theirs.run() >> 26)
    race(f"masks, {'deuces wild' if wild else 'natural'}, in cache ({kernel})", ours, theirs, target=1)


def test_masks_in_memory(race, spike, kernel):
    """The target is 1.25 times spike.c, or 90% of a pass that only reads and writes, whichever is less."""
    theirs = spike.job(IN_MEMORY, kernel=kernel)
    target = min(1.25, 0.9 * spike.copy_pass(IN_MEMORY, kernel).rate() / theirs.rate())
    race(f"masks, natural, 10 million ({kernel})", batch(random_masks(IN_MEMORY)), theirs, target)


def test_masks_against_memory(race, spike, kernel):
    race(f"masks, natural, 10 million ({kernel})", batch(random_masks(IN_MEMORY)), spike.copy_pass(IN_MEMORY, kernel))


@pytest.mark.parametrize("size", BATCHES)
@pytest.mark.parametrize(("wild", "target"), [(None, 0.85), ("deuces", 0.43)])
def test_ids(race, spike, kernel, wild, target, size):
    work = f"ids, {'deuces wild' if wild else 'natural'}, {size} ({kernel})"
    race(work, batch(random_ids(BATCHES[size]), wild=wild), spike.job(BATCHES[size], kernel=kernel), target)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("ranking", [*LOWS, "badugi", "short-deck"])
def test_other_rankings(race, spike, kernel, ranking, form):
    hands = FORMS[form](IN_CACHE, lowest=16 if ranking == "short-deck" else 0)
    race(f"{form}, {ranking} ({kernel})", batch(hands, ranking), spike.job(wild=True, kernel=kernel), 0.5, seconds=0.3)


@pytest.mark.parametrize("ranking", LOWS)
def test_lows_with_wilds(race, spike, kernel, ranking):
    ours, theirs = batch(random_masks(IN_CACHE), ranking, "deuces"), spike.job(wild=True, kernel=kernel)
    race(f"masks, {ranking}, deuces wild ({kernel})", ours, theirs, 0.5, seconds=0.3)


@pytest.mark.parametrize("ranking", ["high", "house-low"])
@pytest.mark.parametrize("cards", [8, 13, 26, 52])
def test_cost_grows_no_faster_than_the_hand(race, cards, ranking):
    ours = replace(batch(random_ids(IN_CACHE, cards), ranking), count=IN_CACHE * cards)
    seven = replace(batch(random_ids(IN_CACHE), ranking, name="7 cards"), count=IN_CACHE * 7)
    race(f"ids, {ranking}, {cards} cards", ours, seven, target=1, unit="cards/s", seconds=0.3)


def test_portable_kernel(race):
    ours = batch(random_masks(IN_CACHE))

    def portable():
        with using("portable"):
            ours.run()

    race("masks, natural, in cache (portable)", replace(ours, run=portable), replace(ours, name=rh.kernels()[0]))


@pytest.mark.parametrize("peer", peers.PEERS)
def test_from_numpy(race, peer):
    hands = random_ids(1_000_000)
    ours = Job(lambda: rh.score_many(hands, threads=1), len(hands))
    race("from NumPy, a million ids", ours, peers.loop(peer), target=500)


def test_from_a_list_of_texts(race):
    texts = list(map(peers.joined, random_ids(10_000).tolist()))
    race("from a list of texts", Job(lambda: rh.score_many(texts, threads=1), len(texts)), peers.loop("poker-equity"))


@pytest.mark.parametrize("peer", peers.PEERS)
@pytest.mark.parametrize("form", ["ids", "text"])
def test_one_hand(race, form, peer):
    ours = peers.calls(rh.score, lambda hand: (text(hand) if form == "text" else hand,))
    race(f"one hand, {form}", ours, peers.single_calls(peer, form), target=1, unit="calls/s", seconds=0.3)


def test_start_up(race):
    def process(*command, name="rank-hands"):
        return Job(lambda: subprocess.run(command, check=True, capture_output=True), name=name)

    ours = process(COMMAND, "As", "Ks", "Qs", "Js", "Ts")
    bare = process(sys.executable, "-c", "import typer", name="python, importing Typer")
    race("rank-hands As Ks Qs Js Ts", ours, bare, target=1 / 3, unit="runs/s", seconds=3)


@pytest.mark.parametrize(
    ("work", "form", "wild", "target"),
    [
        ("ids, deuces wild", "ids", "deuces", 1.8),
        ("ids, natural", "ids", None, 1.8),
        ("masks, natural", "masks", None, None),  # Memory may bound this one.
    ],
)
def test_two_threads(race, work, form, wild, target):
    if (os.cpu_count() or 1) < 2:
        pytest.skip("this machine has one core")
    hands = FORMS[form](IN_MEMORY)
    one = batch(hands, wild=wild, name="one thread")
    race(f"two threads, {work}", batch(hands, wild=wild, threads=2), one, target, seconds=1.5)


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
    record(f"memory, 30 million {dtype} ids", "the output array", growth, 12 * IN_MEMORY, 1.1, "bytes", at_most=True)
