"""Triggers: what an up card costs or brings, as in baseball.

A trigger fires as soon as one of its cards lands face up in front of a player, however it got there: dealt, picked,
bought, shown or turned. That is before the next player gets a card; cards that are shown together fire in order from
the dealer's left. Shared and forehead cards fire nothing, and a wild counts as it is printed. A card that fires
several triggers fires them in the game's order, until its player folds.
"""

from decimal import Decimal
from typing import TypeAlias

from rankhands._rules.block import RuleBlock
from rankhands._rules.card_words import one_of_these


class PayOrFold(RuleBlock):
    """The player pays, or folds. The payment goes into the main pot, and makes no side pot.

    A short stack pays what it has, and a player with nothing stays in without being asked.
    """

    cards: int
    label: str
    price: Decimal | None
    """None for a match of the pot: all that is in the middle, up to the game's `match_cap`."""

    @property
    def sentence(self) -> str:
        """What the rules say."""
        price = "a match of the pot" if self.price is None else f"{self.price:f}"
        return f"An up {one_of_these(self.label)} costs {price}, or a fold."


class ExtraCard(RuleBlock):
    """The player gets one more card, in `Rules.down`, which the deck keeps back for this.

    Each card brings one at most once in a hand, even if it is discarded, reshuffled and comes up again.
    """

    cards: int
    label: str

    @property
    def sentence(self) -> str:
        """What the rules say."""
        return f"An up {one_of_these(self.label)} brings an extra down card at once."


Trigger: TypeAlias = PayOrFold | ExtraCard
