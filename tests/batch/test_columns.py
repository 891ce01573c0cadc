"""`score_many` on other libraries' columns of text."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rankhands as rh
from tests import reference
from tests.batch.tables import score

pa = pytest.importorskip("pyarrow")
pd = pytest.importorskip("pandas")
pl = pytest.importorskip("polars")

PLAIN = ["As Ks Qs Js Ts", "2c 2d", "7c 7d 7h 9s 9d 2c 3c", "Ah Kh Qh Jh", "Jk 9d"]
TEXTS = ["As Ks Qs Js Ts", "2c2d", "7♣ 7♦ 7♥ 9♠ 9♦ 2♣ 3♣", "Ah Kh Qh Jh ", "🃏 9d"]
SCORES = list(map(score, PLAIN))

COLUMNS = {
    "string": lambda texts: pa.array(texts, pa.string()),
    "large string": lambda texts: pa.array(texts, pa.large_string()),
    "string view": lambda texts: pa.array(texts, pa.string_view()),
    "dictionary": lambda texts: pa.array(texts, pa.string()).dictionary_encode(),
    "null in a dictionary": lambda texts: pa.array(texts, pa.string()).dictionary_encode("encode"),
    "chunked": lambda texts: pa.chunked_array([[], texts[:2], [], texts[2:]], pa.string()),
    "polars": lambda texts: pl.Series(texts, dtype=pl.String),
    "polars categorical": lambda texts: pl.Series(texts, dtype=pl.Categorical),
    "pandas object": lambda texts: pd.Series(texts, dtype=object),
    "pandas python": lambda texts: pd.Series(texts, dtype="string[python]"),
    "pandas arrow": lambda texts: pd.Series(texts, dtype="string[pyarrow]"),
    "pandas index": lambda texts: pd.Index(texts, dtype="string[pyarrow]"),
    "pandas category": lambda texts: pd.Series(texts, dtype="category"),
}
ARRAYS = {
    "U": lambda texts: np.array(texts, "U"),
    "big-endian U": lambda texts: np.array(texts, ">U30"),
    "strided U": lambda texts: np.array(texts, "U").repeat(2)[::2],
    "S": lambda texts: np.array([text.encode() for text in texts], "S"),
}
if hasattr(np.dtypes, "StringDType"):
    COLUMNS["StringDType"] = lambda texts: np.array(texts, np.dtypes.StringDType(na_object=None))
EVERY = COLUMNS | ARRAYS


@pytest.mark.parametrize("kind", EVERY)
@given(st.lists(st.integers(0, len(TEXTS) - 1), max_size=20), st.integers(0, 12))
def test_any_slice(kind, picks, start):
    column = EVERY[kind]([TEXTS[pick] for pick in picks])[start:]
    assert rh.score_many(column).tolist() == [SCORES[pick] for pick in picks[start:]]
    assert rh.to_masks(column).tolist() == [reference.mask(reference.ids(PLAIN[pick])) for pick in picks[start:]]


@pytest.mark.parametrize("kind", EVERY)
def test_the_first_bad_row_is_named_across_threads(kind):
    texts = PLAIN * 20_000
    assert rh.score_many(EVERY[kind](texts), threads=3).tolist() == SCORES * 20_000
    texts[70_001], texts[99_000] = "As Zz", ""
    with pytest.raises(rh.CardError, match="row 70000: unknown card 'Zz'"):
        rh.score_many(EVERY[kind](texts)[1:], threads=3)


@pytest.mark.parametrize("kind", COLUMNS)
def test_nulls_are_refused_by_row(kind):
    column = COLUMNS[kind]([None, *TEXTS * 2, None, "Zz"])
    assert rh.score_many(column[1:11]).tolist() == SCORES * 2
    with pytest.raises(rh.CardError) as caught:
        rh.score_many(column[1:])
    assert caught.value.row == 10


@pytest.mark.parametrize("kind", ["string", "chunked", "polars", "pandas arrow", "pandas category", "U", "S"])
def test_no_object_is_made_for_a_row(kind):
    column, out = EVERY[kind](PLAIN * 4000), np.empty(20_000, np.uint32)
    rh.score_many(column)
    tracemalloc.start()
    rh.score_many(column, out=out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000 * (8 + 20 * (kind == "U")) + 20_000


def test_arrow_memory_is_given_back():
    before = pa.total_allocated_bytes()
    for kind in ("string", "chunked", "dictionary"):
        rh.score_many(COLUMNS[kind](PLAIN * 1000))
    assert pa.total_allocated_bytes() <= before


def test_no_other_library_is_imported():
    script = (
        "import sys, polars, rankhands as rh; rh.score_many(polars.Series(['As Kd']));"
        "sys.exit(bool({'pyarrow', 'pandas'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("dtype", ["i2", "u2", "i4", "u4", "i8", "u8"])
@pytest.mark.parametrize("wrong", [54, 254, 256, 511, -1])
def test_wide_ids_are_never_wrapped(dtype, wrong):
    ids = np.tile(np.array([51, 47, 255, 43, 39, 35], dtype), (1000, 1))
    assert set(rh.score_many(ids).tolist()) == {SCORES[0]}
    ids[777, 2] = np.array(wrong).astype(dtype)
    with pytest.raises(rh.CardError, match=f"row 777: card id {ids[777, 2]} "):
        rh.score_many(ids)
