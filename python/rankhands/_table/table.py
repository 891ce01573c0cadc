"""The table: seats, stacks and the carry, from one deal to the next."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, Self

from rankhands._base.errors import PokerError, shown
from rankhands._base.money import Amount, read_chip, to_chips, to_money
from rankhands._base.stored import Stored
from rankhands._cards import HandLike
from rankhands._rules import Game, GameLike
from rankhands._showdown import from_the_left
from rankhands._table.bank import Bank, whole
from rankhands._table.deal import Deal, play_of
from rankhands._table.deck import read_stacked
from rankhands._table.entries import Entry
from rankhands._table.payments import CashOut, Payment, fewest_payments
from rankhands._table.seats import name_key, read_players, seat_of, seats_of, stack_in_chips
from rankhands._table.state import Play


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
        self._bank = Bank(players, seed, chip, buy_in, 2)
        self._deal: Deal | None = None

    def __repr__(self) -> str:
        return f"<Table {', '.join(f'{name} {stack:f}' for name, stack in self.stacks.items())}>"

    @property
    def players(self) -> tuple[str, ...]:
        """The names, in seat order."""
        return self._bank.names

    @property
    def stacks(self) -> dict[str, Decimal]:
        """What each player has now. With `left`, `carry` and the `pot` of a deal, it adds up to `buy_ins`."""
        return self._by_name(self._bank.stacks_after(play_of(self._deal)) if self._deal else self._bank.stacks)

    @property
    def buy_ins(self) -> dict[str, Decimal]:
        """All that each player has brought to the table, those who have left too."""
        return self._all_buy_ins(self._bank.bought_after(play_of(self._deal)) if self._deal else self._bank.bought)

    @property
    def left(self) -> dict[str, Decimal]:
        """The players who have left, and the stack that each left with."""
        return {name: self._bank.money(stack) for name, (stack, _) in self._bank.left.items()}

    @property
    def carry(self) -> Decimal:
        """The remainder that waits for the next pot."""
        return self._bank.money(0 if self._deal else self._bank.carry)

    @property
    def dealer(self) -> str:
        """Who deals the game in progress, or the next one. The deal passes over a player with no chips."""
        bank = self._bank
        if not bank.names:
            raise PokerError("nobody is at the table")
        return bank.names[bank.dealer()]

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
        bank = self._bank
        rules, stacked = bank.game_for(game, options), read_stacked(deck, shuffles)
        croupier = bank.begin(rules, stacked, sit_out, donate, dealer, parts_apart, self._close, bool(shuffles))
        deal = self._deal = Deal(croupier)
        if croupier.turn is None:
            croupier.close()
        return deal

    def buy_in(self, player: str, amount: Amount | None = None) -> Decimal:
        """Sell chips to a player who has none left, and return their stack."""
        self._between_deals("buy in")
        bank = self._bank
        seat = seat_of(player, bank.names)
        if bank.stacks[seat]:
            raise PokerError(f"{player} has {self.stacks[player]:f}, and only a player with nothing left buys in again")
        self._sell(player, amount)
        return bank.money(bank.stacks[seat])

    def _sell(self, player: str, amount: Amount | None) -> Decimal:
        """Add to a stack, whatever it holds, and return the amount."""
        bank = self._bank
        seat, units = bank.names.index(player), bank.buy_in if amount is None else bank.positive(amount)
        bank.stacks[seat] += units
        bank.bought[seat] += units
        return bank.money(units)

    def join(self, player: str, stack: Amount | None = None) -> str:
        """Seat one more player, last, even during a deal. Returns the name as the table has it.

        A newcomer buys in. A player who left comes back with at least what they left with, or else buys in again.
        """
        bank = self._bank
        read_players([*bank.names, (player, None)], None, fewest=0)
        name = next((name for name in bank.left if name_key(name) == name_key(player)), player)
        kept, bought = bank.left.get(name, (0, 0))
        units = kept or bank.buy_in if stack is None else stack_in_chips(name, stack, bank.unit)
        if units != kept:
            stack_in_chips(name, bank.money(units), bank.chip)
        if units < kept:
            raise PokerError(f"{name} left with {bank.money(kept):f}, and cannot come back with less")
        if self._deal:
            bank.next_dealer = bank.dealer()
        bank.left.pop(name, None)
        bank.names += (name,)
        bank.stacks.append(units)
        bank.bought.append(bought + units - kept)
        return name

    def leave(self, player: str) -> Decimal:
        """Give up a seat between deals, and return its stack. `cash_out` still counts the player.

        The last to leave takes any carry.
        """
        self._between_deals("leave")
        bank = self._bank
        seat = seat_of(player, bank.names)
        bank.names = bank.names[:seat] + bank.names[seat + 1 :]
        stack, bought = bank.stacks.pop(seat), bank.bought.pop(seat)
        if not bank.names:
            stack, bank.carry = stack + bank.carry, 0
        bank.left[player] = stack, bought
        bank.next_dealer = (bank.next_dealer - (seat < bank.next_dealer)) % (len(bank.names) or 1)
        return bank.money(stack)

    def call_off(self) -> None:
        """Give up the deal in progress, if there is one. Every chip goes back, and the same player deals again."""
        if self._deal:
            self._deal._call_off()
            self._deal = None
            self._bank.deals += 1

    def cash_out(self) -> CashOut:
        """Hand out the carry from the last dealer's left, and say who is up or down and who pays whom."""
        self._between_deals("cash out")
        bank = self._bank
        names = bank.names
        step = to_chips(bank.chip, bank.unit)
        chips, odd = divmod(bank.carry, step)
        for place, share in enumerate(from_the_left(chips, len(names)) if names else ()):
            last = odd if place == chips % len(names) else 0
            bank.stacks[(bank.next_dealer + place) % len(names)] += share * step + last
        bank.carry = 0
        net = [stack - bought for stack, bought in zip(bank.stacks, bank.bought, strict=True)]
        net += [stack - bought for stack, bought in bank.left.values()]
        names += tuple(bank.left)
        payments = [Payment(names[a], names[b], bank.money(units)) for a, b, units in fewest_payments(net)]
        return CashOut(self.stacks | self.left, dict(zip(names, map(bank.money, net), strict=True)), payments)

    def as_dict(self) -> dict[str, object]:
        """All that `from_dict` needs, ready for JSON. During a deal, the table as it stood before that deal."""
        bank = self._bank
        rare = {"left": {name: f"{stack:f}" for name, stack in self.left.items()}, "owe_a_blind": [*bank.owe_a_blind]}
        return {key: value for key, value in rare.items() if value} | {
            "stacks": {name: f"{stack:f}" for name, stack in self._by_name(bank.stacks).items()},
            "buy_ins": {name: f"{bought:f}" for name, bought in self._all_buy_ins(bank.bought).items()},
            "players": list(bank.names),
            "carry": f"{bank.money(bank.carry):f}",
            "dealer": bank.names[bank.next_dealer] if bank.names else None,
            "pizza": list(bank.pizza),
            "chip": f"{bank.chip:f}",
            "unit": f"{bank.unit:f}",
            "buy_in": f"{bank.money(bank.buy_in):f}",
            "seed": bank.seed,
            "deals": bank.deals,
        }

    @classmethod
    def from_dict(cls, state: Mapping[str, Any]) -> Self:
        """The table that `as_dict` described."""
        try:
            table = cls._of_any_size(state["players"], state["seed"], state["unit"], state["buy_in"])
            bank = table._bank
            names, unit, left = bank.names, bank.unit, {**state["left"]} if "left" in state else {}
            for name in left:
                read_players([*names, name], None, fewest=0)
                stack = stack_in_chips(name, left[name], unit)
                bank.left[name] = stack, to_chips(state["buy_ins"][name], unit, f"the buy-in of {shown(name)}")
            everyone = (*names, *left)
            bank.chip = to_money(to_chips(read_chip(state["chip"]), unit, "the chip"), unit)
            bank.stacks = [stack_in_chips(name, state["stacks"][name], unit) for name in names]
            bank.bought = [to_chips(state["buy_ins"][name], unit, f"the buy-in of {shown(name)}") for name in names]
            bank.carry = to_chips(state["carry"], unit, "the carry")
            bank.next_dealer = seat_of(state["dealer"], names) if names else 0
            bank.pizza = [everyone[seat] for seat in seats_of(state["pizza"], everyone, "pizza")]
            owing = seats_of(state.get("owe_a_blind", ()), everyone, "owe_a_blind")
            bank.owe_a_blind = [everyone[seat] for seat in owing]
            bank.deals = whole(state["deals"], "the number of deals")
        except KeyError as error:
            raise PokerError(f"the stored table lacks {shown(error.args[0])}") from None
        except TypeError:
            raise PokerError(f"{shown(state)} is not a stored table") from None
        taken_home = sum(stack - bought for stack, bought in bank.left.values())
        if sum(bank.stacks) + bank.carry + taken_home != sum(bank.bought):
            raise PokerError("the stored stacks and carry do not add up to the buy-ins")
        return table

    @classmethod
    def _of_any_size(cls, players: object, seed: int | None, chip: Amount, buy_in: Amount | None) -> Self:
        """A table that may have too few players to deal, since others will join."""
        table = cls.__new__(cls)
        table._bank, table._deal = Bank(players, seed, chip, buy_in, 0), None
        return table

    def _close(self, play: Play) -> list[Entry]:
        """Take back the chips of a deal that is over. Returns what the table has to say."""
        deal, self._deal = self._deal, None
        return self._bank.take_back(play, deal._croupier.seats if deal else ())

    def _all_buy_ins(self, seated: Sequence[int]) -> dict[str, Decimal]:
        return self._by_name(seated) | {name: self._bank.money(bought) for name, (_, bought) in self._bank.left.items()}

    def _between_deals(self, what: str) -> None:
        if self._deal:
            raise PokerError(f"cannot {what} until this deal of {self._deal.game.name} is over or called off")

    def _by_name(self, units: Sequence[int]) -> dict[str, Decimal]:
        return {name: to_money(count, self._bank.unit) for name, count in zip(self._bank.names, units, strict=True)}
