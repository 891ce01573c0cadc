"""One game, from the first ante to the last chip."""

from collections.abc import Callable, Sequence
from decimal import Decimal

from rankhands._base.errors import PokerError, unknown_name
from rankhands._base.ids import cards_text
from rankhands._base.money import to_money
from rankhands._base.stored import Stored
from rankhands._rules import Game
from rankhands._showdown import Showdown, announce
from rankhands._table.actions import PLAIN, Action, IllegalActionError, action_of, choices, read_action, to_move
from rankhands._table.deck import Deck
from rankhands._table.entries import Entry
from rankhands._table.events import Event, event_of
from rankhands._table.felt import ONLOOKER
from rankhands._table.misdeal import misdealt_card, replace_card
from rankhands._table.offers import Move, Turn
from rankhands._table.state import Play, Setup
from rankhands._table.steps import flow_of
from rankhands._table.verbs import SIZED
from rankhands._table.view import View


class Deal(Stored):
    """A game in progress, made by `Table.deal`. It knows every card: give a player only `view(player)`.

    It can be copied and pickled at any moment, and its table goes with it.
    """

    def __init__(
        self,
        setup: Setup,
        stacked: Sequence[Sequence[int]],
        seed: str | None,
        onlookers: Sequence[str],
        when_over: Callable[[Play], list[Entry]],
        *,
        is_replay: bool = False,
    ) -> None:
        self._setup = setup
        self._is_replay = is_replay
        self._stacked = stacked
        self._seed = seed
        self._seats: dict[str | None, int] = dict.fromkeys((None, *onlookers), ONLOOKER)
        self._seats.update(zip(setup.names, range(len(setup.names)), strict=True))
        self._when_over = when_over
        self._moves: list[Move] = []
        self._turn: Turn | None = None
        self._called_off = False
        self._last_words: list[Entry] = []
        """What the table said when the deal was over."""
        self._rewind()

    def __repr__(self) -> str:
        return f"<Deal of {self.game.name}: {'over' if self.over else f'{self.to_act} to act'}>"

    @property
    def game(self) -> Game:
        """The rules."""
        return self._setup.game

    @property
    def players(self) -> tuple[str, ...]:
        """Those who were dealt in, from the dealer's left."""
        return self._setup.names

    @property
    def over(self) -> bool:
        """Whether the last chip has been paid."""
        return self._turn is None

    @property
    def to_act(self) -> str | None:
        """Whose turn it is. None once the deal is over."""
        return self._setup.names[self._turn[0]] if self._turn else None

    @property
    def pot(self) -> Decimal:
        """Every chip in the middle. Once the deal is over, what is left is the table's `carry`."""
        return to_money(self._play.pot if self._turn else 0, self.game.chip)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, private cards too: see `Event.as_seen_by`."""
        names, chip = self._setup.names, self.game.chip
        self._events += [event_of(entry, names, chip) for entry in self._play.log[len(self._events) :]]
        return tuple(self._events)

    @property
    def showdowns(self) -> list[Showdown]:
        """Each pot that has been decided, with its reasons. Rohr and rollercoaster have several."""
        return [announce(*entry.judged) for entry in self._play.log if entry.judged]

    @property
    def actions(self) -> list[Action]:
        """Every action so far, secret declarations too."""
        return [action_of(move, self.players, self.game.chip) for move in self._moves]

    @property
    def shuffles(self) -> list[str]:
        """The order of the deck at the start, and after each reshuffle so far."""
        return [cards_text(order) for order in self._play.deck.orders]

    def view(self, player: str | None) -> View:
        """What this player may know. `None` gives what everybody may."""
        try:
            seat = self._seats[player]
        except (KeyError, TypeError):
            raise unknown_name("player", player, filter(None, self._seats)) from None
        return View(self._play, self._turn, player, seat)

    def act(self, action: Action | str) -> Action:
        """Take the turn of `to_act`, and return the action as it is recorded.

        Raises:
            IllegalActionError: saying what is legal. Nothing has changed.
        """
        return self._take(action, by_host=self._is_replay)

    def misdeal(self, player: str, card: str | None = None) -> Action:
        """A down card was just dealt face up: muck it and deal another. By default it is the player's last card.

        This is the host's to call. `act` takes the recorded misdeal only in a replay, made with `shuffles`.
        """
        return self._take(Action("misdeal", cards=(card,) if card else (), player=player), by_host=True)

    def _take(self, action: Action | str, *, by_host: bool) -> Action:
        if self._turn is None:
            raise IllegalActionError("the deal is over")
        seat, offers = self._turn
        names, chip = self._setup.names, self._setup.game.chip
        try:
            read = _read(action, names)
            if read.kind == "misdeal" and not by_host:
                raise PokerError("a misdeal is not a player's move: the host calls Deal.misdeal")
            move = self._misdeal(read) if read.kind == "misdeal" else to_move(read, offers, names, chip)
        except PokerError as error:
            raise IllegalActionError(str(error), player=names[seat], legal=choices(offers, names, chip)) from None
        try:
            self._make(move)
        except BaseException:  # A recorded reshuffle that does not fit, or an interrupt.
            self._stacked = self._known_orders()
            self._rewind()
            raise
        self._moves.append(move)
        if self._turn is None:
            self._close()
        return read if read is PLAIN.get(move.kind) else action_of(move, names, chip)

    def _misdeal(self, action: Action) -> Move:
        seat = self._seats[action.player]
        return Move("misdeal", 0, (misdealt_card(self._play, seat, action.cards, self._last_acted),), seat)

    def _make(self, move: Move) -> None:
        play = self._play
        if move.kind == "misdeal":
            replace_card(play, move.seat, move.cards[0])
            if self._turn and play.offer_again:
                self._turn = self._turn[0], play.offer_again()
            return
        self._last_acted = len(play.log)
        try:
            self._turn = self._flow.send(move)
        except StopIteration:
            self._turn = None

    def _rewind(self) -> None:
        """Play the recorded moves from the start, with the same cards."""
        self._play = Play(self._setup, Deck(self._stacked, self._seed))
        self._flow = flow_of(self._play)
        self._events: list[Event] = []
        self._last_acted = 0
        self._turn = next(self._flow, None)
        for move in self._moves:
            self._make(move)

    def _known_orders(self) -> list[Sequence[int]]:
        used = self._play.deck.orders
        return [*used, *self._stacked[len(used) :]]

    def _close(self) -> None:
        self._last_words = self._when_over(self._play)
        self._play.log += self._last_words

    def _has_a_view(self, player: str | None) -> bool:
        """Whether this player was at the table when the deal began."""
        return player in self._seats

    def _call_off(self) -> None:
        self._called_off, self._turn = True, None


def play_of(deal: Deal) -> Play:
    """A deal's state in seats, ids and chips, for the rest of the package to read."""
    return deal._play


