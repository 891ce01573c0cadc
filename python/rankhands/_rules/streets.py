"""The deal of a game, written as `ddu | u | u | u | d |`, and the streets that it stands for."""

import re
from dataclasses import dataclass
from typing import Final, Literal

from rankhands._base.errors import PokerError, shown

Opener = Literal["left", "dealer", "showing", "blinds", "bring-in"]
"""Who opens a betting round: the dealer's left, the dealer, the best hand showing by the game's own ranking, the
seat after the last blind or straddle, or the worst card showing, with a forced bet."""

LETTERS: Final = {
    "d": "a card down",
    "u": "a card up",
    "b": "a shared card",
    "f": "a card on the forehead",
    "p": "an up card picked from the middle",
    "x": "a draw",
}
MAX_CARDS: Final = 26
"""The most cards that one hand is made from."""
_MAX_LENGTH: Final = 200


@dataclass(frozen=True)
class Street:
    """Some cards, and the betting round that follows them."""

    cards: str
    """One of `LETTERS` for each step, in the order of dealing. A `p` or an `x` stands alone."""
    bet: bool
    """Whether a betting round follows."""
    opener: Opener = "left"
    big_bet: bool = False
    """Whether a limit game bets the larger of its stakes here."""

    @property
    def down(self) -> int:
        """Down cards for each player."""
        return self.cards.count("d")

    @property
    def up(self) -> int:
        """Up cards for each player, dealt or picked."""
        return self.cards.count("u") + self.cards.count("p")

    @property
    def forehead(self) -> int:
        """Cards for each player that everyone else sees."""
        return self.cards.count("f")

    @property
    def board(self) -> int:
        """Shared cards."""
        return self.cards.count("b")

    @property
    def pick(self) -> bool:
        """Whether the players pick their up cards from the middle, the lowest hand showing first."""
        return self.cards == "p"

    @property
    def draw(self) -> bool:
        """Whether the players discard down cards and draw as many."""
        return self.cards == "x"


def read_deal(deal: str) -> tuple[Street, ...]:
    """The streets of a deal. `|` ends a street with a betting round, and `/` ends one without."""
    if len(deal) > _MAX_LENGTH:
        raise PokerError(f"the deal is longer than {_MAX_LENGTH} characters")
    steps = "".join(deal.lower().split())
    for step in steps:
        if step not in LETTERS and step not in "|/":
            legend = ", ".join(f"{letter} ({meaning})" for letter, meaning in LETTERS.items())
            raise PokerError(f"the deal {shown(deal)} has {shown(step)}: write {legend}, | (a betting round) or /")
    if not steps or re.search(r"(^|[|/])[|/]", steps):
        raise PokerError(f"the deal {shown(deal)} has a street with no cards")
    streets = tuple(Street(cards, end == "|") for cards, end in re.findall(r"([a-z]+)([|/]?)", steps))
    for street in streets:
        if len(street.cards) > 1 and {"p", "x"} & set(street.cards):
            raise PokerError(f"the deal has {shown(street.cards)}, but a pick (p) or a draw (x) is a street of its own")
    return streets


def deal_text(streets: tuple[Street, ...]) -> str:
    """The deal that `read_deal` turns into these streets."""
    return " ".join(f"{street.cards} {'|' if street.bet else '/'}" for street in streets).removesuffix(" /")
