"""A `RecordedHand` is stored as its public attributes, all worked out."""

from typing import Any, Final

from rankhands._histories.hand import FIELDS, RecordedHand

RELEASE_1: Final[set[str]] = set()


def data_of(hand: RecordedHand) -> dict[str, Any]:
    return {name: getattr(hand, name) for name in FIELDS}


def fill(hand: RecordedHand, data: dict[str, Any]) -> None:
    vars(hand).update(data)
