"""A spot: a game part way through its deal, with the cards that are known and those still to come."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rankhands._base.errors import PokerError
from rankhands._ranges import Range
from rankhands._rules import Game, Rules, rules_of
from rankhands._rules.zones import Sources
from rankhands._showdown.encoded import SingleCards


def sides_of(rules: Rules) -> int:
    """2 where a seat's down cards must be told from its up cards, if only to know which bring extra ones; else 1."""
    return 2 if rules.down_cards_matter or (rules.sizes.extra_for and len(set(rules.sizes.own)) > 1) else 1


class Place(NamedTuple):
    """Somewhere that cards lie: a player's down cards or up cards, or a pile of the table's."""

    known: int
    """A mask."""
    unknown: int
    """How many more come at random."""
    hands: Range | None = None
    """A range that gives some more."""

    @property
    def ranged(self) -> int:
        """How many cards the range gives."""
        return self.hands.cards if self.hands else 0

    @property
    def size(self) -> int:
        """How many cards it has in the end."""
        return self.known.bit_count() + self.unknown + self.ranged


@dataclass(frozen=True)
class Spot:
    """`places` has each seat's down cards and then its up cards, then `Rules.piles`, and last the single cards of
    `layout`: ordered up cards where a rank follows the queen, and spare cards where up cards bring extra ones.

    Where down and up make no difference, all of a seat's cards count as down.
    """

    game: Game
    names: tuple[str, ...]
    places: tuple[Place, ...]
    deck: int
    """The mask of the cards that are neither known nor dead."""
    notes: tuple[str, ...] = ()
    layout: SingleCards = field(default_factory=SingleCards)
    earlier: tuple[int, int] | None = None
    """Where the rank that follows was stated: two cards, or none, that stand for all that have come up so far."""

    @property
    def rules(self) -> Rules:
        return rules_of(self.game)

    @property
    def ranges(self) -> dict[int, Range]:
        """Each range, by the number of its place."""
        return {number: place.hands for number, place in enumerate(self.places) if place.hands}

    @property
    def sides(self) -> int:
        return sides_of(self.rules)

    @property
    def shared_places(self) -> range:
        """The numbers of the places of the shared cards."""
        return range(2 * len(self.names), 2 * len(self.names) + len(self.rules.piles))

    def places_of(self, seat: int) -> list[int]:
        """The numbers of a seat's places: its down cards, and then its up cards in order."""
        ordered = [2 * len(self.names) + zone for zone, owner in self.layout.up_cards if owner == seat]
        return [2 * seat, 2 * seat + 1, *ordered]

    def owner(self, place: int) -> str:
        return self.names[place // 2]

    def judged_as(self, place: int) -> int:
        """The place that the judge must find these cards in. Where a game deals no down cards, that is the up cards."""
        if self.earlier and place >= len(self.places) - self.layout.spares:
            return place + len(self.earlier)  # Those come before the spare cards.
        is_down = place < 2 * len(self.names) and place % 2 == 0
        return place + 1 if is_down and self.rules.down not in self.rules.zones else place

    def size_of(self, sources: Sources) -> int:
        """How many cards some sources hold for a seat in the end. Extra cards apart, all seats are alike."""
        seats, size = len(self.names), 0
        for source in sources:
            whose, pile, _ = source
            if whose == "table":
                size += sum(self.places[2 * seats + number].size for number in self.rules.piles_in(source))
                continue
            wanted = ("down", "up").index(pile)
            held = sum(
                self.places[place].size for place in self.places_of(0) if min(1, self.judged_as(place)) == wanted
            )
            size += held if whose == "own" else held * (seats - 1)
        return size

    def with_card(self, number: int, card: int) -> "Spot":
        """The spot once one of a place's unknown cards has turned out to be `card`, a mask."""
        known, unknown, hands = self.places[number]
        places = (*self.places[:number], Place(known | card, unknown - 1, hands), *self.places[number + 1 :])
        return replace(self, places=places, deck=self.deck & ~card).without_blocked_hands()

    def without_blocked_hands(self) -> "Spot":
        """The spot with each range cut to the hands that the deck still holds."""
        places = list(self.places)
        for number, hands in self.ranges.items():
            left = hands.within(self.deck)
            if not left:
                raise PokerError(f"every hand in the range of {self.owner(number)} has a card that is known or dead")
            places[number] = places[number]._replace(hands=left)
        return replace(self, places=tuple(places))
