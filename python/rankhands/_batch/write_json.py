"""Writing JSON Lines."""

import json
from collections.abc import Sequence
from typing import IO

from rankhands._batch.results import Coded
from rankhands._batch.sheet import Chunk, Style, unique_names
from rankhands._batch.writers import Keep, TextWriter
from rankhands._columns import Texts


def _key(name: str) -> bytes:
    return f"{json.dumps(name, ensure_ascii=False)}: ".encode(errors="backslashreplace")


class JsonWriter(TextWriter):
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
