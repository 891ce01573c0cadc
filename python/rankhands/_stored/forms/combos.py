"""`Combos` are stored as each hand's text and weight."""

from collections.abc import Mapping
from typing import Any, Final

from rankhands._base.ids import cards_text, ids_of
from rankhands._cards import read_cards
from rankhands._equity.ranges import Combos

RELEASE_1: Final = {"_weights"}


def data_of(combos: Combos) -> dict[str, Any]:
    return _written(combos._weights)


def fill(combos: Combos, data: dict[str, Any]) -> None:
    combos._weights = {read_cards(hand).mask: weight for hand, weight in data["weights"].items()}


def from_release_1(old: dict[str, Any]) -> dict[str, Any]:
    return _written(old["_weights"])


def _written(weights: Mapping[int, float]) -> dict[str, Any]:
    return {"weights": {cards_text(ids_of(mask)): weight for mask, weight in weights.items()}}
