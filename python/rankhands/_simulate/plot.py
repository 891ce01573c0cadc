"""A simulation's report as a picture: a row of panels for each table size, and a colour for each game."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any, Final

from rankhands._base.errors import printable
from rankhands._base.pictures import new_figure
from rankhands._simulate.findings import Z95, Findings, Simulation
from rankhands._simulate.variants import Rates, deal_rates, pot_rates, winning_hands

_COLOURS: Final = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999999", "#f0e442")
_MOST_SIZES: Final = 6
_MOST_PARTS: Final = 4
_LONGEST_NAME: Final = 50
_ERROR_BARS: Final = {"ecolor": "0.25", "elinewidth": 0.9}


def figure_of(names: Sequence[str], results: Sequence[Simulation]) -> Any:
    """A matplotlib figure of some results that share their table sizes."""
    first, names = results[0], [printable(name[:_LONGEST_NAME]) for name in names]
    sizes = _evenly(list(first.by_seats), _MOST_SIZES)
    rows = [[result.by_seats[seats] for result in results] for seats in sizes]
    parts = max(len(winning_hands(tables)) for tables in rows)
    columns = min(parts, _MOST_PARTS) + 3
    figure = new_figure(3.5 * columns, 0.9 + 3.2 * len(rows))
    left_out = f"; {len(sizes)} of {len(first.by_seats)} table sizes" * (len(sizes) < len(first.by_seats))
    left_out += f"; {_MOST_PARTS} of {parts} parts of the pot" * (parts > _MOST_PARTS)
    figure.suptitle(
        f"{names[0] if len(names) == 1 else f'{len(names)} games'}: {first.deals:,} deals at each table size,"
        f" policy {first.policy}, stacks of {first.stack:f}, seed {first.seed}; 95% error bars{left_out}",
        parse_math=False,
    )
    panels = figure.subplots(len(rows), columns, squeeze=False)
    for (*for_hands, for_rates, for_sizes, for_edges), tables in zip(panels, rows, strict=True):
        seats, hands = f"{tables[0].seats} seats", list(winning_hands(tables).items())
        for axes, (heading, rates) in zip(for_hands, hands, strict=False):
            _draw_rates(axes, f"{seats}: {heading[0].lower()}{printable(heading[1:_LONGEST_NAME])}", rates)
        for axes in for_hands[len(hands) :]:
            axes.set_visible(False)
        _draw_rates(for_rates, f"{seats}: of pots, and of deals", pot_rates(tables) | deal_rates(tables))
        _draw_sizes(for_sizes, f"{seats}: money in one deal", tables)
        _draw_edges(for_edges, f"{seats}: won a deal", tables)
    if len(names) > 1:
        legend = figure.legend(
            panels[0, -1].containers, names, loc="outside lower center", ncols=min(4, len(names)), frameon=False
        )
        for text in legend.get_texts():
            text.set_parse_math(False)
    return figure


def _evenly(sizes: list[int], most: int) -> list[int]:
    """At most so many, with the first and the last."""
    return sorted({sizes[round(step * (len(sizes) - 1) / (most - 1))] for step in range(most)})


def _draw_rates(axes: Any, title: str, rates: Rates) -> None:
    by_game = zip(*rates.values(), strict=True)
    values = [[(rate.value, Z95 * (rate.stderr or 0)) if rate else (0, 0) for rate in game] for game in by_game]
    bars = [[(value, max(0, value - reach), min(1, value + reach)) for value, reach in game] for game in values]
    _draw_bars(axes, title, list(rates), bars)
    axes.xaxis.set_major_formatter(lambda value, _: f"{100 * value:g}%")


def _draw_sizes(axes: Any, title: str, tables: Sequence[Findings]) -> None:
    labels = [f"{name}, {what}" for name in ("pot", "swing") for what in ("median", "99th percentile", "worst")]
    bars = []
    for each in tables:
        sizes = []
        for spread in (each.pot, each.swing):
            sizes += [(spread.median, *spread.median_interval), (spread.p99, *spread.p99_interval), (spread.worst,) * 3]
        bars.append([(float(value), float(low), float(high)) for value, low, high in sizes])
    _draw_bars(axes, title, labels, bars)


def _draw_bars(axes: Any, title: str, labels: list[str], bars: Sequence[Sequence[tuple[float, float, float]]]) -> None:
    """`bars` has, by game and label, a value and the two ends of its error bar."""
    height = 0.8 / len(bars)
    for game, (each, colour) in enumerate(zip(bars, cycle(_COLOURS))):
        places = [row - 0.4 + height * (game + 0.5) for row in range(len(labels))]
        reach = [[max(0, value - low) for value, low, _ in each], [max(0, high - value) for value, _, high in each]]
        axes.barh(places, [value for value, _, _ in each], height, xerr=reach, color=colour, error_kw=_ERROR_BARS)
    axes.set_yticks(range(len(labels)), labels, fontsize=9)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.set_xlim(left=0)
    _finish(axes, title, "x")


def _draw_edges(axes: Any, title: str, tables: Sequence[Findings]) -> None:
    from matplotlib.ticker import MaxNLocator

    axes.axhline(0, color="0.4", linewidth=0.8)
    for game, (each, colour) in enumerate(zip(tables, cycle(_COLOURS))):
        places = [seat + 0.5 * ((game + 0.5) / len(tables) - 0.5) for seat in range(1, each.seats + 1)]
        reach = [Z95 * (edge.stderr or 0) for edge in each.edges]
        axes.errorbar(places, [edge.value for edge in each.edges], reach, fmt="o", color=colour, markersize=5)
    axes.set_xlim(0.5, tables[0].seats + 0.5)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_xlabel("seat, from the dealer's left")
    _finish(axes, title, "y")


def _finish(axes: Any, title: str, grid: str) -> None:
    axes.set_title(title, fontsize=10, parse_math=False)
    axes.set_axisbelow(True)
    axes.grid(axis=grid, color="0.9")
    axes.spines[["top", "right"]].set_visible(False)
