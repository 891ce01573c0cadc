"""What both methods work out."""

from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rankhands._base.ids import cards_text, ids_of
from rankhands._equity.spot import Spot

Floats: TypeAlias = NDArray[np.float64]

DEFAULT_BINS: Final = 50


class Figures(NamedTuple):
    """The arrays have an entry for each of `hands_of`. Equity is NaN where a hand leaves a rival nothing to hold."""

    equity: Floats
    stderr: Floats
    overall: float
    overall_stderr: float
    by_next_card: dict[int, float]
    """By id."""
    exact: bool
    histograms: NDArray[np.uint32] | None = None
    """With the default bins, if they came at little cost."""


def hands_of(spot: Spot) -> tuple[list[str], Floats]:
    """The texts and weights of the first seat's hands. Without a range it has one: the cards that are known."""
    down = spot.places[0]
    if down.hands:
        return down.hands.texts(), down.hands.weights
    known = sum(spot.places[number].known for number in spot.places_of(0))
    return [cards_text(reversed(ids_of(known))).replace(" ", "")], np.ones(1)


def has_next_card(spot: Spot) -> bool:
    """Whether there is one board, of which some is known and some is to come, in an order that does not matter."""
    piles = [spot.places[number] for number in spot.shared_places]
    return len(piles) == 1 and bool(piles[0].known and piles[0].unknown)
