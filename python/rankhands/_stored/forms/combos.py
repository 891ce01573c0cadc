"""`Combos` are stored as each hand's text and weight, and the text that they were read from."""

from collections.abc import Mapping
from typing import Any, Final

from rankhands._base.ids import cards_text, ids_of
from rankhands._ranges import Range
from rankhands._ranges.combos import Combos

RELEASE_1: Final = {"_weights"}


def data_of(combos: Combos) -> dict[str, Any]:
    hands = combos._listed
    texts = (cards_text(reversed(ids)) for ids in hands.ids.tolist())
    return {"weights": dict(zip(texts, hands.weights.tolist(), strict=True)), "source": combos._source}


def fill(combos: Combos, data: dict[str, Any]) -> None:
    combos._range = Range.of_texts((hand, repr(weight)) for hand, weight in data["weights"].items())
    combos._source = data.get("source")


def from_release_1(old: dict[str, Any]) -> dict[str, Any]:
    weights: Mapping[int, float] = old["_weights"]
    return {"weights": {cards_text(ids_of(mask)): weight for mask, weight in weights.items()}}
