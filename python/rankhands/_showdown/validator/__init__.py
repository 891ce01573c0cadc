"""Could the game have dealt these cards? This is the one place that says so, for showdowns, odds and arrays.

It looks only at how many cards lie where. So a million rows need one check for each different set of counts.

    reading.py        cards as they were given, from one deck
    counts.py         how many lie where
    deal.py           `validate`, which calls on the rest
    hands.py          the players' own cards
    shared_cards.py   the boards
    part_way.py       a deal with cards still to come
    refusals.py       the words that those share
"""

from rankhands._showdown.boards import BOARD_LABEL
from rankhands._showdown.validator.counts import Count, Fit, Stage, count_of, counts_in
from rankhands._showdown.validator.deal import check_table_size, validate, validate_hand
from rankhands._showdown.validator.reading import as_written, label_of, read_dealt
from rankhands._showdown.validator.refusals import no_parentheses

__all__ = [
    "BOARD_LABEL",
    "Count",
    "Fit",
    "Stage",
    "as_written",
    "check_table_size",
    "count_of",
    "counts_in",
    "label_of",
    "no_parentheses",
    "read_dealt",
    "validate",
    "validate_hand",
]
