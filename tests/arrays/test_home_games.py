"""Arrays in games with several boards, lines, changing wilds, declarations and extra cards."""

import random

import numpy as np
import pytest

import rankhands as rh
from rankhands._rules import Declared, rules_of
from tests.arrays.home_deals import PAD, as_ids, as_texts, deal, home_games
from tests.showdown.deals import load as named

GAMES = home_games()
FOLLOW = named("follow-the-queen")
STUD_HANDS = ["(2c 7c) 3d Qs 4h 9d (Kc)", "(5s 5h) 8d 7d Js 2h (Ac)"]
BOARDS = "Ks 9h 4h 2c 7d / As Ad 3c 3d 8s"


def shares(game, hands, board="", **more):
    found = rh.showdown(game, {str(seat): hand for seat, hand in enumerate(hands) if hand}, board, **more).shares
    return [float(found.get(str(seat), 0)) for seat in range(len(hands))]


@pytest.mark.parametrize("name", GAMES)
def test_ids_and_text_are_judged_as_showdown_judges(name):
    game, rng = GAMES[name], random.Random(name)
    deals = [deal(rng, game, 3) for _ in range(12)]
    seats, boards = as_texts(deals)
    words = (
        np.array([rng.choices(["high", "low", "both"], k=3) for _ in deals]) if rules_of(game).has(Declared) else None
    )
    expected = [
        shares(game, hands, board, declared=None if words is None else dict(zip("012", words[row], strict=True)))
        for row, (board, *hands) in enumerate(zip(boards, *seats, strict=True))
    ]
    assert rh.showdown_many(game, seats, boards, declared=words).shares.tolist() == expected
    assert rh.showdown_many(game, *as_ids(deals), declared=words).shares.tolist() == expected


@pytest.mark.parametrize("name", GAMES)
def test_a_hand_on_its_own(name):
    game, rng = GAMES[name], random.Random(name)
    deals = [deal(rng, game, 1) for _ in range(8)]
    ((texts,), boards), ((ids,), board_ids) = as_texts(deals), as_ids(deals)
    ranked = [rh.rank(hand, board=board, game=game) for hand, board in zip(texts, boards, strict=True)]
    scores = [hand.score for hand in ranked]
    assert [rh.score(hand, board=board, game=game) for hand, board in zip(texts, boards, strict=True)] == scores
    assert rh.score_many(ids, board=board_ids, game=game).tolist() == scores
    fives = rh.best_five(texts, board=boards, game=game)
    assert (fives != PAD).sum(axis=1).tolist() == [len(hand.cards) for hand in ranked]


def test_the_five_that_play_come_from_one_line_and_use_what_is_wild():
    cross = rh.best_five(["Ah Kh 2c 3d 8s"], board="Qh 9c Jh 9d Th", game=named("iron-cross"))
    assert rh.to_text(cross).tolist() == ["Ah Kh Qh Jh Th"]
    followed = rh.best_five(["(Ac Ad) Qs 3d 8h 9d (3c)"], game=FOLLOW)
    assert rh.to_text(followed).tolist() == ["Ad Ac Qs 3d 3c"]


def test_a_stated_rank_follows():
    ranks = ["7", "none", "fives", 2]
    judged = rh.showdown_many(FOLLOW, [[hand] * 4 for hand in STUD_HANDS], follows=ranks)
    assert judged.shares.tolist() == [shares(FOLLOW, STUD_HANDS, follows=rank) for rank in ranks]
    assert len(set(judged.scores[:, :, 0].sum(axis=1).tolist())) == 4
    assert rh.showdown_many(FOLLOW, STUD_HANDS, follows="5").shares.tolist() == [[0, 1]]


def test_the_queen_is_followed_past_a_seat_that_sits_out():
    assert rh.showdown_many(FOLLOW, [STUD_HANDS[0], "", STUD_HANDS[1]]).scores[0, ::2].tolist() == (
        rh.showdown_many(FOLLOW, STUD_HANDS, follows="7").scores[0].tolist()
    )


def test_a_forehead_card_is_not_followed():
    game, hands = rh.game("cowboy+follow-the-queen", deal="df | uu |"), ["(2c) Qc 9c 4c", "(2d) 3d 7d 3s"]
    assert (
        rh.showdown_many(game, hands).scores.tolist() == rh.showdown_many(game, hands, follows="none").scores.tolist()
    )
    assert rh.equity(hands, game).equity == rh.showdown_many(game, hands).shares[0].tolist() == shares(game, hands)


