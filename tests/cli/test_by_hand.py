"""`rank-hands equity --by-hand`, and its pictures."""

import json
import os
from xml.etree import ElementTree

import pexpect
import pytest

import rankhands as rh
from rankhands._base import pictures
from tests.cli.shell import COMMAND, refusal, run

SPOT = 'equity QQ+,AKs:0.5 JJ+,AQ --board "Ks 9h 4h 2c"'


def study():
    return rh.equity_by_hand("QQ+,AKs:0.5", "JJ+,AQ", board="Ks 9h 4h 2c")


def test_the_rival_is_random_unless_one_is_given():
    board = '--board "Ks 9h 4h 2c" --grid'
    assert run(f"equity QQ+ {board}") == run(f"equity QQ+ random {board}")


def test_json_has_the_attributes_of_the_result():
    printed = json.loads(run(f"{SPOT} --by-hand --json"))
    assert printed == study().as_dict()
    assert {"hands", "weights", "equity", "overall", "by_next_card", "exact", "grid"} <= set(printed)


def test_text_has_the_hands_best_first_the_next_cards_and_the_grid():
    printed, expected = run(f"{SPOT} --by-hand"), study()
    lines = [line.split() for line in printed.splitlines()]
    table = lines[lines.index(["hand", "weight", "equity"]) + 1 :][: len(expected.hands)]
    assert {hand: share for hand, _, share in table} == {
        hand: f"{share:.2%}" for hand, share in zip(expected.hands, expected.equity, strict=True)
    }
    assert table == sorted(table, key=lambda row: -float(row[2][:-1]))
    assert ["s", f"{100 * expected.by_next_card['As']:.0f}", "."] in [line[:3] for line in lines]
    assert ["A", *(f"{100 * cell:.0f}" for cell in expected.grid()[0, :2]), *"." * 11] in lines
    assert f"{expected.overall:.2%} over 18 hands" in printed
    assert "\x1b" not in printed


@pytest.mark.parametrize(("environment", "is_coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_the_grid_is_coloured_on_a_terminal(environment, is_coloured):
    plain = {name: value for name, value in os.environ.items() if name != "NO_COLOR"} | {"TERM": "xterm-256color"}
    shown = pexpect.run(f"{COMMAND} {SPOT} --grid", env=plain | environment, encoding="utf-8", timeout=120)
    assert "suited hands above" in shown
    assert (";48;" in shown) == is_coloured


def test_sampled_hands_say_so():
    printed = run("equity AAKK random random --game omaha --by-hand --samples 256 --seed 1")
    assert "random deals, seed 1" in printed
    assert ["hand", "equity", "error"] in [line.split() for line in printed.splitlines()]


def test_plots(tmp_path):
    pytest.importorskip("matplotlib")
    assert "over 18 hands" in run(f"{SPOT} --plot {tmp_path / 'a.svg'}")
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")
    run(f"equity AAKK random --game omaha --samples 256 --plot {tmp_path / 'a.PNG'}")
    assert (tmp_path / "a.PNG").read_bytes().startswith(b"\x89PNG")


def test_a_plot_that_fails_leaves_what_was_there(tmp_path, monkeypatch):
    pytest.importorskip("matplotlib")
    old = tmp_path / "old.png"
    old.write_text("kept")
    assert "player 1" in refusal(f"equity A?K random --plot {old}")
    assert "two-card" in refusal(f"equity AAKK random --game omaha --samples 256 --grid --plot {old}")
    assert ".png" in refusal(f"{SPOT} --plot {tmp_path / 'a.txt'}")
    assert "a.png" in refusal(f"{SPOT} --plot {tmp_path / 'missing' / 'a.png'}")
    monkeypatch.setattr(pictures, "find_spec", lambda _: None)
    assert "rank-hands[plot]" in refusal(f"{SPOT} --plot {old}")
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], "kept")
