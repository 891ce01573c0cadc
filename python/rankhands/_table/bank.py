"""Who sits where at a table, and what each has brought and holds, from one deal to the next."""

from collections.abc import Callable, Container, Mapping
from decimal import Decimal
from fractions import Fraction
from operator import index
from typing import Any, Final

from rankhands._base.errors import PokerError, shown
from rankhands._base.money import chips_to_cover, read_chip, to_chips, to_money
from rankhands._rules import Game, GameLike, check_seats
from rankhands._rules.loader import game_with
from rankhands._table.croupier import Croupier
from rankhands._table.entries import Entry
from rankhands._table.seats import any_named, read_donations, read_players, seat_of, seats_of, stack_in_chips
from rankhands._table.stakes import big_blind_seat, stakes_at
from rankhands._table.state import Play, Setup

BUY_IN: Final = Decimal("5.00")
PIZZA: Final = Decimal("20.00")
_USUAL_CHIP: Final = Game.chip
_BUYS_IN: Final = object()
"""Stands for the stack of a player who was only named."""


class Bank:
    """What a `Table` holds. During a deal, its amounts are as they were before that deal."""

    def __init__(self, players: object, seed: object, chip: object, buy_in: object, fewest: int) -> None:
        """All but `fewest` are as a user gave them to `Table`."""
        self.chip = self.unit = _USUAL_CHIP if chip is _USUAL_CHIP else read_chip(chip)
        """Amounts are counted in units: the table's chip, until a game is dealt with one that is no multiple of it."""
        self.buy_in = chips_to_cover(BUY_IN, self.chip) if buy_in is None else self.positive(buy_in)
        seated = read_players(players, _BUYS_IN, fewest)
        self.names = tuple(seated)
        self.stacks = [
            self.buy_in if stack is _BUYS_IN else stack_in_chips(name, stack, self.chip)
            for name, stack in seated.items()
        ]
        self.bought = self.stacks.copy()
        self.seed = None if seed is None else whole(seed, "the seed")
        self.deals = 0
        """How many are over, or were called off."""
        self.carry = 0
        self.next_dealer = max(0, len(seated) - 1)
        self.left: dict[str, tuple[int, int]] = {}
        """The stack and the buy-ins of each player who has left."""
        self.owe_a_blind: list[str] = []
        self.pizza: list[str] = []
        """Those who have been told that they might buy one."""
        self.dealt_in: list[int] = []
        """The seats of the latest deal, from the dealer's left."""
        self.units_a_chip = 1
        """What a chip of that deal is worth."""

    def money(self, units: int) -> Decimal:
        """What this many units are worth."""
        return to_money(units, self.unit)

    def positive(self, buy_in: object) -> int:
        """A buy-in, in units."""
        units = to_chips(buy_in, self.unit, "the buy-in")
        if not units:
            raise PokerError("the buy-in must be more than zero")
        return units

    def game_for(self, game: GameLike, options: Mapping[str, object]) -> Game:
        """The game that a user names, with the table's chip unless it sets its own."""
        rules = game_with(game, options)
        if self.chip != _USUAL_CHIP and rules.chip == _USUAL_CHIP and "chip" not in options:
            return game_with(rules, {"chip": self.chip})
        return rules

    def begin(
        self,
        game: Game,
        stacked: list[tuple[int, ...]],
        sit_out: object,
        donate: object,
        dealer: object,
        parts_apart: bool,
        when_over: Callable[[Play], list[Entry]],
        is_replay: bool,
    ) -> Croupier:
        """Start a deal, by the next dealer unless another is named. If that fails, nothing changes."""
        finer, units = (1, 1) if game.chip == self.unit else self._fit(game.chip)
        button = self.dealer() if dealer is None else seat_of(dealer, self.names)
        setup, seats = self._setup(game, button, finer, units, sit_out, donate)
        if parts_apart:
            setup = setup._replace(parts_apart=True)
        seed = None if self.seed is None else f"{self.seed:x} {self.deals}"
        croupier = Croupier(setup, stacked, seed, self._left_out_of(seats), when_over, is_replay)
        if dealer is not None:
            self.next_dealer = button
        if finer > 1:
            self._count_in(game.chip / units, finer)
        self.dealt_in, self.units_a_chip = seats, units
        return croupier

    def _fit(self, chip: Decimal) -> tuple[int, int]:
        """How many parts our unit must be cut into for a game's chip, and how many of those the chip is worth."""
        for name, stack in zip(self.names, self.stacks, strict=True):
            stack_in_chips(name, self.money(stack), chip)
        to_chips(self.money(self.carry), chip, "the carry")
        worth = Fraction(chip) / Fraction(self.unit)
        return worth.denominator, worth.numerator

    def _setup(
        self, game: Game, dealer: int, finer: int, units: int, sit_out: object, donate: object
    ) -> tuple[Setup, list[int]]:
        """How the deal starts, and the table's seats from the dealer's left.

        The game's chip is worth `units` of our unit, once that is cut into `finer` parts.
        """
        names = self.names
        stacks = self.stacks if finer == units else [stack * finer // units for stack in self.stacks]
        seats = [(dealer + 1 + place) % len(names) for place in range(len(names))]
        if any_named(sit_out):
            away = seats_of(sit_out, names, "sit_out")
            seats = [seat for seat in seats if seat not in away]
        gifts = read_donations(donate, names, stacks, seats, stakes_at(game, 2).antes[0]) if any_named(donate) else []
        seats = [seat for seat in seats if stacks[seat] or any(seat == broke for _, broke in gifts)]
        try:
            check_seats(game, len(seats))
        except PokerError as error:
            absent = ", ".join(self._left_out_of(seats))
            raise PokerError(f"{error} (broke or sitting out: {absent})" if absent else str(error)) from None
        setup = Setup(
            game,
            tuple([names[seat] for seat in seats]),
            tuple([stacks[seat] for seat in seats]),
            stakes_at(game, len(seats)),
            self.carry * finer // units,
            self.buy_in * finer // units,
            tuple([(seats.index(donor), seats.index(seat)) for donor, seat in gifts]),
        )
        if self.owe_a_blind and game.blinds:
            owing = [place for place, name in enumerate(setup.names) if name in self.owe_a_blind]
            setup = setup._replace(missed_blinds=tuple(owing))
        return setup, seats

    def _count_in(self, unit: Decimal, finer: int) -> None:
        """Count in a new unit, of which the old one held `finer`."""
        self.unit = read_chip(unit)
        self.stacks = [stack * finer for stack in self.stacks]
        self.bought = [bought * finer for bought in self.bought]
        self.left = {name: (stack * finer, bought * finer) for name, (stack, bought) in self.left.items()}
        self.carry *= finer
        self.buy_in *= finer

    def stacks_after(self, play: Play) -> list[int]:
        """The stacks, as this deal has them now."""
        stacks = self.stacks.copy()
        for place, seat in enumerate(self.dealt_in):
            stacks[seat] = play.stacks[place] * self.units_a_chip
        return stacks

    def bought_after(self, play: Play) -> list[int]:
        """The buy-ins, with those made during this deal."""
        bought = self.bought.copy()
        for place, seat in enumerate(self.dealt_in):
            bought[seat] += play.bought[place] * self.units_a_chip
        return bought

    def dealer(self) -> int:
        """The seat that deals, which is never one with no chips."""
        first, seats = self.next_dealer, len(self.names)
        if not seats or self.stacks[first]:
            return first
        return next((seat % seats for seat in range(first, first + seats) if self.stacks[seat % seats]), first)

    def _left_out_of(self, seats: list[int]) -> list[str]:
        """The players who are not in these seats."""
        if len(seats) == len(self.names):
            return []
        return [name for seat, name in enumerate(self.names) if seat not in seats]

    def take_back(self, play: Play, watching: Container[str | None]) -> list[Entry]:
        """Take back the chips of a deal that is over, pass the deal left, and suggest pizza.

        `watching` has the players who were at the table when it began.
        """
        if (self.owe_a_blind or len(self.dealt_in) < len(self.names)) and play.setup.game.blinds:
            self._note_missed_blinds(play.setup, watching)
        self.deals += 1
        self.next_dealer = (self.dealer() + 1) % len(self.names)
        self.stacks, self.bought = self.stacks_after(play), self.bought_after(play)
        self.carry = play.pot * self.units_a_chip
        said: list[Entry] = []
        for seat, stack in enumerate(play.stacks):
            name, has_won = play.setup.names[seat], stack > play.setup.stacks[seat]
            if has_won and name not in self.pizza and to_money(stack, play.game.chip) >= PIZZA:
                self.pizza.append(name)
                said.append(Entry("pizza", seat, stack))
        return said

    def _note_missed_blinds(self, setup: Setup, watching: Container[str | None]) -> None:
        """A player skipped their big blind if it passed over their seat, which is then between the two blinds."""
        owing = [name for name in self.owe_a_blind if name not in setup.names]
        big = big_blind_seat(setup.game, len(setup.names))
        seat = self.dealt_in[1 - big]
        while (seat := (seat + 1) % len(self.names)) != self.dealt_in[big]:
            name = self.names[seat]
            if self.stacks[seat] and name not in owing and name in watching:
                owing.append(name)
        self.owe_a_blind = owing


def whole(value: Any, what: str) -> int:
    """A whole number that a user gave."""
    try:
        return index(value)
    except TypeError:
        raise PokerError(f"{what} is {shown(value)}, but must be a whole number") from None
