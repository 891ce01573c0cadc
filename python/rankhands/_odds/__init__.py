"""Odds: equity, ranges and hand frequencies."""

from rankhands._odds.census import Frequencies, frequencies
from rankhands._odds.public import equity
from rankhands._odds.ranges import combos
from rankhands._odds.result import Odds

__all__ = ["Frequencies", "Odds", "combos", "equity", "frequencies"]
