"""What a cell or a column's name looks like. These guesses only choose columns: they never read a card."""

import re
from collections.abc import Sequence
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rankhands._batch.sheet import texts_of
from rankhands._columns import Texts

Counts: TypeAlias = NDArray[np.uint8]

_CARD = re.compile(r"(?:10|[2-9tjqka])[cdhs♠-♧]|\?\?", re.IGNORECASE)
_SHORT_WORDS = r"\w\w(?:[ ,]+\w\w)+"
_NEAR_CARDS = r"(?i)(?:(?:(?:10|[2-9tjqka])[^\W\d]|\d?\w[cdhs♠-♧]) ?)+"
_LONGEST_HAND = 1000
_LONGEST_NEAR = 22
_STAGE = (
    r"(?:face)?(up|down|door|exposed|hidden|shown|open|visible|draws?|drawn|dealt|kept|keep|initial|final|start"
    r"|preflop|street|round|extra|third|fourth|fifth|sixth|seventh|\d(?:rd|th))(?:cards?|street)?"
)
_NO_PLAYER_NAME = re.compile(r"id|who|user|player|seat|room|site")
_NO_PLAYER_WORD = re.compile(
    r"(?:dead|muck(?:ed)?|discard(?:ed)?|burn(?:ed|t)?|best|winn(?:er|ing)|before|after)(?:card|hand|five)?s?"
    r"|\w*(?:name|note|comment)s?"
)

BOARD: Final = re.compile(r"(the)?(board|community|flop|turn|river|shared|common)(cards?)?\d*|tablecards?\d*")
HAND: Final = re.compile(r"(poker|player|my|p)?\d*(hands?|(hole|pocket|down)(cards?)?|cards?|holding)(\d*|[a-f])")
RIVAL: Final = re.compile(r"hero|villain|opp")
ASIDE: Final = re.compile(r"dead|muck|discard|burn|best|winn|before|after")
"""Cards that are no player's hand, or that repeat one."""
LABEL: Final = re.compile(r"name|note|comment|^(id|who|user|player|seat|room|site)$")
"""Columns that people fill with words of their own."""
SUIT: Final = re.compile(r"s\d+|.*suit.*")
RANK: Final = re.compile(r"[crv]\d+|(?!.*suit).*(rank|value|card|face).*")


def plain(name: str) -> str:
    """A name without its letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def names_cards(name: str) -> bool:
    """Whether this is a usual name for a column of cards."""
    key = plain(name[:_LONGEST_HAND])
    return bool(HAND.fullmatch(key) or BOARD.fullmatch(key)) or key in ("c1", "s1", "h1", "hero", "villain")


def stages(name: str) -> frozenset[str]:
    """The words in a name that speak of a part of a hand, or of a moment in it: `up` in `p1_upCards`."""
    return frozenset(stage[1] for word in _words(name) if (stage := re.fullmatch(_STAGE, word)))


def names_no_player(name: str) -> bool:
    """Whether a name is surely not a player's or a board's. `winning_hand` is such a name, but Winnie is not."""
    return bool(_NO_PLAYER_NAME.fullmatch(plain(name))) or any(map(_NO_PLAYER_WORD.fullmatch, _words(name)))


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"\d(?:rd|th)|[A-Z]?[a-z]+|[A-Z]+", name[:_LONGEST_HAND])]


def is_word(cell: str) -> bool:
    """Whether a cell is written as a word is. The name Asad is not meant as the cards As Ad."""
    cell = cell.strip()
    return len(cell) > 2 and cell.isalpha() and cell[1:].islower() and not cell.lower().startswith("joker")


def is_nearly_cards(cell: str) -> bool:
    """Whether each card of a cell has its rank or its suit right, as `1s` and `2c2z` have."""
    cell = cell.strip()
    is_near = len(cell) < _LONGEST_NEAR and bool(re.fullmatch(_NEAR_CARDS, cell)) and not is_word(cell)
    return is_near and (len(cell) <= 3 or bool(_CARD.search(cell)))


def has_a_card(cell: str) -> bool:
    """Whether a card is spelled anywhere in a cell."""
    return bool(_CARD.search(cell[:_LONGEST_HAND]))


def starts_with_cards(cell: str) -> bool:
    """Whether a cell is two cards or more and then something else, such as a remark."""
    return bool(re.match(rf"(?:(?:{_CARD.pattern})[ ,]*){{2,}}\b\W*\w", cell[:_LONGEST_HAND], re.IGNORECASE))


def counts_in(texts: Texts) -> Counts:
    """How many cards each cell holds; 0 if it holds anything else."""
    masks, counts = np.empty((1, len(texts)), np.uint64), np.zeros(len(texts), np.uint8)
    texts.parts(0, masks, np.zeros(len(texts), np.uint8))
    rows = np.flatnonzero(masks[0])
    counts[rows] = np.unpackbits(masks[0, rows].view(np.uint8)).reshape(-1, 64).sum(axis=1, dtype=np.uint8)
    return counts


def card_counts(cells: Sequence[str]) -> list[int]:
    """`counts_in`, for a few cells."""
    counts: list[int] = counts_in(texts_of(cells)).tolist()
    return counts


def meant_counts(cells: Sequence[str]) -> list[int]:
    """`card_counts`, but a hand with a slip in it counts too."""
    return [count or _cards_meant(cell) for cell, count in zip(cells, card_counts(cells), strict=True)]


def _cards_meant(cell: str) -> int:
    cell = cell.strip()
    if not 3 < len(cell) < _LONGEST_HAND or is_word(cell):
        return 0
    letters = sum(char.isalnum() or char == "?" for char in cell)
    found = len(_CARD.findall(cell))
    if (found > 1 and 4 * found >= letters) or (re.fullmatch(_SHORT_WORDS, cell) and (found or letters >= 10)):
        return letters // 2
    return 0


def holds_cards(cells: Sequence[str]) -> bool:
    """Whether at least half of a column's filled cells are meant as cards."""
    filled = [cell for cell in cells if cell.strip()]
    return bool(filled) and 2 * sum(map(bool, meant_counts(filled))) >= len(filled)


def hands_in(cell: str) -> tuple[int, int]:
    """How many hands of one size a cell sets apart, as `AsKs 2c2d` or `As Ks, 2c 2d` do, and that size; else zeros.

    A board may follow them.
    """
    if "(" in cell or len(cell) > _LONGEST_HAND:
        return 0, 0
    for between in (r"\]", ",", r"\s"):
        sizes = card_counts([part for part in re.split(between, cell) if part.strip(" ,[]")])
        if len(sizes) > 1 and sizes[0] == sizes[1] > 1:
            hands = next((place for place, size in enumerate(sizes) if size != sizes[0]), len(sizes))
            if sizes[hands:] in ([], [3], [4], [5], [3, 1], [3, 1, 1]):
                return hands, sizes[0]
    return 0, 0


def is_serial(cells: Sequence[str]) -> bool:
    """Whether a column counts h1, h2, h3 and so on, which only happen to spell cards."""
    found = [re.fullmatch(r"([a-zA-Z])([0-9]{1,9})", cell.strip()) for cell in cells if cell.strip()]
    numbers = [int(match[2]) for match in found if match and found[0] and match[1] == found[0][1]]
    return len(numbers) == len(found) > 0 and numbers[0] < 2 and numbers == sorted(numbers)


def is_number(cell: str) -> bool:
    """Whether a cell is a figure, as no column's name is likely to be."""
    return bool(re.fullmatch(r"[-+]?\d[\d.,]{0,40}", cell.strip()))
