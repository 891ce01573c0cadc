"""Parquet, through Arrow. Columns keep their types."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import pyarrow as pa
from pyarrow import parquet

from rankhands._base.errors import PokerError
from rankhands._base.ids import PAD, TEXTS
from rankhands._base.text import Source
from rankhands._batch.arrays import texts_in
from rankhands._batch.sheet import SAMPLE_ROWS, Chunk, Sheet, Style, check_width, sample_of, texts_of
from rankhands._columns import Texts

_CHUNK_BYTES = 1 << 23
_CHUNK_ROWS = 1 << 17


def _is_list(kind: Any) -> bool:
    return bool(pa.types.is_list(kind) or pa.types.is_large_list(kind) or pa.types.is_fixed_size_list(kind))


def _is_text(kind: Any) -> bool:
    return str(kind.value_type if pa.types.is_dictionary(kind) else kind) in ("string", "large_string", "string_view")


class _Batch(Chunk):
    def __init__(self, arrays: dict[int, Any], rows: int, first: int) -> None:
        super().__init__(rows)
        self._arrays, self._first = arrays, first

    def texts(self, column: int) -> Texts:
        with _reading():
            self._arrays[column].validate(full=True)
            return texts_in(self._arrays[column])

    def cards(self, column: int) -> Texts:
        array = self._arrays[column]
        if _is_list(array.type) and (_is_text(array.type.value_type) or pa.types.is_integer(array.type.value_type)):
            return texts_in(_joined(array))
        if _is_text(array.type) or pa.types.is_integer(array.type) or pa.types.is_floating(array.type):
            return texts_in(array)
        return self.texts(column) if "binary" in str(array.type) else texts_of([None] * self.rows)

    def json(self, column: int) -> tuple[Texts, Style]:
        array = self._arrays[column]
        if pa.types.is_floating(array.type):
            from pyarrow import compute

            array = array.cast(pa.float32()) if pa.types.is_float16(array.type) else array
            return texts_in(compute.if_else(compute.is_finite(array), array, None)), Style.JSON_VALUE
        is_value = any(test(array.type) for test in (pa.types.is_integer, pa.types.is_boolean, pa.types.is_nested))
        return self.texts(column), Style.JSON_VALUE if is_value else Style.JSON_STRING

    def arrow(self, column: int) -> Any:
        return self._arrays[column]

    def place(self, row: int) -> str:
        return f"row {self._first + row}"


def _joined(lists: Any) -> Any:
    """Lists of cards, or of ids, as one text each."""
    from pyarrow import compute

    lists = lists.cast(pa.list_(lists.type.value_type))
    cards = lists.values.cast(pa.string())
    if pa.types.is_integer(lists.type.value_type):
        known = compute.index_in(cards, pa.array([*map(str, range(len(TEXTS))), str(PAD)]))
        cards = compute.coalesce(pa.array([*TEXTS, ""]).take(known), cards)
    return compute.binary_join(pa.ListArray.from_arrays(lists.offsets, cards.fill_null("null")), ",")


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, UnicodeError, OverflowError) as error:
        raise PokerError(f"the Parquet data cannot be read: {error}") from None


def open_parquet(source: Source) -> Sheet:
    """A table that is read a few megabytes at a time, however large its row groups are."""
    with _reading():
        file = parquet.ParquetFile(source.seekable(), buffer_size=1 << 20, pre_buffer=False)
        schema, total = file.schema_arrow, file.metadata.num_rows
        names = list(schema.names)
        size = sum(file.metadata.row_group(group).total_byte_size for group in range(file.num_row_groups))
    check_width(len(names))
    rows = max(1, min(_CHUNK_ROWS, _CHUNK_BYTES // max(1, size // max(1, total), 8 * len(names))))
    done = 0

    def batches(columns: list[int], rows: int) -> Iterator[_Batch]:
        chosen, first = [names[column] for column in columns], 0
        by_name = len(set(names)) == len(names) > len(chosen) and "." not in "".join(chosen)
        with _reading():
            for batch in file.iter_batches(rows, columns=chosen if by_name else None, use_threads=False):
                arrays = {column: batch.column(names[column] if by_name else column) for column in columns}
                yield _Batch(arrays, batch.num_rows, first)
                first += batch.num_rows
            if not first:
                yield _Batch({column: pa.array([], schema.types[column]) for column in columns}, 0, 0)

    def chunks(cards: Collection[int], others: bool) -> Iterator[Callable[[], Chunk]]:
        nonlocal done
        for batch in batches(list(range(len(names))) if others else sorted(cards), rows):
            done += batch.rows
            yield partial(_loaded, batch)

    with _reading():
        sample = sample_of(next(batches(list(range(len(names))), SAMPLE_ROWS)), len(names))
    return Sheet(names, len(names), sample, chunks, lambda: (done, total), schema.metadata)


def _loaded(chunk: Chunk) -> Chunk:
    return chunk
