"""Arrow's readers, and its arrays as text. Import this only where pyarrow is known to be installed."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from rankhands import _columns
from rankhands._base.ids import PAD, TEXTS
from rankhands._batch.sheet import Style, texts_of
from rankhands._columns import Texts


def texts_in(array: Any) -> Texts:
    """The values of any array as text."""
    if isinstance(texts := _columns.from_array(*array.__arrow_c_array__()), Texts):
        return texts
    try:
        return texts_in(array.cast(pa.large_string()))
    except pa.ArrowException:  # Lists, structures and bytes that are not text.
        values = array.to_pylist()
        return texts_in(pa.array([None if value is None else _written(value) for value in values], pa.large_string()))


def _is_list(kind: Any) -> bool:
    return bool(pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind))


def _is_text(kind: Any) -> bool:
    return str(kind.value_type if pa.types.is_dictionary(kind) else kind) in ("string", "large_string", "string_view")


def is_number_list(kind: Any) -> bool:
    """Whether a type is a list of whole numbers, which may be ids."""
    return _is_list(kind) and bool(pa.types.is_integer(kind.value_type))


def may_hold_cards(kind: Any) -> bool:
    """Whether a type can hold cards that nobody has pointed out: as text, as bytes, or as a list."""
    if _is_list(kind):
        return _is_text(kind.value_type) or is_number_list(kind)
    return _is_text(kind) or (not pa.types.is_nested(kind) and "binary" in str(kind))


def cards_in(array: Any) -> Texts:
    """The values of any array as the text of cards, or of their ids, suits or ranks."""
    kind = array.type
    if may_hold_cards(kind):
        return texts_in(_joined(array) if _is_list(kind) else array)
    numbers = kind.value_type if pa.types.is_dictionary(kind) else kind
    if pa.types.is_integer(numbers) or pa.types.is_floating(numbers):
        return texts_in(array)
    return texts_of([None] * len(array))


def _joined(lists: Any) -> Any:
    """Lists of cards, or of ids, as one text each."""
    from pyarrow import compute

    lists = lists.cast(pa.list_(lists.type.value_type))
    first, last = (lists.offsets[end].as_py() for end in (0, -1))  # A slice still has all the values of the whole.
    cards = lists.values.slice(first, last - first).cast(pa.string())
    if pa.types.is_integer(lists.type.value_type):
        known = compute.index_in(cards, pa.array([*map(str, range(len(TEXTS))), str(PAD)]))
        cards = compute.coalesce(pa.array([*TEXTS, ""]).take(known), cards)
    offsets = numbers_array(np.asarray(lists.offsets) - np.int32(first))
    return compute.binary_join(pa.ListArray.from_arrays(offsets, cards.fill_null("null")), ",")


def weight_of(array: Any) -> int:
    """About how many bytes an array takes once each row's value is written out, however often it is repeated."""
    kind = array.type
    if pa.types.is_dictionary(kind):
        words = array.dictionary
        return len(array) * (4 + (_longest(words) if str(words.type) in ("string", "large_string") else 8))
    if str(kind) in ("string_view", "binary_view") and len(array):  # A view is four numbers; the first is its length.
        return int(np.frombuffer(array.buffers()[1], np.int32)[4 * array.offset :: 4][: len(array)].sum())
    if _is_list(kind):
        return 8 * len(array) + weight_of(array.flatten())
    if pa.types.is_struct(kind):
        return sum(map(weight_of, array.flatten()))
    return int(array.nbytes)


def _longest(strings: Any) -> int:
    if not len(strings):
        return 0
    offsets = np.frombuffer(strings.buffers()[1], np.int32 if strings.type == pa.string() else np.int64)
    return int(np.diff(offsets[strings.offset :][: len(strings) + 1]).max())


def as_type(array: Any, kind: Any) -> Any:
    """An array with the same values in another type."""
    try:
        return array if array.type == kind else array.cast(kind)
    except pa.ArrowNotImplementedError:  # Before version 18, pyarrow cannot cast views.
        if pa.types.is_dictionary(array.type) and pa.types.is_dictionary(kind):
            words = as_type(array.dictionary, kind.value_type)
            return pa.DictionaryArray.from_arrays(array.indices.cast(kind.index_type), words, ordered=kind.ordered)
        return pa.array(array.to_pylist(), kind)


