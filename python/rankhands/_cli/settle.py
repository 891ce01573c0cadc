"""`rank-hands settle`: who won each recorded hand, what, and why; and the same as a table, totals or a graph."""

import io
import sys
from collections import Counter
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing, redirect_stdout, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated, Any

from rankhands._base.errors import PokerError, printable, shown
from rankhands._cli.common import JsonFlag, SetOption, ThreadsOption, print_columns, print_json, read_settings
from rankhands._cli.parameters import Argument, Flag

if TYPE_CHECKING:
    from rankhands._histories.hand import RecordedHand
    from rankhands._histories.report import Report, Request
    from rankhands._histories.totals import Totals


def command(
    paths: Annotated[
        list[str],
        Argument(help="Hand histories: files, folders, zip archives, or - for standard input.", metavar="FILE..."),
    ],
    output: Annotated[
        Path | None,
        Flag("--output", "-o", help="Write a row for each player in each hand: .csv or .parquet.", metavar="FILE"),
    ] = None,
    by_player: Annotated[bool, Flag("--by-player", help="Print each player's totals.")] = False,
    plot: Annotated[
        Path | None,
        Flag("--plot", help="Draw winnings beside all-in winnings: .png, .svg or .pdf.", metavar="FILE"),
    ] = None,
    player: Annotated[
        str | None, Flag("--player", help="Whom to draw; by default, whoever saved the hands.", metavar="NAME")
    ] = None,
    phh: Annotated[bool, Flag("--phh", help="Convert the hands to PHH, on standard output or in -o.")] = False,
    threads: ThreadsOption = None,
    settings: SetOption = None,
    as_json: JsonFlag = False,
) -> int:
    """Settle hand histories by the rules: who won what and why, and whether the record agrees.

    Reads PokerStars, GGPoker, Winamax, Winning, 888poker, partypoker, Open Hand History and PHH. Exits 1 if a recorded
    result differs, and 2 if a hand cannot be read.
    """
    from rankhands._base.parallel import thread_count
    from rankhands._histories.audit import checked
    from rankhands._histories.report import Request

    if phh and not output and (as_json or by_player):
        raise PokerError(
            f"--phh and {'--json' if as_json else '--by-player'} would both print: give --phh a file with -o"
        )
    if player is not None and not plot:
        raise PokerError("--player says whom to draw: give --plot a file")
    wanted = Request(
        checked(read_settings(settings)),
        text=None if output or by_player or plot or phh else _in_words,
        as_json=as_json and not by_player,
        phh=phh,
        rows=_table_format(output) if output and not phh else None,
        totals=by_player,
        plot=plot is not None,
        player=player,
    )
    counts = _settle(paths, wanted, thread_count(threads), output, plot, as_json=as_json)
    if not as_json and (output or not phh) and counts.total() > counts["refused"]:
        print("; ".join(f"{verdict}: {hands}" for verdict, hands in sorted(counts.items())))
    return 2 if counts["refused"] else 1 if counts["differ"] else 0


def _table_format(output: Path) -> str:
    from rankhands._base.output import is_device
    from rankhands._batch.formats import format_of, require_library
    from rankhands._histories.rows import ROW_FORMATS

    kind = format_of(output, ROW_FORMATS) or ("csv" if is_device(output) else None)
    if kind is None:
        raise PokerError(f"-o {shown(output.name)} must end in .csv, .tsv, .jsonl or .parquet, unless it is for --phh")
    require_library(kind)
    return kind


class _NothingReadError(Exception):
    """Leaves the output files as they were."""


def _settle(
    paths: Sequence[str], wanted: "Request", cores: int, output: Path | None, plot: Path | None, *, as_json: bool
) -> Counter[str]:
    from rankhands._base.output import writing
    from rankhands._base.pictures import picture_kind, save_figure
    from rankhands._histories.plot import Graph
    from rankhands._histories.rows import row_writer
    from rankhands._histories.totals import Totals

    picture = picture_kind(plot) if plot else ""
    counts: Counter[str] = Counter()
    notes: list[str] = []
    totals, graph = Totals(), Graph()
    with suppress(_NothingReadError), ExitStack() as stack:
        file = stack.enter_context(writing(output)) if output else None
        picture_file = stack.enter_context(writing(plot)) if plot else None
        write_rows = stack.enter_context(row_writer(file, wanted.rows)) if file and wanted.rows else None
        write_phh = _phh_writer(file)
        for report in stack.enter_context(closing(_reports(paths, wanted, cores, [output, plot], notes))):
            _print_lines(report)
            write_phh(report.phh)
            if write_rows:
                write_rows(report.rows)
            counts.update(report.verdicts)
            totals.merge(report.totals)
            graph.add(report.results)
        if counts.total() == counts["refused"]:
            raise _NothingReadError
        for note in notes:
            _complain(note)
        if picture_file and not graph:
            raise PokerError(
                f"there is no finished hand{f' of {shown(wanted.player)}' if wanted.player else ''} to draw"
            )
        if picture_file:
            save_figure(graph.figure(), picture_file, picture)
    if wanted.totals:
        _print_totals(totals, as_json=as_json)
    return counts


