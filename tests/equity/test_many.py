"""`equity_many`: against brute force with phevaluator and with the reference, and against `equity` row by row."""

import pickle
import random
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import combinations, permutations

import numpy as np
import pytest
from phevaluator import evaluate_cards, evaluate_omaha_cards

import rankhands as rh
from rankhands._base.ids import ids_of
from rankhands._equity import row_plans
from rankhands._hands import kernel
from rankhands._rules import rules_of
from tests import reference
from tests.conformance.positions import random_positions


def close_to(values):
    return pytest.approx(np.array(values, float), abs=1e-12)


def rates(odds):
    return np.array([odds.equity, odds.win_rate, odds.tie_rate])


def brute_force(strength, hands, board, dead=(), deck=range(52)):
    """Equity, wins and ties over every way to finish the board."""
    left = [card for card in deck if card not in {*board, *dead, *(card for hand in hands for card in hand)}]
    found = np.array(
        [[strength(hand, [*board, *more]) for hand in hands] for more in combinations(left, 5 - len(board))]
    )
    best = found == found.max(axis=1, keepdims=True)
    shares = best / best.sum(axis=1, keepdims=True)
    return [shares.mean(axis=0), (shares == 1).mean(axis=0), (best & (shares < 1)).mean(axis=0)]


def holdem(hand, board):
    return -evaluate_cards(*hand, *board)


def omaha(hand, board):
    return -evaluate_omaha_cards(*board, *hand)


@pytest.mark.parametrize("rows", [2, 300], ids=["in turn", "across"])
@pytest.mark.parametrize("shown", [3, 4, 5])
@pytest.mark.parametrize(("game", "strength", "own"), [("holdem", holdem, 2), ("omaha", omaha, 4)])
def test_against_phevaluator_on_every_kernel(game, strength, own, shown, rows):
    cards = rh.deal_many(rows, 3 * own + shown + 1, seed=shown)
    players, board, dead = cards[:, : 3 * own].reshape(rows, 3, own), cards[:, 3 * own : -1], cards[:, -1:]
    checked = range(rows) if shown == 5 else [0, 255 % rows, 256 % rows, rows - 1]
    expected = [
        brute_force(strength, players[row].tolist(), board[row].tolist(), dead[row].tolist()) for row in checked
    ]
    for name in rh.kernels():
        with kernel.using(name):
            odds = rh.equity_many(players, game, board, dead)
        assert rates(odds).swapaxes(0, 1)[checked] == close_to(expected), name
        assert (odds.exact.all(), odds.stderr.any(), odds.seed) == (True, False, None)


def test_wilds_and_jokers_against_the_reference():
    cards = rh.deal_many(200, 8, rh.game("holdem", jokers=2), seed=3)
    odds = rh.equity_many(cards[:, :4].reshape(-1, 2, 2), "holdem+deuces-wild", cards[:, 4:], jokers=2)
    with_jokers = np.flatnonzero((cards[:, :4] > 51).any(axis=1))[:2]
    for row in [0, *with_jokers]:
        first, second, *board = np.split(cards[row], [2, 4])
        hands, board = [first.tolist(), second.tolist()], board[0].tolist()
        expected = brute_force(lambda a, b: reference.score(a + b, "high", range(4)), hands, board, deck=range(54))
        assert rates(odds)[:, row] == close_to(expected)


def test_published_values_before_the_flop():
    odds = rh.equity_many([["AcAs", "KdKc", "AdAh"], ["KhKd", "AhAs", "AcAs"]])
    wins = np.array([[1388072, 317694], [317694, 1388072], [37210, 37210]])
    assert (odds.deals == 1712304).all()
    assert odds.win_rate == close_to(wins / 1712304)


