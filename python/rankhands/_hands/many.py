"""Ranking many hands at once, on the vector kernels."""

from collections.abc import Callable, Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rankhands import _core
from rankhands._base.errors import PokerError, shown
from rankhands._base.ids import FULL_DECK, JOKERS
from rankhands._base.parallel import run_units, thread_count
from rankhands._cards import HandLike, WildLike
from rankhands._hands import kernel
from rankhands._hands.sources import THREAD_ROWS, HandSource, Rows, is_ready, source_of

HandsLike: TypeAlias = ArrayLike | Iterable[HandLike]

_ROWS_BETWEEN_INTERRUPTS = 1 << 23
_SCORE = np.dtype(np.uint32)


def score_many(
    hands: HandsLike,
    ranking: str = "high",
    wild: WildLike = None,
    out: NDArray[np.uint32] | None = None,
    threads: int | None = None,
) -> NDArray[np.uint32]:
    """The score of each hand, as `score` gives it.

    `hands` is an `(n, k)` array of ids, an `(n,)` uint64 array of masks, or a list or column of hands. Every row is
    checked, and the first bad one raises a `PokerError`; `out`, if given, is then only partly filled.
    """
    code, wild_cards = _core.rule_named(ranking, wild)
    chosen = kernel.current()
    if type(hands) is np.ndarray and is_ready(hands) and 0 < (count := len(hands)) < THREAD_ROWS:
        # There is nothing to convert or to share out, and finding that out below takes as long as 5,000 hands do.
        if threads is not None:
            thread_count(threads)
        scores = np.empty(count, _SCORE) if out is None else checked_out(out, count, hands)
        if out is None or scores.flags.carray:
            _core.score_rows(chosen, hands, code, wild_cards, scores, 0)
            return scores
    return _score_slices(hands, chosen, code, wild_cards, out, thread_count(threads))


def _score_slices(
    hands: HandsLike, chosen: int, code: int, wild_cards: int, out: NDArray[np.uint32] | None, threads: int
) -> NDArray[np.uint32]:
    source = source_of(hands, _core.deck(code))
    scores = np.empty(source.rows, _SCORE) if out is None else checked_out(out, source.rows, hands)
    in_place = out is None or scores.flags.carray

    def score_slice(rows: Rows, start: int, stop: int) -> None:
        results = scores[start:stop] if in_place else np.empty(stop - start, np.uint32)
        _core.score_rows(chosen, rows, code, wild_cards, results, start)
        if not in_place:
            scores[start:stop] = results

    _each_slice(source, score_slice, threads, copies=not in_place)
    return scores


def to_masks(hands: HandsLike) -> NDArray[np.uint64]:
    """One uint64 for each hand, with bit `suit * 16 + rank` set for each card: the quickest form to rank."""
    chosen = kernel.current()
    source = source_of(hands, FULL_DECK | JOKERS)
    masks = np.empty(source.rows, np.uint64)

    def convert_slice(rows: Rows, start: int, stop: int) -> None:
        if rows.ndim == 2:
            _core.masks_from_ids(chosen, rows, masks[start:stop], start)
        else:
            _core.score_rows(chosen, rows, 0, 0, np.empty(len(rows), np.uint32), start)  # Ranking checks them.
            masks[start:stop] = rows

    _each_slice(source, convert_slice, thread_count(None))
    return masks


def _each_slice(source: HandSource, work: Callable[[Rows, int, int], None], threads: int, copies: bool = True) -> None:
    rows, read, size, thread_rows, read_in_place = source
    threads = min(threads, rows // thread_rows) if thread_rows else 1
    if read_in_place and threads <= 1 and not copies:
        size = _ROWS_BETWEEN_INTERRUPTS
    if 0 < rows <= size:
        work(read(0, rows), 0, rows)
        return

    def run_slice(unit: int) -> None:
        start, stop = unit * size, min((unit + 1) * size, rows)
        work(read(start, stop), start, stop)

    run_units(run_slice, -(-rows // size), threads)


def checked_out(out: object, rows: int, hands: object) -> NDArray[np.uint32]:
    if not isinstance(out, np.ndarray):
        raise PokerError(f"out must be a NumPy array of uint32, not {shown(type(out).__name__)}")
    if out.dtype != _SCORE:
        raise PokerError(f"out must be an array of uint32, not of {out.dtype}")
    if out.shape != (rows,):
        raise PokerError(f"out must have shape ({rows},), one score a hand, not {out.shape}")
    if not out.flags.writeable:
        raise PokerError("out is read-only")
    if isinstance(hands, np.ndarray) and np.shares_memory(out, hands):
        raise PokerError("out shares memory with hands, which the scores would overwrite")
    return out
