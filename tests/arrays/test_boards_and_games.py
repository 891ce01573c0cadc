"""`score`, `rank`, `score_many` and `best_five`, with `board=` and `game=`."""

import subprocess
import sys
from itertools import combinations, product

import numpy as np
import pytest

import rankhands as rh
from rankhands._base.ids import ids_of
from rankhands._rules import Holding, Tableau, rules_of
from rankhands._showdown.position import followed
from tests import reference
from tests.arrays.samples import FORMS, PAD, cut_short, dealt, lists

DEUCES = range(4)
ALL_FOUR = {
    "score": rh.score,
    "rank": lambda hand, **rules: rh.rank(hand, **rules).score,
    "score_many": lambda hand, **rules: rh.score_many([hand], **rules)[0],
    "best_five": lambda hand, **rules: rh.best_five([hand], **rules),
}


def two_and_three(hand, board, ranking="high", wild=()):
    fives = product(combinations(hand, 2), combinations(board, 3))
    return max(reference.score(own + shared, ranking, wild) for own, shared in fives)


def test_omaha_agrees_with_phevaluator(kernel):
    evaluate, cards = pytest.importorskip("phevaluator").evaluate_omaha_cards, dealt(3000, 9)
    scores = rh.score_many(cards[:, 5:], board=cards[:, :5], game="omaha")
    assert rh.to_cactus_kev(scores).tolist() == [evaluate(*row) for row in cards.tolist()]
    assert scores.tolist() == [rh.score(row[5:], board=row[:5], game="omaha") for row in cards.tolist()]


@pytest.mark.parametrize(("ranking", "wild"), [("high", ()), ("high", DEUCES), ("eight-or-better", ())])
def test_omaha_at_every_street(ranking, wild):
    cards = dealt(40, 9)
    hands, boards = cards[:, :4], cut_short(cards[:, 4:], [3, 4, 5])
    rules = {"game": "omaha", "ranking": ranking, "wild": "deuces" if wild else None}
    scores, fives = rh.score_many(hands, board=boards, **rules), rh.best_five(hands, board=boards, **rules)
    for hand, board, score, five in zip(lists(hands), lists(boards), scores, lists(fives), strict=True):
        assert score == two_and_three(hand, board, ranking, wild)
        assert score == rh.score(hand, board=board, **rules) == rh.rank(hand, board=board, **rules).score
        assert (len({*five} & {*hand}), len({*five} & {*board})) == ((2, 3) if score else (0, 0))
        assert not score or reference.score(five, ranking, wild) == score


def wild_for(rules, hand, board):
    downs = rules.sizes.downs(len(hand))
    held = [
        Holding(*([card for card, down in zip(hand, downs, strict=True) if down == side] for side in (True, False)))
    ]
    size = len(board) // len(rules.boards)
    boards = {name: board[place * size : (place + 1) * size] for place, name in enumerate(rules.boards)}
    wilds = rules.wilds_for(Tableau(held, boards, followed(rules, held, boards)), 0)
    return reference.text(ids_of(wilds.cards)).replace(" ", ",") or None


@pytest.mark.parametrize("modifier", ["", "+harem+jokers=1"])
@pytest.mark.parametrize("name", rh.games())
def test_the_four_calls_agree_in_every_game(name, modifier):
    try:
        game = rh.game(name + modifier)
    except rh.PokerError:
        assert modifier
        assert rh.game(name).parts[0].ranking.low
        return
    rules = rules_of(game)
    own, shared = len(rules.sizes.own), rules.sizes.boards[-1] * len(rules.boards)
    cards = dealt(30, own + shared, deck=ids_of(game.deck))
    hands, boards = cards[:, :own], cards[:, own:]
    if rules.shares_up_cards:
        with pytest.raises(rh.PokerError, match="no score on its own"):
            rh.score_many(hands, board=boards, game=game)
        return
    scores, fives = rh.score_many(hands, board=boards, game=game), rh.best_five(hands, board=boards, game=game)
    for hand, board, score, five in zip(lists(hands), lists(boards), scores, lists(fives), strict=True):
        ranked = rh.rank(hand, board=board, game=game)
        assert score == ranked.score == rh.score(hand, board=board, game=game)
        wild = wild_for(rules, hand, board)
        assert set(five) <= {*hand, *board}
        assert len(five) == len(ranked.cards)
        assert (rh.score(five, ranked.ranking, wild) if five else 0) == score


@pytest.mark.parametrize("ranking", reference.RANKINGS)
def test_best_five_makes_the_score(kernel, ranking):
    wild = None if ranking in reference.BADUGIS else "8,Ks"
    hands = cut_short(dealt(280, 9, deck=reference.deck(ranking, 2 if wild else 0)), range(1, 10))
    fives = rh.best_five(hands, ranking, wild)
    assert (fives.shape, fives.dtype) == ((280, 5), np.uint8)
    for hand, row, five in zip(lists(hands), fives.tolist(), lists(fives), strict=True):
        ranked = rh.rank(hand, ranking, wild)
        assert row == sorted(five, reverse=True) + [PAD] * (5 - len(ranked.cards))
        assert set(five) <= set(hand)
        assert (rh.score(five, ranking, wild) if five else 0) == ranked.score


