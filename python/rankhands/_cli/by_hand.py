"""What `rank-hands equity --by-hand` prints and draws."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from math import isnan
from pathlib import Path
from typing import Final

from rich.text import Text

from rankhands._base.errors import printable
from rankhands._base.ids import SUITS
from rankhands._base.output import writing
from rankhands._base.pictures import picture_kind, save_figure
from rankhands._cli.common import console, print_columns
from rankhands._equity.by_hand import OddsByHand
from rankhands._equity.by_hand.grid import ACES_FIRST, colours_of, has_grid

_CELL: Final = 5


@contextmanager
def picture_file(path: Path | None) -> Iterator[Callable[[OddsByHand], None]]:
    """A function that draws a study in the file, if one is named. A file that cannot be written is refused first."""
    if path is None:
        yield lambda _: None
        return
    kind = picture_kind(path)
    with writing(path) as file:
        yield lambda study: save_figure(study.plot(), file, kind)


def print_study(study: OddsByHand, labels: Sequence[str], *, with_tables: bool, with_grid: bool) -> None:
    """The long table comes first, so that the rest is what stays on the screen."""
    if with_tables:
        _print_hands(study)
        print()
    if with_tables and study.by_next_card:
        rows = {suit: [study.by_next_card.get(rank + suit) for rank in ACES_FIRST] for suit in reversed(SUITS)}
        _print_cells("equity after each next card, in per cent", rows)
        if "Jk" in study.by_next_card:
            print(f"after a joker: {study.by_next_card['Jk']:.2%}\n")
    if with_grid and has_grid(study.hands):
        cells = [[None if isnan(cell) else cell for cell in row] for row in study.grid().tolist()]
        _print_cells("equity in per cent, suited hands above the diagonal", dict(zip(ACES_FIRST, cells, strict=True)))
    error = "" if study.exact else f", error {study.overall_stderr:.2%}"
    hands = f"{len(study.hands):,} hand{'s' * (len(study.hands) > 1)}"
    print(printable(f"{labels[0]} against {' and '.join(labels[1:])}: {study.overall:.2%} over {hands}{error}"))


def _print_hands(study: OddsByHand) -> None:
    order = sorted(range(len(study.hands)), key=lambda hand: -study.equity[hand])
    columns = {"hand": [study.hands[hand] for hand in order]}
    if (study.weights != 1).any():
        columns["weight"] = [f"{weight:g}" for weight in study.weights[order]]
    columns["equity"] = [f"{share:.2%}" for share in study.equity[order]]
    if not study.exact:
        columns["error"] = [f"{error:.2%}" for error in study.stderr[order]]
    print_columns([tuple(columns), *zip(*columns.values(), strict=True)], right=range(1, len(columns)))


def _print_cells(title: str, rows: dict[str, list[float | None]]) -> None:
    """A column for each rank. Rich leaves the colours out for a pipe, or under NO_COLOR."""
    lines = [Text(title), Text("  " + "".join(f"{rank:>{_CELL - 1}} " for rank in ACES_FIRST))]
    for name, cells in rows.items():
        lines.append(Text(f"{name} "))
        for equity in cells:
            if equity is None:
                lines[-1].append(f"{'.':>{_CELL - 1}} ")
            else:
                background, ink = colours_of(equity)
                lines[-1].append(f"{100 * equity:{_CELL - 1}.0f} ", f"{ink} on {background}")
    console().print(Text("\n").join([*lines, Text()]))
