"""Who is at a night, and who will play the next deal."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from itertools import count

from rankhands._base.errors import PokerError, shown
from rankhands._base.money import Amount, read_amount
from rankhands._night.plan import Plan
from rankhands._table.deal import Deal
from rankhands._table.seats import name_key, seat_of
from rankhands._table.table import Table


class Roster:
    """The half of a `Night` that is about people. Each call is written to the log, or raises and changes nothing."""

    def __init__(self, table: Table, bots: Sequence[str], plan: Plan) -> None:
        plan.check()
        self.table, self.bots, self.plan = table, tuple(bots), plan
        self.deal: Deal | None = None
        """Until its result is written."""
        self.write: Callable[[Mapping[str, object]], None] = lambda record: None
        self.away: set[str] = set()
        self.leaving: set[str] = set()
        """Those who leave when this deal ends."""
        self.skipping: set[str] = set()
        self.usual_buy_in = Decimal(str(table.as_dict()["buy_in"]))
        self._donors: dict[str, str | None] = {}

    @property
    def people(self) -> list[str]:
        """The players who are not bots."""
        return [name for name in self.table.players if name not in self.bots]

    @property
    def donated(self) -> set[str]:
        """The broke players who will be given the ante of the next game that has one."""
        return set(self._donors)

    @property
    def present(self) -> list[str]:
        """Those who can play the next deal, even if they will skip it: not away, leaving, or broke for good."""
        can_play = (name for name, stack in self.table.stacks.items() if stack or name in (*self.bots, *self._donors))
        return [name for name in can_play if name not in self.away and name not in self.leaving]

    @property
    def next_dealer(self) -> str | None:
        """Who deals next, or now. The deal passes over those who are away or broke. None at an empty table."""
        names, stacks = self.table.players, self.table.stacks
        if self.deal or not names:
            return self.table.dealer if names else None
        first = self.table._bank.next_dealer
        able = (name for name in names[first:] + names[:first] if stacks[name] or name in self.bots)
        return next((name for name in able if name not in self.away), self.table.dealer)

    def join(self, name: str, stack: Amount | None = None, *, bot: bool = False) -> str:
        """Seat a player, who plays from the next deal, and return the name. A bot needs none."""
        if bot and name == "":
            taken = set(map(name_key, self.table.buy_ins))
            name = next(f"bot{number}" for number in count(1) if f"bot{number}" not in taken)
        name = self.table.join(name, stack)
        self.bots += (name,) * bot
        self.write({"type": "join", "player": name, "stack": f"{self.table.stacks[name]:f}", "bot": bot})
        return name

    def leave(self, name: str) -> None:
        """Cash a player out: now, or when this deal ends. Meanwhile their hand is given up where it can be."""
        seat_of(name, self.table.players)
        if name not in self.leaving:
            self.leaving.add(name)
            self._see_off()
            self.write({"type": "leave", "player": name})

    def set_away(self, name: str, away: bool) -> None:
        """Deal a player out until further notice, or back in."""
        self._mark("away", self.away, name, away)

    def set_skipping(self, name: str, skipping: bool) -> None:
        """Deal a player out of the next game only, or back in."""
        self._mark("skip", self.skipping, name, skipping)

    def set_donated(self, name: str, donated: bool, donor: str | None = None) -> None:
        """Have a broke player's ante paid, by default from the largest stack; or no longer."""
        self._between_deals("be given the ante")
        for player in (name, *([] if donor is None else [donor])):
            seat_of(player, self.table.players)
        if donated and self.table.stacks[name]:
            raise PokerError(f"{name} still has chips, and only a broke player's ante is donated")
        self._donors.pop(name, None)
        if donated:
            self._donors[name] = donor
        self.write({"type": "donate", "player": name, "on": bool(donated), "donor": donor})

    def may_buy_in(self, name: str) -> bool:
        """Whether this player may buy chips now."""
        stack = self.table.stacks.get(name)
        return self.deal is None and stack is not None and (self.plan.free_rebuys or not stack)

    def buy_in(self, name: str, amount: Amount | None = None, *, any_amount: bool = False) -> Decimal:
        """Sell chips between deals, and return the amount.

        Unless re-buys are free, only a player with nothing left buys in, and for no more than the usual amount.
        `any_amount` is for a client at which the host takes the money.
        """
        self._between_deals("buy in")
        seat_of(name, self.table.players)
        if self.plan.free_rebuys:
            bought = self.table._sell(name, amount)
        elif amount is not None and not any_amount and read_amount(amount, "the buy-in") > self.usual_buy_in:
            raise PokerError(f"the buy-in is {shown(amount)}, but the house's limit is {self.usual_buy_in:f}")
        else:
            bought = self.table.buy_in(name, amount)
        self._donors.pop(name, None)
        self.write({"type": "buy-in", "player": name, "amount": f"{bought:f}"})
        return bought

    def rebuy_bots(self) -> dict[str, Decimal]:
        """Every broke bot that is not away buys in. Returns the amounts."""
        return {name: self.buy_in(name) for name in self._broke_bots()}

    def spare_table(self) -> Table:
        """A copy of the table, without any deal in progress."""
        return Table.from_dict(self.table.as_dict())

    def _broke_bots(self) -> list[str]:
        stacks = self.table.stacks
        return [name for name in stacks if name in self.bots and not stacks[name] and name not in self.away]

    def _mark(self, kind: str, marked: set[str], name: str, on: bool) -> None:
        seat_of(name, self.table.players)
        if bool(on) != (name in marked):
            marked ^= {name}
            self.write({"type": kind, "player": name, "on": bool(on)})

    def _see_off(self) -> None:
        """Unless a deal is in progress, those who are leaving go."""
        for name in [name for name in self.table.players if name in self.leaving and self.deal is None]:
            self.table.leave(name)
            self.bots = tuple(bot for bot in self.bots if bot != name)
            self._donors = {to: None if donor == name else donor for to, donor in self._donors.items() if to != name}
            for marked in (self.leaving, self.away, self.skipping):
                marked.discard(name)

    def _between_deals(self, what: str) -> None:
        if self.deal:
            raise PokerError(f"cannot {what} until this deal of {self.deal.game.name} is over or called off")
