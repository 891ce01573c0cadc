"""Draws docs/speed.svg from the figures of one run:

pytest bench --ratios-json ratios.json && python -m bench.chart ratios.json
"""

import argparse
import json
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from bench.measure import figure

OURS, THEIRS, MISSED, INK = "#1f6fb2", "#9aa3ab", "#c8553d", "#222222"
STYLE = {"font.size": 9, "svg.fonttype": "none", "svg.hashsalt": "speed", "font.family": "sans-serif"}
INCHES_A_BAR = 0.21


def draw_bars(axes, title, labels, values, colours, notes):
    axes.set_title(title, loc="left", fontweight="bold")
    axes.barh(range(len(values)), values, color=colours, height=0.7, tick_label=labels)
    axes.set_ylim(len(values) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right"]].set_visible(False)
    for place, note in enumerate(notes):
        axes.text(1.01, place, note, va="center", transform=axes.get_yaxis_transform())


def rates(ratios):
    """Hands a second, from Python: ours and each peer's, fastest first, as (label, rate, colour)."""
    from_numpy = [line for line in ratios if line["work"].startswith("from NumPy")]
    bars = [(line["baseline"], line["theirs"], THEIRS) for line in from_numpy]
    for label, work in (("rank-hands, score_many", "from NumPy"), ("rank-hands, one call a hand", "one hand, ids")):
        if found := [line["ours"] for line in ratios if line["work"].startswith(work)]:
            bars.append((label, sorted(found)[len(found) // 2], OURS))
    return sorted(bars, key=lambda bar: -bar[1])


def draw_rates(axes, bars):
    labels, values, colours = zip(*bars, strict=True)
    title = "Seven-card hands a second, from Python (log scale)"
    draw_bars(axes, title, labels, values, colours, map(figure, values))
    axes.set_xscale("log")


def draw_targets(axes, lines):
    labels = [line["work"] + (" *" if "wild" in line["baseline"] else "") for line in lines]
    values = [line["ratio"] for line in lines]
    colours = [OURS if line["met"] else MISSED for line in lines]
    notes = [figure(line["ratio"]) + ("" if line["met"] else " missed") for line in lines]
    draw_bars(axes, "Rate as a multiple of spike.c on masks", labels, values, colours, notes)
    axes.scatter([line["target"] for line in lines], range(len(lines)), marker="|", s=130, color=INK, zorder=3)
    target = Line2D([], [], marker="|", markersize=11, linestyle="", color=INK, label="target")
    keys = [Patch(color=OURS, label="met"), Patch(color=MISSED, label="missed"), target]
    axes.figure.legend(handles=keys, ncols=3, frameon=False, loc="outside lower right")
    axes.set_xlabel("* beside its rate with deuces wild")


def draw(report, path):
    against_spike = [
        line
        for line in report["ratios"]
        if line["baseline"].startswith("spike.c") and line["target"] and line["unit"] == "hands/s"
    ]
    panels = [panel for panel in ((draw_rates, rates(report["ratios"])), (draw_targets, against_spike)) if panel[1]]
    if not panels:
        raise SystemExit("nothing to draw: the run had neither the peers nor spike.c")
    heights = [len(bars) + 1 for _, bars in panels]
    with rc_context(STYLE):
        chart = Figure(figsize=(8.5, INCHES_A_BAR * sum(heights) + 1.7), layout="constrained")
        grid = chart.subplots(len(panels), squeeze=False, height_ratios=heights)
        for axes, (draw_panel, bars) in zip(grid.flat, panels, strict=True):
            draw_panel(axes, bars)
        chart.suptitle(f"One thread of {report['cpu']}, random hands, Python {report['python']}", fontsize=9)
        chart.savefig(path, metadata={"Date": None, "Creator": None} if path.suffix == ".svg" else None)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Draws the speed chart from the file that --ratios-json saved.")
    parser.add_argument("ratios", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=Path(__file__).parents[1] / "docs" / "speed.svg")
    arguments = parser.parse_args()
    draw(json.loads(arguments.ratios.read_text()), arguments.output)