@pytest.mark.parametrize("name", rh.games())
def test_every_game_gives_what_equity_gives_whatever_its_suits_and_seats(name):
    """A deal that lacks two cards, under all 24 renamings of its suits and with its seats turned about."""
    rng, game = random.Random(name), rh.game(name)
    (position,) = random_positions(rng, name, {"jokers": 0}, 1, plain=True)
    piles = [pile for pile in (position.board, *(pile for hand in position.hands.values() for pile in hand)) if pile]
    hidden = {pile[-1] for pile in rng.sample(piles, 2)}
    # Each unseen card that brings an extra one would multiply the deals by forty.
    sizes, dealt = rules_of(game).sizes, {card for pile in piles for card in pile}
    dead, size = set(ids_of(sizes.extra_for)) - dealt, len(position.board) // sizes.board_count
    rows = []
    for turn, suits in enumerate(permutations("cdhs")):

        def text(cards, suits=suits):
            return " ".join("??" if card in hidden else reference.TEXTS[card][0] + suits[card % 4] for card in cards)

        hands = [
            f"({text(down)}) {text(up)}" if down and up else text(down or up) for down, up in position.hands.values()
        ]
        boards = (position.board[number * size : (number + 1) * size] for number in range(sizes.board_count))
        rows.append((hands[turn % 2 :] + hands[: turn % 2], " / ".join(map(text, boards)), text(dead)))
    expected = [rh.equity(hands, game, *cards, exact=True, threads=1) for hands, *cards in rows[::5]]
    held, *columns = zip(*rows, strict=True)
    odds = rh.equity_many(list(zip(*held, strict=True)), game, *columns, exact=True)
    assert rates(odds).swapaxes(0, 1)[::5] == close_to([rates(each) for each in expected])
    assert odds.notes == expected[0].notes


@pytest.mark.parametrize("game", ["holdem+hi-lo", "omaha-hi-lo", "holdem+red-wild"])
def test_rows_across_a_tile_agree_with_rows_in_turn(game):
    own = 4 if "omaha" in game else 2
    cards = rh.deal_many(140, 3 * own + 3, seed=2)
    players, board = cards[:, 3:].reshape(-1, 3, own), cards[:, :3]
    assert rates(rh.equity_many(players, game, board))[:, :5] == close_to(
        rates(rh.equity_many(players[:5], game, board[:5]))
    )


@pytest.mark.parametrize("rival", ["random", "QQ+,AKs:0.25,76s:0.5", "AhKh,QQ", {"AA": 1, "JTs": 0.1}, "Jc ??"])
def test_a_seat_may_be_one_hand_or_range_for_all_rows(rival):
    hands, boards = (
        ["As Ks", "Ac Kc", "7d 7h", "Ah Qd"],
        ["Qs 8s 2d 3h", "Qc 8c 2h 3d", "Ks 9h 4h 4d 2c", "Kd Td 2s 2h"],
    )
    odds = rh.equity_many([rival, hands], board=boards)
    for row, (hand, board) in enumerate(zip(hands, boards, strict=True)):
        alone = rh.equity([rival, hand], board=board)
        assert (rates(odds)[:, row], odds.deals[row]) == (close_to(rates(alone)), alone.deals)


def test_rows_may_differ_in_street_in_dead_cards_and_in_who_sits_out():
    seats = [["AsKs", "", "AsKs", "", "As"], ["QhQd", "QhQd", "", "", "QhQd"], ["7c6c", "AsKs", "QhQd", "7c6c", ""]]
    boards, dead = ["Ts 9s 2c", "Ts 9s 2c 3d", "Ts 9s 2c 3d", "", "Ts 9s 2c 3d 4d"], ["", "Js 4s", "Qs 5h", "", "Ah"]
    odds = rh.equity_many(seats, board=boards, dead=dead)
    for row, hands in enumerate(zip(*seats, strict=True)):
        live, expected = [seat for seat, hand in enumerate(hands) if hand], np.zeros(3)
        expected[live] = rh.equity([*filter(None, hands)], "holdem", boards[row], dead[row]).equity if row != 3 else 1
        assert odds.equity[row] == close_to(expected)


