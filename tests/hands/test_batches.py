"""`score_many`, `to_masks`, `categories` and `to_cactus_kev` on every form of batch."""

import tracemalloc

import numpy as np
import pytest

import rankhands as rh
from tests import reference
from tests.hands import samples

HANDS = samples.uniform(600, 7)
SCORES = [reference.score(hand) for hand in HANDS]
TEXTS = [reference.text(hand) for hand in HANDS]
INTEGER_TYPES = ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", ">u2", ">i4", ">i8"]
# Vectors hold 8, 16 or 32 hands, and a tile holds 256.
LENGTHS = [*range(1, 35), 47, 48, 49, 63, 64, 65, 127, 128, 129, 255, 256, 257, 271, 273, 511, 512, 513]
UNTOUCHED = 0xDEADBEEF


@pytest.mark.parametrize("ranking", reference.RANKINGS)
@pytest.mark.parametrize("size", [2, 5, 7, 9, 17])
def test_every_length_writes_its_own_scores_and_no_more(kernel, ranking, size):
    ids = samples.uniform(max(LENGTHS) + 1, size, cards=reference.deck(ranking))
    for wild in [None] if ranking in reference.BADUGIS else [None, "J,K"]:
        expected = np.array([rh.score(hand, ranking, wild) for hand in ids.tolist()])
        for hands in (ids, rh.to_masks(ids)):
            for length in LENGTHS:
                out = np.full(length + 40, UNTOUCHED, dtype=np.uint32)
                rh.score_many(hands[1 : length + 1], ranking, wild, out=out[1 : length + 1])
                assert np.array_equal(out[1 : length + 1], expected[1 : length + 1])
                assert np.count_nonzero(out == UNTOUCHED) == 40


@pytest.mark.parametrize("odd", ["Jk As Ks 9d 4c 3h 2s", "As Ks Qs Js", "As Ks Qs Js 9s 8s 2s 2h 2d 2c", "Jk"])
@pytest.mark.parametrize("row", [0, 7, 8, 31, 255, 256, 599])
def test_one_unusual_hand_among_ordinary_ones(kernel, odd, row):
    rows, expected = HANDS.tolist(), list(SCORES)
    rows[row] = reference.ids(odd)
    expected[row] = reference.score(rows[row])
    assert rh.score_many(samples.padded(rows)).tolist() == expected
    assert rh.score_many(samples.masks(rows)).tolist() == expected


@pytest.mark.parametrize("width", [8, 9, 16, 54])
def test_padding_may_stand_anywhere_in_a_row(kernel, width):
    rows = np.random.default_rng(width).permuted(samples.padded(HANDS, width), axis=1)
    assert rh.score_many(rows).tolist() == SCORES
    assert rh.score_many(rows.astype(np.int64)).tolist() == SCORES
    assert np.array_equal(rh.to_masks(rows), samples.masks(HANDS))


def unaligned(array):
    return np.frombuffer(b"\0" + array.tobytes(), dtype=array.dtype, offset=1).reshape(array.shape)


LAYOUTS = {
    "rows": np.ascontiguousarray,
    "columns": np.asfortranarray,
    "every other row": lambda array: np.repeat(array, 2, axis=0)[::2],
    "every other item": lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
    "backwards": lambda array: np.flip(np.flip(array).copy()),
    "unaligned and read-only": unaligned,
}


@pytest.mark.parametrize("dtype", INTEGER_TYPES)
def test_ids_of_any_integer_type_and_memory_order(kernel, dtype):
    for name, layout in LAYOUTS.items():
        hands = layout(HANDS.astype(dtype))
        scores = rh.score_many(hands)
        assert scores.dtype == np.uint32
        assert scores.tolist() == SCORES, name
        assert np.array_equal(rh.to_masks(hands), samples.masks(HANDS)), name
        assert np.array_equal(hands, HANDS)


