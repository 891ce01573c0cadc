"""From a range's text to its parts: commas, weights, `:`, `!` and parentheses."""

import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Final

from rankhands._base.errors import CardError, PokerError, shown
from rankhands._cards import read_cards
from rankhands._ranges.patterns import FORMS, NUMBER, is_holdem_term, read_term
from rankhands._ranges.tree import AllOf, AnyOf, HandPattern, Node, WeightedPart

LONGEST_TEXT: Final = 8_000_000
MOST_PARTS: Final = 300_000
"""Enough to list every Omaha hand."""
DEEPEST: Final = 20

_LONGEST_PART: Final = 10_000
_WEIGHT_DIGITS: Final = 100
_ONE: Final = Fraction(1)
_HAND_MACROS: Final = {
    "ds": ":xxyy",
    "ss": ":xxyz",
    "np": "!RR",
    "op": ":RRON",
    "tp": ":RROO",
    "nt": "!RRR",
    "s": ":xx",
    "o": ":xy",
}

_HAND_MACRO: Final = re.compile(rf"\$({'|'.join(_HAND_MACROS)})", re.IGNORECASE)
_WEIGHT: Final = re.compile(rf"([+-]?(?:{NUMBER}(?:e[+-]?[0-9]{{1,9}})?)) ?(%?)", re.IGNORECASE)
_MEANT_AS_WEIGHT: Final = re.compile(r"|[+-]?(nan|inf|infinity|none)|[0-9._/+-]*[0-9.]", re.IGNORECASE)
_SPAN_OF_RANKS: Final = re.compile(r"[2-9]+-[2-9]+")
_CLOSING_TAG: Final = re.compile(rf"\[/({NUMBER})\]")
_CLOSERS: Final = {"(": ")", "[": "]", "{": "}"}


def read_streets(text: str, most_cards: int | None) -> list[list[WeightedPart]]:
    """The parts of each street: `|` stands between streets, and most ranges have one.

    `most_cards` is how many cards a hand can have, if that is known.
    """
    if len(text) > LONGEST_TEXT:
        raise PokerError(f"the range {shown(text[:100])} is too long: the limit is {LONGEST_TEXT:,} characters")
    if text.count(",") + text.count(";") + text.count("|") > MOST_PARTS:
        raise PokerError(f"the range {shown(text[:100])} is too long: the limit is {MOST_PARTS:,} parts")
    if not text.strip():
        raise PokerError(f"the range {shown(text)} is empty: {FORMS}")
    reader, tidy = _Reader(text, most_cards), _without_card_brackets(" ".join(text.removeprefix("\ufeff").split()))
    try:
        _check_brackets(tidy)
        streets = [list(_tagged(street)) for street in _split(_without_outer_braces(tidy), "|")[::2]]
    except PokerError as error:
        raise PokerError(f"bad range {shown(text)}: {error}") from None
    return [[part for piece, weight in street for part in reader.parts(piece, weight)] for street in streets]


def bad_part(error: PokerError, part: str, text: str) -> PokerError:
    """`error`, as raised for one part of a range."""
    place = "" if part == text.strip() else f" in the range {shown(text)}"
    return type(error)(f"bad range {'part ' * bool(place)}{shown(part)}{place}: {error}")


