"""Boards that were run more than once, as whole boards for each run. `_showdown/boards.py` says how they are given."""

from collections.abc import Callable
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rankhands import _rows
from rankhands._arrays.columns import BoardText, IdRows
from rankhands._base.ids import JOKER_IDS, PAD, UNKNOWN
from rankhands._rules import Game, rules_of
from rankhands._showdown.boards import cards_kept, new_ids_in_a_run

_Ids: TypeAlias = NDArray[np.uint8]

_UNREADABLE: Final = 253
"""`RH_UNREADABLE`, which makes its row a bad one."""
_REFUSED: Final = -1


class RunIds(NamedTuple):
    """One of the runs after the first."""

    rows: NDArray[np.bool_]
    """Which rows have it. The rest is for just those."""
    boards: IdRows
    """Whole, with the cards that were already out."""
    new: IdRows
    """The same, with padding in the place of those cards."""


def read_runs(game: Game, read: Callable[[BoardText], IdRows]) -> tuple[IdRows, list[RunIds]]:
    """The first run of every row, and the later runs. A row whose runs make no sense gets an id that is no card's.

    `read` gives a part of each text. Ids have no runs to it: it gives them all as the first.
    """
    sizes = rules_of(game).sizes
    boards, size = sizes.board_count, sizes.boards[-1]
    given, down = read(BoardText(boards, 0, boards * size))
    first = _packed(given, boards * size)
    # Later boards are read one at a time, since one may be given whole and the next as its new cards.
    *others, one_too_many = (
        _packed(read(BoardText(1, number, size)).ids, size)[:, :size]
        for number in range(boards, game.runs * boards + 1)
    )
    later = [np.stack(others[start : start + boards], axis=1) for start in range(0, len(others), boards)]
    _move_later_ids(game, first, later)

    bad = one_too_many[:, 0] != PAD
    runs: list[RunIds] = []
    kept_by_second = np.zeros(len(first), np.int8)
    for ids in later:
        rows = (ids[:, :, 0] != PAD).any(axis=1)
        if not rows.any():
            continue
        whole, new, kept = _whole_boards(game, first[rows], ids[rows])
        if not runs:
            kept_by_second[rows] = kept[:, 0]
        bad[rows] |= ((kept == _REFUSED) | (kept != kept_by_second[rows, None])).any(axis=1)
        own_down = None if down is None else down[rows]
        runs.append(RunIds(rows, IdRows(whole, own_down), IdRows(new, own_down)))
    first[bad, 0] = _UNREADABLE
    return IdRows(first, down), runs


def _packed(ids: _Ids, least_width: int) -> _Ids:
    """A copy with all of the padding at the end."""
    packed = np.empty((len(ids), max(least_width, ids.shape[1])), np.uint8)
    _rows.write_ids(ids, packed)
    return packed


def _move_later_ids(game: Game, first: _Ids, later: list[_Ids]) -> None:
    """Where a row of ids goes on after its first run, moves the rest to the later runs: by row, board and place."""
    counts = np.count_nonzero(first != PAD, axis=1)
    for count in np.flatnonzero(np.bincount(counts)).tolist():
        if new := new_ids_in_a_run(game, count):
            rows, start = counts == count, count - new * len(later)
            for run, ids in enumerate(later):
                cards = first[rows, start + run * new : start + (run + 1) * new]
                ids[rows, :, : new // ids.shape[1]] = cards.reshape(len(cards), ids.shape[1], -1)
            first[rows, start:] = PAD


def _whole_boards(game: Game, first: _Ids, again: _Ids) -> tuple[_Ids, _Ids, NDArray[np.int8]]:
    """`RunIds.boards` and `RunIds.new`; and by row and board, how many cards were kept from the first run.

    After `Ks 9h 4h 2c 7d`, the run `3c 3d` is first moved to the end, as `- - - 3c 3d`. It keeps three cards, which
    then come from the first run.
    """
    sizes = rules_of(game).sizes
    boards, places = np.arange(sizes.board_count)[:, None], np.arange(sizes.boards[-1])
    size = np.minimum(np.count_nonzero(first != PAD, axis=1) // len(boards), len(places))[:, None]
    size_again = np.count_nonzero(again != PAD, axis=2)
    old = _taken(first[:, None, :], boards * size[:, None] + places, places < size[:, None])
    within = places - (size - size_again)[:, :, None]
    new = _taken(again, within, (within >= 0) & (places < size[:, None]))
    is_alike = (_one_joker(old) == _one_joker(new)) & (old < UNKNOWN)
    kept = _kept_table(game)[size, size_again, np.logical_and.accumulate(is_alike, axis=2).sum(axis=2)]
    is_kept = places < kept[:, :, None]
    whole = np.where(is_kept, old, new)
    if game.jokers > 1:  # Each text calls its first joker 52.
        is_first_joker = whole == JOKER_IDS[0]
        whole[is_first_joker & (is_first_joker.cumsum(axis=2) > 1)] = JOKER_IDS[1]
    # Boards of one size have as many new cards each, so without the padding they still follow one another.
    return whole.reshape(len(first), -1), np.where(is_kept, np.uint8(PAD), new).reshape(len(first), -1), kept


def _taken(ids: _Ids, places: NDArray[np.intp], is_card: NDArray[np.bool_]) -> _Ids:
    """The ids in these places of the last axis, and padding where there is no card."""
    cards = np.take_along_axis(ids, places.clip(0, ids.shape[2] - 1), axis=2)
    return np.where(is_card, cards, np.uint8(PAD))


def _one_joker(ids: _Ids) -> _Ids:
    return np.where(ids == JOKER_IDS[1], np.uint8(JOKER_IDS[0]), ids)


@lru_cache(maxsize=16)
def _kept_table(game: Game) -> NDArray[np.int8]:
    """`cards_kept`, for every value of its three counts."""
    table = np.empty([rules_of(game).sizes.boards[-1] + 1] * 3, np.int8)
    for counts in np.ndindex(table.shape):
        kept = cards_kept(game, *counts)
        table[counts] = _REFUSED if kept is None else kept
    return table
