"""`equity` where no card is left to come, as on the river. The judge's work is then a fiftieth of the whole.

So two things are remembered. Hands that are written with the same counts pass the validator alike and lie in the same
places; and deals in which the seats have the same outcomes and categories have the same figures.
"""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from rankhands import _dealer
from rankhands._base.errors import CardError
from rankhands._cards import Cards, read_hands
from rankhands._equity.odds import Odds, odds_from
from rankhands._equity.piles import SpotPiles, piles_of
from rankhands._equity.players import read_spot
from rankhands._equity.shortcuts import has_plain_blocks
from rankhands._equity.spot import Place, Spot
from rankhands._equity.tally import Tally
from rankhands._hands import kernel
from rankhands._rules import Game, rules_of

_MOST_REMEMBERED: Final = 256
_MOST_RESULTS: Final = 1024


class _FinishedShape(NamedTuple):
    example: Spot
    piles: SpotPiles
    places: tuple[tuple[int, int], ...]
    """For each hand and then the board: its place in the spot, and the one that the judge finds it in."""
    results: dict[object, Odds]


_shapes: dict[tuple[object, ...], _FinishedShape | None] = {}


def settled_odds(game: Game, players: object, board: object, dead: object) -> Odds | None:
    """None, unless these are plain texts of cards that leave nothing to come. The rest is left to `read_spot`."""
    if not isinstance(players, list | tuple):
        return None
    texts: list[Any] = [*players, board, dead]
    try:
        # With anything but letters, digits and spaces, a text might be a range, or have down cards or several boards.
        if not "".join(texts).replace(" ", "").isalnum() or game.jokers:
            return None
        read = read_hands([("", text) for text in texts], unknown=False)
    except (TypeError, CardError):
        return None
    key = (game, *[len(cards.ids) for cards in read])
    deck = game.deck
    for cards in read:
        if cards.mask & ~deck:
            return None
        deck ^= cards.mask
    try:
        shape = _shapes[key]
    except KeyError:
        if len(_shapes) >= _MOST_REMEMBERED:
            _shapes.clear()
        shape = _shapes[key] = _shape_of(read_spot(game, players, texts[-2], texts[-1]), read)
    return shape and _odds(shape, read, deck)


def _shape_of(spot: Spot, read: Sequence[Cards]) -> _FinishedShape | None:
    rules, seats = rules_of(spot.game), len(spot.names)
    if any(place.unknown or place.hands for place in spot.places) or not has_plain_blocks(rules):
        return None
    numbers = [*range(0, 2 * seats, 2), 2 * seats]
    if len(rules.piles) > 1 or [spot.places[number].known for number in numbers] != [each.mask for each in read[:-1]]:
        return None
    return _FinishedShape(spot, piles_of(spot, ()), tuple((number, spot.judged_as(number)) for number in numbers), {})


def _odds(shape: _FinishedShape, read: Sequence[Cards], deck: int) -> Odds:
    example, piles, numbers, results = shape
    places, known = list(example.places), list(piles.known)
    for (number, judged_as), cards in zip(numbers, read, strict=False):
        places[number], known[judged_as] = Place(cards.mask, 0), cards.mask
    spot = Spot(example.game, example.names, tuple(places), deck, example.notes)
    dealt = piles._replace(known=tuple(known), deck=deck)
    outcomes, strengths = counts = _dealer.enumerate_deals(kernel.current(), dealt, (), 0, False, 0, 1)
    key = (strengths.tobytes(), *[outcome for seat in outcomes for outcome in seat])
    if (alike := results.get(key)) is None:
        tally = Tally(spot.rules, piles.seats)
        tally.add(counts)
        alike = odds_from(spot, tally, exact=True, seed=0)
        if len(results) < _MOST_RESULTS:
            results[key] = alike
    return _copy_for(alike, spot)


def _copy_for(odds: Odds, spot: Spot) -> Odds:
    """It shares no list with the one that is remembered, so its owner may change them."""
    figures: dict[str, Any] = {name: each.copy() if type(each) is list else each for name, each in vars(odds).items()}
    for name in ("categories", "low_categories"):
        figures[name] = figures[name] and [seat.copy() for seat in figures[name]]
    figures["_spot"] = spot
    copy = object.__new__(Odds)
    vars(copy).update(figures)
    return copy
