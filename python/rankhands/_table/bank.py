"""Who sits where at a table, and what each has brought and holds, from one deal to the next."""

from decimal import Decimal
from typing import Final

from rankhands._base.errors import PokerError
from rankhands._base.money import chips_to_cover, read_chip, to_chips, to_money
from rankhands._rules import Game, check_seats
from rankhands._table.entries import Entry
from rankhands._table.seats import read_donations, read_players, seats_of, stack_in_chips
from rankhands._table.stakes import stakes_at
from rankhands._table.state import Play, Setup

BUY_IN: Final = Decimal("5.00")
PIZZA: Final = Decimal("20.00")


class Bank:
    """What a `Table` holds. During a deal, its amounts are as they were before that deal."""

    def __init__(self, chip: Decimal, players: object, buy_in: object, fewest: int) -> None:
        """`players` and `buy_in` are as a user gave them."""
        self.unit = chip
        """Amounts are counted in units: the table's chip, until a game is dealt with one that is no multiple of it."""
        self.buy_in = chips_to_cover(BUY_IN, chip) if buy_in is None else self.positive(buy_in)
        seated = read_players(players, self.money(self.buy_in), fewest)
        self.names = tuple(seated)
        self.stacks = [stack_in_chips(name, stack, chip) for name, stack in seated.items()]
        self.bought = self.stacks.copy()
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

    def setup(
        self, game: Game, dealer: int, finer: int, units: int, sit_out: object, donate: object
    ) -> tuple[Setup, list[int]]:
        """How the deal starts, and the table's seats from the dealer's left.

        The game's chip is worth `units` of our unit, once that is cut into `finer` parts.
        """
        names = self.names
        stacks = [stack * finer // units for stack in self.stacks]
        seats = [(dealer + 1 + place) % len(names) for place in range(len(names))]
        if sit_out:
            away = seats_of(sit_out, names, "sit_out")
            seats = [seat for seat in seats if seat not in away]
        gifts = read_donations(donate, names, stacks, seats, stakes_at(game, 2).antes[0]) if donate else []
        given = [seat for _, seat in gifts]
        seats = [seat for seat in seats if stacks[seat] or seat in given]
        try:
            check_seats(game, len(seats))
        except PokerError as error:
            absent = ", ".join(self.left_out_of(seats))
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

    def count_in(self, unit: Decimal, finer: int) -> None:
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

    def left_out_of(self, seats: list[int]) -> list[str]:
        """The players who are not in these seats."""
        return [name for seat, name in enumerate(self.names) if seat not in seats]

    def take_back(self, play: Play) -> list[Entry]:
        """Take back the chips of a deal that is over, pass the deal left, and suggest pizza."""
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
