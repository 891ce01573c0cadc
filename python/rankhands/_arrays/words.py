"""What `showdown_many` is told besides the cards: each seat's declaration, and the rank that follows the queen."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Final, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from rankhands._arrays.piles import Flags, Piles
from rankhands._base.errors import PokerError, in_row, shown
from rankhands._base.ids import BITS, RANKS
from rankhands._rules import Declared, Game, rules_of
from rankhands._showdown.encoded import DECLARATIONS
from rankhands._showdown.typed import read_declaration, read_follows

_FORMS: Final = "give an (n, seats) array of words, or a list with a column or one word for each seat"
_CARD_OF_RANK: Final = np.array([0, *BITS[0:52:4]], np.uint64)
"""By a rank's number plus one; 0 is no rank."""


class Words(NamedTuple):
    """The arguments `declared` and `follows`, as a number for each word."""

    declared: NDArray[np.uint8] | None
    """By seat and row."""
    ranks: NDArray[np.uint8] | None
    """By row: the number of the rank that follows, plus one; or 0 for none."""

    @classmethod
    def read(cls, game: Game, rows: int, seats: int, declared: Any, follows: Any) -> Self:
        """Raises for the first word that cannot be read."""
        return cls(
            None if declared is None else _declarations(game, rows, seats, declared),
            None if follows is None else _coded("follows", follows, rows, partial(rank_code, game)),
        )

    def added_to(self, piles: Piles, start: int) -> tuple[Piles, Flags]:
        """The piles of some rows with their words; and the rows in which the wrong seats declared."""
        rows, bad = slice(start, start + piles.rows), np.zeros(piles.rows, np.bool_)
        if self.ranks is not None:
            piles = piles._replace(face_up=_CARD_OF_RANK[self.ranks[None, rows]], follower_is_stated=True)
        if self.declared is not None:
            declared = np.ascontiguousarray(self.declared[:, rows])
            piles = piles._replace(declared=declared)
            bad = np.asarray((piles.live != (declared != 0)).any(axis=0) & declared.any(axis=0))
        return piles, bad

    def follows(self, row: int) -> str | None:
        """One row's, as `showdown` takes it."""
        return None if self.ranks is None else ("none", *RANKS)[self.ranks[row]]

    def check_row(self, row: int, labels: Sequence[str], live: Sequence[bool]) -> None:
        """Raises if the wrong seats declared."""
        if self.declared is None or not self.declared[:, row].any():
            return
        for label, is_live, word in zip(labels, live, self.declared[:, row], strict=True):
            if word and not is_live:
                raise PokerError(f"{label} has no cards, and so cannot declare")
            if is_live and not word:
                raise PokerError(f"{label} has not declared: every live player must, or nobody, and cards speak")


def check_declares(game: Game) -> None:
    """Refuses a game in which nobody declares."""
    if not rules_of(game).has(Declared):
        raise PokerError(f"nobody declares high or low in {game.name}: that takes the modifier declare")


def _declarations(game: Game, rows: int, seats: int, declared: Any) -> NDArray[np.uint8]:
    check_declares(game)
    if not isinstance(declared, list | tuple):
        if not hasattr(declared, "__array__") or np.ndim(declared) != 2:
            raise PokerError(f"declared is {shown(declared)}: {_FORMS}")
        declared = np.asarray(declared).T
    if len(declared) != seats:
        raise PokerError(f"declared has entries for {len(declared)} seats, but there are {seats}: {_FORMS}")
    columns = [
        _coded(f"declared, for seat {seat},", words, rows, partial(declaration_code, f"seat {seat}"))
        for seat, words in enumerate(declared)
    ]
    return np.array(columns, np.uint8)


def declaration_code(whose: str, word: Any) -> int:
    """An entry of `Words.declared`."""
    if isinstance(word, str):
        is_blank = not word.strip()
    else:
        is_blank = word is None or (isinstance(word, float) and np.isnan(word)) or type(word).__name__ == "NAType"
    return 0 if is_blank else DECLARATIONS[read_declaration(word, whose)]


def rank_code(game: Game, word: object) -> int:
    """An entry of `Words.ranks`."""
    rank = read_follows(game, word)
    return 0 if rank is None else rank + 1


def _coded(label: str, words: Any, rows: int, code_of: Callable[[Any], int]) -> NDArray[np.uint8]:
    """A number for each row, from one word or a column of them. A column has few different words."""
    if not isinstance(words, list | tuple) and not (hasattr(words, "__array__") and np.ndim(words)):
        return np.full(rows, code_of(words.item() if isinstance(words, np.generic) else words), np.uint8)
    column = np.fromiter(words, object, len(words)) if isinstance(words, list | tuple) else np.asarray(words)
    if column.shape != (rows,):
        raise PokerError(f"{label} has shape {column.shape}, but there are {rows} deals: give a word for each, or one")
    codes, unread = np.zeros(rows, np.uint8), np.ones(rows, np.bool_)
    known: dict[str, int] = {}
    row = 0
    try:
        if column.dtype.kind in "Uiu":
            while unread.any():
                row = int(unread.argmax())
                same = column == column[row]
                codes += same * np.uint8(code_of(column[row].item()))
                unread &= ~same
            return codes
        for row, word in enumerate(column.tolist()):
            if isinstance(word, str) and word not in known:
                known[word] = code_of(word)
            codes[row] = known[word] if isinstance(word, str) else code_of(word)
    except PokerError as error:
        raise in_row(error, row) from None
    return codes
