"""`rank-hands batch` as a process: pipes, the output file, signals and terminals."""

import gzip
import json
import os
import signal
import subprocess
import sys
import time

import pytest

from tests.batch.tables import HANDS, SCORES, batch, run

COMMAND = [sys.executable, "-m", "rankhands", "batch"]
TABLE = "id,hand\n" + "".join(f"{row},{hand}\n" for row, hand in enumerate(HANDS))
BAD = TABLE + "3,As Zz\n4,Kd Kd\n"


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "hands.csv"
    path.write_text(TABLE)
    return path


def test_a_pipe_in_and_out():
    done = subprocess.run(COMMAND, input=gzip.compress(TABLE.encode()), capture_output=True, check=True)
    assert (done.stdout.decode(), done.stderr) == (batch(TABLE).out, b"")


def test_summary(table, tmp_path):
    summary = json.loads(run(table, "--summary", "--json", "-o", tmp_path / "out.csv").out)
    assert {name: n for name, n in summary["counts"].items() if n} == {"pair": 1, "full house": 1, "straight flush": 1}
    assert (summary["total"], summary["rows"], summary["bad_rows"]) == (3, 3, 0)
    assert (tmp_path / "out.csv").read_text() == batch(TABLE).out
    assert run(table, "--summary").out.splitlines()[1].split()[:3] == ["pair", "1", "33.33%"]


def test_what_was_wild_is_told():
    assert "rank-hands: wild: threes and nines\n" in batch(TABLE, "--wild", "3,9").err


def test_on_error():
    stopped, skipped, nulled = (batch(BAD, "--on-error", what) for what in ("stop", "skip", "null"))
    assert "hands.csv: line 5: column 'hand': unknown card 'Zz'" in stopped.refusal
    assert stopped.out == ""
    assert (skipped.scores(), nulled.scores()) == (SCORES, [*SCORES, None, None])
    assert "2 bad rows" in skipped.err
    assert "2 bad rows" in nulled.err


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl.gz", "out.parquet", "out.npy"])
def test_a_late_bad_row_leaves_the_old_output(name, tmp_path):
    pytest.importorskip("pyarrow")
    target = tmp_path / name
    target.write_text("before")
    assert "line 400001" in batch(f"{HANDS[0]}\n" * 400_000 + "Zz", "-o", target).refusal
    assert ([*tmp_path.iterdir()], target.read_text()) == ([target], "before")


def test_the_input_is_never_overwritten(table, tmp_path):
    (tmp_path / "soft.csv").symlink_to(table)
    (tmp_path / "hard.csv").hardlink_to(table)
    for name in ("hands.csv", "soft.csv", "hard.csv"):
        assert "would overwrite the input" in run(table, "-o", tmp_path / name).refusal
    with table.open() as read, table.open("a") as appended:
        assert subprocess.run([*COMMAND, "-o", table], stdin=read, capture_output=True).returncode == 2
        assert subprocess.run([*COMMAND, table], stdout=appended, stderr=subprocess.PIPE).returncode == 2
    assert table.read_text() == TABLE


def test_an_output_keeps_its_link_and_its_mode(table, tmp_path):
    real, link = tmp_path / "real.csv", tmp_path / "link.csv"
    real.touch(0o600)
    link.symlink_to(real)
    run(table, "-o", link)
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, batch(TABLE).out, 0o600)
    assert "nowhere/out.csv: No such file" in run(table, "-o", tmp_path / "nowhere" / "out.csv").refusal
    assert run(table, "-o", os.devnull).status == 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interrupted_run_leaves_nothing(number, tmp_path):
    with subprocess.Popen([*COMMAND, "-o", tmp_path / "out.csv"], stdin=subprocess.PIPE) as process:
        process.stdin.write(f"{HANDS[0]}\n".encode() * 200_000)
        while not any(tmp_path.iterdir()) and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(number)
        process.stdin.close()
        assert process.wait(60) == 128 + number
    assert not any(tmp_path.iterdir())


def test_only_parquet_needs_pyarrow(tmp_path):
    path = tmp_path / "hands.csv"
    path.write_text(TABLE + f"9,{HANDS[0]}\n" * 10_000)
    script = "import sys; sys.modules['pyarrow'] = None; from rankhands._cli.app import main; main()"
    start = [sys.executable, "-c", script, "batch", path]
    assert subprocess.run(start, capture_output=True, text=True, check=True).stdout == run(path).out
    refused = subprocess.run([*start, "-o", tmp_path / "out.parquet"], capture_output=True, text=True)
    assert (refused.returncode, "pip install pyarrow" in refused.stderr) == (2, True)


@pytest.mark.parametrize("flags", [[], ["--game", "holdem"], ["--wild", "deuces", "--threads", "4", "-o", "out.csv"]])
def test_a_small_file_imports_only_what_it_uses(flags, tmp_path):
    (tmp_path / "hands.csv").write_text("ann,bob,board\nAs Ks,2c 2d,Qs Js Ts 3h 4h\n")
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr));"

    def imported(script, *args):
        command = [sys.executable, "-c", report + script, *args]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
        return set(done.stderr.splitlines()[-1].split())

    ours = imported("from rankhands._cli.app import main; main()", "batch", "hands.csv", *flags)
    assert "rankhands._batch.run" in ours
    unused = {"typer", "rich", "pyarrow", "pandas", "concurrent.futures", "logging", "json", "zipfile", "tempfile"}
    unused |= {f"rankhands.{name}" for name in ("_equity", "_table", "_showdown.result", "_cli.rank")}
    if "--game" not in flags:
        unused.add("tomllib")
    assert unused & ours - imported("import numpy") == set()


def test_a_terminal_gets_progress_and_no_escapes_from_cells(table, tmp_path):
    pexpect = pytest.importorskip("pexpect")

    def on_terminal(*args):
        environment = os.environ | {"TERM": "xterm"}
        return pexpect.spawn(COMMAND[0], [*COMMAND[1:], *map(str, args)], env=environment, timeout=60).read()

    assert b"ranking" in on_terminal(table, "-o", tmp_path / "out.csv")
    table.write_text(f"name,hand\n\x1b[31mann,{HANDS[0]}\n")
    printed = on_terminal(table)
    assert b"\\x1b[31mann" in printed
    assert b"\x1b" not in printed


def test_standard_output_by_name_is_appended_to(table):
    log = table.with_name("log")
    log.write_text("earlier\n")
    with log.open("a") as out:
        subprocess.run([*COMMAND, table, "-o", "/dev/stdout"], stdout=out, check=True)
    assert log.read_text() == "earlier\n" + batch(TABLE).out
