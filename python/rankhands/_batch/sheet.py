"""What every reader gives: a table's names, a sample, and its rows in chunks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from enum import IntEnum
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rankhands import _columns
from rankhands._base.errors import PokerError
from rankhands._columns import Texts

MAX_COLUMNS: Final = 4096
SAMPLE_ROWS: Final = 500


class Style(IntEnum):
    """How a text is written into a row: `rh_style` in csrc/text/columns.h."""

    AS_IS = 0
    CSV = 1
    CSV_GUARDED = 2
    JSON_STRING = 3
    JSON_VALUE = 4
    JSON_OPEN = 5


class Chunk(ABC):
    """Some rows of a table."""

    def __init__(self, rows: int) -> None:
        self.rows = rows
        self.faults: dict[int, str] = {}
        """What is wrong with each row that could not be read."""
        self.notes: dict[str, str] = {}
        """What the user should know of these rows, by subject. Only a run's first note on a subject is told."""
        self.first = 0
        """In a typed table, the number of its first row."""

    @abstractmethod
    def texts(self, column: int) -> Texts:
        """A column's values as text."""

    @abstractmethod
    def place(self, row: int) -> str:
        """Where a row stands in its file, such as "line 7"."""

    def cards(self, column: int) -> Texts:
        """A column's values as the text of cards, where they are kept in another form."""
        return self.texts(column)

    def json(self, column: int) -> tuple[Texts, Style]:
        """A column's values, and how to write them as JSON."""
        return self.texts(column), Style.JSON_STRING

    def arrow(self, column: int) -> Any:
        """A column as an Arrow array, or None if it is only text."""
        return None

    def objects(self) -> Texts | None:
        """Each whole row as a JSON object, if it was read as one."""
        return None

    def empty(self) -> NDArray[np.bool_]:
        """Which rows are no more than empty lines."""
        return np.zeros(self.rows, bool)


class Needs(NamedTuple):
    """The columns that a run will ask its chunks for."""

    cards: Collection[int]
    watched: Collection[int]
    """Those that are only looked through for cards."""
    everything: bool
    """Whether all are to be written."""


class Sheet(NamedTuple):
    """An open table."""

    names: list[str] | None
    """None if it has no header."""
    width: int
    sample: list[list[str]]
    """The first rows, as `Chunk.cards` would give them, each `width` long."""
    chunks: Callable[[Needs], Iterator[Callable[[], Chunk]]]
    """A loader for each chunk: at least one."""
    done: Callable[[], tuple[int, int]]
    """How much has been read, and of how much; 0 if that is unknown."""
    schema: Any = None
    """Arrow's, if the table has types. Its metadata says such things as which column is the index of a frame."""
    has_objects: bool = False
    """Whether its chunks give `objects`."""
    not_text: frozenset[int] = frozenset()
    """The columns whose type rules out cards."""
    number_lists: frozenset[int] = frozenset()
    """The columns whose cells are lists of numbers. They are read as ids, but may be anything, such as bets."""
    is_one_file: bool = True
    is_small: bool = False
    """Whether it is known to be too little work for threads."""


def check_width(columns: int) -> None:
    """Refuses a table that is too wide."""
    if columns > MAX_COLUMNS:
        raise PokerError(f"the table has {columns:,} columns, and the limit is {MAX_COLUMNS:,}")


def texts_of(cells: Iterable[str | None]) -> Texts:
    """Python's strings as a column."""
    return _columns.from_list([None if cell is None else cell.encode(errors="backslashreplace") for cell in cells])


def keys_of(texts: Texts) -> NDArray[np.uint64]:
    """A number for each short text that ignores padding and letter case; 0 for a blank."""
    keys = np.empty(len(texts), np.uint64)
    texts.keys(keys)
    return keys


def blank_rows(columns: Sequence[Texts]) -> NDArray[np.bool_]:
    """Which rows have nothing in any of these columns."""
    blank = np.ones(len(columns[0]), bool)
    for texts in columns:
        blank &= keys_of(texts) == 0
    return blank


def sample_of(chunk: Chunk, width: int) -> list[list[str]]:
    """The first rows of a chunk that could be read."""
    columns = [chunk.cards(column) for column in range(width)]
    rows = [row for row in range(min(chunk.rows, SAMPLE_ROWS)) if row not in chunk.faults]
    return [[texts[row] or "" for texts in columns] for row in rows]


def unique_names(names: Sequence[str]) -> list[str]:
    """Names for a format in which every column needs one of its own."""
    found: dict[str, None] = {}
    given = set(names)
    for number, name in enumerate(names, 1):
        if not name or name in found:
            name = f"{name or 'column'}_{number}"
            while name in given or name in found:
                name += "_"
        found[name] = None
    return list(found)
