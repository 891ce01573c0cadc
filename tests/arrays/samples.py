"""Random rows of cards, and every form in which a column of them can be given."""

import numpy as np
import pytest

from tests import reference

PAD = 255


def dealt(rows, cards, seed=0, deck=range(52)):
    """Ids, with no card twice in a row."""
    decks = np.tile(np.array(deck, np.uint8), (rows, 1))
    return np.ascontiguousarray(np.random.default_rng(seed).permuted(decks, axis=1)[:, :cards])


def cut_short(ids, sizes, seed=0):
    """The same rows, each cut to one of these sizes and padded."""
    kept = np.random.default_rng(seed).choice(sizes, (len(ids), 1))
    return np.where(np.arange(ids.shape[1]) < kept, ids, np.uint8(PAD))


def lists(ids):
    return [[card for card in row if card != PAD] for row in ids.tolist()]


def texts(ids):
    return list(map(reference.text, lists(ids)))


def arrow(values, kind):
    pa = pytest.importorskip("pyarrow")
    return pa.array(values[:3] + values, kind(pa))[len(values[:3]) :]


def chunked(values):
    pa = pytest.importorskip("pyarrow")
    whole = pa.array(values)
    return pa.chunked_array([whole[:5], whole[5:5], whole[5:]])


def polars(values, kind):
    pl = pytest.importorskip("polars")
    return pl.Series(values, dtype=kind(pl))


def pandas(values, dtype):
    pytest.importorskip("pyarrow")
    return pytest.importorskip("pandas").Series(values, dtype=dtype, index=range(len(values), 0, -1))


def pandas_lists(ids):
    pa, pd = pytest.importorskip("pyarrow"), pytest.importorskip("pandas")
    return pandas(lists(ids), pd.ArrowDtype(pa.list_(pa.int32())))


ID_FORMS = {
    "uint8": lambda ids: ids,
    "int64": lambda ids: ids.astype(np.int64),
    "big-endian": lambda ids: ids.astype(">u2"),
    "fortran": lambda ids: np.asfortranarray(ids, np.int32),
    "backwards": lambda ids: ids[::-1, ::-1].copy()[::-1, ::-1],
    "padded in front": lambda ids: np.pad(ids, ((0, 0), (60, 0)), constant_values=PAD),
    "lists": lists,
    "padded lists": lambda ids: ids.tolist(),
    "bytes": lambda ids: list(map(bytes, lists(ids))),
    "rows of an array": list,
    "arrow lists": lambda ids: arrow(lists(ids), lambda pa: pa.list_(pa.int8())),
    "arrow large lists": lambda ids: arrow(lists(ids), lambda pa: pa.large_list(pa.int64())),
    "arrow fixed lists": lambda ids: arrow(ids.tolist(), lambda pa: pa.list_(pa.uint8(), ids.shape[1])),
    "chunked lists": lambda ids: chunked(lists(ids)),
    "polars lists": lambda ids: polars(lists(ids), lambda pl: pl.List(pl.UInt8)),
    "polars arrays": lambda ids: polars(ids.tolist(), lambda pl: pl.Array(pl.Int16, ids.shape[1])),
    "pandas lists": pandas_lists,
}
TEXT_FORMS = {
    "texts": list,
    "U": lambda values: np.array(values, "U"),
    "S": lambda values: np.array([text.encode() for text in values]),
    "arrow": lambda values: arrow(values, lambda pa: pa.string()),
    "chunked": chunked,
    "polars": lambda values: polars(values, lambda pl: pl.String),
    "pandas objects": lambda values: pandas(values, object),
    "pandas arrow": lambda values: pandas(values, "string[pyarrow]"),
}
if hasattr(np.dtypes, "StringDType"):
    TEXT_FORMS["StringDType"] = lambda values: np.array(values, np.dtypes.StringDType())

ORDERED_FORMS = ID_FORMS | {name: lambda ids, form=form: form(texts(ids)) for name, form in TEXT_FORMS.items()}
ORDERED_FORMS["lists of texts"] = lambda ids: [text.split() for text in texts(ids)]
FORMS = ORDERED_FORMS | {"masks": lambda ids: np.array(list(map(reference.mask, lists(ids))), np.uint64)}
