"""Games in which it matters where a card lies: on which board, in which line, or how soon after a queen."""

from collections.abc import Sequence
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


def pile_at(rules: Rules, board: str, place: int) -> int:
    """The number, among `Rules.piles`, of the pile that holds a card of a board. One too many goes to its last."""
    piles = [(number, pile) for number, pile in enumerate(rules.piles) if pile.pile == board]
    return next((number for number, pile in piles if place in pile.places), piles[-1][0])


def check_order_tells(game: Game, remedy: str) -> None:
    """Refuses a game in which the rank that follows the queen cannot be found from the cards."""
    rules = rules_of(game)
    if rules.has(FollowedWilds) and not rules.sizes.up_cards_tell_all:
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

    def up_cards(self, hands: Sequence[IdRows], order: int) -> tuple[_Masks, NDArray[np.uint8]]:
        """By seat, up card and row: that card, and whether it is `??`. One too many joins a seat's last.

        In a hand of ids, bit i of `order` says that card i is down.
        """
        shape = (len(hands), self.ups, len(hands[0].ids))
        cards, unknown = np.zeros(shape, np.uint64), np.zeros(shape, np.uint8)
        pile_of_place = bytes(min(place, self.ups - 1) for place in range(_PLACES))
        for seat, hand in enumerate(hands):
            _rows.ids_to_places(*hand, order, pile_of_place, True, cards[seat], unknown[seat])
        return cards, unknown

    def face_up(self, hands: Sequence[IdRows], order: int, piles: _Masks) -> _Masks:
        """`Piles.face_up`. Each card has a mask, and `face_up_order` sorts the masks' numbers as it would cards."""
        rules = self._rules
        cards = [*piles, *(self.up_cards(hands, order)[0].reshape(-1, piles.shape[1]) if hands else ())]
        boards = {board: [row for row, pile in enumerate(rules.piles) if pile.pile == board] for board in rules.boards}
        firsts = [len(piles) + seat * self.ups for seat in range(len(hands))]
        holdings = [Holding((), range(first, first + self.ups)) for first in firsts]
        turns = np.array([cards[number] for number in rules.sizes.face_up_order(holdings, boards)])
        if len(turns) > _PLACES:  # Where hands grow, most turns are empty. Each row's cards move to the front.
            turns = np.take_along_axis(turns, (turns == 0).argsort(axis=0, kind="stable")[:_PLACES], axis=0)
        return np.ascontiguousarray(turns)
