"""Wild rules: each changes what is wild for one seat in one deal. A game applies its own in order.

A new rule is a class here, and a function in csrc/judge/.
"""

from dataclasses import dataclass
from typing import Final, NamedTuple, TypeAlias

from rankhands._base.ids import JOKERS
from rankhands._rules.zones import Sources, Tableau


class Wilds(NamedTuple):
    """What the cards are worth to one player, as masks."""

    cards: int = 0
    """Wild cards. A joker is wild without being named here, unless it is a blank."""
    blanks: int = 0
    """Cards that count for nothing."""


NO_WILDS: Final = Wilds()


@dataclass(frozen=True)
class FixedWilds:
    """Cards that are wild in every deal."""

    cards: int
    label: str
    """The rule in a few words, as the user wrote it: `deuces`, or `J,K`."""

    def apply(self, wilds: Wilds, tableau: Tableau, seat: int) -> Wilds:
        """The wilds so far, and these."""
        return Wilds(wilds.cards | self.cards, wilds.blanks)


@dataclass(frozen=True)
class SpoiledWilds:
    """Cards that are wild, but a player with a spoiler has no wilds of any kind. So this rule comes last.

    In harem the cards are the jacks and kings, and the spoilers the queens: `Kc 2d Jk Qs` is just king high.
    """

    cards: int
    spoilers: int
    sources: Sources
    """Where a spoiler counts."""
    label: str
    sentence: str
    note: str
    """Said of a hand that has a spoiler."""

    def spoils(self, tableau: Tableau, seat: int) -> bool:
        """Whether this seat has a spoiler."""
        return bool(tableau.mask(seat, self.sources) & self.spoilers)

    def apply(self, wilds: Wilds, tableau: Tableau, seat: int) -> Wilds:
        """The wilds so far and these; or none, and then a joker is a blank."""
        if self.spoils(tableau, seat):
            return Wilds(0, JOKERS)
        return Wilds(wilds.cards | self.cards, wilds.blanks)


WildRule: TypeAlias = FixedWilds | SpoiledWilds
