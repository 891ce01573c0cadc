"""No peek as a user describes it afterwards, with the cards that were never turned in parentheses."""

from collections.abc import Sequence

from rankhands._base.errors import CardError
from rankhands._rules import Rules
from rankhands._showdown.leaders import leaders_of
from rankhands._showdown.position import Position
from rankhands._showdown.pots import Layer
from rankhands._showdown.validator import label_of


def turning_is_safe(rules: Rules) -> bool:
    """Whether another card can only help a hand, so that turning the rest must find the best of all seven."""
    return not rules.wilds_change


def played_out(position: Position, pots: Sequence[Layer]) -> Position:
    """The position once those who are behind have turned their cards. Refuses one whose end cannot be known."""
    rules, live, holdings = position.rules, tuple(position.live), position.holdings
    unknown, leaders = position.partly_known, leaders_of(position)
    behind = [seat for seat in live if seat not in leaders and (holdings[seat].down or seat in unknown)]
    if behind and (unknown or not turning_is_safe(rules)):
        raise CardError(
            f"{label_of(position.names[behind[0]])} is behind with cards left to turn (in parentheses),"
            f" so this hand of {position.game.name} is not over"
        )
    for seat in unknown:
        if any(seat in pot.seats and len(pot.seats) > 1 for pot in pots[1:]):
            raise CardError(f"{label_of(position.names[seat])} has an unknown card (??), but a side pot needs it")
    return position._replace(on_turned=not behind)
