"""What every benchmark shares: a job to time, random hands, and the table of ratios."""

import json
import os
import platform
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import cache
from pathlib import Path

import numpy as np

from rankhands._cli.machine import cpu_name

IN_CACHE = 65_536
"""A batch that stays in the processor's caches, so that the arithmetic bounds it."""
IN_MEMORY = 10_000_000
"""A batch that does not."""


@dataclass(frozen=True)
class Job:
    """One call of `run()` does `count` units of work: hands, deals, rows."""

    run: Callable[[], object]
    count: float = 1
    name: str = "rank-hands"

    def seconds(self) -> float:
        start = time.perf_counter()
        self.run()
        return time.perf_counter() - start

    def rate(self, seconds: float = 0.2) -> float:
        """Units a second, in the quickest of the calls that fit in `seconds`."""
        times = [self.seconds(), self.seconds()]
        deadline = time.perf_counter() + seconds - sum(times)
        while time.perf_counter() < deadline:
            times.append(self.seconds())
        return self.count / min(times)


@dataclass(frozen=True)
class Ratio:
    """One line of the table. `ours` and `theirs` are in `unit`."""

    work: str
    baseline: str
    ours: float
    theirs: float
    unit: str = "hands/s"

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs

    def cells(self) -> list[str]:
        return [self.work, self.baseline, figure(self.ours), figure(self.theirs), self.unit, figure(self.ratio)]


@dataclass
class Report:
    """The ratios of one run."""

    ratios: list[Ratio] = field(default_factory=list)

    def lines(self) -> list[str]:
        rows = [["work", "baseline", "ours", "theirs", "unit", "ratio"]]
        rows += [ratio.cells() for ratio in self.ratios]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return ["  ".join(map(format_cell, row, "<<>><>", widths)).rstrip() for row in rows]

    def save(self, path: Path) -> None:
        ratios = [asdict(ratio) | {"ratio": ratio.ratio} for ratio in self.ratios]
        machine = {"cpu": cpu_name(), "cores": os.cpu_count(), "python": platform.python_version()}
        path.write_text(json.dumps(machine | {"ratios": ratios}, indent=1) + "\n")


def format_cell(cell: str, align: str, width: int) -> str:
    return f"{cell:{align}{width}}"


def figure(value: float) -> str:
    """Three significant digits, in millions or thousands where that is shorter."""
    if value >= 1e6:
        return f"{figure(value / 1e6)} M"
    if value >= 1e4:
        return f"{figure(value / 1e3)} k"
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


@cache
def random_ids(hands: int, cards: int = 7, lowest: int = 0) -> np.ndarray:
    """A seeded `(hands, cards)` array of `uint8` ids from `lowest` to 51, in no order within a row or between rows."""
    rng = np.random.default_rng([hands, cards, lowest])
    deck = np.arange(lowest, 52, dtype=np.uint8)
    dealt = rng.permuted(np.tile(deck, (min(hands, 1_000_000), 1)), axis=1)[:, :cards]
    return np.resize(dealt, (hands, cards))  # Past a million, the hands repeat: no predictor or cache remembers so far.


@cache
def random_masks(hands: int, cards: int = 7, lowest: int = 0) -> np.ndarray:
    """The masks of `random_ids`."""
    bits = np.array([1 << (card % 4 * 16 + card // 4) for card in range(52)], dtype=np.uint64)
    masks = np.zeros(hands, dtype=np.uint64)
    for column in random_ids(hands, cards, lowest).T:
        masks |= bits[column]
    return masks
