import json
import os
import signal

import pytest

from rankhands._simulate import simulate
from rankhands._simulate.plot import figure_of
from tests.cli.shell import COMMAND, refusal, run


def test_answers_every_question():
    out = run("simulate rohr --seats 3-4 --deals 100 --policy random --seed 1 --threads 1")
    for words in ("Policy random", "== 3 seats", "== 4 seats", "most often", "split", "carried", "99th percentile"):
        assert words in out
    for words in ("largest swing", "  hands", "seat 4 (dealer)", "+/-", "####", "seed 1", "went all in", "went broke"):
        assert words in out


def test_json_of_a_toml_game_is_what_python_gives(tmp_path):
    (path := tmp_path / "mine.toml").write_text('deal = "ddu | u |"\nwild = "deuces"\n')
    found = json.loads(run(f"simulate {path} --seats 2,5 --deals 10 --stack 2 --set ante=0.25 --seed 3 --json"))
    assert found == simulate(path, [2, 5], 10, stack="2", ante="0.25", seed=3).as_dict()


def test_compares_variants_side_by_side():
    line = "simulate cowboy cowboy+hi-lo+ante=0.10 --seats 3 --deals 100 --policy call --seed 1 --threads 1"
    rows = {row.split("  ")[row.startswith("  ")]: row.split() for row in run(line).splitlines() if row}
    assert rows["== 3 seats =="][-2:] == ["cowboy", "cowboy+hi-lo+ante=0.10"]
    assert (rows["split"][-1], rows["contested"].count("*")) == ("*", 0)
    assert rows["largest pot, worst"][-2:] == ["0.15", "0.30"]
    found = simulate(["cowboy", "cowboy+hi-lo+ante=0.10"], 3, 100, policy="call", seed=1, threads=1)
    assert json.loads(run(f"{line} --json")) == {"variants": [each.as_dict() for each in found]}


def test_plots_the_report(tmp_path):
    pytest.importorskip("matplotlib")
    line = "--seats 3 --deals 1 --policy random --seed 2 --threads 1 --plot"
    assert "== 3 seats" in run(f"simulate chicago guts {line} {tmp_path / 'both.svg'}")
    for words in ("chicago", "guts", "somebody went broke", "3 seats: won a deal"):
        assert words in (tmp_path / "both.svg").read_text(encoding="utf-8")
    assert ".png" in refusal(f"simulate cowboy {line} {tmp_path / 'one.txt'}")
    assert "too few" in refusal(f"simulate rohr --seats 2 --plot {tmp_path / 'none.png'}")
    assert [path.name for path in tmp_path.iterdir()] == ["both.svg"]


def test_the_bars_are_the_findings():
    pytest.importorskip("matplotlib")
    found = simulate(["cowboy", "cowboy+hi-lo"], 3, 30, policy="random", seed=1, threads=1)
    rates = figure_of(["a", "b"], found).axes[-3]
    tables = [each.by_seats[3] for each in found]
    drawn = [
        rate.value for each in tables for rate in (each.contested, each.split, each.carried, each.all_in, each.broke)
    ]
    assert [bar.get_width() for bar in rates.patches] == pytest.approx(drawn)


def test_one_deal_has_no_error_bars():
    assert "+/-" not in run("simulate chicago --seats 2 --deals 1 --policy call")


def test_a_cluster_gives_the_same_answer():
    distributed = pytest.importorskip("distributed")
    line = "simulate cowboy --seats 3 --deals 120 --seed 1 --json"
    local = {"n_workers": 1, "threads_per_worker": 2, "processes": False, "dashboard_address": None}
    with distributed.LocalCluster(protocol="tcp", host="127.0.0.1", scheduler_port=0, **local) as cluster:
        assert run(f"{line} --scheduler {cluster.scheduler_address}") == run(f"{line} --threads 1")


def test_shows_progress_and_stops_at_ctrl_c():
    pexpect = pytest.importorskip("pexpect")
    arguments = ["simulate", "holdem", "--deals", "1000000000", "--threads", "2"]
    child = pexpect.spawn(str(COMMAND), arguments, env=os.environ | {"TERM": "xterm"}, encoding="utf-8")
    try:
        child.expect(r"Dealing.*0%")
        child.sendintr()
        # The workers hold the terminal too, so its end means that they have gone.
        assert "Traceback" not in child.read()
    finally:
        child.close(force=True)
    assert child.exitstatus == 128 + signal.SIGINT


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--seats 9", "too many"),
        ("--seats 6-3", "not a table size"),
        ("--policy x", "choose from"),
        ("--deals 0", "deals"),
    ],
)
def test_bad_input(line, words):
    assert words in refusal(f"simulate no-peek {line}")
