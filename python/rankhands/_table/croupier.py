"""Running one deal: checking each action, playing it, and keeping the record from which to play it again."""

from collections.abc import Callable, Sequence
from typing import Final

from rankhands._base.errors import PokerError, unknown_name
from rankhands._table.actions import Action, IllegalActionError, choices
from rankhands._table.deck import Deck
from rankhands._table.entries import Entry
from rankhands._table.felt import ONLOOKER
from rankhands._table.misdeal import misdealt_card, replace_card
from rankhands._table.moves import action_of, as_action, to_move
from rankhands._table.offers import Move, Turn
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
        self._rewind()

    def to_act(self) -> str | None:
        """Whose turn it is."""
        return None if self.turn is None else self.names[self.turn[0]]

    def snapshot(self, player: object) -> Snapshot:
        """What this player may know, or with None what everybody may."""
        if player is None:
            return snapshot_of(self.play, self.turn, None, ONLOOKER)
        if isinstance(player, str) and (seat := self.seats.get(player)) is not None:
            return snapshot_of(self.play, self.turn, player, seat)
        raise unknown_name("player", player, filter(None, self.seats))

    def take(self, action: object, by_host: bool = False) -> Action:
        """Play the action of whoever's turn it is, and return it as it is recorded. If that fails, nothing changes."""
        move = self._checked(action, by_host or self.is_replay)
        try:
            self._make(move)
        except BaseException:  # A recorded reshuffle that does not fit, or an interrupt.
            self._stacked = self.known_orders()
            self._rewind()
            raise
        self.moves.append(move)
        if self.turn is None:
            self.close()
        return action_of(move, self.names, self.chip)

    def close(self) -> None:
        """Hand the chips of a deal that is over back to the table."""
        self.last_words = self.when_over(self.play)
        self.play.log += self.last_words

    def _checked(self, action: object, by_host: bool) -> Move:
        """The move that an action stands for now. Only the host may call a misdeal."""
        if self.turn is None:
            raise IllegalActionError("the deal is over")
        seat, offers = self.turn
        try:
            read = as_action(action, self.names)
            if read.kind != "misdeal":
                return to_move(read, offers, self.names, self.chip)
            if not by_host:
                raise PokerError("a misdeal is not a player's move: the host calls Deal.misdeal")
            misdealt = self.seats[read.player]
            return Move("misdeal", 0, (misdealt_card(self.play, misdealt, read.cards, self._last_acted),), misdealt)
        except PokerError as error:
            reason = str(error)
        raise IllegalActionError(reason, player=self.names[seat], legal=choices(offers, self.names, self.chip))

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
        try:
            self.turn = self._flow.send(move)
        except StopIteration:
            self.turn = None

    def _rewind(self) -> None:
        """Play the recorded moves from the start, with the same cards."""
        self.play = Play(self.setup, Deck(self._stacked, self.seed))
        self._flow = flow_of(self.play)
        self._last_acted = 0
        self.turn = next(self._flow, None)
        for move in self.moves:
            self._make(move)
