"""Zones: the piles in which cards lie. Steps put cards into them, and wild rules and contests read them."""

from collections.abc import Mapping, Sequence
from typing import Final, Literal, NamedTuple, TypeAlias

from rankhands._base.ids import BITS
from rankhands._tuples import make_quickly


class Zone(NamedTuple):
    """A named pile. Its cards keep the order in which they came."""

    name: str
    owner: Literal["player", "table"]
    """Each player has a pile of a player's zone. The table has one of each of its own."""
    seen_by: Literal["everybody", "owner", "others", "nobody"]

    @property
    def is_down(self) -> bool:
        """Whether a player's cards here count as down cards. The others count as up."""
        return self.seen_by in ("owner", "nobody")


DOWN: Final = Zone("down", "player", "owner")
UNSEEN: Final = Zone("down", "player", "nobody")
"""The down cards of no peek."""
UP: Final = Zone("up", "player", "everybody")
FOREHEAD: Final = Zone("forehead", "player", "others")
BOARD: Final = Zone("board", "table", "everybody")


def board_zones(count: int) -> tuple[Zone, ...]:
    """The zones of this many boards: `board`, `board 2` and so on."""
    return (BOARD, *(BOARD._replace(name=f"board {number}") for number in range(2, count + 1)))


class Source(NamedTuple):
    """Some cards, named from one player's seat: `Source("rivals", "up")` is every other player's up cards."""

    whose: Literal["own", "rivals", "table"]
    pile: str
    """`down` or `up` for players, and a zone's name for the table."""
    places: tuple[int, ...] = ()
    """Of a zone of the table's, just the cards in these places, from 0 in the order dealt. Empty for all of them."""


Sources: TypeAlias = tuple[Source, ...]

OWN_DOWN: Final = Source("own", "down")
OWN_UP: Final = Source("own", "up")
OWN: Final = (OWN_DOWN, OWN_UP)
RIVALS_UP: Final = Source("rivals", "up")
"""Folded players' too."""
SHARED: Final = Source("table", BOARD.name)


class Holding(NamedTuple):
    """One seat's cards, as ids. A forehead card counts as up."""

    down: Sequence[int]
    up: Sequence[int] = ()


make_quickly(Holding)


Boards: TypeAlias = Mapping[str, Sequence[int]]
"""The ids in each of the table's zones, by its name. A zone that is left out is empty."""


_BITS: Final = BITS


def quick_mask(cards: Sequence[int]) -> int:
    """`mask_of` for compiled modules, which call it at a fifth of the cost. It takes no NumPy integers."""
    mask = 0
    for card in tuple(cards):  # Most are tuples already, and a loop over one needs no iterator.
        mask |= _BITS[card]
    return mask


class Tableau:
    """The known cards of one deal, ready to be asked for by source."""

    def __init__(self, holdings: Sequence[Holding], boards: Boards, follows: int | None = None) -> None:
        """`follows` is the rank, from 0 for the deuce, that `FollowedWilds` makes wild in this deal, if any."""
        self.holdings, self.boards, self.follows = holdings, boards, follows
        self._masks = {name: quick_mask(cards) for name, cards in boards.items()}

    def mask(self, seat: int, sources: Sources) -> int:
        """The cards that these sources hold for this seat."""
        mask = 0
        for whose, pile, places in sources:
            if whose == "own":
                holding = self.holdings[seat]
                mask |= quick_mask(holding.down if pile == "down" else holding.up)
            elif places:
                mask |= quick_mask([card for place, card in enumerate(self.boards.get(pile, ())) if place in places])
            elif whose == "table":
                mask |= self._masks.get(pile, 0)
            else:
                for rival, holding in enumerate(self.holdings):
                    if rival != seat:
                        mask |= quick_mask(getattr(holding, pile))
        return mask
