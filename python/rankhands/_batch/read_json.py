"""JSON Lines. Each line is kept as it was written, so that `-1.50` stays `-1.50`."""

import json
import re
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rankhands import _columns
from rankhands._base.errors import PokerError, shown
from rankhands._base.ids import PAD, TEXTS
from rankhands._base.text import InputFile
from rankhands._batch import read_text
from rankhands._batch.blocks import Block, blocks
from rankhands._batch.formats import has_arrow
from rankhands._batch.json_documents import DECODER, Number, as_json
from rankhands._batch.looks import card_counts, names_cards
from rankhands._batch.sheet import SAMPLE_ROWS, Chunk, Needs, Sheet, blank_rows, check_width, texts_of
from rankhands._columns import Texts

_ID_TEXTS = {str(card): text for card, text in enumerate(TEXTS)} | {str(PAD): ""}
_FIRST_PLACE = {"line": 1, "row": 0}
_DEEPEST = 500
"""Arrow recurses into nested values without a limit, so a line with more brackets than this is not given to it."""
_UNREADABLE = "unreadable"
"""The key under which `--on-error null` keeps a line that is no object."""


def _as_text(value: object) -> str | None:
    if value is None or isinstance(value, str):
        return value
    try:
        return as_json(value)
    except RecursionError:
        raise PokerError("a value is nested too deeply") from None


def _as_cards(value: object) -> str | None:
    if isinstance(value, list) and all(isinstance(card, str) for card in value):
        return ",".join(_ID_TEXTS.get(card, card) if isinstance(card, Number) else card for card in value)
    return _as_text(value)


def _read_lines(lines: Texts, faults: dict[int, str]) -> list[dict[str, object]]:
    """Each line's object. A line that is only a hand, as text or a list, has the key `hand`."""
    objects: list[dict[str, object]] = []
    for row in range(len(lines)):
        line = lines[row] or ""
        try:
            value = DECODER.decode(line) if line.strip() else {}
        except json.JSONDecodeError as error:
            faults[row] = f"{shown(line)} is not one JSON object: {error.msg.lower()}, at character {error.pos + 1}"
            value = {}
        except RecursionError:
            faults[row], value = "the JSON is nested too deeply", {}
        objects.append(value if isinstance(value, dict) else {"hand": value})
    return objects


class _Objects(Chunk):
    def __init__(self, block: Block, kinds: dict[str, str], needs: Needs, unit: str) -> None:
        self._block, self._kinds, self._names, self._unit = block, kinds, list(kinds), unit
        self._lines = _columns.from_lines(block.data)
        super().__init__(len(self._lines))
        self._cards = {} if needs.everything else self._read_by_arrow(needs)
        if not self._cards:
            self._check_keys(needs.everything)

    def _read_by_arrow(self, needs: Needs) -> dict[int, Texts]:
        """The cards alone, if each line is one object. No object can run from a line's `}` to the next line's `{`."""
        data = self._block.data.replace(b"\r\n", b"\n").removesuffix(b"\n")
        if len(data) < read_text.FEW_BYTES or not has_arrow() or data.count(b"}\n{") != self.rows - 1:
            return {}
        from rankhands._batch.arrays import cards_in, may_hold_cards, read_objects

        names = [self._names[column] for column in needs.cards]
        if not (data.startswith(b"{") and data.endswith(b"}") and all(map(str.isprintable, names))):
            return {}
        arrays = None if _may_be_too_deep(data) else read_objects(data, names)
        if arrays is None or len(arrays[names[0]]) != self.rows or all(arrays[name].null_count for name in names):
            return {}
        if not arrays.keys() <= self._kinds.keys():
            return {}  # `_check_keys` looks at a key that the first block did not have.
        texts = {name: cards_in(array) for name, array in arrays.items() if may_hold_cards(array.type)}
        nothing = _columns.from_codes(np.full(self.rows, -1, np.int32), texts_of([""]))
        return {column: texts.get(name, nothing) for column, name in enumerate(self._names)}

    def _check_keys(self, all_matter: bool) -> None:
        """Finds the keys that came too late to be columns. A row is bad if it would lose its cards, or any value."""
        for row, values in enumerate(self._values):
            for key in values.keys() - self._kinds.keys():
                cards = _as_cards(values[key]) or ""
                count = card_counts([cards])[0] if len(cards) > 1 and not isinstance(values[key], Number) else 0
                late = f"the key {shown(key)} is not in the first megabyte, which sets the columns"
                if all_matter or names_cards(key) or count > 1:
                    self.faults[row] = late + (": give it to the first row too, as null" if count else "")
                elif count:
                    self.notes[f"key {key}"] = f"{late}, so {shown(cards)} under it is not ranked"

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
        return f"{self._unit} {self._block.line + row}"

    def empty(self) -> NDArray[np.bool_]:
        return blank_rows([self._lines])


def _may_be_too_deep(data: bytes) -> bool:
    letters = np.frombuffer(data, np.uint8)
    opened = np.flatnonzero((letters == ord("[")) | (letters == ord("{")))
    line_of = np.searchsorted(np.flatnonzero(letters == ord("\n")), opened)
    return bool(np.bincount(line_of).max() > _DEEPEST)


def _kind(values: list[object]) -> str:
    """The Arrow type that holds a key's values."""
    given = [value for value in values if value is not None]
    if given and all(isinstance(value, bool) for value in given):
        return "bool"
    numbers = [value for value in given if isinstance(value, Number)]
    if not given or len(numbers) < len(given):
        return "string"
    if all(re.fullmatch(r"-?\d+", number) for number in numbers):
        return "int64" if max(map(len, numbers)) < 19 else "string"
    return "double"


def _are_number_lists(values: list[object]) -> bool:
    items = [item for value in values[:SAMPLE_ROWS] if isinstance(value, list) for item in value]
    return bool(items) and all(isinstance(item, Number) for item in items)


def open_json(source: InputFile, pieces: Iterator[bytes], unit: str) -> Sheet:
    """A table whose columns are the keys in its first block. `unit` is what its lines were in the file."""
    rest = blocks(pieces, _FIRST_PLACE[unit])
    first = next(rest, Block(b"", 1))
    faults: dict[int, str] = {}
    objects = [values for values in _read_lines(_columns.from_lines(first.data), faults) if values]
    if faults and not objects:
        problem = f"line {min(faults) + 1}: {faults[min(faults)]}"
        raise PokerError(f"{problem}; JSON Lines has one object on each line, as jq -c '.[]' writes")
    if not objects:
        raise PokerError("there are no rows")
    columns: dict[str, list[object]] = {}
    for values in objects:
        for name, value in values.items():
            columns.setdefault(name, []).append(value)
    check_width(len(columns))
    kinds = {name: _kind(values) for name, values in columns.items()}

    def chunks(needs: Needs) -> Iterator[Callable[[], Chunk]]:
        return (partial(_Objects, block, kinds, needs, unit) for block in chain([first], rest))

    sample = [[_as_cards(values.get(name)) or "" for name in kinds] for values in objects[:SAMPLE_ROWS]]
    lists = frozenset(column for column, values in enumerate(columns.values()) if _are_number_lists(values))
    return Sheet(list(kinds), len(kinds), sample, chunks, source.done, has_objects=True, number_lists=lists)
