"""The equity of every hand of a range.

call.py     `equity_by_hand`: reads the arguments, and chooses a method
swept.py    the figures from the sweep, where it applies
by_rows.py  the figures for any other spot, with a row of `equity_many` for each hand
study.py    the result
grid.py     the 13 x 13 grid, and its colours
plot.py     the picture
"""

from rankhands._equity.by_hand.call import equity_by_hand
from rankhands._equity.by_hand.study import OddsByHand

__all__ = ["OddsByHand", "equity_by_hand"]
