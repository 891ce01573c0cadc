"""The table with a row for each player in each hand, as CSV, TSV, JSON LineTable or Parquet."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import IO, Any, Final, TypeAlias

from rankhands._base.errors import PokerError
from rankhands._histories.hand import RecordedHand, written

COLUMNS: Final = {
    "file": str,
    "line": int,
    "site": str,
    "id": str,
    "time": str,
    "table": str,
    "tournament": str,
    "currency": str,
    "game": str,
    "betting": str,
    "big_blind": Decimal,
    "board": str,
    "rake": Decimal,
    "agrees": bool,
    "unfinished": str,
    "player": str,
    "seat": int,
    "hero": bool,
    "cards": str,
    "starting_stack": Decimal,
    "collected": Decimal,
    "net": Decimal,
    "all_in_net": Decimal,
}
ROW_FORMATS: Final = ("csv", "tsv", "jsonl", "parquet")
_PLACES: Final = 8
"""Of money in Parquet, where a column has one scale."""
_ROWS_IN_A_GROUP: Final = 1 << 16

Row: TypeAlias = tuple[Any, ...]


def rows_of(hand: RecordedHand) -> Iterator[Row]:
    """Seats count from 1, at the dealer's left."""
    about = (
        *(hand.file, hand.line, hand.site, hand.id, hand.time and hand.time.isoformat(), hand.table, hand.tournament),
        *(hand.currency, hand.game, hand.betting, hand.big_blind, " / ".join(map(" ".join, hand.boards)) or None),
        *(hand.rake, hand.agrees, hand.unfinished),
    )
    for seat, (name, stack) in enumerate(zip(hand.players, hand.starting_stacks, strict=True), 1):
        cards = " ".join(hand.cards.get(name, ())) or None
        results = hand.collected[name], hand.net[name], hand.all_in_net[name]
        yield *about, name, seat, name == hand.hero, cards, stack if stack.is_finite() else None, *results


def rendered(rows: Sequence[Row], kind: str) -> Any:
    """Some rows, ready for `row_writer`: bytes, or an Arrow table."""
    if kind == "parquet":
        return _arrow(rows)
    if kind == "jsonl":
        lines = (json.dumps(dict(zip(COLUMNS, row, strict=True)), default=written) for row in rows)
        return "".join(f"{line}\n" for line in lines).encode()
    columns = zip(zip(*rows, strict=True), COLUMNS.values(), strict=False)
    return _delimited([map(_CELLS[kind], column) if kind is not str else column for column, kind in columns], kind)


_CELLS: Final[dict[type, Any]] = {
    int: str,
    bool: {True: "true", False: "false", None: None}.get,
    Decimal: lambda amount: None if amount is None else f"{amount:f}",
}


def _delimited(columns: Iterable[Iterable[str | None]], kind: str) -> bytes:
    """Written as `batch` writes its tables, so that a spreadsheet runs no player's name as a formula."""
    from rankhands import _columns
    from rankhands._batch.sheet import Style, texts_of

    between = b"," if kind == "csv" else b"\t"
    fields = [(between if place else b"", texts_of(cells), Style.CSV_GUARDED) for place, cells in enumerate(columns)]
    return bytes(_columns.join(fields, b"\n", ord(between))) if fields else b""


def _arrow(rows: Sequence[Row]) -> Any:
    import pyarrow as pa

    types = {str: pa.string(), int: pa.int64(), bool: pa.bool_(), Decimal: pa.decimal128(38, _PLACES)}
    columns = list(zip(*rows, strict=True)) or [()] * len(COLUMNS)
    arrays = {}
    for (name, kind), cells in zip(COLUMNS.items(), columns, strict=True):
        try:
            arrays[name] = pa.array(cells, types[kind])
        except UnicodeError:  # A file's name, or a name in JSON, may hold half of a character.
            arrays[name] = pa.array([cell and cell.encode(errors="backslashreplace") for cell in cells], types[kind])
        except pa.ArrowInvalid:
            raise PokerError(
                f"Parquet holds money to {_PLACES} decimal places, and {name} has more: write CSV"
            ) from None
    return pa.table(arrays)


@contextmanager
def row_writer(file: IO[bytes], kind: str) -> Iterator[Any]:
    """A function that writes what `rendered` makes."""
    if kind != "parquet":
        if kind != "jsonl":
            file.write(_delimited([[name] for name in COLUMNS], kind))
        yield file.write
        return
    import pyarrow as pa
    from pyarrow import parquet

    waiting: list[Any] = []
    with parquet.ParquetWriter(file, _arrow([]).schema) as writer:

        def write(table: Any, *, last: bool = False) -> None:
            waiting.append(table)
            if last or sum(map(len, waiting)) >= _ROWS_IN_A_GROUP:
                writer.write_table(pa.concat_tables(waiting))
                waiting.clear()

        yield write
        write(_arrow([]), last=True)
