"""A column of hands in any form, read a slice at a time as ids in the order given."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rankhands import _rows
from rankhands._arrays.seating import is_ids
from rankhands._base.errors import CardError, PokerError
from rankhands._base.ids import FULL_DECK, JOKERS, PAD, TEXTS, UNKNOWN, ids_of
from rankhands._base.parallel import run_units
from rankhands._cards import read_cards
from rankhands._columns import Texts
from rankhands._core import score_mask
from rankhands._hands import kernel
from rankhands._hands.batches import NULL_HAND, Batch, Form, batch_of
from rankhands._hands.columns import Chunks, fixed_width, numpy_texts
from rankhands._hands.sources import COPIED_BYTES

WIDE_SLICE_ROWS = 1 << 14
"""For work that gives each row room for a whole deck, as reading text does."""
_NUMBER_SLICE_ROWS = 1 << 16
"""For arrays of numbers. Each slice costs some 60 µs of Python, which is as long as judging 7,000 of those rows."""
_LONGEST_ITERATOR = 1 << 13


class IdRows(NamedTuple):
    """Some rows of cards. One that could not be read has an id that is no card's."""

    ids: NDArray[np.uint8]
    """In any memory order, padded with 255."""
    down: NDArray[np.uint64] | None = None
    """For text: in each row, bit i says that card i stood in parentheses. Only text may have `??` among its ids."""


class BoardText(NamedTuple):
    """An `rh_board_text`: what to read of a text that holds boards, parted by `/`."""

    boards: int = 1
    """In a run."""
    run: int = 0
    most: int = 0
    """Cards in a run; or 0 where the whole text is one run."""


ONE_HAND: Final = BoardText()


