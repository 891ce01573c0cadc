"""A spot: a game part way through its deal, with the cards that are known and those still to come."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rankhands._base.errors import PokerError
from rankhands._ranges import Range
from rankhands._rules import Game, Rules, rules_of, unknown_block
from rankhands._rules.zones import Sources


class Place(NamedTuple):
    """Somewhere that cards lie: a player's down cards or up cards, or a board."""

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
    """`places` has each seat's down cards and then its up cards, and last the table's zones.

    Where down and up make no difference, all of a seat's cards count as down.
    """

    game: Game
    names: tuple[str, ...]
    places: tuple[Place, ...]
    deck: int
    """The mask of the cards that are neither known nor dead."""
    notes: tuple[str, ...] = ()

    @property
    def rules(self) -> Rules:
        return rules_of(self.game)

    @property
    def ranges(self) -> dict[int, Range]:
        """Each range, by the number of its place."""
        return {number: place.hands for number, place in enumerate(self.places) if place.hands}

    def owner(self, place: int) -> str:
        return self.names[place // 2]

    def judged_as(self, place: int) -> int:
        """The place that the judge must find these cards in. Where a game deals no down cards, that is the up cards."""
        is_down = place < 2 * len(self.names) and place % 2 == 0
        return place + 1 if is_down and self.rules.down not in self.rules.zones else place

    def size_of(self, sources: Sources) -> int:
        """How many cards some sources hold for a seat in the end. It is the same for every seat."""
        seats, size = len(self.names), 0
        for source in sources:
            whose, pile, places = source
            if places:
                raise unknown_block(source, "equity")
            if whose == "table":
                size += self.places[2 * seats + self.rules.boards.index(pile)].size
                continue
            wanted = ("down", "up").index(pile)
            held = sum(self.places[place].size for place in (0, 1) if self.judged_as(place) == wanted)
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
