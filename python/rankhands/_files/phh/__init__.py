"""Poker Hand History files: settling the hands in them through the table's engine, and writing a deal as one.

`files.py` parts files into hands, `fields.py` reads their TOML, `history.py` and `steps.py` check it, `playing.py`
plays it, and `settling.py` compares the outcome with the record.
"""

from rankhands._files.phh.settling import Settled, settle_files, settle_text
from rankhands._files.phh.writing import write_hand

__all__ = ["Settled", "settle_files", "settle_text", "write_hand"]
