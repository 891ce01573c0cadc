"""`score_many`. Hands that have no board and no game go straight to the kernels."""

import numpy as np
from numpy.typing import NDArray

from rankhands._arrays.columns import each_slice
from rankhands._arrays.hands import LoneHands
from rankhands._base.errors import PokerError
from rankhands._base.parallel import thread_count
from rankhands._cards import WildLike
from rankhands._core import UNSTATED_RANKING
from rankhands._hands import many
from rankhands._hands.many import HandsLike
from rankhands._rules import GameLike


def score_many(
    hands: HandsLike,
    ranking: str = UNSTATED_RANKING,
    wild: WildLike = None,
    out: NDArray[np.uint32] | None = None,
    threads: int | None = None,
    *,
    board: HandsLike | None = None,
    game: GameLike | None = None,
) -> NDArray[np.uint32]:
    """The score of each hand, as `score` gives it.

    `hands` is an `(n, k)` array of ids, an `(n,)` uint64 array of masks, or a list or column of hands. `board` is the
    same, or one text for all rows. With `game`, each hand is made by that game's rules, for the first part of its pot.
    Every row is checked, and the first bad one raises a `PokerError`; `out`, if given, is then only partly filled.
    """
    if board is None and game is None:
        return many.score_many(hands, ranking, wild, out, threads)
    lone = LoneHands(hands, ranking, wild, board, game)
    rows = lone.deals.rows
    scores = np.empty(rows, np.uint32) if out is None else many.checked_out(out, rows, hands)
    if out is not None and isinstance(board, np.ndarray) and np.shares_memory(out, board):
        raise PokerError("out shares memory with board, which the scores would overwrite")

    def score_slice(start: int, stop: int) -> None:
        for rules, piles, places in lone.read(start, stop):
            found = np.empty(piles.rows, np.uint32)
            piles.judge(rules).score(piles, found)
            scores[start:stop][places] = found

    each_slice(score_slice, rows, lone.deals.slice_rows, thread_count(threads))
    return scores
