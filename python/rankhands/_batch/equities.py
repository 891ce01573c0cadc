"""`batch --equity`: each hand's share of the pot for a chunk of rows, from the work behind `equity_many`."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rankhands._arrays.columns import read_texts
from rankhands._arrays.forms import to_text
from rankhands._arrays.order import CardOrder
from rankhands._arrays.piles import Flags, Piles
from rankhands._arrays.seating import dealt_order
from rankhands._base.errors import PokerError
from rankhands._base.parallel import Runner
from rankhands._batch.cells import CellReader, ChunkCards
from rankhands._batch.results import Coded, free_prefix
from rankhands._batch.sheet import Chunk
from rankhands._cards import HandLike, read_cards
from rankhands._columns import Texts
from rankhands._equity.effort import Effort, solve
from rankhands._equity.players import read_player, spots_by_run
from rankhands._equity.row_batches import solve_seated
from rankhands._equity.seats import SeatedRows, typed_text
from rankhands._equity.spot import sides_of
from rankhands._hands.columns import Chunks
from rankhands._rules import Game, rules_of
from rankhands._showdown.validator import as_written, check_table_size, read_dealt

_AGAINST = "--against"


class EquityRequest(NamedTuple):
    """What the user asked of the odds."""

    game: Game
    against: Sequence[str]
    """Hands or ranges that are in every row, besides the row's own."""
    effort: Effort
    executor: Executor | None


class Priced(NamedTuple):
    """What some rows come to."""

    columns: list[Coded]
    bad: Flags
    empty: Flags
    fault: str | None
    """Where the first bad row is, and what is wrong with it."""


