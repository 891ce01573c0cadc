"""The cards of some deals, as a mask for each pile in each row."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rankhands import _alike, _rows
from rankhands._arrays.columns import Column, IdRows, row_count
from rankhands._arrays.order import CardOrder, pile_at
from rankhands._arrays.runs import RunIds, read_runs
from rankhands._arrays.seating import tile_judge
from rankhands._base.errors import PokerError
from rankhands._hands import kernel
from rankhands._rules import Game, Rules
from rankhands._showdown.encoded import EncodedRules, SingleCards, encode

Flags: TypeAlias = NDArray[np.bool_]
Masks: TypeAlias = NDArray[np.uint64]

_MASKS_IN_A_SLICE = 1 << 17


def sizes_of(masks: Masks) -> NDArray[np.uint64]:
    """The number of cards in each mask."""
    return _alike.count_columns(np.ascontiguousarray(masks).reshape(1, -1)).reshape(masks.shape)


class LaterRun(NamedTuple):
    """What lies otherwise in a run after the first."""

    rows: Flags
    """Which rows have it. The rest is for just those."""
    masks: Masks
    """By shared pile and row, with the cards that were already out."""
    unknown: NDArray[np.uint8]
    face_up: Masks | None
    new: Masks
    """By board and row: the cards that are not in the first run."""


class Piles(NamedTuple):
    """Each seat's piles, one after the other, and then the shared ones, as `Rules.piles` has them."""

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
    later_runs: tuple[LaterRun, ...] = ()

    @property
    def rows(self) -> int:
        """The number of deals."""
        return int(self.masks.shape[1])

    @property
    def held(self) -> int:
        """The number of the seats' piles, and so the place of the first board."""
        return self.seats * self.sides

    @property
    def live(self) -> Flags:
        """By seat and row, whether it has any cards."""
        held = self.masks[: self.held] != 0
        if self.unknown is not None:
            held |= self.unknown[: self.held] != 0
        return np.asarray(held.reshape(self.seats, self.sides, self.rows).any(axis=1))

    def only(self, rows: Flags) -> Self:
        """A copy of the marked rows, in their first run."""
        return self._replace(
            later_runs=(),
            masks=self.masks.compress(rows, axis=1),
            unknown=None if self.unknown is None else self.unknown.compress(rows, axis=1),
            face_up=None if self.face_up is None else self.face_up.compress(rows, axis=1),
            declared=None if self.declared is None else self.declared.compress(rows, axis=1),
        )

    def in_run(self, run: LaterRun) -> Self:
        """A copy of the rows that have a later run, as they stand in it."""
        piles, shared = self.only(run.rows), slice(self.held, self.held + len(run.masks))
        piles.masks[shared] = run.masks
        if piles.unknown is None and run.unknown.any():
            piles = piles._replace(unknown=np.zeros(piles.masks.shape, np.uint8))
        if piles.unknown is not None:
            piles.unknown[shared] = run.unknown
        return piles if run.face_up is None else piles._replace(face_up=run.face_up)

    def with_every_run(self) -> "Piles":
        """A copy with further piles for the later runs' new cards, so that it has each card that was dealt."""
        masks = [self.masks]
        for run in self.later_runs:
            masks.append(np.zeros((len(run.new), self.rows), np.uint64))
            masks[-1][:, run.rows] = run.new
        return Piles(np.vstack(masks), None, self.seats, self.sides)

    def in_round(self, whole: Rules, now: Rules) -> Self:
        """The cards of the `whole` game's piles in those of an earlier round, which may have fewer."""
        if whole.piles == now.piles:
            return self
        masks = np.zeros((self.held + len(now.piles), self.rows), np.uint64)
        masks[: self.held] = self.masks[: self.held]
        for pile, cards in zip(whole.piles, self.masks[self.held :], strict=True):
            masks[self.held + pile_at(now, pile.pile, min(pile.places, default=0))] |= cards
        return self._replace(masks=masks, unknown=None)

    def judge(self, rules: Rules, changed: EncodedRules | None = None) -> _rows.TileJudge:
        """A new judge in C for these piles, by the rules or by a `changed` form of them."""
        encoded = changed or encode(rules)
        if self.face_up is not None:
            zones = range(encoded.boards, encoded.boards + len(self.face_up))
            encoded = encoded.with_zones(len(zones), SingleCards(tuple(zones), self.follower_is_stated))
        return tile_judge(rules, self.seats, encoded)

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