@pytest.mark.parametrize("dtype", ["<u8", ">u8"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_masks_in_any_memory_order(kernel, dtype, layout):
    assert rh.score_many(LAYOUTS[layout](samples.masks(HANDS).astype(dtype))).tolist() == SCORES


def test_some_columns_of_a_wider_array(kernel):
    assert rh.score_many(np.hstack([HANDS, HANDS])[:, :7]).tolist() == SCORES


def test_one_row_broadcast(kernel):
    assert rh.score_many(np.broadcast_to(HANDS[0], (300, 7))).tolist() == SCORES[:1] * 300


@pytest.mark.parametrize("form", [list, tuple, np.array, lambda texts: np.array(texts, dtype=object)])
def test_texts(kernel, form):
    assert rh.score_many(form(TEXTS)).tolist() == SCORES
    assert np.array_equal(rh.to_masks(form(TEXTS)), samples.masks(HANDS))


def test_lists_of_ids():
    assert rh.score_many(HANDS.tolist()).tolist() == SCORES


def test_a_list_of_hands_in_every_form_and_size():
    hands = ["A♠ k♠", ["As", "Kd", "2c"], [0, 1, 2, 3, 52], bytes([51]), "ace of spades, joker, joker"]
    assert rh.score_many(hands).tolist() == [rh.score(hand) for hand in hands]


@pytest.mark.parametrize("dtype", [object, "string[python]", "string[pyarrow]", "category"])
def test_pandas_column(dtype):
    pandas = pytest.importorskip("pandas")
    pytest.importorskip("pyarrow")
    column = pandas.Series(TEXTS, dtype=dtype, index=range(len(TEXTS), 0, -1))
    assert rh.score_many(column).tolist() == SCORES
    assert rh.score_many(column.iloc[5:50]).tolist() == SCORES[5:50]


def test_polars_column():
    polars = pytest.importorskip("polars")
    assert rh.score_many(polars.Series(TEXTS)).tolist() == SCORES
    assert rh.score_many(polars.Series(TEXTS)[5:50]).tolist() == SCORES[5:50]
    assert rh.score_many(polars.Series(TEXTS, dtype=polars.Categorical)).tolist() == SCORES
    assert rh.score_many(polars.Series(samples.masks(HANDS))).tolist() == SCORES


@pytest.mark.parametrize("kind", ["string", "large_string", "string_view"])
def test_arrow_column(kind):
    arrow = pytest.importorskip("pyarrow")
    column = arrow.array(TEXTS, getattr(arrow, kind)())
    assert rh.score_many(column).tolist() == SCORES
    assert rh.score_many(column[5:50]).tolist() == SCORES[5:50]
    assert rh.score_many(arrow.chunked_array([column[:7], column[7:7], column[7:]])).tolist() == SCORES


def test_dictionary_encoded_arrow_column():
    assert rh.score_many(pytest.importorskip("pyarrow").array(TEXTS).dictionary_encode()).tolist() == SCORES


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_data_frame_of_ids(library):
    frame = pytest.importorskip(library).DataFrame({f"card {i}": column for i, column in enumerate(HANDS.T)})
    assert rh.score_many(frame).tolist() == SCORES


@pytest.mark.parametrize("empty", [[], (), np.empty((0, 7), np.uint8), np.empty((0, 5), int), np.empty(0, np.uint64)])
def test_an_empty_batch_gives_an_empty_array(kernel, empty):
    scores, masks = rh.score_many(empty), rh.to_masks(empty)
    assert (scores.shape, scores.dtype) == ((0,), np.uint32)
    assert (masks.shape, masks.dtype) == ((0,), np.uint64)
    assert rh.categories(scores).shape == rh.to_cactus_kev(scores).shape == (0,)


@pytest.mark.parametrize("hands", [HANDS, samples.masks(HANDS), TEXTS, HANDS.astype(int)])
def test_out_is_filled_and_returned(hands):
    out = np.zeros(len(HANDS), dtype=np.uint32)
    assert rh.score_many(hands, out=out) is out
    assert out.tolist() == SCORES


def test_mask_layout(kernel):
    masks = rh.to_masks(np.arange(54).reshape(54, 1))
    assert masks.dtype == np.uint64
    assert masks.tolist() == [1 << ((card & 3) * 16 + (card >> 2)) for card in range(54)]
    assert rh.to_masks(["2c As", "Jk Jk"]).tolist() == [0x1000_0000_0000_0001, 0x0000_0000_2000_2000]
    assert np.array_equal(rh.to_masks(masks), masks)


@pytest.mark.parametrize("form", ["uint8", "masks", "int64", "columns"])
def test_memory_is_the_output_and_a_fixed_amount(form):
    ids = np.tile(HANDS, (3000, 1))
    forms = {"uint8": np.asarray, "masks": rh.to_masks, "int64": np.int64, "columns": np.asfortranarray}
    hands, out = forms[form](ids), np.empty(len(ids), dtype=np.uint32)
    rh.score_many(hands, out=out, threads=2)
    tracemalloc.start()
    try:
        rh.score_many(hands, out=out, threads=2)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < (100_000 if form in ("uint8", "masks") else 4_000_000)


@pytest.mark.parametrize("ranking", reference.RANKINGS)
def test_categories(ranking):
    values = [reference.best(hand, ranking) for hand in samples.hands(ranking, None, (1, 3, 5, 7), each=100)]
    found = rh.categories(np.array([value.score for value in values], dtype=np.uint32), ranking)
    assert found.dtype == np.uint8
    assert found.tolist() == [value.category for value in values]


def test_cactus_kev_scale():
    places = {"As Ks Qs Js Ts": 1, "5s 4s 3s 2s As": 10, "As Ah Ad Ac Ks": 11, "As Kh Qs Js Ts": 1600}
    places |= {"7s 5h 4s 3s 2s": 7462, "Jk Ks Qs Js Ts 2d 2c": 1}
    assert rh.to_cactus_kev(rh.score_many(list(places))).tolist() == list(places.values())
