"""Ranges of starting hands, such as `QQ+,AKs,15%:0.5`. docs/ranges.md gives the syntax."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, combinations, product
from typing import NamedTuple

from rankhands._base.errors import PokerError, nearest, shown
from rankhands._base.ids import BITS, FULL_DECK, JOKERS, RANKS, SUITS, TEXTS, ids_of
from rankhands._base.stored import Stored
from rankhands._cards import read_cards
from rankhands._equity.starting_hands import ORDER

_NUMBER = r"(?:[0-9]++(?:\.[0-9]*+)?|\.[0-9]++)"
_WEIGHT = re.compile(rf"([+-]?(?:{_NUMBER}(?:e[+-]?[0-9]{{1,9}})?))(%?)")
_PERCENT = re.compile(rf"(?:({_NUMBER})%?-)?({_NUMBER})%")
_KIND = r"[2-9tjqka]{2}[so]?|(?:[2-9tjqka][cdhs]){2}"
_KINDS = re.compile(rf"({_KIND})(?:(\+)|-({_KIND}))?")
_SPELLINGS = str.maketrans("♣♦♥♠♧♢♡♤–—−", "cdhscdhs---", "\ufe0f\ufe0e ")

_LONGEST_PART = 10_000
_WEIGHT_DIGITS = 100
_FORMS = "write hands such as AA, AKs, QQ+, 22-55, A2s-A5s, AsKs, 15% or random, with commas between"


class _Kind(NamedTuple):
    """Two ranks, and how their suits go: `s`, `o`, two named suits, or nothing for any."""

    high: int
    low: int
    suits: str


class Combos(Stored, Mapping[str, float]):
    """A range's hands, such as `AsKs`, each with its weight. A hand is looked up in any spelling and card order."""

    def __init__(self, weights: Mapping[int, Fraction]) -> None:
        self._weights = {mask: float(weight) for mask, weight in weights.items()}

    def __getitem__(self, hand: str) -> float:
        try:
            return self._weights[read_cards(hand).mask]
        except (PokerError, KeyError):
            raise KeyError(hand) from None

    def __iter__(self) -> Iterator[str]:
        return ("".join(TEXTS[card] for card in reversed(ids_of(mask))) for mask in self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __repr__(self) -> str:
        return repr(dict(self))


def combos(text: str) -> Mapping[str, float]:
    """The hands of a range, each with its weight: `len(combos("QQ+,AKs"))` is 22."""
    return Combos(read_range(text))


def read_range(text: str, deck: int = FULL_DECK) -> dict[int, Fraction]:
    """The mask and weight of each hand of a range that `deck` can deal: at least one, and all of one size.

    `deck` is a game's whole deck, before any card is dealt: `15%` is a share of its hands.
    """
    if not isinstance(text, str):
        raise PokerError(f"a range is text, such as 'QQ+,AKs', not {shown(text)}")
    if not text.strip():
        raise PokerError(f"the range {shown(text)} is empty: {_FORMS}")
    weights: dict[int, Fraction] = {}
    first: tuple[str, int] | None = None
    for part in _parts(text):
        try:
            hands, weight = _read_part(part, deck)
            for hand in hands[:1]:
                first = first or (part, hand.bit_count())
                if hand.bit_count() != first[1]:
                    raise PokerError(f"it has {hand.bit_count()} cards, but {shown(first[0])} has {first[1]}")
        except PokerError as error:
            place = "" if part == text.strip() else f" in the range {shown(text)}"
            raise type(error)(f"bad range {'part ' * bool(place)}{shown(part)}{place}: {error}") from None
        weights |= dict.fromkeys((hand for hand in hands if not hand & ~deck), weight)
    if not any(weights.values()):
        reason = "every hand has weight 0" if weights else "it names no hand that this deck can deal"
        raise PokerError(f"the range {shown(text)} is empty: {reason}")
    return {hand: weight for hand, weight in weights.items() if weight}


def _parts(text: str) -> Iterator[str]:
    """What stands between commas; or between spaces, where the words together are not one hand."""
    for number, piece in enumerate(text.split(","), 1):
        part = " ".join(piece.split())
        if not part:
            raise PokerError(f"part {number} of the range {shown(text)} is empty")
        if len(part) > _LONGEST_PART:
            raise PokerError(f"part {number} of the range {shown(text)} is too long: put commas between its hands")
        words = re.sub(r" ?([-–—−:]) ?| ([+%])", r"\1\2", part).split(" ")
        yield from words if len(words) > 1 and any(map(_stands_alone, words)) and not _is_cards(part) else [part]


def _stands_alone(word: str) -> bool:
    name = _plain(word.partition(":")[0])
    return bool(name == "random" or _PERCENT.fullmatch(name) or _KINDS.fullmatch(name))


def _is_cards(part: str) -> bool:
    name, _, weight = part.partition(":")
    try:
        read_cards(name)
    except PokerError:
        return False
    return " " not in weight.strip()


def _plain(name: str) -> str:
    name = name.lower().translate(_SPELLINGS)
    return name if "%" in name else name.replace("10", "t")


def _read_part(part: str, deck: int) -> tuple[list[int], Fraction]:
    name, colon, weight = part.partition(":")
    return _hands_named(name.strip(), deck), _read_weight(weight.strip()) if colon else Fraction(1)


def _read_weight(text: str) -> Fraction:
    match = _WEIGHT.fullmatch(text.lower().replace(" %", "%")) if len(text) <= _WEIGHT_DIGITS else None
    if not match:
        raise PokerError(f"the weight {shown(text)} is not a finite number, such as 0.5")
    weight = Decimal(match[1])
    if weight < 0:
        raise PokerError(f"the weight {text} is negative")
    if not weight:
        return Fraction(0)
    if abs(weight.adjusted()) > _WEIGHT_DIGITS:
        raise PokerError(f"the weight {text} is too {'large' if weight > 1 else 'small'}")
    return Fraction(weight) / (100 if match[2] else 1)


def _hands_named(name: str, deck: int) -> list[int]:
    plain = _plain(name)
    if plain == "random":
        return [BITS[high] | BITS[low] for high, low in combinations(reversed(ids_of(deck)), 2)]
    if match := _PERCENT.fullmatch(plain):
        return _best_share(Decimal(match[1] or 0), Decimal(match[2]), deck)
    if match := _KINDS.fullmatch(plain):
        kind = _read_kind(match[1])
        kinds = _and_better(kind) if match[2] else _between(kind, _read_kind(match[3] or match[1]))
        return [hand for each in kinds for hand in _hands_of(each)]
    return _exact_hand(name)


def _read_kind(text: str) -> _Kind:
    if len(text) == 4:
        read_cards(text)  # Refuses a repeated card.
        high, low = sorted((RANKS.index(text[at].upper()), text[at + 1]) for at in (0, 2))[::-1]
        return _Kind(high[0], low[0], high[1] + low[1])
    ranks = [RANKS.index(rank) for rank in text[:2].upper()]
    if ranks[0] == ranks[1] and text[2:]:
        raise PokerError(f"a pair is neither suited nor offsuit: write {text[:2].upper()}")
    return _Kind(max(ranks), min(ranks), text[2:])


def _and_better(kind: _Kind) -> list[_Kind]:
    """A pair rises to aces. Any other hand keeps its top card, and its kicker rises to just under that."""
    if kind.high == kind.low:
        return _between(kind, kind._replace(high=len(RANKS) - 1, low=len(RANKS) - 1))
    return _between(kind, kind._replace(low=kind.high - 1))


def _between(one: _Kind, other: _Kind) -> list[_Kind]:
    bottom, top = sorted((one, other))
    if (top.high == top.low) != (bottom.high == bottom.low):
        raise PokerError("a span runs from a pair to a pair, or has no pair at either end")
    if top.suits != bottom.suits:
        raise PokerError("both ends of a span must be suited alike, as in A2s-A5s")
    if top.high != bottom.high and top.high - top.low != bottom.high - bottom.low:
        raise PokerError("the ends of a span must share their top card, as in A2s-A5s, or their gap, as in JTs-76s")
    slope = int(top.high != bottom.high)
    return [_Kind(top.high - step * slope, top.low - step, top.suits) for step in range(top.low - bottom.low + 1)]


def _hands_of(kind: _Kind) -> list[int]:
    suits = SUITS[::-1]
    pairs = combinations(suits, 2) if kind.high == kind.low and not kind.suits else product(suits, suits)
    return [
        BITS[kind.high * 4 + SUITS.index(first)] | BITS[kind.low * 4 + SUITS.index(second)]
        for first, second in pairs
        if kind.suits in ("", first + second, "s" if first == second else "o")
    ]


def _best_share(start: Decimal, stop: Decimal, deck: int) -> list[int]:
    """The starting hands from `start` to `stop` percent of the way down the order, in whole kinds."""
    if max(start, stop) > 100:
        raise PokerError("a share of the hands is at most 100%")
    kinds = [[hand for hand in _hands_of(_read_kind(name.lower())) if not hand & ~deck] for name in ORDER]
    kinds = [hands for hands in kinds if hands]
    sizes = [0, *accumulate(map(len, kinds))]

    def kinds_within(percent: Decimal) -> int:
        wanted = Fraction(percent) * sizes[-1] / 100
        return min(range(1, len(sizes)), key=lambda taken: abs(sizes[taken] - wanted), default=0) if percent else 0

    first, last = sorted((kinds_within(start), kinds_within(stop)))
    return [hand for hands in kinds[first:last] for hand in hands]


def _exact_hand(name: str) -> list[int]:
    try:
        cards = read_cards(name)
    except PokerError as error:
        if "repeated" in str(error):
            raise
        raise PokerError("did you mean 'random'?" if nearest(name, ["random"]) else _FORMS) from None
    if len(cards.ids) < 2:
        raise PokerError(f"a hand in a range has at least two cards: {_FORMS}")
    if cards.down:
        raise PokerError("a range cannot mark down cards")
    return [cards.mask, cards.mask ^ JOKERS] if (cards.mask & JOKERS).bit_count() == 1 else [cards.mask]
