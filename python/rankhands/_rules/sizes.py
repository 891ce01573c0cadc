"""How many cards lie where at a showdown."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rankhands._rules.zones import BOARD, FOREHEAD, UP, Boards, Holding


class Shape(NamedTuple):
    """How many cards each player holds, and how many are shared."""

    down: int
    up: int
    """Forehead cards too."""
    board: int
    """On each board."""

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
    """For each of a player's cards, in the order dealt, whether it is down. Discards are gone, a card that is shown
    counts as dealt up at that moment, and extra cards come after all of these."""
    boards: tuple[int, ...]
    """How many cards each board has: at the start, and after each street that adds some."""
    rivals_fill_board: bool = False
    """Whether each other player's card takes the place of a shared one, as in Punjab."""
    board_stands_for_rivals: bool = False
    """Whether the up cards of players who are not named may be given as the board, as in Rohr."""
    may_share_last: bool = False
    """Whether one shared card stands in for everybody's last when the deck runs short."""
    growth: Growth | None = None
    earlier_rounds: tuple[int, ...] = ()
    """For each in-or-out before the last round, how many cards a player has then: their own, less extra ones, and the
    shared ones. So the size of the hands says which round it is, and `at_cards` gives the game as it stands there."""
    board_count: int = 1
    most_held: int = 0
    """The most cards that a player holds at once, less extra ones. It is more than `own` has if some are discarded."""
    extra_for: int = 0
    """The mask of the cards that each bring one more down card when they come up."""
    face_up: tuple[str, ...] = ()
    """The zones in which cards come face up, in order: `up` or `forehead` for a card each, or a board for one."""
    up_cards_tell_all: bool = True
    """Whether the up cards at the end say all that came up, and in which order. Not after a buy, or in no peek."""
    board_names: tuple[str, ...] = ()
    """One for each board, if the game names them."""

    def board_label(self, number: int) -> str:
        """What is written beside a board, numbered from 0: `board` for the only one, or else `board 1` or `top`."""
        if self.board_names:
            return self.board_names[number]
        return f"board {number + 1}" if self.board_count > 1 else "board"

    def board_in_words(self, number: int) -> str:
        """One of several, numbered from 0: `board 1`, or `the top board`."""
        return f"the {self.board_names[number]} board" if self.board_names else f"board {number + 1}"

    @property
    def judged_early(self) -> bool:
        """Whether hands are also compared before the last cards have come."""
        return bool(self.earlier_rounds)

    @property
    def most_extra(self) -> int:
        """The most extra cards that one player can be brought."""
        ups = self.own.count(False) if self.up_cards_tell_all and not self.growth else self.extra_for.bit_count()
        return min(ups, self.extra_for.bit_count())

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
        beyond = self.growth.is_down if self.growth else bool(self.extra_for)
        return (*self.own[:cards], *[beyond] * (cards - len(self.own)))

    def face_up_order(self, holdings: Sequence[Holding], boards: Boards) -> list[int]:
        """The cards that came face up, in order, given those of everyone who was dealt in, each in the order dealt.

        Up cards go round the table from the dealer's left, past any player who has no more. A forehead card is not
        face up. Cards beyond `face_up` come last: more up cards in Kenosha, and then a shared last card in stud.
        """
        longest = max((len(holding.up) for holding in holdings), default=0)
        beyond = [*[UP.name] * longest, *[BOARD.name] * len(boards.get(BOARD.name, ()))]
        order: list[int] = []
        dealt: Counter[str] = Counter()
        for zone in (*self.face_up, *beyond):
            pile = UP.name if zone == FOREHEAD.name else zone
            rows = [holding.up for holding in holdings] if pile == UP.name else [boards.get(zone, ())]
            if zone != FOREHEAD.name:
                order += [row[dealt[pile]] for row in rows if dealt[pile] < len(row)]
            dealt[pile] += 1
        return order
