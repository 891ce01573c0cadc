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
        self._ups = ups + bool(sizes.growth) if self.finds_follower else 0

    @property
    def reads_boards(self) -> bool:
        """Whether the order of the shared cards matters."""
        return self.piles > 1

    @property
    def reads_hands(self) -> bool:
        """Whether the order of a seat's up cards matters."""
        return self._ups > 0

    def fill_piles(self, board: IdRows, masks: _Masks, unknown: NDArray[np.uint8] | None) -> None:
        """Parts the shared cards into `Rules.piles`."""
        masks[:] = 0
        _rows.ids_to_places(*board, 0, self._pile_of_place, False, masks, unknown)

    def face_up(self, hands: Sequence[IdRows], order: int, piles: _Masks) -> _Masks:
        """`Piles.face_up`. In a hand of ids, bit i of `order` says that card i is down.

        Each up card gets a row of its own, as each shared card has already. `face_up_order` then puts the numbers of
        those rows in order, as it would the cards.
        """
        rules, ups = self._rules, self._ups
        cards = np.zeros((len(piles) + len(hands) * ups, piles.shape[1]), np.uint64)
        cards[: len(piles)] = piles
        boards = {board: [row for row, pile in enumerate(rules.piles) if pile.pile == board] for board in rules.boards}
        holdings, row_of_place = [], bytes(min(place, max(0, ups - 1)) for place in range(_PLACES))
        for seat, hand in enumerate(hands):
            first = len(piles) + seat * ups
            _rows.ids_to_places(*hand, order, row_of_place, True, cards[first : first + ups], None)
            holdings.append(Holding((), range(first, first + ups)))
        turns: _Masks = cards[rules.sizes.face_up_order(holdings, boards)]
        if len(turns) > _PLACES:  # Where hands grow, most turns are empty. Each row's cards move to the front.
            turns = np.take_along_axis(turns, (turns == 0).argsort(axis=0, kind="stable")[:_PLACES], axis=0)
        return np.ascontiguousarray(turns)
