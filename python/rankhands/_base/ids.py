"""Card ids, their texts and their bits in a mask. docs/reference/cards.md draws the layouts."""

from collections.abc import Iterable
from typing import Final

RANKS: Final = "23456789TJQKA"
SUITS: Final = "cdhs"
RANK_NAMES: Final = (
    *("two", "three", "four", "five", "six", "seven", "eight"),
    *("nine", "ten", "jack", "queen", "king", "ace"),
)
RANK_PLURALS: Final = tuple("sixes" if name == "six" else f"{name}s" for name in RANK_NAMES)
SUIT_NAMES: Final = ("clubs", "diamonds", "hearts", "spades")

JOKER_IDS: Final = (52, 53)
UNKNOWN: Final = 254
"""The id of `??`, inside the package only."""
PAD: Final = 255

TEXTS: Final = (*(rank + suit for rank in RANKS for suit in SUITS), "Jk", "Jk")
BITS: Final = tuple(1 << ((card & 3) * 16 + (card >> 2)) for card in range(54))


def card_text(card: int) -> str:
    """`As`, `Jk` or `??`."""
    return "??" if card == UNKNOWN else TEXTS[card]


def cards_text(cards: Iterable[int]) -> str:
    """`As Td 2c`."""
    return " ".join(map(card_text, cards))


def mask_of(cards: Iterable[int]) -> int:
    """The mask that holds these ids, none of them unknown."""
    mask = 0
    for card in cards:
        mask |= BITS[card]
    return mask


def ids_of(mask: int) -> tuple[int, ...]:
    """The ids in a mask, lowest first."""
    return tuple(card for card, bit in enumerate(BITS) if mask & bit)


def rank_mask(rank: int) -> int:
    """The four cards of a rank, 0 (deuces) to 12 (aces)."""
    return 0x0001_0001_0001_0001 << rank


def suit_mask(suit: int) -> int:
    """The thirteen cards of a suit, 0 (clubs) to 3 (spades)."""
    return 0x1FFF << (16 * suit)


FULL_DECK: Final = mask_of(range(52))
SHORT_DECK: Final = mask_of(range(16, 52))
JOKERS: Final = mask_of(JOKER_IDS)
