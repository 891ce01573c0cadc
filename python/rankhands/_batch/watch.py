"""Looks through the columns that are not ranked, in every row, so that cards there do not go unnoticed."""

import numpy as np
from numpy.typing import NDArray

from rankhands import _columns
from rankhands._base.errors import PokerError, shown
from rankhands._batch import looks, spellings
from rankhands._batch.layout import Layout, flags_for
from rankhands._batch.sample import Sample
from rankhands._batch.sheet import Chunk, Sheet, Style
from rankhands._columns import Texts

_LONGEST_CELL = 256
"""In bytes: enough for a dozen cards written as `queen of diamonds`."""
_MOST_CELLS = 1000
"""Of one column of one chunk that are looked at one by one, where they spell cards but are no cause to stop."""


class Watch:
    """Cards that would have changed a guessed layout stop the run. Any others get a note, once for each column."""

    def __init__(self, table: Sheet, sample: Sample, layout: Layout, is_guessed: bool) -> None:
        self._sample, self._layout = sample, layout
        self.columns = sorted(set(range(table.width)) - set(layout.read_columns) - table.not_text)
        self._hand_size = sample.size(layout.hands[0], layout.cells) // layout.split
        self._has_lone_cards = any(sample.largest(column) == 1 for column in layout.columns)
        names = sample.names or [""] * table.width
        self._suspects = {column for column in self.columns if is_guessed and not looks.names_no_player(names[column])}
        """The columns that may yet turn out to be a player or a board."""
        rows = len(sample.cells[0])
        self._idle_seats = {
            column for column in self._suspects if layout.seats > 1 and 2 * len(sample.filled(column)) < rows
        }
        """Those that mostly say `folded` or nothing. There even cards with a slip or a remark stop the run."""

    def look(self, chunk: Chunk) -> None:
        """Raises, or adds to the chunk's notes."""
        for column in self.columns:
            texts = chunk.cards(column)
            counts = _card_counts(texts)
            counts[list(chunk.faults)] = 0  # The cells of a broken row may be in the wrong columns.
            if column in self._idle_seats:
                self._refuse_slips(chunk, column, texts, counts)
            if not counts.any():
                continue
            for row in np.flatnonzero(self._may_be_in_play(column, counts))[:_MOST_CELLS].tolist():
                if not looks.is_word(texts[row] or ""):
                    raise PokerError(f"{chunk.place(row)}: {self._refusal(column, texts[row] or '')}")
            row, label = int(np.argmax(counts > 0)), self._sample.label(column)
            is_ids = column in self._sample.number_lists
            sign = "its numbers could be ids of cards" if is_ids else f"{shown(texts[row])} in it looks like cards"
            chunk.notes[f"column {label}"] = (
                f"column {label} is not ranked, though {sign}: --hand and --board choose the columns"
            )

    def _refuse_slips(self, chunk: Chunk, column: int, texts: Texts, counts: looks.Counts) -> None:
        """Stops at a cell such as `As Kz` or `As Ks (slow roll)`."""
        rows = np.flatnonzero(spellings.rows_that_say_more(texts) & (counts == 0))[:_MOST_CELLS].tolist()
        cells = {row: texts[row] or "" for row in rows if row not in chunk.faults}
        for (row, cell), meant in zip(cells.items(), looks.meant_counts(list(cells.values())), strict=True):
            if (meant == self._hand_size and looks.has_a_card(cell)) or looks.starts_with_cards(cell):
                raise PokerError(f"{chunk.place(row)}: {self._refusal(column, cell)}")

    def _may_be_in_play(self, column: int, counts: looks.Counts) -> NDArray[np.bool_]:
        """The rows whose cards may belong to a player, or to the board, that the first rows did not show."""
        if column in self._suspects:
            if not self._sample.filled(column):
                return counts >= (1 if self._has_lone_cards else 2)
            if self._layout.seats > 1:
                return counts == self._hand_size if self._hand_size > 1 else counts > 1
        return np.zeros(len(counts), bool)

    def _refusal(self, column: int, cell: str) -> str:
        sample, layout = self._sample, self._layout
        with_it = layout._replace(hands=tuple(sorted([*layout.hands, (column,)])))
        return (
            f"column {sample.label(column)} holds the cards {shown(cell)}, but the first rows did not show it to be a "
            f"hand: name every column that plays, as in {flags_for(sample, with_it)}, or leave it out with "
            f"{flags_for(sample, layout)}"
        )


def _card_counts(texts: Texts) -> looks.Counts:
    """`looks.counts_in`, but quick for long texts, and for a column of figures: every card has a letter or a symbol."""
    joined = _columns.join([(b"", texts, Style.AS_IS)])
    counts = np.zeros(len(texts), np.uint8)
    if np.frombuffer(memoryview(joined), np.uint8).max(initial=0) >= ord("A"):
        lengths = np.diff(np.frombuffer(joined.offsets(), np.int64))
        rows = np.flatnonzero((lengths > 1) & (lengths <= _LONGEST_CELL)).astype(np.int32)
        counts[rows] = looks.counts_in(_columns.from_codes(rows, joined))
    return counts
