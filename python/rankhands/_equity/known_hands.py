"""`equity` where the players are plain cards, and no ranges. From the flop on, the judge's work is then a small part of
the whole, and the rest is reading and planning.

So two things are remembered. Hands that are written with the same counts pass the validator alike and lie in the same
places; and finished deals in which the seats have the same outcomes and categories have the same figures.
"""

import re
from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from rankhands import _dealer
from rankhands._base.errors import CardError
from rankhands._base.parallel import Runner
from rankhands._cards import Cards, read_hands
from rankhands._equity.effort import Effort, solve
from rankhands._equity.enumeration import Enumeration
from rankhands._equity.odds import Odds, odds_from
from rankhands._equity.piles import SpotPiles, nanoseconds_a_deal, piles_of
from rankhands._equity.players import read_spot
from rankhands._equity.shortcuts import has_plain_blocks
from rankhands._equity.spot import Place, Spot
from rankhands._equity.tally import Counts, Tally
from rankhands._hands import kernel
from rankhands._rules import Game, rules_of

_MOST_REMEMBERED: Final = 256
_MOST_RESULTS: Final = 1024
_NANOSECONDS_TO_PLAN: Final = 100_000
"""Deals that take less than this in all are counted at once, with no search for a quicker way."""
_CARD: Final = "(?:[2-9TJQKA]|10)[cdhs♣♦♥♠]"
_PLAIN_CARDS: Final = re.compile(f"(?:{_CARD}| )*|{_CARD}(?:, ?{_CARD})+", re.IGNORECASE)
"""As `AsKd 2c` or `As, Kd, 2c`. Any other text might be a range, or have down cards or several boards."""


class _Shape(NamedTuple):
    example: Spot
    piles: SpotPiles
    places: tuple[tuple[int, int], ...]
    """For each hand and then the board: its place in the spot, and the one that the judge finds it in."""
    deals: int
    is_small: bool
    results: dict[object, Odds]


_shapes: dict[tuple[object, ...], _Shape | None] = {}


def known_odds(game: Game, players: Any, board: Any, dead: Any, effort: Effort, runner: Runner) -> Odds | None:
    """None, unless these are plain cards in a plain game. The rest is left to `read_spot`, and so is every fault."""
    if not isinstance(players, list | tuple | dict) or game.jokers:
        return None
    names, hands = (tuple(map(str, players)), players.values()) if isinstance(players, dict) else ((), players)
    typed = [*("" if isinstance(hand, str) and hand == "random" else hand for hand in hands), board, dead]
    if not all(_PLAIN_CARDS.fullmatch(each) if isinstance(each, str) else _is_row(each) for each in typed):
        return None
    try:
        read = read_hands([("", each) for each in typed], unknown=False)
    except CardError:
        return None
    deck = game.deck
    for cards in read:
        if cards.mask & ~deck:
            return None
        deck ^= cards.mask
    key = (game, names, *[len(cards.ids) for cards in read])
    try:
        shape = _shapes[key]
    except KeyError:
        if len(_shapes) >= _MOST_REMEMBERED:
            _shapes.clear()
        shape = _shapes[key] = _shape_of(read_spot(game, players, board, dead), read)
    return shape and _odds(shape, read, deck, effort, runner)


def _is_row(hand: object) -> bool:
    """Whether it is a sequence of ids, or of single cards."""
    if not isinstance(hand, list | tuple | bytes):
        return False
    return all(type(card) is int or (type(card) is str and _PLAIN_CARDS.fullmatch(card)) for card in hand)


def _shape_of(spot: Spot, read: Sequence[Cards]) -> _Shape | None:
    rules, seats = rules_of(spot.game), len(spot.names)
    if spot.ranges or spot.sides > 1 or len(rules.piles) > 1 or not has_plain_blocks(rules):
        return None
    numbers = [*range(0, 2 * seats, 2), 2 * seats]
    if [spot.places[number].known for number in numbers] != [each.mask for each in read[:-1]]:
        return None
    places, deals = tuple((number, spot.judged_as(number)) for number in numbers), Enumeration(spot).dealings
    is_small = deals <= _NANOSECONDS_TO_PLAN / nanoseconds_a_deal(spot)
    return _Shape(spot, piles_of(spot, ()), places, deals, is_small, {})


def _odds(shape: _Shape, read: Sequence[Cards], deck: int, effort: Effort, runner: Runner) -> Odds:
    example, piles = shape.example, shape.piles
    places, known = list(example.places), list(piles.known)
    for (number, judged_as), cards in zip(shape.places, read, strict=False):
        places[number], known[judged_as] = Place(cards.mask, places[number].unknown), cards.mask
    spot = Spot(example.game, example.names, tuple(places), deck, example.notes)
    is_sampled = effort.exact is False or shape.deals > (effort.samples or shape.deals)
    if is_sampled or not shape.is_small or (runner.executor and shape.deals > 1):
        return odds_from(spot, *solve(spot, effort, runner), effort.seed)
    dealt = piles._replace(known=tuple(known), deck=deck)
    outcomes, strengths = counts = _dealer.enumerate_deals(kernel.current(), dealt, (), 0, False, 0, shape.deals)
    if shape.deals > 1:
        return _exact_odds(spot, counts)
    key = (strengths.tobytes(), *[outcome for seat in outcomes for outcome in seat])
    if (alike := shape.results.get(key)) is None:
        alike = _exact_odds(spot, counts)
        if len(shape.results) < _MOST_RESULTS:
            shape.results[key] = alike
    return _copy_for(alike, spot)


def _exact_odds(spot: Spot, counts: Counts) -> Odds:
    tally = Tally(spot.rules, len(spot.names))
    tally.add(counts)
    return odds_from(spot, tally, exact=True, seed=0)


def _copy_for(odds: Odds, spot: Spot) -> Odds:
    """It shares no list with the one that is remembered, so its owner may change them."""
    figures: dict[str, Any] = {name: each.copy() if type(each) is list else each for name, each in vars(odds).items()}
    for name in ("categories", "low_categories"):
        figures[name] = figures[name] and [seat.copy() for seat in figures[name]]
    figures["_spot"] = spot
    copy = object.__new__(Odds)
    vars(copy).update(figures)
    return copy
