"""`rank-hands batch FILE`: a table of hands back, with their scores."""

import io
import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated, Any, Literal, cast

from rankhands._base.errors import PokerError, printable, unknown_name
from rankhands._base.output import tidy_on_termination
from rankhands._base.parallel import check_run_options
from rankhands._cards.wild_names import in_words
from rankhands._cli.common import (
    SetOption,
    ThreadsOption,
    WildOption,
    bar,
    print_columns,
    print_json,
    progress_bar,
    read_settings,
)
from rankhands._cli.parameters import Argument, Flag
from rankhands._cli.startup import importing
from rankhands._hands import read_rule

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from rankhands._batch.results import Summary

_ON_ERROR: tuple[Literal["stop", "skip", "null"], ...] = ("stop", "skip", "null")
_STANDARD_OUTPUT = (None, "-", "/dev/stdout", "/dev/fd/1")
"""Taken for a path, these would replace the file that the shell is appending to."""
_FORMATS = "csv, tsv, lines, jsonl, parquet or npy"


def _option(*names: str, metavar: str | None = None, says: str, panel: str | None = None) -> Flag:
    return Flag(*names, help=says, metavar=metavar, show_default=False, rich_help_panel=panel)


_CARDS, _FILES, _ODDS = "Finding the cards", "Reading and writing", "Equity"

FileArgument = Annotated[
    str | None,
    Argument(help="A file, a folder of Parquet, or - for standard input.", metavar="FILE", show_default=False),
]
OutputOption = Annotated[
    str | None, _option("--output", "-o", metavar="FILE", says="Write here, in the format that the name gives.")
]
RankingOption = Annotated[str | None, _option("--ranking", metavar="NAME", says="high, ace-to-five, badugi and so on.")]
GameOption = Annotated[str | None, _option("--game", metavar="NAME", says="Rank and pick winners as this game does.")]
SummaryFlag = Annotated[bool, _option("--summary", says="Print the counts by category instead of the table.")]
JsonFlag = Annotated[bool, _option("--json", says="Print JSON Lines, or the summary as JSON.")]
OnErrorOption = Annotated[
    str, _option("--on-error", metavar="WHAT", says="At a bad row: stop (the default), skip it, or null its results.")
]
HandOption = Annotated[
    list[str] | None,
    _option("--hand", metavar="COLUMNS", says="One hand: hole, or c1,c2, or 1-5. Repeat for rivals.", panel=_CARDS),
]
BoardOption = Annotated[str | None, _option("--board", metavar="COLUMNS", says="The shared cards.", panel=_CARDS)]
DeclaredOption = Annotated[
    list[str] | None,
    _option("--declared", metavar="COLUMN", says="A hand's high, low or both. Repeat for each hand.", panel=_CARDS),
]
FollowsOption = Annotated[
    str | None, _option("--follows", metavar="COLUMN", says="The rank that follows the queen, or none.", panel=_CARDS)
]
SplitOption = Annotated[
    int | None, _option("--split", metavar="N", says="Cut each row's cards into N hands of one size.", panel=_CARDS)
]
CellsOption = Annotated[
    str | None, _option("--cells", metavar="KIND", says="text, ids, suit-rank or rank-suit.", panel=_CARDS)
]
FromOption = Annotated[
    str | None, _option("--from", metavar="FORMAT", says=f"Read json, excel, arrow, {_FORMATS}.", panel=_FILES)
]
ToOption = Annotated[str | None, _option("--to", metavar="FORMAT", says=f"Write {_FORMATS}.", panel=_FILES)]
HeaderFlag = Annotated[bool | None, _option("--header/--no-header", says="Whether there is a header.", panel=_FILES)]
DelimiterOption = Annotated[str | None, _option("--delimiter", metavar="CHAR", says="Between cells.", panel=_FILES)]
EncodingOption = Annotated[str | None, _option("--encoding", metavar="NAME", says="Of the input.", panel=_FILES)]
SheetOption = Annotated[str | None, _option("--sheet", metavar="NAME", says="Of a workbook.", panel=_FILES)]
NoGuardFlag = Annotated[
    bool, _option("--no-formula-guard", says="Leave text such as =A1 as it is in CSV and TSV.", panel=_FILES)
]
EquityFlag = Annotated[bool, _option("--equity", says="Add each hand's share of the pot, not its score.", panel=_ODDS)]
AgainstOption = Annotated[
    list[str] | None,
    _option("--against", metavar="RANGE", says="A rival in every row. Repeat for more.", panel=_ODDS),
]
DeadOption = Annotated[
    str | None,
    _option("--dead", metavar="COLUMNS", says="Dead cards: their columns, or cards for all rows.", panel=_ODDS),
]
ExactFlag = Annotated[bool | None, _option("--exact/--no-exact", says="Count every deal, or sample.", panel=_ODDS)]
SamplesOption = Annotated[float | None, _option("--samples", metavar="N", says="Random deals a row.", panel=_ODDS)]
MaxErrorOption = Annotated[
    float | None, _option("--max-error", metavar="SHARE", says="Sample down to this standard error.", panel=_ODDS)
]
SeedOption = Annotated[int | None, _option("--seed", metavar="N", says="Repeat the random deals.", panel=_ODDS)]
SchedulerOption = Annotated[
    str | None, _option("--scheduler", metavar="ADDRESS", says="Run on this Dask cluster.", panel=_ODDS)
]


