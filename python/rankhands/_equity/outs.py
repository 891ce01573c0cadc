"""Each player's outs, with one card to come."""

from typing import Final

import numpy as np

from rankhands._base.ids import BITS, TEXTS, ids_of
from rankhands._base.parallel import Runner
from rankhands._equity.effort import Effort
from rankhands._equity.piles import nanoseconds_a_deal
from rankhands._equity.row_batches import solve_rows
from rankhands._equity.seats import spots_from
from rankhands._equity.spot import Spot

LEFT_OUT: Final = "The outs are left out, as they would take more deals than this run had: ask for more samples."

_FEWEST_SAMPLES, _MOST_SAMPLES = 1_000, 100_000
"""For each card that may come."""
_UNNOTICED_NANOSECONDS: Final = 1e8
_ROUNDING: Final = 1e-12


def outs_are_too_dear(spot: Spot, deals: int) -> bool:
    """Whether a spot has outs, but a run that sampled so many deals cannot afford them."""
    has_outs = any(_last_card_place(spot, seat) is not None for seat in range(len(spot.names)))
    return has_outs and not _last_card_decides(spot) and _samples_a_card(spot, deals) < _FEWEST_SAMPLES


def _samples_a_card(spot: Spot, deals: int) -> int:
    """The outs may take as many deals as the run did, or as take no time to speak of. Three or more ranges may be
    very slow to deal together, so nothing is assumed of those."""
    unnoticed = int(_UNNOTICED_NANOSECONDS / nanoseconds_a_deal(spot)) if len(spot.ranges) < 3 else 0
    places = {_last_card_place(spot, seat) for seat in range(len(spot.names))} - {None}
    return min(_MOST_SAMPLES, max(deals, unnoticed) // (spot.deck.bit_count() * len(places)))


def outs_of(spot: Spot, deals: int | None) -> list[list[str]] | None:
    """For each seat, the last cards that win it a share of the pot; or, while other cards are unknown too, that make
    it the favourite. None unless the board, or else some player's own hand, lacks just one card.

    `deals` is how many the run sampled. It is None if the run counted every deal, which the outs can then do too.
    """
    coming = [_last_card_place(spot, seat) for seat in range(len(spot.names))]
    if all(place is None for place in coming):
        return None
    decides = _last_card_decides(spot)
    if decides:
        coming = [next(place for place in coming if place is not None)] * len(coming)
    cards = ids_of(spot.deck)[::-1]
    masks = np.array([BITS[card] for card in cards], np.uint64)
    samples = _MOST_SAMPLES if deals is None else max(_FEWEST_SAMPLES, _samples_a_card(spot, deals))
    effort = Effort(exact=None, samples=samples, max_error=None, seed=0)
    favoured = {}
    for place in {place for place in coming if place is not None}:
        spots = spots_from(spot, {place: masks})
        shares = solve_rows([spots], len(cards), len(coming), effort, Runner(), must_deal=False)[0].rates[0]
        favoured[place] = (shares > 0) & (decides | (shares >= shares.max(axis=1, keepdims=True) - _ROUNDING))
    return [
        [] if place is None else [TEXTS[cards[row]] for row in np.flatnonzero(favoured[place][:, seat])]
        for seat, place in enumerate(coming)
    ]


def _last_card_decides(spot: Spot) -> bool:
    return sum(place.unknown + place.ranged for place in spot.places) == 1


def _last_card_place(spot: Spot, seat: int) -> int | None:
    places = [place for place in spot.shared_places if spot.places[place].unknown] or spot.places_of(seat)
    if sum(spot.places[place].unknown for place in places) != 1:
        return None
    return next(place for place in places if spot.places[place].unknown)