def later_runs(order: CardOrder, runs: Sequence[RunIds], hands: Sequence[IdRows], downs: int) -> tuple[LaterRun, ...]:
    """`Piles.later_runs`. `hands` and `downs` are what `CardOrder.face_up` needs."""
    found = []
    for rows, boards, new in runs:
        masks, new_masks = (np.zeros((piles, len(new.ids)), np.uint64) for piles in (order.piles, order.boards))
        unknown = np.zeros(masks.shape, np.uint8)
        order.fill_piles(boards, masks, unknown)
        order.fill_boards(new, new_masks)
        own = [IdRows(ids[rows], None if down is None else down[rows]) for ids, down in hands]
        face_up = order.face_up(own, downs, masks) if order.finds_follower else None
        found.append(LaterRun(rows, masks, unknown, face_up, new_masks))
    return tuple(found)


class Deals:
    """A column for each seat, one for the shared cards, and perhaps more."""

    def __init__(
        self,
        seats: Sequence[Column],
        boards: Sequence[Column],
        sides: int,
        order: CardOrder | None = None,
        runs_of: Game | None = None,
    ) -> None:
        """Each of `boards` makes one pile, but for the first if `order` parts it.

        That first may have several runs, if their game is given as `runs_of`.
        """
        self._runs_of = runs_of if runs_of and runs_of.runs > 1 and not boards[0].has_masks else None
        self.seats, self.boards, self._sides, self._order = seats, boards, sides, order
        self._columns = columns = [*seats, *boards]
        self._sizes = [*[sides] * len(seats), order.piles if order else 1, *[1] * (len(boards) - 1)][: len(columns)]
        self._may_have_unknown = any(column.may_have_unknown for column in columns) or bool(self._runs_of)
        self.rows = row_count(columns)
        self.piles = sum(self._sizes)
        room = self.piles + (len(seats) * min(order.ups, 2) if order else 0)
        self.slice_rows = min(_MASKS_IN_A_SLICE // room // 256 * 256, *(each.slice_rows for each in columns))
        in_order = [*(seats if order.reads_hands else ()), *boards[: order.reads_boards]] if order else []
        for column in in_order:
            if column.has_masks:
                raise column.blamed(PokerError("the order of its cards matters, and a mask has none: give ids or text"))

    def read(self, start: int, stop: int) -> Piles:
        """Some rows, not yet checked."""
        masks = np.empty((self.piles, stop - start), np.uint64)
        unknown = np.zeros(masks.shape, np.uint8) if self._may_have_unknown else None
        first, order, seats = 0, self._order, len(self.seats)
        runs: list[RunIds] = []
        for number, (column, size) in enumerate(zip(self._columns, self._sizes, strict=True)):
            own = slice(first, first + size)
            if order and number == seats and self._runs_of:
                board, runs = read_runs(self._runs_of, partial(column.read, start, stop))
                order.fill_piles(board, masks[own], None if unknown is None else unknown[own])
            elif order and number == seats and size > 1:
                order.fill_piles(column.read(start, stop), masks[own], None if unknown is None else unknown[own])
            else:
                column.fill(start, masks[own], None if unknown is None else unknown[own])
            first = own.stop
        piles = Piles(masks, unknown if unknown is not None and unknown.any() else None, seats, self._sides)
        if not order or not (order.finds_follower or runs):
            return piles
        hands, downs = [column.read(start, stop) for column in self.seats if order.reads_hands], self.seats[0].order
        face_up = order.face_up(hands, downs, masks[piles.held :][: order.piles]) if order.finds_follower else None
        return piles._replace(face_up=face_up, later_runs=later_runs(order, runs, hands, downs))
