"""The table: seats, stacks and the carry, from one deal to the next."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from operator import index
from typing import Any, Final, Self

from rankhands._base.errors import CardError, PokerError, shown
from rankhands._base.money import Amount, read_chip, to_chips, to_money
from rankhands._base.stored import Stored
from rankhands._cards import HandLike, read_cards
from rankhands._rules import Game, GameLike, check_seats, load_game
from rankhands._showdown import from_the_left
from rankhands._table.actions import name_key
from rankhands._table.deal import Deal, play_of
from rankhands._table.entries import Entry
from rankhands._table.payments import CashOut, Payment, fewest_payments
from rankhands._table.seats import read_donations, read_players, seat_of, seats_of
from rankhands._table.stakes import big_blind_seat, stakes_at
from rankhands._table.state import Play, Setup

BUY_IN: Final = Decimal("5.00")
PIZZA: Final = Decimal("20.00")


class Table(Stored):
    """A night of dealer's choice.

    Args:
        players: each player's stack, in seat order; or just names, who each buy in. The last seat deals first.
        seed: makes every shuffle repeatable. Without it they come from the system's secure source.
        chip: the smallest chip, for every game that does not set its own.
        buy_in: what a player with nothing left buys in for.
    """

    def __init__(
        self,
        players: Mapping[str, Amount] | Iterable[str | tuple[str, Amount]],
        seed: int | None = None,
        *,
        chip: Amount = Game.chip,
        buy_in: Amount | None = None,
    ) -> None:
        self._open(players, seed, chip, buy_in, fewest=2)

    def _open(self, players: object, seed: int | None, chip: Amount, buy_in: Amount | None, *, fewest: int) -> None:
        self._chip = self._unit = read_chip(chip)
        """Stacks are counted in units: the table's chip, until a game is dealt with one that is no multiple of it."""
        if buy_in is None:
            self._buy_in = -(-Fraction(BUY_IN) // Fraction(self._chip))
        else:
            self._buy_in = self._positive(buy_in)
        seated = read_players(players, self._money(self._buy_in), fewest)
        self._names = tuple(seated)
        self._stacks = [to_chips(stack, self._chip, f"the stack of {shown(name)}") for name, stack in seated.items()]
        self._bought = self._stacks.copy()
        self._seed = None if seed is None else _whole(seed, "the seed")
        self._carry = 0
        self._next_dealer = max(0, len(seated) - 1)
        self._left: dict[str, tuple[int, int]] = {}
        """The stack and the buy-ins of each player who has left."""
        self._owe_a_blind: list[str] = []
        self._deals = 0
        self._pizza: list[str] = []
        self._deal: Deal | None = None
        self._dealt_in: list[int] = []
        self._units_a_chip = 1

    def __repr__(self) -> str:
        return f"<Table {', '.join(f'{name} {stack:f}' for name, stack in self.stacks.items())}>"

    @property
    def players(self) -> tuple[str, ...]:
        """The names, in seat order."""
        return self._names

    @property
    def stacks(self) -> dict[str, Decimal]:
        """What each player has now. With `left`, `carry` and the `pot` of a deal, it adds up to `buy_ins`."""
        return self._by_name(self._stacks_after(play_of(self._deal)) if self._deal else self._stacks)

    @property
    def buy_ins(self) -> dict[str, Decimal]:
        """All that each player has brought to the table, those who have left too."""
        return self._all_buy_ins(self._bought_after(play_of(self._deal)) if self._deal else self._bought)

    @property
    def left(self) -> dict[str, Decimal]:
        """The players who have left, and the stack that each left with."""
        return {name: self._money(stack) for name, (stack, _) in self._left.items()}

    @property
    def carry(self) -> Decimal:
        """The remainder that waits for the next pot."""
        return self._money(0 if self._deal else self._carry)

    @property
    def dealer(self) -> str:
        """Who deals the game in progress, or the next one. The deal passes over a player with no chips."""
        if not self._names:
            raise PokerError("nobody is at the table")
        return self._names[self._dealer()]

    def deal(
        self,
        game: GameLike,
        deck: HandLike | None = None,
        *,
        sit_out: Iterable[str] = (),
        donate: Iterable[str] | Mapping[str, str | None] = (),
        shuffles: Sequence[HandLike] = (),
        **options: object,
    ) -> Deal:
        """Start a game, however many hands it takes. Players with no chips sit out.

        Args:
            game: a name with any modifiers, the path of a TOML file, or a `Game`.
            deck: cards to put on top.
            sit_out: players who skip this game. One who so skips their big blind posts it on coming back.
            donate: broke players whose ante the largest stack pays; or a mapping of each to who pays.
            shuffles: the `shuffles` of an earlier deal, to play it again with the same cards.
            options: game options, such as `betting="limit"`.
        """
        return self._begin(game, deck, sit_out, donate, shuffles, options)

    def _begin(
        self,
        game: GameLike,
        deck: HandLike | None,
        sit_out: object,
        donate: object,
        shuffles: Sequence[HandLike],
        options: Mapping[str, object],
        *,
        parts_apart: bool = False,
        dealer: str | None = None,
    ) -> Deal:
        self._between_deals("deal again")
        rules = load_game(game, **options)
        if self._chip != Game.chip and rules.chip == Game.chip and "chip" not in options:
            rules = load_game(rules, chip=self._chip)
        stacked = _stacked(deck, shuffles)
        finer, units_a_chip = (1, 1) if rules.chip == self._unit else self._fit(rules.chip)
        button = self._dealer() if dealer is None else seat_of(dealer, self._names)
        setup, seats = self._setup(rules, button, (finer, units_a_chip), sit_out, donate)
        if parts_apart:
            setup = setup._replace(parts_apart=True)
        onlookers = [name for name in self._names if name not in setup.names]
        seed = None if self._seed is None else f"{self._seed:x} {self._deals}"
        deal = Deal(setup, stacked, seed, onlookers, self._close, is_replay=bool(shuffles))
        if dealer is not None:
            self._next_dealer = button
        if finer > 1:
            self._count_in(rules.chip / units_a_chip, finer)
        self._deal, self._dealt_in, self._units_a_chip = deal, seats, units_a_chip
        if deal.over:
            deal._close()
        return deal

    def buy_in(self, player: str, amount: Amount | None = None) -> Decimal:
        """Sell chips to a player who has none left, and return their stack."""
        self._between_deals("buy in")
        seat = seat_of(player, self._names)
        if self._stacks[seat]:
            raise PokerError(f"{player} has {self.stacks[player]:f}, and only a player with nothing left buys in again")
        self._sell(player, amount)
        return self._money(self._stacks[seat])

    def _sell(self, player: str, amount: Amount | None) -> Decimal:
        """Add to a stack, whatever it holds, and return the amount."""
        seat, units = self._names.index(player), self._buy_in if amount is None else self._positive(amount)
        self._stacks[seat] += units
        self._bought[seat] += units
        return self._money(units)

    def join(self, player: str, stack: Amount | None = None) -> str:
        """Seat one more player, last, even during a deal. Returns the name as the table has it.

        A newcomer buys in. A player who left comes back with at least what they left with, or else buys in again.
        """
        read_players([*self._names, (player, None)], None, fewest=0)
        name = next((name for name in self._left if name_key(name) == name_key(player)), player)
        kept, bought = self._left.get(name, (0, 0))
        units = kept or self._buy_in if stack is None else to_chips(stack, self._unit, f"the stack of {shown(name)}")
        if units != kept:
            to_chips(self._money(units), self._chip, f"the stack of {shown(name)}")
        if units < kept:
            raise PokerError(f"{name} left with {self._money(kept):f}, and cannot come back with less")
        if self._deal:
            self._next_dealer = self._dealer()
        self._left.pop(name, None)
        self._names += (name,)
        self._stacks.append(units)
        self._bought.append(bought + units - kept)
        return name

    def leave(self, player: str) -> Decimal:
        """Give up a seat between deals, and return its stack. `cash_out` still counts the player.

        The last to leave takes any carry.
        """
        self._between_deals("leave")
        seat = seat_of(player, self._names)
        self._names = self._names[:seat] + self._names[seat + 1 :]
        stack, bought = self._stacks.pop(seat), self._bought.pop(seat)
        if not self._names:
            stack, self._carry = stack + self._carry, 0
        self._left[player] = stack, bought
        self._next_dealer = (self._next_dealer - (seat < self._next_dealer)) % (len(self._names) or 1)
        return self._money(stack)

    def call_off(self) -> None:
        """Give up the deal in progress, if there is one. Every chip goes back, and the same player deals again."""
        if self._deal:
            self._deal._call_off()
            self._deal = None
            self._deals += 1

    def cash_out(self) -> CashOut:
        """Hand out the carry from the last dealer's left, and say who is up or down and who pays whom."""
        self._between_deals("cash out")
        names = self._names
        step = to_chips(self._chip, self._unit)
        chips, odd = divmod(self._carry, step)
        for place, share in enumerate(from_the_left(chips, len(names)) if names else ()):
            last = odd if place == chips % len(names) else 0
            self._stacks[(self._next_dealer + place) % len(names)] += share * step + last
        self._carry = 0
        net = [stack - bought for stack, bought in zip(self._stacks, self._bought, strict=True)]
        net += [stack - bought for stack, bought in self._left.values()]
        names += tuple(self._left)
        payments = [Payment(names[a], names[b], self._money(units)) for a, b, units in fewest_payments(net)]
        return CashOut(self.stacks | self.left, dict(zip(names, map(self._money, net), strict=True)), payments)

    def as_dict(self) -> dict[str, object]:
        """All that `from_dict` needs, ready for JSON. During a deal, the table as it stood before that deal."""
        rare = {"left": {name: f"{stack:f}" for name, stack in self.left.items()}, "owe_a_blind": [*self._owe_a_blind]}
        return {key: value for key, value in rare.items() if value} | {
            "stacks": {name: f"{stack:f}" for name, stack in self._by_name(self._stacks).items()},
            "buy_ins": {name: f"{bought:f}" for name, bought in self._all_buy_ins(self._bought).items()},
            "players": list(self._names),
            "carry": f"{self._money(self._carry):f}",
            "dealer": self._names[self._next_dealer] if self._names else None,
            "pizza": list(self._pizza),
            "chip": f"{self._chip:f}",
            "unit": f"{self._unit:f}",
            "buy_in": f"{self._money(self._buy_in):f}",
            "seed": self._seed,
            "deals": self._deals,
        }

    @classmethod
    def from_dict(cls, state: Mapping[str, Any]) -> Self:
        """The table that `as_dict` described."""
        try:
            table = cls._of_any_size(state["players"], state["seed"], state["unit"], state["buy_in"])
            names, unit, left = table._names, table._unit, {**state["left"]} if "left" in state else {}
            for name in left:
                read_players([*names, name], None, fewest=0)
                stack = to_chips(left[name], unit, f"the stack of {shown(name)}")
                table._left[name] = stack, to_chips(state["buy_ins"][name], unit, f"the buy-in of {shown(name)}")
            everyone = (*names, *left)
            table._chip = to_money(to_chips(read_chip(state["chip"]), unit, "the chip"), unit)
            table._stacks = [to_chips(state["stacks"][name], unit, f"the stack of {shown(name)}") for name in names]
            table._bought = [to_chips(state["buy_ins"][name], unit, f"the buy-in of {shown(name)}") for name in names]
            table._carry = to_chips(state["carry"], unit, "the carry")
            table._next_dealer = seat_of(state["dealer"], names) if names else 0
            table._pizza = [everyone[seat] for seat in seats_of(state["pizza"], everyone, "pizza")]
            owing = seats_of(state.get("owe_a_blind", ()), everyone, "owe_a_blind")
            table._owe_a_blind = [everyone[seat] for seat in owing]
            table._deals = _whole(state["deals"], "the number of deals")
        except KeyError as error:
            raise PokerError(f"the stored table lacks {shown(error.args[0])}") from None
        except TypeError:
            raise PokerError(f"{shown(state)} is not a stored table") from None
        taken_home = sum(stack - bought for stack, bought in table._left.values())
        if sum(table._stacks) + table._carry + taken_home != sum(table._bought):
            raise PokerError("the stored stacks and carry do not add up to the buy-ins")
        return table

    @classmethod
    def _of_any_size(cls, players: object, seed: int | None, chip: Amount, buy_in: Amount | None) -> Self:
        """A table that may have too few players to deal, since others will join."""
        table = cls.__new__(cls)
        table._open(players, seed, chip, buy_in, fewest=0)
        return table

    def _setup(
        self, game: Game, dealer: int, fit: tuple[int, int], sit_out: object, donate: object
    ) -> tuple[Setup, list[int]]:
        """How the deal starts, and the table's seats from the dealer's left. `fit` is as `_fit` gives it."""
        names, (finer, units) = self._names, fit
        stacks = [stack * finer // units for stack in self._stacks]
        seats = [*range(dealer + 1, len(names)), *range(dealer + 1)] if names else []
        if sit_out:
            away = seats_of(sit_out, names, "sit_out")
            seats = [seat for seat in seats if seat not in away]
        gifts = read_donations(donate, names, stacks, seats, stakes_at(game, 2).antes[0]) if donate else []
        given = [seat for _, seat in gifts]
        seats = [seat for seat in seats if stacks[seat] or seat in given]
        try:
            check_seats(game, len(seats))
        except PokerError as error:
            absent = ", ".join(name for seat, name in enumerate(names) if seat not in seats)
            raise PokerError(f"{error} (broke or sitting out: {absent})" if absent else str(error)) from None
        setup = Setup(
            game,
            tuple([names[seat] for seat in seats]),
            tuple([stacks[seat] for seat in seats]),
            stakes_at(game, len(seats)),
            self._carry * finer // units,
            self._buy_in * finer // units,
            tuple([(seats.index(donor), seats.index(seat)) for donor, seat in gifts]),
        )
        if self._owe_a_blind and game.blinds:
            owing = [place for place, name in enumerate(setup.names) if name in self._owe_a_blind]
            setup = setup._replace(missed_blinds=tuple(owing))
        return setup, seats

    def _fit(self, chip: Decimal) -> tuple[int, int]:
        """How many parts our unit must be cut into for a game's chip, and how many of those the chip is worth."""
        for name, stack in self.stacks.items():
            to_chips(stack, chip, f"the stack of {shown(name)}")
        to_chips(self.carry, chip, "the carry")
        worth = Fraction(chip) / Fraction(self._unit)
        return worth.denominator, worth.numerator

    def _count_in(self, unit: Decimal, finer: int) -> None:
        self._unit = read_chip(unit)
        self._stacks = [stack * finer for stack in self._stacks]
        self._bought = [bought * finer for bought in self._bought]
        self._left = {name: (stack * finer, bought * finer) for name, (stack, bought) in self._left.items()}
        self._carry *= finer
        self._buy_in *= finer

    def _close(self, play: Play) -> list[Entry]:
        """Take back the chips of a deal that is over, pass the deal left, and suggest pizza."""
        self._next_dealer = (self._dealer() + 1) % len(self._names)
        if play.setup.game.blinds and (self._owe_a_blind or len(self._dealt_in) < len(self._names)):
            self._note_missed_blinds(play.setup)
        self._stacks, self._bought = self._stacks_after(play), self._bought_after(play)
        self._carry = play.pot * self._units_a_chip
        self._deal = None
        self._deals += 1
        said: list[Entry] = []
        for seat, (name, before, after) in enumerate(
            zip(play.setup.names, play.setup.stacks, play.stacks, strict=True)
        ):
            if after > before and name not in self._pizza and to_money(after, play.game.chip) >= PIZZA:
                self._pizza.append(name)
                said.append(Entry("pizza", seat, after))
        return said

    def _note_missed_blinds(self, setup: Setup) -> None:
        """A player skipped their big blind if it passed over their seat, which is then between the two blinds."""
        owing = [name for name in self._owe_a_blind if name not in setup.names]
        big = big_blind_seat(setup.game, len(setup.names))
        seat = self._dealt_in[1 - big]
        while (seat := (seat + 1) % len(self._names)) != self._dealt_in[big]:
            name = self._names[seat]
            if self._stacks[seat] and name not in owing and self._deal and self._deal._has_a_view(name):
                owing.append(name)
        self._owe_a_blind = owing

    def _all_buy_ins(self, seated: Sequence[int]) -> dict[str, Decimal]:
        return self._by_name(seated) | {name: self._money(bought) for name, (_, bought) in self._left.items()}

    def _stacks_after(self, play: Play) -> list[int]:
        stacks = self._stacks.copy()
        for seat, chips in zip(self._dealt_in, play.stacks, strict=True):
            stacks[seat] = chips * self._units_a_chip
        return stacks

    def _bought_after(self, play: Play) -> list[int]:
        bought = self._bought.copy()
        for seat, chips in zip(self._dealt_in, play.bought, strict=True):
            bought[seat] += chips * self._units_a_chip
        return bought

    def _dealer(self) -> int:
        first, seats = self._next_dealer, len(self._names)
        if not seats or self._stacks[first]:
            return first
        return next((seat % seats for seat in range(first, first + seats) if self._stacks[seat % seats]), first)

    def _between_deals(self, what: str) -> None:
        if self._deal:
            raise PokerError(f"cannot {what} until this deal of {self._deal.game.name} is over or called off")

    def _positive(self, buy_in: object) -> int:
        units = to_chips(buy_in, self._unit, "the buy-in")
        if not units:
            raise PokerError("the buy-in must be more than zero")
        return units

    def _money(self, units: int) -> Decimal:
        return to_money(units, self._unit)

    def _by_name(self, units: Sequence[int]) -> dict[str, Decimal]:
        return {name: to_money(count, self._unit) for name, count in zip(self._names, units, strict=True)}


def _whole(value: Any, what: str) -> int:
    try:
        return index(value)
    except TypeError:
        raise PokerError(f"{what} is {shown(value)}, but must be a whole number") from None


def _stacked(deck: HandLike | None, shuffles: Sequence[HandLike]) -> list[tuple[int, ...]]:
    if isinstance(shuffles, str) or not isinstance(shuffles, Sequence):
        raise PokerError(f"shuffles is {shown(shuffles)}, but must be a list with the cards of each shuffle")
    if deck is not None and shuffles:
        raise PokerError("give a stacked deck or recorded shuffles, not both")
    try:
        return [read_cards(order).ids for order in (shuffles if deck is None else [deck])]
    except CardError as error:
        raise CardError(f"the stacked deck: {error}") from None
