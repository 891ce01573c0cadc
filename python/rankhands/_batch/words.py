"""The columns of `--declared` and `--follows`."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from rankhands._arrays.words import Words, check_declares, declaration_code, rank_code
from rankhands._base.errors import PokerError, shown
from rankhands._batch import spellings
from rankhands._batch.cells import CellReader
from rankhands._batch.layout import ColumnChoice, Layout
from rankhands._batch.sample import Sample
from rankhands._batch.sheet import Chunk
from rankhands._columns import Texts
from rankhands._rules import Game


def with_words(layout: Layout, sample: Sample, choice: ColumnChoice, game: Game | None) -> Layout:
    """The layout with those columns. Refuses any that the game has no use for."""
    if not choice.declared and choice.follows is None:
        return layout
    if game is None:
        raise PokerError("--declared and --follows go with --game")
    declared = tuple(column for spec in choice.declared for column in sample.chosen(spec))
    if declared:
        check_declares(game)
        if len(declared) != layout.seats:
            raise PokerError(f"--declared needs a column for each of the {layout.seats} hands, not {len(declared)}")
    if choice.follows is None:
        return layout._replace(declared=declared)
    rank_code(game, "none")
    follows, *others = sample.chosen(choice.follows)
    if others:
        raise PokerError("--follows takes one column")
    return layout._replace(declared=declared, follows=follows)


def read_words(reader: CellReader, game: Game, chunk: Chunk) -> tuple[Words, dict[int, str]]:
    """The words of a chunk, and what is wrong in each row where one cannot be read."""
    layout, faults = reader.layout, dict[int, str]()

    def owner(column: int) -> str:
        return f"column {shown(reader.names[column], 30)}"

    declared = [
        _codes(spellings.without_nothings(chunk.cards(column)), partial(declaration_code, owner(column)), faults)
        for column in layout.declared
    ]
    ranks = None if layout.follows is None else _codes(chunk.cards(layout.follows), partial(rank_code, game), faults)
    return Words(np.array(declared) if declared else None, ranks), faults


def _codes(cells: Texts, code_of: Callable[[str], int], faults: dict[int, str]) -> NDArray[np.uint8]:
    codes, known = bytearray(len(cells)), dict[str, int]()
    for row in range(len(cells)):
        word = cells[row] or ""
        try:
            codes[row] = known[word] if word in known else known.setdefault(word, code_of(word))
        except PokerError as error:
            faults.setdefault(row, str(error))
    return np.frombuffer(codes, np.uint8)
