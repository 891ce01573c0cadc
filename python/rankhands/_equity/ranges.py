"""Ranges as each game reads them. `read_range` is the one way from what a user gave to a `Range`."""

import re
import threading
from collections.abc import Hashable, Mapping
from functools import lru_cache, partial, reduce
from typing import Final, NamedTuple, TypeAlias

from rankhands._base.errors import PokerError, shown
from rankhands._base.ids import FULL_DECK
from rankhands._equity.hand_orders import hand_order
from rankhands._ranges import Range
from rankhands._ranges.combos import Combos
from rankhands._ranges.selection import MOST_CARDS_SEARCHED, EmptyRangeError, Selection, followed_by
from rankhands._ranges.short_text import short_text
from rankhands._ranges.syntax import bad_part, read_streets
from rankhands._ranges.tree import AnyOf, Exact, Node, WeightedPart
from rankhands._rules import Game, GameLike, Rules, load_game, rules_of
from rankhands._rules.steps import DealCards, PickCards

RangeLike: TypeAlias = str | Mapping[str, float]

_MOST_RANGES_KEPT: Final = 4096
_MOST_KEPT: Final = 6_000_000
"""Hands and characters, in all the ranges that are kept."""

_LOW_SPAN: Final = re.compile(r"\[(a-[2-8]|[2-8]-a?)[],]", re.IGNORECASE)
_SUITEDNESS: Final = re.compile(r"(?<![\w$])[2-9tjqkax*]{2,}(ds|ss)\b", re.IGNORECASE)
_ONLY_XS: Final = re.compile(r"(?:^|[,;])\s*xx+\s*(?:$|[,;@]|:[0-9.])", re.IGNORECASE)


class _Frame(NamedTuple):
    """Which of a player's cards a range speaks of."""

    streets: tuple[int, ...]
    """How many cards each street gives. A pattern with fewer than the first is made up with any cards."""
    most: int | None
    """How many cards a hand can have."""


_NO_GAME: Final = _Frame((2,), None)


def combos(text: str | Mapping[str, float], game: GameLike | None = None, **options: object) -> Combos:
    """The hands of a range, each once, with its weight: `len(combos("QQ+,AKs"))` is 22.

    With `game`, they are that game's hands: `combos("AA:xxyy", game="omaha")` has four cards in each, and in stud
    they are the cards of the first street. Other keywords are options of the game. `equity` takes the result in place
    of the text.
    """
    chosen = None if game is None and not options else load_game("holdem" if game is None else game, **options)
    return Combos(read_range(text, chosen), text if isinstance(text, str) else None)


def read_range(given: RangeLike, game: Game | None, *, down_only: bool = False, beside: int = 0) -> Range:
    """A range's hands in a game: at least one, each once, all from the game's deck. Take out the known cards with
    `Range.within`.

    `given` is text, a `Combos`, or a mapping of hands to weights. Text is read once and then remembered, and a `Combos`
    is used as it is. `random` here is every hand, listed.

    Where a hand is dealt all at once, as in hold'em, Omaha and draw, these are whole hands. Elsewhere they are the
    cards of the first street, or more if the text names more, and the rest come at random. Where the game tells down
    cards from up cards, they are down cards. `meaning_of` puts this in words.

    Args:
        given: the range.
        game: None reads hold'em's hands, or exact hands of any one size.
        down_only: the range stood in parentheses, as in `(QQ+) 7c`.
        beside: how many known cards stood beside it.
    """
    frame = _NO_GAME if game is None else _frame(game, down_only, beside)
    if isinstance(given, Combos):
        if given._range.cards >= frame.streets[0]:
            return _in_deck(given._range, game, frame)
        given = short_text(given._range)
    elif isinstance(given, Mapping):
        given = ",".join(f"{hand}:{weight}" for hand, weight in given.items())
        if not given:
            raise PokerError("the range has no hands")
    if not isinstance(given, str):
        raise PokerError(f"a range is text, such as 'QQ+,AKs', not {shown(given)}")
    # Only a percentage depends on more of the game than its deck.
    key = given, frame, game if game is None or "%" in given else game.deck
    return _KEPT.get(key) or _KEPT.keep(key, _read(str(given), game, frame), len(given))


def meaning_of(hands: Range, game: Game, *, down_only: bool = False, beside: int = 0) -> str:
    """Which cards these are, as a note says it: `whole hands of 4 cards`."""
    rules = rules_of(game)
    cards = f"{hands.cards} card{'s' * (hands.cards > 1)}"
    if _is_for_down_cards(rules, down_only):
        return f"the first {cards.replace('card', 'down card')}, with the other cards at random"
    if hands.cards + beside < len(rules.sizes.own) or rules.sizes.growth:
        return f"the first {cards} dealt, with later cards at random"
    return f"the other {cards} of the hand" if beside else f"whole hands of {cards}"


def cautions_about(text: str, hands: Range) -> list[str]:
    """A sentence for each form in a range that players often write for something else than it means."""
    cautions = []
    if _LOW_SPAN.search(text):
        cautions.append("In a span the ace is high: for low cards, write [A,2-5] or $W.")
    if hands.cards > 3 and _SUITEDNESS.search(text):
        cautions.append("Here d and s are diamonds and spades: for double- or single-suited, write $ds or $ss.")
    if _ONLY_XS.search(text):
        cautions.append("Alone, xx means cards of one suit: for any cards, write random.")
    return cautions


