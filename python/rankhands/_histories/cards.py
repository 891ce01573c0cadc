"""Following a record's cards through the steps of its game: were they all dealt, and when they were due?"""

from typing import Final, NamedTuple

from rankhands._base.errors import PokerError
from rankhands._base.ids import BITS, TEXTS
from rankhands._histories.record import HIDDEN, HandRecord
from rankhands._rules.steps import DealCards
from rankhands._table.state import Play

_BOARD: Final = -1


class CutShortError(Exception):
    """The record does not say enough for the hand to go on."""


class Dealing(NamedTuple):
    """How far the dealing got."""

    own: int = 0
    """How many cards a live player holds."""
    shared: int = 0
    at_last_bet: tuple[int, int] | None = None
    """Those two, when somebody last had a choice to make. None if that was a draw."""


class RecordedCards:
    """How far the dealing has got. Up cards go on the table's felt, where they say who opens."""

    def __init__(self, record: HandRecord, play: Play) -> None:
        self._record, self._play = record, play
        self.count = 0
        """As `RecordedTurn.dealt` counts."""
        self.own = self.shared = 0
        """How many cards a live player holds, and how many a board has."""
        self._at_last_bet: tuple[int, int] | None = (0, 0)
        self._used = [0] * (len(record.names) + 1)
        """Of the cards that the record deals to each seat, and last to the board."""
        self._owed: list[tuple[int, int]] = []
        self._up_unknown: set[int] = set()
        if not record.itemised and play.game.deck.bit_count() < 52:
            for cards in (*record.cards.held, *record.cards.boards):
                for card in cards:
                    if not BITS[card] & play.game.deck:
                        raise PokerError(f"the {TEXTS[card]} is not in the deck of {play.game.name}")

    def bet_on(self) -> None:
        """A player acts on the cards that are out."""
        self._at_last_bet = self.own, self.shared

    def so_far(self) -> Dealing:
        """What has been dealt."""
        return Dealing(self.own, self.shared, self._at_last_bet)

    def deal(self, step: DealCards) -> None:
        """Takes the cards of a step from the record."""
        live = self._play.live
        if step.may_share and self._record.cards.boards[0] and not self._has_more(live[0]):
            self._share(1)
            return
        for zone, count in step.runs:
            if zone.owner == "table":
                self._share(count)
                continue
            if self._record.itemised:
                for seat in live:
                    self._take(seat, count)
            if zone.seen_by == "everybody":
                self._turn_up(count)
            self.own += count
        if self._at_last_bet == (0, 0):  # The forced bets may put everybody all in.
            self.bet_on()

    def draw(self, seat: int, count: int) -> None:
        """A player discards."""
        self._owed.append((seat, count))
        self._at_last_bet = None

    def replace_discards(self) -> None:
        """Everybody has discarded."""
        if self._record.itemised:
            for seat, count in self._owed:
                self._take(seat, count)
        self._owed.clear()

    def has_unknown_up_card(self) -> bool:
        """Whether a live player showed a card that the record did not give then."""
        return not self._up_unknown.isdisjoint(self._play.live)

    def are_left(self) -> bool:
        """Whether the record deals more than has been dealt."""
        return self._has_more(_BOARD) or any(map(self._has_more, self._play.live))

    def refuse_unused(self, before: int | None = None) -> None:
        """Raises if the record deals cards, before some place in it, that the game did not."""
        record = self._record
        if record.itemised:
            pairs = zip(record.cards.places, self._used, strict=True)
            first = min([places[used] for places, used in pairs if used < len(places)], default=None)
            if first is not None and (before is None or first < before):
                raise record.origin.fault(first, "these cards are not due")
        elif before is None and max(map(len, record.cards.boards)) > self.shared:
            raise PokerError("the board has cards that were not due")

    def _has_more(self, seat: int) -> bool:
        cards = self._record.cards
        if seat == _BOARD:
            return len(cards.boards[0]) > self._used[seat]
        return self._record.itemised and len(cards.dealt[seat]) > self._used[seat]

    def _share(self, count: int) -> None:
        self._take(_BOARD, count)
        self.shared += count

    def _take(self, seat: int, count: int) -> None:
        cards = self._record.cards
        recorded = len(cards.boards[0] if seat == _BOARD else cards.dealt[seat])
        taken = min(count, recorded - self._used[seat])
        # Nobody records the cards that would have come after an all-in hand was mucked.
        if taken < count and seat not in cards.mucked and len(set(self._play.live) - set(cards.mucked)) > 1:
            raise CutShortError("the board is not complete" if seat == _BOARD else f"p{seat + 1} is owed a card")
        self._used[seat] += taken
        self.count += taken

    def _turn_up(self, count: int) -> None:
        cards = self._record.cards
        for seat in self._play.live:
            if not any(self._play.felt.hands[seat]):
                self._play.felt.give(seat, down=(HIDDEN,) * self.own)
            for place in range(self.own, self.own + count):
                card = cards.dealt[seat][place] if place < len(cards.dealt[seat]) else HIDDEN
                if card == HIDDEN or (seat, place) in cards.unseen:
                    self._up_unknown.add(seat)
                if card != HIDDEN:
                    self._play.felt.give_face_up(seat, (card,))