def _reports(
    paths: Sequence[str], wanted: "Request", cores: int, targets: Sequence[Path | None], notes: list[str]
) -> Generator["Report", None, None]:
    from rankhands._histories.batches import in_batches
    from rankhands._histories.report import report_on
    from rankhands._histories.sections import sections

    def refuse_to_overwrite(name: str) -> None:
        for target in filter(None, targets):
            with suppress(OSError):
                if any(map(target.samefile, filter(Path.is_file, (Path(name), *Path(name).parents)))):
                    raise PokerError(f"the output would overwrite the input {name}: name another file")

    inputs = [sys.stdin.buffer if path == "-" else path for path in paths]
    return in_batches(partial(report_on, wanted), sections(inputs, notes.append, refuse_to_overwrite), cores)


def _complain(text: str) -> None:
    sys.stdout.flush()
    print(f"rank-hands: {printable(text)}", file=sys.stderr)


def _print_lines(report: "Report") -> None:
    for line in report.lines:
        if isinstance(line, str):
            sys.stdout.write(line)
        else:
            _complain(line.text)


def _phh_writer(file: IO[bytes] | None) -> Callable[[Sequence[str]], None]:
    numbers = count(1)

    def write(hands: Sequence[str]) -> None:
        text = "".join(f"[{next(numbers)}]\n{hand}\n" for hand in hands)
        if hands and file:
            file.write(text.encode(errors="replace"))
        elif hands and hasattr(sys.stdout, "buffer"):  # TOML is UTF-8, whatever the terminal's encoding.
            sys.stdout.buffer.write(text.encode(errors="replace"))
        else:
            sys.stdout.write(text)

    return write


def _print_totals(totals: "Totals", *, as_json: bool) -> None:
    rows: list[dict[str, Any]] = totals.as_dicts()
    if as_json:
        for row in rows:
            print_json(row)
    elif rows:
        table = [["player", "site", "currency", "hands", "net", "all-in net", "bb/100", "all-in bb/100"]]
        for row in rows:
            money = f"chips of tournament {row['tournament']}" if row["tournament"] else row["currency"]
            rates = f"{row['bb_per_100']:.2f}", f"{row['all_in_bb_per_100']:.2f}"
            figures = f"{row['hands']:,}", row["net"], row["all_in_net"], *rates
            table.append([row["player"], row["site"] or "-", money or "-", *figures])
        print_columns(table, right=range(3, 8))
        print()


def _in_words(hand: "RecordedHand") -> str:
    from rankhands._histories.hand import differs_as_noted, written

    name = hand.hand or hand.id
    about = ", ".join(filter(None, (hand.site, f"{hand.betting} {hand.game}")))
    columns = [["player", *hand.players], ["before", *map(written, hand.starting_stacks)]]
    columns.append(["after", *map(written, hand.finishing_stacks)])
    if not all(stack.is_finite() for stack in hand.starting_stacks):
        columns.append(["net", *map(written, hand.net.values())])
    if hand.recorded_stacks and hand.recorded_stacks != hand.finishing_stacks:
        columns.append(["recorded", *map(written, hand.recorded_stacks)])
    if hand.agrees is False and hand.recorded_winnings:
        recorded = (hand.recorded_winnings.get(name) for name in hand.players)
        columns.append(["collects", *map(written, hand.collected.values())])
        columns.append(["recorded winnings", *(written(amount) if amount else "" for amount in recorded)])
    with redirect_stdout(io.StringIO()) as text:
        print(
            printable(
                f"{hand.file}{f', hand {name}' if name else ''} ({about if hand.site else hand.variant or about})"
            )
        )
        print(hand)
        print_columns(zip(*columns, strict=True), right=range(1, len(columns)))
        what = "finishing stacks" if hand.recorded_stacks else "winnings"
        if hand.agrees is False:
            print("the record DIFFERS, as noted" if differs_as_noted(hand) else f"the recorded {what} DIFFER")
        elif hand.agrees:
            alike = not hand.recorded_stacks or hand.recorded_stacks == hand.finishing_stacks
            print(f"the recorded {what} agree{'' if alike else ', with a tie split to another chip'}")
        print()
    return text.getvalue()
