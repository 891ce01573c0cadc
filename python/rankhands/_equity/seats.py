"""The arguments of `equity_many`, read and checked, and sorted into rows of one shape."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rankhands import _alike
from rankhands._arrays.columns import Column, each_slice
from rankhands._arrays.faults import refuse_first
from rankhands._arrays.order import CardOrder
from rankhands._arrays.piles import Deals, Flags, LaterRun, Masks, Piles
from rankhands._arrays.seating import dealt_order, is_ids
from rankhands._arrays.showdowns import board_columns, seat_columns
from rankhands._base.errors import CardError, PokerError, shown
from rankhands._base.ids import JOKERS, UNKNOWN, cards_text, ids_of
from rankhands._equity.players import DEAD_LABEL, Player, read_player, spots_by_run
from rankhands._equity.question import board_text
from rankhands._equity.spot import Spot, sides_of
from rankhands._hands.many import HandsLike
from rankhands._rules import Game, rules_of
from rankhands._showdown.boards import split_runs
from rankhands._showdown.typed import read_follows
from rankhands._showdown.validator import as_written, read_dealt


class GivenRows(NamedTuple):
    """Some rows of the caller's, in which the same seats are live."""

    rows: NDArray[np.int64]
    seats: tuple[int, ...]


class Spots(NamedTuple):
    """Rows that differ only in which cards are known, once the seats that sit out are left out."""

    example: Spot
    """The first row, but with its ranges whole."""
    places: tuple[int | None, ...]
    """The place in `example` of each column of `masks`. The seats' come first, and the dead cards, None, are last."""
    masks: Masks
    """By column and row."""
    sides: int
    """How many columns a seat has."""
    sources: list[GivenRows]
    """Where the rows came from, in order."""
    is_contested: bool
    """False where only one seat is live."""
    origins: NDArray[np.int64] | None = None
    """`SeatedRows.origins`, where the rows of `sources` are not all the caller's own."""

    @property
    def rows(self) -> int:
        return int(self.masks.shape[1])

    @property
    def blank(self) -> Spot:
        """The example with no card known, and so with the whole deck."""
        places = tuple(place._replace(known=0) for place in self.example.places)
        return replace(self.example, places=places, deck=self.example.game.deck)

    def spot(self, row: int, names: Sequence[str]) -> Spot:
        """One row on its own. Raises if its cards leave a range no hand."""
        places, deck = list(self.blank.places), self.example.game.deck
        for number, mask in zip(self.places, self.masks[:, row].tolist(), strict=True):
            deck &= ~mask
            if number is not None:
                places[number] = places[number]._replace(known=mask)
        return replace(self.example, names=tuple(names), places=tuple(places), deck=deck).without_blocked_hands()


def spots_from(spot: Spot, added: Mapping[int, Masks]) -> Spots:
    """A spot in which, in each row, some unknown cards have turned out to be others of its deck.

    `added` has those for each of some places, by its number. A place gets as many in every row, and there is a row.
    """
    rows, seats = len(next(iter(added.values()))), len(spot.names)
    sides = spot.sides
    numbers = [number for number in range(len(spot.places)) if sides == 2 or number >= 2 * seats or number % 2 == 0]
    masks = np.empty((len(numbers) + 1, rows), np.uint64)
    masks[-1] = spot.game.deck & ~spot.deck & ~sum(place.known for place in spot.places)
    places, deck = list(spot.places), spot.deck
    for column, number in zip(masks, numbers, strict=False):
        column[:] = places[number].known
        if number in added:
            column |= added[number]
            first = int(added[number][0])
            places[number] = places[number]._replace(
                known=int(column[0]), unknown=places[number].unknown - first.bit_count()
            )
            deck &= ~first
    example, source = replace(spot, places=tuple(places), deck=deck), GivenRows(np.arange(rows), tuple(range(seats)))
    return Spots(example, (*numbers, None), masks, sides, [source], is_contested=True)


def seat_label(seat: int) -> str:
    return f"seat {seat}"


