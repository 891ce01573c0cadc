"""`pytest bench` ends with one table of ratios; `--ratios-json FILE` saves it, with the CPU's name.

No ratio passes or fails. A benchmark adds a line to the table in one of two ways:

    from bench.measure import Job

    def test_sampling(race):
        # Times both jobs in turn. The ratio is our rate over theirs, each from its quickest call.
        race("sampled equity", Job(ours, count=10**6), Job(theirs, 10**5, "poker-equity"), unit="deals/s")

    def test_memory(record):
        # For a figure that the benchmark measures itself.
        record("peak memory", "the output array", ours=peak, theirs=out.nbytes, unit="bytes")

`race` uses pytest-benchmark's fixture, and so runs once in a test; `record` may be called any number of times.
"""

from pathlib import Path

import pytest

from bench.measure import Ratio, Report
from bench.memory_pass import MemoryPass
from rankhands._cli.machine import cpu_name
from tests.conftest import cases  # noqa: F401

REPORT = pytest.StashKey[Report]()
QUICK = 0.002
"""A call shorter than this many seconds is warmed up before each timing, since the other job has used the caches."""


def pytest_addoption(parser):
    parser.addoption("--ratios-json", type=Path, metavar="FILE", help="Save the table of ratios as JSON.")


def pytest_configure(config):
    config.stash[REPORT] = Report()


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter, config):
    yield
    report = config.stash[REPORT]
    if not report.ratios:
        return
    terminalreporter.section(f"ratios, on {cpu_name()}")
    for line in report.lines():
        terminalreporter.line(line)
    if path := config.getoption("--ratios-json", None):
        report.save(path)


@pytest.fixture
def record(pytestconfig):
    """Adds a line to the table, and returns it. Takes the fields of `bench.measure.Ratio`."""

    def add(*args, **fields):
        ratio = Ratio(*args, **fields)
        pytestconfig.stash[REPORT].ratios.append(ratio)
        return ratio

    return add


@pytest.fixture
def race(benchmark, record):
    """Times two jobs in alternate rounds, so that a busy machine slows both, and records the ratio of their rates."""

    def run(work, ours, theirs, *, unit="hands/s", seconds=0.6):
        if benchmark.disabled:
            pytest.skip("timing is switched off")
        our_first, their_times = ours.seconds(), [theirs.seconds()]
        rounds = max(3, min(1000, int(seconds / (our_first + their_times[0]))))

        def their_turn():
            their_times.extend(theirs.seconds() for _ in range(2 if min(their_times) < QUICK else 1))
            if our_first < QUICK:
                ours.run()

        benchmark.pedantic(ours.run, setup=their_turn, rounds=rounds)
        rates = ours.count / benchmark.stats.stats.min, theirs.count / min(their_times)
        return record(work, theirs.name, *rates, unit)

    return run


@pytest.fixture(scope="session")
def memory_pass(tmp_path_factory):
    """`memory_pass.job(hands)` only reads a mask and writes a score for each hand."""
    return MemoryPass(tmp_path_factory.mktemp("memory_pass"))
