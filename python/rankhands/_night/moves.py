"""Moves that are made for a player."""

from collections.abc import Sequence
from typing import Final

from rankhands._table import Action, Choice

_HARMLESS: Final = ("check", "fold", "out", "pass", "stand", "sit-out", "bring-in", "discard", "declare high")
"""In order of preference."""


def harmless(legal: Sequence[Choice]) -> Action:
    """The move of a player who is not there. It pays nothing that it need not, and gives up the latest cards."""
    by_kind = {choice.kind: choice for choice in legal}
    choice = next((by_kind[kind] for kind in _HARMLESS if kind in by_kind), legal[0])
    cards = choice.cards[-choice.min_cards :]
    return Action(choice.kind, cards=cards, player=choice.players[0] if choice.players else None)


def is_known_to_be_forced(legal: Sequence[Choice]) -> bool:
    """Whether everybody knows that there is only one move, as when one card is left to pick.

    A player who can only pass or check may lack a hand, and making that move for them at once would say so.
    """
    choice, *others = legal
    all_the_cards = bool(choice.cards) and len(choice.cards) == choice.min_cards and not choice.players
    return not others and (all_the_cards or choice.kind == "sit-out")
