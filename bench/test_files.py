"""Tables of hands: `rank-hands batch` on ten million rows and on a hundred, and `score_many` on columns of text.

The first release is timed if RANKHANDS_RELEASE_PYTHON names a Python that has it installed.
"""

import os
import subprocess
import sys
from functools import cache, partial

import numpy as np
import pytest

import rankhands as rh
from bench import peers
from bench.measure import IN_MEMORY, Job, random_ids
from bench.release import release_python
from tests.reference import TEXTS

pa = pytest.importorskip("pyarrow")
pl = pytest.importorskip("polars")

MILLION = 1_000_000
REPORT_PEAK = (
    "import atexit, sys; from rankhands._cli.app import main;"
    "atexit.register(lambda: print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]));"
    "main(sys.argv[1:])"
)


@cache
def hands():
    """A million random seven-card hands, joined as poker-equity reads them."""
    return np.array(TEXTS[:52], "S2")[random_ids(MILLION)].view("S14").ravel()


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    """The path of a table with so many rows, written by Polars. Every file is deleted afterwards."""
    folder = tmp_path_factory.mktemp("tables")

    @cache
    def path_of(rows, kind):
        frame = pl.concat([pl.DataFrame({"hand": hands().astype("U14")})] * (rows // MILLION))
        getattr(frame, f"write_{kind}")(folder / f"{rows}.{kind}")
        return folder / f"{rows}.{kind}"

    yield path_of
    for path in folder.iterdir():
        path.unlink()


def batch(path, output, start=("-m", "rankhands")):
    """The whole command, with the start of Python, on every core: Polars has every core too."""
    target = path.with_name(f"ranked.{output}")
    wanted = ["--summary"] if output == "summary" else ["-o", target]
    return subprocess.run([sys.executable, *start, "batch", path, *wanted], capture_output=True, check=True).stdout


@pytest.fixture(scope="module")
def peer_rate(table):
    """Reading with Polars, and calling poker-equity on each row. It writes nothing, and its imports are not timed."""
    score_batch = pytest.importorskip("poker_equity").score_batch

    @cache
    def rate(kind):
        path, read = table(IN_MEMORY, kind), getattr(pl, f"read_{kind}")
        return IN_MEMORY / Job(lambda: [score_batch("high", [hand])[0] for hand in read(path)["hand"]]).seconds()

    return rate


@pytest.mark.parametrize("output", ["summary", "npy", "csv", "parquet"])
@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_ten_million_rows(kind, output, table, peer_rate, record):
    path = table(IN_MEMORY, kind)

    def seconds():
        path.with_name(f"ranked.{output}").unlink(missing_ok=True)
        return Job(lambda: batch(path, output)).seconds()

    ours = IN_MEMORY / min(seconds() for _ in range(3))
    record(f"batch, {kind} to {output}", "Polars, then poker-equity a row", ours, peer_rate(kind), "rows/s")


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_memory_is_level(kind, table, record):
    large, small = (1024 * int(batch(table(rows, kind), kind, ("-c", REPORT_PEAK))) for rows in (IN_MEMORY, MILLION))
    record(f"batch peak memory, 10 M rows of {kind}", "1 M rows", large, small, "bytes")


SMALL_FILES = {
    "single hands": ({"hand": slice(0, 7)}, []),
    "a showdown": ({"ann": slice(0, 2), "bob": slice(2, 4), "board": slice(4, 9)}, []),
    "a showdown in a game": ({"ann": slice(0, 2), "bob": slice(2, 4), "board": slice(4, 9)}, ["--game", "holdem"]),
}


@pytest.mark.parametrize("baseline", ["the first release", "starting Python with NumPy"])
@pytest.mark.parametrize("work", SMALL_FILES)
def test_small_file(work, baseline, tmp_path, race):
    """Whole commands, nearly all of whose time is importing. The first run of each leaves it its .pyc files."""
    columns, flags = SMALL_FILES[work]
    rows = [[" ".join(TEXTS[card] for card in row[own]) for own in columns.values()] for row in random_ids(100, 9)]
    (tmp_path / "hands.csv").write_text("".join(",".join(row) + "\n" for row in [columns, *rows]))
    environment = os.environ | {"PYTHONPYCACHEPREFIX": str(tmp_path / "pyc"), "PYTHONDONTWRITEBYTECODE": ""}

    def job(*command, name="rank-hands"):
        run = partial(subprocess.run, command, cwd=tmp_path, env=environment, capture_output=True, check=True)
        return Job(run, name=name), run().stdout

    words = ["-m", "rankhands", "batch", "hands.csv", *flags]
    ours, table = job(sys.executable, *words)
    if baseline == "the first release":
        python = release_python()
        theirs, their_table = job(python, *words, name=baseline)
        assert table == their_table
    else:
        theirs, _ = job(sys.executable, "-c", "import numpy", name=baseline)
    race(f"batch, 100 rows of {work}", ours, theirs, unit="runs/s", seconds=5)


COLUMNS = {
    "Arrow": lambda texts: pa.array(texts),
    "Polars": lambda texts: pl.Series(texts),
    "pandas": lambda texts: pytest.importorskip("pandas").Series(texts, dtype="string[pyarrow]"),
    "NumPy U": lambda texts: texts,
}


@cache
def fastest_text_loop():
    """Of the peers that are called once for each hand's text."""
    readers = [peer for peer, forms in peers.PEERS.items() if "text" in forms()]
    return max((peers.single_calls(peer, "text") for peer in readers), key=Job.rate)


@pytest.mark.parametrize("library", COLUMNS)
def test_text_column(library, race):
    column = COLUMNS[library](hands().astype("U14"))
    race(f"{library} text column", Job(lambda: rh.score_many(column, threads=1), MILLION), fastest_text_loop())


def test_text_column_against_a_batch_call(race):
    column = pl.Series(hands().astype("U14"))
    race("Polars text column", Job(lambda: rh.score_many(column, threads=1), MILLION), peers.loop("poker-equity"))


def test_int64_ids(race):
    wide, narrow = random_ids(MILLION).astype(np.int64), random_ids(MILLION)
    ours = Job(lambda: rh.score_many(wide, threads=1), MILLION)
    race("int64 ids", ours, Job(lambda: rh.score_many(narrow, threads=1), MILLION, "uint8 ids"))
