"""JSON Lines. Each line is kept as it was written, so that `-1.50` stays `-1.50`."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from functools import cached_property, partial
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rankhands import _columns
from rankhands._base.errors import PokerError, shown
from rankhands._base.ids import PAD, TEXTS
from rankhands._base.text import Source
from rankhands._batch import read_text
from rankhands._batch.blocks import Block, blocks
from rankhands._batch.formats import has_arrow
from rankhands._batch.looks import names_cards
from rankhands._batch.sheet import SAMPLE_ROWS, Chunk, Sheet, check_width, keys_of, texts_of
from rankhands._columns import Texts

_ID_TEXTS = {str(card): text for card, text in enumerate(TEXTS)} | {str(PAD): ""}
_BOARD_KEYS = ("board", "flop", "turn", "river")
_UNREADABLE = "unreadable"
"""The key under which `--on-error null` keeps a line that is no object."""


class _Number(str):
    """A number, as it was written."""


_DECODER = json.JSONDecoder(parse_int=_Number, parse_float=_Number, parse_constant=_Number)


def _as_json(value: object) -> str:
    if isinstance(value, _Number):
        return value
    if isinstance(value, list):
        return f"[{', '.join(map(_as_json, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_as_json(key)}: {_as_json(inner)}" for key, inner in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)


def _as_text(value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    try:
        return _as_json(value)
    except RecursionError:
        raise PokerError("a value is nested too deeply") from None


def _as_cards(value: object) -> str | None:
    if isinstance(value, list) and all(isinstance(card, str) for card in value):
        return ",".join(_ID_TEXTS.get(card, card) if isinstance(card, _Number) else card for card in value)
    return _as_text(value)


def _read_lines(lines: Texts, faults: dict[int, str]) -> list[dict[str, object]]:
    """Each line's object. A line that is only a hand, as text or a list, has the key `hand`."""
    objects: list[dict[str, object]] = []
    for row in range(len(lines)):
        line = lines[row] or ""
        try:
            value = _DECODER.decode(line) if line.strip() else {}
        except json.JSONDecodeError as error:
            faults[row] = f"{shown(line)} is not one JSON object: {error.msg.lower()}, at character {error.pos + 1}"
            value = {}
        except RecursionError:
            faults[row], value = "the JSON is nested too deeply", {}
        objects.append(value if isinstance(value, dict) else {"hand": value})
    return objects


class _Objects(Chunk):
    def __init__(self, block: Block, kinds: dict[str, str], cards: Collection[int], others: bool) -> None:
        self._block, self._kinds, self._names = block, kinds, list(kinds)
        self._lines = _columns.from_lines(block.data)
        super().__init__(len(self._lines))
        self._cards = {} if others else self._read_by_arrow(cards)
        if not self._cards:
            self._check_keys(others)

    def _read_by_arrow(self, cards: Collection[int]) -> dict[int, Texts]:
        """The cards alone, if each line is one object. No object can run from a line's `}` to the next line's `{`."""
        data = self._block.data.replace(b"\r\n", b"\n").removesuffix(b"\n")
        if len(data) < read_text.FEW_BYTES or not has_arrow() or data.count(b"}\n{") != self.rows - 1:
            return {}
        if any(f'"{key}"'.encode() in data for key in _BOARD_KEYS if key not in self._kinds):
            return {}  # Arrow would pass over shared cards that the first block did not have.
        from rankhands._batch.arrays import read_strings, texts_in

        names = [self._names[column] for column in cards]
        if not (data.startswith(b"{") and data.endswith(b"}") and all(map(str.isprintable, names))):
            return {}
        arrays = read_strings(data, names)
        if arrays is None or len(arrays[0]) != self.rows or all(array.null_count for array in arrays):
            return {}
        return dict(zip(cards, map(texts_in, arrays), strict=True))

    def _check_keys(self, all_matter: bool) -> None:
        for row, values in enumerate(self._values):
            if not values.keys() <= self._kinds.keys():
                for key in values:
                    if key not in self._kinds and (all_matter or names_cards(key)):
                        self.faults[row] = f"the key {shown(key)} is not in the first megabyte, which sets the columns"

    @cached_property
    def _values(self) -> list[dict[str, object]]:
        return _read_lines(self._lines, self.faults)

    def _column(self, column: int) -> list[object]:
        name = self._names[column]
        return [values.get(name) for values in self._values]

    def texts(self, column: int) -> Texts:
        return texts_of(map(_as_text, self._column(column)))

    def cards(self, column: int) -> Texts:
        return self._cards[column] if self._cards else texts_of(map(_as_cards, self._column(column)))

    def arrow(self, column: int) -> Any:
        import pyarrow as pa

        name = self._names[column]
        kind, texts = self._kinds[name], [_as_text(value) for value in self._column(column)]
        try:
            return pa.array(texts, pa.string()).cast(kind)
        except (pa.ArrowInvalid, UnicodeError) as error:
            raise PokerError(f"the key {shown(name)} does not fit a Parquet column of {kind}: {error}") from None

    def objects(self) -> Texts:
        if self._cards:
            return self._lines
        return texts_of(self._object(row, self._lines[row] or "") for row in range(self.rows))

    def _object(self, row: int, line: str) -> str:
        if not self._values[row]:
            return json.dumps({_UNREADABLE: line}, ensure_ascii=False)
        return line if line.startswith("{") else f'{{"hand": {line}}}'

    def place(self, row: int) -> str:
        return f"line {self._block.line + row}"

    def empty(self) -> NDArray[np.bool_]:
        empty: NDArray[np.bool_] = keys_of(self._lines) == 0
        return empty


def _kind(values: list[object]) -> str:
    """The Arrow type that holds a key's values."""
    given = [value for value in values if value is not None]
    if given and all(isinstance(value, bool) for value in given):
        return "bool"
    numbers = [value for value in given if isinstance(value, _Number)]
    if not given or len(numbers) < len(given):
        return "string"
    if all(re.fullmatch(r"-?\d+", number) for number in numbers):
        return "int64" if max(map(len, numbers)) < 19 else "string"
    return "double"


def open_json(source: Source, pieces: Iterator[bytes]) -> Sheet:
    """A table whose columns are the keys in its first block."""
    rest = blocks(pieces)
    first = next(rest, Block(b"", 1))
    faults: dict[int, str] = {}
    objects = [values for values in _read_lines(_columns.from_lines(first.data), faults) if values]
    if re.match(rb"\s*\[\s*\{", first.data) or (faults and not objects):
        problem = f"line {min(faults) + 1}: {faults[min(faults)]}" if faults else "this is one JSON array"
        raise PokerError(f"{problem}; JSON Lines has one object on each line, as jq -c '.[]' writes")
    if not objects:
        raise PokerError("there are no rows")
    columns: dict[str, list[object]] = {}
    for values in objects:
        for name, value in values.items():
            columns.setdefault(name, []).append(value)
    check_width(len(columns))
    kinds = {name: _kind(values) for name, values in columns.items()}

    def chunks(cards: Collection[int], others: bool) -> Iterator[Callable[[], Chunk]]:
        return (partial(_Objects, block, kinds, cards, others) for block in chain([first], rest))

    sample = [[_as_cards(values.get(name)) or "" for name in kinds] for values in objects[:SAMPLE_ROWS]]
    return Sheet(list(kinds), len(kinds), sample, chunks, source.done, has_objects=True)
