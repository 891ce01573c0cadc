"""What writers share, and CSV. `render` runs on any thread; `write` is called with its results, in order."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from rankhands import _columns
from rankhands._batch.results import Coded
from rankhands._batch.sheet import Chunk, Style, texts_of
from rankhands._columns import Texts

Keep = NDArray[np.bool_] | None
"""Which rows to write; None for all."""


class Writer(ABC):
    """One format."""

    wants_other_columns = True

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    @abstractmethod
    def render(self, chunk: Chunk, added: Sequence[Coded], keep: Keep) -> Any:
        """Some rows, ready to be written."""

    @abstractmethod
    def write(self, rendered: Any) -> None:
        """Writes the next rows."""

    def finish(self) -> None:  # noqa: B027
        """Completes the output."""

    def close(self) -> None:  # noqa: B027
        """Lets go of what it holds, whether or not the output was completed."""


class TextWriter(Writer):
    """The added columns are spelled once for each different value, and then only copied."""

    _delimiter = 0
    _header = b""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self._spelled: dict[str, tuple[list[bytes], Texts]] = {}
        """By column: the text for no value, and then for each entry."""

    @abstractmethod
    def _field(self, name: str, values: Texts, is_number: bool) -> tuple[bytes, Texts, int]:
        """How one added column is written, after the column before it."""

    def _spell(self, coded: Coded, entries: Sequence[Sequence[object]]) -> list[bytes]:
        fields = []
        for place, name in enumerate(coded.names):
            values = texts_of(str(entry[place]) if entry else None for entry in entries)
            fields.append(self._field(name, values, place < coded.numbers))
        joined = _columns.join(fields, delimiter=self._delimiter)
        return [(joined[row] or "").encode() for row in range(len(entries))]

    def _added(self, coded: Coded) -> tuple[bytes, Texts, int]:
        known = None if coded.shared is None else self._spelled.get(coded.names[0])
        if known is None or len(known[0]) <= len(coded.entries):
            spelled = known[0] if known else self._spell(coded, [()])
            spelled = spelled + self._spell(coded, coded.entries[len(spelled) - 1 :])
            known = self._spelled[coded.names[0]] = spelled, _columns.from_list(spelled)
        return b"", _columns.from_codes(coded.codes + np.int32(1), known[1]), Style.AS_IS

    def _rows(self, fields: list[tuple[bytes, Texts, int]], added: Sequence[Coded], end: bytes, keep: Keep) -> Texts:
        kept = None if keep is None else keep.view(np.uint8)
        return _columns.join([*fields, *map(self._added, added)], end, self._delimiter, kept)

    def write(self, rendered: Texts) -> None:
        self._file.write(self._header)
        self._file.write(memoryview(rendered))
        self._header = b""


class CsvWriter(TextWriter):
    """CSV, TSV, and lines, which are TSV with no header. Cells are quoted only where they must be."""

    def __init__(self, file: IO[bytes], names: Sequence[str], added: Sequence[str], kind: str, guard: bool) -> None:
        super().__init__(file)
        self._width, self._style = len(names), Style.CSV_GUARDED if guard else Style.CSV
        self._between = b"," if kind == "csv" else b"\t"
        self._delimiter = ord(self._between)
        if kind != "lines":
            fields = self._fields([texts_of([name]) for name in (*names, *added)])
            self._header = bytes(_columns.join(fields, b"\n", self._delimiter))

    def _fields(self, columns: Sequence[Texts]) -> list[tuple[bytes, Texts, int]]:
        return [(self._between if place else b"", texts, self._style) for place, texts in enumerate(columns)]

    def _field(self, name: str, values: Texts, is_number: bool) -> tuple[bytes, Texts, int]:
        return self._between, values, self._style

    def render(self, chunk: Chunk, added: Sequence[Coded], keep: Keep) -> Texts:
        return self._rows(self._fields([chunk.texts(column) for column in range(self._width)]), added, b"\n", keep)
