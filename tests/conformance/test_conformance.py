"""Every game, with every modifier that it accepts, through every way of asking who wins, against the brute force.

A game or a modifier joins by existing. Of the pairs of modifiers this has a sample, and bench/conformance.py has all.
"""

import random

import pytest

import rankhands as rh
from rankhands._rules.modifiers import MODIFIERS
from tests.batch.tables import batch
from tests.conformance.positions import NAMES, accepts, brute_rules, pairs, singles
from tests.conformance.ways import check_every_way, winners, winners_in
from tests.showdown import brute


def sample(name):
    """Every spec of one modifier or none, and three pairs."""
    return [*singles(name), *random.Random(name).sample([spec for spec in pairs(name) if brute_rules(spec)], 3)]


def test_the_brute_force_knows_every_game_and_modifier():
    assert set(rh.games()) <= set(brute.DESCRIBED), "describe it in tests/showdown/brute.py, from the rulebook"
    assert set(MODIFIERS) <= set(brute.EVERY_MODIFIER)


@pytest.mark.parametrize("name", NAMES)
def test_a_game_accepts_just_the_modifiers_that_have_a_meaning(name):
    for spec in singles(name):
        assert accepts(spec) == (brute_rules(spec) is not None), spec


@pytest.mark.parametrize("spec", dict.fromkeys(spec for name in NAMES for spec in sample(name) if brute_rules(spec)))
def test_every_way_of_asking_agrees(spec):
    check_every_way(spec)


@pytest.mark.parametrize(
    ("spec", "hands", "shares"),
    [
        ("kenosha-open+hi-lo", ["(2c 3d) 9h", "(Ac 4d) 5h (Kd)"], [0, 1]),
        ("no-peek+harem", ["Kc Kd 2c 3d 7h (Qs 9d)", "Ac Ad 4c 5d 8h 9c Td"], [1, 0]),
        ("rollercoaster+cards=1", ["Kc", "Kd"], [0, 0]),
    ],
)
def test_hard_cases(spec, hands, shares):
    assert list(rh.showdown(spec, {"p0": hands[0], "p1": hands[1]}).shares.values()) == shares
    assert rh.showdown_many(spec, [[hand] for hand in hands]).shares.tolist() == [shares]
    assert winners_in(batch(f"p0,p1\n{','.join(hands)}\n", "--game", spec)) == [winners(shares)]
