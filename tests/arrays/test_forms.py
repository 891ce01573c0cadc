"""`to_ids` and `to_text`, and the reading of every form."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rankhands as rh
from tests import reference
from tests.arrays.samples import FORMS, ORDERED_FORMS, PAD, TEXT_FORMS, cut_short, dealt, lists, texts

RAGGED = cut_short(dealt(600, 7), range(8))
LISTS = [name for name in FORMS if name.split()[0] in ("arrow", "chunked", "polars", "pandas") and " lists" in name]


@pytest.mark.parametrize("form", ORDERED_FORMS)
def test_cards_keep_their_order(form):
    column = ORDERED_FORMS[form](RAGGED)
    ids = rh.to_ids(column)
    assert ids.dtype == np.uint8
    assert ids.tolist() == RAGGED.tolist()
    assert rh.to_text(column).tolist() == texts(RAGGED)


@given(st.lists(st.sets(st.integers(0, 53)), max_size=5))
def test_a_mask_is_written_highest_first(hands):
    masks, ordered = np.array(list(map(reference.mask, hands)), np.uint64), [sorted(hand)[::-1] for hand in hands]
    assert lists(rh.to_ids(masks)) == ordered
    assert rh.to_ids(masks).shape == (len(hands), max(map(len, hands), default=0))
    assert rh.to_text(masks).tolist() == list(map(reference.text, ordered))


@pytest.mark.parametrize("form", TEXT_FORMS)
def test_text_keeps_its_parentheses(form):
    column = TEXT_FORMS[form](["(ahkd)7c 10♠(3h)", "", "joker, Jk", "(2c) (3c) 4c"])
    assert rh.to_text(column).tolist() == ["(Ah Kd) 7c Ts (3h)", "", "Jk Jk", "(2c 3c) 4c"]
    assert lists(rh.to_ids(column)) == [[50, 45, 20, 35, 6], [], [52, 53], [0, 4, 8]]


def test_the_longest_hand_may_come_last():
    hands = ["As"] * 40_000 + ["2c 3c 4c"]
    assert rh.to_ids(hands, threads=2)[[0, -1]].tolist() == [[51, PAD, PAD], [0, 4, 8]]
    assert rh.to_text(hands, threads=2).tolist() == hands


@pytest.mark.parametrize("convert", [rh.to_ids, rh.to_text])
@pytest.mark.parametrize(
    ("hands", "message"),
    [
        (["As", "As Zz"], "unknown card 'Zz'"),
        (["As", "As ??"], r"\?\? is an unknown card"),
        (["As", None], "the hand is missing"),
        (["As", "\ud800"], "unknown card"),
        ([[1], [1, 1]], "card 2d is repeated"),
        ([[1], [254]], "card id 254"),
        ([[1], [True]], "True is not a card"),
        (np.array([[1], [254]], np.uint8), "card id 254"),
        (np.array([[1], [-1]], np.int8), "card id -1"),
        (np.array([[1], [256]]), "card id 256"),
        (np.array([1, 1 << 63], np.uint64), "bit 63"),
    ],
)
def test_a_bad_row_is_named(convert, hands, message):
    with pytest.raises(rh.CardError, match=f"^row 1: {message}") as caught:
        convert(hands)
    assert caught.value.row == 1


@pytest.mark.parametrize("form", FORMS)
def test_score_many_reads_hands_of_mixed_sizes(form):
    hands = cut_short(dealt(600, 7), [1, 5, 7])
    assert rh.score_many(FORMS[form](hands)).tolist() == [rh.score(hand) for hand in lists(hands)]


@pytest.mark.parametrize("form", LISTS)
def test_no_object_is_made_for_a_list(form):
    column = FORMS[form](cut_short(dealt(5000, 7), [5, 7]))
    rh.score_many(column)
    tracemalloc.start()
    rh.score_many(column)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5000 * (4 + 7) + 20_000


@pytest.mark.parametrize("read", [rh.score_many, rh.to_masks, rh.to_ids, rh.best_five])
@pytest.mark.parametrize("library", ["pyarrow", "polars"])
@pytest.mark.parametrize(
    ("wrong", "message"),
    [(None, "the hand is missing"), ([3, None], "None is not a card"), ([-1], "card id -1"), ([256], "card id 256")],
)
def test_a_fault_in_a_list_is_blamed_on_its_own_row(read, library, wrong, message):
    module, hands = pytest.importorskip(library), lists(cut_short(dealt(600, 7), [5, 7]))
    hands[401], hands[500] = wrong, None
    column = module.array(hands) if library == "pyarrow" else module.Series(hands)
    assert len(read(column[1:400])) == 399
    with pytest.raises(rh.CardError, match=f"^row 400: {message}") as caught:
        read(column[1:])
    assert caught.value.row == 400


def test_long_lists():
    pa = pytest.importorskip("pyarrow")
    hands = [list(range(54)), [PAD] * 70 + [51], list(range(17))]
    assert lists(rh.to_ids(pa.array(hands))) == [hands[0], [51], hands[2]]
    with pytest.raises(rh.CardError, match="row 1: card 2c is repeated"):
        rh.score_many(pa.array([[1], [*range(54), 0]]))
