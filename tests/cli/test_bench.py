"""`rank-hands bench`: what it covers and prints. How fast it finds things to be is no matter here."""

import json

import pytest

import rankhands as rh
from tests import reference
from tests.cli.shell import refusal, run

QUICK = "bench --hands 300 --seconds 0"


@pytest.fixture(autouse=True)
def no_chosen_kernel(monkeypatch):
    monkeypatch.delenv("RANKHANDS_KERNEL", raising=False)


def rates(options=""):
    return json.loads(run(f"{QUICK} --json {options}"))["rates"]


def test_every_kernel_and_ranking_is_timed():
    found = rates()
    assert {(rate["kernel"], rate["ranking"]) for rate in found} == {
        (kernel, ranking) for kernel in rh.kernels() for ranking in reference.RANKINGS
    }
    assert any(rate["wild"] for rate in found)
    assert all(rate["masks"] > 0 and rate["ids"] > 0 for rate in found)


def test_the_signature_follows_the_scores_and_not_the_kernel_or_the_run():
    signatures = {(rate["ranking"], rate["wild"], rate["signature"]) for rate in rates() + rates()}
    assert len(signatures) == len({signature[:2] for signature in signatures})
    assert len({signature for ranking, _, signature in signatures if ranking in ("high", "ace-to-five")}) == 4


def test_options_narrow_the_run():
    (rate,) = rates("--kernel portable --ranking house-low --wild red --cards 26")
    assert (rate["kernel"], rate["ranking"], rate["wild"]) == ("portable", "house-low", "red")


def test_rankings_that_cannot_take_the_options_are_left_out():
    assert {rate["ranking"] for rate in rates("--cards 40 --wild red")} == {"high", *reference.LOWS}


def test_text_has_a_line_for_each_figure():
    title, heading, *lines = run(QUICK).splitlines()
    assert "7-card" in title and heading.split()[:2] == ["kernel", "ranking"]
    assert [line.split()[-1] for line in lines] == [rate["signature"] for rate in rates()]


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ("--kernel portible", "'portable'"),
        ("--ranking hihg", "'high'"),
        ("--wild dueces", "'deuces'"),
        ("--ranking badugi --wild red", "badugi"),
        ("--ranking short-deck --cards 40", "36"),
        ("--cards 0", "--cards"),
        ("--hands 0", "--hands"),
        ("--seconds soon", "--seconds"),
    ],
)
def test_bad_input(options, named):
    assert named in refusal(f"{QUICK} {options}")
