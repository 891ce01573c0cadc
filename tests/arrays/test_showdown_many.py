"""`showdown_many`: its forms, its errors and its rulings. tests/conformance takes it through every game."""

import _thread
import random
import re
import tracemalloc
from itertools import count

import numpy as np
import pytest

import rankhands as rh
from rankhands._arrays import counts
from rankhands._arrays.piles import Piles
from rankhands._arrays.verdicts import Verdicts, judge_piles
from tests import reference
from tests.arrays.samples import FORMS, ID_FORMS, PAD, TEXT_FORMS, cut_short, dealt, lists, texts

CARDS = dealt(300, 11)
SEATS = [CARDS[:, 0:2], CARDS[:, 2:4], cut_short(CARDS[:, 4:6], [0, 2])]
BOARDS = cut_short(CARDS[:, 6:], [0, 3, 4, 5], seed=1)
BOARD = "2c 7d 9h Js 3s"


def holdem(rows, seats=6):
    cards = dealt(rows, 2 * seats + 5)
    return cards[:, 5:].reshape(rows, seats, 2).copy(), cards[:, :5].copy()


@pytest.fixture(scope="module")
def expected():
    rows = zip(lists(BOARDS), *map(lists, SEATS), strict=True)
    scores = np.array([[reference.score(hand + board) if hand else 0 for hand in hands] for board, *hands in rows])
    wins = scores == scores.max(axis=1, keepdims=True)
    return (wins / wins.sum(axis=1, keepdims=True)).tolist(), scores[:, :, None].tolist()


def as_lists(judged):
    return judged.shares.tolist(), judged.scores.tolist()


def shares_by_showdown(game, hands, board="", **options):
    players = {str(seat): hand for seat, hand in enumerate(hands) if hand}
    shares = rh.showdown(game, players, board, **options).shares
    return [float(shares.get(str(seat), 0)) for seat in range(len(hands))]


@pytest.mark.parametrize("form", FORMS)
def test_every_form(form, expected):
    assert as_lists(rh.showdown_many("holdem", list(map(FORMS[form], SEATS)), FORMS[form](BOARDS))) == expected


@pytest.mark.parametrize("dtype", ["u1", "i2", ">i4", "i8"])
@pytest.mark.parametrize("order", ["C", "F"])
def test_one_array_on_every_kernel(kernel, dtype, order, expected):
    judged = rh.showdown_many("holdem", np.stack(SEATS, axis=1).astype(dtype, order), board=BOARDS)
    assert as_lists(judged) == expected
    assert (judged.shares.dtype, judged.scores.dtype, judged.parts) == (np.float64, np.uint32, ("high",))


def test_omaha_agrees_with_phevaluator(kernel):
    evaluate = pytest.importorskip("phevaluator").evaluate_omaha_cards
    cards = dealt(1500, 17)
    players, boards = cards[:, 5:].reshape(-1, 3, 4), cards[:, :5]
    ranks = np.array([[evaluate(*row[:5], *row[at : at + 4]) for at in (5, 9, 13)] for row in cards.tolist()])
    judged = rh.showdown_many("omaha", players, boards)
    assert rh.to_cactus_kev(judged.scores.ravel()).tolist() == ranks.ravel().tolist()
    assert ((judged.shares > 0) == (ranks == ranks.min(axis=1, keepdims=True))).all()


@pytest.mark.parametrize("form", [*ID_FORMS, *TEXT_FORMS])
def test_down_cards_are_known_from_order_or_parentheses(form):
    seats = np.split(dealt(40, 21), 3, axis=1)
    written = [["({} {}) {} {} {} {} ({})".format(*text.split()) for text in texts(seat)] for seat in seats]
    players = map(ID_FORMS[form], seats) if form in ID_FORMS else map(TEXT_FORMS[form], written)
    judged = rh.showdown_many("chicago", list(players))
    assert judged.parts == ("high", "spade")
    assert judged.shares.tolist() == [shares_by_showdown("chicago", hands) for hands in zip(*written, strict=True)]


