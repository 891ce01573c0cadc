"""The cards of some deals, as a mask for each pile in each row."""

from collections.abc import Sequence
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rankhands import _rows
from rankhands._arrays.columns import Column, row_count
from rankhands._hands import kernel

Flags: TypeAlias = NDArray[np.bool_]
Masks: TypeAlias = NDArray[np.uint64]

_MASKS_IN_A_SLICE = 1 << 17


class Piles(NamedTuple):
    """Each seat's piles, one after the other, and then the boards."""

    masks: Masks
    """By pile and row."""
    unknown: NDArray[np.uint8] | None
    """How many `??` each pile has besides, if any may."""
    seats: int
    sides: int
    """2 where a seat has a pile of down cards and one of up cards, and 1 where they need not be told apart."""
    face_up: Masks | None = None
    """Where a rank follows the queen: by turn and row, a copy of the card that came face up then, if any did."""
    follower_is_stated: bool = False
    """Whether `face_up` has instead just one turn: a card of the rank that follows, if any does."""
    declared: NDArray[np.uint8] | None = None
    """By seat and row: a value of `DECLARATIONS`, or 0."""

    @property
    def rows(self) -> int:
        """The number of deals."""
        return int(self.masks.shape[1])

    @property
    def held(self) -> int:
        """The number of the seats' piles, and so the place of the first board."""
        return self.seats * self.sides

    def only(self, rows: Flags) -> Self:
        """A copy of the marked rows."""
        unknown = None if self.unknown is None else self.unknown.compress(rows, axis=1)
        return self._replace(masks=self.masks.compress(rows, axis=1), unknown=unknown)

    def clear(self, rows: Flags) -> None:
        """Takes all the cards out of the marked rows."""
        self.masks[:, rows] = 0
        if self.unknown is not None:
            self.unknown[:, rows] = 0

    def misdealt(self, deck: int) -> Flags:
        """The rows with a card that is repeated or not in the deck. This also tells the two jokers apart."""
        bad = np.empty(self.rows, np.uint8)
        _rows.check_piles(kernel.current(), self, deck, bad)
        return bad.view(np.bool_)


class Deals:
    """A column for each seat and each board."""

    def __init__(self, seats: Sequence[Column], boards: Sequence[Column], sides: int) -> None:
        self.seats, self.boards, self._sides = seats, boards, sides
        self._columns = columns = [*seats, *boards]
        self._piles = len(seats) * sides + len(boards)
        self._may_have_unknown = any(column.may_have_unknown for column in columns)
        self.rows = row_count(columns)
        self.slice_rows = min(_MASKS_IN_A_SLICE // self._piles // 256 * 256, *(each.slice_rows for each in columns))

    def read(self, start: int, stop: int) -> Piles:
        """Some rows, not yet checked."""
        masks = np.empty((self._piles, stop - start), np.uint64)
        unknown = np.zeros(masks.shape, np.uint8) if self._may_have_unknown else None
        first = 0
        for number, column in enumerate(self._columns):
            own = slice(first, first + (self._sides if number < len(self.seats) else 1))
            column.fill(start, masks[own], None if unknown is None else unknown[own])
            first = own.stop
        return Piles(masks, unknown if unknown is not None and unknown.any() else None, len(self.seats), self._sides)
