"""Many hands, each on its own with its board, for `score_many` and `best_five`."""

from collections.abc import Iterator

import numpy as np

from rankhands._arrays.columns import Column
from rankhands._arrays.counts import Checker
from rankhands._arrays.faults import check_deal, refuse_first
from rankhands._arrays.order import CardOrder
from rankhands._arrays.piles import Deals, Flags, Piles
from rankhands._arrays.seating import HAND_LABEL, any_cards, dealt_order, sides_in
from rankhands._arrays.showdowns import board_columns
from rankhands._arrays.single import game_with
from rankhands._arrays.verdicts import turned_only
from rankhands._cards import WildLike
from rankhands._hands import read_rule, score
from rankhands._hands.many import HandsLike
from rankhands._rules import GameLike, Rules, rules_of


class LoneHands:
    """Reads and checks them a slice at a time."""

    def __init__(
        self, hands: HandsLike, ranking: str, wild: WildLike, board: HandsLike | None, game: GameLike | None
    ) -> None:
        if game is None:
            self._ranking, wild_cards = read_rule(ranking, wild)
            self._game, self._checker, self._rules = None, None, any_cards(self._ranking, wild_cards)
        else:
            self._game = game_with(game, ranking, wild)
            self._checker, self._rules = Checker(self._game, alone=True), rules_of(self._game)
        self._has_board = board is not None
        label = HAND_LABEL if self._has_board or self._game else ""
        column = Column(label, hands, order=dealt_order(self._rules), may_be_one=not isinstance(board, str | None))
        self.deals = Deals([column], board_columns(self._rules, board), sides_in(self._rules), CardOrder(self._rules))

    def read(self, start: int, stop: int) -> Iterator[tuple[Rules, Piles, slice | Flags]]:
        """These rows, in groups that are judged alike, each with its places among them. Raises for a bad row."""
        piles = self.deals.read(start, stop)
        if self._checker is None:
            bad = piles.misdealt(self._rules.deck) | ~piles.masks.any(axis=0)
            refuse_first(bad if piles.unknown is None else bad | piles.unknown.any(axis=0), start, self._check_row)
            yield self._rules, piles, slice(None)
            return
        bad, rounds, _ = self._checker.check(piles)
        refuse_first(np.asarray(bad), start, self._check_row)
        for game, rows in rounds:
            rules, chosen = rules_of(game), piles if rows is None else piles.only(rows)
            chosen = chosen.in_round(self._rules, rules)
            places = slice(None) if rows is None else rows
            yield rules, turned_only(chosen) if rules.turned_cards_decide else chosen, places

    def _check_row(self, row: int) -> None:
        hand, board = self.deals.seats[0].hand(row), self.deals.boards[0].hand(row)
        if self._game is None:
            score(hand, self._ranking.name, board=board if self._has_board else None)
        else:
            check_deal(
                self._game, [HAND_LABEL], [hand], board, alone=True, order=dealt_order(self._rules), takes_runs=False
            )