@pytest.mark.parametrize(
    ("game", "rows", "board"),
    [
        ("kenosha-open+hi-lo", [["(2c 3d) 9h", "(Ac 4d) 5h (Kd)"], ["(2c 3d) 9h 8c 7c", "(Ac 4d) 5h Kd Ks"]], ""),
        ("no-peek+harem", [["Kc Kd 2c 3d 7h (Qs 9d)", "Ac Ad 4c 5d 8h 9c Td"]], ""),
        ("no-peek", [["Kc Kd (?? ?? ?? ?? ??)", "Ac 2d 4c 5d 8h 9c Td"]], ""),
        ("no-peek", [["Kc Kd 2c 3d 7h (Ks 9d)", "Ac Ad 4c 5d 8h 9c Td"]], ""),
        ("no-peek", [["(Kc Kd 2c 3d 7h Ks 9d)", "Ac Ad (4c 5d 8h 9c Td)"]], ""),
        ("rollercoaster", [["Kc", "Kd"], ["Kc 2d", "Ac 3d"], ["Kc 2d 2h", "Ac 3d 4d"], ["Kc", "Ad"]], ""),
        ("rollercoaster+cards=1", [["Kc", "Kd"], ["Kc", "Ad"]], ""),
        ("rohr", [["(As Kd) 7c", "(2s 2d) 9h", ""]], "Ah"),
        ("rohr", [["(As Kd) 7c", "(2s 2d) 9h", "", "(3c 3d) Ah"]], ""),
        ("chicago", [["(As Kd) 7c 8c 9d 2s", "(Ks 2d) 2h 3h 4c Jd"]], "2c"),
        ("punjab-5", [["As", "", "2d", "Ad"]], "Ah 9c 4d"),
        ("holdem+jokers=2", [["Jk 2d", "Jk As"], ["Jk Jk", "As Ad"]], BOARD),
        ("holdem+jokers=2", [["4d 2d", "Jk As"]], "Jk 7d 9h Js 3s"),
    ],
)  # fmt: skip
def test_as_showdown_gives_it(game, rows, board):
    judged = rh.showdown_many(game, list(zip(*rows, strict=True)), board)
    assert judged.shares.tolist() == [shares_by_showdown(game, hands, board) for hands in rows]


def test_one_text_stands_for_every_row():
    judged = rh.showdown_many("holdem", ["As Ad", ["Kc Kd", "7c 7h", "Ac Ah"]], BOARD)
    assert judged.shares.tolist() == [[1, 0], [0, 1], [0.5, 0.5]]
    assert rh.showdown_many("holdem", ["As Ad", "2d Kd"], BOARD, wild="deuces").shares.tolist() == [[0, 1]]


def test_the_last_hand_left_takes_the_pot_and_is_scored_only_if_it_is_whole():
    judged = rh.showdown_many("holdem+mutany", [["As Ad", "", "?? ??"], ["", "Kd", ""]], BOARD)
    assert judged.shares.tolist() == [[1, 0], [0, 1], [1, 0]]
    assert judged.scores[:, :, 0].tolist() == [[rh.score(f"As Ad {BOARD}"), 0], [0, 0], [0, 0]]


def test_a_matched_pot_stays_when_everyone_is_out():
    assert rh.showdown_many("rollercoaster", [["", "As"], ["", ""]]).shares.tolist() == [[0, 0], [1, 0]]


def test_no_rows():
    judged = rh.showdown_many("omaha-hi-lo", np.empty((0, 3, 4), np.uint8), np.empty((0, 5), np.uint8))
    assert (judged.shares.shape, judged.scores.shape) == ((0, 3), (0, 3, 2))


STUD = "(As Kd) 7c 8c 9d 2s (3h)", "(Ks Qd) 7d 8d 9s 2h (4h)"
TURNED = "Kc Kd 2c 3d 7h Qs 9d", "Ac Ad 4c 5d 8h 9c Td"


