"""Games in which it matters where a card lies: on which board, in which line, or how soon after a queen."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rankhands import _rows
from rankhands._arrays.columns import IdRows
from rankhands._base.errors import PokerError
from rankhands._base.ids import TEXTS
from rankhands._rules import FollowedWilds, Game, Holding, Rules, rules_of
from rankhands._rules.zones import UP

_Masks: TypeAlias = NDArray[np.uint64]

_PLACES: Final = len(TEXTS)
_LAST_PILE: Final = 255
"""That `ids_to_places` can be told of."""


def pile_at(rules: Rules, board: str, place: int) -> int:
    """The number, among `Rules.piles`, of the pile that holds a card of a board. One too many goes to its last."""
    piles = [(number, pile) for number, pile in enumerate(rules.piles) if pile.pile == board]
    return next((number for number, pile in piles if place in pile.places), piles[-1][0])


def check_order_tells(game: Game, remedy: str, *, has_board: bool = False) -> None:
    """Refuses a game in which the rank that follows the queen cannot be found from the cards."""
    rules = rules_of(game)
    is_lost = not rules.sizes.up_cards_tell_all or (has_board and rules.sizes.board_stands_for_rivals)
    if is_lost and rules.has(FollowedWilds) is not None:
        raise PokerError(f"the cards of {game.name} do not show in which order they came up: {remedy}")


class CardOrder:
    """Reads what the order of some ids says."""

    def __init__(self, rules: Rules, *, follower_is_stated: bool = False) -> None:
        self._rules = rules
        self._pile_of_place = bytes(pile_at(rules, board, place) for board in rules.boards for place in range(_PLACES))
        self.piles, self.boards = len(rules.piles), len(rules.boards)
        self.finds_follower = rules.has(FollowedWilds) is not None and not follower_is_stated
        sizes = rules.sizes
        ups = sizes.downs(sizes.growth.most if sizes.growth else len(sizes.own)).count(False)
        self.ups = ups + bool(sizes.growth) if self.finds_follower and UP in rules.zones else 0
        """How many up cards a seat may have, where their order matters."""

    @property
    def reads_boards(self) -> bool:
        """Whether the order of the shared cards matters."""
        return self.piles > 1

    @property
    def reads_hands(self) -> bool:
        """Whether the order of a seat's up cards matters."""
        return self.ups > 0

    def fill_piles(self, board: IdRows, masks: _Masks, unknown: NDArray[np.uint8] | None) -> None:
        """Parts the shared cards into `Rules.piles`."""
        masks[:] = 0
        _rows.ids_to_places(*board, 0, self._pile_of_place, False, masks, unknown)

    def fill_boards(self, board: IdRows, masks: _Masks) -> None:
        """Adds the known shared cards to a pile for each board."""
        piles = b"".join(bytes([number]) * _PLACES for number in range(self.boards))
        _rows.ids_to_places(*board, 0, piles, False, masks, np.zeros(masks.shape, np.uint8))

    def up_cards(self, hands: Sequence[IdRows], order: int) -> tuple[_Masks, NDArray[np.uint8]]:
        """By seat, up card and row: that card, and whether it is `??`.

        In a hand of ids, bit i of `order` says that card i is down.
        """
        shape = (len(hands), self.ups, len(hands[0].ids))
        cards, unknown = np.zeros(shape, np.uint64), np.zeros(shape, np.uint8)
        for seat, hand in enumerate(hands):
            _rows.ids_to_places(*hand, order, _one_each(range(self.ups)), True, cards[seat], unknown[seat])
        return cards, unknown

    def face_up(self, hands: Sequence[IdRows], order: int, piles: _Masks) -> _Masks:
        """`Piles.face_up`, given the shared cards' piles. `order` is as for `up_cards`."""
        ups = min(self.ups, max((hand.ids.shape[1] for hand in hands), default=0) or 1)
        count, of_piles, of_seats = _turns(self._rules, len(hands), ups)
        turns = np.zeros((count + 1, piles.shape[1]), np.uint64)
        turns[of_piles] = piles
        for hand, own in zip(hands, of_seats, strict=True):
            if count <= _LAST_PILE:
                _rows.ids_to_places(*hand, order, _one_each(own), True, turns, None)
            else:
                turns[own] = self.up_cards([hand], order)[0][0, :ups]
        turns = turns[:count]
        if len(turns) > _PLACES:  # Where hands grow, most turns may be empty. Each row's cards move to the front.
            turns = turns[turns.any(axis=1)]
        if len(turns) > _PLACES:
            turns = np.take_along_axis(turns, (turns == 0).argsort(axis=0, kind="stable")[:_PLACES], axis=0)
        return np.ascontiguousarray(turns)


def _one_each(piles: Sequence[int]) -> bytes:
    """The pile of each place, where each card has its own. One too many joins the last."""
    return bytes(piles).ljust(_PLACES, bytes(piles[-1:]))


@lru_cache(maxsize=64)
def _turns(rules: Rules, seats: int, ups: int) -> tuple[int, list[int], list[list[int]]]:
    """How many turns there are, and that of each shared card and of each up card of each seat.

    The cards are numbered, the shared ones first, and `face_up_order` sorts those numbers as it would cards. A
    forehead card never comes face up, and gets the turn after the last.
    """
    shared = len(rules.piles)
    boards = {board: [card for card, pile in enumerate(rules.piles) if pile.pile == board] for board in rules.boards}
    holdings = [Holding((), range(shared + seat * ups, shared + (seat + 1) * ups)) for seat in range(seats)]
    turn_of = {card: turn for turn, card in enumerate(rules.sizes.face_up_order(holdings, boards))}
    of_seats = [[turn_of.get(card, len(turn_of)) for card in up] for _, up in holdings]
    return len(turn_of), [turn_of[card] for card in range(shared)], of_seats
