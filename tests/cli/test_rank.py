"""`rank-hands CARDS`."""

import json

import pytest

import rankhands as rh
from tests.cli.shell import refusal, run

BOARD = '--board "Qh Jh 2s 9c 9d"'


def test_the_first_example():
    lines = run("2c 2d As Ks Qs 9h 4d --wild deuces").splitlines()
    assert lines == ["royal flush: As Ks Qs 2c 2d (2c as Js, 2d as Ts)", "wild: deuces"]


@pytest.mark.parametrize(
    "line",
    [
        "As Ks Qs Js Ts",
        "rank As Ks Qs Js Ts",
        "AsKsQsJs10s",
        '"As Ks Qs Js Ts"',
        "as, ks, qs, js, ts",
        "A♠ K♠ Q♠ J♠ 10♠",
        "SA SK SQ SJ S10",
        "ace of spades Ks Qs Js ten of spades",
        '"ace of spades" Ks Qs Js Ts',
        "[As Ks Qs Js Ts]",
        "(As Ks) Qs Js Ts",
        'As Ks --board "Qs Js Ts"',
        'AsKs --board "Qs Js Ts"',
        "--ranking high As Ks Qs Js Ts",
    ],
)
def test_ways_to_give_one_hand(line):
    assert run(line) == "royal flush: As Ks Qs Js Ts\n"


def test_a_joker_is_no_slip_for_a_command():
    assert run("joker As").startswith("pair of aces")


def test_json_has_the_python_names():
    hand = rh.rank("Jk As 2d 3c 4h Kd", "house-low")
    assert json.loads(run("Jk As 2d 3c 4h Kd --ranking house-low --json")) == {
        "score": hand.score,
        "ranking": "house-low",
        "category": "high card",
        "description": "6-4-3-2-A",
        "cards": list(hand.cards),
        "plays_as": list(hand.plays_as),
    }


def test_several_hands_come_best_first():
    *lines, wilds = run(f"2c2d 3c4c AhKh {BOARD} --wild deuces --ranking high").splitlines()
    assert wilds == "wild: deuces"
    assert [line.split()[:3] for line in lines] == [["1", "2c", "2d"], ["2", "Ah", "Kh"], ["3", "3c", "4c"]]
    assert "five nines" in lines[0] and "royal flush" in lines[1] and "three nines" in lines[2]


def test_equal_hands_share_a_place():
    hands = json.loads(run(f"3c4c AsKs AdKd {BOARD} --json"))
    assert [(hand["place"], hand["hand"]) for hand in hands] == [(1, "As Ks"), (1, "Ad Kd"), (3, "3c 4c")]
    assert [line.split()[0] for line in run(f"3c4c AsKs AdKd {BOARD}").splitlines()] == ["1=", "1=", "3"]


def test_the_best_low_comes_first():
    hands = json.loads(run("KsKd As2d --ranking ace-to-five --json"))
    assert [hand["hand"] for hand in hands] == ["As 2d", "Ks Kd"]


def test_no_low():
    assert run("As Ks Qs Js Ts --ranking eight-or-better") == "no low\n"


def test_two_hands_may_each_hold_a_joker():
    assert [hand["category"] for hand in json.loads(run("JkAs JkKs --json"))] == ["pair", "pair"]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("As Ks As", "As"),
        ("As Xx", "Xx"),
        ("Xx As", "Xx"),
        ("As ??", "??"),
        ("Jk Jk Jk", "joker"),
        ("JkAs JkKs JkQs", "joker"),
        ("AsKs AsQd", "As"),
        ("AsKs QdXx", "Xx"),
        (f"QhKs 3c4c {BOARD}", "Qh"),
        ("AsKs --board Zz", "Zz"),
        ("2c As --ranking short-deck", "2c"),
        ("As --ranking badugi --wild deuces", "badugi"),
        ("As --ranking hihg", "'high'"),
        ("As --wild dueces", "'deuces'"),
        ("As --wlid deuces", "--wild"),
        ("As --wild", "--wild"),
        ("rank", "card"),
        ('""', "card"),
        ("As [bold]x", "bold"),
        ("As \x1b]0;x\x07", "\\x1b"),
    ],
)
def test_bad_input(line, named):
    assert named in refusal(line)
    assert named in refusal(f"--json {line}")


def test_a_board_without_quotes_is_one_board():
    assert run("AhKh 2c2d --board Qh Jh 2s") == run('AhKh 2c2d --board "Qh Jh 2s"')


def test_hands_may_have_names():
    assert run("ann=AsKs bob=2c2d").splitlines()[0].startswith("1  bob=2c 2d")


def test_hands_that_cannot_be_told_apart_or_compared_are_refused():
    assert "'AsKs' stands among single cards" in refusal("AsKs Qd Jd Td")
    assert "a hand of 2 cards" in refusal("Kc9d As2d3h4c6s --ranking ace-to-five")


def test_a_card_many_times_over_is_repeated():
    assert "As is repeated" in refusal("As" * 17)


def test_wide_names_keep_the_columns_straight():
    wide, plain = run("李小龙=AsKs anna=2c3d").splitlines()
    assert wide.index("ace high") + 3 == plain.index("three high")