def test_every_form_gives_the_same():
    pa = pytest.importorskip("pyarrow")
    cards = rh.deal_many(40_000, 8, seed=4)
    columns = [cards[:, :2], cards[:, 2:4], cards[:, 4:]]
    expected = rh.equity_many(cards[:, :4].reshape(-1, 2, 2), board=columns[2])
    for form in (rh.to_masks, rh.to_text, np.ndarray.tolist, lambda ids: pa.array(rh.to_text(ids).tolist())):
        first, second, board = map(form, columns)
        assert rh.equity_many([first, second], board=board) == expected
    assert pickle.loads(pickle.dumps(expected)) == expected
    assert rh.equity_many(cards[:0, :4].reshape(0, 2, 2)).equity.shape == (0, 2)


def test_ids_stand_in_the_order_dealt_and_suits_count_where_the_game_says_so():
    first, second = ["As 2d 7c 8c 9d Kh", "Ah 2d 7c 8c 9d Ks"], ["Ks 4h 5c 6d Td 3h", "Kh 4s 5c 6d Td 3s"]
    odds = rh.equity_many([rh.to_ids(first), rh.to_ids(second)], "chicago")
    typed = [[f"({hand[:5]}){hand[5:]}" for hand in hands] for hands in zip(first, second, strict=True)]
    assert odds.equity == close_to([rh.equity(hands, "chicago").equity for hands in typed])
    assert abs(odds.equity[0, 0] - odds.equity[1, 0]) > 0.1


def test_rows_that_differ_only_by_suits_or_seats_are_solved_once(monkeypatch):
    solved, solve = [], row_plans._EachInTurn.__call__
    monkeypatch.setattr(row_plans._EachInTurn, "__call__", lambda self, m: solved.append(m.shape[1]) or solve(self, m))
    odds = rh.equity_many([["AsKs", "AhKh", "QcQs", "AsKs"], ["QhQd", "QsQc", "AdKd", "QsQd"]])
    assert sum(solved) == 2
    assert odds.equity[0].tolist() == odds.equity[1].tolist() == odds.equity[2, ::-1].tolist()


@pytest.mark.parametrize("rivals", [["random"], ["TT+,AQs+:0.3"], ["JJ+,AK", "22+,AJs+"]])
def test_the_stated_error_is_honest_and_there_is_no_bias(rivals):
    cards = rh.deal_many(300, 6, dead="Ac Kd", seed=5)
    spot = {"players": [cards[:, :2], *rivals], "board": cards[:, 2:], "dead": "Ac Kd"}
    exact, sampled = rh.equity_many(**spot, exact=True), rh.equity_many(**spot, exact=False, samples=3000, seed=1)
    assert (sampled.exact.any(), set(sampled.deals), sampled.seed) == (False, {3000}, 1)
    open_rows = (exact.equity[:, 0] > 0.02) & (exact.equity[:, 0] < 0.98)
    errors = ((sampled.equity - exact.equity) / sampled.stderr)[open_rows, 0]
    assert abs(errors.mean()) < 0.25
    assert 0.85 < errors.std() < 1.15


def test_max_error_is_reached_in_every_row_and_no_more():
    odds = rh.equity_many([["AsAh", "7c2d"], "random", "20%"], max_error=0.002, seed=1)
    assert (odds.stderr.max(axis=1) <= 0.002).all()
    assert (odds.stderr.max(axis=1) > 0.0018).all()


def test_a_seed_gives_one_answer_wherever_a_row_is_solved():
    hands = rh.deal_many(400, 4, seed=6)

    def solve(rows=slice(None), seed=9, **run):
        return rh.equity_many([hands[rows, :2], hands[rows, 2:], "15%"], samples=2000, seed=seed, **run)

    expected = solve(threads=1)
    assert solve(threads=3) == expected != solve(seed=10)
    assert np.array_equal(solve(slice(390, 20, -7)).equity, expected.equity[390:20:-7])
    for pool in (ThreadPoolExecutor, ProcessPoolExecutor):
        with pool(2) as executor:
            assert solve(executor=executor) == expected
    with kernel.using(rh.kernels()[-1]):
        assert solve() == expected


