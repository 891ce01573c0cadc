"""Hands that a player needs, such as `pair of nines` or `eight low`, as the least score that is good enough."""

import re
from typing import Final, NamedTuple

from rankhands._base.errors import PokerError, shown
from rankhands._base.ids import RANK_NAMES, RANK_PLURALS, RANKS
from rankhands._hands import Ranking
from rankhands._hands.categories import STRENGTH_SHIFT, Category, categories_by_strength
from rankhands._rules.card_words import with_article

_MAJOR_SHIFT: Final = 13
_ALL_RANKS: Final = 0x1FFF
_FLIP: Final = 0x3FFF_FFFF
"""These three are from the layout of a score: see docs/reference/scores.md."""

_RANKS: Final = {
    **{word: rank for rank in range(13) for word in (RANK_NAMES[rank], RANK_PLURALS[rank])},
    **{RANKS[rank].lower() + ending: rank for rank in range(13) for ending in ("", "s")},
    "10": 8,
    "10s": 8,
    "deuce": 0,
    "deuces": 0,
    "two": 0,
    "twos": 0,
}
_CATEGORIES: Final = {
    **{str(kind): kind for kind in Category if Category.PAIR <= kind <= Category.FIVE_OF_A_KIND},
    "trips": Category.THREE_OF_A_KIND,
    "quads": Category.FOUR_OF_A_KIND,
    "badugi": Category.BADUGI,
}
_WITH_RANK: Final = {
    "pair of {plural}": Category.PAIR,
    "{plural} up": Category.TWO_PAIR,
    "three {plural}": Category.THREE_OF_A_KIND,
    "four {plural}": Category.FOUR_OF_A_KIND,
    "{name} high": Category.HIGH_CARD,
    "{name} low": Category.NO_LOW,
}
"""`NO_LOW` stands for any low with no pair, and no card above the rank."""
_CARDS: Final = {Category.HIGH_CARD: 1, Category.PAIR: 2, Category.THREE_OF_A_KIND: 3, Category.FOUR_OF_A_KIND: 4}
"""The high hands that the fewest cards can make."""


class Need(NamedTuple):
    """A hand that is needed, or any better one."""

    score: int
    words: str
    """Such as `a pair of jacks`."""


class _Wanted(NamedTuple):
    text: str
    category: Category
    rank: int | None = None


def _wanted(typed: str, name: str) -> _Wanted:
    words = re.sub(r"^an? | or better$", "", " ".join(typed.lower().replace("-", " ").split()))
    if words in _CATEGORIES:
        return _Wanted(str(_CATEGORIES[words]), _CATEGORIES[words])
    if words in _RANKS:  # Players say "jacks or better" of a pair, and "eight or better" of a low.
        words = f"pair of {words}" if words.endswith("s") else f"{words} low"
    for form, category in _WITH_RANK.items():
        found = re.fullmatch(form.format(plural=r"(\w+)", name=r"(\w+)"), words)
        if found and found[1] in _RANKS:
            rank = _RANKS[found[1]]
            return _Wanted(form.format(plural=RANK_PLURALS[rank], name=RANK_NAMES[rank]), category, rank)
    raise PokerError(
        f"{name} is {shown(typed)}, but must be a hand, such as ace high, pair of jacks, kings up, three of a kind,"
        " flush or nine low"
    )


def need_text(typed: str, name: str) -> str:
    """A needed hand as a game holds it. `name` is its key, for a refusal."""
    return _wanted(typed, name).text


def fewest_cards(text: str, ranking: Ranking) -> int:
    """How many cards it takes to meet a need. Three of a kind beats two pair, and four of a kind beats a flush."""
    category = _wanted(text, "the hand").category
    kinds = categories_by_strength(ranking)
    if ranking.low:
        return 4 if Category.BADUGI in kinds.values() else 1
    least = next(strength for strength, kind in kinds.items() if kind is category)
    return min(_CARDS.get(kind, 5) for strength, kind in kinds.items() if strength >= least)


def need_of(text: str, ranking: Ranking) -> Need | None:
    """What a text asks for under a ranking. None if the ranking has no such hand, as high has no `eight low`."""
    _, category, rank = _wanted(text, "the hand")
    strengths = {kind: strength for strength, kind in categories_by_strength(ranking).items()}
    is_counted = text.startswith(("two pair", "three ", "four ", "five of")) or text.endswith((" up", " high"))
    words = text if is_counted and category is not Category.NO_LOW else with_article(text)
    if category is Category.NO_LOW and rank is not None:
        # No set of ranks up to the nine makes a greater number than all of them together do.
        ranks = (2 << ((rank + 1) % 13 if ranking.aces_low else rank)) - 1
        if Category.BADUGI in strengths:
            return Need(strengths[Category.BADUGI] << STRENGTH_SHIFT | ranks ^ _ALL_RANKS, words)
        return Need(ranks ^ _FLIP, words) if ranking.low else None
    if category not in strengths or (ranking.low and category is not Category.BADUGI):
        return None
    ranks = 0 if rank is None else 1 << (rank if category is Category.HIGH_CARD else rank + _MAJOR_SHIFT)
    return Need(strengths[category] << STRENGTH_SHIFT | ranks, words)
