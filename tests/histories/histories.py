"""Small hand histories for tests."""

import io
import json

import rankhands as rh

DEALT = "d dh p1 AcAd, d dh p2 KcKd, d dh p3 QcQd"
BOARD = "d db 2s7h9s, d db 3h, d db Js"
STUD = {"variant": "F7S", "antes": [1, 1, 1], "bring_in": 1, "small_bet": 4, "big_bet": 8}


def history(script, **fields):
    """No-limit hold'em for three, unless `fields` say otherwise. A field that is None is left out."""
    usual = {"variant": "NT", "antes": [0, 0, 0], "blinds_or_straddles": [1, 2, 0], "min_bet": 2}
    fields = usual | {"starting_stacks": [100, 100, 100], "actions": script.split(", ")} | fields
    lines = (f"{name} = {json.dumps(value)}\n" for name, value in fields.items() if value is not None)
    return "".join(lines).replace("Infinity", "inf")


def settle_all(source, **options):
    """Each hand, or the error in its place."""
    found = []
    for hand in rh.histories(source, on_error=found.append, **options):
        found.append(hand)
    return found


def settle_text(text, **options):
    return settle_all(io.StringIO(text, newline=None), **options)


def settled(text, **options):
    (hand,) = settle_text(text, **options)
    if isinstance(hand, rh.PokerError):
        raise hand
    return hand


def stacks(script, **fields):
    return [float(stack) for stack in settled(history(script, **fields)).finishing_stacks]