class SeatedRows:
    """A column of known cards for each seat, the shared cards and the dead cards; and the seats' ranges.

    Its piles are the seats', `Rules.piles`, the dead cards, and last a copy of each up card whose order matters.
    Each later run of a board is a further row, after the caller's, in which the other runs' cards are dead.
    """

    def __init__(
        self, game: Game, players: Any, board: HandsLike | None, dead: HandsLike | None, follows: object = None
    ) -> None:
        self._game, self._follows, rules = game, follows, rules_of(game)
        if follows is not None:
            read_follows(game, follows)
        self._fixed: dict[int, Player] = {}
        """The seats that have one hand or range for all rows. They never sit out."""
        if isinstance(players, list | tuple):
            for seat, typed in enumerate(players):
                if isinstance(typed, Mapping) or (isinstance(typed, str) and typed.strip()):
                    self._fixed[seat] = read_player(game, seat_label(seat), typed)
            players = [self._fixed[seat].cards if seat in self._fixed else each for seat, each in enumerate(players)]
        out = Column(DEAD_LABEL, "" if dead is None else dead, may_be_one=True)
        self._sides, self._order = sides_of(rules), CardOrder(rules)
        boards = [*board_columns(rules, board), out]
        self._deals = Deals(seat_columns(game, players), boards, self._sides, self._order, runs_of=game)
        self.rows, self.seats = self._deals.rows, len(self._deals.seats)
        self.origins: NDArray[np.int64] | None = None
        """If `by_shape` found later runs: for each row and each further row, the caller's row."""

    def by_shape(self, threads: int, without: Flags | None = None) -> tuple[list[Spots], Flags]:
        """The good rows, and a flag for each of the others. The validator is asked once about each shape.

        The rows in `without` are known to be bad already.
        """
        piles, bad = self._read(threads)
        if without is not None:
            bad |= without if self.origins is None else without[self.origins]
        examples: dict[tuple[object, ...], Spot | None] = {}
        sources: dict[tuple[object, ...], list[GivenRows]] = {}
        for group in _with_equal_counts(self._with_triggers(piles), bad):
            # The first row stands for all, so it must not be one that fails for its own cards.
            blocked = len(list(takewhile(partial(self._blocks_a_range, piles), group)))
            bad[group[:blocked]], rows = True, group[blocked:]
            if not len(rows):
                continue
            texts, sizes = self._as_typed(piles, int(rows[0]))
            live = tuple(seat for seat in range(self.seats) if texts[seat] or seat in self._fixed)
            shape = (*((sizes[seat], seat in self._fixed and seat + 1) for seat in live), None, *sizes[self.seats :])
            if shape not in examples:
                try:
                    examples[shape] = self._example(texts, live)
                except PokerError:
                    examples[shape] = None
            if examples[shape] is None:
                bad[rows] = True
            else:
                sources.setdefault(shape, []).append(GivenRows(rows, live))
        if self.origins is not None:
            bad[self.origins[bad]] = True
        return [self._spots(piles, spot, sources[shape]) for shape, spot in examples.items() if spot], bad[: self.rows]

    def refuse(self, bad: Flags) -> None:
        """Raises the fault of the first bad row, if there is one."""
        refuse_first(bad, 0, self.check_row)

    def check_row(self, row: int) -> Spot:
        """Reads one row afresh, as `equity` would, to find the words for what is wrong with it."""
        *owners, (_, board), dead = [(each.label, each.hand(row)) for each in (*self._deals.seats, *self._deals.boards)]
        first, *later = split_runs(self._game, board)
        owners += [*first, dead]
        for label, hand in owners[: self.seats]:
            _refuse_range(self._game, label, hand)
        texts, order = [], dealt_order(rules_of(self._game))
        for number, cards in enumerate(read_dealt(self._game, owners)):
            in_order_dealt = number < self.seats and is_ids(owners[number][1])
            texts.append(typed_text(*as_written(cards._replace(down=order) if in_order_dealt else cards)))
        texts[-1:-1] = [str(text) for run in later for _, text in run]
        return self._spot(texts, [seat for seat in range(self.seats) if texts[seat] or seat in self._fixed])

    def _read(self, threads: int) -> tuple[Piles, Flags]:
        deals = self._deals
        masks = np.empty((deals.piles + self.seats * self._order.ups, self.rows), np.uint64)
        bad, hidden = np.empty(self.rows, np.bool_), {}
        later: dict[int, tuple[LaterRun, ...]] = {}
        every_card = np.zeros(self.rows if self._game.runs > 1 else 0, np.uint64)

        def read_slice(start: int, stop: int) -> None:
            piles = deals.read(start, stop)
            bad[start:stop] = piles.misdealt(self._game.deck)
            if piles.later_runs:
                later[start], dealt = piles.later_runs, piles.with_every_run()
                bad[start:stop] |= dealt.misdealt(self._game.deck)
                every_card[start:stop] = np.bitwise_or.reduce(dealt.masks)
            masks[: deals.piles, start:stop] = piles.masks
            if piles.unknown is not None:
                hidden[start] = piles.unknown
            if self._order.reads_hands:
                hands = [column.read(start, stop) for column in deals.seats]
                cards, unknown = (
                    each.reshape(-1, stop - start) for each in self._order.up_cards(hands, deals.seats[0].order)
                )
                if self._game.jokers > 1:  # Every hand calls its first joker 52, and only `piles` has told them apart.
                    held = piles.masks[self._sides - 1 : piles.held : self._sides].repeat(self._order.ups, axis=0)
                    cards[cards & ~held & np.uint64(JOKERS) != 0] ^= np.uint64(JOKERS)
                masks[deals.piles :, start:stop] = cards
                if piles.unknown is not None:
                    hidden[start] = np.vstack([piles.unknown, unknown])

        each_slice(read_slice, self.rows, deals.slice_rows, threads)
        unknown = np.zeros(masks.shape, np.uint8) if hidden else None
        for start, counts in hidden.items():
            assert unknown is not None
            unknown[:, start : start + counts.shape[1]] = counts
        piles = Piles(masks, unknown, self.seats, self._sides)
        return self._with_later_runs(piles, bad, later, every_card) if later else (piles, bad)

    def _with_later_runs(
        self, piles: Piles, bad: Flags, later: Mapping[int, Sequence[LaterRun]], every_card: Masks
    ) -> tuple[Piles, Flags]:
        """Adds the further rows. `later` has the runs of each slice, by its first row."""
        runs = [(start, run) for start in sorted(later) for run in later[start]]
        self.origins = np.concatenate(
            [np.arange(self.rows), *(start + np.flatnonzero(run.rows) for start, run in runs)]
        )
        masks = piles.masks.take(self.origins, axis=1)
        unknown = np.zeros(masks.shape, np.uint8) if piles.unknown is None else piles.unknown.take(self.origins, axis=1)
        dead = self._deals.piles - 1
        masks[piles.held : dead, self.rows :] = np.hstack([run.masks for _, run in runs])
        unknown[piles.held : dead, self.rows :] = np.hstack([run.unknown for _, run in runs])
        dealt = piles._replace(masks=masks[: dead + 1], unknown=None)
        bad = bad[self.origins] | dealt.misdealt(self._game.deck)
        masks[dead] |= every_card[self.origins] & ~np.bitwise_or.reduce(dealt.masks)
        return piles._replace(masks=masks, unknown=unknown), bad

    def _blocks_a_range(self, piles: Piles, row: int) -> bool:
        deck = self._game.deck & ~int(piles.masks[: self._deals.piles, row].sum())
        return any(player.hands and not player.hands.within(deck) for player in self._fixed.values())

    def _spot(self, texts: Sequence[str], live: Sequence[int]) -> Spot:
        """A seat that is left alone is checked beside as many unknown hands as the game needs."""
        if not live:
            raise PokerError("every hand is empty, so there is no pot to share")
        players = {seat_label(seat): self._fixed.get(seat, Player(""))._replace(cards=texts[seat]) for seat in live}
        if len(live) == 1 and self.seats > 1:
            players |= {f"rival {number}": Player("") for number in range(1, max(2, self._game.min_seats))}
        *boards, dead = texts[self.seats :]
        return spots_by_run(self._game, players, " / ".join(boards), dead, self._follows)[0]

    def _example(self, texts: Sequence[str], live: Sequence[int]) -> Spot:
        spot = self._spot(texts, live)
        places = list(spot.places)
        for number in spot.ranges:
            places[number] = places[number]._replace(hands=self._fixed[live[number // 2]].hands)
        return replace(spot, places=tuple(places))

    def _spots(self, piles: Piles, example: Spot, sources: list[GivenRows]) -> Spots:
        sides, live, dead = range(self._sides), len(sources[0].seats), self._deals.piles - 1
        ups = range(len(example.places_of(0)) - 2)
        parts = []
        for rows, seats in sources:
            columns = [*(seat * self._sides + side for seat in seats for side in sides), *range(piles.held, dead)]
            columns += [*(dead + 1 + seat * self._order.ups + up for seat in seats for up in ups), dead]
            masks = piles.masks if len(rows) == piles.rows else piles.masks.take(rows, axis=1)
            parts.append(masks if columns == list(range(len(masks))) else masks[columns])
        masks = parts[0] if len(parts) == 1 else np.hstack(parts)
        for seat in range(live):
            own = masks[seat * self._sides : (seat + 1) * self._sides]
            if ups:
                own[-1] = 0
            elif len(own) == 2 and own[1, 0] and not example.places[2 * seat + 1].known:  # It has no parentheses.
                own[:] = own[0] | own[1], np.zeros_like(own[1])
        held = (2 * seat + side for seat in range(live) for side in sides)
        ordered = (place for seat in range(live) for place in example.places_of(seat)[2:])
        places = (*held, *example.shared_places, *ordered, None)
        return Spots(example, places, masks, self._sides, sources, live == len(example.names), self.origins)

    def _with_triggers(self, piles: Piles) -> Piles:
        """With a further pile of the cards in each that bring extra ones, since those change what is to come."""
        if not (extra_for := rules_of(self._game).sizes.extra_for):
            return piles
        return piles._replace(masks=np.vstack([piles.masks, piles.masks[: self._deals.piles] & np.uint64(extra_for)]))

    def _as_typed(self, piles: Piles, row: int) -> tuple[list[str], list[tuple[int, ...]]]:
        """The text of each seat and board, and of the dead cards, in one row; and the counts that give its shape."""
        rules, ups, dead = rules_of(self._game), self._order.ups, self._deals.piles - 1
        masks = piles.masks[:, row].tolist()
        unknown = [0] * len(masks) if piles.unknown is None else piles.unknown[:, row].tolist()
        cards = [(*ids_of(mask), *[UNKNOWN] * hidden) for mask, hidden in zip(masks, unknown, strict=True)]
        texts, owners = [], []
        for seat in range(self.seats):
            own = range(seat * piles.sides, (seat + 1) * piles.sides)
            ordered = range(dead + 1 + seat * ups, dead + 1 + (seat + 1) * ups)
            up = [card for pile in ordered or own[-1:] for card in cards[pile]]
            texts.append(typed_text(cards[own[0]] if len(own) == 2 else (), up))
            owners.append([*own, *ordered])
        texts += [*board_text(rules, cards[piles.held : dead]).split("/"), cards_text(cards[dead])]
        owners += [[pile] for pile in range(piles.held, dead + 1)]
        counts = [
            (len(held), hidden, (mask & rules.sizes.extra_for).bit_count())
            for held, hidden, mask in zip(cards, unknown, masks, strict=True)
        ]
        return texts, [tuple(count for pile in own for count in counts[pile]) for own in owners]


def _with_equal_counts(piles: Piles, bad: Flags) -> Iterator[NDArray[np.int64]]:
    """The good rows, in groups that have the same number of cards in each pile."""
    counts = _alike.count_columns(piles.masks)
    if piles.unknown is not None:
        counts = np.vstack([counts, piles.unknown[piles.unknown.any(axis=1)]])
    good = np.flatnonzero(~bad) if bad.any() else np.arange(piles.rows)
    if len(good) < piles.rows:
        counts = counts.take(good, axis=1)
    if len(good) and (counts == counts[:, :1]).all():
        yield good
    elif len(good):
        groups, first_rows = _alike.number_alike(counts)
        order = groups.astype(np.min_scalar_type(len(first_rows))).argsort(kind="stable")
        yield from np.split(good[order], np.bincount(groups).cumsum()[:-1])


def typed_text(down: Sequence[int], up: Sequence[int]) -> str:
    return f"({cards_text(down)}) {cards_text(up)}" if down else cards_text(up)


def _refuse_range(game: Game, label: str, hand: object) -> None:
    """For a row of a column, which holds only cards."""
    if not isinstance(hand, str):
        return
    try:
        read_dealt(game, [(label, hand)])
    except CardError:
        read_player(game, label, hand)
        if hand != read_player(game, label, hand).cards:
            raise CardError(
                f"{label} has the range {shown(hand)} in one row: give a range once, as the seat's entry for all rows."
                " In a row, write an unknown hand as ??"
            ) from None
