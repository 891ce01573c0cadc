"""The standard streams, when the shell has closed them or their reader has gone."""

import os
import sys


def stand_in_for_closed() -> list[str]:
    """After `>&-` Python has None for a stream. This puts one in its place that fails only when it is used, and
    returns the names of those. Messages for a closed standard error just go nowhere."""
    closed = []
    if sys.stdin is None:
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_WRONLY), "r")
        closed.append("standard input")
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
        closed.append("standard output")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    return closed


def flush_or_drop() -> None:
    """Python flushes as it exits, and makes a failure there exit status 120. So what cannot be written is dropped."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
