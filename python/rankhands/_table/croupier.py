"""Running one deal: checking each action, playing it, and keeping the record from which to play it again."""

from collections.abc import Callable, Sequence
from typing import Final

from rankhands._base.errors import PokerError, unknown_name
from rankhands._table.actions import Action, IllegalActionError, choices
from rankhands._table.deck import Deck
from rankhands._table.entries import Entry
from rankhands._table.felt import ONLOOKER
from rankhands._table.misdeal import misdealt_card, replace_card
from rankhands._table.moves import as_action, as_recorded, to_move
from rankhands._table.offers import Move, Offers, Turn
from rankhands._table.snapshot import Snapshot, snapshot_of
from rankhands._table.state import Play, Setup
from rankhands._table.steps import flow_of


class Croupier:
    """What a `Deal` holds. `stacked` and `seed` are as for `Deck`."""

    def __init__(
        self,
        setup: Setup,
        stacked: Sequence[Sequence[int]],
        seed: str | None,
        onlookers: Sequence[str],
        when_over: Callable[[Play], list[Entry]],
        is_replay: bool,
    ) -> None:
        self.setup: Final = setup
        self.names: Final = setup.names
        self.chip: Final = setup.game.chip
        self.seed: Final = seed
        self._stacked = stacked
        self.seats: Final[dict[str | None, int]] = {None: ONLOOKER}
        """Of everybody who has a view."""
        for name in onlookers:
            self.seats[name] = ONLOOKER
        for seat, name in enumerate(self.names):
            self.seats[name] = seat
        self.moves: Final[list[Move]] = []
        self.when_over = when_over
        self.last_words: list[Entry] = []
        """What the table said when the deal was over."""
        self.is_replay = is_replay
        self.turn: Turn | None = None
        """None once the deal is over."""
        self.to_act: str | None = None
        self._rewind()

    def snapshot(self, player: object) -> Snapshot:
        """What this player may know, or with None what everybody may."""
        if player is None:
            return snapshot_of(self.play, self.turn, None, ONLOOKER)
        if isinstance(player, str) and (seat := self.seats.get(player)) is not None:
            return snapshot_of(self.play, self.turn, player, seat)
        raise unknown_name("player", player, filter(None, self.seats))

    def take(self, action: object, by_host: bool = False) -> Action:
        """Play the action of whoever's turn it is, and return it as it is recorded. If that fails, nothing changes."""
        turn = self.turn
        if turn is None:
            raise IllegalActionError("the deal is over")
        seat, offers = turn
        try:
            read = as_action(action, self.names)
            move = self._checked(read, offers, by_host or self.is_replay)
        except PokerError as error:
            legal = choices(offers, self.names, self.chip)
            raise IllegalActionError(str(error), player=self.names[seat], legal=legal) from None
        try:
            self._make(move)
        except BaseException:  # A recorded reshuffle that does not fit, or an interrupt.
            self._stacked = self.known_orders()
            self._rewind()
            raise
        self.moves.append(move)
        if self.turn is None:
            self.close()
        return as_recorded(read, move, self.names, self.chip)

    def await_turn(self, turn: Turn | None) -> None:
        """Make it this turn, or with None end the deal."""
        self.turn = turn
        self.to_act = None if turn is None else self.names[turn[0]]

    def close(self) -> None:
        """Hand the chips of a deal that is over back to the table."""
        self.last_words = self.when_over(self.play)
        self.play.log += self.last_words

    def _checked(self, action: Action, offers: Offers, by_host: bool) -> Move:
        if action.kind != "misdeal":
            return to_move(action, offers, self.names, self.chip)
        if not by_host:
            raise PokerError("a misdeal is not a player's move: the host calls Deal.misdeal")
        seat = self.seats[action.player]
        return Move("misdeal", 0, (misdealt_card(self.play, seat, action.cards, self._last_acted),), seat)

    def known_orders(self) -> list[Sequence[int]]:
        """The shuffles so far, and those that are stacked to come."""
        used = self.play.deck.orders
        return [*used, *self._stacked[len(used) :]]

    def _make(self, move: Move) -> None:
        play = self.play
        if move.kind == "misdeal":
            replace_card(play, move.seat, move.cards[0])
            if self.turn is not None and play.offer_again:
                self.turn = self.turn[0], play.offer_again()
            return
        self._last_acted = len(play.log)
        self.await_turn(self._flow.send(move))

    def _rewind(self) -> None:
        """Play the recorded moves from the start, with the same cards."""
        self.play = Play(self.setup, Deck(self._stacked, self.seed))
        self._flow = flow_of(self.play)
        self._last_acted = 0
        self.await_turn(next(self._flow))
        for move in self.moves:
            self._make(move)