class _Reader:
    def __init__(self, text: str, most_cards: int | None) -> None:
        self._text = text
        self._most_cards = most_cards
        self._known: dict[str, list[WeightedPart]] = {}
        self._count = 0

    def parts(self, text: str, weight: Fraction) -> Iterator[WeightedPart]:
        """The parts of a comma list, with their weights multiplied by `weight`."""
        for word in self._words(text):
            if word not in self._known:
                try:
                    self._known[word] = self._weighted(word)
                except PokerError as error:
                    raise bad_part(error, word, self._text) from None
            yield from _scaled(self._known[word], weight)

    def _words(self, text: str) -> Iterator[str]:
        """What stands between commas; or between spaces, where the words together are not one hand."""
        pieces = [piece.strip() for piece in _split(text, ",;")[::2]]
        if len(pieces) > 1 and not pieces[-1]:
            pieces.pop()
        for number, piece in enumerate(pieces, 1):
            if not piece:
                raise PokerError(f"part {number} of the range {shown(self._text)} is empty")
            words = [piece]
            if " " in piece:
                self._count_words(piece.count(" "))
                spaced = _split(re.sub(r" ?([-–—−:!@]) ?| ([+%])", r"\1\2", piece), " ")[::2]
                words = spaced if self._stand_apart(piece, spaced) else words
            if max(map(len, words)) > _LONGEST_PART:
                raise PokerError(f"part {number} of the range {shown(self._text)} is too long: put commas in it")
            yield from words

    def _count_words(self, more: int) -> None:
        self._count += more
        if more > MOST_PARTS or self._count > 4 * MOST_PARTS:
            raise PokerError(f"the range {shown(self._text[:100])} is too long: the limit is {MOST_PARTS:,} parts")

    def _stand_apart(self, piece: str, words: list[str]) -> bool:
        """`QQ+ AKs` and `AAxx KKxx` are two parts. `A K s` is one, and so is `AsKs QdJd` if a hand can hold it."""
        if len(words) < 2:
            return False
        name, *weight = re.split("[:@]", piece, maxsplit=1)
        try:
            cards = len(read_cards(name).ids)
        except CardError:
            cards = 0
        if cards and " " not in "".join(weight).strip() and cards <= (self._most_cards or cards):
            return False
        names = [re.split("[:!@]", word)[0] for word in words]
        return any(map(is_holdem_term, names)) or all(map(_has_two_cards, names))

    def _weighted(self, word: str) -> list[WeightedPart]:
        """One word: terms joined by `:` and `!`, and perhaps a weight."""
        first, *rest = (piece.strip() for piece in _split(word, ":!@"))
        steps, weight = list(zip(rest[::2], rest[1::2], strict=True)), _ONE
        if steps and _is_weight(*steps[-1]):
            sign, number = steps.pop()
            weight = _read_weight(number, per_cent=sign == "@")
        if any(_is_weight(*step) for step in steps):
            number = word.partition(":" if ":" in word else "@")[2]
            raise PokerError(
                f"the weight {shown(number)} is not a finite number, such as 0.5: a weight comes last, and ranks"
                " that look like a number go in parentheses, as in AA:(22)"
            )
        starts = (
            [WeightedPart(word, HandPattern((), 0), _ONE)]
            if not first and steps and steps[0][0] == "!"
            else self._term(first)
        )
        wanted = [_as_one(self._term(term)) for sign, term in steps if sign == ":"]
        unwanted = [_as_one(self._term(term)) for sign, term in steps if sign == "!"]
        if steps:
            starts = [start._replace(hands=AllOf((start.hands, *wanted), tuple(unwanted))) for start in starts]
        return _scaled([start._replace(text=word) for start in starts], weight)

    def _term(self, text: str) -> list[WeightedPart]:
        """A pattern or a list in parentheses, with any macros such as `$ds` after it."""
        if "$" in text and (macro := _HAND_MACRO.search(text, text.rfind(")") + 1)):
            if _HAND_MACRO.sub("", text[macro.start() :]).strip():
                raise PokerError(f"the macro {macro[0]} comes last, as in AA$ds")
            written = _HAND_MACRO.sub(lambda each: _HAND_MACROS[each[1].lower()], text[macro.start() :])
            return self._weighted((text[: macro.start()].strip() or "random") + written)
        if "(" not in text:
            return [WeightedPart(text, read_term(text), _ONE)]
        inside = in_parentheses(text)
        if inside is None or inside[1].strip():
            raise PokerError("a range cannot mark down cards: parentheses go round whole parts, as in (AA,KK):xxyy")
        parts = [part for word in self._words(inside[0]) for part in self._weighted(word)]
        if all(part.weight == parts[0].weight for part in parts):
            return [WeightedPart(text, AnyOf(tuple(part.hands for part in parts)), parts[0].weight)]
        return parts


def in_parentheses(text: str) -> tuple[str, str] | None:
    """For text that starts with parentheses, what is in them and what follows them."""
    text, depth = text.lstrip(), 0
    if text.startswith("("):
        for match in re.finditer("[()]", text):
            depth += 1 if match[0] == "(" else -1
            if not depth:
                return text[1 : match.start()], text[match.end() :]
    return None


def _has_two_cards(word: str) -> bool:
    try:
        return word.startswith("(") or (len(word) <= _LONGEST_PART and read_term(word).width >= 2)
    except PokerError:
        return False


def _as_one(parts: list[WeightedPart]) -> Node:
    if len(parts) > 1 or parts[0].weight != 1:
        raise PokerError("what follows : or ! has no weights of its own: put the weight last")
    return parts[0].hands


def _scaled(parts: list[WeightedPart], weight: Fraction) -> list[WeightedPart]:
    if weight is _ONE:
        return parts
    scaled = [part._replace(weight=weight if part.weight is _ONE else part.weight * weight) for part in parts]
    for before, after in zip(parts, scaled, strict=True):
        if before.weight is not _ONE:
            check_weight(after.weight)
    return scaled


