import json
import re

import pytest

from rankhands import frequencies
from tests.cli.shell import refusal, run, spawn


def rows(line):
    """The cells of each category's row, without its bar."""
    table = run(line).split("\n\n")[0].splitlines()[1:-1]
    return {name: cells[:3] for name, *cells in (re.split(r"\s{2,}", row) for row in table)}


def notes(line):
    return run(line).partition("\n\n")[2].splitlines()


def test_the_table_runs_from_the_best_hand_down():
    table = rows("frequencies 5")
    assert list(table) == list(frequencies(5).counts)[::-1]
    assert table["straight flush"] == ["40", "0.0015%", "1 in 64,974"]
    assert table["two pair"] == ["123,552", "4.7539%", "1 in 21.0"]
    assert table["five of a kind"] == ["0", "0.0000%", "never"]
    assert run("frequencies 5").endswith("2,598,960 hands, 7,462 distinct\n")


def test_bars_are_in_proportion():
    bars = {row.split("  ")[0]: row.count("#") for row in run("frequencies 5").splitlines()}
    assert (bars["high card"], bars["pair"], bars["flush"]) == (20, 16, 0)


def test_a_rare_hand_is_not_rounded_away():
    table = rows("frequencies 26 --ranking ace-to-five --dead 2c")
    assert table["high card"][1:] == ["100.0000%", "always"]
    table = rows("frequencies 14 --ranking ace-to-five")
    assert (table["pair"][1], table["high card"][1]) == ("<0.0001%", ">99.9999%")


def test_it_points_out_what_the_wilds_upset():
    assert notes("frequencies 5 --wild deuces") == [
        "The wilds make four of a kind more common than full house and flush.",
        "The wilds make three of a kind more common than two pair.",
        "The wilds make pair more common than high card.",
    ]
    assert "The wilds make three of a kind more common than two pair." in notes("frequencies 5 --jokers 1")


def test_wilds_are_not_blamed_for_what_happens_without_them():
    assert "Even without wilds, pair is more common than high card." in notes("frequencies 7 --wild deuces")
    assert notes("frequencies 7")[-1] == "Here pair is more common than high card."
    assert notes("frequencies 5") == notes("frequencies 5 --ranking ace-to-five") == []


def test_json_has_the_attributes():
    found = json.loads(run("frequencies 6 --wild Jh,Js --jokers 2 --holding 'As Jk' --dead 9c --threads 1 --json"))
    table = frequencies(6, wild="Jh,Js", jokers=2, holding="As Jk", dead="9c")
    assert found == {"counts": table.counts, "total": table.total, "distinct": table.distinct}


def test_the_installed_command_draws_bars_that_its_output_can_encode():
    assert "█" * 20 in spawn("frequencies 2", PYTHONIOENCODING="utf-8").stdout
    assert "#" * 20 in spawn("frequencies 2", PYTHONIOENCODING="ascii").stdout


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "N"),
        ("seven", "integer"),
        ("27", "1 to 26"),
        ("5 --jokers 3", "jokers"),
        ("5 --holding As --dead As", "As is repeated"),
        ("5 --ranking badugi --wild deuces", "without wild cards"),
        ("5 --threads 0", "threads"),
    ],
)
def test_bad_input(line, words):
    assert words in refusal(f"frequencies {line}")
