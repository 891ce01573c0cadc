"""Ranking hands. `many` and `scales` import NumPy, so they are left out here."""

from rankhands._core import score, score_mask
from rankhands._hands.categories import Category, category_of
from rankhands._hands.hand import Hand, rank, rank_ids
from rankhands._hands.kernel import kernels
from rankhands._hands.rankings import RANKINGS, Ranking, ranking_named, read_rule
from rankhands._hands.words import describe

__all__ = [
    "RANKINGS",
    "Category",
    "Hand",
    "Ranking",
    "category_of",
    "describe",
    "kernels",
    "rank",
    "rank_ids",
    "ranking_named",
    "read_rule",
    "score",
    "score_mask",
]
