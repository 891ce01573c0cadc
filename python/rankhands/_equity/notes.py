"""What equity assumes about the choices that players would make at a table."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from rankhands._equity.spot import Spot
from rankhands._rules import Declared, Game, Rules, rules_of
from rankhands._rules.steps import (
    Auction,
    BuyCard,
    DealCards,
    DiscardCards,
    DrawCards,
    InOrOut,
    PassCards,
    PickCards,
    Runs,
    ShowCards,
    TurnUntilAhead,
)

EACH_RUN: Final = "Equity is of the whole pot, but in wins and ties each run of the board counts as a deal."


def assumptions(spot: Spot) -> tuple[str, ...]:
    """A sentence for each."""
    hands_lack = any(spot.places[place].unknown for seat in range(len(spot.names)) for place in spot.places_of(seat))
    return _remembered(spot.game, hands_lack, any(spot.places[place].unknown for place in spot.shared_places))


@lru_cache(maxsize=256)
def _remembered(game: Game, hands_lack_cards: bool, board_lacks_cards: bool) -> tuple[str, ...]:
    return tuple(_sentences(rules_of(game), hands_lack_cards, board_lacks_cards))


def _sentences(rules: Rules, hands_lack_cards: bool, board_lacks_cards: bool) -> Iterator[str]:
    if hands_lack_cards:
        yield from _about_missing_cards(rules)
    elif rules.has(DiscardCards) or rules.has(PassCards):
        yield "The hands are those that are kept to the end. Any discards that are known go in dead."
    if rules.has(BuyCard):
        yield "Nobody buys another card."
    if rules.has(TurnUntilAhead) and rules.wilds_change:
        yield "Every card counts here, as if all were turned."
    if (round_ := rules.has(InOrOut)) and round_.as_in_guts:
        yield "Everybody is in."
    if rules.has(Declared):
        yield "Nobody declares high or low: cards speak."
    if rules.has(Runs) and board_lacks_cards:
        yield "The shared cards are run once. More runs leave the equity as it is, but change the wins and ties."
    if any(contest.unclaimed != "others" for contest in rules.contests):
        yield "A pot that stays goes to nobody, so the equities may add up to less than 1."


def _about_missing_cards(rules: Rules) -> Iterator[str]:
    if rules.has(DrawCards):
        yield "The missing cards come at random, in one draw: nobody chooses what to keep."
    elif rules.has(Auction) or rules.has(PickCards):
        yield "The missing cards come at random, though at the table the players choose them."
    if rules.has(DiscardCards) or rules.has(PassCards):
        yield "The hands are those that are kept to the end, and missing cards come at random: nobody picks them."
    is_rolled = any(isinstance(step, DealCards) and step.rolled for step in rules.every_step)
    if (is_rolled or rules.has(ShowCards) is not None) and (rules.down_cards_matter or rules.triggers):
        yield "The missing cards fall down or up at random, though at the table the players choose which to show."
