"""Checks of the players' own cards."""

from rankhands._base.errors import CardError
from rankhands._rules import (
    MAX_CARDS,
    Game,
    Growth,
    Shape,
    rules_of,
)
from rankhands._rules.steps import BuyCard
from rankhands._showdown.validator.counts import Count
from rankhands._showdown.validator.refusals import check_known, check_size, no_parentheses


def check_hand(game: Game, label: str, hand: Count, shape: Shape) -> None:
    """A hand that must be whole and known, with its down cards marked where they matter."""
    rules = rules_of(game)
    check_hand_size(game, label, hand, shape)
    # In no peek, the cards in parentheses were never turned, and may be unknown.
    check_known(label, hand.unknown_up if rules.turned_cards_decide and hand.up else hand.unknown)
    if not rules.down_cards_matter:
        return
    if shape.down and not hand.down:
        raise no_parentheses(game, label)
    if hand.up != shape.up and not rules.sizes.growth:
        raise CardError(
            f"{label} has {hand.down} down (in parentheses) and {hand.up} up,"
            f" but {game.name} takes {shape.down} down and {shape.up} up"
        )


def check_hand_size(game: Game, label: str, hand: Count, shape: Shape) -> None:
    """Refuses a hand that is short, or longer than its extra cards allow."""
    cards, rules = hand.cards, rules_of(game)
    if cards == shape.own:
        return
    check_size(game, label, hand, shape.own, most_cards(game, shape))
    if hand.brings is None or rules.sizes.growth or rules.has(BuyCard):
        return
    if cards > shape.own + hand.brings + hand.unknown_up:
        raise _unbrought(game, label, cards, shape.own + hand.brings)


def most_cards(game: Game, shape: Shape) -> int:
    """The size of the largest hand at a showdown."""
    sizes = rules_of(game).sizes
    return min(MAX_CARDS, (sizes.growth.most if sizes.growth else shape.own) + sizes.most_extra)


def _unbrought(game: Game, label: str, cards: int, most: int) -> CardError:
    return CardError(
        f"{label} has {cards} cards, but {game.name} gives that hand {most}:"
        f" only an up card of these brings an extra one: {game.extra_card}"
    )


def check_growth(game: Game, growth: Growth, counts: dict[str, int]) -> None:
    """Live players get cards together, but for the last one, which the caller may go without."""
    most = max(counts, key=counts.__getitem__)
    short = [label for label, count in counts.items() if count < counts[most]]
    if short and not (growth.caller_is_short and len(short) == 1 and counts[short[0]] == counts[most] - 1):
        but = ", but for the caller, who has one fewer" if growth.caller_is_short else ""
        raise CardError(
            f"{short[0]} has {counts[short[0]]} cards and {most} has {counts[most]},"
            f" but live hands in {game.name} are of one size{but}"
        )


def check_left_on_table(game: Game, label: str, hand: Count, shape: Shape) -> None:
    """The up cards of a player who is out, which the others still use."""
    if hand.up > shape.up:
        if not hand.down:
            raise no_parentheses(game, label)
        raise CardError(f"{label} has {hand.up} up cards, but {game.name} takes {shape.up}")
    if hand.unknown_up:
        raise CardError(f"{label} has an unknown up card (??), but everyone uses it in {game.name}")
