"""Ranges of hands. docs/reference/ranges.md gives the syntax.

    syntax.py      text, as a list of weighted parts; patterns.py reads the cards of each, and tree.py has the nodes
    selection.py   the hands that the parts name; all_hands.py tests every hand of one size at once
    weighted.py    `Range`, the result
    short_text.py  a `Range` as text again

This package knows decks and numbers of cards. `_equity/ranges.py` knows what those are in each game: read ranges there.
"""

from rankhands._ranges.weighted import Range

__all__ = ["Range"]
