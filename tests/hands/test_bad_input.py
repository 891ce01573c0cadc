"""Bad input raises a `PokerError` that names the card and the row. It never gets a score."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

import rankhands as rh
from tests import reference
from tests.hands import samples

HANDS = samples.uniform(600, 7)
MASKS = samples.masks(HANDS)
ROWS = [0, 1, 15, 16, 31, 32, 255, 256, 511, 512, 599]


def refusal(function, *args, row=None, **options):
    """The message that refuses a call."""
    with pytest.raises(rh.PokerError) as caught:
        function(*args, **options)
    message = str(caught.value)
    assert message.isprintable()
    if row is not None:
        assert f"row {row}:" in message
        assert caught.value.row == row
    return message


def test_errors_are_value_errors():
    assert issubclass(rh.PokerError, ValueError)
    assert issubclass(rh.CardError, rh.PokerError)
    assert issubclass(rh.UnknownNameError, rh.PokerError)


@pytest.mark.parametrize("function", [rh.score, rh.rank])
@pytest.mark.parametrize(
    ("hand", "named"),
    [
        ("As Ks As", "As"),
        ("As A♠", "As"),
        (["Td", "10d"], "Td"),
        ([51, 0, 51], "As"),
        (bytes([0, 0]), "2c"),
        ("Jk Jk Jk", "(?i)jk|joker"),
        ([52, 52], "(?i)jk|joker"),
        ("As ??", r"\?\?"),
        ("As Xx", "Xx"),
        ([0, 54], "54"),
        ([0, 254], "254"),
        ([0, 256], "256"),
        ([0, -1], "-1"),
        ([0, 2**32], str(2**32)),
        ([0, 2**64 + 1], str(2**64 + 1)),
        (bytes([0, 200]), "200"),
        ([0, 1.0], r"1\.0"),
        ([0, None], "None"),
        ([2, True], "True"),
    ],
)
def test_one_hand_names_the_card(function, hand, named):
    with pytest.raises(rh.PokerError, match=named):
        function(hand)


@pytest.mark.parametrize("function", [rh.score, rh.rank])
@pytest.mark.parametrize(
    "hand",
    [
        "",
        "  ",
        "[]",
        [],
        b"",
        [255],
        None,
        7,
        1.5,
        object(),
        [[0, 1], [2, 3]],
        [10**5000],
        [*range(54), 0],
        "As" * 9999,
    ],
    ids=lambda hand: type(hand).__name__,
)
def test_what_is_no_hand(function, hand):
    assert len(refusal(function, hand)) < 300


@pytest.mark.parametrize("size", [2, 5, 6, 7, 8, 9, 16, 17, 40])
def test_a_repeated_card_is_found_in_any_row_and_columns(kernel, size):
    clean, rng = samples.uniform(600, size), np.random.default_rng(size)
    for row in ROWS * 4:
        hands = clean.copy()
        first, second = rng.choice(size, 2, replace=False)
        hands[row, second] = hands[row, first]
        for function in (rh.score_many, rh.to_masks):
            assert reference.TEXTS[hands[row, first]] in refusal(function, hands, row=row)


@pytest.mark.parametrize("times", [2, 3, 4, 7])
def test_any_card_repeated_any_number_of_times(kernel, times):
    """A kernel that adds bits, or toggles them, could let the repeats carry into another card or cancel."""
    for card in range(54):
        hands = HANDS.copy()
        hands[300] = [card] * times + [(card + 9 + i) % 52 for i in range(7 - times)]
        refusal(rh.score_many, hands, row=300)
        refusal(rh.score_many, hands, wild="deuces", row=300)


@pytest.mark.parametrize("size", [1, 5, 7, 9])
def test_every_byte_that_is_no_card(kernel, size):
    clean = samples.uniform(600, size)
    for bad in range(54, 255):
        hands, row = clean.copy(), ROWS[bad % len(ROWS)]
        hands[row, bad % size] = bad
        assert str(bad) in refusal(rh.score_many, hands, row=row)
        assert str(bad) in refusal(rh.to_masks, hands, row=row)


@pytest.mark.parametrize(
    ("dtype", "bad"),
    [
        *[("i1", -1), ("i1", -128), ("i2", -1), ("i2", 256), ("u2", 511), ("u2", 65535), ("i4", -256), ("i4", 2**16)],
        *[("u4", 2**32 - 1), ("i8", -1), ("i8", 2**32), ("i8", -(2**63)), ("u8", 2**63), ("u8", 2**64 - 1)],
    ],
)
@pytest.mark.parametrize("order", "CF")
def test_a_wide_id_does_not_wrap_round_to_a_card(dtype, bad, order):
    hands = HANDS.astype(dtype, order=order)
    hands[300, 3] = bad
    assert str(bad) in refusal(rh.score_many, hands, row=300)
    assert str(bad) in refusal(rh.to_masks, hands, row=300)


@pytest.mark.parametrize(
    "bit", sorted(set(range(64)) - {reference.mask([card]).bit_length() - 1 for card in range(54)})
)
def test_a_stray_mask_bit(kernel, bit):
    for row in ROWS:
        added, swapped = MASKS.copy(), MASKS.copy()
        added[row] |= np.uint64(1 << bit)
        swapped[row] = reference.mask(HANDS[row, :6]) | 1 << bit  # Still seven bits.
        for masks in (added, swapped):
            for rule in (("high", None), ("high", "deuces"), ("house-low", None), ("badugi", None)):
                assert str(bit) in refusal(rh.score_many, masks, *rule, row=row)


@pytest.mark.parametrize("ranking", reference.RANKINGS)
def test_an_empty_row(kernel, ranking):
    for row in ROWS:
        rows = samples.uniform(600, 7, cards=reference.deck(ranking)).tolist()
        rows[row] = []
        refusal(rh.score_many, samples.padded(rows), ranking, row=row)
        refusal(rh.score_many, samples.masks(rows), ranking, row=row)


@pytest.mark.parametrize(("ranking", "card"), [("short-deck", "2c"), ("short-deck", "5s"), ("badugi", "Jk")])
def test_a_card_outside_the_deck(kernel, ranking, card):
    rows = samples.uniform(600, 7, cards=reference.deck(ranking)).tolist()
    rows[300][2] = reference.ids(card)[0]
    assert card in refusal(rh.score, rows[300], ranking)
    assert card in refusal(rh.rank, rows[300], ranking)
    for hands in (samples.padded(rows), samples.masks(rows), list(map(reference.text, rows))):
        assert card in refusal(rh.score_many, hands, ranking, row=300)


def test_being_wild_does_not_put_a_card_in_the_short_deck():
    assert "2c" in refusal(rh.score, "2c As Ks Qs Js", "short-deck", "deuces")
    assert "2c" in refusal(rh.score_many, ["2c As Ks Qs Js"], "short-deck", "deuces", row=0)


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize("dtype", [np.uint8, np.int32])
def test_the_first_bad_row_of_a_large_batch_is_named(kernel, threads, dtype):
    hands = np.tile(HANDS, (2500, 1)).astype(dtype)
    hands[[1_100_001, 1_100_002, 1_499_999], 0] = 99
    hands[1_100_000, 0] = hands[1_100_000, 1]
    refusal(rh.score_many, hands, threads=threads, row=1_100_000)


@pytest.mark.parametrize("bad", ["As As", "As Xx", "", "As ??", None])
@pytest.mark.parametrize("library", [None, "pandas", "polars", "pyarrow"])
def test_a_bad_text_in_a_column(library, bad):
    column = ["As Ks"] * 300 + [bad, "Zz"]
    if library:
        module = pytest.importorskip(library)
        column = module.chunked_array([column[:9], column[9:]]) if library == "pyarrow" else module.Series(column)
    for function in (rh.score_many, rh.to_masks):
        assert (bad or "")[-2:] in refusal(function, column, row=300)


NO_BATCHES = {
    "floats": HANDS.astype(float),
    "float masks": MASKS.astype(float),
    "booleans": np.array([[True, False]]),
    "complex": HANDS.astype(complex),
    "dates": HANDS.astype("datetime64[s]"),
    "one hand of ids": HANDS[0],
    "one hand of int64 ids": HANDS[0].astype(np.int64),
    "a list of ids": [0, 1, 2, 3, 4],
    "three dimensions": HANDS.reshape(2, 300, 7),
    "no dimensions": np.array(3, dtype=np.uint64),
    "no columns": HANDS[:, :0],
    "one text": "As Ks Qs Js Ts",
    "none": None,
    "a number": 5,
    "floats in lists": [[0.0, 1.0]],
    "hidden cards": np.ma.masked_equal(HANDS, 5),
}


@pytest.mark.parametrize("function", [rh.score_many, rh.to_masks])
@pytest.mark.parametrize("name", NO_BATCHES)
def test_what_is_no_batch(function, name):
    refusal(function, NO_BATCHES[name])


BAD_OUTS = {
    "short": np.zeros(599, np.uint32),
    "long": np.zeros(601, np.uint32),
    "signed": np.zeros(600, np.int32),
    "wide": np.zeros(600, np.uint64),
    "float": np.zeros(600, np.float32),
    "byte-swapped": np.zeros(600, np.dtype(np.uint32).newbyteorder()),
    "two dimensions": np.zeros((600, 1), np.uint32),
    "read-only": np.frombuffer(bytes(2400), np.uint32),
    "a list": [0] * 600,
}


@pytest.mark.parametrize("name", BAD_OUTS)
def test_a_wrong_out(name):
    assert "out" in refusal(rh.score_many, HANDS, out=BAD_OUTS[name])
    assert not np.any(BAD_OUTS[name])


@pytest.mark.parametrize("layout", ["strided", "over the input"])
def test_an_awkward_out_is_filled_rightly_or_refused(kernel, layout):
    masks, expected = MASKS.copy(), rh.score_many(MASKS)
    out = np.zeros(1200, np.uint32)[::2] if layout == "strided" else masks.view(np.uint32)[600:]
    try:
        rh.score_many(masks, out=out)
    except rh.PokerError as error:
        assert "out" in str(error)
    else:
        assert np.array_equal(out, expected)


@pytest.mark.parametrize("threads", [0, -1, 1.5, "2"])
def test_a_wrong_thread_count(threads):
    assert "threads" in refusal(rh.score_many, HANDS, threads=threads)


CALLS = [(rh.score, "As"), (rh.rank, "As"), (rh.score_many, ["As"]), (rh.score_many, [])]


@pytest.mark.parametrize(("function", "first"), [*CALLS, (rh.categories, [1])])
def test_an_unknown_ranking(function, first):
    message = refusal(function, first, ranking="ace-to-fiv")
    assert "'ace-to-fiv'" in message and "'ace-to-five'" in message
    for ranking in ("", 3, ["high"]):
        refusal(function, first, ranking=ranking)


@pytest.mark.parametrize(("function", "first"), CALLS)
def test_a_wrong_wild(function, first):
    assert "deuces" in refusal(function, first, wild="dueces")
    assert "badugi" in refusal(function, first, ranking="badugi", wild="deuces")


@pytest.mark.parametrize("function", [rh.categories, rh.to_cactus_kev])
@pytest.mark.parametrize("bad", [-1, 15 << 26, 2**32 - 1, 2**32 + 47])
def test_a_number_that_is_no_score(function, bad):
    refusal(function, np.array([rh.score("As Ks Qs Js Ts"), bad]), row=1)


@pytest.mark.parametrize("function", [rh.categories, rh.to_cactus_kev])
@pytest.mark.parametrize("scores", [[47.0], ["47"], None])
def test_scores_are_integers(function, scores):
    refusal(function, scores)


@pytest.mark.parametrize("hand", ["As Ah Ad Ac Jk", "As Ah Ad Ac", "As"])
def test_a_hand_with_no_place_on_the_cactus_kev_scale(hand):
    refusal(rh.to_cactus_kev, rh.score_many(["As Ks Qs Js Ts", hand]), row=1)


@settings(max_examples=200)
@given(arrays.arrays(np.uint8, arrays.array_shapes(min_dims=2, max_dims=2, max_side=9), elements=st.integers(0, 255)))
def test_any_bytes_are_scored_rightly_or_refused_at_the_first_bad_row(hands):
    rows = [[card for card in row if card != samples.PAD] for row in hands.tolist()]
    bad = [i for i, row in enumerate(rows) if not row or max(row) > 53 or len(set(row)) < len(row)]
    if bad:
        refusal(rh.score_many, hands, row=bad[0])
    else:
        assert rh.score_many(hands).tolist() == list(map(reference.score, rows))
