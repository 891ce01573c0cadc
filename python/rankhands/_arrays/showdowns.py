"""`showdown_many`: who wins each of many deals."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rankhands._arrays.columns import Column, each_slice
from rankhands._arrays.counts import Checker
from rankhands._arrays.faults import check_deal, refuse_first
from rankhands._arrays.order import CardOrder, check_order_tells
from rankhands._arrays.piles import Deals
from rankhands._arrays.seating import dealt_order, sides_in
from rankhands._arrays.verdicts import Verdicts, judge_piles, part_names
from rankhands._arrays.words import Words
from rankhands._base.errors import PokerError, shown
from rankhands._base.parallel import thread_count
from rankhands._hands.many import HandsLike
from rankhands._rules import Game, GameLike, Rules, load_game, rules_of
from rankhands._showdown.validator import BOARD_LABEL, check_table_size

_FORMS = "give an (n, seats, k) array of ids, or a list with a column of hands for each seat"


@dataclass(frozen=True, eq=False)
class Showdowns:
    """Who wins each of many deals."""

    shares: NDArray[np.float64]
    """By row and seat: the seat's share of one pot. They are all 0 where the pot stays, and short of 1 where a
    part is carried."""
    scores: NDArray[np.uint32]
    """By row, seat and part. A seat that sits out has 0, and so has one with no hand for a part."""
    parts: tuple[str, ...]
    """The names of the parts of the pot, such as `("high", "low")`. With the option `runs` they come again for each
    later run, as `run 2 high`, and have no scores in a row that lacks that run."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Showdowns):
            return NotImplemented
        same_arrays = np.array_equal(self.shares, other.shares) and np.array_equal(self.scores, other.scores)
        return same_arrays and self.parts == other.parts


def showdown_many(
    game: GameLike,
    players: ArrayLike | Sequence[HandsLike],
    board: HandsLike | None = None,
    *,
    declared: ArrayLike | Sequence[ArrayLike | None] | None = None,
    follows: ArrayLike | None = None,
    threads: int | None = None,
    **options: object,
) -> Showdowns:
    """Each seat's share of the pot in each of many deals, as `showdown` gives it.

    Every row is checked, and the first bad one raises a `PokerError` that names it and the seat, both from 0.

    Args:
        game: a name with any modifiers, the path of a TOML file, or a `Game`.
        players: an `(n, seats, k)` array of ids, or a list with an entry for each seat: hands in any form that
            `score_many` takes, or one text for all rows. Ids stand in the order dealt, which says which are down;
            text has its down cards in parentheses. An empty hand sits out.
        board: the shared cards of each row, or one text for all. A board may stop at any street. Several boards
            are parted by `/` in text, and follow one another in ids. So do several runs, where ids have only
            the new cards of each later one.
        declared: an `(n, seats)` array of `high`, `low` and `both`, or a list with a column or one word for each seat.
            A seat that sits out has `""` or None. Where nobody in a row declares, cards speak.
        follows: the rank that follows the queen, or `none`: a column, or one for all rows. Without it, the hands of a
            row are taken to be all that were dealt, with their up cards in order.
        threads: how many threads to use at most; by default, one for each core.
        options: game options, such as `jokers=2`.
    """
    chosen, most_threads = load_game(game, **options), thread_count(threads)
    rules = rules_of(chosen)
    if follows is None:
        check_order_tells(chosen, "say which rank follows, as in follows=7 or follows=none")
    order = CardOrder(rules, follower_is_stated=follows is not None)
    deals = Deals(seat_columns(chosen, players), board_columns(rules, board), sides_in(rules), order, runs_of=chosen)
    words = Words.read(chosen, deals.rows, len(deals.seats), declared, follows)
    checker, labels = Checker(chosen, alone=False), [column.label for column in deals.seats]
    parts, shares = part_names(chosen), np.empty((deals.rows, len(labels)))
    scores = np.empty((deals.rows, len(labels), len(parts)), np.uint32)

    def check_row(row: int) -> None:
        hands, shared = [column.hand(row) for column in deals.seats], deals.boards[0].hand(row)
        live = check_deal(chosen, labels, hands, shared, order=dealt_order(rules), follows=words.follows(row))
        words.check_row(row, labels, live)

    def judge_slice(start: int, stop: int) -> None:
        piles, bad = words.added_to(deals.read(start, stop), start)
        bad |= judge_piles(checker, piles, Verdicts(scores[start:stop], shares[start:stop], None))
        refuse_first(bad, start, check_row)

    each_slice(judge_slice, deals.rows, deals.slice_rows, most_threads)
    return Showdowns(shares, scores, parts)


def board_columns(rules: Rules, board: HandsLike | None) -> list[Column]:
    """The column of the `board` argument, which holds all of the game's boards."""
    return [Column(BOARD_LABEL, "" if board is None else board, may_be_one=True, boards=len(rules.boards))]


def seat_columns(game: Game, players: Any) -> list[Column]:
    if not isinstance(players, list | tuple):
        if not hasattr(players, "__array__"):
            raise PokerError(f"players is {shown(players)}: {_FORMS}")
        players = np.asanyarray(players)
        if players.ndim != 3:
            raise PokerError(f"players has shape {players.shape}: {_FORMS}")
        players = players.swapaxes(0, 1)
    if len(players) == 0:
        raise PokerError(f"there are no players: {_FORMS}")
    check_table_size(game, len(players))
    order = dealt_order(rules_of(game))
    columns = [Column(f"seat {seat}", hands, order=order, may_be_one=True) for seat, hands in enumerate(players)]
    for column in columns:
        if order and column.has_masks:
            raise PokerError(
                f"{game.name} needs to know which of {column.label}'s cards are down, and a mask cannot say:"
                " give ids in the order dealt, or text with parentheses"
            )
    return columns
