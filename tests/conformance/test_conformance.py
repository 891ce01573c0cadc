"""Every game, with every modifier that it accepts, through every way of asking who wins, against the brute force.

A game or a modifier joins by existing. Of the pairs of modifiers this has a sample, and bench/conformance.py has all.
"""

import random

import pytest

import rankhands as rh
from rankhands._rules.modifiers import MODIFIERS
from tests.conformance.cases import CASES
from tests.conformance.positions import NAMES, accepts, brute_rules, pairs, singles
from tests.conformance.runs import check_runs
from tests.conformance.ways import check_every_way
from tests.showdown import brute
from tests.showdown.deals import load


def sample(name):
    """Every spec of one modifier or none, and three pairs."""
    playable = [spec for spec in pairs(name) if brute_rules(spec)]
    return [*singles(name), *random.Random(name).sample(playable, min(3, len(playable)))]


def test_the_brute_force_knows_every_game_and_modifier():
    assert set(rh.games()) == set(brute.GAMES), "describe it in tests/showdown/brute.py, from the rulebook"
    assert set(MODIFIERS) == set(brute.MODIFIERS)


@pytest.mark.parametrize("name", NAMES)
def test_a_game_accepts_just_the_modifiers_that_have_a_meaning(name):
    for spec in singles(name):
        assert accepts(spec) == (brute_rules(spec) is not None), spec


@pytest.mark.parametrize("spec", dict.fromkeys(spec for name in NAMES for spec in sample(name) if brute_rules(spec)))
def test_every_way_of_asking_agrees(spec):
    check_every_way(spec)


@pytest.mark.parametrize("name", NAMES)
def test_every_way_of_asking_agrees_on_several_runs(name):
    """The game alone, and with four of its modifiers. Spit in the ocean's shared card comes before any betting."""
    takes_runs = brute_rules(name).board and name != "spit-in-the-ocean"
    assert accepts(f"{name}+runs=2") == bool(takes_runs)
    if takes_runs:
        check_runs(name)
        for spec in random.Random(name).sample([*filter(brute_rules, sample(name)[1:])], 4):
            check_runs(spec, rows=2)


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_hard_cases(case):
    game, names, words = load(case.spec), [f"p{seat}" for seat in range(len(case.hands))], case.declared.split()
    follows = {"follows": case.follows} if case.follows else {}
    players, declared = dict(zip(names, case.hands, strict=True)), dict(zip(names, words, strict=False))
    result = rh.showdown(game, players, case.board, declared=declared, **follows)
    assert list(result.shares.values()) == case.shares
    assert case.says in str(result)

    said = {"declared": [[word] for word in words]} if words else {}
    many = rh.showdown_many(game, [[hand] for hand in case.hands], [case.board], **said, **follows)
    assert many.shares.tolist() == [case.shares]
