"""How many cards lie where at a showdown."""

from dataclasses import dataclass
from typing import NamedTuple


class Shape(NamedTuple):
    """How many cards each player holds, and how many are shared."""

    down: int
    up: int
    """Forehead cards too."""
    board: int

    @property
    def own(self) -> int:
        """All of one player's cards."""
        return self.down + self.up


class Growth(NamedTuple):
    """Hands that grow a card at a time until somebody stops them, as in Kenosha."""

    is_down: bool
    """Whether the cards that keep coming are down cards."""
    most: int
    """The most cards that a hand can reach."""
    settled: bool
    """Whether the option `cards` has said where they stopped."""
    caller_is_short: bool
    """Whether the player who stopped them may have one card fewer than the others."""


@dataclass(frozen=True)
class Sizes:
    """The cards that a game's steps deal, counted."""

    own: tuple[bool, ...]
    """For each of a player's cards, in the order dealt, whether it is down."""
    boards: tuple[int, ...]
    """How many cards are shared: at the start, and after each street that adds some."""
    rivals_fill_board: bool = False
    """Whether each other player's card takes the place of a shared one, as in Punjab."""
    board_stands_for_rivals: bool = False
    """Whether the up cards of players who are not named may be given as the board, as in Rohr."""
    may_share_last: bool = False
    """Whether one shared card stands in for everybody's last when the deck runs short."""
    growth: Growth | None = None
    judged_early: bool = False
    """Whether there is a showdown after each card, so that the size of the hands says which it is."""

    def shape_at(self, seats: int) -> Shape:
        """The cards at a table of this size. Hands that grow are at their smallest, and early showdowns are past."""
        board = self.boards[-1] - (seats - 1) if self.rivals_fill_board else self.boards[-1]
        return Shape(sum(self.own), len(self.own) - sum(self.own), board)

    @property
    def sharing_last(self) -> Shape:
        """The cards when the deck has run short."""
        dealt = self.own[:-1]
        return Shape(sum(dealt), len(dealt) - sum(dealt), 1)

    def downs(self, cards: int) -> tuple[bool, ...]:
        """For a hand of this many cards in the order dealt, whether each is down."""
        beyond = self.growth.is_down if self.growth else False
        return (*self.own[:cards], *[beyond] * (cards - len(self.own)))
