"""A night in the terminal: `host.py` runs it, on the `screen.py` that the players share."""

import sys

from rankhands._base.errors import printable


def warn(words: str) -> None:
    """One line on standard error."""
    sys.stdout.flush()
    print(f"rank-hands: {printable(words)}", file=sys.stderr)
