"""The `actions` of a hand: what the players did, and the cards, with all that is learnt of them later."""

from typing import Final, NamedTuple

from rankhands._cards import read_cards
from rankhands._deck import BITS, JOKER_IDS, TEXTS, UNKNOWN
from rankhands._errors import PokerError, shown
from rankhands._games import Game

MAX_ACTIONS: Final = 10_000
HIDDEN: Final = JOKER_IDS[0]
"""Stands for every card that is never known. No variant has jokers, and no hand that holds one is judged."""

_IDS: Final = {text: card for card, text in enumerate(TEXTS[:52])}
_IDS.update({text: HIDDEN for known in TEXTS[:52] for text in ("??", f"{known[0]}?", f"?{known[1]}")})
_SEATS: Final = {f"p{seat + 1}": seat for seat in range(99)}
_BURNT_AT_MOST: Final = 8


class Step(NamedTuple):
    """A player's turn."""

    number: int
    """Its place in `actions`, from 1."""
    seat: int
    verb: str
    amount: str
    cards: tuple[int, ...]
    dealt: int
    """How many cards had been dealt by then."""


class Steps:
    """Reads the actions, and refuses cards that could not have been dealt, discarded or shown."""

    def __init__(self, actions: list[str], game: Game, seats: int) -> None:
        self.actions = actions
        self.turns: list[Step] = []
        self.cards: list[list[int]] = [[] for _ in range(seats + 1)]
        """As dealt to each seat, and last to the board."""
        self.numbers: list[list[int]] = [[] for _ in range(seats + 1)]
        """The action that dealt each of them."""
        self.mucked: list[int] = []
        self.shown: set[int] = set()
        self.dealt_unknown: set[tuple[int, int]] = set()
        """The seat and the place in `cards` of each `??`."""
        self._game, self._seats = game, seats
        self._gone: list[set[int]] = [set() for _ in range(seats)]
        """The places in `cards` of those that were discarded."""
        self._folded: list[int] = []
        self._free, self._dealt = game.deck, 0
        for number, action in enumerate(actions, 1):
            try:
                self._read(number, action.partition("#")[0].split())
            except PokerError as error:
                raise self.fault(number, error) from None

    def fault(self, number: int, why: object) -> PokerError:
        """An error that names an action."""
        return PokerError(f"action {number}, {shown(self.actions[number - 1])}: {why}")

    def _read(self, number: int, words: list[str]) -> None:
        match words:
            case [player, "cc" | "pb" as verb]:
                self._turn(number, self._seat(player), verb)
            case [player, "f"]:
                self._folded.append(self._seat(player))
                self._turn(number, self._folded[-1], "f")
            case [player, "cbr", amount]:
                self._turn(number, self._seat(player), "cbr", amount)
            case ["d", "dh", player, *cards] if cards:
                self._deal(number, self._seat(player), _cards(cards))
            case ["d", "db", *cards] if cards:
                self._deal(number, -1, _cards(cards))
            case [player, "sd", *cards]:
                seat, thrown = self._seat(player), _cards(cards)
                self._gone[seat].update(self._find(seat, thrown, discarding=True))
                self._turn(number, seat, "sd", cards=thrown)
            case [player, "sm"]:
                self.mucked.append(self._seat(player))
            case [player, "sm", *cards]:
                self.shown.add(self._seat(player))
                self._find(self._seat(player), () if cards == ["-"] else _cards(cards), discarding=False)
            case [_, *_]:
                raise PokerError("PHH has no such action: write d dh, d db, or a player's f, cc, cbr, pb, sd or sm")

    def _seat(self, player: str) -> int:
        seat = _SEATS.get(player, self._seats)
        if seat >= self._seats:
            raise PokerError(f"{shown(player)} is not one of the players, p1 to p{self._seats}")
        return seat

    def _turn(self, number: int, seat: int, verb: str, amount: str = "", cards: tuple[int, ...] = ()) -> None:
        if seat in self.mucked:
            raise PokerError(f"p{seat + 1} has mucked")
        self.turns.append(Step(number, seat, verb, amount, cards, self._dealt))

    def _deal(self, number: int, seat: int, cards: tuple[int, ...]) -> None:
        for card in cards:
            if card == HIDDEN:
                self.dealt_unknown.add((seat, len(self.cards[seat])))
            else:
                self._take(card)
            self.cards[seat].append(card)
            self._dealt += 1
        self.numbers[seat] += [number] * len(cards)

    def _take(self, card: int) -> None:
        if not BITS[card] & self._free:
            if not BITS[card] & self._game.deck:
                raise PokerError(f"the {TEXTS[card]} is not in the deck of {self._game.name}")
            if not self._reshuffled(card):
                raise PokerError(f"the {TEXTS[card]} is repeated")
        self._free &= ~BITS[card]

    def _reshuffled(self, card: int) -> bool:
        """Whether a draw game has dealt so many cards that this one may have come back from the muck."""
        if "x" not in self._game.deal or self._dealt < self._game.deck.bit_count() - _BURNT_AT_MOST:
            return False
        holders = (seat for seat in range(self._seats) if seat not in self._folded)
        return not any(self.cards[seat][place] == card for seat in holders for place in self._held(seat))

    def _held(self, seat: int) -> list[int]:
        return [place for place in range(len(self.cards[seat])) if place not in self._gone[seat]]

    def _find(self, seat: int, named: tuple[int, ...], *, discarding: bool) -> list[int]:
        """The places of cards that a player holds. One that was dealt unknown becomes known."""
        cards, held = self.cards[seat], self._held(seat)
        if len(named) > len(held):
            raise PokerError(f"p{seat + 1} holds {len(held)} cards, not {len(named)}")
        known = {cards[place]: place for place in held if cards[place] != HIDDEN}
        unknown = [place for place in held if cards[place] == HIDDEN]
        places = []
        for card in named:
            if card in known:
                places.append(known.pop(card))
            elif card != HIDDEN or discarding:
                if not unknown:
                    raise PokerError(
                        f"p{seat + 1} does not hold {'an unknown card' if card == HIDDEN else TEXTS[card]}"
                    )
                if card != HIDDEN:
                    self._take(card)
                places.append(unknown.pop(0))
                cards[places[-1]] = card
        return places


def _cards(words: list[str]) -> tuple[int, ...]:
    text = "".join(words)
    try:
        return tuple([_IDS[text[place : place + 2]] for place in range(0, len(text), 2)])
    except KeyError:
        cards = read_cards(" ".join(words), unknown=True).ids
    if set(cards) & set(JOKER_IDS):
        raise PokerError("PHH has no jokers")
    return tuple(HIDDEN if card == UNKNOWN else card for card in cards)
