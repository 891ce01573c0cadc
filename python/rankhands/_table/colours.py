"""Amounts said in the colours of the house's chips: `2 reds`, or `a black and two blues`."""

import re
from decimal import Decimal
from typing import Final

from rankhands._base.money import read_amount, to_money

_CENTS: Final = {"blue": 5, "red": 25, "white": 50, "black": 100}
COLOURS: Final = {colour: to_money(cents, Decimal("0.01")) for colour, cents in _CENTS.items()}
"""What each chip is worth."""
_NUMBERS: Final = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS: Final = {"a": 1} | {word: count for count, word in enumerate(_NUMBERS, 1)}
_PILE: Final = rf"([0-9]{{1,9}}|{'|'.join(_COUNTS)}) ?({'|'.join(_CENTS)})s?(?: chips?)?"


def read_said_amount(typed: str, what: str) -> Decimal:
    """Chips by colour, or money in any way that `read_amount` takes."""
    said = " ".join(typed.lower().split())
    if not re.fullmatch(rf"{_PILE}(?:,? (?:and )?{_PILE})*", said):
        return read_amount(typed, what)
    cents = sum((_COUNTS.get(count) or int(count)) * _CENTS[colour] for count, colour in re.findall(_PILE, said))
    return to_money(cents, Decimal("0.01"))
