"""The 13 x 13 grid of two-card hands, and the colours in which a terminal, a notebook and a plot show it."""

from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from rankhands._base.errors import PokerError
from rankhands._base.ids import RANKS
from rankhands._equity.by_hand.figures import Floats

ACES_FIRST: Final = RANKS[::-1]
SIDE: Final = len(RANKS)

SCALE: Final = ((190, 70, 50), (240, 165, 120), (247, 244, 232), (140, 190, 220), (40, 100, 170))
"""From an equity of 0 to 1 in equal steps. Red against blue can be told apart by the colour-blind."""


class Grid(np.ndarray[Any, np.dtype[np.float64]]):
    """An array that shows itself in colour in a notebook. What is worked out from it is a plain array."""

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        plain = np.asarray(array)
        return plain if plain.ndim else plain[()]

    def __getitem__(self, key: Any) -> Any:
        return np.asarray(self)[key]

    def __reduce_ex__(self, protocol: Any) -> Any:
        """It is stored as a plain array, which needs no class of ours to open."""
        return np.asarray(self).__reduce_ex__(protocol)

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    def _repr_html_(self) -> str | None:
        if self.shape != (SIDE, SIDE) or self.base is None or self.strides != self.base.strides:
            return None  # It has been reshaped or turned, so the names would be wrong.
        rows = ("".join(_html_cell(row, column, self[row, column]) for column in range(SIDE)) for row in range(SIDE))
        body = "".join(f"<tr>{row}</tr>" for row in rows)
        return f'<table style="border-collapse:collapse;font:12px/1.2 sans-serif">{body}</table>'


def has_grid(hands: Sequence[str]) -> bool:
    """Whether these hands are of two cards."""
    return len(hands[0]) == len("AsKs")


def grid_of(hands: Sequence[str], weights: Floats, equity: Floats) -> Grid:
    """A hand with a joker has no cell."""
    if not has_grid(hands):
        raise PokerError(f"the grid is of two-card hands, but these have {len(hands[0]) // 2} cards, as {hands[0]} has")
    sums = np.zeros((2, SIDE, SIDE))
    for hand, weight, share in zip(hands, weights.tolist(), equity.tolist(), strict=True):
        if not hand.startswith("Jk"):
            high, low = ACES_FIRST.index(hand[0]), ACES_FIRST.index(hand[2])
            row, column = (high, low) if hand[1] == hand[3] else (low, high)
            sums[:, row, column] += weight * share, weight
    means: Floats = sums[0] / np.where(sums[1], sums[1], np.nan)
    return means.view(Grid)


def cell_name(row: int, column: int) -> str:
    """`AA`, `AKs` or `AKo`."""
    ranks = ACES_FIRST[min(row, column)] + ACES_FIRST[max(row, column)]
    return ranks + ("" if row == column else "s" if row < column else "o")


def colours_of(equity: float) -> tuple[str, str]:
    """The background for an equity, and a colour in which text can be read on it."""
    red, green, blue = (round(np.interp(equity, np.linspace(0, 1, len(SCALE)), tones)) for tones in np.transpose(SCALE))
    is_dark = 0.3 * red + 0.59 * green + 0.11 * blue < 130
    return f"#{red:02x}{green:02x}{blue:02x}", "#ffffff" if is_dark else "#000000"


def _html_cell(row: int, column: int, equity: float) -> str:
    style, name = "text-align:center;width:3.2em;padding:3px 0;border:1px solid #8884", cell_name(row, column)
    if np.isnan(equity):
        return f'<td style="{style};color:#999">{name}<br>&nbsp;</td>'
    background, ink = colours_of(equity)
    return f'<td style="{style};background:{background};color:{ink}"><b>{name}</b><br>{100 * equity:.1f}</td>'
