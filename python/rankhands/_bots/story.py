"""What a player's bets say about their hand. It reads only chips, so it is the same in every game."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import sqrt
from typing import Final, NamedTuple

from rankhands._table.events import Event

_NARROWEST_BET: Final = 0.07
"""A huge bet says no more than a large one: the very best hands would rather be called."""
_FADE: Final = 0.6
"""New cards blur what was said before them. The top 10% becomes the top 0.1 ** 0.6, which is 25%."""
_ANY_HAND: Final = 0.15
"""At least this much of a range is any hand at all. A bot that believed every bet could be robbed with nothing."""
_BULLIES: Final = 0.25
_TALL_STORY: Final = 0.02
"""Up to that much more is, once a story needs hands as rare as this: by then a bully is as likely as such a hand."""
_STANDS_PAT: Final = 0.4
_PAID_IN: Final = ("ante", "blind", "bring-in", "call", "pay", "replace", "cheese", "buy")


class LikelyHands(NamedTuple):
    """The hands that a player is likely to hold, out of all that they could."""

    top: float = 1.0
    """They play this way with the strongest so much of their hands."""
    bluffs: float = _ANY_HAND
    """How likely they are to have any hand at all instead."""
    checked: bool = False
    """Whether they have just passed up a bet, which makes their very best hands less likely."""


class _Move(NamedTuple):
    player: str
    kind: str
    added: float
    """The chips that it put in."""
    rise: float
    """By how much it raised the price."""


def ranges_in(
    history: Sequence[Event], pot: float, players: int, *, round_is_open: bool
) -> defaultdict[str, LikelyHands]:
    """Each player's range. `pot` is the pot now, and `round_is_open` says if this round has had a bet."""
    moves = list(_moves(history))
    pot = max(0.0, pot - sum(move.added for move in moves))
    earlier: defaultdict[str, float] = defaultdict(lambda: 1.0)
    this_round: dict[str, float] = {}
    checked: dict[str, bool] = {}
    bluffs: dict[str, float] = {}
    faced = 1.0

    def end_round() -> None:
        for name in {*earlier, *this_round}:
            earlier[name] = (earlier[name] * this_round.pop(name, 1.0)) ** _FADE

    for player, kind, added, rise in moves:
        if kind == "bet":
            end_round()
            faced = 1.0
        if kind in ("bet", "raise"):
            pots = rise / max(pot + added - rise, rise / 100)
            faced, bluffs[player] = _top_for_a_bet(pots, players) * faced**0.75, _bluffs_in_a_bet(pots)
            this_round[player] = min(faced, this_round.get(player, 1.0))
        elif kind == "call":
            this_round[player] = min(0.75, 1.7 * faced, this_round.get(player, 1.0))
        elif kind in ("stand", "cheese", "pay"):
            earlier[player] *= _STANDS_PAT
        players -= kind == "fold"
        checked[player] = kind == "check"
        pot += added
    if not round_is_open:
        end_round()
    found = {}
    for name in checked:
        top = earlier[name] * this_round.get(name, 1.0)
        bully = _BULLIES * _TALL_STORY / (_TALL_STORY + top)
        found[name] = LikelyHands(top, bluffs.get(name, _ANY_HAND) + bully, checked[name])
    return defaultdict(LikelyHands, found)


def _top_for_a_bet(pots: float, players: int) -> float:
    """Into a crowd, a tenth of the pot is bet with the top 56% of hands, and a whole pot with 29%. Heads-up, 44%."""
    top = max(_NARROWEST_BET, 1 / (1 + 2.5 * sqrt(pots)))
    return float(top ** min(1.0, 0.35 + 0.15 * players))


def _bluffs_in_a_bet(pots: float) -> float:
    """Fewer than would make a call break even: a quarter of pot-sized bets. Past two pots, a bluff risks too much."""
    return max(_ANY_HAND, 0.75 * pots / (1 + 2 * pots) * min(1.0, 2 / pots))


def _moves(history: Sequence[Event]) -> Iterator[_Move]:
    """A bet or a raise is recorded as a total for the round, and so has to be worked out from what went before."""
    bets: defaultdict[str, float] = defaultdict(float)
    for event in history:
        player, kind, amount = event.player or "", event.kind, float(event.amount or 0)
        if kind == "bet":
            bets.clear()
        if kind in ("bet", "raise"):
            highest = max(bets.values(), default=0.0)
            yield _Move(player, kind, amount - bets[player], amount - highest if amount > highest else amount)
            bets[player] = amount
            continue
        if kind in ("blind", "bring-in", "call"):
            bets[player] += amount
        yield _Move(player, kind, amount if kind in _PAID_IN else 0.0, 0.0)
