"""The picture of a range's equity: the grid, the hands from best to worst, and the next card."""

from typing import TYPE_CHECKING, Any

import numpy as np

from rankhands._base.errors import printable
from rankhands._base.ids import RANKS, cards_text, ids_of
from rankhands._base.pictures import new_figure
from rankhands._equity.by_hand.grid import ACES_FIRST, SIDE, cell_name, colours_of, has_grid

if TYPE_CHECKING:
    from rankhands._equity.by_hand.study import OddsByHand

_SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}


def figure_of(study: "OddsByHand") -> Any:
    """Leaves out the panels that a study has nothing for."""
    with_grid = has_grid(study.hands)
    rows = [["curve"], ["cards"]] if study.by_next_card else [["curve"]]
    figure = new_figure(13 if with_grid else 7, 7)
    panels = figure.subplot_mosaic(
        [["grid", *row] for row in rows] if with_grid else rows, height_ratios=[2.2, 1][: len(rows)]
    )
    figure.suptitle(_title(study), parse_math=False)
    _draw_curve(panels["curve"], study)
    if with_grid:
        _draw_grid(panels["grid"], study)
    if study.by_next_card:
        _draw_next_cards(panels["cards"], study)
    return figure


def _title(study: "OddsByHand") -> str:
    shared = sum(study._spot.places[number].known for number in study._spot.shared_places)
    spot = printable(study.game[:60]) + (f", with {cards_text(reversed(ids_of(shared)))} shared" if shared else "")
    return f"{spot}: {study.overall:.1%} overall, {'exact' if study.exact else 'sampled'}"


def _draw_grid(axes: Any, study: "OddsByHand") -> None:
    grid = study.grid()
    for row in range(SIDE):
        for column in range(SIDE):
            _draw_cell(axes, row, column, cell_name(row, column), grid[row, column])
    _frame_cells(axes, SIDE, "Equity of each kind of hand, in per cent")


def _draw_next_cards(axes: Any, study: "OddsByHand") -> None:
    for row, (suit, sign) in enumerate(_SUITS.items()):
        for column, rank in enumerate(ACES_FIRST):
            _draw_cell(axes, row, column, rank + sign, study.by_next_card.get(rank + suit, np.nan))
    joker = f" (a joker: {100 * study.by_next_card['Jk']:.0f})" if "Jk" in study.by_next_card else ""
    _frame_cells(axes, len(_SUITS), f"The range's equity after each next card{joker}")


def _draw_cell(axes: Any, row: int, column: int, name: str, equity: float) -> None:
    is_empty = np.isnan(equity)
    background, ink = ("#ffffff", "#aaaaaa") if is_empty else colours_of(equity)
    axes.fill_between([column, column + 1], row, row + 1, facecolor=background, edgecolor="#dddddd", linewidth=0.6)
    label = name if is_empty else f"{name}\n{100 * equity:.0f}"
    axes.text(column + 0.5, row + 0.5, label, color=ink, ha="center", va="center", fontsize=8.5)


def _frame_cells(axes: Any, rows: int, title: str) -> None:
    axes.set(xlim=(0, len(RANKS)), ylim=(rows, 0), aspect="equal")
    axes.set_title(title, fontsize=11)
    axes.set_axis_off()


def _draw_curve(axes: Any, study: "OddsByHand") -> None:
    order = np.argsort(-study.equity, kind="stable")
    ends = np.cumsum(study.weights[order]) / study.weights.sum()
    shares = np.linspace(0, 1, 1001)
    equity = study.equity[order][np.minimum(np.searchsorted(ends, shares), len(order) - 1)]
    colour, _ = colours_of(1)
    axes.plot(100 * shares, 100 * equity, color=colour, label="each hand")
    axes.fill_between(100 * shares, 100 * equity, color=colour, alpha=0.12, linewidth=0)
    axes.axhline(100 * study.overall, color="0.35", linestyle="--", linewidth=1, label="overall")
    axes.set(xlim=(0, 100), ylim=(0, 101), xlabel="per cent of the range, best hands first", ylabel="equity, per cent")
    axes.set_title(f"{len(order):,} hand{'s' * (len(order) > 1)}", fontsize=11)
    axes.grid(color="0.9")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
