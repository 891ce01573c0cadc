"""Random game files, made of all the blocks, are refused with a reason or work in every layer."""

import json
import pickle
import random
from collections import Counter
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rankhands as rh
from rankhands._base.ids import cards_text, ids_of, mask_of
from rankhands._hands import RANKINGS
from rankhands._rules import game_from_data, game_to_data, rules_of
from rankhands._rules.modifiers import MODIFIERS
from rankhands._rules.options import OPTIONS
from rankhands._rules.parts import PART_KEYS
from rankhands._rules.sentences import rules
from rankhands._rules.zones import FOREHEAD

FIRST = ["dd", "ddd", "dddd", "ddddd", "ddu", "dddu", "ddb", "df", "u"]
LATER = [
    *("d", "u", "uu", "ud", "b", "b", "bb", "bbb", "bbb", "x", "p", "(discard 1)", "(pass 2)", "(pass 1 right)"),
    *("(show 1)", "(show 2)", "(buy 0.50)", "(buy)", "(in or out)"),
]
USES = ["any", "own", "down", "up", "2+3", "3+2", "at most 1", "at most 2"]
NEEDS = ["ace high", "pair", "pair of nines", "kings up", "three of a kind", "flush", "nine low", "badugi"]
LINES = ["1 2 / 2 3", "left: 1 2 3 / right: 3 4 5", "1"]
KEYS = {
    **{key: [True] for key in ("declare", "bug", "low-hole-wild", "little-ones", "roll-your-own", "ante-every-time")},
    "ranking": list(RANKINGS),
    "use": [*USES, "table"],
    "wild": ["3,9", "kings"],
    "jokers": [1, 2],
    "split": ["low", "low", "high-card", "low-card"],
    "boards": [2, 3],
    "board-names": ["top / bottom", "top / middle / bottom"],
    "runs": [2, 3],
    "lines": LINES,
    "follow-the": ["Q", "red"],
    "wild-shared-card": [1, 3],
    "wild-by-round": ["3 / 5", "3 / none / 7"],
    "ranking-by-round": ["high / ace-to-five", "ace-to-five / high / high"],
    "max-draw": [1, 3],
    "hand-to-open": NEEDS,
    "hand-to-win": NEEDS,
    "card-to-win": ["Qs", "spades"],
    "pay-or-fold": ["3", "3: pot / 9: 0.50", "red: 0.05"],
    "extra-card": ["4", "4,5"],
    "match-cap": ["0.25"],
    "max-hands": [1, 2, 5],
    "betting": ["limit", "pot-limit"],
    "blinds": ["0.05/0.10"],
}
PARTS = {
    "ranking": [*RANKINGS, "high", "ace-to-five", "high-card", "low-card"],
    "cards": ["spades"],
    "aces": ["high", "low"],
    "use": USES,
    "board": [1, 2],
    "lines": [*LINES, "left", "all"],
    "needs": NEEDS,
    "needs-card": ["spades"],
    "shares": [2, 3],
    "unclaimed": ["others", "carry", "deal-again"],
}
MOST_ACTIONS = 20_000


def keys_from(rng, choices, count):
    return [f"{key} = {json.dumps(rng.choice(choices[key]))}" for key in rng.sample(sorted(choices), count)]


def accepted(path, lines):
    path.write_text("\n".join(lines), encoding="utf-8")
    try:
        return rh.game(path)
    except rh.PokerError as error:
        reason = str(error)
    assert reason.isprintable()
    assert len(reason) < 600
    return None


