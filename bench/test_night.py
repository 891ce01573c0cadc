"""A simulation's memory and use of two cores."""

import subprocess
import sys

import pytest

from bench.measure import Job
from rankhands import simulate
from rankhands._base.parallel import thread_count

PEAK = """
import re, sys
from rankhands._simulate import simulate
simulate("holdem", 6, int(sys.argv[1]), policy="random", seed=1, threads=1)
print(1024 * int(re.search("VmHWM:(.*)kB", open("/proc/self/status").read())[1]))
"""
"""The peak that `resource` gives would be that of pytest, which a child inherits."""


def test_simulation_memory(record):
    if sys.platform != "linux":
        pytest.skip("the peak is read from /proc")
    short, long = (int(subprocess.check_output([sys.executable, "-c", PEAK, deals])) for deals in ("2000", "30000"))
    record("simulate, peak memory of 30,000 deals", "2,000 deals", long, short, "bytes")


def test_simulation_on_two_cores(race):
    if thread_count(None) < 2:
        pytest.skip("there is one core")

    def job(threads, *name):
        return Job(lambda: simulate("holdem", 6, 400, seed=1, threads=threads), 400, *name)

    race("simulate, two cores", job(2), job(1, "one core"), unit="deals/s")
