"""Actions as players type them, and the choices that they are checked against."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Final, NamedTuple

from rankhands._base.errors import PokerError, nearest, shown
from rankhands._base.ids import TEXTS
from rankhands._base.money import to_money
from rankhands._cards import read_cards
from rankhands._table.colours import read_said_amount
from rankhands._table.offers import Limit, Offers
from rankhands._table.seats import name_key
from rankhands._table.verbs import SIZED, VERBS
from rankhands._tuples import make_quickly


class IllegalActionError(PokerError):
    """An action cannot be read, or cannot be taken now. The message says what can. Nothing has changed.

    Attributes:
        reason: the message without the legal choices, which may be private.
        player: whose turn it is, if the choices are given.
        legal: that player's choices.
    """

    def __init__(self, *args: object, player: str | None = None, legal: tuple["Choice", ...] = ()) -> None:
        super().__init__(*args)
        self.reason, self.player, self.legal = str(self), player, legal
        if legal:
            self.args = (f"{self.reason}; {player} may: {', '.join(map(str, legal))}",)


class Action(NamedTuple):
    """What a player does. It prints as the text that `Deal.act` takes."""

    kind: str
    amount: Decimal | None = None
    """Of a bet or a bid; for a raise, the total that it raises to."""
    cards: tuple[str, ...] = ()
    player: str | None = None
    """Who is slammed, or was misdealt."""

    def __str__(self) -> str:
        amount = f"{self.amount:f}" if isinstance(self.amount, Decimal) else self.amount
        cards = [self.cards] if isinstance(self.cards, str) else self.cards
        return " ".join(str(word) for word in (self.kind, amount, self.player, *cards) if word is not None)


class Choice(NamedTuple):
    """One kind of action that is open to a player, with its limits."""

    kind: str
    min: Decimal | None = None
    """The least and the most that may be bet, raised to or bid. For a call, a fee or the like, both are its cost."""
    max: Decimal | None = None
    cards: tuple[str, ...] = ()
    """The cards to pick from: one of them, or from `min_cards` to `max_cards`."""
    max_cards: int = 0
    players: tuple[str, ...] = ()
    """Who may be slammed."""
    amounts: tuple[Decimal, ...] = ()
    """If there are any, the only amounts that will do: the small and the big bet, on an open pair in stud."""
    min_cards: int = 1

    def __str__(self) -> str:
        if self.cards:
            target = f" {'|'.join(self.players)}" if self.players else ""
            fee = "" if self.min is None else f" ({self.min:f})"
            return f"{self.kind}{target}{fee} {self._how_many()} of {' '.join(self.cards)}"
        if self.min is None:
            return self.kind
        if self.amounts:
            return f"{self.kind} {' or '.join(f'{amount:f}' for amount in self.amounts)}"
        if self.kind not in SIZED:
            return f"{self.kind} ({self.min:f})"
        return f"{self.kind} {self.min:f}" + ("" if self.min == self.max else f" to {self.max:f}")

    def _how_many(self) -> str:
        if self.max_cards <= 1:
            return "one"
        if self.min_cards == self.max_cards:
            return str(self.max_cards)
        return "any" if self.max_cards >= len(self.cards) else f"up to {self.max_cards}"

    def as_dict(self) -> dict[str, object]:
        """Ready for JSON, with only the limits that this kind has."""
        limits: dict[str, object] = {"kind": self.kind}
        if self.min is not None:
            limits |= {"min": f"{self.min:f}", "max": f"{self.max:f}"}
        if self.amounts:
            limits["amounts"] = [f"{amount:f}" for amount in self.amounts]
        if self.cards:
            limits |= {"cards": list(self.cards), "min_cards": self.min_cards, "max_cards": self.max_cards}
        return limits | ({"players": list(self.players)} if self.players else {})


make_quickly(Action, Choice)


PLAIN: Final = {
    word: Action(word) for word, verb in VERBS.items() if verb.takes in ("nothing", "price", "nothing or cards")
}
"""The actions that name no amount and no cards."""
_SPELLINGS: Final = {
    **{word.replace("-", gap): word for word in VERBS for gap in ("", " ", "_")},
    **{spelling: word for word, verb in VERBS.items() for spelling in verb.spellings},
}
_FILLERS: Final = ("the", "with", "and")
_LONGEST: Final = 1000


def choices(offers: Offers, names: Sequence[str], chip: Decimal) -> tuple[Choice, ...]:
    """What is on offer, in cards, money and names."""
    return tuple([_choice(kind, limit, names, chip) for kind, limit in offers.items()])


def _choice(kind: str, limit: Limit, names: Sequence[str], chip: Decimal) -> Choice:
    if limit.cards:
        cards = tuple(TEXTS[card] for card in limit.cards)
        fee = to_money(limit.fee, chip) if limit.fee else None
        return Choice(kind, fee, fee, cards, limit.most, tuple(names[seat] for seat in limit.seats), (), limit.least)
    if not limit.most:
        return Choice(kind)
    ends = to_money(limit.least, chip), to_money(limit.most, chip)
    return Choice(kind, *ends, amounts=ends) if limit.ends_only else Choice(kind, *ends)


def read_action(typed: object, names: Sequence[str]) -> Action:
    """The action in what a player typed. Whether it is legal is another matter."""
    if not isinstance(typed, str) or len(typed) > _LONGEST:
        raise PokerError(f"{shown(typed)} is not an action")
    word, *rest = typed.split() or [""]
    whole = " ".join([word, *rest]).lower()
    if (kind := _SPELLINGS.get(whole, whole)) in PLAIN:
        return PLAIN[kind]
    if rest and _takes(f"{word}-{rest[0]}".lower()) == "price":  # all in 4.50
        word, rest = f"{word}-{rest[0]}", rest[1:]
    kind = _SPELLINGS.get(word.lower(), word.lower())
    if kind == "declare":
        raise PokerError("declare takes high, low or both")
    match _takes(kind):
        case "price" if rest and any(map(str.isdigit, rest[-1])):
            return Action(kind, read_said_amount(" ".join(rest).strip("()"), f"the {kind}"))
        case "price" | "nothing":
            raise PokerError(f"{kind} takes nothing after it")
        case "amount":
            amount = " ".join(rest[1:] if rest and rest[0].lower() == "to" else rest)
            return Action(kind, read_said_amount(amount, f"the {kind}") if amount else None)
        case "cards" | "nothing or cards":
            return Action(kind, cards=_texts(rest))
        case "player and cards":
            player, rest = _named(rest, names)
            return Action(kind, cards=_texts(rest), player=player)
    meant = nearest(word, VERBS)
    raise PokerError(f"{shown(typed)} is not an action" + (f" (did you mean {meant!r}?)" if meant else ""))


def _takes(word: str) -> str | None:
    return VERBS[word].takes if word in VERBS else None


def _texts(words: Sequence[str]) -> tuple[str, ...]:
    return tuple(
        TEXTS[card] for card in read_cards(" ".join(each for each in words if each.lower() not in _FILLERS)).ids
    )


def _named(words: list[str], names: Sequence[str]) -> tuple[str, list[str]]:
    """The player whose name the words start with, and the other words.

    Where Mary and Mary Ann both sit, `Mary Ann` is the one and `Mary As` the other, with her ace of spades.
    """
    known = {name_key(name): name for name in names}
    keys = {length: name_key(" ".join(words[:length])) for length in range(len(words), 0, -1)}
    readings = [(known[key], words[length:]) for length, key in keys.items() if key in known]
    if not readings:
        raise PokerError(f"{shown(words[0])} is not in this deal" if words else "name a player")
    return next(((player, rest) for player, rest in readings if _are_cards(rest)), readings[0])


def _are_cards(words: Sequence[str]) -> bool:
    try:
        return bool(_texts(words))
    except PokerError:
        return False


def picked(texts: Sequence[str], among: Sequence[int]) -> tuple[int, ...]:
    """The ids of some of these cards. `Jk` is whichever joker is there."""
    left, found = list(among), []
    for text in texts:
        card = next((card for card in left if TEXTS[card] == text), None)
        if card is None:
            raise PokerError(f"the {text} is not one of the cards to choose from")
        left.remove(card)
        found.append(card)
    return tuple(found)