def random_game(rng, path):
    """Lines are added one at a time, and one that is refused is dropped, so that many blocks end up together."""
    if rng.random() < 0.4:
        modifiers = rng.sample(list(MODIFIERS), rng.choice([0, 1, 1, 2]))
        top = [f"base = {json.dumps('+'.join([rng.choice(list(rh.games())), *modifiers]))}"]
    else:
        streets = [rng.choice(FIRST), *rng.choices(LATER, k=rng.randrange(5))]
        top = [f"deal = {json.dumps(' '.join(street + rng.choice('||/') for street in streets))}"]
        top += [f"{name} = true" for name in ("harem", "mutany") if rng.random() < 0.15]
    game, parts = accepted(path, top), []
    for line in keys_from(rng, KEYS, rng.choice([0, 2, 5, 10])) if game else ():
        if found := accepted(path, [*top, line]):
            game, top = found, [*top, line]
    for number in range(rng.choice([0, 0, 2, 5]) if game else 0):
        part = ["[[part]]", f'name = "p{number}"', *keys_from(rng, PARTS, rng.randrange(4))]
        if found := accepted(path, [*top, *parts, *part]):
            game, parts = found, [*parts, *part]
    return game


def check_stored(game):
    assert game_from_data(json.loads(json.dumps(game_to_data(game)))) == game == pickle.loads(pickle.dumps(game))
    assert {"seats", "deal", "wins", "money"} <= set(rules(game))


def check_judged(game, rng):
    """One showdown, by the judge in Python and by the one in C."""
    sizes, seats = rules_of(game).sizes, min(game.max_seats, max(game.min_seats, 3))
    shape, deck = sizes.shape_at(seats), list(ids_of(game.deck))
    rng.shuffle(deck)

    def dealt(count):
        return [deck.pop() for _ in range(count)]

    hands = {}
    for seat in range(seats):
        up = dealt(shape.up)
        brought = (mask_of(up) & sizes.extra_for).bit_count() if FOREHEAD not in rules_of(game).zones else 0
        down = dealt(shape.down + brought)
        hands[f"p{seat}"] = f"({cards_text(down)}) " * bool(down) + cards_text(up)
    board = " / ".join(cards_text(dealt(shape.board)) for _ in range(sizes.board_count)) if shape.board else ""
    told = {"follows": "7"} if game.follow_the and not sizes.up_cards_tell_all else {}

    result = rh.showdown(game, hands, board, dict.fromkeys(hands, 7 * game.chip), **told)
    assert sum(result.payouts.values()) + result.carry == seats * 7 * game.chip
    assert str(result)
    json.dumps(result.as_dict())
    many = rh.showdown_many(game, [[hand] for hand in hands.values()], board=[board], **told)
    assert many.shares[0].tolist() == pytest.approx([float(share) for share in result.shares.values()])


def check_played(game, rng):
    seats = rng.choice([game.min_seats, min(game.max_seats, 4), min(game.max_seats, 12)])
    stacks = {f"p{seat}": rng.choice(["0.10", "0.35", "2.00", "5.00"]) for seat in range(max(seats, game.min_seats))}
    table = rh.Table(stacks, seed=rng.randrange(1000))
    deal = table.deal(game)
    for _ in range(MOST_ACTIONS):
        if deal.over:
            break
        view = deal.view(deal.to_act)
        json.dumps(view.as_dict())
        deal.act(view.random_action(rng))
    assert deal.over
    assert sum(table.stacks.values()) + table.carry == sum(map(Decimal, stacks.values()))
    assert all(str(event) for event in deal.events)


@settings(max_examples=100)
@given(seed=st.integers(0, 2**32))
def test_a_random_file_is_refused_or_is_stored_judged_and_played(seed, tmp_path_factory):
    rng = random.Random(seed)
    if game := random_game(rng, tmp_path_factory.getbasetemp() / "random.toml"):
        check_stored(game)
        check_judged(game, rng)
        check_played(game, rng)


def test_the_random_files_use_every_block(tmp_path):
    later = set(OPTIONS) - set(game_to_data(rh.game("holdem")))
    assert later - set(KEYS) == {"part", "full-big-blind", "half-bet-rule", "open-pair-big-bet", "join-pots"}
    assert set(PART_KEYS) - set(PARTS) == {"name"}
    rng, used = random.Random(0), Counter()
    for _ in range(150):
        if game := random_game(rng, tmp_path / "random.toml"):
            used.update(list(game_to_data(game)))
    assert later & set(KEYS) - set(used) <= {"wild-by-round", "ranking-by-round"}
    assert used["part"] > 15
