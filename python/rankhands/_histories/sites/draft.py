"""A hand that is being read. A reader tells it what each line says, and at the end it makes the `HandRecord`."""

from bisect import bisect
from collections.abc import Sequence
from decimal import Decimal
from itertools import takewhile
from typing import Final

from rankhands._base.errors import PokerError, shown
from rankhands._base.ids import TEXTS
from rankhands._histories.games import DRAW, STUD
from rankhands._histories.record import (
    CENT,
    HIDDEN,
    NOTHING,
    PLAY_MONEY,
    TOURNAMENT_CHIPS,
    UNKNOWN_STACK,
    WHOLE,
    HandRecord,
    KnownCards,
    Label,
    Origin,
    Stated,
)
from rankhands._histories.sites.posts import Posts
from rankhands._histories.turns import RecordedTurn

BOARD_SIZES: Final = {"flop": 3, "turn": 4, "river": 5}
_MOST_RUNS: Final = 3
_MOST_SEATS: Final = 30


class Draft:
    """What is known so far, by players' names. `place` is the line that is being read."""

    def __init__(self, origin: Origin, site: str | None, *, second_reading: bool = False) -> None:
        self.origin, self.place = origin, origin.first
        self.label = Label(site)
        self._second_reading, self.doubted = second_reading, False
        self.game = self.betting = ""
        self.button = 0
        self.seats: dict[int, str] = {}
        self.stacks: dict[str, Decimal] = {}
        self.odd_names: tuple[str, ...] = ()
        """Those that are not simply the first word of their player's lines, the longest first."""
        self.posts = Posts()
        self.bets: dict[str, Decimal] = {}
        """In this round."""
        self._earlier_bets: list[dict[str, Decimal]] = []
        self.turns: list[RecordedTurn] = []
        self.left: set[str] = set()
        self.cancelled = self.in_summary = self.whole = False
        """`whole` is set by the line without which the hand must have been cut off."""
        self.ranks: dict[str, str] | None = None
        """The letters of the cards, if they are not English."""

        self.boards: list[tuple[int, ...]] = [()]
        self.dealt: dict[str, tuple[int, ...]] = {}
        self.held: dict[str, set[int]] = {}
        self.shown: set[str] = set()
        self.mucked: list[str] = []

        self.won: dict[str, Decimal] = {}
        self.returned: dict[str, Decimal] = {}
        self.cashed_out: dict[str, Decimal] = {}
        self.insured: dict[str, Decimal] = {}
        self.stated = Stated(self.won, returned=self.returned, cashed_out=self.cashed_out, insured=self.insured)

    def doubt(self) -> bool:
        """Notes that a line can be read in two ways. Returns whether to take the less likely one this time."""
        self.doubted = True
        return self._second_reading

    # The table

    def seat(self, number: int, name: str, stack: Decimal) -> None:
        """A player at the table, who may or may not be dealt in."""
        if number in self.seats or name in self.stacks:
            raise PokerError(f"{f'seat {number}' if number in self.seats else shown(name)} is listed twice")
        if len(self.seats) >= _MOST_SEATS:
            raise PokerError(f"a table has at most {_MOST_SEATS} seats")
        self.seats[number] = name
        self.join(name, stack)

    def join(self, name: str, stack: Decimal) -> None:
        """A player whose seat is not known."""
        self.stacks[name] = stack
        if " " in name or name[-1:] == ":":
            self.odd_names = tuple(sorted((*self.odd_names, name), key=len, reverse=True))

    def from_the_button(self) -> list[str]:
        """Everybody who has a seat, from the button's left."""
        numbers = sorted(self.seats)
        after = bisect(numbers, self.button)
        return [self.seats[number] for number in numbers[after:] + numbers[:after]]

    def post(self, name: str, kind: str, money: Decimal) -> None:
        """A forced bet, of one of the kinds that `Posts.add` takes."""
        if self.turns:
            if any(turn.kind != "fold" or turn.player in self.posts.live for turn in self.turns):
                raise PokerError("the betting has already begun")
            self.turns.clear()  # At 888poker, a player who will not post a blind folds before the deal.
        if kind == "small" and (self.posts.small or self.posts.big):
            likelier, other = ("small", "dead") if self._is_due_the_small_blind(name) else ("dead", "post")
            kind = other if self.doubt() else likelier
        self.posts.add(name, kind, money)
        self.bets = self.posts.live.copy()

    def _is_due_the_small_blind(self, name: str) -> bool:
        """Its line may come after the big blind's. Anybody else who posts one then is making up for a missed blind."""
        names = self.from_the_button()
        return not self.posts.small and self.posts.big in names and names[names.index(self.posts.big) - 1] == name

    # The betting

    def new_round(self) -> None:
        """The bets so far go into the pot."""
        self._earlier_bets.append(self.bets)
        self.bets = {}

    def fold(self, name: str) -> None:
        self.turns.append(RecordedTurn(self.place, name, "fold", None, len(self.boards[0])))

    def check(self, name: str) -> None:
        self.turns.append(RecordedTurn(self.place, name, "check", None, len(self.boards[0])))

    def put_in(self, name: str, kind: str, more: Decimal) -> None:
        """A call, a raise or a bring-in, by what it adds to the player's bet."""
        self.bet_to(name, kind, self.bets[name] + more if name in self.bets else more)

    def bet_to(self, name: str, kind: str, total: Decimal) -> None:
        """The same, by the player's whole bet in this round."""
        self.bets[name] = total
        self.turns.append(RecordedTurn(self.place, name, kind, total, len(self.boards[0])))

    def reach_cap(self, name: str) -> None:
        """This player has put in as much as the table allows."""
        self.posts.cap = sum(
            (bets.get(name, NOTHING) for bets in (*self._earlier_bets, self.bets, self.posts.antes)), NOTHING
        )

    # The cards

    def share(self, street: str, cards: tuple[int, ...], run: int = 0) -> None:
        """The new cards of a street, with or without those before them. A later run starts as the first did."""
        if run > min(len(self.boards), _MOST_RUNS - 1):
            raise PokerError("the runs are out of order")
        size = 1 if self.game in STUD or street not in BOARD_SIZES else BOARD_SIZES[street]
        if run == len(self.boards):
            self.boards.append(self.boards[0][: size - 1] if street != "flop" else ())
        before = self.boards[run]
        board = (before or self.boards[0])[: max(size - len(cards), 0)] + cards
        if len(board) != size or HIDDEN in board:
            raise PokerError(f"the board has {size} known cards here")
        if set(board[: len(before)]) != set(before):
            raise PokerError("this is not the board that was dealt")
        self.boards[run] = before + board[len(before) :]
        if street in BOARD_SIZES:
            self.new_round()

    def deal(self, name: str, cards: tuple[int, ...]) -> None:
        """All of a player's cards so far. In stud, those of an opponent may be the up cards alone."""
        if self.game in STUD:
            before = self.dealt.get(name, ())
            if (len(cards) == 1 and not before) or (before[:1] == (HIDDEN,) and cards[:1] != (HIDDEN,)):
                cards = (HIDDEN, HIDDEN, *cards)
        elif len(cards) == 1:  # It is dealt for the button.
            return
        if not self.label.hero and cards and cards[0] != HIDDEN:
            self.label.hero = name
        self.dealt[name] = cards
        self.held[name] = self._known(cards)

    def deal_more(self, name: str, cards: tuple[int, ...]) -> None:
        """A player's new cards alone."""
        self.dealt[name] = (*self.dealt.get(name, ()), *cards)
        self.held[name] = self._known(self.dealt[name])

    def discard(self, name: str, count: int, cards: tuple[int, ...] = ()) -> None:
        """A player draws this many cards, or stands pat on none."""
        self.new_round()
        if count:
            self.held[name] = self.held.get(name, set()) - set(cards) if cards else set()
        unnamed = (HIDDEN,) * (count - len(cards))
        self.turns.append(RecordedTurn(self.place, name, "discard", None, 0, cards + unnamed))

    def reveal(self, name: str, cards: tuple[int, ...]) -> None:
        """Some or all of the cards that a player holds become known."""
        known = self._known(cards)
        if self.game in STUD:
            known -= set(self.boards[0])
            dealt = self.dealt.get(name, ())
            if len(cards) >= len(dealt) > 2 and all(
                old in (new, HIDDEN) for old, new in zip(dealt, cards, strict=False)
            ):
                self.dealt[name] = cards
        self.held[name] = self.held.get(name, set()) | known

    def show(self, name: str, cards: tuple[int, ...]) -> None:
        self.reveal(name, cards)
        self.shown.add(name)
        if name in self.mucked:
            self.mucked.remove(name)

    def muck(self, name: str, cards: tuple[int, ...] = ()) -> None:
        if cards:
            self.reveal(name, cards)
        if name not in self.mucked:
            self.mucked.append(name)

    @staticmethod
    def _known(cards: Sequence[int]) -> set[int]:
        known = set(cards)
        known.discard(HIDDEN)
        if len(known) < len(cards) and len(known) + cards.count(HIDDEN) < len(cards):
            repeated = next(card for card in known if cards.count(card) > 1)
            raise PokerError(f"the {TEXTS[repeated]} is repeated")
        return known

    # The result

    def win(self, name: str, money: Decimal) -> None:
        self.won[name] = self.won.get(name, NOTHING) + money

    def sum_up(self, name: str, money: Decimal) -> None:
        """All that a player won, as the summary has it. It may be the only line that says."""
        if self.won.setdefault(name, money) != money:
            self.stated.summary = {**self.stated.summary, name: money}

    def give_back(self, name: str, money: Decimal) -> None:
        self.returned[name] = self.returned.get(name, NOTHING) + money

    def insure(self, name: str, money: Decimal) -> None:
        self.insured[name] = self.insured.get(name, NOTHING) + money

    def rake(self, money: Decimal) -> None:
        self.stated.rake = (self.stated.rake or NOTHING) + money

    # The record

    def record(self) -> HandRecord:
        """The hand, once every line has been read."""
        if not self.whole and not self.cancelled:
            raise PokerError("the hand is cut off before its result")
        names, label = self._dealt_in(), self.label
        for name in (*self.won, *self.returned, *self.cashed_out, *self.insured):
            if name not in names and not self.cancelled:
                raise PokerError(f"{shown(name)} is paid, but was not in the hand")
        if label.tournament:
            label.currency = TOURNAMENT_CHIPS
        stacks = [self.stacks[name] or UNKNOWN_STACK for name in names]
        cards = KnownCards(
            [self.dealt.get(name, ()) for name in names], [self.held.get(name, ()) for name in names], self.boards
        )
        if self.shown or self.mucked:
            cards.shown = {seat for seat, name in enumerate(names) if name in self.shown}
            cards.mucked = [names.index(name) for name in self.mucked if name in names]
        self._refuse_repeated_cards()
        forced = self.posts.forced(names, stacks, self.betting, self.turns if self.game in STUD else None)
        return HandRecord(
            label,
            self.origin,
            self.game,
            self.betting,
            names,
            stacks,
            forced,
            self.turns,
            cards,
            self.stated,
            chip=WHOLE if label.currency in (TOURNAMENT_CHIPS, PLAY_MONEY) else CENT,
            left=self.left,
            cancelled=self.cancelled,
        )

    def _dealt_in(self) -> tuple[str, ...]:
        """Those who post, act or are dealt cards, from the dealer's left."""
        posts = self.posts
        playing = {*posts.live, *posts.antes, *posts.dead, *self.dealt, *[turn.player for turn in self.turns]}
        names = [name for name in self.from_the_button() if name in playing]
        if len(names) < len(playing):
            self._seat_latecomers(names)
        # The blinds say more surely where the deal starts: the button may be dead, or its seat's number wrong.
        first = posts.small or (posts.big if len(names) > 2 or self.button not in self.seats else None)
        if first and len(names) == 2 and posts.small and self.seats.get(self.button) != posts.big:
            first = names[names.index(first) - 1]
        if first and (len(names) == 2 or posts.small or self.seats.get(self.button) != first):
            start = names.index(first)
            names = names[start:] + names[:start]
        return tuple(names)

    def _seat_latecomers(self, names: list[str]) -> None:
        """partypoker lists the seats before some players sit down. Each sits after whoever acts before them."""
        blinds = [name for name in (self.posts.small, self.posts.big) if name]
        order = list(dict.fromkeys([*blinds, *[turn.player for turn in self.turns], *self.posts.live]))
        for place, name in enumerate(order):
            if name not in names:
                names.insert(names.index(order[place - 1]) + 1 if place else 0, name)

    def _refuse_repeated_cards(self) -> None:
        first, *later = self.boards
        cards = list(first)
        for board in later:
            alike = takewhile(lambda pair: pair[0] == pair[1], zip(first[:-1], board, strict=False))
            common = len(list(alike))
            cards += board[common:]
        # In a draw game, a folded hand may be shuffled and dealt again.
        gone = {turn.player for turn in self.turns if turn.kind == "fold"} if self.game in DRAW else ()
        for name, held in self.held.items():
            if name not in gone:
                cards += held
        self._known(cards)
