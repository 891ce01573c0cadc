"""A score in the words that a player would use."""

from functools import lru_cache

from rankhands._base.ids import RANK_NAMES, RANK_PLURALS, RANKS
from rankhands._hands.categories import ACE, Category, pattern_of
from rankhands._hands.rankings import Ranking


@lru_cache(maxsize=8192)
def describe(score: int, ranking: Ranking) -> str:
    """Such as "royal flush", "pair of nines, K-7-4 kickers" or "6-4-3-2-A". Different scores get different words."""
    category, ranks = pattern_of(score, ranking)
    if category is Category.NO_LOW:
        return "no low"
    name, names = RANK_NAMES[ranks[0]], RANK_PLURALS[ranks[0]]
    match category:
        case Category.HIGH_CARD if ranking.low and len(ranks) > 1:
            return _spelled(ranks)
        case Category.HIGH_CARD if ranking.low:
            return name
        case Category.HIGH_CARD:
            return f"{name} high{_kickers(ranks[1:])}"
        case Category.PAIR:
            return f"pair of {names}{_kickers(ranks[2:])}"
        case Category.TWO_PAIR:
            return f"two pair, {names} and {RANK_PLURALS[ranks[2]]}{_kickers(ranks[4:])}"
        case Category.THREE_OF_A_KIND:
            return f"three {names}{_kickers(ranks[3:])}"
        case Category.STRAIGHT_FLUSH if ranks[0] == ACE:
            return "royal flush"
        case Category.STRAIGHT | Category.STRAIGHT_FLUSH:
            return f"{name}-high {category}"
        case Category.FLUSH:
            return f"flush, {_spelled(ranks)}"
        case Category.FULL_HOUSE:
            return f"full house, {names} full of {RANK_PLURALS[ranks[3]]}"
        case Category.FOUR_OF_A_KIND:
            return f"four {names}{_kickers(ranks[4:])}"
        case Category.FIVE_OF_A_KIND:
            return f"five {names}"
        case _:
            return f"{category}, {_spelled(ranks)}"


def _spelled(ranks: tuple[int, ...]) -> str:
    return "-".join(RANKS[rank] for rank in ranks)


def _kickers(ranks: tuple[int, ...]) -> str:
    if len(ranks) == 1:
        return f", {RANK_NAMES[ranks[0]]} kicker"
    return f", {_spelled(ranks)} kickers" if ranks else ""
