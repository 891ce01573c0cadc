"""What `equity_by_hand` returns."""

from dataclasses import dataclass, fields
from html import escape
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from rankhands._base.errors import PokerError, shown, whole_number
from rankhands._base.parallel import Runner
from rankhands._base.stored import Stored
from rankhands._equity.by_hand import by_rows, plot, swept
from rankhands._equity.by_hand.figures import DEFAULT_BINS, hands_of
from rankhands._equity.by_hand.grid import grid_of, has_grid
from rankhands._equity.effort import Effort
from rankhands._equity.spot import Spot

_MOST_BINS: Final = 10_000


@dataclass(frozen=True, eq=False, repr=False)
class OddsByHand(Stored):
    """The equity of each hand of a range. Each array has an entry for each of `hands`."""

    game: str
    hands: list[str]
    """As `combos` writes them and in its order, less those that cannot be dealt."""
    weights: NDArray[np.float64]
    """As the range gives them."""
    equity: NDArray[np.float64]
    """The mean share of the pot."""
    stderr: NDArray[np.float64]
    """The standard error of `equity`; 0 when exact."""
    overall: float
    """The range's equity, as `equity` gives it. A hand that blocks much of a rival's range counts for less in it."""
    overall_stderr: float
    by_next_card: dict[str, float]
    """The range's equity once each card has come, on a flop or a turn. Otherwise it is empty."""
    exact: bool
    seed: int | None
    """Repeats a sampled result. None when exact."""
    notes: list[str]
    """What was assumed or left out."""
    _spot: Spot
    _threads: int | None = None
    _counts: NDArray[np.uint32] | None = None
    """Histograms with the default bins, if they came with the rest."""

    def histograms(self, bins: int = DEFAULT_BINS) -> NDArray[np.float64]:
        """By hand and bin: the share of the ways to finish the board after which the hand's equity is in that bin.

        The bins are of equal width from 0 to 1. Each includes its lower edge, and the last includes 1. In a game with
        no board, it is the hand that is finished.
        """
        count = whole_number(bins)
        if count is None or not 1 <= count <= _MOST_BINS:
            raise PokerError(f"bins must be a whole number from 1 to {_MOST_BINS:,}, not {shown(bins)}")
        if self._counts is None or DEFAULT_BINS % count:
            counts = self._count_afresh(count)
        else:
            counts = self._counts if count == DEFAULT_BINS else self._counts.reshape(len(self.hands), count, -1).sum(2)
        shares: NDArray[np.float64] = counts / np.maximum(1, counts.sum(axis=1, keepdims=True))
        return shares

    def grid(self) -> NDArray[np.float64]:
        """The mean equity of each kind of two-card hand, by `weights`: a 13 x 13 array that a notebook shows in colour.

        Aces come first, and suited hands lie above the diagonal. A kind that is not in the range is NaN.
        """
        return grid_of(self.hands, self.weights, self.equity)

    def plot(self) -> Any:
        """A matplotlib figure with the grid, the hands from best to worst, and the equity after each next card."""
        return plot.figure_of(self)

    def as_dict(self) -> dict[str, object]:
        """Ready for JSON. It has the grid too, with None for NaN; or just None if the hands are not of two cards."""
        public = {each.name: getattr(self, each.name) for each in fields(self) if not each.name.startswith("_")}
        plain = {name: value.tolist() if isinstance(value, np.ndarray) else value for name, value in public.items()}
        if not has_grid(self.hands):
            return plain | {"grid": None}
        return plain | {"grid": [[None if np.isnan(cell) else cell for cell in row] for row in self.grid().tolist()]}

    def __eq__(self, other: object) -> bool:
        return self.as_dict() == other.as_dict() if isinstance(other, OddsByHand) else NotImplemented

    def __repr__(self) -> str:
        how = "exact" if self.exact else "sampled"
        hands = f"{len(self.hands):,} hand{'s' * (len(self.hands) > 1)}"
        return f"<OddsByHand {self.game}: {hands}, {self.overall:.2%} overall, {how}>"

    def _repr_html_(self) -> str | None:
        """For notebooks."""
        if not has_grid(self.hands):
            return None
        return f"<p>{escape(repr(self)[1:-1])}</p>{grid_of(self.hands, self.weights, self.equity)._repr_html_()}"

    def _count_afresh(self, bins: int) -> NDArray[np.uint32]:
        """On threads, since an executor may have been shut down by now."""
        spot, runner = self._spot, Runner(self._threads)
        effort = Effort(exact=self.exact, samples=None, max_error=None, seed=self.seed or 0)
        if sweep := swept.sweep_for(spot, effort):
            counts = swept.histograms(sweep, bins, runner)
        else:
            counts = by_rows.histograms(spot, bins, effort._replace(exact=self.exact or None), runner)
        rows = {text: row for row, text in enumerate(hands_of(spot)[0])}
        return counts[[rows[text] for text in self.hands]]
