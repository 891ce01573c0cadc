"""Which columns hold whose cards."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from rankhands._base.errors import PokerError, nearest, shown, unknown_name
from rankhands._base.ids import TEXTS
from rankhands._batch import looks
from rankhands._batch.sheet import Sheet, texts_of
from rankhands._batch.spellings import CELLS, WRONG, Cells, Vocabulary, is_nothing, look_up
from rankhands._rules import Game, rules_of, shape_at

MAX_HANDS = len(TEXTS)
_FIVE = 5
_OMAHA = 4
_FLOP = 3
_FEW_ROWS = 60


class ColumnChoice(NamedTuple):
    """What the user said of the columns."""

    hands: Sequence[str] = ()
    board: str | None = None
    cells: str | None = None
    split: int | None = None


@dataclass(frozen=True)
class Layout:
    """Where the cards are, by column number from 0."""

    hands: tuple[tuple[int, ...], ...]
    board: tuple[int, ...] = ()
    cells: Cells = "text"
    split: int = 1
    """The only entry of `hands` holds this many hands of one size, one after another."""
    own: int = 0
    """If not 0, the only entry of `hands` holds this many cards of the player's, and then the board."""

    @property
    def seats(self) -> int:
        """How many hands a row has."""
        return len(self.hands) * self.split

    @property
    def columns(self) -> list[int]:
        """Every column of cards."""
        return [column for group in (*self.hands, self.board) for column in group]


def find_layout(table: Sheet, choice: ColumnChoice, game: Game | None, note: Callable[[str], None]) -> Layout:
    """The layout that the user chose, with whatever was left unsaid worked out from names and the first rows."""
    if choice.cells is not None and choice.cells not in CELLS:
        raise unknown_name("kind of cell", choice.cells, CELLS)
    finder = _Finder(table, [*choice.hands, choice.board or ""])
    board = finder.chosen(choice.board) if choice.board else ()
    if choice.hands:
        layout = Layout(tuple(map(finder.chosen, choice.hands)), board)
        layout = replace(layout, cells=finder.pairing(layout.columns) or "text")
    elif choice.cells == "ids":
        raise PokerError("--cells ids needs --hand, to say which columns hold the ids")
    else:
        layout = finder.guess(board)
        if choice.split is not None and len(layout.hands) > 1:
            layout = replace(layout, hands=(tuple(chain(*layout.hands)),))
    layout = replace(layout, cells=next((cells for cells in CELLS if cells == choice.cells), layout.cells))
    for column, count in Counter(layout.columns).items():
        if count > 1:
            raise PokerError(f"column {finder.label(column)} is named twice")
    if "-" in layout.cells and any(len(group) % 2 for group in (*layout.hands, layout.board)):
        raise PokerError("suits and ranks come in pairs, so each hand needs an even number of columns")
    if choice.split is not None and (len(layout.hands) > 1 or not 1 <= choice.split <= MAX_HANDS):
        raise PokerError(f"--split cuts one run of cards into 1 to {MAX_HANDS} hands: name that run with one --hand")
    if len(layout.hands) > MAX_HANDS:
        raise PokerError(f"a row has {len(layout.hands)} hands, and the limit is {MAX_HANDS}")
    size = finder.size(layout.hands[0], layout.cells)
    if len(layout.hands) == 1:
        layout = _cut(layout, size, choice, game)
        if choice.split is None and not choice.hands:
            finder.refuse_merged_hands(layout)
    if game is None and layout.board and size == _OMAHA * layout.split:
        note("any five of a hand's four cards and the board play; --game omaha takes exactly two from the hand")
    return layout


