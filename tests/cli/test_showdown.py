import json
import shlex

import pytest

import rankhands as rh
from rankhands._cli.app import main

ANN, BOB = "(As Kd) 7c 8c 9d 2s (3h)", "(Qs Qd) 7d 8d 4d 2c (Qh)"
CHICAGO = f'chicago ann="{ANN}" bob="{BOB}" --bet ann=$1.50 --bet bob=.95 --bet cy=25c --folded cy'


@pytest.fixture
def run(capsys):
    def run(line):
        with pytest.raises(SystemExit) as stop:
            main(["showdown", *shlex.split(line)])
        return stop.value.code, *capsys.readouterr()

    return run


def test_explains_each_part(run):
    status, out, err = run(CHICAGO)
    assert (status, err) == (0, "")
    assert "high half, 1.05, to bob: three queens" in out
    assert "spade half, 1.05, to ann: the As in the hole" in out
    assert "uncalled bet, 0.55, back to ann" in out
    assert "0.05 carries" in out
    assert [line.split()[:2] for line in out.splitlines()[-3:]] == [["ann", "1.60"], ["bob", "1.05"], ["cy", "0.00"]]


def test_json_is_the_python_result(run):
    printed = json.loads(run(f"{CHICAGO} --set odd-chip=left --json")[1])
    bets = {"ann": "1.50", "bob": "0.95", "cy": "0.25"}
    assert printed == rh.showdown("chicago", {"ann": ANN, "bob": BOB}, "", bets, ["cy"], odd_chip="left").as_dict()
    assert printed["payouts"] == {"ann": "1.60", "bob": "1.10", "cy": "0.00"}
    assert printed["shares"] == {"ann": "1/2", "bob": "1/2", "cy": "0"}


def test_without_bets_it_prints_shares(run):
    out = run("cowboy ann=As bob=Ad cy=Ah dee=Ac --folded cy,dee")[1]
    assert [line.split()[1] for line in out.splitlines()[-4:]] == ["1/2", "1/2", "0", "0"]


@pytest.mark.parametrize(
    ("line", "key", "value"),
    [
        ("cowboy a=As b=Ad --carry 3 --chip 1", "carry", "1"),
        ("cowboy a=As b=Ad --carry 3 --set chip=1", "carry", "1"),
        ("cowboy 2c Ad --bet p1=1 --bet p2=1", "payouts", {"p1": "0.00", "p2": "2.00"}),
        ("cowboy a=2c b=Kd --wild deuces", "winners", ["a"]),
        ("cowboy a=As b=Kd --bet a=1,000,b=2", "payouts", {"a": "1002.00", "b": "0.00"}),
        ("cowboy x=y,a=As b=Kd --bet x=y,a=1 --bet b=1", "payouts", {"x=y,a": "2.00", "b": "0.00"}),
        ("kenosha a=AsAd b=JsJd --fee b=1", "payouts", {"a": "1.00", "b": "0.00"}),
        ("rohr a=(AsAd)2c b=(KsKd)3c --board 9h --carry 1", "matches", {"b": "1.00"}),
        ("rohr a=(AsAd)2c b=(KsKd)3c --board 9h --all-in a=2 --all-in b=3", "forfeits", {"b": "2.00"}),
    ],
)
def test_flags(run, line, key, value):
    assert json.loads(run(line.replace(" ", " --json ", 1))[1])[key] == value


def test_names_are_printed_as_text(run):
    out = run("cowboy '[bold red]ann[/]=As' '\x1b[2Jb\nob=Ad' ':smile:=2c'")[1]
    assert "to [bold red]ann[/]" in out and "to \\x1b[2Jb\\nob" in out and ":smile:" in out
    assert all(line.isprintable() for line in out.split("\n"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("holdem ann=AsKs 2c2d", "'2c2d' has no name"),
        ("cowboy ann=As ann=Kd", "'ann' is given twice"),
        ("cowboy ann=As bob=Kd --bet ann=1 --bet ann=2", "'ann' is given twice"),
        ("cowboy ann=As bob=Kd --bet 1", "NAME=AMOUNT"),
        ("cowboy ann=As bob=Kd --bet zed=1", "zed"),
        ("cowboy ann=As bob=Kd --chip 1 --set chip=2", "set twice"),
        ("cowboy ann=As bob=Kd --set board=2c", "unknown option"),
        ("cowboy ann=As bob=As", "As"),
        ("missing.toml ann=As bob=Kd", "missing.toml"),
    ],
)
def test_bad_input_exits_2_with_one_line(run, line, message):
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_declarations_the_rank_that_follows_and_the_rake(run):
    line = f'seven-card-stud+hi-lo+declare+follow-the-queen ann="{ANN}" bob="{BOB}" --bet ann=1,bob=1 --rake 0.10'
    printed = json.loads(run(f"{line} --declare Ann=low,bob=HIGH --follows none --json")[1])
    assert (printed["payouts"], printed["rake"]) == ({"ann": "0.95", "bob": "0.95"}, "0.10")
    assert printed["pots"][0]["notes"] == ["declared: ann low, bob high", "no rank follows the queens"]


def test_each_run_has_a_column(run):
    status, out, _ = run('holdem ann=KcQd bob=Ah8c --board "Ks 9h 4d 2c 7d / As Ad" --set runs=2')
    assert (status, out.splitlines()[-3].split()) == (0, ["player", "share", "run", "1", "high", "run", "2", "high"])
