"""From a chunk's cells to each seat's cards, marking the rows that cannot be read."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from rankhands import _columns, _rows
from rankhands._arrays.columns import BoardText, IdRows, read_texts
from rankhands._arrays.order import CardOrder
from rankhands._arrays.piles import Flags, Masks, Piles, later_runs
from rankhands._arrays.runs import RunIds, read_runs
from rankhands._base.errors import CardError, shown
from rankhands._base.ids import PAD, cards_text
from rankhands._batch import spellings
from rankhands._batch.layout import Layout
from rankhands._batch.sheet import Chunk, Style
from rankhands._cards import HandLike, read_cards, read_hands
from rankhands._columns import Texts
from rankhands._hands.columns import Chunks
from rankhands._rules import Game


class ChunkCards(NamedTuple):
    """The cards of some rows, not yet checked against a deck or a game."""

    piles: Piles
    bad: Flags
    texts: list[Texts]
    """Of each entry of the layout's hands, and then of the board if it has one."""


class CellReader(NamedTuple):
    """Reads cards by a layout."""

    layout: Layout
    names: Sequence[str]
    """Of the columns."""
    runs_of: Game | None = None
    """The game, if its board may have several runs."""

    def read(self, chunk: Chunk, sides: int, order: int, places: CardOrder) -> ChunkCards:
        """The cards of every row, in `sides` piles a seat. In a hand of ids, bit i of `order` says card i is down."""
        hands, board, bad, texts = self._masks(chunk, chunk.cards, places)
        if bad.any() and len(self.layout.columns) > 1:  # Perhaps only an NA for a card that was not dealt.
            hands, board, bad, texts = self._masks(chunk, partial(self.layout.without_blanks, chunk), places)
        bad |= self._too_few_hands(chunk, hands)
        bad[list(chunk.faults)] = True
        masks = np.empty((len(hands) * sides + places.piles, chunk.rows), np.uint64)
        held, shared = masks[: -places.piles], masks[-places.piles :]
        held[sides - 1 :: sides], shared[:] = hands, board
        runs: list[RunIds] = []
        if chunk.rows and (self.layout.board or self.layout.own):
            read_board = partial(self._board_ids, texts[-1], places.boards)
            if self.runs_of:
                first, runs = read_runs(self.runs_of, read_board)
                places.fill_piles(first, shared, None)
            elif places.reads_boards:
                places.fill_piles(read_board(BoardText(places.boards)), shared, None)
        if sides == 2:
            down = np.array([self._down_cards(text, order) for text in texts[: len(self.layout.hands)]])
            held[0::2], held[1::2] = hands & down, hands & ~down
        ups = self._hand_ids(texts) if places.reads_hands and chunk.rows else []
        face_up = places.face_up(ups, order, shared) if places.finds_follower and chunk.rows else None
        piles = Piles(masks, None, len(hands), sides, face_up, later_runs=later_runs(places, runs, ups, order))
        return ChunkCards(piles, bad, texts)

    def parts_board(self, boards: int) -> bool:
        """Whether `/` may part the board's text: it is one cell, or a cell for each board. Else it is as ids are."""
        layout = self.layout
        is_by_board = len(layout.board) in (1, boards) and layout.cells == "text"
        return layout.runs_apart or (is_by_board and (boards > 1 or self.runs_of is not None))

    def dead_cards(self, chunk: Chunk) -> list[str]:
        """Each row's text, from the layout's columns of dead cards."""
        text = self._text([spellings.without_nothings(chunk.cards(column)) for column in self.layout.dead])
        return [text[row] or "" for row in range(chunk.rows)]

    def _board_ids(self, text: Texts, boards: int, wanted: BoardText) -> IdRows:
        if self.parts_board(boards):
            return IdRows(read_texts(Chunks([text]), 0, len(text), wanted).ids)
        if wanted.run:
            return IdRows(np.full((len(text), 1), PAD, np.uint8))
        return IdRows(read_texts(Chunks([text]), 0, len(text)).ids[:, self.layout.own :])

    def _hand_ids(self, texts: list[Texts]) -> list[IdRows]:
        layout = self.layout
        hands = [read_texts(Chunks([text]), 0, len(text)) for text in texts[: len(layout.hands)]]
        if layout.split == 1:
            return [
                IdRows(ids[:, : layout.own or None], None if self._is_in_order_dealt else down) for ids, down in hands
            ]
        ids, down = hands[0]
        assert down is not None
        size, places = np.count_nonzero(ids != PAD, axis=1)[:, None] // layout.split, np.arange(ids.shape[1])
        rows = []
        for seat in range(layout.split):
            own = np.take_along_axis(ids, np.minimum(seat * size + places, places[-1]), axis=1)
            rows.append(
                IdRows(np.where(places < size, own, np.uint8(PAD)), down >> (seat * size[:, 0]).astype(np.uint64))
            )
        return rows

    def _masks(
        self, chunk: Chunk, cells: Callable[[int], Texts], places: CardOrder
    ) -> tuple[Masks, Masks, Flags, list[Texts]]:
        layout = self.layout
        texts = [self._text(list(map(cells, group))) for group in (*layout.hands, layout.board) if group]
        is_parted = self.parts_board(places.boards)
        if is_parted and len(layout.board) > 1:
            boards = [layout.without_blanks(chunk, each) if layout.runs_apart else cells(each) for each in layout.board]
            texts[-1] = _columns.join([(b"/" * bool(place), each, Style.AS_IS) for place, each in enumerate(boards)])
        masks, marks = np.zeros((layout.seats + 1, chunk.rows), np.uint64), np.zeros(chunk.rows, np.uint8)
        if layout.own:
            texts[0].parts(layout.own, masks, marks)
        elif layout.split > 1:
            texts[0].parts(0, masks[:-1], marks)
        else:
            for seat in range(layout.seats):
                texts[seat].parts(0, masks[seat : seat + 1], marks)
        if layout.board and not is_parted:
            texts[-1].parts(0, masks[-1:], marks)
        return masks[:-1], masks[-1], marks.view(bool), texts

    def _too_few_hands(self, chunk: Chunk, hands: Masks) -> Flags:
        """A row needs a hand, and a rival if the table has any. A lone hand is enough where a rival has folded."""
        held = np.count_nonzero(hands, axis=0)
        too_few: Flags = held < min(2, len(hands))
        if too_few.any() and len(self.layout.hands) > 1:
            for group in self.layout.hands:
                too_few &= (held == 0) | ~spellings.rows_without_a_hand(list(map(chunk.cards, group)))
        return too_few

    @property
    def _is_in_order_dealt(self) -> bool:
        return self.layout.cells == "ids" and self.layout.split == 1

    def _down_cards(self, text: Texts, order: int) -> Masks:
        ids, in_parentheses = read_texts(Chunks([text]), 0, len(text))
        masks = np.empty((2, len(text)), np.uint64)
        _rows.ids_to_piles(ids, None if self._is_in_order_dealt else in_parentheses, order, masks, None)
        down: Masks = masks[0]
        return down

    def _text(self, cards: list[Texts]) -> Texts:
        if self.layout.cells == "ids":
            cards = list(map(spellings.from_ids, cards))
        elif self.layout.cells != "text":
            suit = self.layout.cells == "rank-suit"
            cards = list(map(spellings.from_pairs, cards[suit::2], cards[not suit :: 2]))
        if len(cards) == 1:
            return cards[0]
        if self.layout.cells == "text":  # Brackets keep `A` and `s`, or `ace` and `of spades`, from making a card.
            return _columns.join([(b"][" if place else b"[", each, Style.AS_IS) for place, each in enumerate(cards)])
        return _columns.join([(b" " if place else b"", each, Style.AS_IS) for place, each in enumerate(cards)])

    def one_row(
        self, chunk: Chunk, cards: ChunkCards, row: int, boards: int
    ) -> tuple[list[str], list[HandLike], HandLike]:
        """What to call each hand of a row, those hands, and the board. Raises if the cells cannot be read."""
        layout = self.layout
        is_parted = self.parts_board(boards) or self._has_parted_board(cards, row)
        self._check_cells(chunk, row, layout.board if is_parted else ())
        labels = [self._owner(group) for group in (*layout.hands, layout.board) if group]
        cells = [(label, texts[row] or "") for label, texts in zip(labels, cards.texts, strict=True)]
        read = read_hands([*cells[:-1], (labels[-1], "")] if is_parted else cells)
        hands = [[(card, bool(each.down >> place & 1)) for place, card in enumerate(each.ids)] for each in read]
        board = hands.pop() if layout.board else []
        if layout.own:
            hands, board = [hands[0][: layout.own]], hands[0][layout.own :]
        elif layout.split > 1:
            size, odd = divmod(len(hands[0]), layout.split)
            if odd:
                raise CardError(f"{len(hands[0])} cards do not make {layout.split} hands of one size: see --split")
            hands = [hands[0][seat * size : (seat + 1) * size] for seat in range(layout.split)]
            labels = [f"hand {seat} of {labels[0]}" for seat in range(1, layout.split + 1)]
        labels = labels[: len(hands)]
        if self._too_few_hands(chunk, np.array([[len(hand)] * chunk.rows for hand in hands], np.uint64))[row]:
            empty = next(label for label, hand in zip(labels, hands, strict=True) if not hand)
            raise CardError(f"there are no cards in {empty}")
        return labels, list(map(self._written, hands)), cells[-1][1] if is_parted else [card for card, _ in board]

    def _has_parted_board(self, cards: ChunkCards, row: int) -> bool:
        """Whether the board's one cell has a `/`, which the game's own check can explain better than a card reader."""
        return len(self.layout.board) == 1 and self.layout.cells == "text" and "/" in (cards.texts[-1][row] or "")

    def _written(self, hand: Sequence[tuple[int, bool]]) -> HandLike:
        if self._is_in_order_dealt:
            return [card for card, _ in hand]
        down, up = (cards_text(card for card, is_down in hand if is_down == side) for side in (True, False))
        return f"({down}) {up}" if down else up

    def _owner(self, group: Sequence[int]) -> str:
        first, last = (shown(self.names[column], 30) for column in (group[0], group[-1]))
        return f"column {first}" if len(group) == 1 else f"columns {first} to {last}"

    def _check_cells(self, chunk: Chunk, row: int, but: Sequence[int]) -> None:
        layout = self.layout
        kinds: dict[str, tuple[spellings.Vocabulary, ...]] = {
            "ids": ("id",),
            "suit-rank": ("suit", "rank"),
            "rank-suit": ("rank", "suit"),
        }
        found = []
        for place, column in enumerate(layout.columns):
            texts, owner = layout.without_blanks(chunk, column), self._owner([column])
            if layout.cells == "text":
                try:
                    read_cards("" if column in but else texts[row] or "")
                except CardError as error:
                    raise (CardError(f"{owner}: {error}") if len(self.names) > 1 else error) from None
                continue
            turns = kinds[layout.cells]
            kind = turns[place % len(turns)]
            found.append(spellings.look_up(texts, kind)[row])
            if found[-1] == spellings.WRONG:
                raise CardError(f"{owner}: {shown(texts[row])} is no card's {kind}: {spellings.HINTS[kind]}")
            if place % len(turns) and found[-2:].count(spellings.BLANK) == 1:
                raise CardError(f"{self._owner(layout.columns[place - 1 : place + 1])}: a suit or a rank is missing")
