"""Amounts, cards and times, as sites write them in their players' languages."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta, timezone, tzinfo
from decimal import Decimal
from functools import lru_cache
from typing import Final
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from rankhands._base.errors import PokerError, shown
from rankhands._base.ids import TEXTS
from rankhands._histories.record import HIDDEN

# The last three are the euro, the pound and the rupee in a file that has been through the wrong encoding.
_SIGNS: Final = {
    "$": "USD",
    "€": "EUR",
    "£": "GBP",
    "¥": "CNY",
    "₹": "INR",
    "Rs.": "INR",
    "R$": "BRL",
    "₮": "USDT",
    "₩": "KRW",
    "₽": "RUB",
    "₱": "PHP",
    "â\u201a¬": "EUR",
    "Â£": "GBP",
    "â\u201a¹": "INR",
}
_SIGN: Final = "|".join(map(re.escape, _SIGNS))
_MARK: Final = r"(?:[.,'\u2019 \xa0\u202f]|Â[ \xa0])"
_NUMBER: Final = rf"[0-9]+(?:{_MARK}[0-9]+)*"
_CODES: Final = "USDT|USD|EUR|GBP|CAD|AUD|CNY|INR|BRL|RUB|SEK|DKK|NOK|RON|CHF|KRW|PHP|JPY|MXN"
MONEY: Final = rf"(?:(?:{_SIGN})\s?|)({_NUMBER})(?:\s?(?:{_SIGN})|)(?:\s+(?:{_CODES}|chips)|)"
"""An amount with any currency, whose one group is for `amount`. The tables of lines write it `<money>`.

Here and in other busy patterns, `(?:a|)` stands for `(?:a)?`, which `re` is much slower to match.
"""

_ANY_SIGN: Final = re.compile(_SIGN)
_ANY_CODE: Final = re.compile(rf"\b(?:{_CODES})\b")
_ANY_MARK: Final = re.compile(_MARK)
_PLAIN: Final = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,2}|)")
_GROUPED: Final = re.compile(
    rf"([1-9][0-9]{{0,2}}(?:{_MARK}[0-9]{{2,3}}){{0,4}}{_MARK}[0-9]{{3}}|[0-9]{{1,15}})(?:[.,]([0-9]{{1,8}}))?"
)


@lru_cache(maxsize=4096)
def amount(number: str) -> Decimal:
    """`1,192.48`, `1.192,48` and `1 192,48` are the same. A mark before three digits parts thousands: `1.200`."""
    if _PLAIN.fullmatch(number):
        return Decimal(number)
    found = _GROUPED.fullmatch(number)
    if not found:
        raise PokerError(f"{shown(number)} is not an amount")
    whole = _ANY_MARK.sub("", found[1])
    return Decimal(f"{whole}.{found[2]}" if found[2] else whole)


@lru_cache(maxsize=1024)
def currency_in(text: str) -> str | None:
    """The code that some stakes name, or else that of their sign."""
    if code := _ANY_CODE.search(text):
        return code[0]
    sign = _ANY_SIGN.search(text)
    return _SIGNS[sign[0]] if sign else None


_IDS: Final = {text.lower(): card for card, text in enumerate(TEXTS[:52])}
_IDS.update({f"10{suit}": _IDS[f"t{suit}"] for suit in "cdhs"} | dict.fromkeys(("x", "xx", "??", "-"), HIDDEN))


def cards_in(text: str, ranks: Mapping[str, str] | None = None) -> tuple[int, ...]:
    """The cards of `[As Kd] [2c]` or `As, Kd`. `ranks` gives the English letters for those of another language."""
    words = text.lower().replace("[", " ").replace("]", " ").replace(",", " ").split()
    if ranks:
        words = [ranks.get(word[:-1], word[:-1]) + word[-1] for word in words]
    try:
        return tuple([_IDS[word] for word in words])
    except KeyError as error:
        raise PokerError(f"{shown(error.args[0])} is not a card") from None


_HOURS: Final = {
    "UTC": 0,
    "GMT": 0,
    "WET": 0,
    "WEST": 1,
    "BST": 1,
    "CET": 1,
    "MEZ": 1,
    "CEST": 2,
    "MESZ": 2,
    "EET": 2,
    "EEST": 3,
    "EST": -5,
    "EDT": -4,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
}
_YEAR_FIRST: Final = re.compile(r"(\d{4})[/-](\d\d?)[/-](\d\d?)[ -]+(\d\d?):(\d\d?)(?::(\d\d?)|)(?: \(?([A-Z]+)|)")


@lru_cache(maxsize=64)
def _zone(name: str | None) -> tzinfo | None:
    if name == "ET":
        try:
            return ZoneInfo("America/New_York")
        except ZoneInfoNotFoundError:  # Windows has no zones of its own.
            return None
    return timezone(timedelta(hours=_HOURS[name])) if name in _HOURS else None


def moment(parts: Iterable[str | int | None], zone: str | None = None) -> datetime | None:
    """From the year down to the second. It has no zone unless one is named and known. None if there is no such day."""
    try:
        year, month, day, hour, minute, second = [int(part) if part else 0 for part in parts]
        return datetime(year, month, day, hour, minute, second, 0, _zone(zone))
    except ValueError:
        return None


def time_in(text: str) -> datetime | None:
    """The first time that is written as in `2014/01/06 7:09:08 ET`."""
    found = _YEAR_FIRST.search(text)
    return moment(found.groups()[:6], found[7]) if found else None
