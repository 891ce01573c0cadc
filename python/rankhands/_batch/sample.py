"""A table's names and first rows, column by column: what the cards are found from."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from rankhands._base.errors import PokerError, nearest, shown
from rankhands._batch import looks
from rankhands._batch.sheet import Sheet, texts_of
from rankhands._batch.spellings import WRONG, Cells, Vocabulary, is_no_hand, look_up
from rankhands._rules import Game, rules_of

_MOST_LISTED = 12


class Sample:
    """Columns are numbered from 0 here, and from 1 for the user."""

    def __init__(self, table: Sheet, specs: Sequence[str] = (), game: Game | None = None) -> None:
        boards, runs = (game.boards, game.runs) if game else (1, 1)
        self.names = names = table.names
        parts = [part.strip() for spec in specs if spec not in (names or ()) for part in re.split("[,-]", spec)]
        self._numbers_count = any(part.isdigit() and part not in (names or ()) for part in parts)
        """Under a header such as `0,1,2`, the user's numbers are all names or all count from 1, never some of each."""
        self.keys = [looks.plain(name[:200]) for name in names or [""] * table.width]
        """The names, as `looks.plain` gives them."""
        columns = ([row[column] for row in table.sample] for column in range(table.width))
        self.cells = [["" if is_no_hand(cell) else cell for cell in cells] for cells in columns]
        """With a blank for `NA`, `folded` and the like. Where a game has several `boards`, a `/` parts cards.
        Where it has several `runs`, a cell has only the first."""
        self.number_lists = table.number_lists
        self.boards, self.runs = boards, runs
        board_keys = [looks.plain(name) for name in rules_of(game).sizes.board_names] if game else []
        self.named_boards = tuple(self.keys.index(key) for key in board_keys if key and key in self.keys)
        """The columns that have the names of the game's boards, in the game's order."""
        self.aside: tuple[int, ...] = ()
        """Columns that the user has said hold no hand and no board."""
        if boards * runs > 1:
            kept = boards if runs > 1 else None
            self.cells = [[" ".join(cell.split("/")[:kept]) for cell in cells] for cells in self.cells]

    def filled(self, column: int) -> list[str]:
        """A column's cells that are not blank."""
        return [cell for cell in self.cells[column] if cell.strip()]

    def largest(self, column: int) -> int:
        """The most cards in one of a column's cells."""
        return max(looks.card_counts(self.cells[column]), default=0)

    def label(self, column: int) -> str:
        """A column as a message names it."""
        return shown(self.names[column], 30) if self.names and self.names[column] else str(column + 1)

    def listed(self, columns: Iterable[int]) -> str:
        """As in "column 3", or "columns 'ann', 'bob'"."""
        labels = list(map(self.label, columns))
        more = f" and {len(labels) - _MOST_LISTED} more" if len(labels) > _MOST_LISTED else ""
        return f"column{'s' * (len(labels) > 1)} {', '.join(labels[:_MOST_LISTED])}{more}"

    def spec(self, *columns: int) -> str:
        """Columns as the user would give them to a flag."""
        names = self.names or []
        own = [names[column] for column in columns] if names else []
        if own and all(re.fullmatch(r"(?!\d+$)\w{1,30}", name) and names.count(name) == 1 for name in own):
            return ",".join(own)
        if own and all(name.isdigit() for name in own):
            return ",".join(own)
        return ",".join(str(column + 1) for column in columns)

    def chosen(self, spec: str) -> tuple[int, ...]:
        """The columns of `hole`, `c1,c2`, `3` or `1-5`."""
        if (column := self._named(spec)) is not None:
            return (column,)
        columns: list[int] = []
        for part in spec.split(","):
            ends = [self._named(end) for end in part.split("-")]
            if (column := self._named(part)) is not None:
                columns.append(column)
            elif len(ends) == 2 and ends[0] is not None and ends[1] is not None and ends[0] <= ends[1]:
                columns += range(ends[0], ends[1] + 1)
            else:
                match = nearest(part, self.names or ())
                known = f"the table has the {self.listed(range(len(self.keys)))}"
                hint = f"did you mean {shown(match)}?" if match else known
                raise PokerError(f"there is no column {shown(part)}: {hint}")
        return tuple(columns)

    def _named(self, name: str) -> int | None:
        names, name = self.names or [], name.strip()
        if self._numbers_count and (numbered := self._numbered(name)) is not None:
            return numbered
        found = [column for column, known in enumerate(names) if name and known == name]
        found = found or [column for column, known in enumerate(names) if name and known.casefold() == name.casefold()]
        if len(found) > 1:
            raise PokerError(f"columns {found[0] + 1} and {found[1] + 1} are both called {shown(name)}: give a number")
        return found[0] if found else self._numbered(name)

    def _numbered(self, name: str) -> int | None:
        return int(name) - 1 if re.fullmatch(r"[0-9]{1,9}", name) and 1 <= int(name) <= len(self.keys) else None

    def size(self, group: Sequence[int], cells: Cells) -> int:
        """How many cards three in four of the rows have in these columns, or half of a very few; else 0."""
        rows = list(zip(*(self.cells[column] for column in group), strict=True))
        if cells == "text":
            counts = looks.meant_counts([" ".join(row) for row in rows])
        else:
            counts = [sum(bool(cell.strip()) for cell in row) // (1 if cells == "ids" else 2) for row in rows]
        sizes = Counter(filter(None, counts))
        size, count = sizes.most_common(1)[0] if sizes else (0, 0)
        return size if 4 * count >= 3 * sizes.total() or count == sizes.total() - 1 else 0

    def _are(self, columns: Sequence[int], kind: Vocabulary) -> bool:
        """Whether columns hold suits or ranks, but for a few slips."""
        filled = [cell for column in columns for cell in self.filled(column)]
        wrong = int((look_up(texts_of(filled), kind) == WRONG).sum())
        return wrong <= max(len(filled) > 1, len(filled) // 10) and bool(filled)

    def pairing(self, columns: Sequence[int]) -> Cells | None:
        """The order of suits and ranks, if these columns hold them in turn."""
        if len(columns) % 2 or not columns or any(looks.holds_cards(self.cells[column]) for column in columns):
            return None
        orders: tuple[tuple[Cells, Sequence[int], Sequence[int]], ...] = (
            ("suit-rank", columns[::2], columns[1::2]),
            ("rank-suit", columns[1::2], columns[::2]),
        )
        for order, suits, _ in orders:
            if all(looks.SUIT.fullmatch(self.keys[column]) for column in suits):
                return order
        for order, suits, ranks in orders:
            if self._are(suits, "suit") and self._are(ranks, "rank"):
                return order
        return None
