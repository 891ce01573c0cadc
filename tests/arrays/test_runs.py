"""A board that is run more than once: its forms and its errors. tests/conformance takes it through every game."""

import pickle
import random
import re

import numpy as np
import pytest

import rankhands as rh
from tests import reference
from tests.batch.tables import batch

FIRST = "Ks 9h 4d 2c 7d"
HANDS = ["Kc Qd", "Ah 8c"]
BOARDS = [f"{FIRST} / As Ad", FIRST, f"{FIRST} / Ks 9h 4d 2c 3s", f"{FIRST} /"]
SHARES = [[0.5, 0.5], [1, 0], [1, 0], [1, 0]]
TWICE = rh.game("holdem", runs=2)


@pytest.mark.parametrize("form", [list, np.array, lambda texts: pytest.importorskip("pyarrow").array(texts)])
def test_rows_may_differ_in_their_runs(form):
    judged = rh.showdown_many(TWICE, HANDS, form(BOARDS))
    assert judged.shares.tolist() == SHARES
    assert judged.parts == ("high", "run 2 high")
    assert judged.scores[:, 1, 1].tolist() == [rh.score("Ah 8c Ks 9h 4d As Ad"), 0, rh.score("Ah 8c Ks 9h 4d 2c 3s"), 0]
    assert rh.equity_many(HANDS, TWICE, form(BOARDS)).equity.tolist() == SHARES


def test_ids_are_the_first_run_and_then_the_new_cards():
    cards = rh.deal_many(40_000, 11, seed=1)
    players, boards = cards[:, :4].reshape(-1, 2, 2), cards[:, 4:].copy()
    boards[::3, 5:] = 255
    first = rh.showdown_many("holdem", players, boards[:, :5]).shares
    second = rh.showdown_many("holdem", players, cards[:, [4, 5, 6, 9, 10]]).shares
    second[::3] = first[::3]
    assert (rh.showdown_many(TWICE, players, boards).shares == (first + second) / 2).all()
    assert (rh.equity_many(players, TWICE, boards).equity == (first + second) / 2).all()
    ids = reference.ids(f"{FIRST} As Ad")
    assert list(rh.showdown(TWICE, dict(zip("ab", HANDS, strict=True)), ids).shares.values()) == [0.5, 0.5]
    assert rh.equity(HANDS, TWICE, ids).equity == [0.5, 0.5]


@pytest.mark.parametrize("spec", ["holdem+runs=3+jokers=2", "courchevel+runs=2", "holdem+double-board+runs=2"])
def test_any_text_is_taken_or_refused_as_showdown_does(spec):
    game, rng, taken = rh.game(spec), random.Random(spec), 0
    for _ in range(300):
        deck = rng.sample([*reference.TEXTS[:52], *["Jk"] * game.jokers], 52)
        size = 5 if "courchevel" in spec else 2
        hands = [" ".join(deck.pop() for _ in range(size)) for _ in range(2)]
        boards = [[deck.pop() for _ in range(5)] for _ in range(game.boards)]
        kept, slips = rng.choice([0, 1, 3, 3, 4, 4]), [*hands[0].split(), *boards[0], "Jk", "Xx", "??", "/", ""]
        for old in boards[:] * rng.randint(0, game.runs):
            boards.append(old[: rng.choice([0, kept])] + [deck.pop() for _ in range(5 - kept)])
        if len(boards) > game.boards and rng.random() < 0.4:
            rng.choice(boards[game.boards :])[-1] = rng.choice(slips)
        text = " / ".join(map(" ".join, boards))
        try:
            shares = rh.showdown(game, {"seat 0": hands[0], "seat 1": hands[1]}, text).shares
        except rh.PokerError as refusal:
            with pytest.raises(rh.PokerError, match=re.escape(f"row 0: {refusal}")):
                rh.showdown_many(game, hands, [text])
        else:
            taken += 1
            assert rh.showdown_many(game, hands, [text]).shares[0] == pytest.approx([*map(float, shares.values())])
    assert 50 < taken < 250