def _is_for_down_cards(rules: Rules, down_only: bool) -> bool:
    return (down_only or rules.down_cards_matter) and len(set(rules.sizes.own)) == 2


@lru_cache(maxsize=256)
def _frame(game: Game, down_only: bool, beside: int) -> _Frame:
    rules = rules_of(game)
    own, growth = rules.sizes.own, rules.sizes.growth
    most = growth.most if growth else len(own)
    streets = []
    for step in rules.every_step:
        if isinstance(step, DealCards):
            streets.append(sum(count for zone, count in step.runs if zone.owner == "player"))
        elif isinstance(step, PickCards):
            streets.append(1)
    first, *later = [cards for cards in streets if cards] or [len(own)]
    first = min(first, most)  # In pineapple a range names the two cards that are kept.
    if _is_for_down_cards(rules, down_only):
        return _Frame((max(1, sum(own[:first])),), most)
    if first == most:
        first = max(1, first - beside)
    if first > MOST_CARDS_SEARCHED:  # In no peek, the cards are turned one at a time.
        return _Frame((2,), most)
    return _Frame((first, *later, *[1] * (most - first - beside - sum(later))), most)


def _in_deck(hands: Range, game: Game | None, frame: _Frame) -> Range:
    if game is None:
        return hands
    if frame.most and hands.cards > frame.most:
        raise PokerError(f"the range's hands have {hands.cards} cards, but {game.name} takes {frame.most}")
    hands = hands.within(game.deck)
    if not hands:
        raise PokerError("the range is empty: it names no hand that this deck can deal")
    return hands


def _read(text: str, game: Game | None, frame: _Frame) -> Range:
    streets = read_streets(text, frame.most)
    if len(streets) > len(frame.streets):
        hint = "give a game such as razz" if game is None else f"it has {len(frame.streets)} here"
        raise PokerError(f"bad range {shown(text)}: | stands between the streets of a player's own cards, and {hint}")
    sizes = [_size(text, streets[0], game, frame.streets[0], frame.most)] if len(streets) == 1 else []
    for parts, cards in zip(streets[len(sizes) :], frame.streets, strict=False):
        if wide := next((part for part in parts if part.hands.width > cards), None):
            raise bad_part(PokerError(f"it has {wide.hands.width} cards, but its street has {cards}"), wide.text, text)
        sizes.append(cards)
    deck, order = FULL_DECK if game is None else game.deck, partial(hand_order, game)
    try:
        found = [Selection(deck, cards, order).range_of(parts) for parts, cards in zip(streets, sizes, strict=True)]
        return reduce(followed_by, found)
    except EmptyRangeError as error:
        raise PokerError(f"the range {shown(text)} is empty: {error}") from None
    except PokerError as error:
        raise bad_part(error, text.strip(), text) from None


def _size(text: str, parts: list[WeightedPart], game: Game | None, least: int, most: int | None) -> int:
    """How many cards the hands have. Every part must agree, or a long one would change what a short one means."""
    if least == 1 and any(part.hands.width == 2 for part in parts) and all(part.hands.width != 1 for part in parts):
        least = 2  # Where a street has one card, `QQ+,10%` still speaks of two throughout.
    size = max(least, parts[0].hands.width)
    for part in parts:
        cards = max(least, part.hands.width)
        if game is None and cards > least and not _is_exact(part.hands):
            fault = f"it has {cards} cards: name a game that deals them, as in game='omaha'"
        elif game is not None and most is not None and cards > most:
            hint = ": for double-suited write $ds" if part.text.lower().endswith("ds") else ""
            fault = f"it has {cards} cards, but {game.name} takes {most}{hint}"
        elif cards != size:
            fault = f"it has {cards} cards, but {shown(parts[0].text)} has {size}"
        else:
            continue
        raise bad_part(PokerError(fault), part.text, text)
    return size


def _is_exact(node: Node) -> bool:
    return all(map(_is_exact, node.choices)) if isinstance(node, AnyOf) else isinstance(node, Exact)


class _KeptRanges:
    """The ranges that were read last. `lru_cache` would not do, as it cannot weigh them."""

    def __init__(self) -> None:
        self._ranges: dict[Hashable, tuple[Range, int]] = {}
        self._size = 0
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Range | None:
        with self._lock:
            if key not in self._ranges:
                return None
            found = self._ranges[key] = self._ranges.pop(key)  # It is now the newest.
            return found[0]

    def keep(self, key: Hashable, hands: Range, characters: int) -> Range:
        with self._lock:
            if key not in self._ranges:
                self._ranges[key] = hands, len(hands) + characters
                self._size += len(hands) + characters
            while len(self._ranges) > 1 and (self._size > _MOST_KEPT or len(self._ranges) > _MOST_RANGES_KEPT):
                self._size -= self._ranges.pop(next(iter(self._ranges)))[1]
        return hands


_KEPT: Final = _KeptRanges()
