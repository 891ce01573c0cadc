"""Poker Hand History files.

`texts.py` parts files into hands, `fields.py` reads their TOML, `history.py` and `steps.py` check it, and `writer.py`
writes a deal as one.
"""
