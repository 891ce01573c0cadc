"""The state of one deal, and the movements of chips and cards that steps are made of."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import chain
from typing import Literal, NamedTuple

from rankhands._base.ids import UNKNOWN
from rankhands._rules import Game, Zone, rules_of
from rankhands._rules.steps import Step
from rankhands._showdown import Declaration
from rankhands._table.deck import Deck, cards_in
from rankhands._table.entries import Entry
from rankhands._table.felt import Felt
from rankhands._table.offers import Flow, Move, Offers
from rankhands._table.rulings import BY_THE_RULES, Rulings
from rankhands._table.stakes import Stakes
from rankhands._tuples import make_quickly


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
    parts_apart: bool = False
    """Whether release 1 began the deal, so that its odd chips go as they did then: see `settle`."""
    missed_blinds: tuple[int, ...] = ()
    """The seats that come back after skipping their big blind, and post it now."""


make_quickly(Setup)


class Play:
    """Chips and cards on the table. The stacks and the pot always add up to what was brought and bought.

    A hand that was recorded elsewhere brings its own `deck` and `rulings`. If nobody has `watched` it, hands are not
    shown, and the log has only the showdowns.
    """

    def __init__(self, setup: Setup, deck: Deck, rulings: Rulings = BY_THE_RULES, *, watched: bool = True) -> None:
        seats = len(setup.names)
        self.setup, self.game, self.stakes, self.deck = setup, setup.game, setup.stakes, deck
        self.chip = setup.game.chip
        self.rules, self.rulings, self._watched = rules_of(setup.game), rulings, watched
        self.seats = self.dealt_in = self.live = tuple(range(seats))
        self.hand_number = 1
        self.hand_game = setup.game
        """The game of this hand, whatever round `game` has reached."""
        self.again_since: Literal["stayed", "matched"] | None = None
        """What became of this hand's pot, if that calls for another hand."""
        self.stacks = list(setup.stacks)
        self.bought = [0] * seats
        self.pot = setup.carry
        """Every chip in the middle, this round's bets too. Once the deal is over, the carry."""
        self.put_in = [0] * seats
        """What makes side pots: antes and bets, but not bids and fees."""
        self.bets = [0] * seats
        """In this betting round."""
        self.full_blind = 0
        """The least that it costs to stay in this round, even if no bet is that large."""
        self.felt = Felt(seats)
        self.discards: list[int] = []
        self.to_come = deque(self.rules.steps)
        """The steps after the one that is being played."""
        self.beaten_by: dict[int, int] = {}
        """In no peek, who put each player out."""
        self.declared: dict[int, Declaration] = {}
        """Once everyone has said."""
        self.extra_for = self.rules.sizes.extra_for
        """The mask of the cards that may yet bring an extra card."""
        self.undealt = 0
        """The cards that the present step has yet to deal."""
        self.at_once: tuple[Sequence[int], Callable[[int], Offers]] | None = None
        """While players make a move of which none is seen until all are made: their seats, and each one's choices."""
        self.log: list[Entry] = []
        self.history: list[Entry] = []
        """What the players have done in this hand, as everybody saw it. It only grows, so a view may keep it."""
        self.offer_again: Callable[[], Offers] | None = None

    def note(
        self,
        kind: str,
        seat: int | None = None,
        chips: int | None = None,
        cards: Sequence[int] = (),
        audience: Sequence[int] | None = None,
        other: int | None = None,
        number: int | None = None,
    ) -> None:
        """Record an event. Only the `audience`, if there is one, sees its cards."""
        if self._watched:
            self.log.append(Entry(kind, seat, chips, cards, audience, other, None, number))

    def say(self, kind: str, seat: int, chips: int | None = None, cards: Sequence[int] = ()) -> None:
        """Record what a player does in the open."""
        if self._watched:
            entry = Entry(kind, seat, chips, cards)
            self.log.append(entry)
            self.history.append(entry)

    def ask(self, seat: int, offer: Callable[[], Offers]) -> Flow[Move]:
        """A turn whose choices depend on the player's cards, which a misdeal may yet change."""
        self.offer_again = offer
        move = yield seat, offer()
        self.offer_again = None
        return move

    def ask_at_once(self, seats: Sequence[int], offer: Callable[[int], Offers]) -> Flow[dict[int, Move]]:
        """Everybody's move, asked for in seat order. Nothing is recorded, so no view changes until all are made."""
        self.at_once, moves = (seats, offer), {}
        for seat in seats:
            moves[seat] = yield from self.ask(seat, partial(offer, seat))
        self.at_once = None
        return moves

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
            self.note("donate", donor, ante, other=seat)

    def new_hand(self, seats: tuple[int, ...]) -> None:
        """Muck the hands, and start again with these players. Whatever is in the pot makes no side pot."""
        self.dealt_in = self.live = seats
        self.put_in, self.bets = [0] * len(self.seats), [0] * len(self.seats)
        self.beaten_by, self.declared, self.discards, self.again_since = {}, {}, [], None
        self.extra_for = self.rules.sizes.extra_for
        self.history = []
        self.felt.clear()

    def take_up(self, game: Game) -> None:
        """Play by these rules from here on."""
        self.game, self.rules = game, rules_of(game)

    def skip_to(self, kind: type[Step]) -> None:
        """Leave out the steps before the next of this kind, or all of them if there is none."""
        while self.to_come and not isinstance(self.to_come[0], kind):
            self.to_come.popleft()

    def reshuffle(self, cards: Sequence[int]) -> None:
        """Make a new deck of these cards."""
        self.felt.forget(cards)
        self.deck.shuffle(sorted(cards))
        self.note("shuffle")

    def deal(self, zone: Zone, count: int, seats: Sequence[int] = ()) -> None:
        """Deal this many cards to a zone of the table's, or to that zone of each of these seats."""
        if zone.owner == "table":
            cards = self.deck.turn(count)
            self.felt.share(zone.name, cards)
            boards = self.rules.boards
            self.note("board", cards=cards, number=boards.index(zone.name) + 1 if len(boards) > 1 else None)
            return
        before, dealt = self.felt.up_order, self.deck.deal(seats, count)
        for seat, cards in zip(seats, dealt, strict=True):
            self.give(zone.name, zone, seat, cards)
        if count > 1 and zone.seen_by == "everybody":  # They went round the table one at a time.
            self.felt.up_order = before + tuple(chain.from_iterable(zip(*dealt, strict=True)))

    def give(self, kind: str, zone: Zone, seat: int, cards: tuple[int, ...]) -> None:
        """Put cards in a player's zone, and let those see them whom the zone says. `kind` names the event."""
        felt = self.felt
        audience: tuple[int, ...] | None = None
        if zone.seen_by == "everybody":
            felt.give_face_up(seat, cards)
        elif zone.seen_by == "others":
            felt.give(seat, up=cards)
            audience = self.seats[:seat] + self.seats[seat + 1 :]
        else:
            felt.give(seat, down=cards)
            audience = (seat,) if zone.seen_by == "owner" else ()
        if self._watched:
            for viewer in audience or ():
                felt.peek(viewer, seat, cards)
            self.log.append(Entry(kind, seat, None, cards, audience))

    def give_up(
        self, kind: str, seat: int, cards: Sequence[int], to: int | None = None, fee: int | None = None
    ) -> None:
        """Take down cards out of a hand, unseen. They go to the muck, or `to` a player who has yet to pick them up."""
        felt = self.felt
        felt.mix(seat)
        felt.take(seat, cards)
        felt.peek(seat, seat, felt.hands[seat].down)
        self.note(kind, seat, fee, cards, (seat,), to)
        self.history.append(Entry(kind, seat, fee, (UNKNOWN,) * len(cards), other=to))

    def receive(self, seat: int, cards: tuple[int, ...], giver: int) -> None:
        """Pick up cards that another player gave up, who knows where they are."""
        self.give("receive", self.rules.down, seat, cards)
        self.felt.peek(giver, seat, cards)

    def drop(self, seat: int) -> None:
        """Take a player out of the hand."""
        self.live = tuple([other for other in self.live if other != seat])

    def fold(self, seat: int) -> None:
        """Give up a hand."""
        self.drop(seat)
        self.say("fold", seat)
        if self.rules.folder_looks and (up := self.felt.hands[seat].up):
            self.felt.peek(seat, seat, up)

    def show(self, seats: Sequence[int], audience: Sequence[int] | None = None) -> None:
        """Turn up these players' hands, for everybody or for an audience."""
        if not self._watched:
            return
        for seat in seats:
            hand = self.felt.hands[seat]
            if self.felt.is_face_up(hand.down) and self.felt.is_face_up(hand.up):
                continue
            cards = (*hand.down, *hand.up)
            if audience is None:
                self.felt.expose(cards)
            else:
                for viewer in audience:
                    self.felt.peek(viewer, seat, cards)
            self.note("show", seat, None, cards, audience)

    def cards_needed(self) -> int:
        """How many cards the deck must keep if nobody else folds."""
        later = sum(step.cards_needed(len(self.live)) for step in self.to_come)
        return self.undealt + self.extra_for.bit_count() + later

    def largest_bet(self) -> int:
        """In this betting round."""
        largest = 0
        for bet in self.bets:
            largest = max(largest, bet)
        return largest

    def count_able(self) -> int:
        """How many live players still have chips."""
        return sum(self.stacks[seat] > 0 for seat in self.live)

    def can_bet(self) -> bool:
        """Whether two live players still have chips."""
        return self.count_able() > 1

    def from_seat(self, first: int) -> list[int]:
        """The live seats, going left from this one."""
        return [seat for seat in self.live if seat >= first] + [seat for seat in self.live if seat < first]
