"""Cards that are kept as numbers, or as a suit and a rank apart, put back into text."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Final, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rankhands import _columns
from rankhands._base.ids import PAD, RANK_NAMES, RANKS, SUIT_NAMES, SUITS, TEXTS
from rankhands._batch.sheet import Style, keys_of, texts_of
from rankhands._columns import Texts

Cells: TypeAlias = Literal["text", "ids", "suit-rank", "rank-suit"]
Vocabulary: TypeAlias = Literal["suit", "rank", "id"]

CELLS: Final[tuple[Cells, ...]] = ("text", "ids", "suit-rank", "rank-suit")
HINTS: Final = {
    "suit": "write 1 to 4 (hearts, spades, diamonds, clubs), a letter or a name",
    "rank": "write 1 (ace) to 13 (king), a letter or a name",
    "id": "cards are 0 to 51, jokers 52 and 53, and 255 pads a row",
}
BLANK: Final = -1
WRONG: Final = -2

_NOTHING = ("na", "n/a", "#n/a", "<na>", "nan", "null", "none", "\\n")
"""What R, pandas, spreadsheets and databases write for an empty cell."""
_SITS_OUT = ("x", "xx", "xx xx", "xxxx", "fold", "folds", "folded", "muck", "mucks", "mucked", "out", "sat out")
"""What people write for a player who has no hand to show."""
_DASHES = ("-", "--", "---", "–", "—")
_NUMBERED_SUITS = "hsdc"
"""As the Poker Hand data set numbers them, from 1."""


def _numbers(values: Mapping[int, int]) -> dict[str, int]:
    return {form.format(number): value for number, value in values.items() for form in ("{}", "{}.0", "{:02}")}


@cache
def _vocabulary(kind: Vocabulary) -> tuple[NDArray[np.uint64], NDArray[np.int32]]:
    if kind == "id":
        words = _numbers({card: card for card in range(len(TEXTS))} | {PAD: BLANK})
    elif kind == "rank":
        words = _numbers({number: (number - 2) % 13 for number in range(1, 14)})
        words |= {word: rank for names in (RANKS, RANK_NAMES) for rank, word in enumerate(names)}
    else:
        words = _numbers({number: SUITS.index(suit) for number, suit in enumerate(_NUMBERED_SUITS, 1)})
        symbols = [f"{symbol}\ufe0f" for symbol in "♣♦♥♠"]
        for names in (SUITS, SUIT_NAMES, [name[:-1] for name in SUIT_NAMES], "♣♦♥♠", "♧♢♡♤", symbols):
            words |= {word: suit for suit, word in enumerate(names)}
    words[""] = BLANK
    keys = keys_of(texts_of(words))
    order = keys.argsort()
    return keys[order], np.array(list(words.values()), np.int32)[order]


def look_up(texts: Texts, kind: Vocabulary) -> NDArray[np.int32]:
    """The suit, rank or id in each cell, or `BLANK` or `WRONG`."""
    (known, values), keys = _vocabulary(kind), keys_of(texts)
    places = np.searchsorted(known, keys)
    return np.where(known.take(places, mode="clip") == keys, values.take(places, mode="clip"), np.int32(WRONG))


def is_no_hand(cell: str) -> bool:
    """Whether a cell only says that it is empty, or that a player is out."""
    return cell.strip().lower() in (*_NOTHING, *_SITS_OUT, *_DASHES)


def _rows_of(texts: Texts, words: Sequence[str]) -> NDArray[np.bool_]:
    return np.isin(keys_of(texts), keys_of(texts_of(words)))


def rows_that_say_more(texts: Texts) -> NDArray[np.bool_]:
    """The rows that are not blank, and for which `is_no_hand` is false."""
    return ~_rows_of(texts, ("", *_NOTHING, *_SITS_OUT, *_DASHES))


def rows_without_a_hand(columns: Sequence[Texts]) -> NDArray[np.bool_]:
    """The rows in which a hand's columns say `folded` or the like, and have no card beside that."""
    says_so = np.any([_rows_of(texts, _SITS_OUT) for texts in columns], axis=0)
    no_card = ~np.any([rows_that_say_more(texts) for texts in columns], axis=0)
    rows: NDArray[np.bool_] = says_so & no_card
    return rows


def without_nothings(texts: Texts) -> Texts:
    """A column with a null wherever it only says that it is empty."""
    return without_rows(texts, _rows_of(texts, (*_NOTHING, *_DASHES)))


def without_rows(texts: Texts, blank: NDArray[np.bool_]) -> Texts:
    """A column with a null in these rows."""
    if not blank.any():
        return texts
    rows = np.where(blank, -1, np.arange(len(texts))).astype(np.int32)
    return _columns.from_codes(rows, _columns.join([(b"", texts, Style.AS_IS)]))  # Codes cannot point to codes.


@cache
def _card_texts() -> Texts:
    return texts_of([*TEXTS, "", "?"])


def _spelled(ids: NDArray[np.int32]) -> Texts:
    """A blank is no card, and what is wrong becomes text that no card has."""
    return _columns.from_codes(np.where(ids < 0, len(TEXTS) - 1 - ids, ids).astype(np.int32), _card_texts())


def from_ids(ids: Texts) -> Texts:
    """The card of each id."""
    return _spelled(look_up(ids, "id"))


def from_pairs(suits: Texts, ranks: Texts) -> Texts:
    """The card of each suit and rank."""
    suit, rank = look_up(suits, "suit"), look_up(ranks, "rank")
    neither = np.where((suit == BLANK) & (rank == BLANK), BLANK, WRONG)
    return _spelled(np.where((suit < 0) | (rank < 0), neither, rank * 4 + suit))
