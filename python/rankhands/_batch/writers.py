"""Writing text and .npy. `render` runs on any thread; `write` is called with its results, in order."""

import json
import shutil
import tempfile
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from rankhands import _columns
from rankhands._batch.results import Coded
from rankhands._batch.sheet import Chunk, Style, texts_of, unique_names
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


class _TextWriter(Writer):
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


class CsvWriter(_TextWriter):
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


def _key(name: str) -> bytes:
    return f"{json.dumps(name, ensure_ascii=False)}: ".encode(errors="backslashreplace")


class JsonWriter(_TextWriter):
    """JSON Lines. A row that was read as an object is written back as it was, with the new keys at its end."""

    def __init__(self, file: IO[bytes], names: Sequence[str], from_objects: bool) -> None:
        super().__init__(file)
        self.wants_other_columns = not from_objects
        self._keys = [(b", " if place else b"{") + _key(name) for place, name in enumerate(unique_names(names))]

    def _field(self, name: str, values: Texts, is_number: bool) -> tuple[bytes, Texts, int]:
        return b", " + _key(name), values, Style.JSON_VALUE if is_number else Style.JSON_STRING

    def render(self, chunk: Chunk, added: Sequence[Coded], keep: Keep) -> Texts:
        if (objects := chunk.objects()) is not None:
            return self._rows([(b"", objects, Style.JSON_OPEN)], added, b"}\n", keep)
        return self._rows([(key, *chunk.json(column)) for column, key in enumerate(self._keys)], added, b"}\n", keep)


class NpyWriter(Writer):
    """The scores or equities alone. They wait in a temporary file, since the header must give their number."""

    wants_other_columns = False

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self._scores = tempfile.TemporaryFile()  # noqa: SIM115
        self._rows = self._width = 0
        self._dtype = "<u4"

    def render(self, chunk: Chunk, added: Sequence[Coded], keep: Keep) -> NDArray[Any]:
        columns = [
            np.array([*(entry[0] for entry in each.entries), each.missing], each.dtype)[each.codes]
            for each in added
            if each.numbers
        ]
        scores = np.stack(columns, axis=1)
        return scores if keep is None else scores[keep]

    def write(self, rendered: NDArray[Any]) -> None:
        self._rows, self._width = self._rows + len(rendered), rendered.shape[1]
        self._dtype = rendered.dtype.str
        self._scores.write(rendered.tobytes())

    def finish(self) -> None:
        shape = (self._rows,) if self._width == 1 else (self._rows, self._width)
        npy.write_array_header_1_0(self._file, {"descr": self._dtype, "fortran_order": False, "shape": shape})
        self._scores.seek(0)
        shutil.copyfileobj(self._scores, self._file)

    def close(self) -> None:
        self._scores.close()
