"""Sets of wild cards, from their names."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import SupportsIndex, TypeAlias

from rankhands._base.errors import CardError, UnknownNameError, nearest, shown
from rankhands._base.ids import FULL_DECK, RANK_NAMES, RANK_PLURALS, RANKS, SUIT_NAMES, SUITS, rank_mask, suit_mask
from rankhands._cards.forms import read_cards

WildLike: TypeAlias = str | Iterable[str | SupportsIndex] | None


def wild_mask(wild: WildLike) -> int:
    """The mask of `deuces`, `J,K`, `hearts`, `Jh,Js,Kd` and the like. Jokers are always wild, and are left out."""
    if wild is None:
        return 0
    if isinstance(wild, str):
        return _named(str(wild))
    if not isinstance(wild, Iterable):
        raise UnknownNameError(f"wild cards are named by text, such as 'deuces' or '2', not by {shown(wild)}")
    mask = 0
    for part in wild:
        mask |= _named(str(part)) if isinstance(part, str) else read_cards([part]).mask & FULL_DECK
    return mask


@lru_cache(maxsize=256)
def _named(text: str) -> int:
    mask = 0
    for part in text.split(","):
        mask |= _one_name(part.strip())
    return mask


def _one_name(name: str) -> int:
    names = named_sets()
    key = re.sub(r"[\s_]+", "-", name.lower()).replace("\ufe0f", "")
    if key in names:
        return names[key]
    try:
        return read_cards(name).mask & FULL_DECK
    except CardError:
        match = nearest(key, (known for known in names if len(known) > 2))
        hint = f"did you mean {match!r}?" if match else "give a comma list such as deuces, red, J,K, hearts or Jh,Js"
        raise UnknownNameError(f"unknown wild cards {shown(name)}: {hint}") from None


@lru_cache(maxsize=1)
def named_sets() -> dict[str, int]:
    """The mask of each name for some cards."""
    names = {
        "deuces": rank_mask(0),
        "deuce": rank_mask(0),
        "treys": rank_mask(1),
        "10": rank_mask(8),
        "red": suit_mask(1) | suit_mask(2),
        "black": suit_mask(0) | suit_mask(3),
        "one-eyed-jacks": read_cards("Jh Js").mask,
        "suicide-king": read_cards("Kh").mask,
        "all": FULL_DECK,
        "jokers": 0,
        "none": 0,
    }
    for rank, name in enumerate(RANK_NAMES):
        names |= dict.fromkeys((RANKS[rank].lower(), name, RANK_PLURALS[rank]), rank_mask(rank))
    for suit, name in enumerate(SUIT_NAMES):
        names |= dict.fromkeys((SUITS[suit], name, name[:-1], "♣♦♥♠"[suit], "♧♢♡♤"[suit]), suit_mask(suit))
    return names
