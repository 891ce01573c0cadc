"""One game, from the first ante to the last chip."""

from decimal import Decimal

from rankhands._base.errors import PokerError
from rankhands._base.ids import cards_text
from rankhands._base.money import to_money
from rankhands._base.stored import Stored
from rankhands._rules import Game
from rankhands._showdown import Showdown, announce
from rankhands._table.actions import Action, IllegalActionError, choices
from rankhands._table.croupier import Croupier
from rankhands._table.events import Event, event_of
from rankhands._table.moves import action_of, as_action, to_move
from rankhands._table.offers import Turn
from rankhands._table.snapshot import snapshot_of
from rankhands._table.state import Play
from rankhands._table.view import View


class Deal(Stored):
    """A game in progress, made by `Table.deal`. It knows every card: give a player only `view(player)`.

    It can be copied and pickled at any moment, and its table goes with it.
    """

    def __init__(self, croupier: Croupier) -> None:
        self._croupier = croupier
        self._called_off = False
        self._events: list[Event] = []

    def __repr__(self) -> str:
        return f"<Deal of {self.game.name}: {'over' if self.over else f'{self.to_act} to act'}>"

    @property
    def game(self) -> Game:
        """The rules."""
        return self._croupier.setup.game

    @property
    def players(self) -> tuple[str, ...]:
        """Those who were dealt in, from the dealer's left."""
        return self._croupier.names

    @property
    def over(self) -> bool:
        """Whether the last chip has been paid."""
        return self._croupier.turn is None

    @property
    def to_act(self) -> str | None:
        """Whose turn it is. None once the deal is over."""
        return self._croupier.to_act

    @property
    def pot(self) -> Decimal:
        """Every chip in the middle. Once the deal is over, what is left is the table's `carry`."""
        return to_money(0 if self.over else self._croupier.play.pot, self.game.chip)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, private cards too: see `Event.as_seen_by`."""
        names, game = self.players, self.game
        self._events += [event_of(entry, names, game) for entry in self._croupier.play.log[len(self._events) :]]
        return tuple(self._events)

    @property
    def showdowns(self) -> list[Showdown]:
        """Each pot that has been decided, with its reasons. Rohr and rollercoaster have several."""
        return [announce(*entry.judged) for entry in self._croupier.play.log if entry.judged]

    @property
    def actions(self) -> list[Action]:
        """Every action so far, secret declarations too."""
        return [action_of(move, self.players, self.game.chip) for move in self._croupier.moves]

    @property
    def shuffles(self) -> list[str]:
        """The order of the deck at the start, and after each reshuffle so far."""
        return [cards_text(order) for order in self._croupier.play.deck.orders]

    def view(self, player: str | None) -> View:
        """What this player may know. `None` gives what everybody may."""
        view = object.__new__(View)  # Quicker than calling `View`, at every turn.
        view._now = self._croupier.snapshot(player)
        return view

    def act(self, action: Action | str) -> Action:
        """Take the turn of `to_act`, and return the action as it is recorded.

        Raises:
            IllegalActionError: saying what is legal. Nothing has changed.
        """
        return self._croupier.take(action)

    def misdeal(self, player: str, card: str | None = None) -> Action:
        """A down card was just dealt face up: muck it and deal another. By default it is the player's last card.

        This is the host's to call. `act` takes the recorded misdeal only in a replay, made with `shuffles`.
        """
        return self._croupier.take(Action("misdeal", cards=(card,) if card else (), player=player), by_host=True)

    def _call_off(self) -> None:
        self._called_off = True
        self._croupier.await_turn(None)


def play_of(deal: Deal) -> Play:
    """A deal's state in seats, ids and chips, for the rest of the package to read."""
    return deal._croupier.play


def awaited(deal: Deal) -> dict[str, Turn]:
    """The turn of each player who has yet to move. There are several where everybody moves at once."""
    first = deal._croupier.turn
    if first is None:
        return {}
    seats, offer = play_of(deal).at_once or ((), None)
    later = [(seat, offer(seat)) for seat in seats if seat > first[0]] if offer else []
    return {deal.players[turn[0]]: turn for turn in (first, *later)}


def moves_before_this_round(deal: Deal) -> int:
    """How many actions there have been, not counting those of a move that everybody is still making at once."""
    at_once, turn = play_of(deal).at_once, deal._croupier.turn
    return len(deal._croupier.moves) - (at_once[0].index(turn[0]) if at_once and turn else 0)


def view_at_turn(deal: Deal, turn: Turn) -> View:
    """An `awaited` player's view, as it will be when their turn comes."""
    return View(snapshot_of(play_of(deal), turn, deal.players[turn[0]], turn[0]))


def checked_action(deal: Deal, turn: Turn, action: Action | str) -> Action:
    """An `awaited` player's action as it will be recorded. Nothing changes."""
    (seat, offers), names, chip = turn, deal.players, deal.game.chip
    try:
        return action_of(to_move(as_action(action, names), offers, names, chip), names, chip)
    except PokerError as error:
        raise IllegalActionError(str(error), player=names[seat], legal=choices(offers, names, chip)) from None
