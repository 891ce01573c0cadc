"""Draws docs/reference/speed.svg from the figures of one run:

pytest bench --ratios-json ratios.json && python -m bench.chart ratios.json
"""

import argparse
import json
from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure

from bench.measure import figure

OURS, THEIRS = "#1f6fb2", "#9aa3ab"
STYLE = {"font.size": 9, "svg.fonttype": "none", "svg.hashsalt": "speed", "font.family": "sans-serif"}
INCHES_A_BAR = 0.21


def rates(ratios):
    """Hands a second, from Python: ours and each peer's, fastest first, as (label, rate, colour)."""
    from_numpy = [line for line in ratios if line["work"].startswith("from NumPy")]
    bars = [(line["baseline"], line["theirs"], THEIRS) for line in from_numpy]
    for label, work in (("rank-hands, score_many", "from NumPy"), ("rank-hands, one call a hand", "one hand, ids")):
        if found := [line["ours"] for line in ratios if line["work"].startswith(work)]:
            bars.append((label, sorted(found)[len(found) // 2], OURS))
    return sorted(bars, key=lambda bar: -bar[1])


def draw_bars(axes, bars):
    labels, values, colours = zip(*bars, strict=True)
    axes.set_title("Seven-card hands a second, from Python (log scale)", loc="left", fontweight="bold")
    axes.barh(range(len(values)), values, color=colours, height=0.7, tick_label=labels)
    axes.set_xscale("log")
    axes.set_ylim(len(values) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right"]].set_visible(False)
    for place, value in enumerate(values):
        axes.text(1.01, place, figure(value), va="center", transform=axes.get_yaxis_transform())


def draw(report, path):
    bars = rates(report["ratios"])
    if not bars:
        raise SystemExit("nothing to draw: the run timed no peers")
    with rc_context(STYLE):
        chart = Figure(figsize=(8.5, INCHES_A_BAR * len(bars) + 1.2), layout="constrained")
        draw_bars(chart.subplots(), bars)
        chart.suptitle(f"One thread of {report['cpu']}, random hands, Python {report['python']}", fontsize=9)
        chart.savefig(path, metadata={"Date": None, "Creator": None} if path.suffix == ".svg" else None)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Draws the speed chart from the file that --ratios-json saved.")
    parser.add_argument("ratios", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=Path(__file__).parents[1] / "docs/reference/speed.svg")
    arguments = parser.parse_args()
    draw(json.loads(arguments.ratios.read_text()), arguments.output)
