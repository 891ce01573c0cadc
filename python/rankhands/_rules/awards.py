"""Award rules: each changes who is paid, once the contests have their winners. A game applies its own in order.

A new rule is a class here, a case in `_showdown/winners.py`, and a function in csrc/judge/.
"""

from typing import ClassVar, TypeAlias

from rankhands._rules.block import RuleBlock
from rankhands._rules.contests import Contest


class Declared(RuleBlock):
    """Each player contests only what they declared: `high`, `low` or `both`. With no declarations, cards speak.

    This rule comes first, since it says who claims each contest. One declaration serves for every pot, board and run,
    and each of those is judged apart:

    1. A player who declared `both` and, in each half, claims it and beats outright everyone else who declared for it,
       wins both. Other players who declared `both` count as rivals here, even if they fail.
    2. Otherwise all who declared `both` are out, and each half goes to the best of those who declared just that half,
       if they claim it. A half that is left is unclaimed.
    3. If that leaves no winner on this board, cards speak there, among all the pot's players.
    """

    halves: tuple[tuple[int, int], ...]
    """For each board, the numbers of its high contest and of its low one."""
    sentence: ClassVar[str] = (
        "You play only for what you declared. Both must win each half outright, or wins nothing."
        " If that leaves no winner, cards speak."
    )


class Trump(RuleBlock):
    """Holding enough of some cards takes the whole pot, as three queens do in harem.

    That is so whatever was declared, and even where the pot would have stayed or a part would have been carried.
    """

    cards: int
    count: int
    contest: Contest
    """Names the trump, says where its cards may lie, and decides between two players who both hold it."""
    sentence: str


class Inversion(RuleBlock):
    """Whoever would have won anything is out, and the others share the pot. If that leaves nobody, all share it.

    They share only what would have been paid: a pot that stays still stays, and a part that is carried still is.
    """

    name: str
    sentence: str


class TieStays(RuleBlock):
    """On a tie for best nobody is paid, and the pot stays."""


AwardRule: TypeAlias = Declared | Trump | Inversion | TieStays
