"""Checking every row of some deals with the game's one validator, which is asked once about each set of counts."""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from rankhands import _rows
from rankhands._arrays.piles import Flags, Piles, sizes_of
from rankhands._arrays.seating import validate_row
from rankhands._base.errors import PokerError
from rankhands._hands import kernel
from rankhands._rules import Game, Rules, rules_of
from rankhands._rules.steps import BuyCard
from rankhands._showdown.validator import Count, validate_hand

_Counts: TypeAlias = tuple[Count, ...]

_MOST_REMEMBERED = 1 << 12


class _Ruling(NamedTuple):
    game: Game | None
    """As it stands with these cards. None if it could not have dealt them."""
    is_unscored: bool = False


class Checked(NamedTuple):
    """What was found in some rows. The bad ones have been emptied."""

    bad: Flags
    rounds: list[tuple[Game, Flags | None]]
    """Each state of the game that the good rows are in, with its rows; None for all. A game of rounds has several."""
    unscored: Flags | None
    """Rows that one player wins unopposed, with cards that make no hand on their own."""


class Checker:
    """Checks deals of one game. Threads may share it."""

    def __init__(self, game: Game, *, alone: bool) -> None:
        """With `alone`, a row is one hand to be scored, and not a showdown."""
        self._game, self._alone, self.rules = game, alone, rules_of(game)
        self._rulings: dict[tuple[_Counts, _Counts], _Ruling] = {}

    def check(self, piles: Piles) -> Checked:
        """Every row, of which there is at least one."""
        bad = piles.misdealt(self._game.deck)
        groups, first_rows = np.empty((2, piles.rows), np.int32)
        found = _rows.group_by_counts(kernel.current(), piles, groups, first_rows)
        counted = list(_counts_in(self.rules, piles, first_rows[:found].tolist()))
        rulings = [self._ruling(*counts) for counts in counted]

        def rows_where(by_group: list[bool]) -> Flags | None:
            return np.array(by_group).take(groups) if any(by_group) else None

        if (miscounted := rows_where([ruling.game is None for ruling in rulings])) is not None:
            bad |= miscounted
        sizes = self.rules.sizes
        has_extras = sizes.extra_for and any(hand.cards > len(sizes.own) for hands, _ in counted for hand in hands)
        if has_extras and not sizes.growth and not self.rules.has(BuyCard):
            bad |= self._with_unbrought_cards(piles)
        if sizes.board_stands_for_rivals and piles.face_up is not None and not piles.follower_is_stated:
            bad |= piles.masks[piles.held] != 0  # Those are up cards, whose order is lost.
        if bad.any():
            piles.clear(bad)
        games = list({id(ruling.game): ruling.game for ruling in rulings if ruling.game}.values()) or [self._game]
        if len(games) == 1:
            rounds: list[tuple[Game, Flags | None]] = [(games[0], None)]
        else:
            rounds = [(game, rows_where([ruling.game is game for ruling in rulings])) for game in games]
        return Checked(bad, rounds, rows_where([ruling.is_unscored for ruling in rulings]))

    def _with_unbrought_cards(self, piles: Piles) -> Flags:
        """The rows in which a hand has more extra cards than its up cards bring, which counts do not show."""
        sizes, held = self.rules.sizes, piles.masks[: piles.held]
        down, up = held[0::2], held[1::2]
        brought = sizes_of(up & np.uint64(sizes.extra_for))
        too_long = (sizes_of(down | up) > brought + len(sizes.own)) & (up != 0)
        bad = np.asarray(too_long.any(axis=0))
        return bad & (piles.live.sum(axis=0) > 1) if bad.any() and not self._alone else bad

    def _ruling(self, hands: _Counts, boards: _Counts) -> _Ruling:
        ruling = self._rulings.get((hands, boards))
        if ruling is None:
            ruling = self._rule_on(hands, boards)
            if len(self._rulings) < _MOST_REMEMBERED:
                self._rulings[hands, boards] = ruling
        return ruling

    def _rule_on(self, hands: _Counts, boards: _Counts) -> _Ruling:
        live = [hand for hand in hands if hand.cards]
        try:
            if self._alone:
                return _Ruling(validate_hand(self._game, "", hands[0], boards).game)
            game = validate_row(self._game, list(map(str, range(len(hands)))), hands, boards).game
        except PokerError:
            return _Ruling(None)
        try:
            if len(live) == 1:
                validate_hand(self._game, "", live[0], boards)
        except PokerError:
            return _Ruling(game, is_unscored=True)
        return _Ruling(game)


def _counts_in(rules: Rules, piles: Piles, rows: list[int]) -> Iterator[tuple[_Counts, _Counts]]:
    """For each of these rows, the counts of its seats, sorted, and of its boards."""
    numbered = list(enumerate(rules.piles, piles.held))
    of_boards = [[at for at, pile in numbered if pile.pile == board] for board in rules.boards]
    masks = piles.masks[:, rows].T
    unknown = np.zeros(masks.shape, np.uint8) if piles.unknown is None else piles.unknown[:, rows].T
    for cards, hidden in zip(masks.tolist(), unknown.tolist(), strict=True):
        sizes = [mask.bit_count() + more for mask, more in zip(cards, hidden, strict=True)]
        if piles.sides == 2:
            hands = [Count(*sizes[at : at + 2], *hidden[at : at + 2]) for at in range(0, piles.held, 2)]
        else:
            hands = [Count(up=sizes[at], unknown_up=hidden[at]) for at in range(piles.held)]
        boards = [Count(up=sum(sizes[at] for at in own), unknown_up=sum(hidden[at] for at in own)) for own in of_boards]
        yield tuple(sorted(hands)), tuple(boards)
