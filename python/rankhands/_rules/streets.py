"""The deal of a game, written as `ddu | u | u | u | d |`, and the streets that it stands for."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Final, Literal

from rankhands._base.errors import PokerError, shown
from rankhands._base.money import read_amount, tidy

Opener = Literal["left", "dealer", "showing", "blinds", "bring-in"]
"""Who opens a betting round: the dealer's left, the dealer, the best hand showing by the game's own ranking, the
seat after the last blind or straddle, or the worst card showing, with a forced bet."""

LETTERS: Final = {
    "d": "a card down",
    "u": "a card up",
    "b": "a shared card",
    "f": "a card on the forehead",
    "p": "an up card picked from the middle",
    "x": "a draw",
}
MAX_CARDS: Final = 26
"""The most cards that one hand is made from."""
_MAX_LENGTH: Final = 400
_MAX_STREETS: Final = 100
_WORDED: Final = "(discard 1), (pass 3), (pass 3 right), (show 1), (buy 0.50) or (in or out)"
_NUMBERS: Final = {word: str(number) for number, word in enumerate(("one", "two", "three", "four", "five"), 1)}


@dataclass(frozen=True)
class Street:
    """Some cards or a step in words, and the betting round that follows."""

    cards: str
    """One of `LETTERS` for each step, in the order of dealing. A `p` or an `x` stands alone. Empty beside `step`."""
    bet: bool
    """Whether a betting round follows."""
    opener: Opener = "left"
    big_bet: bool = False
    """Whether a limit game bets the larger of its stakes here."""
    step: Literal["", "discard", "pass", "pass right", "show", "buy", "in or out"] = ""
    """What the players do, on a street that is written in words."""
    count: int = 0
    """How many cards each player discards, passes or shows."""
    fee: Decimal = Decimal(0)
    """What a buy costs."""

    @property
    def down(self) -> int:
        """Down cards for each player."""
        return self.cards.count("d")

    @property
    def up(self) -> int:
        """Up cards for each player, dealt or picked."""
        return self.cards.count("u") + self.cards.count("p")

    @property
    def forehead(self) -> int:
        """Cards for each player that everyone else sees."""
        return self.cards.count("f")

    @property
    def board(self) -> int:
        """Shared cards."""
        return self.cards.count("b")

    @property
    def pick(self) -> bool:
        """Whether the players pick their up cards from the middle, the lowest hand showing first."""
        return self.cards == "p"

    @property
    def draw(self) -> bool:
        """Whether the players discard down cards and draw as many."""
        return self.cards == "x"


def read_deal(deal: str) -> tuple[Street, ...]:
    """The streets of a deal. `|` ends a street with a betting round, and `/` ends one without.

    A step in parentheses is a street of its own, so a `/` beside it may be left out.
    """
    if len(deal) > _MAX_LENGTH:
        raise PokerError(f"the deal is longer than {_MAX_LENGTH} characters")
    outside = re.sub(r"\([^()]*\)", "", deal.lower())
    bare = re.search(r"\b(discard|pass|show|turn up|buy|draw|in or out)\b", outside)
    if bare and "(" not in outside:
        raise PokerError(f"the deal has {shown(bare[0])} outside a pair of parentheses: write (draw), {_WORDED}")
    for mark in "".join(outside.split()):
        if mark not in LETTERS and mark not in "|/":
            legend = ", ".join(f"{letter} ({meaning})" for letter, meaning in LETTERS.items())
            raise PokerError(
                f"the deal {shown(deal)} has {shown(mark)}: write {legend}, | (a betting round), /,"
                " or a step in parentheses, such as (discard 1)"
            )
    if not deal.strip() or re.search(r"(^|[|/])\s*[|/]", deal):
        raise PokerError(f"the deal {shown(deal)} has a street with no cards")
    streets = []
    for words, letters, end in re.findall(r"(?:\(([^()]*)\)|([a-z][a-z\s]*))\s*([|/]?)", deal.lower()):
        cards = "".join(letters.split())
        if len(cards) > 1 and {"p", "x"} & set(cards):
            raise PokerError(f"the deal has {shown(cards)}, but a pick (p) or a draw (x) is a street of its own")
        streets.append(Street(cards, end == "|") if cards else _worded(words, bet=end == "|"))
    if len(streets) > _MAX_STREETS:
        raise PokerError(f"the deal has {len(streets)} streets, and the most is {_MAX_STREETS}")
    return tuple(streets)


def _worded(typed: str, *, bet: bool) -> Street:
    match [_NUMBERS.get(word, word) for word in typed.split()]:
        case ["in", "or", "out"] | ["in-or-out"]:
            return Street("", bet, step="in or out")
        case ["draw"]:
            return Street("x", bet)
        case ["buy"]:
            return Street("", bet, step="buy")
        case ["buy", fee]:
            return Street("", bet, step="buy", fee=tidy(read_amount(fee, "the price of a buy in the deal")))
        case ["discard", count]:
            return Street("", bet, step="discard", count=_count(count, typed))
        case ["show", count] | ["turn", "up", count] | ["turn", count, "up"]:
            return Street("", bet, step="show", count=_count(count, typed))
        case ["pass", count] | ["pass", count, "left"]:
            return Street("", bet, step="pass", count=_count(count, typed))
        case ["pass", count, "right"]:
            return Street("", bet, step="pass right", count=_count(count, typed))
        case ["declare", *_]:
            raise PokerError("declare is no step of the deal: set declare = true, and it follows the last bet")
    raise PokerError(f"the deal has the step {shown(typed)}: write {_WORDED}")


def _count(word: str, step: str) -> int:
    if not re.fullmatch("[0-9]{1,2}", word) or not 1 <= int(word) <= MAX_CARDS:
        raise PokerError(f"the deal has the step {shown(step)}, which needs a number of cards from 1 to {MAX_CARDS}")
    return int(word)


def street_text(street: Street) -> str:
    """A street as a deal has it, without the mark that ends it."""
    if street.count:
        verb, *way = street.step.split()
        return f"({' '.join([verb, str(street.count), *way])})"
    if street.fee:
        return f"({street.step} {street.fee:f})"
    return street.cards or f"({street.step})"


def deal_text(streets: tuple[Street, ...]) -> str:
    """The deal that `read_deal` turns into these streets."""
    return " ".join(f"{street_text(street)} {'|' if street.bet else '/'}" for street in streets).removesuffix(" /")
