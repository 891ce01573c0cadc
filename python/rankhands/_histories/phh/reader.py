"""The fields of one hand, checked, as a `HandRecord`."""

from collections.abc import Mapping, Sequence
from datetime import time
from decimal import Decimal
from typing import Any, Final

from rankhands._base.errors import PokerError, shown, unknown_name
from rankhands._base.money import read_amount
from rankhands._histories.phh.actions import MAX_ACTIONS, Actions
from rankhands._histories.phh.fields import read_fields
from rankhands._histories.phh.variants import VARIANTS, game_of
from rankhands._histories.record import (
    ARITHMETIC,
    NOTHING,
    TOURNAMENT_CHIPS,
    UNKNOWN_STACK,
    Forced,
    HandRecord,
    Label,
    Stated,
)
from rankhands._histories.sites.words import moment
from rankhands._rules import Game, check_seats

_PLAIN: Final = 10**18
"""A whole amount below this needs no more checking."""


def read(text: str, first_line: int) -> HandRecord:
    """The record of one hand. An error names the field or the action at fault."""
    return _PhhReader(read_fields(text, first_line)).record()


class _PhhReader:
    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields = fields
        self.seats = 0

    def record(self) -> HandRecord:
        variant = self._field("variant")
        if not isinstance(variant, str) or variant not in VARIANTS:
            raise unknown_name("variant", variant, VARIANTS)
        game = game_of(variant)
        self.seats = len(self._list("starting_stacks"))
        check_seats(game, self.seats)
        stacks = self._amounts("starting_stacks")
        if not all(stacks):
            raise PokerError("starting_stacks has a stack of nothing")
        names = self._names()
        stated, forced = self._stated(names, stacks), self._forced(game)
        actions = Actions(self._actions(), game, names)
        return HandRecord(
            self._label(),
            actions.origin,
            *VARIANTS[variant],
            names,
            stacks,
            forced,
            actions.turns,
            actions.learnt(),
            stated,
            itemised=True,
        )

    def _label(self) -> Label:
        """These fields are only passed on, so one of the wrong kind is left out."""
        fields = self._fields
        texts = (fields.get(name) for name in ("venue", "hand", "table", "_tournament", "currency", "_hero"))
        site, number, table, tournament, currency, hero = (
            str(text) if isinstance(text, str) or (type(text) is int and abs(text) < 10**40) else None for text in texts
        )
        day, clock, when = [fields.get(name) for name in ("year", "month", "day")], fields.get("time"), None
        if isinstance(clock, time) and all(type(part) is int and 0 < part < 10_000 for part in day):
            zone = fields.get("time_zone_abbreviation", fields.get("time_zone"))
            when = moment([*day, clock.hour, clock.minute, clock.second], zone if isinstance(zone, str) else None)
        return Label(site, number, when, table, tournament, TOURNAMENT_CHIPS if tournament else currency, hero)

    def _stated(self, names: tuple[str, ...], stacks: Sequence[Decimal]) -> Stated:
        """Where a data set lacks the winnings, it writes them all as nothing. Some programs write net results there."""
        stated = Stated(stacks=self._amounts("finishing_stacks") if "finishing_stacks" in self._fields else None)
        winnings = self._amounts("winnings") if "winnings" in self._fields else [NOTHING]
        if min(winnings) < 0:
            stated.stacks = stated.stacks or list(map(ARITHMETIC.add, stacks, winnings))
        elif any(winnings):
            stated.won = dict(zip(names, winnings, strict=True))
        if type(self._fields.get("_rake")) in (int, Decimal):
            stated.rake = read_amount(self._fields["_rake"], "_rake")
        return stated

    def _forced(self, game: Game) -> Forced:
        order = -1 if self.seats == 2 else 1  # Heads-up, PHH lists the dealer's ante and blind first.
        antes, none = self._amounts("antes")[::order], [NOTHING] * self.seats
        blinds = none if game.bring_in else self._amounts("blinds_or_straddles")[::order]
        bring_in = self._bet("bring_in") if game.bring_in else NOTHING
        limits = [self._bet("small_bet"), self._bet("big_bet")] if game.betting == "limit" else []
        least = limits[0] if limits else self._bet("min_bet")
        trimmed = self._fields.get("ante_trimming_status", False)
        if not isinstance(trimmed, bool):
            raise PokerError(f"ante_trimming_status is {shown(trimmed)}, but must be true or false")
        forced = Forced(antes, blinds, none, trimmed, least, limits=limits, bring_in=bring_in)
        if min(blinds) < 0:
            forced.last_blind = max(range(self.seats), key=lambda seat: (blinds[seat], seat))
            forced.blinds = [blind.copy_abs() for blind in blinds]
        return forced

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

    def _amounts(self, name: str) -> list[Decimal]:
        values = self._for_each_player(name)
        return [
            Decimal(value) if type(value) is int and 0 <= value < _PLAIN else _amount(value, name) for value in values
        ]

    def _bet(self, name: str) -> Decimal:
        value = self._field(name)
        amount = Decimal(value) if type(value) is int and 0 <= value < _PLAIN else read_amount(value, name)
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
        if name in ("blinds_or_straddles", "winnings") and number.is_signed():
            return read_amount(number.copy_abs(), f"an entry of {name}").copy_negate()
    return read_amount(value, f"an entry of {name}")