@pytest.mark.parametrize(
    ("game", "good", "board", "wrong", "message"),
    [
        ("holdem", ("As Ad", "Kc Kd"), BOARD, "Kc Zz", "seat 1: unknown card 'Zz'"),
        ("holdem", ("As Ad", "Kc Kd"), BOARD, "Kc Kc", "seat 1: card Kc is repeated"),
        ("holdem", ("As Ad", "Kc Kd"), BOARD, "Kc As", "card As is repeated: it is in both seat 0 and seat 1"),
        ("holdem", ("As Ad", "Kc Kd"), BOARD, "Kc 2c", "card 2c is repeated: it is in both seat 1 and the board"),
        ("holdem", ("As Ad", "Kc Kd"), BOARD, "Kc", "seat 1 has 1 card, but holdem takes 2"),
        ("holdem", ("As Ad", "Kc Kd"), BOARD, "Kc ??", "seat 1 has an unknown card"),
        ("holdem", ("As Ad", "Kc Kd"), BOARD, "Kc Jk", "seat 1 has a joker"),
        ("holdem", ("As Ad", "Kc Kd"), BOARD, None, "seat 1: the hand is missing"),
        ("holdem", ("As Ad", "Kc Kd"), BOARD, [44, 54], "seat 1: card id 54"),
        ("holdem", ("", "Kc Kd"), BOARD, "", "every hand is empty"),
        ("holdem+jokers=1", ("As Jk", "Kc Kd"), BOARD, "Kc Jk", "seat 1 has a joker"),
        ("holdem+jokers=2", ("As Jk", "Kc Kd"), BOARD, "Jk Jk", "seat 1: card Jk comes three times"),
        ("short-deck", ("As Ad", "Kc Kd"), "", "Kc 2d", "seat 1 has the 2d"),
        ("chicago", STUD, "", "Ks Qd 7d 8d 9s 2h 4h", "chicago needs to know which of seat 1's cards are down"),
        ("chicago", STUD, "", "(Ks Qd) 7d 8d 9s 2h 4h", "seat 1 has 2 down"),
        ("kenosha", ("As Ad", "Kc Kd"), "", "Kc Kd Ks", "seat 0 has 2 cards and seat 1 has 3"),
        ("no-peek+harem", TURNED, "", "4c (Ac Ad 5d 8h 9c Td)", "seat 1 is behind with cards left to turn"),
        ("no-peek", TURNED, "", "4c (?? Ad 5d 8h 9c Td)", "seat 1 is behind with cards left to turn"),
    ],
)
def test_the_first_bad_row_and_its_seat_are_named(game, good, board, wrong, message):
    second = [good[1]] * 300 + [wrong, "Zz"]
    with pytest.raises(rh.PokerError, match=f"^row 300: {message}") as caught:
        rh.showdown_many(game, [good[0], second], board)
    assert caught.value.row == 300


@pytest.mark.parametrize(
    ("game", "players", "board", "message"),
    [
        ("holdem", "As Ad", None, "players is 'As Ad'"),
        ("holdem", {"ann": ["As Ad"]}, None, "players is"),
        ("holdem", CARDS, None, r"players has shape \(300, 11\)"),
        ("holdem", [], None, "there are no players"),
        ("holdem", [["As Ad"]], None, "too few players"),
        ("holdem", [""] * 60, None, "too many players"),
        ("holdem", [["As Ad"], []], None, "seat 1 has 0 rows, but seat 0 has 1"),
        ("holdem", SEATS, BOARDS[1:], "the board has 299 rows"),
        ("holdem", [SEATS[0], 7], None, "seat 1: 7 is not a batch of hands"),
        ("holdem", ["As Ad", "Kc Kd"], "2c 3c", "row 0: the board has 2 cards, but holdem takes 0, 3, 4 or 5"),
        ("omaha", ["As Ad 2c 3c", "Kc Kd 4c 5c"], None, "row 0: the board has 0 cards"),
        ("chicago", [rh.to_masks([hand]) for hand in STUD], None, "a mask cannot say"),
        ("holdum", SEATS, None, "did you mean 'holdem'"),
    ],
)
def test_bad_arguments(game, players, board, message):
    with pytest.raises(rh.PokerError, match=message):
        rh.showdown_many(game, players, board)


def test_threads_agree_and_find_the_first_fault():
    players, boards = holdem(70_000)
    one, many = (rh.showdown_many("holdem", players, boards, threads=threads) for threads in (1, 4))
    assert np.array_equal(one.shares, many.shares)
    assert np.array_equal(one.scores[:, 5, 0], rh.score_many(np.hstack([players[:, 5], boards])))
    assert np.array_equal(one.scores, many.scores)
    players[40_001, 3, 0], players[69_000, 1, 0] = PAD, 99
    with pytest.raises(rh.CardError, match=r"^row 40001: seat 3 has 1 card"):
        rh.showdown_many("holdem", players, boards, threads=4)


def test_random_sit_outs_need_few_validations(monkeypatch):
    players, boards = holdem(40_000, seats=20)
    players[:, 1:][np.random.default_rng(0).random((40_000, 19)) < 0.5] = PAD
    calls, validate_row = [], counts.validate_row
    monkeypatch.setattr(counts, "validate_row", lambda *given: calls.append(given) or validate_row(*given))
    judged = rh.showdown_many("holdem", players, boards, threads=1)
    assert len(calls) <= 20
    assert np.allclose(judged.shares.sum(axis=1), 1)
    assert not judged.shares[players[:, :, 0] == PAD].any()


