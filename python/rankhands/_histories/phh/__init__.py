"""Poker Hand History files.

`sections.py` parts a file into hands, and `fields.py` reads their TOML. `reader.py` and `actions.py` check it and make
a `HandRecord`. `writer.py` writes a deal of our own as PHH, and `converter.py` a hand that was recorded elsewhere.
"""
