"""The public cases: Project Euler's problem 54, the UCI Poker Hand data set, and other evaluators' reported faults."""

import json

import numpy as np
import pytest

import rankhands as rh


def reports(cases, kind):
    every = map(json.loads, (cases / "reports.jsonl").read_text().splitlines())
    found = [report for report in every if report["kind"] == kind]
    assert found
    return found


def test_player_one_wins_376_of_euler_54(cases, kernel):
    lines = (cases / "euler54.txt").read_text().splitlines()
    first, second = [line[:14] for line in lines], [line[15:] for line in lines]
    assert np.count_nonzero(rh.score_many(first) > rh.score_many(second)) == 376
    assert sum(rh.rank(one) > rh.rank(other) for one, other in zip(first, second, strict=True)) == 376


def test_every_uci_class(cases, kernel):
    table = np.loadtxt(cases / "uci-poker-hand.data", delimiter=",", dtype=int)
    suits, ranks, classes = table[:, 0:10:2], table[:, 1:10:2], table[:, 10]
    scores = rh.score_many((ranks - 2) % 13 * 4 + suits - 1)
    royal = scores == rh.score("As Ks Qs Js Ts")
    assert len(classes) == 25_010
    assert np.array_equal(rh.categories(scores) + royal, classes)


def test_reported_categories(cases):
    for report in reports(cases, "rank"):
        hand = rh.rank(report["cards"], report["ranking"], report["wild"])
        assert str(hand.category) == report["category"], report["fault"]


def test_reported_comparisons(cases, kernel):
    for report in reports(cases, "compare"):
        a, b = rh.score_many([report["a"], report["b"]], report["ranking"], report["wild"])
        assert ("a" if a > b else "b" if b > a else "tie") == report["winner"], report["fault"]


def test_reported_errors(cases):
    for report in reports(cases, "error"):
        with pytest.raises(rh.PokerError):
            rh.score(report["cards"])
        with pytest.raises(rh.PokerError, match="row 0"):
            rh.score_many([report["cards"]])


def test_reported_holdem_showdowns(cases):
    for report in reports(cases, "showdown"):
        if report["game"] == "holdem":
            scores = {name: rh.score(f"{cards} {report['board']}") for name, cards in report["players"].items()}
            assert [name for name in scores if scores[name] == max(scores.values())] == report["winners"]
