"""One run: reads, judges and writes a table, with only a few chunks in memory at a time."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import IO, TYPE_CHECKING, Literal, NamedTuple

from rankhands._base.errors import CardError, PokerError, shown
from rankhands._base.output import is_device, refuse_same, writing
from rankhands._base.parallel import run_stream, thread_count
from rankhands._base.text import Note, one_source
from rankhands._batch.cells import CellReader
from rankhands._batch.finder import find_layout
from rankhands._batch.formats import FORMATS, READ_FORMATS, format_of, require_library
from rankhands._batch.layout import ColumnChoice, Layout, column_names, seat_names
from rankhands._batch.readers import Reading, open_parts, open_table
from rankhands._batch.results import Coded, Counts, Results, RowFaults, Summary, count
from rankhands._batch.sample import Sample
from rankhands._batch.sheet import Chunk, Needs, Sheet
from rankhands._batch.verdicts import RowJudge
from rankhands._batch.watch import Watch
from rankhands._batch.words import with_words
from rankhands._batch.writers import CsvWriter, Writer
from rankhands._cards import read_cards
from rankhands._hands import RANKINGS, Ranking
from rankhands._rules import Game, Part

if TYPE_CHECKING:
    from rankhands._batch.equities import EquityRequest

_MOST_WORKERS = 8
"""One thread reads and one writes, and they cannot keep more than this many busy."""


class Job(NamedTuple):
    """Everything that the user asked for, but the files."""

    ranking: Ranking = RANKINGS["high"]
    wild: int = 0
    game: Game | None = None
    reading: Reading = Reading()
    choice: ColumnChoice = ColumnChoice()
    to: str | None = None
    guard: bool = True
    on_error: Literal["stop", "skip", "null"] = "stop"
    counts: bool = False
    """Whether the summary is to have its counts."""
    threads: int | None = None
    equity: "EquityRequest | None" = None
    """If given, the hands get their equity, and not their scores."""


def run(
    job: Job,
    source: Path | IO[bytes],
    target: Path | IO[bytes] | None,
    note: Callable[[str], None],
    progress: Callable[[int, int], None] | None = None,
) -> Summary:
    """Ranks a table. `note` is told of each guess or change that the user should know of."""
    # A chunk of odds is long work, which is shared out from within, where Ctrl-C can stop it.
    workers = 1 if job.equity else min(thread_count(job.threads), _MOST_WORKERS)
    kind = _output_format(job, target)
    with ExitStack() as stack:
        try:
            table, announced = _open(job, source, target, stack, note)
            sample = _sample(job, table)
            layout = with_words(find_layout(sample, job.choice, job.game, note), sample, job.choice, job.game)
            watch = Watch(table, sample, layout, is_guessed=not job.choice.hands)
            names, seats = column_names(table, layout), seat_names(table, layout)
            taken = names if target is not None and kind != "npy" else ()
            reader = CellReader(layout, names, job.game if job.game and job.game.runs > 1 else None)
            additions = _additions(job, reader, seats, taken, note, is_written=target is not None)
            writer = None
            if target is not None:
                out = stack.enter_context(writing(target)) if isinstance(target, Path) else target
                kind = kind or ("jsonl" if table.has_objects else "tsv" if announced == "tsv" else "csv")
                writer = stack.enter_context(closing(_writer(job, kind, out, table, layout, names, additions.names)))
            summary = Summary(additions.parts, seats)
            steps = _Steps(job, additions, writer, summary, watch, {})
            needs = Needs(layout.read_columns, watch.columns, bool(writer and writer.wants_other_columns))
            if table.is_small:
                workers = 1
            to_file = isinstance(target, Path) and not is_device(target)
            run_stream(_loads(table, needs, progress), steps.work, steps.finish, workers, finish_apart=to_file)
            for text in steps.notes.values():
                note(text)
            if writer:
                writer.finish()
        except PokerError as error:
            raise type(error)(f"{source if isinstance(source, Path) else 'standard input'}: {error}") from None
    return summary


def _open(
    job: Job, source: Path | IO[bytes], target: Path | IO[bytes] | None, stack: ExitStack, note: Note
) -> tuple[Sheet, str | None]:
    """The table, and the format that its name gives."""
    if isinstance(source, Path) and source.is_dir():
        if isinstance(target, Path) and target.resolve().is_relative_to(source.resolve()):
            raise PokerError("the output would become a part of the input: give -o a file outside the folder")
        return open_parts(source, note), "parquet"
    file = stack.enter_context(source.open("rb")) if isinstance(source, Path) else source
    if target is not None:
        refuse_same(file, target)
    opened = stack.enter_context(one_source(file))
    name = source if isinstance(source, Path) else ""
    announced = format_of(opened.name, READ_FORMATS) or format_of(name, READ_FORMATS)  # A zip's member comes first.
    return open_table(opened, announced, job.reading, note), announced


def _sample(job: Job, table: Sheet) -> Sample:
    choice, game = job.choice, job.game
    specs = [*choice.hands, choice.board or "", *choice.declared, choice.follows or "", choice.dead or ""]
    sample = Sample(table, specs, game)
    if choice.dead:
        try:
            sample.aside = sample.chosen(choice.dead)
        except PokerError as no_column:
            try:
                read_cards(choice.dead)  # Then they are dead in every row.
            except CardError:
                raise PokerError(f"--dead takes columns or cards, and {no_column}") from None
    return sample


def _output_format(job: Job, target: Path | IO[bytes] | None) -> str | None:
    kind = job.to or (format_of(target) if isinstance(target, Path) else None)
    if kind is None and isinstance(target, Path) and target.suffix:
        raise PokerError(
            f"the name {shown(target.name)} gives no format: end it in .csv, .tsv, .txt, .jsonl, .parquet or .npy, "
            f"or add --to and one of {', '.join(FORMATS)}"
        )
    require_library(kind)
    return kind


class _Additions(NamedTuple):
    """The columns that are added: scores and winners, or equity."""

    names: list[str]
    parts: Sequence[Part]
    of: Callable[[Chunk], tuple[RowFaults, list[Coded], Counts | None]]


def _additions(
    job: Job, reader: CellReader, seats: list[str], taken: Sequence[str], note: Note, *, is_written: bool
) -> _Additions:
    if reader.layout.split > 1 and job.choice.split is None:
        note(f"each row is read as {reader.layout.split} hands; --split 1 reads it as one")
    if job.equity:
        from rankhands._batch.equities import RowPricer

        dead = "" if reader.layout.dead else job.choice.dead or ""
        pricer = RowPricer(reader, job.equity, dead, seats, taken, job.threads, note)

        def price(chunk: Chunk) -> tuple[RowFaults, list[Coded], None]:
            priced = pricer.price(chunk)
            return priced, priced.columns, None

        return _Additions(pricer.names, (), price)
    judge = RowJudge(reader, job.game, job.ranking, job.wild)
    results = Results(judge.parts, seats, taken, note)

    def score(chunk: Chunk) -> tuple[RowFaults, list[Coded], Counts | None]:
        judged = judge.judge(chunk)
        return judged, results.columns(judged) if is_written else [], count(judged) if job.counts else None

    return _Additions(results.names, judge.parts, score)


def _writer(
    job: Job, kind: str, file: IO[bytes], table: Sheet, layout: Layout, names: list[str], added: list[str]
) -> Writer:
    if kind == "parquet":
        from rankhands._batch.write_parquet import ParquetWriter

        return ParquetWriter(file, table, names, added, layout.columns, job.on_error == "skip")
    if kind == "npy":
        from rankhands._batch.write_npy import NpyWriter

        return NpyWriter(file)
    if kind == "jsonl":
        from rankhands._batch.write_json import JsonWriter

        return JsonWriter(file, names, table.has_objects)
    return CsvWriter(file, names, added, kind, job.guard)


_Done = tuple[RowFaults, Counts | None, object, dict[str, str]]
"""A chunk's results, their counts, its rows as the writer wants them, and its notes."""


class _Steps(NamedTuple):
    """What happens to each chunk: `work` on any thread, and then `finish`, in order."""

    job: Job
    additions: _Additions
    writer: Writer | None
    summary: Summary
    watch: Watch
    notes: dict[str, str]

    def work(self, load: Callable[[], Chunk]) -> _Done:
        chunk, on_error = load(), self.job.on_error
        self.watch.look(chunk)
        judged, columns, counts = self.additions.of(chunk)
        if judged.fault and on_error == "stop":
            raise PokerError(judged.fault)
        dropped = judged.empty | judged.bad if on_error == "skip" else judged.empty
        keep = ~dropped if dropped.any() else None
        rendered = self.writer and self.writer.render(chunk, columns, keep)
        return judged, counts, rendered, chunk.notes

    def finish(self, done: _Done) -> None:
        judged, counts, rendered, notes = done
        for subject, text in notes.items():
            self.notes.setdefault(subject, text)
        self.summary.add(judged, counts)
        if self.writer:
            self.writer.write(rendered)


def _loads(table: Sheet, needs: Needs, progress: Callable[[int, int], None] | None) -> Iterator[Callable[[], Chunk]]:
    for load in table.chunks(needs):
        yield load
        if progress:
            progress(*table.done())