@pytest.mark.parametrize(
    ("board", "message"),
    [
        (f"{FIRST} / As Kc", "Kc is repeated: it is in both .* and the board of run 2"),
        (f"{FIRST} / As 7d", "7d is repeated"),
        (f"{FIRST} / As / Ad", "there are 3 boards"),
        (f"{FIRST} / As Ad 3c", "does not start from a street"),
        (f"{FIRST} As", "has 6 cards"),
        ("Ks 9h 4d 2c / As", "the first run stops short"),
    ],
)
def test_every_way_of_asking_refuses_alike(board, message):
    for ask in (rh.equity_many, lambda hands, game, boards: rh.showdown_many(game, hands, boards)):
        with pytest.raises(rh.CardError, match=f"row 1: .*{message}"):
            ask(HANDS, TWICE, [BOARDS[0], board])
    with pytest.raises(rh.CardError, match=message):
        rh.equity(HANDS, TWICE, board)
    table = "ann,bob,board\n" + "".join(f"{','.join(HANDS)},{each}\n" for each in (BOARDS[0], board))
    for flags in ([], ["--equity"]):
        refusal = batch(table, "--game=holdem+runs=2", "--hand=ann", "--hand=bob", "--board=board", *flags).refusal
        assert re.search(f"line 3: .*{message}", refusal)


def test_a_score_is_of_one_run():
    with pytest.raises(rh.CardError, match="takes just one run here"):
        rh.score_many(HANDS[:1], board=BOARDS[:1], game=TWICE)


def test_a_run_may_still_be_to_come_in_equity():
    board, again = f"{FIRST} / ??", rh.equity(HANDS, board="Ks 9h 4d 2c", dead="7d")
    odds = rh.equity(HANDS, TWICE, board)
    assert odds.equity == pytest.approx([(1 + again.equity[0]) / 2, again.equity[1] / 2])
    assert (odds.deals, odds.wins, odds.exact, odds.outs) == (44, [1 + again.wins[0], again.wins[1]], True, None)
    assert any("each run" in note for note in odds.notes)
    assert pickle.loads(pickle.dumps(odds)).as_dict() == odds.as_dict()
    for given in (board, [board]):
        many = rh.equity_many(HANDS, TWICE, given)
        assert (many.equity[0], many.win_rate[0]) == (pytest.approx(odds.equity), pytest.approx(odds.win_rate))
        assert many.deals.tolist() == [44]


def test_sampled_runs_have_the_error_that_they_state():
    players, board = ["Kc Qd", "22+,A2s+"], "Ks 9h 4d ?? ?? / ?? ??"
    exact = rh.equity(players, board="Ks 9h 4d").equity[0]
    ones = [rh.equity(players, TWICE, board, exact=False, samples=512, seed=1000 * seed) for seed in range(60)]
    manys = [rh.equity_many(players, TWICE, board, exact=False, samples=512, seed=seed) for seed in range(60)]
    for found in (
        [(odds.equity[0], odds.stderr[0]) for odds in ones],
        [(odds.equity[0, 0], odds.stderr[0, 0]) for odds in manys],
    ):
        assert 0.6 < np.sqrt(np.mean([((equity - exact) / error) ** 2 for equity, error in found])) < 1.3


@pytest.mark.parametrize(
    ("names", "rows"),
    [
        ("board", [BOARDS[0], FIRST]),
        ("board1,board2", [f"{FIRST},Ks 9h 4d As Ad", f"{FIRST},NA"]),
        ("flop,turn,river,b6,b7", ["Ks 9h 4d,2c,7d,As,Ad", "Ks 9h 4d,2c,7d,,"]),
    ],
)
def test_batch_takes_a_cell_or_columns(names, rows):
    table = f"ann,bob,{names}\n" + "".join(f"{','.join(HANDS)},{row}\n" for row in rows)
    ran = batch(table, "--game=holdem+runs=2")
    assert (ran.column("winner"), ran.column("run_2_high_winner")) == (["ann+bob", "ann"], ["bob", ""])
    assert ran.column("run_2_high_category_bob") == ["three of a kind", ""]
    assert batch(table, "--game=holdem+runs=2", "--equity").column("equity_bob") == ["0.5", "0.0"]
    (summary,) = batch(table, "--game=holdem+runs=2", "--summary", "--json").objects
    assert (summary["wins"], summary["ties"]) == ({"ann": 1, "bob": 0}, {"ann": 1, "bob": 1})
