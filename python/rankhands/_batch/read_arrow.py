"""Typed tables, through Arrow: Parquet, a folder of it, and Arrow IPC or Feather. Columns keep their types."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import PurePath
from typing import Any, NamedTuple
from urllib.parse import unquote

import pyarrow as pa

from rankhands._base.errors import PokerError
from rankhands._base.text import InputFile, one_source
from rankhands._batch.arrays import (
    as_type,
    cards_in,
    is_number_list,
    may_hold_cards,
    texts_in,
    weight_of,
    without_views,
)
from rankhands._batch.sheet import SAMPLE_ROWS, Chunk, Needs, Sheet, Style, check_width, sample_of
from rankhands._columns import Texts

_CHUNK_BYTES = 1 << 23
_CHUNK_ROWS = 1 << 17
_STEP_ROWS = 1 << 13
"""Parquet is read in such steps, and they are gathered into chunks. Its sizes on disk say little: a long text that is
repeated in every row is stored once."""
_PROBE_ROWS = 16
_NO_PARTITION = "__HIVE_DEFAULT_PARTITION__"


class _Piece(NamedTuple):
    """Some rows of one file."""

    arrays: dict[int, Any]
    rows: int
    first: int
    """The number of its first row in its file."""
    file: str = ""
    """Its name within a folder."""

    def halves(self) -> "list[_Piece]":
        half = self.rows // 2
        return [
            _Piece(
                {c: array.slice(start, rows) for c, array in self.arrays.items()}, rows, self.first + start, self.file
            )
            for start, rows in [(0, half), (half, self.rows - half)]
        ]


class _Batch(Chunk):
    def __init__(self, pieces: Sequence[_Piece], schema: Any) -> None:
        super().__init__(sum(piece.rows for piece in pieces))
        self.first, self._file = pieces[0].first, pieces[0].file
        self._arrays = {}
        with _reading():
            for column in pieces[0].arrays:
                arrays, kind = [piece.arrays[column] for piece in pieces], schema.field(column).type
                whole = arrays[0] if len(arrays) == 1 else pa.concat_arrays(arrays)
                self._arrays[column] = as_type(whole, kind)

    def texts(self, column: int) -> Texts:
        with _reading():
            self._arrays[column].validate(full=True)
            return texts_in(self._arrays[column])

    def cards(self, column: int) -> Texts:
        with _reading():
            return cards_in(self._arrays[column])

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
        return f"{self._file}{', ' * bool(self._file)}row {self.first + row}"


@contextmanager
def _reading(what: str = "the table's data") -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, UnicodeError, OverflowError, MemoryError) as error:
        raise PokerError(f"{what} cannot be read: {str(error) or 'it asks for more memory than there is'}") from None


def _light(piece: _Piece) -> Iterator[tuple[_Piece, int]]:
    """A piece in parts that each fit a chunk, with their sizes in bytes."""
    weight = sum(map(weight_of, piece.arrays.values()))
    if piece.rows > _CHUNK_ROWS or (weight > _CHUNK_BYTES and piece.rows > 1):
        for half in piece.halves():
            yield from _light(half)
    elif piece.rows:
        yield piece, weight


def _joins(before: _Piece, piece: _Piece) -> bool:
    """Whether two pieces can be one chunk. Two dictionaries might not fit the type that numbers their words."""
    coded = [column for column, array in piece.arrays.items() if pa.types.is_dictionary(array.type)]
    return before.file == piece.file and all(before.arrays[c].dictionary == piece.arrays[c].dictionary for c in coded)


def _gathered(pieces: Iterator[_Piece]) -> Iterator[list[_Piece]]:
    """The pieces of each chunk."""
    held: list[_Piece] = []
    rows = size = 0
    for piece, weight in chain.from_iterable(map(_light, pieces)):
        if held and (rows + piece.rows > _CHUNK_ROWS or size + weight > _CHUNK_BYTES or not _joins(held[-1], piece)):
            yield held
            held, rows, size = [], 0, 0
        held.append(piece)
        rows, size = rows + piece.rows, size + weight
    if held:
        yield held


def _sheet(schema: Any, total: int, pieces: Callable[[list[int], int], Iterator[_Piece]]) -> Sheet:
    """`pieces` reads some columns from the start, if it can in steps of at most so many rows."""
    width, done = len(schema.names), 0
    check_width(width)
    everything, sample = list(range(width)), list[list[str]]()
    for piece, _ in chain.from_iterable(map(_light, pieces(everything, SAMPLE_ROWS))):
        sample += islice(sample_of(_Batch([piece], schema), width), SAMPLE_ROWS - len(sample))
        if len(sample) == SAMPLE_ROWS:
            break

    def chunks(needs: Needs) -> Iterator[Callable[[], Chunk]]:
        nonlocal done
        columns = everything if needs.everything else sorted({*needs.cards, *needs.watched})
        for held in _gathered(pieces(columns, _STEP_ROWS)):
            done += sum(piece.rows for piece in held)
            yield partial(_Batch, held, schema)
        if not done:
            yield partial(_Batch, [_Piece({c: pa.nulls(0, schema.field(c).type) for c in columns}, 0, 0)], schema)

    not_text = frozenset(column for column, field in enumerate(schema) if not may_hold_cards(field.type))
    lists = frozenset(column for column, field in enumerate(schema) if is_number_list(field.type))
    names = list(schema.names)
    return Sheet(names, width, sample, chunks, lambda: (done, total), schema, not_text=not_text, number_lists=lists)


def _parquet_file(source: InputFile) -> Any:
    from pyarrow import parquet

    return parquet.ParquetFile(source.seekable(), buffer_size=1 << 20, pre_buffer=False)


def _parquet_pieces(file: Any, columns: list[int], most_rows: int) -> Iterator[_Piece]:
    names = file.schema_arrow.names
    chosen = [names[column] for column in columns]
    by_name = len(set(names)) == len(names) > len(chosen) and "." not in "".join(chosen)
    batches = partial(file.iter_batches, columns=chosen if by_name else None, use_threads=False)
    if not file.metadata.num_rows:
        return
    stored = sum(file.metadata.row_group(group).total_byte_size for group in range(file.num_row_groups))
    probe = next(batches(_PROBE_ROWS), None)
    probed = sum(map(weight_of, probe.columns)) // max(1, probe.num_rows) if probe is not None else 0
    row_bytes, first = max(1, stored // file.metadata.num_rows, probed), 0
    for batch in batches(max(1, min(most_rows, _CHUNK_BYTES // row_bytes))):
        yield _Piece({c: batch.column(names[c] if by_name else c) for c in columns}, batch.num_rows, first)
        first += batch.num_rows


def open_parquet(source: InputFile) -> Sheet:
    """A table that is read a few megabytes at a time, however large its row groups are."""

    def pieces(columns: list[int], most_rows: int) -> Iterator[_Piece]:
        with _reading("the Parquet data"):
            yield from _parquet_pieces(file, columns, most_rows)

    with _reading("the Parquet data"):
        file = _parquet_file(source)
        return _sheet(file.schema_arrow, file.metadata.num_rows, pieces)


@contextmanager
def _part(folder: str, name: str) -> Iterator[Any]:
    with _reading(f"the Parquet data of {name}"), one_source(os.path.join(folder, name)) as source:  # noqa: PTH118
        yield _parquet_file(source)


def _partitions(name: str) -> dict[str, str | None]:
    """The columns that a file's folders stand for: `year=2025/a.parquet` has a year."""
    pairs = [folder.split("=", 1) for folder in PurePath(name).parts[:-1] if "=" in folder]
    return {unquote(key): None if value == _NO_PARTITION else unquote(value) for key, value in pairs}


