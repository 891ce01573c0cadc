"""A night in the terminal: `host.py` runs it, on the `screen.py` that the players share."""

import sys

from rankhands._cli.common import note


def warn(words: str) -> None:
    """One line on standard error, after all that has been printed."""
    sys.stdout.flush()
    note(words)
