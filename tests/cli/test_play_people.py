"""People come and go at the terminal, and the host changes the plan."""

import json
from pathlib import Path

import pytest

from tests.cli.shell import refusal, run
from tests.cli.test_play import empty_folder, typing  # noqa: F401
from tests.night.busy import empty_night
from tests.night.nights import records, written


@pytest.fixture
def night(typing):  # noqa: F811
    def played(line, *lines):
        status, out, err = typing(f"play {line}", *lines)
        assert status == 0, err
        return out

    return played


def dealt():
    return [(deal["game"], deal["dealer"]) for deal in json.loads(run("replay log --json"))["deals"]]


def test_a_late_guest_plays_and_one_who_goes_home_is_in_the_payments(night):
    lines = ["cowboy", "join cy=2", "bet 1", "fold", "cash out bob", "", "bet 0.25", "fold", "quit"]
    out = night("-p ann,bob --log log --seed 1", *lines)
    assert "cy joins with 2.00, from the next deal" in out and "bob leaves with 5.05, up 0.05" in out
    assert "ann and cy ante" in out.replace("cy and ann", "ann and cy") and " pays bob 0.05" in out
    replay = run("replay log")
    assert "cy joins with 2.00" in replay and "bob leaves with 5.05" in replay
    assert "bob joins with 5.05" in night("--resume log", "join BOB", "quit")


def test_the_hand_of_one_who_leaves_is_given_up(night):
    out = night("holdem -p ann,bob,cy --log log --deals 1", "leave cy", "fold")
    assert "cy leaves after this deal" in out and "cy folds" in out and "cy leaves with 5.00, even" in out


def test_away_until_back(night):
    lines = ["away cy", "cowboy", "bet 1", "fold", "", "bet 1", "fold", "back cy", "", "quit"]
    out = night("-p ann,bob,cy --log log", *lines)
    assert [record["sit_out"] for record in records(Path("log")) if "sit_out" in record] == [["cy"], ["cy"], []]
    assert [dealer for _, dealer in dealt()] == ["ann", "bob", "cy"] and "cy is back" in out


def test_a_called_game_may_be_skipped_but_not_its_big_blind(night):
    lines = ["call omaha", "skip bob", "", "fold", "fold", "cowboy", "bet 1", *["fold"] * 3, "holdem", "quit"]
    out = night("-p ann,bob,cy,di --log log", *lines)
    assert "The next game is omaha" in out and "bob posts 0.10 for the big blind that they skipped" in out


def test_bots_do_not_play_on_for_ever_once_the_people_have_gone(night):
    out = night("cowboy -p ann,bot,bot --no-log --seed 1", "leave ann", "add bot", "quit")
    assert "bot3 joins with 5.00" in out and "ann leaves with" in out


def test_the_night_ends_when_everybody_has_left(night):
    assert "Nobody owes anything" in night("-p ann,bob --no-log", "leave ann", "", "leave bob")
    Path("log").write_bytes(written(empty_night()[1]))
    assert "Nobody owes anything" in night("--resume log")


def test_a_rotation_goes_on_after_a_resume(night):
    night("--bots 2 --rotation cowboy,five-card-stud --deals 3 --log log")
    night("--resume log --deals 2 --set ante=0.10")
    assert [game for game, _ in dealt()] == ["cowboy"] * 2 + ["five-card-stud"] * 2 + ["cowboy"]
    assert [each["game"]["ante"] for each in records(Path("log")) if "game" in each][2:4] == ["0.05", "0.10"]
    assert "The rotation is: holdem, omaha-hi-lo, razz" in night("-p ann,bob --no-log", "rotation horse", "quit")
    assert "not both" in refusal("play holdem --bots 2 --rotation horse")
    assert "too many" in refusal("play --bots 9 --rotation horse")


def test_re_buys_are_limited_until_they_are_free(night):
    out = night("-p ann,bob --no-log", "buy-in ann", "free rebuys on", "buy-in ann=2", "stacks", "quit")
    assert "only a player with nothing left" in out and "Stacks: ann 7.00" in out
    assert "ann buys in for 5.00" in night("-p ann,bob --no-log --free-rebuys", "rebuy ann", "quit")
