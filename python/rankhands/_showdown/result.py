"""The result of a showdown, as users see it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from rankhands._base.errors import printable
from rankhands._base.money import to_money
from rankhands._base.stored import Stored
from rankhands._rules import Game
from rankhands._showdown.position import Position
from rankhands._showdown.pots import Settlement
from rankhands._showdown.reasons import explain, shown_for
from rankhands._showdown.shares import Pot
from rankhands._showdown.winners import shares_of


@dataclass(frozen=True)
class Showdown(Stored):
    """Who won and who is paid what. `print` it for the reasons."""

    game: Game
    winners: list[str]
    """Those with a share of the main pot, in seat order."""
    payouts: dict[str, Decimal]
    """For everyone, returned bets included. With `carry` and `rake` it adds up to what went in."""
    carry: Decimal
    """What goes into the next hand's main pot: remainders, or a pot that stays."""
    returned: dict[str, Decimal]
    """The uncalled bet, if there is one."""
    matches: dict[str, Decimal]
    """Who must now match the pot, and with how much."""
    forfeits: dict[str, Decimal]
    """What the losers of a Rohr all-in pay. It counts as having gone in."""
    _position: Position = field(repr=False)
    _settlement: Settlement = field(repr=False)
    rake: Decimal = Decimal(0)
    """What the house took before the pots were paid. It is in no pot."""

    @cached_property
    def shares(self) -> dict[str, Fraction]:
        """Everyone's exact share of the main pot."""
        shares = {} if self._settlement.stays else shares_of(self._settlement.pots[0].cuts)
        return {name: shares.get(seat, Fraction(0)) for seat, name in enumerate(self._position.names)}

    @cached_property
    def pots(self) -> list[Pot]:
        """The main pot and the side pots: each one's amount, who could win it, and who won which part with what."""
        return explain(self._position, self._settlement.pots)

    @cached_property
    def hands(self) -> dict[str, dict[str, str]]:
        """What each live player shows for each part of the pot, in words. Empty if only one player is left."""
        position = self._position.for_main_pot()
        parts = [
            (f"run {run + 1} {contest.name}" if position.reruns else contest.name, position.in_run(run), number)
            for run in range(len(position.reruns) + 1)
            for number, contest in enumerate(position.rules.contests)
        ]
        return {
            position.names[seat]: {name: shown_for(view, seat, number).reason for name, view, number in parts}
            for seat in (position.live if len(position.live) > 1 else ())
        }

    def __eq__(self, other: object) -> bool:
        # One that has been unpickled has only what it says, and no workings to compare.
        if not isinstance(other, Showdown):
            return NotImplemented
        money = ("payouts", "carry", "rake", "returned", "matches", "forfeits")
        said = ("game", "winners", *money, "shares", "pots", "hands")
        return all(getattr(self, name) == getattr(other, name) for name in said)

    def __str__(self) -> str:
        lines = [f"{name} pays {amount:f} for losing the all-in" for name, amount in self.forfeits.items()]
        if self.rake:
            lines.append(f"the rake is {self.rake:f}")
        lines += [line for pot in self.pots for line in str(pot).split("\n")]
        lines += [f"uncalled bet, {amount:f}, back to {name}" for name, amount in self.returned.items()]
        lines += [f"{name} matches the pot" + (f": {due:f}" if due else "") for name, due in self.matches.items()]
        if self.carry:
            lines.append(f"{self.carry:f} carries to the next pot")
        return "\n".join(map(printable, lines))

    def as_dict(self) -> dict[str, object]:
        """Ready for JSON, with money and shares as exact strings."""
        return {
            "game": self.game.name,
            "winners": list(self.winners),
            "shares": {name: str(share) for name, share in self.shares.items()},
            "payouts": _written(self.payouts),
            "carry": f"{self.carry:f}",
            "rake": f"{self.rake:f}",
            "returned": _written(self.returned),
            "matches": _written(self.matches),
            "forfeits": _written(self.forfeits),
            "pots": [pot.as_dict() for pot in self.pots],
            "hands": {name: dict(parts) for name, parts in self.hands.items()},
        }


def workings_of(showdown: Showdown) -> tuple[Position, Settlement]:
    """A showdown in seats, ids and chips."""
    return showdown._position, showdown._settlement


def _written(amounts: Mapping[str, Decimal]) -> dict[str, str]:
    return {name: f"{amount:f}" for name, amount in amounts.items()}


def _in_money(position: Position, chips: Mapping[int, int] | None) -> dict[str, Decimal]:
    return {position.names[seat]: to_money(chips[seat], position.game.chip) for seat in chips} if chips else {}


def announce(
    position: Position, settlement: Settlement, returned: Mapping[int, int] | None = None, rake: int = 0
) -> Showdown:
    """A settlement in names and money. Its reasons are worked out when asked for, so leave `position` unchanged."""
    names, chip, won, back = position.names, position.game.chip, settlement.payouts, returned or {}

    main = () if settlement.stays else settlement.pots[0].cuts
    nothing = to_money(0, chip)
    payouts = dict.fromkeys(names, nothing)
    for seat in (*won, *back):
        payouts[names[seat]] = to_money(won.get(seat, 0) + back.get(seat, 0), chip)
    return Showdown(
        position.game,
        [names[seat] for seat in sorted({seat for cut in main if cut.portion for seat in cut.seats})],
        payouts,
        to_money(settlement.carry, chip) if settlement.carry else nothing,
        _in_money(position, back),
        _in_money(position, settlement.matches),
        _in_money(position, settlement.forfeits),
        position,
        settlement,
        to_money(rake, chip) if rake else nothing,
    )
