"""A spot as the C dealing loops take it, and what a deal of it costs."""

from collections.abc import Sequence
from math import comb, prod
from typing import Final, NamedTuple

from rankhands._base.ids import JOKERS
from rankhands._equity.spot import Spot
from rankhands._hands import Ranking
from rankhands._rules import CardRanking, Recipe
from rankhands._showdown.encoded import EncodedRules, encode

_DOUBTFUL: Final = {"high": 0, "short-deck": 0, "short-deck-trips": 0, "eight-or-better": 0}
"""About what share of Omaha hands must try every choice of cards; a tenth in the other lows."""


class Pile(NamedTuple):
    """Unknown cards that are dealt to one place."""

    place: int
    size: int


class SpotPiles(NamedTuple):
    """`rh_spot` in csrc/equity/equity.h."""

    rules: EncodedRules
    seats: int
    known: tuple[int, ...]
    """The mask of each place."""
    unknown: tuple[Pile, ...]
    deck: int


def piles_of(spot: Spot, ranges: Sequence[int]) -> SpotPiles:
    """The first piles are the ranges of these places, in this order. The table's unknown cards are the last."""
    places, known, layout = spot.places, [0] * len(spot.places), spot.layout
    if spot.earlier:
        first = len(places) - layout.spares
        known[first:first] = spot.earlier
        zones = range(first - spot.shared_places.start, first - spot.shared_places.start + len(spot.earlier))
        layout = layout._replace(face_up=(*zones, *layout.face_up))
    for number, place in enumerate(places):
        if place.known:
            known[spot.judged_as(number)] |= place.known
    sizes = [(number, places[number].ranged) for number in ranges]
    sizes += [(number, place.unknown) for number, place in enumerate(places) if place.unknown]
    unknown = tuple(Pile(spot.judged_as(number), size) for number, size in sizes)
    rules = encode(spot.rules)
    if layout != rules.layout:
        rules = rules.with_zones(len(known) - spot.shared_places.stop, layout)
    return SpotPiles(rules, len(spot.names), tuple(known), unknown, spot.deck)


def nanoseconds_a_deal(spot: Spot) -> float:
    """About what a deal costs to judge. It sizes units of work and decides what is quick, so it must not depend on
    the machine: one call gives one answer everywhere."""
    rules, rankings = spot.rules, 0.0
    for contest in rules.contests:
        if isinstance(contest.ranking, CardRanking):
            rankings += 1
        else:
            rankings += sum(_hands_ranked(spot, recipe, contest.ranking) for recipe in contest.recipes)
    each = 5 if rules.wilds or rules.deck & JOKERS else 3
    return 2 + len(spot.names) * rankings * each * (1.5 if rules.trump else 1)


def _hands_ranked(spot: Spot, recipe: Recipe, ranking: Ranking) -> float:
    """How many hands the judge ranks for one seat's recipe. Omaha has 60 choices, but mostly needs just one."""
    picks = [(pick.size, spot.size_of(pick.sources)) for pick in recipe if pick.size is not None]
    choices = prod(comb(held, size) for size, held in picks)
    held_by_size = dict(picks)
    if len(recipe) == 2 and held_by_size.keys() == {2, 3} and held_by_size[3] <= 5:
        return max(1, choices * _DOUBTFUL.get(ranking.name, 0.1))
    return max(1, choices)
