"""`batch` in games with several boards, declarations, and wilds that follow the order of the cards."""

import random

import numpy as np
import pytest

import rankhands as rh
from tests.arrays.home_deals import as_ids, as_texts, deal
from tests.batch.tables import batch

FOLLOW = "seven-card-stud+follow-the-queen"
TOP, BOTTOM = "Ks 9h 4h 2c 7d", "As Ad 3c 3d 8s"
STUD = "(2c 7c) 3d Qs 4h 9d (Kc),(5s 5h) 8d 7d Js 2h (Ac)"
HANDS = ["--hand", "ann", "--hand", "bob"]


def table(*rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def winners(shares, names):
    return ["+".join(name for name, share in zip(names, row, strict=True) if share) for row in shares]


@pytest.mark.parametrize(
    ("header", "cells", "flags"),
    [
        ("board", f"{TOP} / {BOTTOM}", []),
        ("boards", f"{TOP}/{BOTTOM}", [*HANDS, "--board", "boards"]),
        ("board 1,board 2", f"{TOP},{BOTTOM}", []),
        ("top,bottom", f"{TOP},{BOTTOM}", [*HANDS, "--board", "top,bottom"]),
        (",".join(f"b{n}" for n in range(10)), f"{TOP} {BOTTOM}".replace(" ", ","), [*HANDS, "--board", "3-12"]),
    ],
)
def test_the_ways_to_give_two_boards(header, cells, flags):
    content, flags = f"ann,bob,{header}\nKc Kd,Ac 2d,{cells}\n", ["--game", "holdem+double-board", *flags]
    (row,) = batch(content, *flags).rows
    assert (row["board_1_high_winner"], row["board_2_high_winner"]) == ("ann", "bob")
    assert batch(content, *flags, "--equity").column("equity_ann") == ["0.5"]


@pytest.mark.parametrize("game", [FOLLOW, "holdem+follow-the-queen+double-board"])
def test_the_order_of_the_cards_is_kept_in_every_layout(game):
    rng = random.Random(0)
    deals = [deal(rng, rh.game(game), 2) for _ in range(60)]
    (seats, boards), (ids, board_ids) = as_texts(deals), as_ids(deals)
    shares = rh.showdown_many(game, seats, boards).shares
    texts = table(["ann", "bob", "board"], *zip(*seats, boards, strict=True))
    assert batch(texts, "--game", game, *HANDS, "--board", "board").column("winner") == winners(shares, ["ann", "bob"])
    priced = batch(texts, "--game", game, *HANDS, "--board", "board", "--equity")
    assert list(map(float, priced.column("equity_ann"))) == shares[:, 0].tolist()

    own, rows = ids[0].shape[1], np.hstack([*ids, board_ids])
    flags = ["--hand", f"1-{own}", "--hand", f"{own + 1}-{2 * own}", "--board", f"{2 * own + 1}-{rows.shape[1]}"]
    numbers = batch(table(*rows.tolist()), "--game", game, "--no-header", "--cells", "ids", *flags)
    assert numbers.column("winner") == winners(shares, "12")

    together = table(["both", "board"], *zip(map(" ".join, zip(*seats, strict=True)), boards, strict=True))
    cut = batch(together, "--game", game, "--hand", "both", "--split", "2", "--board", "board")
    assert cut.column("winner") == winners(shares, "12")


def test_a_column_says_what_follows():
    ran = batch(
        f"ann,bob,wild\n{STUD},7\n{STUD},5\n{STUD},x\n",
        "--game",
        FOLLOW,
        *HANDS,
        "--follows",
        "wild",
        "--on-error",
        "null",
    )
    expected = rh.showdown_many(FOLLOW, [[hand] * 2 for hand in STUD.split(",")], follows=["7", "5"])
    assert ran.scores("score_bob") == [*expected.scores[:, 1, 0].tolist(), None]
    assert "line 4: follows is 'x'" in ran.err


def test_columns_say_what_was_declared():
    said = ["low,high", "low,low", ",", "low,", "low,swing"]
    content = "ann,bob,board,a,b\n" + "".join(f"Ac 2d,Kc Kd,Ks 3h 4h 6c Jd,{words}\n" for words in said)
    ran = batch(content, "--game", "holdem+hi-lo+declare", "--declared", "a,b", "--on-error", "null")
    assert ran.column("winner") == ["ann+bob", "ann", "ann+bob", "", ""]
    assert "2 bad rows" in ran.err
    assert "line 5: column 'bob' has not declared" in ran.err


@pytest.mark.parametrize(
    ("cells", "flags", "words"),
    [
        (f"{TOP} {BOTTOM},", ["--game", "holdem+double-board", "--board", "x"], "part them with /"),
        (f"{TOP},As Ad 3c", ["--game", "holdem+double-board", "--board", "x,y"], "5 and 3 cards"),
        (f"{TOP},high", ["--game", "holdem", "--board", "x", "--declared", "y,y"], "the modifier declare"),
        (f"{TOP},high", ["--game", "holdem+hi-lo+declare", "--board", "x", "--declared", "y"], "each of the 2 hands"),
        (f"{TOP},7", ["--game", "holdem", "--board", "x", "--follows", "y"], "follows has no meaning"),
        (f"{TOP},7", ["--board", "x", "--follows", "y"], "go with --game"),
        (f"{TOP},7", ["--equity", "--board", "x", "--follows", "y"], "do not go with --equity"),
    ],
)
def test_what_is_refused(cells, flags, words):
    assert words in batch(f"ann,bob,x,y\nKc Kd,Ac 2d,{cells}\n", *HANDS, *flags).refusal


def test_a_sole_winner_of_a_pot_that_partly_carries_has_a_tie_as_in_equity(tmp_path):
    game = tmp_path / "carry.toml"
    game.write_text('base = "holdem"\npart = [{}, { ranking = "eight-or-better", unclaimed = "carry" }]')
    no_low, scoop, split = ("Kc Kd", "Qc Qd", TOP), ("Ac 3d", "Qc Jd", "As Ad 2c 4d 8s"), ("Kc Kd", "Ac 3d", TOP)
    content = table(("ann", "bob", "board"), no_low, no_low, scoop, split, ("Zz", "Qc Qd", TOP))
    (summary,) = batch(content, "--game", str(game), "--summary", "--json", "--on-error", "skip").objects
    assert (summary["wins"], summary["ties"]) == ({"ann": 1, "bob": 0}, {"ann": 3, "bob": 1})
    odds = rh.equity(no_low[:2], game, TOP)
    assert (odds.wins, odds.ties) == ([0, 0], [1, 0])


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("holdem", "3 boards, but holdem has one"),
        ("holdem+runs=2", "3 boards, but holdem has one, and takes up to 2 runs"),
    ],
)
def test_a_board_too_many_is_not_called_an_unknown_card(game, words):
    content = f"ann,bob,board\nKc Kd,Ac 2d,{TOP} / {BOTTOM} / 5c\n"
    assert words in batch(content, "--game", game, *HANDS, "--board", "board").refusal
