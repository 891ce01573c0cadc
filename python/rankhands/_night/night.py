"""A night in progress: a table whose every step is written down before anybody sees what came of it."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from random import Random
from typing import Any, Final, NamedTuple

from rankhands._base.errors import PokerError
from rankhands._base.money import Amount
from rankhands._bots.bot import decide
from rankhands._rules import Game, game_to_data, load_game
from rankhands._rules.options import OPTIONS, key_of
from rankhands._table.actions import Action
from rankhands._table.deal import Deal
from rankhands._table.payments import CashOut
from rankhands._table.table import Table

FORMAT: Final = "rank-hands night"
VERSION: Final = 1
_PAYOUTS: Final = ("win", "return", "share", "match", "forfeit")


class Plan(NamedTuple):
    """What the host asked for."""

    game: Game | None = None
    """None for dealer's choice."""
    options: Mapping[str, str] = {}
    """House rules, for every game in which they mean something."""
    deals: int | None = None
    """The night ends when this many are finished."""

    def as_dict(self) -> dict[str, object]:
        """As the log has it."""
        return {"game": self.game and game_to_data(self.game), "options": dict(self.options), "deals": self.deals}

    def by_house_rules(self, spec: str) -> Game:
        """The game that a dealer names. An option in the name overrules the house's."""
        named = load_game(spec)
        own = {key_of(word.partition("=")[0]) for word in spec.split("+")[1:]}
        keyed = {key_of(name): value for name, value in self.options.items()}
        fitting = {key: keyed[key] for key in keyed if key not in own and OPTIONS[key].scope.holds(named)}
        return load_game(named, **fitting)


class Night:
    """The table, who at it is a bot, and the deal in progress."""

    def __init__(self, table: Table, bots: Sequence[str], plan: Plan) -> None:
        self.table, self.bots, self.plan = table, tuple(bots), plan
        self.deal: Deal | None = None
        """Until its result is written."""
        self.dealer = table.dealer
        """Of the latest deal."""
        self.finished = 0
        self.last_game: Game | None = None
        self.write: Callable[[Mapping[str, object]], None] = lambda record: None
        self._seed = table.as_dict()["seed"]
        self._begun = self._actions = self._shuffles = 0

    @property
    def people(self) -> list[str]:
        """The players who are not bots."""
        return [name for name in self.table.players if name not in self.bots]

    @property
    def is_complete(self) -> bool:
        """Whether all the deals that were asked for have been played."""
        return self.deal is None and self.plan.deals is not None and self.finished >= self.plan.deals

    def header(self) -> dict[str, object]:
        """The first record of a log."""
        state: dict[str, Any] = self.table.as_dict()
        seats = [{"name": name, "stack": stack, "bot": name in self.bots} for name, stack in state["stacks"].items()]
        house = {key: state[key] for key in ("chip", "buy_in", "seed")}
        return {"format": FORMAT, "version": VERSION, "players": seats, **house, "plan": self.plan.as_dict()}

    def change_plan(self, plan: Plan) -> None:
        """Play on under another plan."""
        self.plan = plan
        self.write({"type": "plan", "plan": plan.as_dict()})

    def buy_in(self, player: str, amount: Amount | None = None) -> Decimal:
        """Between deals, for a player with nothing left."""
        stack = self.table.buy_in(player, amount)
        self.write({"type": "buy-in", "player": player, "amount": f"{stack:f}"})
        return stack

    def begin(
        self,
        game: Game,
        sit_out: Sequence[str] = (),
        donate: Mapping[str, str | None] | None = None,
        shuffles: Sequence[str] = (),
        *,
        parts_apart: bool = False,
    ) -> Deal:
        """Deal a game. Once it is over, call `settle`. `parts_apart` is for a deal that release 1 logged."""
        dealer = self.table.dealer
        deal = self.table._begin(game, None, sit_out, donate or {}, shuffles, {}, parts_apart=parts_apart)
        self.deal, self.dealer, self.last_game = deal, dealer, deal.game
        self._begun += 1
        self._actions = self._shuffles = 0
        who = {"sit_out": list(sit_out), "donate": dict(donate or {})}
        ties = {"ties_as_one_pot": True} if deal.game.odd_chip == "left" and not parts_apart else {}
        self.write({"type": "deal", "game": game_to_data(deal.game), **ties, **who, **self._new_shuffles(deal)})
        return deal

    def act(self, action: Action | str) -> None:
        """Take the next turn. Any cards that it shuffles are written in the same line, so that both last or neither."""
        deal = self._dealing()
        self._record(deal, deal.to_act, deal.act(action))

    def misdeal(self, player: str) -> None:
        """Muck this player's last down card, and deal another."""
        deal = self._dealing()
        self._record(deal, deal.to_act, deal.misdeal(player))

    def _record(self, deal: Deal, player: str | None, taken: Action) -> None:
        self._actions += 1
        self.write({"type": "action", "player": player, "action": str(taken), **self._new_shuffles(deal)})

    def bot_action(self) -> Action:
        """What a bot does in the seat that is to act."""
        deal = self._dealing()
        return decide(deal.view(deal.to_act), self.chance())

    def chance(self) -> Random:
        """Random numbers that, with a seed, hang only on how far the night has got: a resumed night goes the same."""
        moment = f"{self._begun} {self._actions if self.deal else 'next'}"
        return Random(None if self._seed is None else f"bots {self._seed} {moment}")

    def settle(self) -> dict[str, Any]:
        """Write down what a deal that is over paid, and return that record."""
        paid = [event for event in self._dealing().events if event.kind in _PAYOUTS]
        record = {
            "type": "result",
            "payouts": [{"kind": each.kind, "player": each.player, "amount": f"{each.amount:f}"} for each in paid],
            "stacks": {name: f"{stack:f}" for name, stack in self.table.stacks.items()},
            "carry": f"{self.table.carry:f}",
        }
        self.deal = None
        self.finished += 1
        self.write(record)
        return record

    def call_off(self) -> None:
        """Give up the deal in progress. Every chip goes back."""
        if self._dealing().over:
            raise PokerError("a deal that is over cannot be called off")
        self.table.call_off()
        self.deal = None
        self.write({"type": "call-off"})

    def spare_table(self) -> Table:
        """A copy of the table, without any deal in progress."""
        return Table.from_dict(self.table.as_dict())

    def cash_out(self) -> CashOut:
        """How the night comes out if it ends here. An unfinished deal does not count, and nothing changes."""
        return self.spare_table().cash_out()

    def _dealing(self) -> Deal:
        if self.deal is None:
            raise PokerError("no deal is in progress")
        return self.deal

    def _new_shuffles(self, deal: Deal) -> dict[str, list[str]]:
        fresh = deal.shuffles[self._shuffles :]
        self._shuffles += len(fresh)
        return {"shuffles": fresh} if fresh else {}
