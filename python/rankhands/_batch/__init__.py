"""Ranking a table of hands, as a stream.

A reader gives a `Sheet`, and `finder` finds the cards in a sample of it. Then each `Chunk` of rows is read, judged and
written out on a worker thread, as `run` directs. Rows are handled a column at a time, in C, Arrow or NumPy; only the
row that is reported as bad is looked at alone.
"""
