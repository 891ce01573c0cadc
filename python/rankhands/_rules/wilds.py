"""Wild rules: each changes what is wild for one seat in one deal. A game applies its own in order.

A new rule is a class here, and a function in csrc/judge/.
"""

from collections.abc import Sequence
from typing import ClassVar, Final, NamedTuple, TypeAlias

from rankhands._base.ids import BITS, JOKER_IDS, JOKERS, ids_of, rank_mask
from rankhands._rules.block import RuleBlock
from rankhands._rules.zones import Sources, Tableau


class Wilds(NamedTuple):
    """What the cards are worth to one player, as masks."""

    cards: int = 0
    """Wild cards. A joker is wild without being named here, unless it is a blank."""
    blanks: int = 0
    """Cards that count for nothing."""
    bugs: int = 0
    """Jokers that are only partly wild: see `Bug`."""

    @property
    def marked(self) -> int:
        """Every card to show as wild: `cards`, and the jokers that are not blanks."""
        return (self.cards | JOKERS) & ~self.blanks

    def adding(self, cards: int) -> "Wilds":
        """The same, with more wild cards."""
        return Wilds(self.cards | cards, self.blanks, self.bugs)


NO_WILDS: Final = Wilds()


class FixedWilds(RuleBlock):
    """Cards that are wild in every deal."""

    cards: int
    label: str
    """The rule in a few words: `red`, or `jacks and kings`."""

    def apply(self, wilds: Wilds, tableau: Tableau, seat: int) -> Wilds:
        """The wilds so far, and these."""
        return wilds.adding(self.cards)


class Bug(RuleBlock):
    """The deck's one joker is only partly wild.

    In a high ranking it is an ace, even a fifth one, unless it completes a straight, a flush or a straight flush, where
    it is the best card that does. So `Jk Ks Kd 7c 2h` is a pair of kings with an ace. In a low ranking it is fully
    wild. Other wild cards stay fully wild, and the bug is not one of them even when aces are.
    """

    cards: ClassVar[int] = 0
    label: ClassVar[str] = "the bug"
    sentence: ClassVar[str] = (
        "The joker is the bug: for high it is an ace, or completes a straight or a flush; for low it is fully wild."
    )

    def apply(self, wilds: Wilds, tableau: Tableau, seat: int) -> Wilds:
        """The wilds so far, with the joker as a bug."""
        return wilds._replace(bugs=JOKERS)


class FollowedWilds(RuleBlock):
    """Follow the queen: some cards are wild, and so is the rank of the next card face up after the latest of them.

    Shared cards count as well as up cards, and so do the up cards of players who have folded. Whoever builds the
    `Tableau` gives it that rank, from `followed` or from the user.
    """

    cards: int
    label: str
    sentence: str

    def followed(self, face_up: Sequence[int]) -> int | None:
        """The rank that follows, given every card that came face up, in order.

        After `Qs 7d 2c` it is the seven's. There is none after `Qs 7d Qh`, or where a joker follows the queen.
        """
        follower = None
        for card in reversed(face_up):
            if BITS[card] & self.cards:
                return None if follower is None or follower in JOKER_IDS else follower >> 2
            follower = card
        return None

    def apply(self, wilds: Wilds, tableau: Tableau, seat: int) -> Wilds:
        """The wilds so far, these cards, and the rank that follows them."""
        return wilds.adding(self.cards if tableau.follows is None else self.cards | rank_mask(tableau.follows))


class SharedCardWilds(RuleBlock):
    """The rank of a shared card is wild, once it is dealt. With several boards, each one's is wild on all of them.

    A joker there makes nothing else wild.
    """

    cards: ClassVar[int] = 0
    sources: Sources
    label: str
    sentence: str

    def apply(self, wilds: Wilds, tableau: Tableau, seat: int) -> Wilds:
        """The wilds so far, and the rank of each card in the sources."""
        for card in ids_of(tableau.mask(seat, self.sources) & ~JOKERS):
            wilds = wilds.adding(rank_mask(card >> 2))
        return wilds


class LowestCardWilds(RuleBlock):
    """The rank of a player's lowest card in some sources, ace high, is wild for that player, wherever it lies.

    Jokers, and cards that are wild by an earlier rule, are passed over. With kings wild, `Ks Ad` makes aces wild.
    """

    cards: ClassVar[int] = 0
    sources: Sources
    label: str
    sentence: str

    def apply(self, wilds: Wilds, tableau: Tableau, seat: int) -> Wilds:
        """The wilds so far, and that rank."""
        naturals = ids_of(tableau.mask(seat, self.sources) & ~wilds.cards & ~JOKERS)
        return wilds.adding(rank_mask(min(naturals) >> 2)) if naturals else wilds


class SpoiledWilds(RuleBlock):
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
        return wilds.adding(self.cards)


WildRule: TypeAlias = FixedWilds | Bug | FollowedWilds | SharedCardWilds | LowestCardWilds | SpoiledWilds
