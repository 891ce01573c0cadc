"""The names that `from rankhands._showdown import ...` gives."""

from rankhands._showdown.amounts import from_the_left
from rankhands._showdown.matched_pots import all_in_round, match_round
from rankhands._showdown.position import DECLARATIONS, Declaration, Position, Run, followed
from rankhands._showdown.pots import Layer, Settlement, build_pots, raked, settle, settle_position, settle_runs
from rankhands._showdown.referee import showdown
from rankhands._showdown.result import Showdown, announce, workings_of
from rankhands._showdown.shares import Award, Pot
from rankhands._showdown.strength import Judge, Strength, judge, score_cards, score_with
from rankhands._showdown.winners import divide, shares_of

__all__ = [
    "DECLARATIONS",
    "Award",
    "Declaration",
    "Judge",
    "Layer",
    "Position",
    "Pot",
    "Run",
    "Settlement",
    "Showdown",
    "Strength",
    "all_in_round",
    "announce",
    "build_pots",
    "divide",
    "followed",
    "from_the_left",
    "judge",
    "match_round",
    "raked",
    "score_cards",
    "score_with",
    "settle",
    "settle_position",
    "settle_runs",
    "shares_of",
    "showdown",
    "workings_of",
]
