"""Award rules: each changes who is paid, once the contests have their winners. A game applies its own in order.

A new rule is a class here, a case in `_showdown/winners.py`, and a function in csrc/judge/.
"""

from dataclasses import dataclass
from typing import TypeAlias

from rankhands._rules.contests import Contest


@dataclass(frozen=True)
class Trump:
    """Holding enough of some cards takes the whole pot, as three queens do in harem."""

    cards: int
    count: int
    contest: Contest
    """Names the trump, says where its cards may lie, and decides between two players who both hold it."""
    sentence: str


@dataclass(frozen=True)
class Inversion:
    """Whoever would have won anything is out, and the others share the pot. If that leaves nobody, all share it."""

    name: str
    sentence: str


@dataclass(frozen=True)
class TieStays:
    """On a tie for best nobody is paid, and the pot stays."""


AwardRule: TypeAlias = Trump | Inversion | TieStays