class Column:
    """One seat's hands, or one board, for every row."""

    def __init__(self, label: str, hands: object, *, order: int = 0, may_be_one: bool = False, boards: int = 1) -> None:
        """`label` names it in errors, unless it is empty. In a hand of ids, bit i of `order` says that card i is down.

        With `may_be_one`, a single text stands for every row. A text has so many `boards`, parted by `/`.
        """
        self.label, self.order, self._whole = label, order, BoardText(boards)
        self.is_one = may_be_one and isinstance(hands, str)
        try:
            self._batch = Batch(Form.OBJECTS, [hands]) if self.is_one else batch_of(hands)
        except PokerError as error:
            raise self.blamed(error) from None
        self._one = self._objects(0, 1, self._whole) if self.is_one else None

    def __len__(self) -> int:
        return len(self._batch.hands)

    @property
    def has_masks(self) -> bool:
        """Whether its cards are in no order."""
        return self._batch.form is Form.MASKS

    @property
    def may_have_unknown(self) -> bool:
        """Whether some row may have `??`."""
        if self._one is not None:
            return bool((self._one.ids == UNKNOWN).any())
        return self._batch.form in (Form.STRINGS, Form.OBJECTS, Form.ARROW_TEXTS)

    @property
    def slice_rows(self) -> int:
        """How many rows can be read at once in little memory."""
        hands = self._batch.hands
        if not isinstance(hands, np.ndarray):
            return WIDE_SLICE_ROWS
        most = _NUMBER_SLICE_ROWS if hands.dtype.kind in "iu" else WIDE_SLICE_ROWS
        return max(1, min(most, 4 * COPIED_BYTES // max(1, hands[:1].nbytes)))

    def blamed(self, error: PokerError) -> PokerError:
        """`error`, with this column's name."""
        named = type(error)(f"{self.label}: {error}" if self.label else str(error))
        named.row = error.row
        return named

    def hand(self, row: int) -> Any:
        """One row, for the one-hand reader. Raises for a fault that it could not name."""
        place = 0 if self.is_one else row
        hand: Any = self._batch.objects(place, place + 1)[0]
        if hand is None or (isinstance(hand, float) and np.isnan(hand)) or type(hand).__name__ == "NAType":
            raise self.blamed(CardError(NULL_HAND))
        if not self.has_masks:
            return hand
        if hand & ~(FULL_DECK | JOKERS):
            try:
                score_mask(hand, 0, 0)
            except CardError as error:
                raise self.blamed(error) from None
        return ids_of(hand)

    def fill(self, start: int, masks: NDArray[np.uint64], unknown: NDArray[np.uint8] | None) -> None:
        """Puts rows from `start` on into one pile, or into a pile of down cards and one of up cards."""
        stop = start + masks.shape[1]
        if self.has_masks:
            masks[:-1], masks[-1] = 0, self._batch.hands[start:stop]
        elif self._one is None:
            _rows.ids_to_piles(*self.read(start, stop), self.order, masks, unknown, kernel.current())
        else:
            mask, count = np.empty((len(masks), 1), np.uint64), np.zeros((len(masks), 1), np.uint8)
            _rows.ids_to_piles(*self._one, 0, mask, count)
            masks[:] = mask
            if unknown is not None:
                unknown[:] = count

    def read(self, start: int, stop: int, wanted: BoardText | None = None) -> IdRows:
        """Some rows of a column that does not have masks; or one run of them. Ids are all in the first run."""
        if self._one is not None:
            ids, down = self._objects(0, 1, wanted) if wanted else self._one
            assert down is not None
            return IdRows(np.broadcast_to(ids, (stop - start, ids.shape[1])), down.repeat(stop - start))
        (form, hands), wanted = self._batch, wanted or self._whole
        if wanted.run and form in (Form.IDS, Form.ARROW_LISTS):
            return IdRows(np.full((stop - start, 1), PAD, np.uint8))
        if form is Form.IDS:
            return IdRows(_as_ids(hands[start:stop]))
        if form is Form.ARROW_LISTS:
            ids = hands.room_for_ids(start, stop)
            for lists, first, rows in hands.pieces(start, stop):
                lists.ids(first, ids[rows])
            return IdRows(ids)
        if form is Form.ARROW_TEXTS:
            return read_texts(hands, start, stop, wanted)
        if form is Form.STRINGS and (strings := fixed_width(hands[start:stop])) is not None:
            return read_texts(Chunks([numpy_texts(strings)]), 0, stop - start, wanted)
        return self._objects(start, stop, wanted)

    def _objects(self, start: int, stop: int, wanted: BoardText) -> IdRows:
        ids, down = np.empty((stop - start, len(TEXTS)), np.uint8), np.empty(stop - start, np.uint64)
        longest = _rows.objects_to_ids(self._batch.objects(start, stop), self.order, self._unusual, ids, down, *wanted)
        return IdRows(ids[:, :longest], down)

    def _unusual(self, hand: Any) -> tuple[bytes, int] | None:
        if isinstance(hand, np.ndarray):
            hand = hand.tolist()
        elif isinstance(hand, Iterator):
            hand = list(islice(hand, _LONGEST_ITERATOR))
        try:
            cards = read_cards(hand, unknown=True)
        except CardError:
            return None
        return bytes(cards.ids), self.order if is_ids(hand) else cards.down


def read_texts(texts: Chunks[Texts], start: int, stop: int, wanted: BoardText = ONE_HAND) -> IdRows:
    """Some rows of text."""
    ids, down = texts.room_for_ids(start, stop), np.empty(stop - start, np.uint64)
    for chunk, first, rows in texts.pieces(start, stop):
        chunk.ids(first, ids[rows], down[rows], *wanted)
    return IdRows(ids, down)


def _as_ids(numbers: NDArray[Any]) -> NDArray[np.uint8]:
    if numbers.dtype == np.uint8:
        return numbers
    ids = np.empty(numbers.shape, np.uint8)
    _rows.numbers_to_ids(numbers.astype(numbers.dtype.newbyteorder("="), copy=False), numbers.dtype.kind == "i", ids)
    return ids


def row_count(columns: Sequence[Column]) -> int:
    """The one length that these columns have. If each is a single text, there is one row."""
    sized = [column for column in columns if not column.is_one]
    for column in sized:
        if len(column) != len(sized[0]):
            raise PokerError(
                f"{column.label} has {len(column)} rows, but {sized[0].label} has {len(sized[0])}:"
                " give a row for each deal, or one text for all"
            )
    return len(sized[0]) if sized else 1


def each_slice(work: Callable[[int, int], None], rows: int, slice_rows: int, threads: int) -> None:
    """Calls `work(start, stop)` for every slice of the rows. If any fail, the first one's error is raised."""

    def run_slice(unit: int) -> None:
        work(unit * slice_rows, min((unit + 1) * slice_rows, rows))

    if rows > slice_rows:
        run_units(run_slice, -(-rows // slice_rows), min(threads, rows // slice_rows))
    elif rows:
        work(0, rows)
