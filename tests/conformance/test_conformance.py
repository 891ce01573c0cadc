"""Every game, with every modifier that it accepts, through every way of asking who wins, against the brute force.

A game or a modifier joins by existing.
"""

import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

import rankhands as rh
from rankhands._hands.kernel import using
from rankhands._rules.modifiers import MODIFIERS
from tests import reference
from tests.batch.tables import batch
from tests.conformance.positions import (
    Position,
    accepts,
    brute_rules,
    in_round,
    random_options,
    random_positions,
    specs,
)

SPECS = [spec for name in rh.games() for spec in specs(name)]
ROWS = 6


@pytest.mark.parametrize("name", rh.games())
def test_a_game_accepts_just_the_modifiers_that_have_a_meaning(name):
    for modifiers in (*combinations(MODIFIERS, 1), *combinations(MODIFIERS, 2)):
        spec = "+".join([name, *modifiers])
        assert accepts(spec) == (brute_rules(spec) is not None), spec


@pytest.mark.parametrize("spec", SPECS)
def test_every_way_of_asking_agrees(spec):
    rng = random.Random(spec)
    options = random_options(rng, spec)
    game = rh.game(spec, **options)
    positions = random_positions(rng, spec, options, ROWS // 2 if "omaha" in spec else ROWS)
    expected = [position.shares() for position in positions]

    for position, shares in zip(positions, expected, strict=True):
        assert by_showdown(game, position) == shares, position
    for kernel in rh.kernels():
        with using(kernel):
            assert by_showdown_many(game, positions) == close_to(expected), (kernel, positions)
    assert by_batch(spec, options, positions) == [winners(each) for each in expected], positions

    (position,) = random_positions(rng, spec, options, 1, plain=True)
    assert by_ids(game, position) == close_to([position.shares()]), position
    check_equity(rng, game, position)
    check_table(rng, spec, rh.game(spec, jokers=options.get("jokers", 0)))


def close_to(rows):
    return pytest.approx(np.array(rows, float), abs=1e-12)


def winners(shares):
    return {f"p{seat}" for seat, share in enumerate(shares) if share}


def by_showdown(game, position):
    texts = {name: text for name, text in position.texts.items() if text}
    shares = rh.showdown(game, texts, board=reference.text(position.board)).shares
    return [shares.get(name, 0) for name in position.hands]


def by_showdown_many(game, positions):
    seats = [[position.texts[name] for position in positions] for name in positions[0].hands]
    return rh.showdown_many(game, seats, board=[reference.text(position.board) for position in positions]).shares


def by_ids(game, position):
    """Ids stand in the order dealt. Past the streets that are written out, the last one repeats."""
    letters = [letter for letter in game.deal if letter in "dufp"]
    rows = []
    for down, up in position.hands.values():
        order = [*letters, *letters[-1:] * 26][: len(down) + len(up)]
        piles = {True: iter(down), False: iter(up)}
        rows.append([next(piles[letter == "d"]) for letter in order])
    board = np.array([position.board], np.uint8) if position.board else ""
    return rh.showdown_many(game, np.array([rows], np.uint8), board=board).shares


def by_batch(spec, options, positions):
    names = list(positions[0].hands)
    rows = [[*position.texts.values(), reference.text(position.board)] for position in positions]
    table = "".join(",".join(row) + "\n" for row in [[*names, "board"], *rows])
    flags = [f"--hand={name}" for name in names] + [f"--set={key}={value}" for key, value in options.items()]
    return winners_in(batch(table, "--game", spec, "--board", "board", *flags))


def winners_in(ran):
    return [set(filter(None, names.split("+"))) for names in ran.column("winner")]


def check_equity(rng, game, position):
    """One card is hidden, and all but three of the cards that it could be are dead."""
    piles = [position.board, *(pile for hand in position.hands.values() for pile in hand)]
    used = [card for pile in piles for card in pile]
    unused = [card for card in range(54) if reference.mask([card]) & game.deck and card not in used]
    rng.shuffle(unused)
    pile = rng.choice([pile for pile in piles if pile])
    possible, dead, outcomes = [pile[-1], *unused[:2]], unused[2:], []
    for pile[-1] in possible:
        outcomes.append(position.shares())

    def text(cards):
        return reference.text(cards[:-1]) + " ??" if cards is pile else reference.text(cards)

    players = [
        f"({text(down)}) {text(up)}" if down and up else text(down or up) for down, up in position.hands.values()
    ]
    odds = rh.equity(players, game, board=text(position.board), dead=reference.text(dead), exact=True, threads=1)
    assert np.array([odds.equity]) == close_to([np.mean(np.array(outcomes, float), axis=0)]), position


def check_table(rng, spec, game):
    """Nobody folds, and the last showdown is judged again from what the players can see."""
    names = [f"p{seat}" for seat in range(3)]
    deal = rh.Table(dict.fromkeys(names, "50.00"), seed=rng.getrandbits(32)).deal(game)
    while not deal.over:
        view = deal.view(deal.to_act)
        kinds = {choice.kind for choice in view.legal}
        wanted = ["all-in"] if "in" in kinds else ["cheese", "check", "call"]
        deal.act(next((kind for kind in wanted if kind in kinds), None) or view.random_action(rng))
    view, result = deal.view(None), deal.showdowns[-1]
    cards = iter(reference.ids(" ".join(card for card in visible(view) if card != "??")))

    def ids(texts):
        return [next(cards) for card in texts if card != "??"]

    hands = {name: (ids(view.down[name]), ids(view.up[name])) for name in names}
    rules = brute_rules(spec)
    position = Position(in_round(rules, 5) if spec.startswith("rollercoaster") else rules, hands, ids(view.board))
    if len(result.pots[0].eligible) == 1:  # In no peek the others were put out, so the last must be the best showing.
        position = replace(position, unturned=True)
        assert spec.startswith("no-peek") and (position.rules.harem or winners(position.shares()) == {*result.winners})
    else:
        assert list(result.shares.values()) == position.shares(result.pots[0].eligible), position


def visible(view):
    return [*(card for name in view.players for card in view.cards[name]), *view.board]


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
