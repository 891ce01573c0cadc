"""Counting the cards that streets deal, and finding the rounds: the moments at which hands are compared."""

from collections.abc import Sequence
from typing import NamedTuple

from rankhands._rules.streets import Street


class Held(NamedTuple):
    """The cards after some streets."""

    own: tuple[bool, ...]
    """For each of a player's cards, whether it is down. A card that is shown counts as dealt at that moment."""
    board: int
    most: int
    """The most cards that a player has held at once."""

    @property
    def cards(self) -> int:
        """A player's own, and the shared ones."""
        return len(self.own) + self.board


def held_after(streets: Sequence[Street]) -> Held:
    """The cards once these streets have been played. Anaconda ends with one down and four up, having held seven."""
    own: list[bool] = []
    most = 0
    for street in streets:
        own += [letter == "d" for letter in street.cards if letter in "dufp"]
        most = max(most, len(own))
        if street.step in ("discard", "show"):
            for place in [place for place, is_down in enumerate(own) if is_down][::-1][: street.count]:
                del own[place]
            own += [False] * (street.count if street.step == "show" else 0)
    return Held(tuple(own), sum(street.board for street in streets), most)


class Round(NamedTuple):
    """An in-or-out, or the showdown."""

    streets: int
    """How many streets have been reached."""
    held: Held
    in_or_out: bool


def rounds_of(streets: Sequence[Street]) -> tuple[Round, ...]:
    """Each in-or-out, and then the showdown, unless the deal ends with an in-or-out."""
    ends = [(count, True) for count, street in enumerate(streets, 1) if street.step == "in or out"]
    if not ends or ends[-1][0] < len(streets) or streets[-1].bet:
        ends.append((len(streets), False))
    return tuple(Round(count, held_after(streets[:count]), in_or_out) for count, in_or_out in ends)