def without_views(field: Any) -> Any:
    """A field with plain strings for the views that Polars writes, which much of Arrow cannot yet work on."""
    kind = field.type
    if str(kind) in ("string_view", "binary_view"):
        kind = pa.large_string() if str(kind) == "string_view" else pa.large_binary()
    elif pa.types.is_dictionary(kind):
        kind = pa.dictionary(kind.index_type, without_views(pa.field("", kind.value_type)).type, kind.ordered)
    elif pa.types.is_struct(kind):
        kind = pa.struct(map(without_views, kind))
    elif pa.types.is_large_list(kind):
        kind = pa.large_list(without_views(kind.value_field))
    elif _is_list(kind):
        kind = pa.list_(without_views(kind.value_field), getattr(kind, "list_size", -1))
    return field.with_type(kind)


def _written(value: object) -> str:
    def as_text(inner: object) -> str:
        return inner.hex() if isinstance(inner, bytes) else str(inner)

    if isinstance(value, list | tuple | dict):
        return json.dumps(_finite(value), ensure_ascii=False, default=as_text)
    return as_text(value)


def _finite(value: object) -> object:
    if isinstance(value, dict):
        return {key: _finite(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(inner) for inner in value]
    return None if isinstance(value, float) and not np.isfinite(value) else value


def array_of(texts: Texts) -> Any:
    """A column of text as an array of strings."""
    joined = _columns.join([(b"", texts, Style.AS_IS)])
    offsets = np.frombuffer(joined.offsets(), np.int64).astype(np.int32)
    return pa.Array.from_buffers(pa.string(), len(texts), [None, pa.py_buffer(offsets), pa.py_buffer(joined)])


def numbers_array(numbers: NDArray[Any], valid: NDArray[np.bool_] | None = None) -> Any:
    """A NumPy array as Arrow's. `pyarrow.array` would import pandas, which takes longer than most files."""
    bits = None if valid is None or valid.all() else pa.py_buffer(np.packbits(valid, bitorder="little"))
    return pa.Array.from_buffers(pa.from_numpy_dtype(numbers.dtype), len(numbers), [bits, pa.py_buffer(numbers)])


def _whole(column: Any) -> Any:
    return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()


def read_cells(data: bytes, delimiter: str, padded: bool, width: int) -> list[Any] | None:
    """A block of CSV as arrays of strings, or None if Arrow would not read it rightly."""
    from pyarrow import csv

    if (padded and b' "' in data) or data.startswith(b"\xef\xbb\xbf") or delimiter == " ":
        return None
    names = list(map(str, range(width)))
    try:
        table = csv.read_csv(
            pa.BufferReader(data),
            csv.ReadOptions(use_threads=False, block_size=len(data) + 1, column_names=names),
            csv.ParseOptions(delimiter=delimiter, newlines_in_values=True),
            csv.ConvertOptions(check_utf8=False, column_types=dict.fromkeys(names, pa.string())),
        )
    except pa.ArrowInvalid:
        return None
    arrays = list(map(_whole, table.columns))
    if not padded:
        return arrays
    from pyarrow import compute

    return [compute.ascii_ltrim(array, " ") for array in arrays] if b'"' not in data else None


def read_objects(data: bytes, strings: Sequence[str]) -> dict[str, Any] | None:
    """Every key of a block of JSON Lines; None unless each keeps to one type, which for these keys is a string."""
    from pyarrow import json as arrow_json

    try:
        table = arrow_json.read_json(
            pa.BufferReader(data),
            arrow_json.ReadOptions(use_threads=False, block_size=len(data) + 1),
            arrow_json.ParseOptions(explicit_schema=pa.schema([(key, pa.string()) for key in strings])),
        )
        return dict(zip(table.column_names, map(_whole, table.columns), strict=True))
    except (pa.ArrowException, UnicodeError):
        return None