def repeated(rows):
    players, boards = holdem(1)
    return np.broadcast_to(players.astype(int), (rows, 6, 2)), np.broadcast_to(boards, (rows, 5))


def test_memory_is_the_output_and_a_few_megabytes():
    tracemalloc.start()
    judged = rh.showdown_many("holdem", *repeated(300_000), threads=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < judged.shares.nbytes + judged.scores.nbytes + 3e6


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_the_work(monkeypatch, threads):
    slices, turns, check = [], count(), counts.Checker.check

    def interrupted(checker, piles):
        slices.append(piles.rows)
        if next(turns) == 0:
            _thread.interrupt_main()
        return check(checker, piles)

    monkeypatch.setattr(counts.Checker, "check", interrupted)
    with pytest.raises(KeyboardInterrupt):
        rh.showdown_many("holdem", *repeated(3_000_000), threads=threads)
    assert sum(slices) < 3_000_000


def test_masks_are_judged_without_raising():
    def masks(*rows):
        return np.array([[reference.mask(reference.ids(hand)) for hand in row] for row in rows], np.uint64).T

    up = masks(["Kc", "Kd"], ["Kc", "Kc"], ["Kc", "Ad"], ["Kc", "Ad 2d"], ["Kc 3d", "Ad 2d"])
    piles = Piles(np.ascontiguousarray(np.vstack([up, np.zeros_like(up[:1])])), None, seats=2, sides=1)
    scores, _, winners = found = Verdicts.blank(5, 2, 1, shares=False, winners=True)
    bad = judge_piles(counts.Checker(rh.game("rollercoaster"), alone=False), piles, found)
    assert bad.tolist() == [False, True, False, True, False]
    assert winners[~bad].tolist() == [[0], [0b10], [0b10]]
    assert scores[4, :, 0].tolist() == [rh.score("Kc 3d", "ace-to-five"), rh.score("Ad 2d", "ace-to-five")]


@pytest.mark.parametrize("game", ["chicago", "seven-card-stud"])
def test_whole_tiles_of_ids_agree_with_lists(kernel, game):
    players = dealt(1100, 21).reshape(-1, 3, 7)
    players[300, 1] = PAD
    padded = np.insert(players, 1, PAD, axis=2)
    by_lists = rh.showdown_many(game, [lists(players[:, seat]) for seat in range(3)])
    assert rh.showdown_many(game, players) == rh.showdown_many(game, padded) == by_lists


@pytest.mark.parametrize("wrong", [PAD, 254, 54, 52, "own", "rival's"])
def test_a_fault_inside_a_whole_tile(kernel, wrong):
    players = dealt(1100, 21).reshape(-1, 3, 7)
    players[600, 2, 6] = {"own": players[600, 2, 3], "rival's": players[600, 0, 3]}.get(wrong, wrong)
    with pytest.raises(rh.CardError, match=r"^row 600: .*seat 2"):
        rh.showdown_many("chicago", players)


@pytest.mark.parametrize("spec", ["no-peek", "no-peek+harem", "no-peek+hand-to-win=two pair", "night-baseball"])
def test_no_peek_ends_as_in_one_deal_wherever_the_turning_stopped(spec):
    rng, ended = random.Random(spec), 0
    for row in texts(dealt(100, 21)):
        cards, hands = row.split(), []
        for seat in range(3):
            turned, hand = rng.choice([0, 2, 5, 7, 7, 7]), cards[7 * seat :][:7]
            rest = ["??"] * (7 - turned) if turned and rng.random() < 0.2 else hand[turned:]
            hands.append(" ".join(hand[:turned]) + (f" ({' '.join(rest)})" if rest else ""))
        try:
            shares = rh.showdown(spec, {f"seat {seat}": hand for seat, hand in enumerate(hands)}).shares
        except rh.CardError as refusal:
            with pytest.raises(rh.CardError, match=re.escape(str(refusal))):
                rh.showdown_many(spec, [[hand] for hand in hands])
        else:
            ended += 1
            many = rh.showdown_many(spec, [[hand] for hand in hands])
            assert many.shares[0] == pytest.approx(list(map(float, shares.values()))), hands
    assert 10 < ended < 100