def test_a_row_too_long_for_a_unit_is_solved_as_equity_would(monkeypatch):
    spot = {"players": [["AsKs", "7h7d"], "QQ+,AK:0.5"], "board": "Ts 9s 2c"}
    expected = rh.equity_many(**spot)
    monkeypatch.setattr(row_plans, "_LONGEST_STEP", 0)
    assert rates(rh.equity_many(**spot)) == close_to(rates(expected))
    sampled = rh.equity_many(**spot, exact=False, samples=5000, seed=1)
    assert (abs(sampled.equity - expected.equity) < 4 * sampled.stderr).all()


def test_a_range_that_a_row_leaves_only_its_rarest_hands_is_still_sampled():
    odds = rh.equity_many([["AsAh", "7c7d"], "AsKs,QQ:0.000001"], exact=False, samples=20_000, seed=1)
    expected = [rh.equity(["AsAh", "QQ"]).equity, rh.equity(["7c7d", "AsKs"]).equity]
    assert (abs(odds.equity - expected) < 4 * odds.stderr).all()


def test_progress_counts_rows_and_may_stop_the_work():
    cards, calls = rh.deal_many(3000, 7, seed=7), []
    spot = {"players": cards[:, :4].reshape(-1, 2, 2), "board": cards[:, 4:]}
    rh.equity_many(**spot, progress=lambda *call: calls.append(call))
    assert (len(calls) > 2, calls, calls[-1]) == (True, sorted(calls), (3000, 3000))

    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rh.equity_many(**spot, progress=interrupt, threads=2)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"players": [["2c2d", "AsKs"], ["QhQd", "AsQd"]]}, "As.*seat 0.*seat 1|seat 0.*seat 1.*As"),
        ({"players": [["2c2d", "AsKs"], ["QhQd", "QhQdQc"]]}, "seat 1 has 3 cards, but holdem takes 2"),
        ({"players": [["2c2d", "AsKs"], ["QhQd", "Qh Xx"]]}, "seat 1.*Xx"),
        ({"players": [["2c2d", "AsKs"], ["QhQd", "QQ+"]]}, "seat 1 has the range 'QQ\\+' in one row"),
        ({"players": [["2c2d", "AsKs"], ["QhQd", "random"]]}, "seat 1 has the range 'random' in one row"),
        ({"players": [["2c2d", None], "QQ"]}, "seat 0"),
        ({"players": [["2c2d", ""], ["QhQd", ""]]}, "every hand is empty"),
        ({"players": [["2c2d", "AsKs"], "AsAh,AsAd"]}, "range of seat 1 has a card that is known or dead"),
        ({"players": [["2c2d", "AsKs"], "AsAh,AsAd"], "exact": False}, "range of seat 1 has a card"),
        ({"players": [["2c2d", "AsKs"], "AA", "AA"], "board": "3c 4c 5c"}, "seat 1 and seat 2 cannot be dealt"),
        ({"board": ["", "3c 4c 5c 6c 7c 8c"]}, "the board has 6 cards"),
        ({"dead": ["", "Ks"]}, "dead cards"),
        ({"dead": ["", "Jk"]}, "the dead cards has a joker"),
    ],
)
def test_a_bad_row_is_named(changes, words):
    with pytest.raises(rh.PokerError, match=f"^row 1: .*({words})") as caught:
        rh.equity_many(**{"players": [["2c2d", "AsKs"], "QhQd"], **changes})
    assert caught.value.row == 1


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"players": [["2c2d"], "QQ+,K1"]}, "^seat 1: "),
        ({"players": np.zeros((3, 2), np.uint8)}, "shape"),
        ({"players": [["2c2d"]]}, "players"),
        ({"board": ["", ""]}, "the board has 2 rows, but seat 0 has 1"),
        ({"sample": 10}, "samples"),
        ({"max_error": 0}, "max_error"),
        ({"players": [["2c2d"], *["random"] * 5], "exact": True}, "leave out exact"),
    ],
)
def test_bad_arguments_are_refused(changes, words):
    with pytest.raises(rh.PokerError, match=words):
        rh.equity_many(**{"players": [["2c2d"], "QhQd"], **changes})
