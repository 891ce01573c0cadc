"""From an action to the move that it stands for, if that is on offer, and back."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Final, Protocol, SupportsFloat, SupportsInt

from rankhands._base.errors import PokerError
from rankhands._base.ids import TEXTS
from rankhands._base.money import to_chips, to_money
from rankhands._table.actions import PLAIN, Action, picked, read_action
from rankhands._table.offers import Limit, Move, Offers
from rankhands._table.verbs import SIZED, VERBS

_PLAIN_MOVES: Final = {word: Move(word) for word in PLAIN}
_ALL_IN_CHANCE: Final = 0.05


def as_action(given: object, names: Sequence[str]) -> Action:
    """An `Action` that a program made may hold anything, so all but the commonest are read from their text."""
    if type(given) is not Action:
        return read_action(given, names)
    fields: tuple[object, ...] = given
    kind, amount, cards, player = fields
    if type(kind) is str and type(cards) is tuple and not cards and player is None:
        if amount is None and kind in _PLAIN_MOVES:
            return given
        if type(amount) is Decimal and kind in SIZED:
            return given
    try:
        return read_action(str(given), names)
    except TypeError:
        raise PokerError("an action's cards must be texts") from None


def to_move(action: Action, offers: Offers, names: Sequence[str], chip: Decimal) -> Move:
    """The move that an action stands for, if it is on offer."""
    kind = action.kind
    limit = offers.get(kind)
    if limit is None:
        kind = "raise" if kind == "bet" and "check" in offers else VERBS[kind].stands_for or kind
        if kind not in offers:
            raise PokerError(_refusal(action.kind, offers))
        limit = offers[kind]
    plain = _PLAIN_MOVES.get(kind)
    if plain is not None and not limit.cards:
        if action.cards:
            raise PokerError(f"{kind} takes nothing after it")
        if action.amount is not None:
            _check_price(action.kind, action.amount, limit, chip)
        return plain
    if kind in SIZED:
        return Move(kind, _sized(action, limit, chip))
    seat = 0
    if limit.seats:
        seat = names.index(action.player)
        if seat not in limit.seats:
            raise PokerError("a slam goes to another player")
    if not limit.least <= len(action.cards) <= limit.most:
        count = limit.most if limit.least == limit.most else f"{limit.least} to {limit.most}"
        raise PokerError(f"{kind} takes {'one card' if limit.most == 1 else f'{count} cards'}")
    return Move(kind, 0, picked(action.cards, limit.cards), seat)


def action_of(move: Move, names: Sequence[str], chip: Decimal) -> Action:
    """A move as it is recorded."""
    plain = PLAIN.get(move.kind)
    if plain is not None and not move.cards:
        return plain
    if move.kind in SIZED:
        return Action(move.kind, to_money(move.chips, chip))
    player = names[move.seat] if VERBS[move.kind].takes == "player and cards" else None
    return Action(move.kind, None, tuple(TEXTS[card] for card in move.cards), player)


def as_recorded(action: Action, move: Move, names: Sequence[str], chip: Decimal) -> Action:
    """`action_of` a move, which is most often just the action that it came from."""
    if action.kind == move.kind and not move.cards:
        if action.amount is None and not move.chips:
            return action
        if action.amount is not None and move.chips and action.amount.same_quantum(chip):
            return action
    return action_of(move, names, chip)


def _check_price(kind: str, said: Decimal, limit: Limit, chip: Decimal) -> None:
    if said != (price := to_money(limit.most, chip)):
        raise PokerError(f"{kind} costs {price:f}, not {said:f}" if price else f"{kind} takes no amount here")


def _refusal(kind: str, offers: Offers) -> str:
    if kind == "fold" and "check" in offers:
        return "nobody folds with nothing to call"
    if kind == "check" and "call" in offers:
        return "there is a bet to call"
    if kind in ("bet", "raise", "all-in") and list(offers) == ["check"]:
        return "this hand is not good enough to open"
    if kind == "cheese" and list(offers) == ["pass"]:
        return "the call needs a pair of jacks or better"
    if kind == "call" and "cheese" in offers:
        return "there is no bet to call, and the word for Kenosha's call is cheese"
    return f"{kind} is not legal now"


def _sized(action: Action, limit: Limit, chip: Decimal) -> int:
    if action.amount is None:
        if limit.least < limit.most:
            raise PokerError(f"{action.kind} needs an amount")
        return limit.least
    chips = to_chips(action.amount, chip, f"the {action.kind}")
    if not limit.least <= chips <= limit.most:
        raise PokerError(f"{action} is too {'little' if chips < limit.least else 'much'}")
    if limit.ends_only and limit.least < chips < limit.most:
        raise PokerError(f"{action} is neither the small bet nor the big one")
    return chips


class Chance(Protocol):
    """A user's `Random`. A subclass may answer in NumPy's numbers, which compiled code would not take for Python's."""

    def random(self) -> SupportsFloat: ...
    def randint(self, a: int, b: int) -> SupportsInt: ...
    def choice(self, seq: Sequence[int]) -> SupportsInt: ...
    def sample(self, population: Sequence[int], k: int) -> Sequence[SupportsInt]: ...


def random_action(offers: Offers, rng: Chance, names: Sequence[str], chip: Decimal) -> Action:
    """One of these offers, as `View.random_action` describes."""
    if "all-in" in offers and _fraction(rng) < _ALL_IN_CHANCE:
        return PLAIN["all-in"]
    kind = _random_kind(offers, rng)
    limit = offers[kind]
    least, most = limit.least, limit.most
    if limit.cards:
        chosen = tuple([TEXTS[int(card)] for card in rng.sample(limit.cards, int(rng.randint(least, most)))])
        return Action(kind, None, chosen, names[int(rng.choice(limit.seats))] if limit.seats else None)
    if (plain := PLAIN.get(kind)) is not None:
        return plain
    if limit.ends_only:
        return Action(kind, to_money(int(rng.choice((least, most))), chip))
    return Action(kind, to_money(min(most, least + int((most - least + 1) * _fraction(rng) ** 4)), chip))


def _random_kind(offers: Offers, rng: Chance) -> str:
    """Any but `all-in` and `buy-in`. Where one of those is on offer, it is the last."""
    kinds = list(offers)
    count = len(kinds) - 1 if kinds[-1] in ("all-in", "buy-in") else len(kinds)
    return kinds[int(_fraction(rng) * float(count))]


def _fraction(rng: Chance) -> float:
    drawn = rng.random()
    return drawn if isinstance(drawn, float) else float(drawn)
