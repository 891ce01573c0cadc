"""The fields of one hand, checked, and its money in chips."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, Final

from rankhands._base.errors import PokerError, shown, unknown_name
from rankhands._base.money import quick_chips, read_amount, to_chips
from rankhands._histories.phh.steps import MAX_ACTIONS, Steps
from rankhands._histories.phh.variants import VARIANTS, game_of
from rankhands._rules import Game, check_seats
from rankhands._table.stakes import Stakes
from rankhands._table.state import Setup

UNKNOWN_STACK: Final = Decimal("inf")
BOTTOMLESS: Final = 10**70
"""The chips of an unknown stack: more than any amount that can be written."""
_FINEST: Final = -29
_PLAIN: Final = 10**18
"""A whole amount below this needs no more checking."""


class History:
    """One recorded hand. Its amounts are as the file has them, seat by seat from the dealer's left."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields = fields
        self.variant = self._field("variant")
        if not isinstance(self.variant, str) or self.variant not in VARIANTS:
            raise unknown_name("variant", self.variant, VARIANTS)
        game = game_of(self.variant)
        self.seats = len(self._list("starting_stacks"))
        check_seats(game, self.seats)
        self.stacks = self._amounts("starting_stacks")
        if not all(self.stacks):
            raise PokerError("starting_stacks has a stack of nothing")
        self.recorded = self._amounts("finishing_stacks") if "finishing_stacks" in fields else None
        self.names = self._names()
        # Heads-up, PHH lists the dealer's ante and blind first.
        order = -1 if self.seats == 2 else 1
        self.antes = self._amounts("antes")[::order]
        self.blinds: list[int | Decimal] = [0] * self.seats
        if not game.bring_in:
            self.blinds = self._amounts("blinds_or_straddles")[::order]
        self.bring_in = self._bet("bring_in") if game.bring_in else 0
        self.limits = [self._bet("small_bet"), self._bet("big_bet")] if game.betting == "limit" else []
        self.min_bet = 0 if self.limits else self._bet("min_bet")
        self.trimmed = fields.get("ante_trimming_status", False)
        if not isinstance(self.trimmed, bool):
            raise PokerError(f"ante_trimming_status is {shown(self.trimmed)}, but must be true or false")
        self.newcomers = [seat for seat, blind in enumerate(self.blinds) if blind < 0]
        for seat in self.newcomers:
            self.blinds[seat] = Decimal(self.blinds[seat]).copy_abs()
        self._all = {*self.stacks, *self.antes, *self.blinds, *self.limits, self.bring_in, self.min_bet} - {
            UNKNOWN_STACK
        }
        self.steps = Steps(self._actions(), game, self.seats)

    def chip_for(self, wanted: Decimal) -> Decimal:
        """This chip, or else the largest power of ten below it of which every amount is a whole number."""
        amounts = self._all.copy()
        for number, _, _, bet, _, _ in self.steps.turns:
            if bet and quick_chips(bet, wanted) is None:
                try:
                    amounts.add(read_amount(bet, "the bet"))
                except PokerError as error:
                    raise self.steps.fault(number, error) from None
        chip, power = wanted, wanted.adjusted()
        while any(quick_chips(amount, chip) is None for amount in amounts) and power >= _FINEST:
            chip, power = Decimal(f"1e{power}") if power < 0 else Decimal(10**power), power - 1
        return chip

    def setup(self, game: Game) -> Setup:
        """The start of the hand, in the game's chips."""

        counted = {
            amount: quick_chips(amount, game.chip) or to_chips(amount, game.chip) for amount in self._all if amount
        }
        chips = (counted | {0: 0, UNKNOWN_STACK: BOTTOMLESS}).__getitem__
        stacks = tuple(map(chips, self.stacks))
        antes, none = tuple(map(chips, self.antes)), (0,) * self.seats
        if self.trimmed and any(antes):
            matched = sorted(map(min, antes, stacks))[-2]
            antes = tuple(min(ante, matched) for ante in antes)
        stakes = Stakes(
            antes=antes if self.trimmed else none,
            table_antes=none if self.trimmed else antes,
            blinds=tuple(map(chips, self.blinds)),
            least_bet=chips(self.min_bet),
            straddle=0,
            limits=tuple(map(chips, self.limits)),
            bring_in=chips(self.bring_in),
            call_fee=0,
        )
        return Setup(game, self.names, stacks, stakes)

    def _field(self, name: str) -> Any:
        if name not in self._fields:
            raise PokerError(f"the field {name} is missing")
        return self._fields[name]

    def _list(self, name: str) -> list[Any]:
        value = self._field(name)
        if not isinstance(value, list):
            raise PokerError(f"{name} is {shown(value)}, but must be an array")
        return value

    def _for_each_player(self, name: str) -> list[Any]:
        values = self._list(name)
        if len(values) != self.seats:
            raise PokerError(f"{name} has {len(values)} entries, but starting_stacks has {self.seats}")
        return values

    def _amounts(self, name: str) -> list[int | Decimal]:
        values = self._for_each_player(name)
        return [value if type(value) is int and 0 <= value < _PLAIN else _amount(value, name) for value in values]

    def _bet(self, name: str) -> int | Decimal:
        value = self._field(name)
        amount = value if type(value) is int and 0 <= value < _PLAIN else read_amount(value, name)
        if not amount:
            raise PokerError(f"{name} must be more than zero")
        return amount

    def _names(self) -> tuple[str, ...]:
        """A name that is blank or shared gives way to the seat's."""
        names = self._for_each_player("players") if "players" in self._fields else [""] * self.seats
        if set(map(type, names)) != {str}:
            raise PokerError(f"players is {shown(names)}, but must be an array of names")
        if len(set(names)) == self.seats and all(map(str.strip, names)):
            return tuple(names)
        names = [name if name.strip() and names.count(name) == 1 else f"p{seat}" for seat, name in enumerate(names, 1)]
        return tuple(names if len(set(names)) == self.seats else (f"p{seat + 1}" for seat in range(self.seats)))

    def _actions(self) -> list[str]:
        actions = self._list("actions")
        if len(actions) > MAX_ACTIONS:
            raise PokerError(f"a hand has at most {MAX_ACTIONS:,} actions, not {len(actions):,}")
        if set(map(type, actions)) - {str}:
            number, action = next(each for each in enumerate(actions, 1) if not isinstance(each[1], str))
            raise PokerError(f"action {number} is {shown(action)}, but must be text")
        return actions


def _amount(value: object, name: str) -> Decimal:
    """A stack may be unknown. A blind below zero is posted by a newcomer, and does not move the opening of play."""
    if isinstance(value, int | Decimal) and not isinstance(value, bool):
        number = Decimal(value)
        if name.endswith("stacks") and number.is_infinite() and not number.is_signed():
            return UNKNOWN_STACK
        if name == "blinds_or_straddles" and number.is_signed():
            return read_amount(number.copy_abs(), f"an entry of {name}").copy_negate()
    return read_amount(value, f"an entry of {name}")
