"""How a text table was saved: its delimiter, its header, and what stands above that."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from typing import Final, NamedTuple

from rankhands._base.errors import PokerError, shown
from rankhands._base.text import Note
from rankhands._batch.blocks import MAX_LINE
from rankhands._batch.looks import (
    card_counts,
    hands_in,
    holds_cards,
    is_number,
    meant_counts,
    names_cards,
    plain,
    starts_with_cards,
)
from rankhands._batch.quotes import Dialect, mended
from rankhands._batch.sheet import MAX_COLUMNS, SAMPLE_ROWS, check_width
from rankhands._batch.spellings import is_no_hand

_DELIMITERS: Final = "\t;|,"
"""Of two that fit equally well, the earlier is the less likely to stand inside a cell."""
_LOOSE: Final = "\t|"
"""Programs that part cells by these seldom quote them."""
_JUDGED_ROWS = 60
_JUDGED_BYTES = 1 << 17


class Record(NamedTuple):
    """A row of the file, and the number of lines before it."""

    above: int
    cells: list[str]

    @property
    def filled(self) -> int:
        """How many cells are not blank."""
        return sum(bool(cell.strip()) for cell in self.cells)

    @property
    def reach(self) -> int:
        """Its width without the blank cells at its end."""
        return next((end for end in range(len(self.cells), 0, -1) if self.cells[end - 1].strip()), 0)


class Start(NamedTuple):
    """The top of a table."""

    header: list[str] | None
    rows: list[Record]
    """The first rows of data that are not empty."""
    above: int
    """How many lines come before the data."""
    titles: int
    """How many of those are neither empty nor the header."""

    def announce(self, has_header: bool | None, note: Note) -> None:
        """Says what was left out or guessed."""
        if self.header is None and not self.rows:
            raise PokerError("there are no rows")
        if self.titles:
            note(f"{self.titles} line{'s' * (self.titles > 1)} above the table left out")
        if has_header is None and self.header and not self._is_plainly_header(self.header):
            what = "a hand" if len(self.header) == 1 else "a row"
            note(f"{shown(','.join(self.header))} is taken for the header; --no-header reads it as {what}")

    def _is_plainly_header(self, names: list[str]) -> bool:
        """Whether it has a usual name for cards, or a word above a figure."""
        below = self.rows[0].cells if self.rows else []
        above_figures = [name for name, cell in zip(names, below, strict=False) if is_number(cell)]
        return any(map(names_cards, names)) or any(name.isalpha() and not is_no_hand(name) for name in above_figures)


def records(text: str, dialect: Dialect) -> Iterator[Record]:
    """Every row, with no cells for an empty line."""
    lines = io.StringIO(text, newline="")
    if not dialect.delimiter:
        yield from (Record(above, [line.strip()]) for above, line in enumerate(lines))
        return
    csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_LINE))
    reader, above = csv.reader(lines, delimiter=dialect.delimiter, skipinitialspace=dialect.padded), 0
    for cells in reader:
        yield Record(above, cells)
        above = reader.line_num


def filled_rows(text: str, dialect: Dialect, count: int = SAMPLE_ROWS) -> list[Record]:
    """The first rows that are not empty."""
    return list(islice((record for record in records(text, dialect) if record.filled), count))


def find_dialect(first: bytes, kind: str | None, delimiter: str | None) -> Dialect:
    """The dialect that lays bare the most cards. `kind` is the format that the file's name or the user gave."""
    text = first.decode(errors="ignore")
    if stated := re.match(r'"?sep=([^\w\r\n"])"?[\r\n]', text, re.IGNORECASE):
        delimiter = delimiter or (stated[1] if stated[1].isascii() else None)
    if delimiter:
        return _dialect(text, delimiter)
    usual = _dialect(text, "\t" if kind == "tsv" else ",")
    # Those that the text lacks all fit alike, so the first speaks for the others.
    lacking = [each for each in _DELIMITERS if each not in text and each != usual.delimiter]
    tried = [
        usual if each == usual.delimiter else _dialect(text, each) for each in _DELIMITERS if each not in lacking[1:]
    ]
    fits = {dialect: _fit(text, dialect) for dialect in tried}
    best = max(fits, key=fits.__getitem__)
    if kind in ("csv", "tsv"):
        return best if fits[best].alike or fits[best] > fits[usual] else usual
    if not fits[best].alike and _is_spaced(text):
        return _dialect(text, " ")
    if not fits[best].alike:
        return usual if '"' in text else Dialect("")
    return Dialect("") if best.delimiter == "," and _one_hand_a_line(text, best) else best


