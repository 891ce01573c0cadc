"""A night of deals. `night.py` writes each step to the file of `log.py`, and `playback.py` plays such a file again."""
