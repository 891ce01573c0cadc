"""The turns of a record. There are many, so they are of a plain class, which is compiled."""

from decimal import Decimal


class RecordedTurn:
    """What a player did when it was their turn."""

    def __init__(
        self, place: int, player: str, kind: str, total: Decimal | None, dealt: int, cards: tuple[int, ...] = ()
    ) -> None:
        self.place = place
        """Where the record has it: see `Origin`."""
        self.player = player
        self.kind = kind
        """`fold`, `check`, `call`, `raise` (a bet too), `bring-in` or `discard`."""
        self.total = total
        """All that the player now has in this round. None for a call of whatever is owed, which may be nothing."""
        self.dealt = dealt
        """How many cards had been dealt before it. A site's record counts only those of the first board."""
        self.cards = cards
        """The discards: none, for a player who stands pat."""
