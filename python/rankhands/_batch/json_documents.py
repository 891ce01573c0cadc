"""A table that is one JSON value, turned into JSON Lines: an array of rows, or a frame as pandas writes it."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, Final

from rankhands._base.errors import PokerError
from rankhands._base.text import Note
from rankhands._batch.blocks import MAX_LINE
from rankhands._batch.looks import card_counts, names_cards

_SPACE: Final = re.compile(r"[ \t\r\n]*")
_LINE_BREAK: Final = re.compile(r"[\r\n]\s*")


class Number(str):
    """A number, as it was written."""


DECODER: Final = json.JSONDecoder(parse_int=Number, parse_float=Number, parse_constant=Number)


def as_json(value: object) -> str:
    """What `DECODER` read, written again on one line."""
    if isinstance(value, Number):
        return value
    if isinstance(value, list):
        return f"[{', '.join(map(as_json, value))}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_json(key)}: {as_json(inner)}" for key, inner in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)


def is_document(first: bytes, is_named_lines: bool) -> bool:
    """Whether JSON that starts so is a whole table in one value, and not a value on each line."""
    line, *rest = re.split(rb"[\r\n]", first.strip(), maxsplit=1)
    if re.match(rb"\s*\[\s*\{", first):
        return True
    try:
        value = DECODER.decode(line.decode(errors="replace"))
    except (ValueError, RecursionError):
        is_laid_out = line.rstrip() in (b"{", b"[")
        return is_laid_out or (not is_named_lines and (not rest or line.rstrip().endswith((b",", b"{", b"["))))
    if rest or is_named_lines:
        return False
    return _is_frame(value) or (isinstance(value, list) and not _is_one_hand(value))


def _is_one_hand(values: Iterable[object]) -> bool:
    """Whether each value is one card, or an id."""
    cells = list(values)
    texts = [cell for cell in cells if isinstance(cell, str)]
    return len(texts) == len(cells) > 0 and max(card_counts(texts)) < 2


def _is_frame(value: object) -> bool:
    if not isinstance(value, dict) or not value:
        return False
    is_series = all(map(str.isdigit, value)) and not _is_one_hand(value.values())
    has_rows = isinstance(value.get("data"), list) and bool({"columns", "schema"} & value.keys())
    return is_series or has_rows or all(isinstance(inner, dict) for inner in value.values())


def as_lines(pieces: Iterator[bytes], note: Note) -> Iterator[bytes]:
    """The document's rows, a line each. An array is read as a stream; a frame has to be held whole."""
    texts = codecs.iterdecode(pieces, "utf-8")
    first = next(texts, "").lstrip()
    try:
        rows = _items(first[1:], texts) if first.startswith("[") else _frame("".join(chain([first], texts)), note)
        piece = bytearray()
        for row in rows:
            line = row.encode(errors="backslashreplace") + b"\n"
            if len(piece) + len(line) > MAX_LINE and piece:
                yield bytes(piece)
                piece.clear()
            piece += line
        yield bytes(piece)
    except RecursionError:
        raise PokerError("the JSON is nested too deeply") from None


def _items(text: str, more: Iterator[str]) -> Iterator[str]:
    """Each item of an array whose `[` has been read, as it was written, but on one line."""
    place, row, is_all_read = 0, 0, False
    while True:
        if len(text) - place <= MAX_LINE and not is_all_read:  # So that a row within the limit is never cut in two.
            piece = next(more, None)
            text, place, is_all_read = text[place:] + (piece or ""), 0, piece is None
            continue
        start = end = _after_space(text, place)
        if not (row == 0 and text.startswith("]", start)):
            try:
                end = DECODER.raw_decode(text, start)[1]
            except json.JSONDecodeError as error:
                limit = "" if is_all_read else f", or it is longer than the limit of {MAX_LINE:,} bytes"
                raise PokerError(f"row {row} of the JSON array cannot be read: {error.msg.lower()}{limit}") from None
            yield _LINE_BREAK.sub(" ", text[start:end])
        place = _after_space(text, end) + 1
        mark = text[place - 1 : place]
        if mark == "]":
            if any(rest.strip() for rest in chain([text[place:]], more)):
                raise PokerError("more follows the end of the JSON array: a file holds one array, or one object a line")
            return
        if mark != ",":
            raise PokerError(f"the JSON array {'lacks a comma' if mark else 'is cut short'} after row {row}")
        row += 1


def _after_space(text: str, place: int) -> int:
    space = _SPACE.match(text, place)
    return space.end() if space else place


def _frame(text: str, note: Note) -> Iterator[str]:
    """The rows of an object, in each layout that pandas' `to_json` has. Any other object is one row."""
    try:
        value = DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise PokerError(f"line {error.lineno}: the JSON cannot be read: {error.msg.lower()}") from None
    if not _is_frame(value):
        return iter([as_json(value)])
    if isinstance(value.get("data"), list):
        return map(as_json, _split_rows(value) if "columns" in value else value["data"])
    if not all(isinstance(inner, dict) for inner in value.values()):
        value = {"hand": value}  # A series.
    inner_keys = list(dict.fromkeys(chain.from_iterable(value.values())))
    outer, inner = _likeness_to_names(value), _likeness_to_names(inner_keys)
    if outer == inner:
        note("the outer keys of the JSON are read as columns and the inner ones as rows, as pandas writes a frame")
    if inner > outer:
        return map(as_json, _labelled(list(value), value.values()))
    rows = ({name: column.get(label) for name, column in value.items()} for label in inner_keys)
    return map(as_json, _labelled(inner_keys, rows))


def _likeness_to_names(keys: Iterable[str]) -> tuple[bool, bool]:
    """Of two sets of keys, the greater is the columns' names, and the other is the rows' labels."""
    return not all(map(str.isdigit, keys)), any(map(names_cards, keys))


def _split_rows(value: dict[str, Any]) -> Iterator[dict[str, object]]:
    names, data = value["columns"], value["data"]
    labels = value.get("index", [Number(row) for row in range(len(data))])
    is_table = isinstance(names, list) and all(isinstance(row, list) and len(row) == len(names) for row in data)
    if not is_table or not isinstance(labels, list) or len(labels) != len(data):
        raise PokerError("the rows under 'data' do not fit the JSON's 'columns' and 'index'")
    keys = list(map(str, names))
    if len(set(keys)) < len(keys):
        raise PokerError("two of the JSON's 'columns' have one name")
    return _labelled(labels, (dict(zip(keys, row, strict=True)) for row in data))


def _labelled(labels: list[Any], rows: Iterable[dict[str, object]]) -> Iterator[dict[str, object]]:
    """The rows, with their labels under `index` unless those only count from 0."""
    only_count = all(label == str(row) for row, label in enumerate(labels))
    for label, row in zip(labels, rows, strict=True):
        yield row if only_count else {"level_0" if "index" in row else "index": label} | row
