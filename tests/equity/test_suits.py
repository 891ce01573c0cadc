"""`boards` and `canonical`, against published counts (Waugh, 2013) and against trying all 24 renamings."""

from collections import Counter
from itertools import combinations, permutations
from math import comb

import numpy as np
import pytest

import rankhands as rh


def least_renaming(*piles):
    return min(
        tuple(tuple(sorted(card - card % 4 + suits[card % 4] for card in pile)) for pile in piles)
        for suits in permutations(range(4))
    )


@pytest.mark.parametrize(("cards", "classes"), [(1, 13), (2, 169), (3, 1_755), (4, 16_432), (5, 134_459)])
def test_boards_come_in_the_published_numbers(cards, classes):
    ids, counts = rh.boards(cards)
    assert (ids.shape, ids.dtype, counts.sum()) == ((classes, cards), np.uint8, comb(52, cards))
    assert np.array_equal(rh.canonical("", board=ids)[1], ids)


def test_each_flop_stands_for_as_many_as_are_like_it():
    ids, counts = rh.boards(3)
    expected = Counter(least_renaming(flop) for flop in combinations(range(52), 3))
    assert {least_renaming(flop): count for flop, count in zip(ids.tolist(), counts, strict=True)} == expected
    assert rh.to_text(ids[[0, -1]]).tolist() == ["As Ah Ad", "2s 2h 2d"]


def test_two_cards_and_a_flop_come_in_the_published_number():
    holes, flops = rh.to_masks(list(combinations(range(52), 2))), rh.to_masks(rh.boards(3)[0])
    flop, hole = ((flops[:, None] & holes) == 0).nonzero()
    rows = np.zeros((len(flop), 8), np.uint8)
    rows[:, :5] = np.hstack(rh.canonical(holes[hole], board=flops[flop]))
    keys = np.sort(rows.view(np.uint64).ravel())
    assert 1 + np.count_nonzero(np.diff(keys)) == 1_286_792


def test_a_row_is_only_renamed_and_every_renaming_gives_the_same():
    random = np.random.default_rng(1)
    cards = np.array([random.permutation(20)[:8] for _ in range(300)])
    hands, boards = rh.canonical(cards[:, :4], board=cards[:, 4:])
    for row, hand, board in zip(cards.tolist(), hands.tolist(), boards.tolist(), strict=True):
        assert least_renaming(hand, board) == least_renaming(row[:4], row[4:])
    for suits in permutations(range(4)):
        renamed = cards - cards % 4 + np.array(suits)[cards % 4]
        again = rh.canonical(renamed[:, 3::-1], board=renamed[:, 4:])
        assert np.array_equal(np.hstack(again), np.hstack([hands, boards]))


def test_rows_may_differ_in_length_and_hold_jokers():
    hands, boards = rh.canonical(["2c Kh", "Jk 3d 4d", ""], board=["", "Ac 5d 6c", "7h"])
    assert rh.to_text(hands).tolist() == ["Ks 2h", "Jk 4h 3h", ""]
    assert rh.to_text(boards).tolist() == ["", "As 6s 5h", "7s"]
    assert [ids.shape for ids in rh.canonical(np.empty((0, 2), np.uint8))] == [(0, 0), (0, 0)]


@pytest.mark.parametrize(("hand", "words"), [("As Kd", "As"), ("Kd ??", "unknown"), ("Kd Xx", "Xx")])
def test_a_bad_row_is_named(hand, words):
    with pytest.raises(rh.CardError, match=f"row 1.*{words}"):
        rh.canonical(["2c 2d", hand], board="As 7h 8h")


@pytest.mark.parametrize("cards", [0, 6, "3", 2.5, None])
def test_a_board_has_one_to_five_cards(cards):
    with pytest.raises(rh.PokerError, match="1 to 5 cards"):
        rh.boards(cards)
