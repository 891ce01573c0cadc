"""Logs to test with."""

import io
import json
from pathlib import Path

from rankhands._night.log import LogReader
from rankhands._night.playback import Replay

VERSION_1 = Path(__file__).with_name("version-1.jsonl")
"""Written by the first release. It never changes, and every later release must replay it."""
VERSION_2 = Path(__file__).with_name("version-2.jsonl")
"""It has every type of record that came with version 2, and never changes either."""
LETTERS = str.maketrans("♣♦♥♠░", "cdhs?")
"""Turns drawn cards back into text."""


def records(path=VERSION_1):
    return [json.loads(line) for line in path.read_text().splitlines()]


def written(records):
    return "".join(f"{json.dumps(record)}\n" for record in records).encode()


def replayed(data):
    """The night that these bytes hold."""
    replay = Replay(LogReader(io.BytesIO(data), "log"))
    list(replay)
    return replay.night


def line_of(records, kind, nth=0):
    """The number, from 1, of a line of this type."""
    return [number for number, record in enumerate(records, 1) if record.get("type") == kind][nth]