def awaited(deal: Deal) -> dict[str, Turn]:
    """The turn of each player who has yet to move. There are several where everybody moves at once."""
    if deal._turn is None:
        return {}
    seats, offer = deal._play.at_once or ((), None)
    later = [(seat, offer(seat)) for seat in seats if seat > deal._turn[0]] if offer else []
    return {deal.players[turn[0]]: turn for turn in (deal._turn, *later)}


def moves_before_this_round(deal: Deal) -> int:
    """How many actions there have been, not counting those of a move that everybody is still making at once."""
    at_once = deal._play.at_once
    return len(deal._moves) - (at_once[0].index(deal._turn[0]) if at_once and deal._turn else 0)


def view_at_turn(deal: Deal, turn: Turn) -> View:
    """An `awaited` player's view, as it will be when their turn comes."""
    return View(deal._play, turn, deal.players[turn[0]], turn[0])


def checked_action(deal: Deal, turn: Turn, action: Action | str) -> Action:
    """An `awaited` player's action as it will be recorded. Nothing changes."""
    (seat, offers), names, chip = turn, deal.players, deal.game.chip
    try:
        return action_of(to_move(_read(action, names), offers, names, chip), names, chip)
    except PokerError as error:
        raise IllegalActionError(str(error), player=names[seat], legal=choices(offers, names, chip)) from None


def _read(action: object, names: Sequence[str]) -> Action:
    """An `Action` that a program made may hold anything, so all but the commonest are read from their text."""
    if type(action) is not Action:
        return read_action(action, names)
    kind, amount, cards, _ = action
    if type(kind) is str and (action is PLAIN.get(kind) or (kind in SIZED and type(amount) is Decimal and not cards)):
        return action
    try:
        return read_action(str(action), names)
    except TypeError:
        raise PokerError("an action's cards must be texts") from None
