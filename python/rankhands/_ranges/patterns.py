"""One term of a range, with no operator in it: `AKs`, `QQ+`, `AsKs`, `15%`, `AxAyKxKy`, `[A-T][A-T]22`."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import chain, product
from math import prod
from typing import Final, NamedTuple, TypeAlias

from rankhands._base.errors import CardError, PokerError, foreign_letter, nearest
from rankhands._base.ids import FULL_DECK, JOKERS, RANKS, SUITS, rank_mask, suit_mask
from rankhands._cards import read_cards
from rankhands._ranges.tree import AnyOf, Exact, HandPattern, Node, Share, Slot

FORMS: Final = "write hands such as AA, AKs, QQ+, 22-55, A2s-A5s, AsKs, AAxx, 15% or random, with commas between"
NUMBER: Final = r"(?:[0-9]++(?:\.[0-9]*+)?|\.[0-9]++)"
CARD_MACROS: Final = {
    "$b": "akqj",
    "$m": "t987",
    "$z": "65432",
    "$l": "a2345678",
    "$n": "kqjt9",
    "$f": "kqj",
    "$r": "akqjt",
    "$w": "a2345",
}

_RANKS: Final = RANKS.lower()
_ACE: Final = len(RANKS) - 1
_MOST_CHOICES: Final = 2000
_SPELLINGS: Final = str.maketrans("♣♦♥♠♧♢♡♤–—−", "cdhscdhs---", "\ufe0f\ufe0e ")

_PERCENT: Final = re.compile(rf"(?:({NUMBER})%?-)?({NUMBER})%")
_KIND: Final = r"[2-9tjqka]{2}[so]?|(?:[2-9tjqka][cdhs]){2}"
_KINDS: Final = re.compile(rf"({_KIND})(?:([+-])|-({_KIND}))?")
_ANY_KICKER: Final = re.compile(r"([2-9tjqka])x([so])")
_CARD: Final = re.compile(r"([2-9tjqka*ronp]|\$[a-z]|\[[^\[\]{}]*\])([cdhswxyz]?)|([cdhswxyz])|([{}])")
_SPAN: Final = re.compile(r"([^\[\]+-]+)(?:([+-])|-([^\[\]+-]+))")


class _Card(NamedTuple):
    """A card as it was written."""

    rank: str
    """A rank, a rank variable, or `*`."""
    suit: str = ""
    """A suit, a suit variable, or nothing."""
    among: int = FULL_DECK
    """The mask of a list such as `[A-T]`."""
    braces: int = 0


_Hand: TypeAlias = tuple[_Card, ...]


def plain(text: str) -> str:
    """In lower case, with letters for suits, `t` for 10, and no spaces."""
    text = text.lower().translate(_SPELLINGS)
    return text if "%" in text else text.replace("10", "t")


def is_holdem_term(text: str) -> bool:
    """Whether this is one of the two-card forms, such as `AKs`, `QQ+`, `AsKs`, `15%` or `random`."""
    text = plain(text)
    return bool(text == "random" or _PERCENT.fullmatch(text) or _KINDS.fullmatch(text))


def read_term(text: str) -> Node:
    """The two-card forms come first, then cards in any spelling, and then the generic syntax.

    So `AKs` is suited, and not an ace with the king of spades.
    """
    term = plain(text)
    if term == "random":
        return HandPattern((), 0)
    if "%" in term:
        return _share(term)
    if not _KINDS.fullmatch(term) and (exact := _exact(text)):
        return exact
    is_misspelt = term.isalpha() and re.search("an|nd|do", term) and nearest(term, ["random"])
    if is_misspelt or term in ("any", "anytwo", "any2", "all"):  # As a pattern, `any` is an ace and another rank.
        raise PokerError("did you mean 'random'?")
    if foreign := foreign_letter(text):
        raise PokerError(foreign)
    term, more = _without_any_cards(term)
    patterns = [_pattern(hand, more) for hand in _hands(term)]
    return patterns[0] if len(patterns) == 1 else AnyOf(tuple(patterns))


def _share(term: str) -> Share:
    match = _PERCENT.fullmatch(term)
    if not match:
        other_order = re.search("%[0-9]+h$", term)
        raise PokerError("each game has one order of hands here, so write the share alone" if other_order else FORMS)
    start, stop = (Fraction(Decimal(number or 0)) for number in match.groups())
    if max(start, stop) > 100:
        raise PokerError("a share of the hands is at most 100%")
    return Share(start, stop)


def _exact(text: str) -> Node | None:
    """Cards in any spelling. Where there is one joker among them, it may be either."""
    if "," in text:
        return None
    try:
        mask = read_cards(text).mask
    except CardError as error:
        if "repeated" in str(error) and not re.search("[-+]", text):
            raise
        return None
    if (mask & JOKERS).bit_count() == 1:
        return AnyOf((Exact(mask), Exact(mask ^ JOKERS)))
    return Exact(mask) if mask else None


def _without_any_cards(term: str) -> tuple[str, int]:
    """`AAxx` and `AA**` are `AA` and two more cards. In `AxKx` and `xx` the `x` is a suit, and stays."""
    body = term.rstrip("x*")
    if re.search("[wxyz]", re.sub(r"\$.", "", body)) or not re.search(r"[2-9tjqkaronp$]", body):
        return term, 0
    return body, len(term) - len(body)


def _hands(term: str) -> list[_Hand]:
    """Each of the hands that a term stands for, with its span and its lists of several cards written out."""
    if match := _ANY_KICKER.fullmatch(term):
        others = FULL_DECK & ~rank_mask(_RANKS.index(match[1]))
        return [(_Card(match[1], "x"), _Card("*", "x" if match[2] == "s" else "y", others))]
    if match := _KINDS.fullmatch(term):
        first, sign, last = match.groups()
        if last and sorted((len(first), len(last))) == [2, 3]:  # AK-87s
            suits = first[2:] + last[2:]
            first, last = first[:2] + suits, last[:2] + suits
        return _span(_kind(first), sign, _kind(last or first))
    if match := _SPAN.fullmatch(term):
        first, sign, last = match.groups()
        return _span(_end_of_span(first), sign, _end_of_span(last or first))
    return _written_out(term)


def _kind(text: str) -> _Hand:
    """`AK`, `AKs`, `AKo` or `AsKh`, with the higher card first."""
    if len(text) == 4:
        read_cards(text)  # Refuses a repeated card.
        return _highest_first([_Card(*text[:2]), _Card(*text[2:])])
    if text[0] == text[1] and text[2:]:
        raise PokerError(f"a pair is neither suited nor offsuit: write {text[:2].upper()}")
    high, low = sorted(text[:2], key=_RANKS.index, reverse=True)
    suits = {"": ("", ""), "s": ("x", "x"), "o": ("x", "y")}[text[2:]]
    return _Card(high, suits[0]), _Card(low, suits[1])


def _end_of_span(text: str) -> _Hand:
    (hand, *others) = _written_out(text)
    if others or any(card.rank not in _RANKS for card in hand):
        raise PokerError("each card of a span has a rank, as in AKQJ-T987")
    return _highest_first(hand)


def _highest_first(cards: Iterable[_Card]) -> _Hand:
    return tuple(sorted(cards, key=lambda card: (_RANKS.index(card.rank), card.suit), reverse=True))


def _span(one: _Hand, sign: str | None, other: _Hand) -> list[_Hand]:
    """From the higher end down. The ranks that differ between the ends all move together."""
    if sign:
        other = _far_end(one, sign)
    bottom, top = sorted((one, other), key=_ranks_of)
    if len(top) != len(bottom):
        raise PokerError("both ends of a span must have as many cards")
    if len(top) == 2 and (top[0].rank == top[1].rank) != (bottom[0].rank == bottom[1].rank):
        raise PokerError("a span runs from a pair to a pair, or has no pair at either end")
    if [card.suit for card in top] != [card.suit for card in bottom]:
        raise PokerError("both ends of a span must be suited alike, as in A2s-A5s")
    falls = [high - low for high, low in zip(_ranks_of(top), _ranks_of(bottom), strict=True)]
    if set(falls) - {0, max(falls)} or (len(top) == 2 and falls[0] and not falls[1]):
        raise PokerError("the ends of a span must share their top card, as in A2s-A5s, or their gap, as in JTs-76s")
    return [_moved(top, [-step * bool(fall) for fall in falls]) for step in range(max(falls) + 1)]


def _far_end(hand: _Hand, sign: str) -> _Hand:
    """Where `+` or `-` stops. Two unpaired cards keep the higher one, and in other hands every rank moves."""
    ranks = _ranks_of(hand)
    only_kicker = len(hand) == 2 and ranks[0] != ranks[1]
    if sign == "-":
        steps = -ranks[-1]
    elif only_kicker:
        steps = ranks[0] - 1 - ranks[1]
    else:
        steps = _ACE - ranks[0]
    if not steps and len(hand) > (2 if sign == "+" else 1):
        raise PokerError(f"its ranks can go no {'higher' if sign == '+' else 'lower'}: {FORMS}")
    return _moved(hand, [0, steps] if only_kicker else [steps] * len(hand))


def _ranks_of(hand: _Hand) -> list[int]:
    return [_RANKS.index(card.rank) for card in hand]


def _moved(hand: _Hand, steps: Sequence[int]) -> _Hand:
    ranks = (_RANKS[rank + step] for rank, step in zip(_ranks_of(hand), steps, strict=True))
    return tuple(card._replace(rank=rank) for card, rank in zip(hand, ranks, strict=True))


def _written_out(term: str) -> list[_Hand]:
    """A row of cards and lists. `[KK+]2` is the two hands `AA2` and `KK2`."""
    pieces: list[list[_Hand]] = []
    at = braces = 0
    while at < len(term):
        match = _CARD.match(term, at)
        if not match or match[4] == ("{" if braces else "}"):
            raise PokerError(FORMS)
        at = match.end()
        if match[4]:
            braces = at if match[4] == "{" else 0
            continue
        choices = _choices(match[1] or "*", match[2] or match[3] or "")
        pieces.append([tuple(card._replace(braces=braces) for card in hand) for hand in choices])
    if braces or not pieces:
        raise PokerError(FORMS)
    if prod(map(len, pieces)) > _MOST_CHOICES:
        raise PokerError(f"its lists make more than {_MOST_CHOICES:,} patterns")
    return [tuple(chain(*choice)) for choice in product(*pieces)]


def _choices(rank: str, suit: str) -> list[_Hand]:
    """What one card, macro or list may be."""
    if rank.startswith("$"):
        if rank not in CARD_MACROS:
            raise PokerError(f"there is no macro {rank}")
        return [(_Card("*", suit, sum(rank_mask(_RANKS.index(each)) for each in CARD_MACROS[rank])),)]
    if not rank.startswith("["):
        return [(_Card(rank, suit),)]
    hands = [hand for item in rank[1:-1].split(",") for hand in _hands(item)]
    cards = [card for hand in hands for card in hand]
    if len(cards) > 1 and not re.search("[-+,]", rank):
        raise PokerError("put commas between the choices of a list, as in [A,K,Q]")
    if suit and (len(cards) > len(hands) or any(card.suit for card in cards)):
        raise PokerError("a suit may follow only a list of ranks, as in [A-T]s")
    if len(cards) > len(hands) or any(card.rank in "ronp" or card.suit not in SUITS for card in cards):
        return [(hand[0]._replace(suit=suit),) for hand in hands] if suit else hands
    among = 0
    for card in cards:
        among |= _cards_for(card)
    return [(_Card("*", suit, among),)]


def _cards_for(card: _Card) -> int:
    ranks = rank_mask(_RANKS.index(card.rank)) if card.rank in _RANKS else FULL_DECK
    suits = suit_mask(SUITS.index(card.suit)) if card.suit and card.suit in SUITS else FULL_DECK
    return card.among & ranks & suits


def _pattern(hand: _Hand, more: int) -> HandPattern:
    """A variable never stands for a rank or suit that the hand names: `AARR` is two pairs, and not four aces."""
    named_ranks = sum({rank_mask(_RANKS.index(card.rank)) for card in hand if card.rank in _RANKS})
    named_suits = sum({suit_mask(SUITS.index(card.suit)) for card in hand if card.suit and card.suit in SUITS})
    slots = []
    for card in hand:
        rank_variable = card.rank if card.rank in "ronp" else ""
        suit_variable = card.suit if card.suit in "wxyz" else ""
        cards = _cards_for(card) & ~(named_ranks if rank_variable else 0) & ~(named_suits if suit_variable else 0)
        if card != _Card("*"):
            slots.append(Slot(cards, rank_variable, suit_variable, card.braces))
    return HandPattern(tuple(slots), len(hand) + more)
