"""The usual sizes of a bet."""

from decimal import Decimal
from fractions import Fraction
from typing import Final

from rankhands._base.money import to_money
from rankhands._table import Choice, View
from rankhands._table.verbs import SIZED

_OF_THE_POT: Final = {"1/2 pot": Fraction(1, 2), "3/4 pot": Fraction(3, 4), "Pot": Fraction(1)}


def of_the_pot(view: View, part: Fraction = Fraction(1)) -> Decimal:
    """A bet or raise of part of the pot, down to whole chips. To raise the pot is to call, and then bet all of it."""
    chip, called = view.game.chip, view.bets.get(view.player or "", 0) + view.to_call
    return called + to_money(part * Fraction(view.pot + view.to_call) // Fraction(chip), chip)


def sizes(view: View, choice: Choice) -> list[tuple[str, Decimal]]:
    """The legal amounts to offer for a bet, raise or bid, each once and with its label, from the least."""
    if choice.kind not in SIZED or choice.min is None or choice.max is None:
        return []
    labels = {choice.max: "Max", choice.min: "Min"}
    for label, part in () if choice.amounts else _OF_THE_POT.items():
        if choice.min < (amount := of_the_pot(view, part)) < choice.max:
            labels[amount] = label
    if view.game.betting == "pot-limit" and choice.min < choice.max == of_the_pot(view):
        labels[choice.max] = "Pot"
    return [(labels[amount], amount) for amount in sorted(labels)]