def _dialect(text: str, delimiter: str) -> Dialect:
    rows = _judged_rows(text, Dialect(delimiter, loose=delimiter in _LOOSE))
    later = [cell for row in rows[len(rows) // 2 :] for cell in row.cells[1:] if cell]
    spaced = len(later) > 1 and all(cell.startswith(" ") for cell in later)
    quoted = any(re.match(r' +"', cell) for row in rows for cell in row.cells) and _pads_quotes(text, delimiter)
    return Dialect(delimiter, spaced or quoted or delimiter == " ", delimiter in _LOOSE)


def _pads_quotes(text: str, delimiter: str) -> bool:
    """Whether spaces come before a cell's opening quote, and not only before a quote within a quoted cell."""
    cell_start = rf"(?<![^{re.escape(delimiter)}\r\n])"
    unquoted = re.sub(cell_start + r'"(?:[^"]++|"")*+"', "", text[:_JUDGED_BYTES])
    return bool(re.search(cell_start + ' +"', unquoted))


def _judged_rows(text: str, dialect: Dialect) -> list[Record]:
    if dialect.loose and dialect.delimiter in text:
        text = mended(text[:_JUDGED_BYTES].encode(), dialect, is_whole=True).decode()
    return filled_rows(text, dialect, _JUDGED_ROWS)


class _Fit(NamedTuple):
    """How well a delimiter suits a text. The greater is the better."""

    cards: int
    """How many it lays bare."""
    unquoted: int
    """Minus the quotes that it leaves inside cells."""
    alike: int
    """How many rows it parts alike, if that is half of them or more."""


def _fit(text: str, dialect: Dialect) -> _Fit:
    rows = _judged_rows(text, dialect)
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    cards = sum(card_counts([cell for row in rows for cell in row.cells[:MAX_COLUMNS]]))
    few_titled = len(rows) < 10 and widths.total() > 1 and len(rows[-1].cells) > 1
    alike = max(widths.values()) if widths and (2 * widths.total() >= len(rows) or few_titled) else 0
    return _Fit(cards, -sum(cell.count('"') for row in rows for cell in row.cells), alike)


def _is_spaced(text: str) -> bool:
    """Whether spaces part columns, not cards: rows of figures, of rivals such as `AsKs 2c2d`, or under their names."""
    rows = [row.cells[: min(row.reach, MAX_COLUMNS)] for row in filled_rows(text, _dialect(text, " "), _JUDGED_ROWS)]
    width, alike = Counter(map(len, rows[len(rows) // 2 :])).most_common(1)[0] if rows else (0, 0)
    if width < 2 or 3 * alike < len(rows):
        return False
    later = [row for row in rows[len(rows) // 2 :] if len(row) == width]
    if all(is_number(cell) for row in later for cell in row):
        return True
    whole_hands = all(max(card_counts(row)) > 1 for row in later)
    named = len(rows[0]) == width and any(map(names_cards, rows[0])) and not names_cards(" ".join(rows[0]))
    return whole_hands and (named or 2 * sum(hands_in(" ".join(row))[0] > 1 for row in later) > len(later))


def _one_hand_a_line(text: str, dialect: Dialect) -> bool:
    """Whether the commas part single cards, as in `As, Kd, 2c`, with no header to name them."""
    start = find_start(filled_rows(text, dialect), None)
    cells = [cell for row in start.rows for cell in row.cells[:MAX_COLUMNS] if cell.strip()]
    counts = card_counts(cells)
    return (
        len(start.header or ()) < 2
        and max(counts, default=0) == 1
        and counts.count(0) <= _slips_allowed(len(cells))
        and all(map(holds_cards, islice(zip(*(row.cells for row in start.rows), strict=False), MAX_COLUMNS)))
    )


def _slips_allowed(cells: int) -> int:
    """A tenth of the cells, rounded up."""
    return math.ceil(cells / 10)


def find_start(rows: list[Record], has_header: bool | None) -> Start:
    """Where the data starts, and the header above it. A first row with a bad card in it is still data."""
    check_width(max((len(row.cells) for row in rows[:_JUDGED_ROWS]), default=0))
    if rows and re.fullmatch(r"sep=.?", "".join(rows[0].cells), re.IGNORECASE):
        rows = rows[1:]
    if has_header is False or not rows:
        return Start(None, rows, rows[0].above if rows else 0, 0)
    first = _first_data(rows)
    while 0 < first < len(rows) and _is_bad_row(rows[first - 1], rows[first:]):
        first -= 1
    header = _header(rows, first)
    if header is None and has_header:
        header = max(0, first - 1)
    if header is None:
        # A row above the first hand is a title only if it is too narrow to be a row of the table.
        width = rows[first].filled if first < len(rows) else 0
        titles = next((place for place, row in enumerate(rows[:first]) if row.filled > width // 2), first)
        return Start(None, rows[titles:], rows[titles].above if titles < len(rows) else 0, titles)
    data = rows[header + 1 :]
    above = data[0].above if data else rows[header].above + 1 + "".join(rows[header].cells).count("\n")
    return Start([name.strip() for name in rows[header].cells], data, above, header)


def _first_data(rows: Sequence[Record]) -> int:
    """The first row with cards, or else numbers, where most rows have them."""
    columns = list(islice(zip_longest(*(row.cells for row in rows), fillvalue=""), MAX_COLUMNS))
    later = ([cell for cell in column[len(rows) // 2 :] if not is_no_hand(cell)] for column in columns)
    counts = [meant_counts(column) for column, cells in zip(columns, later, strict=True) if holds_cards(cells)]
    counts = counts or [[count * (count > 1) for count in card_counts(column)] for column in columns]
    for place, row in enumerate(rows):
        if any(column[place] for column in counts) and not _is_named(row, rows[-1]):
            return place
    for place, row in enumerate(rows):
        numbers = sum(map(is_number, row.cells))
        if numbers > 1 and 2 * numbers > row.filled and not _counts_columns(row):
            return place
    return min(len(rows), 1 + max(range(min(len(rows), 10)), key=lambda place: _header_worth(rows[place])))


def _is_bad_row(row: Record, below: Sequence[Record]) -> bool:
    """Whether a row says `folded`, `NA` or `As Ks suited` wherever the next has cards. `x` may well be a name."""
    places = [place for place, count in enumerate(meant_counts(below[0].cells)) if count]
    if not places or len(row.cells) <= places[-1] or any(map(names_cards, row.cells)):
        return False

    def says_so(place: int) -> bool:
        cell = row.cells[place].strip()
        comes_again = any(later.cells[place : place + 1] == [cell] and later.cells != row.cells for later in below)
        is_out = is_no_hand(cell) and cell.lower() != "x"
        return is_out or starts_with_cards(cell) or (comes_again and not card_counts([cell])[0])

    filled = [place for place in places if row.cells[place].strip()]
    return bool(filled) and all(map(says_so, filled))


def _is_named(row: Record, last: Record) -> bool:
    """Whether the cards in a row are really names, as `c2` and `c3` are beside `c1`, or above `As` and `Kd`."""

    def cards(cells: list[str]) -> list[str]:
        return [cell.strip().lower() for cell, count in zip(cells, card_counts(cells), strict=True) if count]

    names = cards(row.cells)
    if any(
        plain(cell) == "hand" and card_counts([below])[0] for cell, below in zip(row.cells, last.cells, strict=False)
    ):
        return True
    if not names or not all(re.fullmatch(r"[a-z]\d+", name) for name in names):
        return False
    has_first = {cell.strip().lower() for cell in row.cells} & {f"{name[0]}1" for name in names}
    in_order = len(names) > 1 and names == sorted(names)
    return bool(has_first) or (in_order and not any(card[0] in "cdhs" for card in cards(last.cells)))


def _counts_columns(row: Record) -> bool:
    """Whether it is the header that pandas gives a frame with no names."""
    cells = [cell.strip() for cell in row.cells if cell.strip()]
    return cells == [str(number) for number in range(len(cells))]


def _header_worth(row: Record) -> tuple[bool, int]:
    named = any(map(names_cards, row.cells)) and not any(map(is_number, row.cells[:2]))
    return named, row.filled


def _header(rows: Sequence[Record], first: int) -> int | None:
    reach = rows[first].filled if first < len(rows) else 0
    candidates = [
        place
        for place, row in enumerate(rows[:first])
        if (any(map(names_cards, row.cells)) or _counts_columns(row) or not any(map(is_number, row.cells)))
        and (2 * row.filled > reach or (reach <= len(row.cells) and any(map(names_cards, row.cells))))
    ]

    def worth(place: int) -> tuple[object, ...]:
        set_apart = any(rows[later + 1].above > rows[later].above + 1 for later in range(place, first - 1))
        return len(rows[place].cells) >= reach, *_header_worth(rows[place]), not set_apart

    return max(candidates, key=worth, default=None)
