"""What a Parquet file says of itself, made true of the table with its added columns."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

_OWN_SCHEMAS = (b"org.apache.spark.sql.parquet.row.metadata", b"parquet.avro.schema")
"""Their readers would trust these lists of columns, and so miss the added ones."""
_TEXT_LABELS = {"name": None, "field_name": None, "pandas_type": "unicode", "numpy_type": "object", "metadata": None}


class RangeIndex(NamedTuple):
    """An index that pandas stored as a range, and that is to be written out as a column."""

    column: str
    start: int
    step: int


def for_output(
    metadata: dict[bytes, bytes] | None, taken: Sequence[str], is_one_file: bool, drops_rows: bool
) -> tuple[dict[bytes, bytes], RangeIndex | None]:
    """The metadata to write. Where rows may be dropped, a range no longer gives their labels, and needs a column."""
    kept = {key: value for key, value in (metadata or {}).items() if key not in _OWN_SCHEMAS}
    try:
        frame = json.loads(kept.pop(b"pandas"))
        _label_by_text(frame)
        stored = [each for each in frame["index_columns"] if isinstance(each, dict)]
        index = _as_column(frame, stored[0], taken) if stored and is_one_file and drops_rows else None
        if stored and not is_one_file:
            frame["index_columns"] = []
    except (KeyError, TypeError, ValueError, AttributeError):  # There is none, or none that pandas could read.
        return kept, None
    return kept | {b"pandas": json.dumps(frame).encode()}, index


def _label_by_text(frame: dict[str, Any]) -> None:
    """pandas would turn every name into a number, a date or a tuple, if the input's were: `score` is none of them."""
    levels = frame.get("column_indexes", [])
    if len(levels) > 1 or any(level["pandas_type"] != "unicode" for level in levels):
        frame["column_indexes"] = [_TEXT_LABELS]
        for column in frame["columns"]:
            if column["field_name"] not in frame["index_columns"]:
                column["name"] = column["field_name"]


def _as_column(frame: dict[str, Any], stored: dict[str, Any], taken: Sequence[str]) -> RangeIndex:
    name = stored["name"]
    field = name if isinstance(name, str) and name not in taken else "__index_level_0__"
    frame["index_columns"] = [field]
    frame["columns"].append(
        {"name": name, "field_name": field, "pandas_type": "int64", "numpy_type": "int64", "metadata": None}
    )
    return RangeIndex(field, int(stored["start"]), int(stored["step"]))
