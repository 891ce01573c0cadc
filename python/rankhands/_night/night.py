"""A night in progress: a table whose every step is written down before anybody sees what came of it."""

import secrets
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Final

from rankhands._base.errors import PokerError
from rankhands._bots.bot import decide
from rankhands._night import moves
from rankhands._night.agenda import Agenda, fitting
from rankhands._night.plan import Plan
from rankhands._night.roster import Roster
from rankhands._rules import Game, game_to_data
from rankhands._table.actions import Action, Choice, IllegalActionError
from rankhands._table.deal import Deal, awaited, checked_action, moves_before_this_round, view_at_turn
from rankhands._table.offers import Turn
from rankhands._table.payments import CashOut
from rankhands._table.table import Table
from rankhands._table.view import View

__all__ = ["FORMAT", "VERSION", "Night", "Plan"]

FORMAT: Final = "rank-hands night"
VERSION: Final = 2
_PAYOUTS: Final = ("win", "return", "share", "match", "forfeit")


class Night(Roster):
    """The people, the games and the deal in progress. A client runs it so:

    deal = night.start()
    while not deal.over:
        night.choose(*(night.unasked() or ask(night.waiting_for())))
    night.settle()
    """

    def __init__(self, table: Table, bots: Sequence[str], plan: Plan, luck: str | None = None) -> None:
        """`luck` decides the games that bots call in a night with no seed, so that a resumed one has the same."""
        super().__init__(table, bots, plan)
        state: dict[str, Any] = table.as_dict()
        self.last_deal: Deal | None = None
        """The deal in progress, or the latest finished one. None after a call-off."""
        self.dealer: str = table.dealer if table.players else ""
        """Of the latest deal."""
        self.finished = 0
        self.is_ended = False
        self.keys: dict[str, str] = {}
        """What a client keeps with the night, such as its links. They mean nothing here, and are never shown."""
        self._seed = state["seed"]
        self._luck = str(self._seed) if self._seed is not None else luck or secrets.token_hex(8)
        self._agenda = Agenda(state["chip"])
        self._chosen: dict[str, Action] = {}
        """Moves that everybody makes at once, kept until their seats' turns."""
        self._begun = self._shuffles = 0

    # The night as a whole.

    @property
    def is_complete(self) -> bool:
        """Whether all the deals that were asked for have been played."""
        return self.deal is None and self.plan.deals is not None and self.finished >= self.plan.deals

    @property
    def is_over(self) -> bool:
        """Whether no more deals are to come."""
        return self.is_ended or self.is_complete

    @property
    def was_called_off(self) -> bool:
        """Whether the latest deal was."""
        return self._begun > 0 and self.last_deal is None

    def header(self) -> dict[str, object]:
        """The first record of a log."""
        state: dict[str, Any] = self.table.as_dict()
        seats = [{"name": name, "stack": stack, "bot": name in self.bots} for name, stack in state["stacks"].items()]
        house = {key: state[key] for key in ("chip", "buy_in", "seed")} | {"luck": self._luck}
        return {"format": FORMAT, "version": VERSION, "players": seats, **house, "plan": self.plan.as_dict()}

    def change_plan(self, plan: Plan) -> None:
        """Play on under another plan."""
        plan.check()
        if [game.name for game in plan.rotation] != [game.name for game in self.plan.rotation]:
            self._agenda.restart()
        self.plan = plan
        self.write({"type": "plan", "plan": plan.as_dict()})

    def set_key(self, name: str, value: str | None) -> None:
        """Keep one of `keys`, or with None forget it."""
        if value != self.keys.get(name):
            self.keys = {key: each for key, each in (self.keys | {name: value}).items() if each is not None}
            self.write({"type": "key", "name": name, "value": value})

    def end(self, ended: bool = True) -> None:
        """The host ends the night, or opens it again. A deal in progress stays as it is, and does not count."""
        if ended != self.is_ended:
            self.is_ended = ended
            self.write({"type": "end", "on": ended})

    def cash_out(self) -> CashOut:
        """How the night comes out if it ends here. An unfinished deal does not count, and nothing changes."""
        return self.spare_table().cash_out()

    # Between deals.

    @property
    def called(self) -> Game | None:
        """The game that has been called for the next deal, if any."""
        return self._agenda.called

    @property
    def last_game(self) -> Game | None:
        """Of the latest deal."""
        return self._agenda.last_game

    def next_game(self) -> Game:
        """The called game, or else the rotation's, the plan's, a bot dealer's pick, the last or the first to fit."""
        bots_luck = f"games {self._luck} {self._begun}" if self.next_dealer in self.bots else None
        return self._agenda.next_game(self.plan, len(self.present), bots_luck)

    def fitting_games(self) -> list[str]:
        """The built-in games that seat those who will play."""
        return list(fitting(len(set(self.present) - self.skipping)))

    def call_game(self, typed: str | Game) -> Game:
        """Say what the next deal will be, so that players may skip it. Text is read by `Plan.game_named`."""
        self._between_deals("call a game")
        game = typed if isinstance(typed, Game) else self.plan.game_named(typed)
        if game != self.called:
            self._agenda.called = game
            self.write({"type": "call", "game": game_to_data(game)})
        return game

    def why_not_start(self, game: Game | None = None) -> str | None:
        """What stands in the way of dealing the next game, or this one, if anything does."""
        if self.is_over:
            return "the night is over"
        try:
            self._between_deals("deal again")
            table, game = self.spare_table(), game or self.next_game()
            for bot in self._broke_bots():
                table.buy_in(bot)
            sit_out, donate = self._who_plays(game)
            table._begin(game, None, sit_out, donate, (), {}, dealer=self.next_dealer)
        except PokerError as error:
            return str(error)
        return None

    def start(self, game: Game | None = None) -> Deal:
        """Bots buy in, and the next game, or this one, is dealt to all who are not away, skipping or broke."""
        game = game or self.next_game()
        if reason := self.why_not_start(game):
            raise PokerError(reason)
        self.rebuy_bots()
        return self.begin(game, *self._who_plays(game), dealer=self.next_dealer)

    def begin(
        self,
        game: Game,
        sit_out: Sequence[str] = (),
        donate: Mapping[str, str | None] | None = None,
        shuffles: Sequence[str] = (),
        *,
        dealer: str | None = None,
        parts_apart: bool = False,
    ) -> Deal:
        """Deal just as a log says. `parts_apart` is for a deal that release 1 logged."""
        self._between_deals("deal again")
        present, dealer, donate = len(self.present), dealer or self.table.dealer, dict(donate or {})
        passed_on = None if dealer == self.table.dealer else dealer
        deal = self.table._begin(game, None, sit_out, donate, shuffles, {}, parts_apart=parts_apart, dealer=passed_on)
        self.deal = self.last_deal = deal
        self.dealer, self._shuffles, self.skipping = dealer, 0, set()
        self._begun += 1
        self._donors = {name: donor for name, donor in self._donors.items() if name not in deal.players}
        self._agenda.begun(self.plan, deal.game, present)
        ties = {"ties_as_one_pot": True} if deal.game.odd_chip == "left" and not parts_apart else {}
        who = {"dealer": dealer, "sit_out": list(sit_out), "donate": donate}
        self.write({"type": "deal", "game": game_to_data(deal.game), **ties, **who, **self._new_shuffles(deal)})
        return deal

    def _who_plays(self, game: Game) -> tuple[list[str], dict[str, str | None]]:
        """Those who sit out, and those who are given the ante."""
        sit_out = [name for name in self.table.players if name in self.away or name in self.skipping]
        return sit_out, {name: donor for name, donor in self._donors.items() if game.ante and name not in sit_out}

    # In a deal.

    @property
    def turn(self) -> str:
        """Names the decision that is awaited. It is one name throughout a move that everybody makes at once."""
        deal = self.deal
        return f"{self._begun}.{moves_before_this_round(deal) if deal and not deal.over else 'next'}"

    def waiting_for(self) -> list[str]:
        """Everybody who has yet to choose, in seat order."""
        return list(self._awaited())

    def choices_of(self, name: str) -> tuple[Choice, ...]:
        """What this player may choose now, if anything."""
        return self._view_to_choose(name).legal if name in self._awaited() else ()

    def choose(self, name: str, action: Action | str) -> None:
        """Take a player's move. One that comes before its seat's turn is checked, logged and kept until then."""
        deal, turn = self._dealing(), self._turn_of(name)
        if name == deal.to_act:
            self.act(checked_action(deal, turn, action))
            self.play_on()
        else:
            self._chosen[name] = checked_action(deal, turn, action)
            self.write({"type": "choice", "player": name, "move": str(self._chosen[name])})

    def play_on(self) -> None:
        """Play the kept moves whose turns have come."""
        while self.deal and (name := self.deal.to_act) in self._chosen:
            self.act(self._chosen[name])

    def unasked(self, *, forced: bool = True) -> tuple[str, Action] | None:
        """The next move that nobody is asked for, for `choose`.

        It is a bot's, or that of a player who is away or leaving or, with `forced`, who plainly has no other.
        """
        for name in self._awaited():
            if name in self.away or name in self.leaving:
                return name, self.default_action(name)
            if name in self.bots:
                luck = None if self._seed is None else f"bots {self._seed} {self.turn} {name}"
                return name, decide(self._view_to_choose(name), Random(luck))
            if forced and moves.is_known_to_be_forced(self.choices_of(name)):
                return name, self.default_action(name)
        return None

    def default_action(self, name: str) -> Action:
        """For a player who is not there: check, or else fold, stay out, pass or stand, or else a harmless move."""
        return moves.harmless(self._view_to_choose(name).legal)

    def act(self, action: Action | str) -> None:
        """Take the next turn just as a log says. Cards that it shuffles are in the same line: both last, or neither."""
        deal = self._dealing()
        self._record(deal, deal.to_act, deal.act(action))

    def misdeal(self, player: str) -> None:
        """Muck this player's last down card, and deal another. Anybody who had chosen a move chooses again."""
        deal = self._dealing()
        self._record(deal, deal.to_act, deal.misdeal(player))

    def settle(self) -> dict[str, Any]:
        """Write down what a deal that is over paid, and return that record. Those who are leaving then go."""
        deal = self._dealing()
        if not deal.over:
            raise PokerError(f"the deal waits for {deal.to_act} to act")
        paid = [event for event in deal.events if event.kind in _PAYOUTS]
        record = {
            "type": "result",
            "payouts": [{"kind": each.kind, "player": each.player, "amount": f"{each.amount:f}"} for each in paid],
            "stacks": {name: f"{stack:f}" for name, stack in self.table.stacks.items()},
            "carry": f"{self.table.carry:f}",
        }
        self.deal = None
        self.finished += 1
        self._agenda.finished(self.plan, len(deal.players))
        self._see_off()
        self.write(record)
        return record

    def call_off(self) -> None:
        """Give up the deal in progress. Every chip goes back."""
        if self._dealing().over:
            raise PokerError("a deal that is over cannot be called off")
        self.table.call_off()
        self.deal, self.last_deal, self._chosen = None, None, {}
        self._see_off()
        self.write({"type": "call-off"})

    def _record(self, deal: Deal, player: str | None, taken: Action) -> None:
        self._chosen = {name: move for name, move in self._chosen.items() if name != player and taken.kind != "misdeal"}
        self.write({"type": "action", "player": player, "action": str(taken), **self._new_shuffles(deal)})

    def _awaited(self) -> dict[str, Turn]:
        turns = awaited(self.deal) if self.deal else {}
        return {name: turn for name, turn in turns.items() if name not in self._chosen}

    def _turn_of(self, name: str) -> Turn:
        turns = self._awaited()
        if name not in turns:
            waiting = f"the deal waits for {', '.join(turns)}" if turns else "no move is awaited"
            raise IllegalActionError(f"it is not {name}'s turn: {waiting}")
        return turns[name]

    def _view_to_choose(self, name: str) -> View:
        return view_at_turn(self._dealing(), self._turn_of(name))

    def _dealing(self) -> Deal:
        if self.deal is None:
            raise PokerError("no deal is in progress")
        return self.deal

    def _new_shuffles(self, deal: Deal) -> dict[str, list[str]]:
        fresh = deal.shuffles[self._shuffles :]
        self._shuffles += len(fresh)
        return {"shuffles": fresh} if fresh else {}
