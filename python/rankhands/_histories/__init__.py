"""Hand histories: PHH, Open Hand History, and the text that poker sites save.

A hand goes through these in turn:

    sections.py             parts files into hands, and knows the format from the content
    phh/, ohh.py, sites/    read one into a `HandRecord` (record.py), which is the same for every format
    replay.py, cards.py     play its turns through the table's engine
    payout.py               pays its pots through `_showdown`
    audit.py                compares that with the record's own result, with rake.py and summary.py
    outcome.py, luck.py     keep what is reported, and price an all-in
    hand.py, histories.py   are what users see in Python

`report.py` makes what `rank-hands settle` prints and writes, with `rows.py`, `totals.py` and `plot.py`.
"""