def test_hands_that_grow_follow_the_queen_at_a_long_table():
    game, rng, rows = rh.game("kenosha-open+follow-the-queen"), random.Random(0), []
    for seated in ([0, 11], [2, 3], range(12)):
        cards, size = rh.to_text([[card] for card in rng.sample(range(52), 52)]).tolist(), 48 // len(seated)
        hands = {seat: cards[place * size : (place + 1) * size] for place, seat in enumerate(seated)}
        rows.append(
            [
                f"({' '.join(hands[seat][:2])}) {' '.join(hands[seat][2:])}" if seat in hands else ""
                for seat in range(12)
            ]
        )
    assert rh.showdown_many(game, list(zip(*rows, strict=True))).shares.tolist() == [shares(game, row) for row in rows]


@pytest.mark.parametrize(
    "declared",
    [
        ["low", ["high", "low"], ""],
        [["low", " LOW "], np.array(["High", "low"]), [None, float("nan")]],
        np.array([["low", "high", ""], ["low", "low", ""]]),
        np.array([["low", "high", None], ["low", "low", None]], object),
    ],
)
def test_the_forms_of_declared(declared):
    seats = [["Ac 2d"] * 2, "Kc Kd", ""]
    judged = rh.showdown_many("holdem+hi-lo+declare", seats, "Ks 3h 4h 6c Jd", declared=declared)
    assert judged.shares.tolist() == [[0.5, 0.5, 0], [1, 0, 0]]


def test_boards_may_stop_at_any_street():
    boards = ["", "Ks 9h 4h / As Ad 3c", BOARDS]
    judged = rh.showdown_many("holdem+double-board", ["Kc Kd", "Ac 2d"], boards)
    assert judged.shares.tolist() == [[1, 0], [0.5, 0.5], [0.5, 0.5]]
    assert judged.parts == ("board 1 high", "board 2 high")


def test_the_rounds_of_a_game_with_lines():
    game = rh.game("five-card-stud", deal="dd / bb / (in or out) / b / (in or out)", lines="1 2 / 2 3")
    rows = [("Ac Ad", "Kc 2d", "Kd Ks"), ("Ac Ad", "Kc 2d", "Kd 5s Ks"), ("Ac Ad", "Kc 2d", "5s Kd Ks")]
    *seats, boards = zip(*rows, strict=True)
    assert rh.showdown_many(game, seats, boards).shares.tolist() == [[0, 1], [1, 0], [0, 1]]


@pytest.mark.parametrize(
    ("game", "players", "more", "words"),
    [
        ("holdem+double-board", ["Kc Kd", "Ac 2d"], {"board": BOARDS.replace("/", "")}, "part them with /"),
        ("holdem+double-board", ["Kc Kd", "Ac 2d"], {"board": "Ks 9h 4h 2c 7d / As Ad 3c"}, "5 and 3 cards"),
        ("holdem+double-board", ["Kc Kd", "Ac 2d"], {"board": "Ks 9h 4h / As Ad Ks"}, "Ks"),
        ("holdem+double-board", ["Kc Kd", "Ac 2d"], {"board": [list(range(8, 15))]}, "7 cards in all"),
        ("holdem+double-board", ["Kc Kd", "Ac 2d"], {"board": np.array([63], np.uint64)}, "a mask has none"),
        ("holdem", ["Kc Kd", "Ac 2d"], {"board": BOARDS}, "there are 2 boards"),
        ("iron-cross", ["Kc Kd 2c 3c 4c", "Ac 2d 5c 6c 7c"], {"board": "Qh 9c Jh 9d Th 8s"}, "6 cards"),
        ("baseball", ["(2c 7c) 3d Qs 5d 9d (Kc 4c)", STUD_HANDS[1]], {}, "brings an extra one"),
        ("no-peek+follow-the-queen", ["2c 7c 3d Qs 4h 9d Kc", "5s 5h 8d 7d Js 2h Ac"], {}, "say which rank follows"),
        ("follow-the-queen", STUD_HANDS, {"follows": ["x"]}, "^row 0: follows is 'x'"),
        ("follow-the-queen", STUD_HANDS, {"follows": ["7", "8"]}, "there are 1 deals"),
        ("seven-card-stud", STUD_HANDS, {"follows": "7"}, "follows has no meaning"),
        ("stud-hi-lo", STUD_HANDS, {"declared": ["high", "low"]}, "the modifier declare"),
        ("stud-hi-lo+declare", STUD_HANDS, {"declared": ["high", ""]}, "^row 0: seat 1 has not declared"),
        ("stud-hi-lo+declare", [*STUD_HANDS, ""], {"declared": ["high"] * 3}, "seat 2 has no cards"),
        ("stud-hi-lo+declare", STUD_HANDS, {"declared": ["high", ["swing"]]}, "seat 1 declared 'swing'"),
        ("stud-hi-lo+declare", STUD_HANDS, {"declared": ["high"]}, "entries for 1 seats"),
        ("stud-hi-lo+declare", STUD_HANDS, {"declared": "high"}, r"an \(n, seats\) array"),
    ],
)
def test_what_is_refused(game, players, more, words):
    with pytest.raises(rh.PokerError, match=words):
        rh.showdown_many(named(game), players, **more)
