"""The state of one deal, and the steps that every mechanism is made of."""

from bisect import bisect_left
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rankhands._base.ids import UNKNOWN
from rankhands._rules import Game, Street, rules_of
from rankhands._showdown import Layer
from rankhands._table.deck import Deck, cards_in
from rankhands._table.events import Entry, Judged
from rankhands._table.felt import Felt
from rankhands._table.stakes import Stakes
from rankhands._table.turns import Flow, Move, Offers


class Setup(NamedTuple):
    """How a deal starts. With the order of the cards and the actions, it decides all that follows."""

    game: Game
    names: tuple[str, ...]
    stacks: tuple[int, ...]
    stakes: Stakes
    carry: int = 0
    buy_in: int = 0
    donations: tuple[tuple[int, int], ...] = ()
    """Who pays whose ante."""


class Play:
    """Chips and cards on the table. The stacks and the pot always add up to what was brought and bought."""

    def __init__(self, setup: Setup, deck: Deck) -> None:
        seats = len(setup.names)
        self.setup, self.game, self.stakes, self.deck = setup, setup.game, setup.stakes, deck
        self.seats = self.live = tuple(range(seats))
        self.stacks = list(setup.stacks)
        self.bought = [0] * seats
        self.pot = setup.carry
        """Every chip in the middle, this round's bets too. Once the deal is over, the carry."""
        self.put_in = [0] * seats
        """What makes side pots: antes and bets, but not bids and fees."""
        self.bets = [0] * seats
        """In this betting round."""
        self.layout = Felt(seats)
        self.discards: list[int] = []
        self.to_come: Sequence[Street] = ()
        """The streets that the deck must still serve."""
        self.for_sale = 0
        """The auctions that it must still serve."""
        self.log: list[Entry] = []
        self.history: list[Entry] = []
        """What the players have done in this hand, as everybody saw it."""
        self.offer_again: Callable[[], Offers] | None = None

    # Where a recorded hand is played again, the record may overrule these three.

    def opener(self, seat: int, street: Street) -> int:
        """Who opens a round that the rules give to this seat."""
        return seat

    def reopening_raise(self, full: int, largest: int) -> int:
        """What a player who has acted must face to raise again, given a full raise and the largest one made."""
        return full

    def claimed(self, pots: list[Layer]) -> list[Layer]:
        """The pots of a showdown, without the players who give them up."""
        return pots

    def note(
        self,
        kind: str,
        seat: int | None = None,
        chips: int | None = None,
        cards: Sequence[int] = (),
        audience: Sequence[int] | None = None,
        more: int | Judged | None = None,
    ) -> None:
        """Record an event. Only the `audience`, if there is one, sees its cards."""
        self.log.append((kind, seat, chips, cards, audience, more))

    def say(self, kind: str, seat: int, chips: int | None = None, cards: Sequence[int] = ()) -> None:
        """Record what a player does in the open."""
        entry = (kind, seat, chips, cards, None, None)
        self.log.append(entry)
        self.history.append(entry)

    def ask(self, seat: int, offer: Callable[[], Offers]) -> Flow[Move]:
        """A turn whose choices depend on the player's cards, which a misdeal may yet change."""
        self.offer_again = offer
        move = yield seat, offer()
        self.offer_again = None
        return move

    def pay(self, seat: int, chips: int) -> int:
        """Move chips to the pot. A short stack pays what it has, which is returned."""
        paid = chips if chips < self.stacks[seat] else self.stacks[seat]
        self.stacks[seat] -= paid
        self.pot += paid
        return paid

    def bet(self, seat: int, chips: int) -> int:
        """`pay`, as a bet that others must call."""
        paid = self.pay(seat, chips)
        self.bets[seat] += paid
        self.put_in[seat] += paid
        return paid

    def collect(self, kind: str, payouts: Mapping[int, int]) -> None:
        """Move chips from the pot to the stacks."""
        for seat, chips in sorted(payouts.items()):
            self.stacks[seat] += chips
            self.pot -= chips
            if chips:
                self.note(kind, seat, chips)

    def begin(self) -> None:
        """Shuffle, and take in the carry and the donated antes."""
        self.deck.shuffle(cards_in(self.game.deck))
        if self.pot:
            self.note("carry", None, self.pot)
        for donor, seat in self.setup.donations:
            ante = self.stakes.antes[seat]
            self.stacks[donor] -= ante
            self.stacks[seat] += ante
            self.note("donate", donor, ante, more=seat)

    def post(self) -> None:
        """The antes, and then the blinds."""
        antes, table_antes, blinds = self.stakes[:3]
        for seat in self.live:
            if (antes[seat] or table_antes[seat]) and self.stacks[seat]:
                own = self.pay(seat, antes[seat])
                self.put_in[seat] += own if self.game.ante_trimming else 0
                self.say("ante", seat, own + self.pay(seat, table_antes[seat]))
        for seat in self.live:
            if blinds[seat] and self.stacks[seat]:
                self.say("blind", seat, self.bet(seat, blinds[seat]))

    def reshuffle(self, cards: Sequence[int]) -> None:
        """Make a new deck of these cards."""
        self.layout.forget(cards)
        self.deck.shuffle(sorted(cards))
        self.note("shuffle")

    def deal(self, steps: str, seats: Sequence[int]) -> None:
        """Deal down, up, forehead and shared cards, as a street spells them."""
        layout = self.layout
        for step, count in _runs(steps):
            if step == "b":
                cards = self.deck.turn(count)
                layout.share(cards)
                self.note("board", cards=cards)
                continue
            for seat, cards in zip(seats, self.deck.deal(seats, count), strict=True):
                if step == "d":
                    self.hand_down("down", seat, cards)
                elif step == "u":
                    layout.give(seat, up=cards)
                    layout.expose(cards)
                    self.note("up", seat, cards=cards)
                else:
                    others = [viewer for viewer in self.seats if viewer != seat]
                    layout.give(seat, up=cards)
                    for viewer in others:
                        layout.peek(viewer, seat, cards)
                    self.note("forehead", seat, cards=cards, audience=others)

    def hand_down(self, kind: str, seat: int, cards: tuple[int, ...]) -> None:
        """Give a player cards face down."""
        self.layout.give(seat, cards)
        looks = self.game.mechanism != "no-peek"
        if looks:
            self.layout.peek(seat, seat, cards)
        self.note(kind, seat, None, cards, (seat,) if looks else ())

    def give_up(self, move: Move, seat: int) -> None:
        """Take the cards of a discard or a slam out of a hand, face down."""
        layout, target = self.layout, move.seat if move.kind == "slam" else None
        layout.mix(seat)
        layout.take(seat, move.cards)
        layout.peek(seat, seat, layout.hands[seat].down)
        self.note(move.kind, seat, None, move.cards, (seat,), target)
        self.history.append((move.kind, seat, None, (UNKNOWN,) * len(move.cards), None, target))

    def drop(self, seat: int) -> None:
        """Take a player out of the hand."""
        place = self.live.index(seat)
        self.live = self.live[:place] + self.live[place + 1 :]

    def fold(self, seat: int) -> None:
        """A player who folds may look at their own forehead card, unless the others still play it."""
        self.drop(seat)
        self.say("fold", seat)
        if (up := self.layout.hands[seat].up) and self.game.use == "any":
            self.layout.peek(seat, seat, up)

    def show(self, seats: Sequence[int], audience: Sequence[int] | None = None) -> None:
        """Turn up these players' hands, for everybody or for an audience."""
        for seat in seats:
            down, up = self.layout.hands[seat]
            cards = (*down, *up)
            if self.layout.is_face_up(cards):
                continue
            if audience is None:
                self.layout.expose(cards)
            else:
                for viewer in audience:
                    self.layout.peek(viewer, seat, cards)
            self.note("show", seat, None, cards, audience)

    def cards_needed(self) -> int:
        """How many cards the deck must keep if nobody else folds."""
        players = len(self.live)
        needs = [players * (street.down + street.up + street.forehead) + street.board for street in self.to_come]
        if needs and rules_of(self.game).sizes.may_share_last:
            needs[-1] = 1
        return sum(needs) + self.for_sale

    def from_seat(self, first: int) -> tuple[int, ...]:
        """The live seats, going left from this one."""
        place = bisect_left(self.live, first)
        return self.live[place:] + self.live[:place]


@lru_cache(maxsize=256)
def _runs(steps: str) -> list[tuple[str, int]]:
    return [(step, len(list(run))) for step, run in groupby(steps)]
