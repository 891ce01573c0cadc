"""A hand in any form, as ids."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple, SupportsIndex, TypeAlias, cast

from rankhands import _core
from rankhands._base.errors import CardError, shown, whole_number
from rankhands._base.faults import Problem, fault_error
from rankhands._base.ids import BITS, JOKER_IDS, JOKERS, PAD, TEXTS, UNKNOWN, mask_of
from rankhands._tuples import make_quickly

HandLike: TypeAlias = str | bytes | Iterable[str | SupportsIndex]

_LONGEST_ROW = 4096


class Cards(NamedTuple):
    """Cards in the order given."""

    ids: tuple[int, ...]
    down: int
    """Bit i is set if `ids[i]` stood in parentheses."""
    mask: int
    """The known cards."""


make_quickly(Cards)


def read_cards(cards: HandLike, *, unknown: bool = False) -> Cards:
    """Reads any number of different cards, even none. `unknown` allows `??`."""
    if isinstance(cards, str):
        return Cards(*_core.parse(str(cards), unknown))
    if mask := _core.plain_mask(cards):
        return Cards(tuple(cast("Iterable[int]", cards)), 0, mask)
    items = _items(cards)
    if all(isinstance(item, str) for item in items):
        return Cards(*_core.parse(" ".join(map(str, items)), unknown))
    numbers = [read_id(item) for item in items if not isinstance(item, str)]
    for joker in JOKER_IDS:
        if numbers.count(joker) > 1:
            raise fault_error(Problem.REPEATED, joker)
    texts = (item if isinstance(item, str) else _text_of(read_id(item)) for item in items)
    return Cards(*_core.parse(" ".join(texts), unknown)) if len(numbers) < len(items) else _from_ids(numbers)


def read_hands(hands: Iterable[tuple[str, HandLike]], *, unknown: bool = False) -> list[Cards]:
    """Reads (owner, cards) pairs dealt from one deck: no card may come twice, and the jokers are told apart."""
    read: list[tuple[str, Cards]] = []
    seen = 0
    for owner, hand in hands:
        try:
            cards = read_cards(hand, unknown=unknown)
            if cards.mask & seen & JOKERS:
                cards = _with_other_joker(cards, seen)
        except CardError as error:
            raise CardError(f"{owner}: {error}") from None
        if cards.mask & seen:
            card = next(card for card in cards.ids if card != UNKNOWN and BITS[card] & seen)
            other = next(name for name, held in read if card in held.ids)
            raise CardError(f"card {TEXTS[card]} is repeated: it is in both {other} and {owner}")
        seen |= cards.mask
        read.append((owner, cards))
    return [cards for _, cards in read]


def read_id(card: object) -> int:
    """A card's id, or the id that pads a row."""
    number = whole_number(card)
    if number is None:
        raise CardError(f"{shown(card)} is not a card: give text such as 'As', or a whole-number id")
    if not (0 <= number < len(TEXTS) or number == PAD):
        raise fault_error(Problem.BAD_ID, number)
    return number


def _items(cards: object) -> list[object]:
    try:
        if isinstance(cards, Mapping) or not isinstance(cards, Iterable):
            raise TypeError
        items = list(islice(cards, _LONGEST_ROW + 1))
    except (TypeError, NotImplementedError):
        raise CardError(f"{shown(cards)} is not a hand: give text, a sequence of cards or bytes of ids") from None
    if len(items) > _LONGEST_ROW:
        raise fault_error(Problem.TOO_MANY)
    return items


def _text_of(card: int) -> str:
    return "" if card == PAD else TEXTS[card]


def _from_ids(numbers: list[int]) -> Cards:
    ids = tuple(card for card in numbers if card != PAD)
    mask = mask_of(ids)
    if mask.bit_count() < len(ids):
        raise fault_error(Problem.REPEATED, next(card for i, card in enumerate(ids) if card in ids[:i]))
    return Cards(ids, 0, mask)


def _with_other_joker(cards: Cards, seen: int) -> Cards:
    if JOKERS in (seen & JOKERS, cards.mask & JOKERS):
        raise fault_error(Problem.THIRD_JOKER)
    ids = tuple(card ^ 1 if card in JOKER_IDS else card for card in cards.ids)
    return Cards(ids, cards.down, cards.mask ^ JOKERS)
