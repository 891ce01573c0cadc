"""Many hands or deals in one call.

A slice of rows at a time goes this way, with csrc/rows/ doing the work on each row:

    columns.py    any form of hands, as ids in the order given
    order.py      where each card lies, in games with several boards, lines, or a rank that follows
    runs.py       the boards of each run, where there are several
    piles.py      the masks of each seat and board, checked for repeats
    words.py      declarations and stated ranks
    counts.py     the game's validator, called once for each set of counts
    verdicts.py   the judge in C

Nothing on that way raises for a bad row: it is marked, and faults.py words the first. Nothing is imported here, as
`single.py` scores one hand in a game without NumPy.
"""
