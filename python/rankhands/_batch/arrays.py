"""Arrow's readers, and its arrays as text. Import this only where pyarrow is known to be installed."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from rankhands import _columns
from rankhands._batch.sheet import Style
from rankhands._columns import Texts


def texts_in(array: Any) -> Texts:
    """The values of any array as text."""
    if (texts := _columns.from_array(*array.__arrow_c_array__())) is not None:
        return texts
    try:
        return texts_in(array.cast(pa.large_string()))
    except pa.ArrowException:  # Lists, structures and bytes that are not text.
        values = array.to_pylist()
        return texts_in(pa.array([None if value is None else _written(value) for value in values], pa.large_string()))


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


def read_strings(data: bytes, keys: Sequence[str]) -> list[Any] | None:
    """Some keys of a block of JSON Lines, or None unless they hold only strings and every line can be read."""
    from pyarrow import json as arrow_json

    schema = pa.schema([(key, pa.string()) for key in keys])
    try:
        table = arrow_json.read_json(
            pa.BufferReader(data),
            arrow_json.ReadOptions(use_threads=False, block_size=len(data) + 1),
            arrow_json.ParseOptions(explicit_schema=schema, unexpected_field_behavior="ignore"),
        )
    except pa.ArrowException:
        return None
    return list(map(_whole, table.columns))