def test_best_five_leaves_out_a_wild_that_is_not_needed():
    assert rh.to_text(rh.best_five(["2s Ac Kc Qc Jc Tc"], wild="deuces")).tolist() == ["Ac Kc Qc Jc Tc"]


@pytest.mark.parametrize("form", FORMS)
def test_a_board_without_a_game_adds_its_cards(form):
    cards = cut_short(dealt(300, 8), range(3, 9))
    hands, boards = FORMS[form](cards[:, :3]), FORMS[form](cards[:, 3:])
    scores = rh.score_many(hands, "ace-to-six", "deuces", board=boards)
    assert scores.tolist() == rh.score_many(cards, "ace-to-six", "deuces").tolist()
    assert rh.best_five(hands, board=boards).tolist() == rh.best_five(cards).tolist()


@pytest.mark.parametrize("call", ["score", "rank", "score_many"])
@pytest.mark.parametrize(
    ("hand", "rules", "same_as"),
    [
        ("As Ks 2d 3d", {"board": "Qs Js Ts", "game": "omaha"}, ["As Ks Qs Js Ts"]),
        ("As Kd 2d 3d", {"board": "Qs Js Ts 9s", "game": "omaha"}, ["As Kd Qs Js Ts"]),
        ("As Jk", {"board": "Jk"}, ["As Jk Jk"]),
        ("As Ad", {"game": "holdem"}, ["As Ad"]),
        ("As 2d", {"board": "3c 9h Kd", "game": "holdem+deuces-wild", "wild": "3"}, ["As 2d 3c 9h Kd", "high", "2,3"]),
        ("As 2d 3c 4h 5d Kc Kd", {"game": "razz"}, ["As 2d 3c 4h 5d", "ace-to-five"]),
        ("As 2d 3c 4h 5d Kc Kd", {"game": "razz", "ranking": "high"}, ["As 2d 3c 4h 5d"]),
        ("As 2d", {"game": "rollercoaster"}, ["As 2d", "ace-to-five"]),
        ("Kc Kd 2c 3d 7h (Ks 9d)", {"game": "no-peek"}, ["Kc Kd 2c 3d 7h"]),
        ("(As Kd) 7c 8c 9d 2s (Ah)", {"game": "chicago"}, ["As Ah Kd 9d 8c"]),
    ],
)
def test_rulings(call, hand, rules, same_as):
    for _ in range(2):  # The second `score` of a kind takes a quicker way.
        assert ALL_FOUR[call](hand, **rules) == rh.score(*same_as)


@pytest.mark.parametrize("call", ALL_FOUR)
@pytest.mark.parametrize(
    ("hand", "rules", "message"),
    [
        ("As Ks 2d", {"board": "Qs Js Ts", "game": "omaha"}, "the hand has 3 cards, but omaha takes 4"),
        ("As Ks 2d 3d", {"game": "omaha"}, "the board has 0 cards, but omaha takes 3, 4 or 5"),
        ("As Ks 2d Qs", {"board": "Qs Js Ts", "game": "omaha"}, "Qs is repeated: it is in both the hand and the board"),
        ("As Ks 2d Jk", {"board": "Qs Js Ts", "game": "omaha"}, "the hand has a joker"),
        ("As Ks 2d ??", {"board": "Qs Js Ts", "game": "omaha"}, "the hand has an unknown card"),
        ("As", {"board": "As"}, "As is repeated"),
        ("As", {"board": "Zz"}, "the board: unknown card 'Zz'"),
        ("As", {"board": "??"}, "unknown card"),
        ("As", {"board": "2c", "ranking": "short-deck"}, "2c is not in the short deck"),
        ("", {"board": ""}, "at least one card"),
        ("As", {"game": "punjab-5"}, "no score on its own"),
        ("As", {"game": "rollercoaster", "ranking": "high"}, "changes with each round"),
        ("As 2d 3c 4h", {"game": "badugi", "wild": "deuces"}, "wild"),
    ],
)
def test_refusals(call, hand, rules, message):
    rh.score("As Ks 2d 3d", board="Qs Js Ts", game="omaha")
    with pytest.raises(rh.PokerError, match=message):
        ALL_FOUR[call](hand, **rules)


def test_a_game_file_is_read_afresh(tmp_path):
    path = tmp_path / "mine.toml"
    for wild in ("2", "3"):
        path.write_text(f'base = "holdem"\nwild = "{wild}"\n')
        assert rh.score("As 2d", game=str(path)) == rh.score("As 2d", wild=wild)


def test_out_and_threads():
    cards, out = dealt(50_000, 9), np.zeros(100_000, np.uint32)[::2]
    hands, boards = cards[:, :4], cards[:, 4:]
    assert rh.score_many(hands, "high", None, out, 3, board=boards, game="omaha") is out
    assert np.array_equal(out, rh.score_many(hands, board=boards, game="omaha", threads=1))
    assert np.array_equal(out, rh.score_many(rh.best_five(hands, board=boards, game="omaha", threads=3)))
    boards[33_000, 0], boards[49_000, 0] = hands[33_000, 0], 99
    with pytest.raises(rh.CardError, match=r"^row 33000: card .. is repeated"):
        rh.score_many(hands, board=boards, game="omaha", threads=3)


def test_one_hand_in_a_game_needs_no_numpy():
    script = "import sys, rankhands as rh; rh.score('As Ad', game='holdem'); sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
