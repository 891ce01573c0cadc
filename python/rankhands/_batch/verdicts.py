"""Scores and winners for a chunk of rows."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rankhands._base.ids import ids_of
from rankhands._batch.cells import Dealer, Dealt, Masks
from rankhands._batch.sheet import Chunk
from rankhands._hands import Ranking
from rankhands._hands.many import score_many
from rankhands._rules import BOARD, Game, Holding, Part, rules_of, shape_at
from rankhands._showdown import Layer, Position, judge, settle

Scores = NDArray[np.uint32]


class Judged(NamedTuple):
    """What some rows come to. The values of a bad row mean nothing."""

    scores: Scores
    """By part of the pot, seat and row."""
    seated: NDArray[np.bool_]
    """By seat and row: whether there is a score."""
    winners: Masks
    """By part and row, with a bit for each seat that wins it. Left at 0 where there is only one hand."""
    bad: NDArray[np.bool_]
    empty: NDArray[np.bool_]
    fault: str | None
    """Where the first bad row is, and what is wrong with it."""


class Judge:
    """Ranks hands by a ranking and its wilds, or by a game."""

    def __init__(self, dealer: Dealer, wild: int) -> None:
        self._dealer, self._game = dealer, dealer.game
        self._wild = ids_of(wild)
        self.parts = (Part("hand", dealer.ranking),) if self._game is None else self._game.parts

    def judge(self, chunk: Chunk) -> Judged:
        """Every row of a chunk."""
        dealt, game = self._dealer.deal(chunk), self._game
        bad, seats = dealt.bad, len(dealt.hands)
        empty = chunk.empty() if bad.any() else np.zeros(chunk.rows, bool)
        scores = np.zeros((len(self.parts), seats, chunk.rows), np.uint32)
        winners = np.zeros((len(self.parts), chunk.rows), np.uint64)
        if game and (game.harem or game.mutany or game.use in ("others", "table") or not self.parts[-1].ranking):
            self._judge_each(game, chunk, dealt, scores, winners)
        else:
            self._judge_all(dealt, scores, winners)
        seated = (dealt.hands != 0) & ~bad
        bad, fault = bad & ~empty, None
        if bad.any():
            row = int(bad.argmax())
            fault = f"{chunk.place(row)}: {self._dealer.fault(chunk, dealt, row)}"
        return Judged(scores, seated, winners, bad, empty, fault)

    def _judge_all(self, dealt: Dealt, scores: Scores, winners: Masks) -> None:
        """Games in which the best score wins, on the vector kernels."""
        seated = (dealt.hands != 0) & ~dealt.bad
        for part, by_seat, won in zip(self.parts, scores, winners, strict=True):
            assert part.ranking is not None
            for hands, here, out in zip(dealt.hands, seated, by_seat, strict=True):
                rows = slice(None) if here.all() else here
                out[rows] = self._best(hands[rows], dealt.board[rows], part.ranking)
            if len(by_seat) > 1:
                best = by_seat.max(axis=0)
                wins = (by_seat == best) & seated & ((best > 0) | (part is self.parts[0]))
                for seat, rows_won in enumerate(wins):
                    won |= rows_won.astype(np.uint64) << np.uint64(seat)

    def _best(self, own: Masks, board: Masks, ranking: Ranking) -> Scores:
        if self._game is None or self._game.exactly is None:
            return score_many(own | board, ranking.name, self._wild, threads=1)
        best, (from_own, from_board) = np.zeros(len(own), np.uint32), self._game.exactly
        shared = list(_subsets(board, from_board))
        for mine in _subsets(own, from_own):
            for theirs in shared:
                np.maximum(best, score_many(mine | theirs, ranking.name, self._wild, threads=1), out=best)
        return best

    def _judge_each(self, game: Game, chunk: Chunk, dealt: Dealt, scores: Scores, winners: Masks) -> None:
        """Other games, a row at a time, as `showdown` does."""
        shape, apart = shape_at(game, max(len(dealt.hands), game.min_seats)), rules_of(game).down_cards_matter
        for row in np.flatnonzero(~dealt.bad).tolist():
            holdings, board = self._dealer.holdings(dealt, row)
            live = tuple(seat for seat, (down, up) in enumerate(holdings) if down or up)
            down = shape.down - (game.streets[-1].down if board and not shape.board and game.use == "any" else 0)
            counts = {len(holdings[seat].down) for seat in live}
            if not apart:
                holdings = [Holding(down + up) if shape.down else Holding((), down + up) for down, up in holdings]  # type: ignore[operator]
            elif (0 in counts and down) or (counts != {down} and game.mechanism != "kenosha"):
                chunk.faults[row] = f"{game.name} needs each hand's {down} down cards in parentheses, as in (Ah Kd) 7c"
                dealt.bad[row] = True
                continue
            strengths = judge(Position(game, self._dealer.seats, holdings, live, {BOARD.name: board}))
            for seat, strength in strengths.items():
                scores[:, seat, row] = strength.scores
            for cut in settle(game, [Layer(0, live)], strengths).pots[0].cuts if len(live) > 1 else ():
                winners[cut.part, row] |= np.uint64(sum(1 << seat for seat in cut.seats))


def _subsets(masks: Masks, size: int) -> Iterator[Masks]:
    """Every choice of `size` cards from each mask. A mask with fewer cards than others repeats its first choice."""
    cards, left = [], masks
    while left.any():
        cards.append(left & (~left + np.uint64(1)))
        left = left ^ cards[-1]
    first = None
    for chosen in combinations(cards, size):
        subset = sum(chosen, np.zeros_like(masks))
        first = subset if first is None else first
        yield np.where(chosen[-1] != 0, subset, first) if chosen else subset
