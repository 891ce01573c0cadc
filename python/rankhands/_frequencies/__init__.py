"""How often each kind of hand is dealt, counted exactly. docs/internals/frequencies-method.md gives the method."""

from rankhands._frequencies.census import Frequencies, frequencies

__all__ = ["Frequencies", "frequencies"]
