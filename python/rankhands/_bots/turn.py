"""What a bot has to go on at one turn."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Final

from rankhands._base.money import to_money
from rankhands._bots.chances import Chances
from rankhands._bots.outlook import Outlook
from rankhands._bots.story import LikelyHands, ranges_in
from rankhands._table.actions import Action, Choice
from rankhands._table.view import View

_WORTH_BEATING: Final = 0.15
"""Cards are chosen to beat this top part of a rival's hands, at the widest: the big pots are played against those."""


class Turn:
    """A view, and what is worked out from it when it is first needed. Money here is an estimate, and so a float."""

    def __init__(self, view: View, rng: Random, samples: int) -> None:
        self.view, self.rng, self._samples = view, rng, samples
        self.legal = {choice.kind: choice for choice in view.legal}
        self.history = view.history
        self.pot = float(view.pot)
        self.stacks = {name: float(stack) for name, stack in view.stacks.items()}
        self.bets = {name: float(bet) for name, bet in view.bets.items()}
        self.me = view.player or ""

    @cached_property
    def outlook(self) -> Outlook:
        """The cards."""
        return Outlook(self.view, self.history)

    @cached_property
    def ranges(self) -> dict[str, LikelyHands]:
        """What each rival's play says."""
        found = ranges_in(self.history, self.pot, len(self.stacks), round_is_open=any(self.bets.values()))
        return {name: found[name] for name in self.outlook.rivals}

    @cached_property
    def chances(self) -> Chances:
        """Against those ranges."""
        return self._chances(self.ranges, spares=0)

    @cached_property
    def chances_with_spares(self) -> Chances:
        """The same, for a player who may change a card. A rival who has shown nothing is not read."""
        return self._chances({name: shown for name, shown in self.ranges.items() if shown.top < 1}, spares=1)

    @cached_property
    def chances_against_good_hands(self) -> Chances:
        """For choosing cards, any of which may be changed."""
        ranges = {name: LikelyHands(min(shown.top, _WORTH_BEATING)) for name, shown in self.ranges.items()}
        return self._chances(ranges, spares=len(self.outlook.down))

    def _chances(self, ranges: Mapping[str, LikelyHands], spares: int) -> Chances:
        return Chances(self.outlook, ranges, self._samples, int(self.rng.random() * 2**48), spares)

    def sized(self, choice: Choice, wanted: float) -> Action:
        """The legal amount that is nearest to an estimate."""
        chip = self.view.game.chip
        amount = to_money(round(Fraction(wanted) / Fraction(chip)), chip)
        if choice.amounts:
            return Action(choice.kind, min(choice.amounts, key=lambda legal: abs(float(legal) - wanted)))
        return Action(choice.kind, min(max(amount, choice.min or chip), choice.max or chip))
