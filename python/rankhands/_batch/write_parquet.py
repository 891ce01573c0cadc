"""Writing Parquet, through Arrow."""

from collections.abc import Sequence
from contextlib import suppress
from typing import IO, Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from pyarrow import parquet

from rankhands._batch.arrays import array_of, numbers_array
from rankhands._batch.pandas_metadata import for_output
from rankhands._batch.results import Coded
from rankhands._batch.sheet import Chunk, Sheet, texts_of, unique_names
from rankhands._batch.writers import Keep, Writer

_GROUP_ROWS = 1 << 17
_GROUP_BYTES = 1 << 23


def _array(chunk: Chunk, column: int) -> Any:
    array = chunk.arrow(column)
    return array_of(chunk.texts(column)) if array is None else array


class ParquetWriter(Writer):
    """Scores are `uint32` and equities `float64`. Added texts are dictionaries: categories, to a data frame."""

    def __init__(
        self,
        file: IO[bytes],
        table: Sheet,
        names: Sequence[str],
        added: Sequence[str],
        cards: Sequence[int],
        skips: bool,
    ) -> None:
        super().__init__(file)
        self._names, self._schema = unique_names(names), table.schema
        metadata = None if table.schema is None else table.schema.metadata
        self._metadata, self._index = for_output(metadata, [*self._names, *added], table.is_one_file, skips)
        self._cards = {self._names[column] for column in cards} if len(cards) < 3 else set()
        self._writer: Any = None
        self._waiting: list[Any] = []
        self._known: dict[int, tuple[int, list[tuple[NDArray[Any], Any]]]] = {}

    def _values(self, coded: Coded) -> list[tuple[NDArray[Any], Any]]:
        """For each column, the score of each entry, or its place among the column's different texts, and those."""
        count, known = self._known.get(coded.shared, (-1, [])) if coded.shared is not None else (-1, [])
        if count >= len(coded.entries):
            return known
        known = []
        for place in range(len(coded.names)):
            values = [entry[place] for entry in coded.entries]
            if place < coded.numbers:
                known.append((np.array([*values, 0], coded.dtype), None))
            else:
                places = {value: number for number, value in enumerate(dict.fromkeys(values))}
                numbers = np.array([*map(places.get, values), 0], np.int32)
                known.append((numbers, array_of(texts_of(map(str, places)))))
        if coded.shared is not None:
            self._known[coded.shared] = len(coded.entries), known
        return known

    def render(self, chunk: Chunk, added: Sequence[Coded], keep: Keep) -> Any:
        arrays = [_array(chunk, column) for column in range(len(self._names))]
        for coded in added:
            for numbers, words in self._values(coded):
                array = numbers_array(numbers.take(coded.codes), coded.codes >= 0)
                arrays.append(array if words is None else pa.DictionaryArray.from_arrays(array, words, safe=False))
        names = [*self._names, *(name for coded in added for name in coded.names)]
        if self._index is not None:
            rows = np.arange(chunk.first, chunk.first + chunk.rows, dtype=np.int64)
            arrays.append(numbers_array(self._index.start + self._index.step * rows))
            names.append(self._index.column)
        fields = [pa.field(name, array.type) for name, array in zip(names, arrays, strict=True)]
        if self._schema is not None:  # Its fields say which may be null, and which are enums to Polars.
            fields[: len(self._names)] = map(pa.Field.with_name, self._schema, self._names)
        batch = pa.RecordBatch.from_arrays(arrays, schema=pa.schema(fields, self._metadata or None))
        if keep is None:
            return batch
        # Arrow cannot pick rows from string views.
        kinds = [pa.string() if kind == pa.string_view() else kind for kind in batch.schema.types]
        picked = numbers_array(np.flatnonzero(keep))
        arrays = [array.cast(kind).take(picked).cast(array.type) for array, kind in zip(arrays, kinds, strict=True)]
        return pa.RecordBatch.from_arrays(arrays, schema=batch.schema)

    def write(self, rendered: Any) -> None:
        if self._writer is None:
            self._writer = parquet.ParquetWriter(self._file, rendered.schema, **self._tuning(rendered.schema))
        self._waiting.append(rendered)
        rows, size = (sum(getattr(batch, measure) for batch in self._waiting) for measure in ("num_rows", "nbytes"))
        if rows >= _GROUP_ROWS or size >= _GROUP_BYTES:
            self._write_group()

    def _tuning(self, schema: Any) -> dict[str, object]:
        """Dealt cards are random: compressing them or their scores takes most of the time, and saves a third."""
        if any(map(pa.types.is_nested, schema.types)):
            return {}  # Their leaves would have to be named one by one.
        added = schema.names[len(self._names) :]
        words = {field.name for field in schema if pa.types.is_dictionary(field.type)}
        random = (self._cards | set(added)) - words
        return {
            "compression": {name: "none" if name in random else "snappy" for name in schema.names},
            "use_dictionary": [name for name in schema.names if name not in random],
            "write_statistics": [name for name in schema.names if name not in self._cards | (words & set(added))],
            "write_batch_size": 1 << 14,
        }

    def _write_group(self) -> None:
        if self._waiting:
            self._writer.write_table(pa.Table.from_batches(self._waiting))
        self._waiting = []

    def finish(self) -> None:
        self._write_group()
        self._writer.close()

    def close(self) -> None:
        if self._writer is not None:
            with suppress(OSError, ValueError):  # The error that ended the run is the one to report.
                self._writer.close()
