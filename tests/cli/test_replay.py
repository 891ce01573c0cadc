import json
import tomllib
from decimal import Decimal
from pathlib import Path

import pytest

from tests.cli.shell import call, refusal, run, spawn
from tests.night.nights import LETTERS, VERSION_1, line_of, records

WHOLE = VERSION_1.read_text()


@pytest.fixture(autouse=True)
def log(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("log").write_text(WHOLE)
    return Path("log")


def test_shows_the_night_but_keeps_the_secrets_of_an_unfinished_deal():
    finished, _, unfinished = run("replay log").translate(LETTERS).partition("deals kenosha")
    assert "ann gets (As Ah)" in finished and "high, 0.70, to ann: pair of aces" in finished
    assert "?? ??" in unfinished and "agrees with the rules" in unfinished
    deck = records()[line_of(records(), "deal", -1) - 1]["shuffles"][0].split()
    last = json.dumps(json.loads(run("replay log --json"))["deals"][-1])
    assert not any(card in unfinished or card in last for card in deck[:8])


def test_json():
    found = json.loads(run("replay log --json"))
    assert (found["ok"], found["mismatch"], found["deals"][0]["stacks"]["ann"]) == (True, None, "5.80")
    owed = {name: Decimal(net) for name, net in found["net"].items()}
    for payment in found["payments"]:
        owed[payment["payer"]] += Decimal(payment["amount"])
        owed[payment["payee"]] -= Decimal(payment["amount"])
    assert found["payments"] and not any(owed.values())


@pytest.mark.parametrize("flags", ["", "--json", "--phh -o out.phhs"])
def test_a_wrong_payout_exits_1(log, flags):
    log.write_text(WHOLE.replace('"amount": "1.30"', '"amount": "1.35"'))
    status, out, err = call(f"replay log {flags}")
    assert status == 1 and f"line {line_of(records(), 'result')}" in err and "1.35" in err and "1.30" in err
    assert "agrees" not in out and not Path("out.phhs").exists()
    assert flags != "--json" or json.loads(out)["ok"] is False


def test_a_torn_line_is_noted_and_the_file_is_not_touched(log):
    log.write_text(WHOLE[:-9])
    status, _, err = call("replay log")
    assert status == 0 and f"line {len(records())} was cut short" in err and log.read_text() == WHOLE[:-9]


def test_bad_input(log):
    assert "overwrite the input" in refusal("replay log --phh -o log")
    assert "add --phh" in refusal("replay log -o out")
    assert "nothing" in refusal("replay nothing")
    log.write_text(WHOLE.replace('"version": 1', '"version": 3'))
    assert "line 1: the log has format version 3" in refusal("replay log")


def test_hands_that_phh_cannot_hold_are_named():
    status, out, err = call("replay log --phh")
    assert status == 0 and list(tomllib.loads(out)) == ["1"] and "deal 2 is left out" in err


@pytest.mark.parametrize("console", ["ascii", "cp1252", "utf-16"])
def test_histories_are_utf_8_whatever_the_console(console):
    run("play holdem -p bot:Zoë,bot:李 --deals 1 --seed 1 --log names --set min-raise --set odd-chip=left")
    done = spawn("replay names --phh", PYTHONIOENCODING=console)
    assert sorted(tomllib.loads(done.stdout)["1"]["players"]) == ["Zoë", "李"] and "Zoë" in done.stdout


def test_pokerkit_plays_the_histories_to_the_same_stacks():
    pokerkit = pytest.importorskip("pokerkit")
    rules = "--set min-raise --set odd-chip=left --set chip=1 --set blinds=1/2 --buy-in 200"
    run(f"play holdem --bots 3 --deals 8 --seed 1 --log bots {rules}")
    run("replay bots --phh -o out.phhs")
    results = [record["stacks"] for record in records(Path("bots")) if "payouts" in record]
    with Path("out.phhs").open("rb") as file:
        for history, stacks in zip(pokerkit.HandHistory.load_all(file), results, strict=True):
            *_, state = history
            assert list(state.stacks) == [int(stacks[name]) for name in history.players]


def test_a_hand_history_is_sent_to_settle(tmp_path):
    (tmp_path / "hand.phh").write_text("variant = 'NT'\nantes = [0, 0]\nactions = []\n")
    assert "rank-hands settle" in refusal(f"replay {tmp_path / 'hand.phh'}")
