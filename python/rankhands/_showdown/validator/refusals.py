"""The words for too many cards or too few, in a hand or on a board."""

from collections.abc import Sequence

from rankhands._base.errors import CardError
from rankhands._rules import (
    Game,
    rules_of,
)
from rankhands._showdown.boards import board_labels
from rankhands._showdown.validator.counts import Count

AFTER_DISCARDS = " (give the hand as it is after the discards)"


def check_size(game: Game, label: str, count: Count, least: int, most: int) -> None:
    """Refuses a count outside these bounds."""
    if not least <= count.cards <= most:
        wanted = f"{most or 'none'}" if least in (0, most) else f"{least} to {most}"
        raise miscount(game, label, count.cards, wanted, too_few=count.cards < least)


def miscount(game: Game, label: str, cards: int, wanted: str, *, too_few: bool) -> CardError:
    """The error for a wrong number of cards, with a hint where the game has a likely cause."""
    rules, note = rules_of(game), ""
    if rules.sizes.may_share_last:
        note = " (or one shared card as everyone's last, if the deck ran short)"
    elif too_few and rules.turned_cards_decide:
        note = " (put any that were never turned in parentheses, as ?? if unknown)"
    elif not too_few and rules.sizes.most_held > len(rules.sizes.own) and label not in board_labels(game):
        note = AFTER_DISCARDS
    elif rules.sizes.rivals_fill_board:
        note = " here (folded players keep their seats and their cards)"
    return CardError(f"{label} has {counted(cards, 'card')}, but {game.name} takes {wanted}{note}")


def check_known(label: str, unknown: int) -> None:
    """Refuses any `??`."""
    if unknown:
        raise CardError(f"{label} has an unknown card (??), but the showdown needs it")


def no_parentheses(game: Game, label: str) -> CardError:
    """The error for a hand whose down cards matter, and are not marked."""
    return CardError(f"{game.name} needs to know which of {label}'s cards are down: put those in parentheses")


def counted(cards: int, kind: str) -> str:
    """`1 card`, `2 cards`."""
    return f"{cards} {kind}{'' if cards == 1 else 's'}"


def either(sizes: Sequence[int]) -> str:
    """`3, 4 or 5`."""
    *earlier, last = sizes
    return f"{', '.join(map(str, earlier))} or {last}" if earlier else f"{last or 'none'}"
