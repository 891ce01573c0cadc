"""Equity, and ranges of hands."""

from rankhands._equity.odds import Odds
from rankhands._equity.ranges import combos
from rankhands._equity.single import equity

__all__ = ["Odds", "combos", "equity"]