def _cut(layout: Layout, size: int, choice: ColumnChoice, game: Game | None) -> Layout:
    """One run of `size` cards as several hands, or as a hand and its board."""
    if choice.split is not None and choice.split > 1:
        return replace(layout, split=choice.split)
    shape = None if game is None else shape_at(game, game.min_seats)
    if shape and shape.board and not layout.board:
        return replace(layout, own=shape.own)
    each = _FIVE if shape is None else shape.own
    fixed = game is None or rules_of(game).sizes.growth is None
    unasked = choice.split is None and not choice.hands
    if unasked and fixed and size > each and size % each == 0 and not layout.board:
        return replace(layout, split=size // each)
    return layout


def column_names(table: Sheet, layout: Layout) -> list[str]:
    """The header, made up if the table has none."""
    if table.names is not None:
        return table.names
    names = [f"column_{number}" for number in range(1, table.width + 1)]
    kinds = layout.cells.split("-") if "-" in layout.cells else ["card"]
    owners = ["hand"] if len(layout.hands) == 1 else [f"hand_{seat}" for seat in range(1, len(layout.hands) + 1)]
    for owner, group in zip([*owners, "board"], [*layout.hands, layout.board], strict=True):
        for place, column in enumerate(group):
            card = f"{kinds[place % len(kinds)]}_{place // len(kinds) + 1}"
            names[column] = owner if len(group) == 1 else card if owner == "hand" else f"{owner}_{card}"
    return names


def seat_names(table: Sheet, layout: Layout) -> list[str]:
    """What to call each hand of a row: its column's name if each has one, or else its number."""
    if table.names is not None and layout.split == 1 and all(len(group) == 1 for group in layout.hands):
        names = [table.names[column] for (column,) in layout.hands]
        if all(names) and len(set(names)) == len(names):
            return names
    return [str(seat) for seat in range(1, layout.seats + 1)]


class _Finder:
    def __init__(self, table: Sheet, specs: Sequence[str]) -> None:
        self._names = names = table.names
        parts = [part.strip() for spec in specs if spec not in (names or ()) for part in re.split("[,-]", spec)]
        self._numbers_count = any(part.isdigit() and part not in (names or ()) for part in parts)
        """Under a header such as `0,1,2`, the user's numbers are all names or all count from 1, never some of each."""
        self._keys = [looks.plain(name[:200]) for name in table.names or [""] * table.width]
        columns = ([row[column] for row in table.sample] for column in range(table.width))
        self._cells = [["" if is_nothing(cell) else cell for cell in cells] for cells in columns]

    def label(self, column: int) -> str:
        return shown(self._names[column], 30) if self._names and self._names[column] else str(column + 1)

    def _listed(self, columns: Iterable[int]) -> str:
        labels = list(map(self.label, columns))
        return ", ".join(labels[:12]) + (f" and {len(labels) - 12} more" if len(labels) > 12 else "")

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
                match = nearest(part, self._names or ())
                known = f"the columns are {self._listed(range(len(self._keys)))}"
                hint = f"did you mean {shown(match)}?" if match else known
                raise PokerError(f"there is no column {shown(part)}: {hint}")
        return tuple(columns)

    def _named(self, name: str) -> int | None:
        names, name = self._names or [], name.strip()
        if self._numbers_count and (numbered := self._numbered(name)) is not None:
            return numbered
        found = [column for column, known in enumerate(names) if name and known == name]
        found = found or [column for column, known in enumerate(names) if name and known.casefold() == name.casefold()]
        if len(found) > 1:
            raise PokerError(f"columns {found[0] + 1} and {found[1] + 1} are both called {shown(name)}: give a number")
        return found[0] if found else self._numbered(name)

    def _numbered(self, name: str) -> int | None:
        return int(name) - 1 if re.fullmatch(r"[0-9]{1,9}", name) and 1 <= int(name) <= len(self._keys) else None

    def size(self, group: Sequence[int], cells: Cells) -> int:
        """How many cards three in four of the first rows have in these columns, or half of a very few; else 0."""
        rows = list(zip(*(self._cells[column] for column in group), strict=True))
        if cells == "text":
            counts = looks.meant_counts([" ".join(row) for row in rows])
        else:
            counts = [sum(bool(cell.strip()) for cell in row) // (1 if cells == "ids" else 2) for row in rows]
        sizes = Counter(filter(None, counts))
        size, count = sizes.most_common(1)[0] if sizes else (0, 0)
        return size if 4 * count >= 3 * sizes.total() or count == sizes.total() - 1 else 0

    def refuse_merged_hands(self, layout: Layout) -> None:
        """Refuses to run together, or to cut elsewhere, the hands that most cells of a lone column set apart."""
        column, *others = layout.hands[0]
        filled = [] if others else [cell for cell in self._cells[column] if cell.strip()][:_FEW_ROWS]
        found = [hands for hands in map(looks.hands_in, filled) if hands[0]]
        if 4 * len(found) <= 3 * len(filled):
            return
        hands, size = found[0]
        if hands != layout.split and not (layout.own == size >= _FLOP and hands == 2):
            raise PokerError(
                f"column {self.label(column)} seems to hold {hands} hands of {size} cards: add --split {hands} if "
                "every row has just those, or --split 1 if they are one hand; or give each hand and the board a column"
            )

    def _largest(self, column: int) -> int:
        return max(looks.card_counts(self._cells[column]), default=0)

    def _are(self, columns: Sequence[int], kind: Vocabulary) -> bool:
        """Whether columns hold suits or ranks, but for a few slips."""
        filled = [cell for column in columns for cell in self._cells[column] if cell.strip()]
        wrong = int((look_up(texts_of(filled), kind) == WRONG).sum())
        return wrong <= max(len(filled) > 1, len(filled) // 10) and bool(filled)

    def pairing(self, columns: Sequence[int]) -> Cells | None:
        """The order of suits and ranks, if these columns hold them in turn."""
        if len(columns) % 2 or not columns or any(looks.holds_cards(self._cells[column]) for column in columns):
            return None
        orders: tuple[tuple[Cells, Sequence[int], Sequence[int]], ...] = (
            ("suit-rank", columns[::2], columns[1::2]),
            ("rank-suit", columns[1::2], columns[::2]),
        )
        for order, suits, _ in orders:
            if all(looks.SUIT.fullmatch(self._keys[column]) for column in suits):
                return order
        for order, suits, ranks in orders:
            if self._are(suits, "suit") and self._are(ranks, "rank"):
                return order
        return None

    def guess(self, board: tuple[int, ...]) -> Layout:
        free = [column for column in range(len(self._keys)) if column not in board]
        found = [column for column in free if looks.holds_cards(self._cells[column])]
        if any(self._largest(column) > 1 for column in found):
            found = [column for column in found if not looks.is_serial(self._cells[column])]
        if not found and (pairs := self._pairs(free)):
            return replace(pairs, board=board)
        found = self._with_named(found, free)
        if not found:
            raise PokerError(
                f"found no cards in the column{'s' * (len(free) > 1)} {self._listed(free)}: "
                "name the columns of the hand with --hand, and add --cells ids if they hold ids"
            )
        if not board:
            board = self._board(found)
            if len(boards := [column for column in board if self._largest(column) >= _FLOP]) > 1:
                raise PokerError(
                    f"the columns {self._listed(boards)} each hold a board: name the one to use with --board "
                    f"{self._spec(boards[-1])}, and each hand with --hand"
                )
        own = [column for column in found if column not in board]
        return Layout(self._hands(own, board), board) if own else Layout((board,))

    def _with_named(self, found: list[int], free: list[int]) -> list[int]:
        """Adds the columns that are named like cards, but that have few or none in the first rows."""
        stems = {_stem(self._keys[column]) for column in found} - {""}
        more = []
        for column in set(free) - set(found):
            key, filled = self._keys[column], [cell for cell in self._cells[column] if cell.strip()]
            figures = bool(filled) and all(map(looks.is_number, filled))
            sibling = key[-1:].isdigit() and _stem(key) in stems and not figures
            some = not filled or any(looks.meant_counts(filled))
            if sibling or (looks.names_cards(key) and not figures and (some or not found or key == "board")):
                more.append(column)
        alone = len(free) == 1 and not all(map(looks.is_number, self._cells[free[0]]))
        return sorted(found + more) or (free if alone else [])

    def _pairs(self, free: list[int]) -> Layout | None:
        if self._names is None or not any(looks.SUIT.fullmatch(key) for key in self._keys):
            if len(free) < 2 * _FIVE:
                return None
            for run in (free[: len(free) // 2 * 2], free[: 2 * _FIVE]):
                order = self.pairing(run)
                # With a column to spare, ranks first might be a row number and then suits first.
                if order == "suit-rank" or (order and run == free):
                    return Layout((tuple(run),), cells=order)
            return None
        suits = [column for column in free if looks.SUIT.fullmatch(self._keys[column])]
        ranks = {
            re.sub(r"\D", "", self._keys[column]): column for column in free if looks.RANK.fullmatch(self._keys[column])
        }
        numbers = [re.sub(r"\D", "", self._keys[column]) for column in suits]
        if len(set(numbers)) < len(numbers) or not set(numbers) <= set(ranks):
            return None
        pairs = [(suit, ranks[number]) for suit, number in zip(suits, numbers, strict=True)]
        return Layout((tuple(column for pair in pairs for column in pair),), cells="suit-rank") if pairs else None

    def _board(self, found: list[int]) -> tuple[int, ...]:
        if self._names is not None:
            return tuple(column for column in found if re.fullmatch(rf"b\d|{looks.BOARD.pattern}", self._keys[column]))
        sizes = list(map(self._largest, found))
        for ending in ([3, 1, 1], [5], [4], [3]):
            own = sizes[: -len(ending)]
            if sizes[len(own) :] == ending and len(set(own)) == 1 and own[0] > 1 and [own[0]] != ending:
                return tuple(found[len(own) :])
        return ()

    def _hands(self, own: list[int], board: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
        if len(own) == 1:
            return (tuple(own),)
        keys, sizes = [self._keys[column] for column in own], set(map(self._largest, own)) - {0}
        if not any(map(looks.ASIDE.search, keys)):
            if sizes <= {1}:
                stems = {
                    _stem(key): [column for column in own if _stem(self._keys[column]) == _stem(key)] for key in keys
                }
                if len(stems) in (1, len(own)) and not (board and len(own) > 6):
                    return (tuple(own),)
                if len(set(map(len, stems.values()))) == 1 and 1 < len(stems) < len(own):
                    return tuple(map(tuple, stems.values()))
            elif (1 not in sizes and _are_rivals(keys)) or (len(sizes) == 1 and (self._names is None or board)):
                return tuple((column,) for column in own)
        first, second = (self._spec(column) for column in own[:2])
        raise PokerError(
            f"the columns {self._listed(own)} all hold cards: name one hand with --hand {first} "
            f"or --hand {first},{second}, several with --hand {first} --hand {second}, and shared cards with --board"
        )

    def _spec(self, column: int) -> str:
        name = self._names[column] if self._names else ""
        return name if re.fullmatch(r"\w{1,30}", name) and (self._names or []).count(name) == 1 else str(column + 1)


def _stem(key: str) -> str:
    return key.rstrip("0123456789")


def _are_rivals(keys: Sequence[str]) -> bool:
    """Whether names say that their columns are the hands of different players."""
    numbered = len({re.sub(r"\d+", "#", key) for key in keys}) == 1 and len(set(keys)) == len(keys)
    lettered = len({key[:-1] for key in keys}) == 1 and bool(re.fullmatch(r"hand|player|seat|cards", keys[0][:-1]))
    return numbered or lettered or all(re.match(r"hero|villain|opp", key) for key in keys)
