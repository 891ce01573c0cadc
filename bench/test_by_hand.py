"""`equity_by_hand` beside the first release's total alone, and the last example of the analyst's guide, whole.

The first release is timed if RANKHANDS_RELEASE_PYTHON names a Python that has it installed.
"""

import re
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

import rankhands as rh
from bench.measure import Job
from bench.release import release_python

GUIDE = Path(__file__).resolve().parents[1] / "docs" / "guide" / "analyst.md"
TOTAL = """
import sys, time, rankhands as rh
*players, board = sys.argv[1:]
rh.equity(["AsKs", "QhQd"], board="2c 3c 4c")
start = time.process_time()
odds = rh.equity(players, board=board, exact=True, threads=1)
print(time.process_time() - start, odds.equity[0])
"""


def seconds_of(work):
    start = time.process_time()
    work()
    return time.process_time() - start


@pytest.mark.parametrize(
    ("hands", "board", "rounds"), [("random", "Ks 9h 4h", 20), ("random", "Ks 9h 4d", 20), ("40%", "", 1)]
)
def test_beside_the_first_release(record, hands, board, rounds):
    python = release_python()
    studies = []

    def ours():
        studies.append(rh.equity_by_hand(hands, hands, board=board, threads=1))

    times = [seconds_of(ours) for _ in range(rounds)]
    ran = subprocess.run([python, "-I", "-c", TOTAL, hands, hands, board], capture_output=True, text=True, check=True)
    times += [seconds_of(ours) for _ in range(rounds)]
    theirs, total = map(float, ran.stdout.split())
    assert (studies[0].exact, studies[0].overall) == (True, pytest.approx(total))
    work = f"every hand of {hands} v {hands}, {board or 'before the flop'}"
    record(work, "the first release's total", ours=1 / min(times), theirs=1 / theirs, unit="spots/s")


@pytest.mark.parametrize("game", ["holdem+deuces-wild", "holdem+hi-lo"])
def test_wild_and_split_games(race, game):
    def flop(name):
        return Job(lambda: rh.equity_by_hand("random", game=name, board="Ks 7h 4d", threads=1), name=f"our {name}")

    race(f"every hand on a flop, {game}", flop(game), flop("holdem"), unit="spots/s")


def test_every_class_on_every_flop(record):
    """The guide's own tests run this on a few flops."""
    functions, whole = re.findall(r"```py(?:thon)?\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)[-2:]
    names = {"rh": rh, "np": np, "flops": rh.boards(3)[0]}
    seconds = seconds_of(lambda: exec(functions + whole, names))
    assert len(names["strength"]) == 1_286_792
    one_flop = seconds_of(lambda: rh.equity_by_hand("random", "random", board="Ks 9h 4d", threads=1))
    record("all flop classes, with histograms", "one flop", ours=seconds, theirs=one_flop, unit="s")
