"""What one player may know."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import chain
from random import Random

from rankhands._base.ids import RANKS, UNKNOWN, card_text, ids_of, mask_of
from rankhands._base.money import to_money
from rankhands._base.stored import Stored
from rankhands._rules import BOARD, Game, rules_of
from rankhands._table.actions import Action, Choice, choices
from rankhands._table.events import Event, event_of
from rankhands._table.felt import ONLOOKER
from rankhands._table.snapshot import Snapshot
from rankhands._table.wilds import followed, wild_text


class View(Stored):
    """One moment of a deal, as one player knows it. It holds nothing else, and does not change as play goes on.

    Cards are texts, with `??` for one that this player cannot see. Players are listed from the dealer's left.
    """

    __slots__ = ("_now",)

    def __init__(self, now: Snapshot) -> None:
        self._now = now

    def __repr__(self) -> str:
        return f"<View of {self._now.game.name} for {self._now.player or 'everybody'}>"

    @property
    def game(self) -> Game:
        """The rules. Where they change from round to round or in the last hand, those of the present one."""
        return self._now.game

    @property
    def wild(self) -> str:
        """The wild cards by their rule, with any rank that the face-up cards have made wild. Empty if none are."""
        return wild_text(rules_of(self._now.game), self._now.boards, self._now.up_order)

    @property
    def follows(self) -> str | None:
        """Under follow the queen, the second rank that is wild now, such as `7`. None if there is none."""
        rank = followed(rules_of(self._now.game), self._now.up_order)
        return None if rank is None else RANKS[rank]

    @property
    def player(self) -> str | None:
        """Whose view this is."""
        return self._now.player

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone who was dealt in."""
        return self._now.names

    @property
    def live(self) -> tuple[str, ...]:
        """Those who have not folded or been put out."""
        return tuple(self._now.names[seat] for seat in self._now.live)

    @property
    def to_act(self) -> str | None:
        """Whose turn it is. None once the deal is over."""
        return None if self._now.to_act is None else self._now.names[self._now.to_act]

    @property
    def simultaneous(self) -> bool:
        """Whether this is a move that everybody makes at once. It is asked for in seat order, and kept secret."""
        return self._now.at_once

    @property
    def pot(self) -> Decimal:
        """Every chip in the middle, this round's bets too."""
        return to_money(self._now.pot, self._now.chip)

    @property
    def stacks(self) -> dict[str, Decimal]:
        """What each player has left."""
        return self._by_name(self._now.stacks)

    @property
    def bets(self) -> dict[str, Decimal]:
        """What each player has bet in this round."""
        return self._by_name(self._now.bets)

    @property
    def to_call(self) -> Decimal:
        """What it costs this player to stay in this betting round."""
        now, seat = self._now, self._now.seat
        owed = min(max(now.full_blind, *now.bets) - now.bets[seat], now.stacks[seat]) if seat in now.live else 0
        return to_money(owed, now.chip)

    @property
    def hand(self) -> tuple[str, ...]:
        """This player's own cards, the down cards first."""
        return () if self._now.seat == ONLOOKER else self.cards[self._now.names[self._now.seat]]

    @property
    def cards(self) -> dict[str, tuple[str, ...]]:
        """Each player's cards, the down cards first."""
        return {name: _texts((*down, *up)) for name, (down, up) in zip(self._now.names, self._now.hands, strict=True)}

    @property
    def down(self) -> dict[str, tuple[str, ...]]:
        """Each player's down cards."""
        return {name: _texts(hand.down) for name, hand in zip(self._now.names, self._now.hands, strict=True)}

    @property
    def up(self) -> dict[str, tuple[str, ...]]:
        """Each player's up, turned and forehead cards."""
        return {name: _texts(hand.up) for name, hand in zip(self._now.names, self._now.hands, strict=True)}

    @property
    def board(self) -> tuple[str, ...]:
        """The shared cards that have been turned up. Where there are several `boards`, those of the first."""
        first_run = self._now.earlier_runs[0].boards if self._now.earlier_runs else self._now.boards
        return _texts(first_run.get(BOARD.name, ()))

    @property
    def boards(self) -> tuple[tuple[str, ...], ...]:
        """The cards on each board. If the last cards were run several times, the boards of each run in turn."""
        return tuple(map(_texts, self._every_board()))

    @property
    def face_up(self) -> tuple[str, ...]:
        """The up cards and shared cards of this hand in the order in which they came, even any that are gone."""
        return _texts(self._now.up_order)

    @property
    def middle(self) -> tuple[str, ...]:
        """The cards to be picked, or the card for sale."""
        return _texts(self._now.middle)

    @property
    def dead(self) -> tuple[str, ...]:
        """The other cards that this player has seen since they were shuffled: folded, discarded or lost track of."""
        in_play = [*chain.from_iterable(self._every_board()), *self._now.middle]
        for seat, (down, up) in enumerate(self._now.hands):
            if seat in self._now.live:
                in_play += down
            if seat in self._now.live or rules_of(self._now.game).shares_up_cards:
                in_play += up
        return _texts(ids_of(self._now.seen & ~mask_of(card for card in in_play if card != UNKNOWN)))

    @property
    def history(self) -> tuple[Event, ...]:
        """What the players have done in this hand, as everybody saw it."""
        now = self._now
        return tuple(event_of(entry, now.names, now.game) for entry in now.history[: now.history_size])

    @property
    def legal(self) -> tuple[Choice, ...]:
        """The choices and their limits. Empty unless it is this player's turn."""
        return choices(self._now.offers, self._now.names, self._now.chip)

    def random_action(self, rng: Random) -> Action:
        """Any legal action but a buy-in: all in now and then, or else each kind alike, with small amounts likelier."""
        return self._now.random_action(rng)

    def as_dict(self) -> dict[str, object]:
        """Ready for JSON, with money as exact strings."""
        return {
            "game": self._now.game.name,
            "wild": self.wild,
            "follows": self.follows,
            "playing_for": [part.name for part in self._now.game.parts],
            "player": self._now.player,
            "players": list(self._now.names),
            "live": list(self.live),
            "to_act": self.to_act,
            "simultaneous": self._now.at_once,
            "pot": f"{self.pot:f}",
            "to_call": f"{self.to_call:f}",
            "stacks": {name: f"{stack:f}" for name, stack in self.stacks.items()},
            "bets": {name: f"{bet:f}" for name, bet in self.bets.items()},
            "hand": list(self.hand),
            "down": {name: list(cards) for name, cards in self.down.items()},
            "up": {name: list(cards) for name, cards in self.up.items()},
            "board": list(self.board),
            "boards": [list(board) for board in self.boards],
            "face_up": list(self.face_up),
            "middle": list(self.middle),
            "dead": list(self.dead),
            "history": [event.as_dict() for event in self.history],
            "legal": [choice.as_dict() for choice in self.legal],
        }

    def _every_board(self) -> list[Sequence[int]]:
        names = rules_of(self._now.game).boards
        runs = (*(run.boards for run in self._now.earlier_runs), self._now.boards)
        return [boards.get(name, ()) for boards in runs for name in names]

    def _by_name(self, chips: Sequence[int]) -> dict[str, Decimal]:
        return {name: to_money(count, self._now.chip) for name, count in zip(self._now.names, chips, strict=True)}


def _texts(cards: Iterable[int]) -> tuple[str, ...]:
    return tuple(map(card_text, cards))
