"""Which columns hold whose cards."""

from collections.abc import Sequence
from typing import NamedTuple

from rankhands._base.ids import TEXTS
from rankhands._batch import spellings
from rankhands._batch.sample import Sample
from rankhands._batch.sheet import Chunk, Sheet
from rankhands._batch.spellings import Cells
from rankhands._columns import Texts

MAX_HANDS = len(TEXTS)


class ColumnChoice(NamedTuple):
    """What the user said of the columns."""

    hands: Sequence[str] = ()
    board: str | None = None
    cells: str | None = None
    split: int | None = None
    declared: Sequence[str] = ()
    follows: str | None = None
    dead: str | None = None


class Layout(NamedTuple):
    """Where the cards are, by column number from 0."""

    hands: tuple[tuple[int, ...], ...]
    board: tuple[int, ...] = ()
    cells: Cells = "text"
    split: int = 1
    """The only entry of `hands` holds this many hands of one size, one after another."""
    own: int = 0
    """If not 0, the only entry of `hands` holds this many cards of the player's, and then the board."""
    declared: tuple[int, ...] = ()
    """The column of each hand's declaration, if they are given."""
    follows: int | None = None
    """The column of the rank that follows the queen."""
    runs_apart: bool = False
    """Whether `board` has a column for each board of each run."""
    dead: tuple[int, ...] = ()

    @property
    def seats(self) -> int:
        """How many hands a row has."""
        return len(self.hands) * self.split

    @property
    def columns(self) -> list[int]:
        """Every column of cards."""
        return [column for group in (*self.hands, self.board) for column in group]

    @property
    def read_columns(self) -> list[int]:
        """Every column of cards or of words."""
        return [*self.columns, *self.dead, *self.declared, *([] if self.follows is None else [self.follows])]

    def without_blanks(self, chunk: Chunk, column: int) -> Texts:
        """A column of cards, with a null for each `NA`, and for each `folded` where it is one of several hands."""
        texts = chunk.cards(column)
        if len(self.columns) == 1:
            return texts
        group = next((group for group in self.hands if column in group), None)
        if group is not None and len(self.hands) > 1:
            sits_out = spellings.rows_without_a_hand([chunk.cards(each) for each in group])
            if sits_out.any():
                word = next(filter(None, (chunk.cards(each)[int(sits_out.argmax())] for each in group)))
                chunk.notes["sits out"] = f"a hand such as {word!r} is read as no cards: that player sits out"
                texts = spellings.without_rows(texts, sits_out)
        return spellings.without_nothings(texts)


def flags_for(sample: Sample, layout: Layout) -> str:
    """The flags that ask for a layout."""
    flags = [f"--hand {sample.spec(*group)}" for group in layout.hands]
    if layout.board:
        flags.append(f"--board {sample.spec(*layout.board)}")
    if layout.cells != "text":
        flags.append(f"--cells {layout.cells}")
    if layout.split > 1:
        flags.append(f"--split {layout.split}")
    return " ".join(flags)


def column_names(table: Sheet, layout: Layout) -> list[str]:
    """The header, made up if the table has none."""
    if table.names is not None:
        return table.names
    names = [f"column_{number}" for number in range(1, table.width + 1)]
    kinds = layout.cells.split("-") if "-" in layout.cells else ["card"]
    owners = ["hand"] if len(layout.hands) == 1 else [f"hand_{seat}" for seat in range(1, len(layout.hands) + 1)]
    for owner, group in zip([*owners, "board"], [*layout.hands, layout.board], strict=True):
        for place, column in enumerate(group):
            card = f"{kinds[place % len(kinds)]}_{place // len(kinds) + 1}"
            names[column] = owner if len(group) == 1 else card if owner == "hand" else f"{owner}_{card}"
    return names


def seat_names(table: Sheet, layout: Layout) -> list[str]:
    """What to call each hand of a row: its column's name if each has one, or else its number."""
    if table.names is not None and layout.split == 1 and all(len(group) == 1 for group in layout.hands):
        names = [table.names[column] for (column,) in layout.hands]
        if all(names) and len(set(names)) == len(names):
            return names
    return [str(seat) for seat in range(1, layout.seats + 1)]
