"""Threads, forked processes, and arrays that change during a call."""

import os
import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import rankhands as rh
from tests import reference
from tests.hands import samples

HANDS = samples.uniform(1001, 7)
PRELUDE = """
import os, threading
import numpy as np
import rankhands as rh
from tests.hands import samples
hands = np.tile(samples.uniform(1001, 7), (2000, 1))
"""


def run_apart(script, pytestconfig, **environment):
    """In a process of its own, so that a crash or a hang fails one test."""
    done = subprocess.run(
        [sys.executable, "-c", PRELUDE + textwrap.dedent(script)],
        cwd=pytestconfig.rootpath,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (done.returncode, done.stdout) == (0, "done\n"), done.stderr


@pytest.mark.parametrize("threads", [None, 1, 2, 3, 64])
def test_any_number_of_threads_gives_the_same_scores(kernel, threads):
    expected = np.tile([rh.score(hand, wild="deuces") for hand in HANDS.tolist()], 1500)
    hands = np.tile(HANDS, (1500, 1))
    for batch in (hands, rh.to_masks(hands), hands.astype(np.int16)):
        assert np.array_equal(rh.score_many(batch, wild="deuces", threads=threads), expected)
    assert np.array_equal(rh.score_many(hands[:3], wild="deuces", threads=threads), expected[:3])


def test_calls_from_many_threads_keep_their_own_rules():
    rules = [rule for rule in samples.RULES if rule[0] in reference.LOWS]
    hands = np.tile(HANDS, (100, 1))

    def work(rule):
        singles = [rh.score(hand, *rule) for hand in HANDS[:50].tolist()]
        return rh.score_many(hands, *rule, threads=2).tobytes(), singles, rh.rank(HANDS[0], *rule).description

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, rules)) == list(map(work, rules))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
def test_a_forked_child_can_use_threads(pytestconfig):
    script = """
    expected = rh.score_many(hands, threads=2)
    busy = threading.Thread(target=lambda: [rh.score_many(hands, threads=2) for _ in range(5)])
    busy.start()
    for _ in range(3):
        child = os.fork()
        if not child:
            os._exit(0 if np.array_equal(rh.score_many(hands, threads=2), expected) else 1)
        assert os.waitpid(child, 0)[1] == 0
    busy.join()
    print("done")
    """
    run_apart(script, pytestconfig)


def test_an_array_that_changes_during_a_call_is_scored_or_refused(kernel, pytestconfig):
    script = """
    hands = hands[:100_000]
    batches = [hands, rh.to_masks(hands), hands.astype(np.int64)]
    stop = threading.Event()

    def scribble():
        rng = np.random.default_rng(0)
        while not stop.is_set():
            for batch in batches:
                raw = batch.reshape(-1).view(np.uint8)[-4096:]
                kept = raw.copy()
                np.copyto(raw, rng.integers(0, 256, len(raw), dtype=np.uint8))
                np.copyto(raw, kept)

    scribbler = threading.Thread(target=scribble, daemon=True)
    scribbler.start()
    for ranking in ["high", "house-low", "deuce-to-seven", "badugi"] * 5:
        for batch in batches:
            try:
                assert len(rh.score_many(batch, ranking)) == len(batch)
            except rh.PokerError:
                pass
    stop.set()
    scribbler.join()
    print("done")
    """
    run_apart(script, pytestconfig, RANKHANDS_KERNEL=kernel)