def open_folder(folder: str, names: Sequence[str]) -> Sheet:
    """Parquet files as one table, which has every column that any of them has."""
    schemas, total = [], 0
    for name in names:
        with _part(folder, name) as file:
            schemas.append(file.schema_arrow)
            total += file.metadata.num_rows
    with _reading("files whose columns disagree"):
        schema = pa.unify_schemas(schemas, promote_options="permissive")
    everywhere = set.intersection(*(set(each.names) for each in schemas))
    keys = dict.fromkeys(key for name in names for key in _partitions(name) if key not in schema.names)
    fields = [field if field.name in everywhere else field.with_nullable(True) for field in schema]
    schema = pa.schema([*fields, *(pa.field(key, pa.string()) for key in keys)], schema.metadata)

    def pieces(columns: list[int], most_rows: int) -> Iterator[_Piece]:
        for name, own in zip(names, schemas, strict=True):
            places = {c: own.names.index(schema.field(c).name) for c in columns if schema.field(c).name in own.names}
            constants = {c: _partitions(name).get(schema.field(c).name) for c in columns if c not in places}
            with _part(folder, name) as file:
                for piece in _parquet_pieces(file, sorted(places.values()) or [0], most_rows):
                    arrays = {column: piece.arrays[place] for column, place in places.items()}
                    for column, value in constants.items():
                        arrays[column] = pa.nulls(piece.rows) if value is None else pa.repeat(value, piece.rows)
                    yield piece._replace(arrays=arrays, file=name)

    return _sheet(schema, total, pieces)._replace(is_one_file=False)


def open_ipc(source: InputFile) -> Sheet:
    """Arrow's own file or stream, which Feather is too. Each of its batches is read whole."""
    file = source.seekable()

    def batches() -> tuple[Any, Iterator[Any]]:
        file.seek(0)
        if source.head.startswith(b"FEA1"):  # The first Feather, which R still writes.
            from pyarrow import feather

            table = feather.read_table(file)
            return table.schema, iter(table.to_batches())
        if source.head.startswith(b"ARROW1"):
            reader = pa.ipc.open_file(file)
            return reader.schema, map(reader.get_batch, range(reader.num_record_batches))
        reader = pa.ipc.open_stream(file)
        return reader.schema, iter(reader)

    def pieces(columns: list[int], _: int) -> Iterator[_Piece]:
        first = 0
        with _reading("the Arrow data"):
            for batch in batches()[1]:
                batch.validate(full=True)  # Its buffers are as the file had them, and C will trust their offsets.
                yield _Piece({column: batch.column(column) for column in columns}, batch.num_rows, first)
                first += batch.num_rows

    with _reading("the Arrow data"):
        schema = batches()[0]
        sheet = _sheet(pa.schema(map(without_views, schema), schema.metadata), 0, pieces)
    return sheet._replace(done=source.done)
