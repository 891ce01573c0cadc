"""The errors that bad input raises, and what every check of input shares."""

import operator
from collections.abc import Iterable
from typing import Any


class PokerError(ValueError):
    """Bad input. The message names the thing at fault."""

    row: int | None = None
    """In a batch, the row at fault, counted from 0."""


class CardError(PokerError):
    """A card is unknown, repeated or outside the deck, or a hand has the wrong number of cards."""


class UnknownNameError(PokerError):
    """No ranking, wild set, game, option or kernel has this name."""


def shown(value: object, limit: int = 60) -> str:
    """A user's value as a message quotes it: on one line, control characters escaped, and short."""
    try:
        text = repr(str(value) if isinstance(value, str) else value)
    except ValueError:  # An integer with more digits than Python will print.
        return "a huge number"
    text = " ".join(text.split("\n"))
    return text if len(text) <= limit else f"{text[: limit - 3]}..."


def printable(text: str) -> str:
    """A user's text with its control characters spelled out, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)


def whole_number(value: Any) -> int | None:
    """An `int` or a NumPy integer as an `int`. None for anything else, a float or a bool too."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def nearest(name: str, known: Iterable[str], alike: float = 0.6) -> str | None:
    """The known name that `name` is most likely a slip for, if any is close."""
    from difflib import get_close_matches

    matches = get_close_matches(name[:100].lower(), list(known), n=1, cutoff=alike)
    return matches[0] if matches else None


def foreign_letter(text: str) -> str | None:
    """Points at the first letter or digit from another keyboard, which may look just like the one that was meant."""
    from unicodedata import name

    for char in text[:1000]:
        if char.isalnum() and not char.isascii():
            return f"its {char!r} is {name(char, 'a sign').title()} (U+{ord(char):04X}): type it in plain Latin letters"
    return None


def unknown_name(kind: str, name: object, known: Iterable[str]) -> UnknownNameError:
    """The error for a name that is not one of `known`, with the nearest one or else all of them."""
    choices = list(known)
    match = nearest(name, choices) if isinstance(name, str) else None
    hint = f"did you mean {match!r}?" if match else f"choose from {', '.join(choices)}"
    if isinstance(name, str) and match and match.isascii():
        hint = foreign_letter(name) or hint
    return UnknownNameError(f"unknown {kind} {shown(name)}: {hint}")


def in_row(error: PokerError, row: int) -> PokerError:
    """`error`, as raised for one row of a batch."""
    placed = type(error)(f"row {row}: {error}")
    placed.row = row
    return placed
