"""Sets of wild cards, from their names."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import SupportsIndex, TypeAlias

from rankhands._base.errors import CardError, UnknownNameError, foreign_letter, nearest, shown
from rankhands._base.ids import (
    FULL_DECK,
    RANK_NAMES,
    RANK_PLURALS,
    RANKS,
    SUIT_NAMES,
    SUITS,
    ids_of,
    rank_mask,
    suit_mask,
)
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


def pieces_of(text: str) -> list[str]:
    """The names in a list such as `deuces, threes and the suicide king`, or `deuces wild`."""
    listed = re.sub(r"(?i)(?<=\w)[ _-](are )?wild\s*$", "", text)
    return [re.sub(r"(?i)^the\s+", "", piece.strip()) for piece in re.split(r"(?i),|&|\band\b", listed)]


def in_words(mask: int) -> str:
    """Some cards in words that can be read only one way: `threes, hearts and the nine of spades`."""
    if mask == FULL_DECK:
        return "every card"
    sets = [(name, rank_mask(rank)) for rank, name in enumerate(("deuces", *RANK_PLURALS[1:]))]
    sets += [(name, suit_mask(suit)) for suit, name in enumerate(SUIT_NAMES)]
    names, left = [], mask
    for name, cards in sets:
        if mask & cards == cards:
            names.append(name)
            left &= ~cards
    *others, last = names + [f"the {RANK_NAMES[card // 4]} of {SUIT_NAMES[card % 4]}" for card in ids_of(left)]
    return f"{', '.join(others)} and {last}" if others else last


@lru_cache(maxsize=256)
def _named(text: str) -> int:
    if re.search(rf"(?i)\b({'|'.join(RANK_NAMES)}|deuce)\s+(and|&)\s+(the\s+)?\w+\s+of\b", text):
        raise UnknownNameError(f"wild cards {shown(text)} can be read two ways: name each card's suit, as in Jh,Qh")
    mask = 0
    for piece in pieces_of(text):
        mask |= _one_name(piece)
    return mask


def _one_name(name: str) -> int:
    names = named_sets()
    key = re.sub(r"[\s_]+", "-", name.lower()).replace("\ufe0f", "")
    if key in names:
        return names[key]
    try:
        return read_cards(name).mask & FULL_DECK
    except CardError:
        # Only ranks may be parted by spaces alone: `red threes` does not mean the red cards and the threes.
        ranks = [_rank_names().get(word, 0) for word in name.lower().split()]
        if ranks and all(ranks):
            return sum(set(ranks))
        match = nearest(key, (known for known in names if len(known) > 2 and known.replace("-", "").isalpha()))
        if " " in name.strip() and any(word in names for word in name.lower().split()):
            match = None
        hint = f"did you mean {match!r}?" if match else "give a comma list such as deuces, red, J,K, hearts or Jh,Js"
        raise UnknownNameError(f"unknown wild cards {shown(name)}: {foreign_letter(name) or hint}") from None


@lru_cache(maxsize=1)
def _rank_names() -> dict[str, int]:
    ranks = {"deuces": 0, "deuce": 0, "treys": 1, "10": 8}
    for rank, name in enumerate(RANK_NAMES):
        ranks |= dict.fromkeys((RANKS[rank].lower(), name, RANK_PLURALS[rank]), rank)
    for name, rank in list(ranks.items()):
        if len(name) <= 2:
            ranks |= dict.fromkeys((f"{name}'s", f"{name}’s"), rank)
    return {name: rank_mask(rank) for name, rank in ranks.items()}


@lru_cache(maxsize=1)
def named_sets() -> dict[str, int]:
    """The mask of each name for some cards."""
    names = {
        **_rank_names(),
        "red": suit_mask(1) | suit_mask(2),
        "black": suit_mask(0) | suit_mask(3),
        "one-eyed-jacks": read_cards("Jh Js").mask,
        "suicide-king": read_cards("Kh").mask,
        "all": FULL_DECK,
        "jokers": 0,
        "none": 0,
    }
    for suit, name in enumerate(SUIT_NAMES):
        names |= dict.fromkeys((SUITS[suit], name, name[:-1], "♣♦♥♠"[suit], "♧♢♡♤"[suit]), suit_mask(suit))
    return names