def check_weight(weight: Fraction) -> None:
    """Refuses a product of weights that is further from 1 than a single weight may be."""
    if weight and not Fraction(1, 10 ** (_WEIGHT_DIGITS + 2)) <= weight < 10 ** (_WEIGHT_DIGITS + 1):
        raise PokerError(f"weights multiply to a number that is too {'large' if weight > 1 else 'small'}")


def _is_weight(sign: str, text: str) -> bool:
    """After `:` a number is a weight, even `22`. But `55-22` is a span."""
    if sign != ":":
        return sign == "@"
    return bool(_WEIGHT.fullmatch(text) or (_MEANT_AS_WEIGHT.fullmatch(text) and not _SPAN_OF_RANKS.fullmatch(text)))


@lru_cache(maxsize=1024)
def _read_weight(text: str, per_cent: bool) -> Fraction:
    match = _WEIGHT.fullmatch(text) if len(text) <= _WEIGHT_DIGITS else None
    if not match:
        raise PokerError(f"the weight {shown(text)} is not a finite number, such as {'50' if per_cent else '0.5'}")
    weight = Decimal(match[1])
    if weight < 0:
        raise PokerError(f"the weight {text} is negative")
    if not weight:
        return Fraction(0)
    if abs(weight.adjusted()) > _WEIGHT_DIGITS:
        raise PokerError(f"the weight {text} is too {'large' if weight > 1 else 'small'}")
    return Fraction(weight) / (100 if per_cent or match[2] else 1)


def _tagged(text: str) -> Iterator[tuple[str, Fraction]]:
    """The stretches of a text, each with its weight: `QQ,[50]AA,KK[/50]` has `QQ` at 1 and `AA,KK` at a half."""
    at = 0
    for closing in _CLOSING_TAG.finditer(text):
        before, opening, inside = text[at : closing.start()].partition(f"[{closing[1]}]")
        if not opening:
            raise PokerError(f"{shown(closing[0])} closes no [{closing[1][:20]}]")
        if before.strip(" ,;"):
            yield before.strip(" ,;"), _ONE
        yield inside, _read_weight(closing[1], per_cent=True)
        at = closing.end()
    if not at:
        yield text, _ONE
    elif text[at:].strip(" ,;"):
        yield text[at:].strip(" ,;"), _ONE


def _without_card_brackets(text: str) -> str:
    """Square brackets may part cards, so `['AsKs', 'QdQc']` is two hands. Those of `[As,Ks]` make a list, and stay."""
    if "[" not in text and "]" not in text:
        return text
    pieces, sizes = text.split(","), set()
    for number, piece in enumerate(pieces):
        if "[" in piece or "]" in piece:
            try:
                sizes.add(len(read_cards(piece.partition(":")[0]).ids))
            except CardError:
                return text
            pieces[number] = re.sub(r"[\[\]]", "'", piece)
    return ",".join(pieces) if len(sizes) == 1 and min(sizes) >= 2 else text


def _without_outer_braces(text: str) -> str:
    """Equilab and PokerStove show a range as `{ QQ+, AKs }`. Other braces mean that no two cards pair."""
    inside = text[1:-1]
    if text[0] + text[-1] == "{}" and "}" not in inside and len(_split(inside, ",")) > 1:
        return inside
    return text


def _check_brackets(text: str) -> None:
    waiting: list[str] = []
    for match in re.finditer(r"[()\[\]{}]", text):
        if match[0] in _CLOSERS:
            waiting.append(_CLOSERS[match[0]])
            if len(waiting) > DEEPEST:
                raise PokerError(f"it is nested too deeply: the limit is {DEEPEST} brackets")
        elif not waiting or waiting.pop() != match[0]:
            raise PokerError(f"a {match[0]} closes nothing")
    if waiting:
        raise PokerError(f"a {waiting[-1]} is missing")


def _split(text: str, signs: str) -> list[str]:
    """The text cut at each sign that is outside all brackets, with the signs kept: `A:(K!Q)` is `A`, `:`, `(K!Q)`."""
    pieces, depth, at = [], 0, 0
    for match in re.finditer(rf"[()\[\]{{}}{signs}]", text):
        if match[0] not in signs:
            depth += 1 if match[0] in _CLOSERS else -1
        elif not depth:
            pieces += [text[at : match.start()], match[0]]
            at = match.end()
    return [*pieces, text[at:]]
