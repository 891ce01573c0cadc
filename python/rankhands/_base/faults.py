"""The words for each fault that the C core can find in a hand."""

import re
from enum import IntEnum

from rankhands._base.errors import CardError, foreign_letter, nearest, shown
from rankhands._base.ids import JOKER_IDS, RANK_NAMES, RANKS, SUIT_NAMES, SUITS, TEXTS


class Problem(IntEnum):
    """`rh_problem` in csrc/rankhands.h."""

    EMPTY = 1
    BAD_ID = 2
    STRAY_BIT = 3
    REPEATED = 4
    NOT_IN_DECK = 5
    BAD_TEXT = 6
    THIRD_JOKER = 7
    NOT_KNOWN = 8
    TOO_MANY = 9
    PARENTHESES = 10


def fault_error(problem: int, value: int = 0, text: bytes = b"") -> CardError:
    """The error for a fault: `value` is the id or bit at fault, and `text` the text."""
    return CardError(_message(Problem(problem), value, text.decode(errors="replace")))


def _message(problem: Problem, value: int, text: str) -> str:
    match problem:
        case Problem.EMPTY:
            return "a hand needs at least one card"
        case Problem.BAD_ID:
            return f"card id {shown(value)} is out of range: cards are 0 to 51, jokers 52 and 53, and 255 pads a row"
        case Problem.STRAY_BIT:
            return f"bit {value} of the mask is no card: make masks with to_masks"
        case Problem.REPEATED if value in JOKER_IDS:
            return f"card Jk (id {value}) is repeated: the two jokers are 52 and 53"
        case Problem.REPEATED:
            return f"card {TEXTS[value]} is repeated"
        case Problem.NOT_IN_DECK if value in JOKER_IDS:
            return "card Jk is not in the deck: badugi has no wild cards"
        case Problem.NOT_IN_DECK:
            return f"card {TEXTS[value]} is not in the short deck, which runs from six to ace"
        case Problem.BAD_TEXT:
            return f"unknown card {shown(text)}: {foreign_letter(text) or _spelling_hint(text)}"
        case Problem.THIRD_JOKER:
            return "card Jk comes three times: a deck has two jokers"
        case Problem.NOT_KNOWN:
            return "?? is an unknown card, and every card must be known here"
        case Problem.TOO_MANY:
            return "a hand has at most 54 cards"
        case Problem.PARENTHESES:
            return f"the parentheses in {shown(text)} do not pair up: write down cards as (Ah Kd) 7c"


def _spelling_hint(text: str) -> str:
    names = ["joker", *(f"{rank} of {suit}" for rank in RANK_NAMES for suit in SUIT_NAMES)]
    match = nearest(text, names) if len(text) > 3 else None
    if match:
        return f"did you mean {match!r}?"
    return f"{_letter_at_fault(text)}write a rank and a suit, as in As, Td or 10h"


def _letter_at_fault(text: str) -> str:
    """In `AsKx` it is the x, and in `As1s` the 1. Nothing is said of `Zz`, in which no one letter is to blame."""
    rank, suit = f"(?:10|[{RANKS}])", f"[{SUITS}]"
    if found := re.fullmatch(f"(?:{rank}{suit})*{rank}((?!{suit}|{rank})\\w)(?:{rank}{suit})*", text, re.IGNORECASE):
        return f"{found[1]!r} is no suit: "
    if found := re.fullmatch(f"(?:{rank}{suit})*((?!{rank})\\w){suit}(?:{rank}{suit})*", text, re.IGNORECASE):
        return f"{found[1]!r} is no rank: "
    return ""