def command(
    file: FileArgument = None,
    output: OutputOption = None,
    ranking: RankingOption = None,
    wild: WildOption = None,
    game: GameOption = None,
    settings: SetOption = None,
    summary: SummaryFlag = False,
    as_json: JsonFlag = False,
    on_error: OnErrorOption = "stop",
    threads: ThreadsOption = None,
    hand: HandOption = None,
    board: BoardOption = None,
    declared: DeclaredOption = None,
    follows: FollowsOption = None,
    split: SplitOption = None,
    cells: CellsOption = None,
    read_as: FromOption = None,
    write_as: ToOption = None,
    header: HeaderFlag = None,
    delimiter: DelimiterOption = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
    no_guard: NoGuardFlag = False,
    equity: EquityFlag = False,
    against: AgainstOption = None,
    dead: DeadOption = None,
    exact: ExactFlag = None,
    samples: SamplesOption = None,
    max_error: MaxErrorOption = None,
    seed: SeedOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Rank a table of hands: CSV, TSV, lines, JSON, Excel, Parquet, Arrow or .npy, compressed or not.

    The table comes back with score, category and description, and with the winner where a row has several hands.
    With --equity it comes back with each hand's share of the pot.
    """
    with importing():
        from rankhands._batch.formats import BINARY, READ_FORMATS, format_named, format_of
        from rankhands._batch.layout import ColumnChoice
        from rankhands._batch.readers import Reading
        from rankhands._batch.run import Job, run

    if on_error.lower() not in _ON_ERROR:
        raise unknown_name("--on-error", on_error, _ON_ERROR)
    if file is None and (sys.stdin is None or sys.stdin.isatty()):
        raise PokerError("name a file of hands, or pipe one in")
    path = None if output in _STANDARD_OUTPUT else Path(output or "")
    to = format_named(write_as) if write_as else None
    if as_json and not summary and not (path and format_of(path)):
        to = to or "jsonl"
    to_screen = path is None and not summary and sys.stdout.isatty()
    if to_screen and to in BINARY:
        raise PokerError(f"{to} is not for a terminal: name a file with -o")
    of_equity = {"against": against or None, "exact": exact, "samples": samples, "max-error": max_error, "seed": seed}
    for name, value in (of_equity | {"dead": dead, "scheduler": scheduler}).items():
        if value is not None and not equity:
            raise PokerError(f"--{name} goes with --equity")
    if equity and (declared or follows):
        raise PokerError("--declared and --follows are for finished deals, so they do not go with --equity")
    if equity and summary:
        raise PokerError("--summary counts the categories of whole hands, so it does not go with --equity")
    job = Job(
        *_rules(ranking, wild, game or ("holdem" if equity else None), read_settings(settings)),
        reading=Reading(format_named(read_as, READ_FORMATS) if read_as else None, delimiter, header, encoding, sheet),
        choice=ColumnChoice(hand or (), board, cells and cells.lower(), split, declared or (), follows, dead),
        to=to,
        guard=not no_guard,
        on_error=_ON_ERROR[_ON_ERROR.index(on_error.lower())],
        counts=summary,
        threads=threads,
    )
    source = sys.stdin.buffer if file in (None, "-") else Path(file or "")
    target = path or (None if summary else cast("IO[bytes]", _Screen()) if to_screen else sys.stdout.buffer)
    notes: dict[str, None] = {}
    if wild is not None and (mask := read_rule("high", wild)[1]):
        notes.setdefault(f"wild: {in_words(mask)}")
    with (
        tidy_on_termination(),
        _executor_at(scheduler) as executor,
        nullcontext() if to_screen else progress_bar("dealing" if equity else "ranking") as progress,
    ):
        if equity and job.game:
            from rankhands._batch.equities import EquityRequest
            from rankhands._equity.effort import read_effort

            check_run_options(exact, samples, seed)
            effort = read_effort(exact, samples, seed, max_error, ())
            job = job._replace(equity=EquityRequest(job.game, against or (), effort, executor))
        result = run(job, source, target, lambda note: notes.setdefault(note), progress)
    if summary and as_json:
        print_json(result.as_dict())
    elif summary:
        _print_summary(result)
    elif path and as_json:
        print_json({"rows": result.rows, "bad_rows": result.bad_rows})
    sys.stdout.flush()
    if result.bad_rows:
        rows = f"{result.bad_rows:,} bad row{'s' * (result.bad_rows > 1)}"
        fate = "skipped" if job.on_error == "skip" else "left without results"
        notes.setdefault(f"{rows} {fate}; first, {result.first_fault}")
    for note in notes:
        print(f"rank-hands: {printable(note)}", file=sys.stderr)


def _executor_at(scheduler: str | None) -> AbstractContextManager["Executor | None"]:
    if scheduler is None:
        return nullcontext()
    from rankhands._cli.cluster import executor_at

    return executor_at(scheduler)


def _rules(ranking: str | None, wild: str | None, name: str | None, options: dict[str, str]) -> tuple[Any, int, Any]:
    """The ranking, the wild cards and the game. With a game, --ranking and --wild change its options."""
    from rankhands._rules import load_game

    if name is None:
        if options:
            raise PokerError("--set changes the options of a game: name one with --game")
        return *read_rule("high" if ranking is None else ranking, wild), None
    for option, value in (("ranking", ranking), ("wild", wild)):
        if value is not None and options.setdefault(option, value) != value:
            raise PokerError(f"--{option} and --set {option} disagree")
    return *read_rule("high", None), load_game(name, **options)


class _Screen(io.RawIOBase):
    """Standard output as a terminal, which a cell must not be able to steer."""

    def write(self, data: Any) -> int:
        for line in bytes(data).decode(errors="replace").split("\n")[:-1]:
            print(line if line.isprintable() else "\t".join(map(printable, line.split("\t"))))
        return len(data)


def _print_summary(result: "Summary") -> None:
    for place, part in enumerate(result.parts):
        if not (counts := result.categories(place)):
            continue
        if place:
            print(f"\n{part.name}")
        total, most = sum(counts.values()), max(*counts.values(), 1)
        rows = [(name, f"{n:,}", f"{n / (total or 1):.2%}", bar(n / most)) for name, n in counts.items()]
        print_columns([*rows, ("total", f"{total:,}", "", "")], right=(1, 2))
    if len(result.seats) > 1:
        print()
        rows = [(name, f"{result.wins[name]:,}", f"{result.ties[name]:,}", "") for name in result.seats]
        print_columns([("hand", "wins", "ties", ""), *rows], right=(1, 2))
