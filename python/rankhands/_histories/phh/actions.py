"""The `actions` of a hand: what the players did, and the cards, with all that is learnt of them later."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Final, TypeAlias

from rankhands._base.errors import PokerError, shown
from rankhands._base.ids import BITS, JOKER_IDS, TEXTS, UNKNOWN
from rankhands._base.money import read_amount
from rankhands._cards import read_cards
from rankhands._histories.record import HIDDEN, KnownCards, Origin
from rankhands._histories.turns import RecordedTurn
from rankhands._rules import Game

MAX_ACTIONS: Final = 10_000

_IDS: Final = {text: card for card, text in enumerate(TEXTS[:52])}
_IDS.update({text: HIDDEN for known in TEXTS[:52] for text in ("??", f"{known[0]}?", f"?{known[1]}")})
_SEATS: Final = {f"p{seat + 1}": seat for seat in range(99)}
_BURNT_AT_MOST: Final = 8

_Parsed: TypeAlias = tuple[int, str, str, tuple[int, ...]]
_BARE: Final[dict[str, _Parsed]] = {
    f"{player} {verb}": (seat, verb, "", ()) for player, seat in _SEATS.items() for verb in ("f", "cc", "pb")
}
_DEALS: Final = {"d db": -1} | {f"d dh {player}": seat for player, seat in _SEATS.items()}
_RAISES: Final = {f"{player} cbr": seat for player, seat in _SEATS.items()}
_KINDS: Final = {"f": "fold", "cc": "call", "cbr": "raise", "pb": "bring-in", "sd": "discard"}


class Actions:
    """Reads the actions, and refuses cards that could not have been dealt, discarded or shown."""

    def __init__(self, actions: list[str], game: Game, names: Sequence[str]) -> None:
        seats = len(names)
        self.origin = Origin("action", 1, actions)
        self.turns: list[RecordedTurn] = []
        self._folded: set[int] = set()
        self.cards: list[list[int]] = [[] for _ in range(seats + 1)]
        """As dealt to each seat, and last to the board."""
        self.numbers: list[list[int]] = [[] for _ in range(seats + 1)]
        """The action that dealt each of them."""
        self.mucked: list[int] = []
        self.shown: set[int] = set()
        self.dealt_unknown: set[tuple[int, int]] = set()
        """The seat and the place in `cards` of each `??`."""
        self._game, self._seats = game, seats
        self._gone: set[tuple[int, int]] = set()
        """Likewise, the discards."""
        self._free, self.dealt = game.deck, 0
        number = 0
        try:
            for number, action in enumerate(actions, 1):
                seat, verb, amount, cards = _BARE.get(action) or _parse(action)
                if seat >= seats:
                    raise PokerError(f"p{seat + 1} is not one of the players, p1 to p{seats}")
                if verb == "d":
                    self._deal(number, seat, cards)
                elif verb in ("muck", "sm"):
                    self._show(seat, verb, cards)
                elif verb:
                    if seat in self.mucked:
                        raise PokerError(f"p{seat + 1} has mucked")
                    if verb == "sd":
                        self._gone.update((seat, place) for place in self._find(seat, cards, discarding=True))
                    elif verb == "f":
                        self._folded.add(seat)
                    total = _bet(amount) if amount else None
                    self.turns.append(RecordedTurn(number, names[seat], _KINDS[verb], total, self.dealt, cards))
        except PokerError as error:
            raise self.origin.fault(number, error) from None

    def learnt(self) -> KnownCards:
        """The cards, as a record holds them."""
        *dealt, board = self.cards
        kept = (
            [[dealt[seat][place] for place in self._held(seat)] for seat in range(self._seats)] if self._gone else dealt
        )
        held = [[card for card in cards if card != HIDDEN] for cards in kept] if self.dealt_unknown else kept
        return KnownCards(dealt, held, [board], self.shown, self.mucked, self.dealt_unknown, self.numbers)

    def _show(self, seat: int, verb: str, cards: tuple[int, ...]) -> None:
        if verb == "muck":
            self.mucked.append(seat)
        else:
            self.shown.add(seat)
            if list(cards) != self.cards[seat] or self._gone:
                self._find(seat, cards, discarding=False)

    def _deal(self, number: int, seat: int, cards: tuple[int, ...]) -> None:
        pile, numbers = self.cards[seat], self.numbers[seat]
        for card in cards:
            if self._free & BITS[card]:
                self._free ^= BITS[card]
            elif card == HIDDEN:
                self.dealt_unknown.add((seat, len(pile)))
            else:
                self._take(card)
            pile.append(card)
            numbers.append(number)
        self.dealt += len(cards)

    def _take(self, card: int) -> None:
        if not BITS[card] & self._free:
            if not BITS[card] & self._game.deck:
                raise PokerError(f"the {TEXTS[card]} is not in the deck of {self._game.name}")
            if not self._reshuffled(card):
                raise PokerError(f"the {TEXTS[card]} is repeated")
        self._free &= ~BITS[card]

    def _reshuffled(self, card: int) -> bool:
        """Whether a draw game has dealt so many cards that this one may have come back from the muck."""
        if "x" not in self._game.deal or self.dealt < self._game.deck.bit_count() - _BURNT_AT_MOST:
            return False
        holders = set(range(self._seats)) - self._folded
        return not any(self.cards[seat][place] == card for seat in holders for place in self._held(seat))

    def _held(self, seat: int) -> list[int]:
        return [place for place in range(len(self.cards[seat])) if (seat, place) not in self._gone]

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


@lru_cache(maxsize=4096)
def _bet(text: str) -> Decimal:
    return read_amount(text, "the bet")


def _parse(action: str) -> _Parsed:
    """The seat (-1 for the board), the verb (none for a comment, `d` for any dealing), the amount and the cards."""
    start, _, last = action.rpartition(" ")  # The usual spellings need no more taking apart than this.
    if start in _DEALS and last.isalnum():
        return _DEALS[start], "d", "", _cards([last])
    if start in _RAISES and last.isdigit():
        return _RAISES[start], "cbr", last, ()
    match (action.partition("#")[0] if "#" in action else action).split():
        case ["d", "dh", player, *cards] if cards:
            return _seat(player), "d", "", _cards(cards)
        case ["d", "db", *cards] if cards:
            return -1, "d", "", _cards(cards)
        case [player, "cbr", amount]:
            return _seat(player), "cbr", amount, ()
        case [player, "sm"]:
            return _seat(player), "muck", "", ()
        case [player, "sm", "-"]:
            return _seat(player), "sm", "", ()
        case [player, "sm" | "sd" as verb, *cards]:
            return _seat(player), verb, "", _cards(cards)
        case [player, "f" | "cc" | "pb" as verb]:
            return _seat(player), verb, "", ()
        case []:
            return 0, "", "", ()
    raise PokerError("PHH has no such action: write d dh, d db, or a player's f, cc, cbr, pb, sd or sm")


def _seat(player: str) -> int:
    if player not in _SEATS:
        raise PokerError(f"{shown(player)} is not a player: write p1, p2 and so on")
    return _SEATS[player]


def _cards(words: list[str]) -> tuple[int, ...]:
    text = "".join(words)
    try:
        if len(text) == 2:
            return (_IDS[text],)
        if len(text) == 4:
            return _IDS[text[:2]], _IDS[text[2:]]
        return tuple([_IDS[text[place : place + 2]] for place in range(0, len(text), 2)])
    except KeyError:
        cards = read_cards(" ".join(words), unknown=True).ids
    if set(cards) & set(JOKER_IDS):
        raise PokerError("PHH has no jokers")
    return tuple(HIDDEN if card == UNKNOWN else card for card in cards)
