"""Options and output that every command shares."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Annotated

from rankhands._base.errors import PokerError, printable, shown
from rankhands._cli.completion import game_names, ranking_names, wild_names
from rankhands._cli.parameters import Argument, Flag

if TYPE_CHECKING:
    from rich.console import Console

JsonFlag = Annotated[bool, Flag("--json", help="Print the result as JSON.")]
GameArgument = Annotated[
    str, Argument(help="A game with any +modifiers, or a TOML file.", metavar="GAME", autocompletion=game_names)
]
RankingOption = Annotated[
    str,
    Flag(
        "--ranking",
        help="high, house-low, ace-to-five, badugi and so on.",
        metavar="NAME",
        autocompletion=ranking_names,
    ),
]
WildOption = Annotated[
    str | None,
    Flag("--wild", help="Wild cards: deuces, red, one-eyed-jacks, J,K ...", metavar="WILDS", autocompletion=wild_names),
]
BoardOption = Annotated[str, Flag("--board", help="Shared cards.", metavar="CARDS", show_default=False)]
DeadOption = Annotated[str, Flag("--dead", help="Cards out of the deck.", metavar="CARDS", show_default=False)]
SetOption = Annotated[list[str] | None, Flag("--set", help="A game option; repeat for more.", metavar="NAME=VALUE")]
SeedOption = Annotated[int | None, Flag("--seed", help="Makes the run repeatable.")]
ThreadsOption = Annotated[int | None, Flag("--threads", help="Cores to use; all by default.")]


def read_names(players: Sequence[str], kind: str) -> dict[str, str]:
    """`ann=AsKs 2c2d` as `{"ann": "AsKs", "<kind> 2": "2c2d"}`."""
    seats: dict[str, str] = {}
    for number, text in enumerate(players, 1):
        name, _, hand = text.rpartition("=")
        name = name.strip() or f"{kind} {number}"
        if name in seats:
            raise PokerError(f"{kind} {shown(name)} is named twice")
        seats[name] = hand
    return seats


def read_settings(settings: Sequence[str] | None) -> dict[str, str]:
    """`--set odd-chip=left --set min-raise` as keyword arguments. A bare name switches an option on."""
    options: dict[str, str] = {}
    for setting in settings or ():
        name, equals, value = setting.partition("=")
        keyword = name.strip().replace("-", "_")
        if not keyword:
            raise PokerError(f"--set {shown(setting)} names no option: write NAME=VALUE")
        if keyword in options:
            raise PokerError(f"option {shown(name)} is set twice")
        options[keyword] = value.strip() if equals else "true"
    return options


def note(message: str) -> None:
    """One line on standard error: a refusal, or what was assumed. If nobody is reading, the command goes on."""
    with suppress(OSError):
        print(f"rank-hands: {printable(' '.join(message.splitlines()))}", file=sys.stderr)


def print_json(value: object) -> None:
    """One line of JSON. Money (`Decimal`) and shares (`Fraction`) become exact strings."""
    import json

    print(json.dumps(value, default=str))


def print_columns(rows: Iterable[Sequence[str]], right: Iterable[int] = ()) -> None:
    """Plain aligned columns, never wrapped or cut; those numbered in `right` are aligned right."""
    table = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*table, strict=True)]
    flush_right = set(right)
    for row in table:
        gaps = (" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        print("  ".join(gap + row[i] if i in flush_right else row[i] + gap for i, gap in enumerate(gaps)).rstrip())


def _width(text: str) -> int:
    """In a terminal's cells, of which a Chinese character takes two."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def bar(fraction: float, width: int = 30) -> str:
    """A bar of a chart, `fraction` of `width` long."""
    eighths = round(fraction * width * 8)
    if "utf" not in (sys.stdout.encoding or "").lower():
        return "#" * (eighths // 8)
    return ("█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8]).rstrip()


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that reads no markup or emoji codes in the text that it is given."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None] | None]:
    """A `progress(done, total)` callback that draws on standard error, or None when that is no terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.progress import Progress

    with Progress(console=console(stderr=True), transient=True, redirect_stdout=False) as display:
        task = display.add_task(label, total=None)
        yield lambda done, total: display.update(task, completed=done, total=total or None)