class RowPricer:
    """Names the new columns, and fills them."""

    def __init__(
        self,
        reader: CellReader,
        request: EquityRequest,
        dead: str,
        seats: Sequence[str],
        taken: Sequence[str],
        threads: int | None,
        note: Callable[[str], None],
    ) -> None:
        """`dead` is the cards that are dead in every row, unless the layout has columns of them."""
        read_dealt(request.game, [("--dead", dead)])
        self._dead = dead
        if len(seats) == 1 and not request.against:
            note(f"each row has one hand, so it plays a random hand: {_AGAINST} names another rival")
            request = request._replace(against=["random"])
        self._reader, self._request, self._runner = reader, request, Runner(threads, request.executor)
        check_table_size(request.game, len(seats) + len(request.against))
        self._order = CardOrder(rules_of(request.game))
        self._keeps_order = self._order.reads_boards or self._order.finds_follower
        if self._keeps_order and (reader.layout.split > 1 or reader.layout.own):
            raise PokerError(f"equity in {request.game.name} needs each hand in its own columns: see --hand")
        if reader.layout.own:  # Its board is passed on as a mask, which holds one run.
            self._reader = reader._replace(runs_of=None)
        self._rivals = {}
        for number, typed in enumerate(request.against, 1):
            label = _AGAINST if len(request.against) == 1 else f"{_AGAINST} {number}"
            if not typed.strip():
                raise PokerError(f"{label} is empty: give a hand, a range or random")
            self._rivals[label] = read_player(request.game, label, typed)
            if self._rivals[label].note:
                note(self._rivals[label].note)
        afters = [f"_{seat}" for seat in seats] if len(seats) > 1 else [""]
        prefix = free_prefix([f"{kind}{after}" for after in afters for kind in ("equity", "stderr")], taken, note)
        self._names = [(f"{prefix}equity{after}", f"{prefix}stderr{after}") for after in afters]
        self.names = [name for pair in self._names for name in pair]

    def price(self, chunk: Chunk) -> Priced:
        """Every row of a chunk."""
        game, against, effort, _ = self._request
        rules = rules_of(game)
        cards = self._reader.read(chunk, sides_of(rules), dealt_order(rules), self._order)
        piles = cards.piles
        unread = cards.bad | piles.misdealt(game.deck)
        piles.clear(unread)
        *hands, board = self._columns_of(cards)
        dead = self._reader.dead_cards(chunk) if self._reader.layout.dead else self._dead
        seated = SeatedRows(game, [*hands, *against], board, dead)
        shapes, _ = seated.by_shape(1, without=unread)
        answers, is_exact = solve_seated(seated, shapes, effort, self._runner, must_deal=False)
        bad = answers.deals == 0
        for spots in shapes:
            chunk.notes.update({text: text for text in spots.example.notes if not text.startswith("seat ")})
        if not is_exact.all():
            chunk.notes["sampled"] = f"rows with a stderr above 0 were sampled: --seed {effort.seed} repeats them"
        is_live = piles.live & ~bad
        columns = [_coded(names, answers.rates[:2, :, seat], is_live[seat]) for seat, names in enumerate(self._names)]
        empty = chunk.empty() if bad.any() else np.zeros(chunk.rows, bool)
        faulty, fault = bad & ~empty, None
        if faulty.any():
            row = int(faulty.argmax())
            fault = (
                f"{chunk.place(row)}: {self._fault(chunk, cards, row, dead if isinstance(dead, str) else dead[row])}"
            )
        return Priced(columns, faulty, empty, fault)

    def _columns_of(self, cards: ChunkCards) -> list[Any]:
        """Each seat's hands and then the boards, as `equity_many` takes them. Masks are quickest, but have no order."""
        layout = self._reader.layout

        def in_order(texts: Texts, *, as_ids: bool) -> Any:
            if as_ids:
                return read_texts(Chunks([texts]), 0, len(texts)).ids
            return [texts[row] or "" for row in range(len(texts))]

        hands: list[Any] = (
            _hands_of(cards.piles)
            if not self._keeps_order
            else [in_order(texts, as_ids=layout.cells == "ids") for texts in cards.texts[: layout.seats]]
        )
        if layout.board and (self._keeps_order or self._reader.runs_of):
            return [*hands, in_order(cards.texts[-1], as_ids=not self._reader.parts_board(self._order.boards))]
        return [*hands, None if self._keeps_order else cards.piles.masks[-1]]

    def _fault(self, chunk: Chunk, cards: ChunkCards, row: int, dead: str) -> str:
        """What is wrong with a bad row, in the words of `equity`."""
        if row in chunk.faults:
            return chunk.faults[row]
        try:
            labels, typed, board = self._reader.one_row(chunk, cards, row, self._order.boards)
            order = dealt_order(rules_of(self._request.game))
            typed = [hand if isinstance(hand, str) else _in_order_dealt(hand, order) for hand in typed]
            players: dict[str, Any] = {label: hand for label, hand in zip(labels, typed, strict=True) if hand}
            for spot in spots_by_run(self._request.game, players | self._rivals, board, dead, None):
                solve(spot, self._request.effort, self._runner)
        except PokerError as error:
            return str(error)
        return "these cards could not have been dealt"


def _hands_of(piles: Piles) -> list[NDArray[Any]]:
    """A column for each seat: masks, or else text, which can say which cards are down."""
    held = piles.masks[: piles.held]
    if piles.sides == 1:
        return list(held)
    downs = [np.where(down, np.char.mod("(%s) ", to_text(down)), "") for down in held[::2]]
    return [np.char.add(down, to_text(up)) for down, up in zip(downs, held[1::2], strict=True)]


def _in_order_dealt(ids: HandLike, order: int) -> str:
    """Bit i of `order` says that card i is down."""
    return typed_text(*as_written(read_cards(ids)._replace(down=order)))


def _coded(names: Sequence[str], values: NDArray[np.float64], is_live: Flags) -> Coded:
    """A seat's equity and its error. As one complex number, the pairs can be told apart by `unique`."""
    pairs, codes = np.unique(values[0] + 1j * values[1], return_inverse=True)
    entries = list(zip(pairs.real.tolist(), pairs.imag.tolist(), strict=True))
    return Coded(names, 2, np.where(is_live, codes, -1).astype(np.int32), entries, None, "<f8", np.nan)
