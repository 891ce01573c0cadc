"""How often each kind of hand is dealt, counted exactly. docs/frequencies.md gives the method."""

from rankhands._odds.census.counting import Frequencies, frequencies

__all__ = ["Frequencies", "frequencies"]
