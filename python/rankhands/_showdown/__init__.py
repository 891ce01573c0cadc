"""Who wins, and who is paid what.

`showdown` reads and checks what users type. Beneath it is a layer on card ids and whole chips that checks nothing,
with seats numbered from 0 at the dealer's left:

    strengths = judge(game, holdings, live, board)
    pots, returned = build_pots(put_in, live, dead)
    settlement = settle(game, pots, strengths)            # or match_round, or all_in_round
    result = announce(Scene(game, names, holdings, live, board), settlement, returned)
"""

from rankhands._showdown.matched_pots import all_in_round, match_round
from rankhands._showdown.pots import Layer, Settlement, build_pots, divide, from_the_left, settle, shares_of
from rankhands._showdown.reasons import Award, Pot, Scene
from rankhands._showdown.referee import showdown
from rankhands._showdown.result import Showdown, announce
from rankhands._showdown.strength import Holding, Strength, judge, score_cards

__all__ = [
    "Award",
    "Holding",
    "Layer",
    "Pot",
    "Scene",
    "Settlement",
    "Showdown",
    "Strength",
    "all_in_round",
    "announce",
    "build_pots",
    "divide",
    "from_the_left",
    "judge",
    "match_round",
    "score_cards",
    "settle",
    "shares_of",
    "showdown",
]
