"""The secret cards that a rival may hold, in order of how good they look to that rival."""

from typing import Final

import numpy as np

from rankhands._arrays.piles import Masks
from rankhands._bots.samples import Floats, Shuffler, joined, judge, percentiles
from rankhands._bots.spot import Pile, Seat, Spot
from rankhands._bots.story import Range
from rankhands._rules import Inversion, Rules

_FUTURES: Final = 12
"""With how many lots of the cards to come each holding is tried."""
_FEWEST: Final = 16
_MADE: Final = 0.25
"""How much of a holding's worth is the hand that it makes already."""
_BLUFFS: Final = 0.2
"""This much of any range is any hand at all. A bot that believed every bet could be robbed with nothing."""
_SLOW_PLAY: Final = 0.45
"""How likely a hand worth a bet is to be checked."""


def ranked_holdings(spot: Spot, seat: Seat, shuffler: Shuffler, samples: int) -> Masks:
    """Some random secret cards for a seat, by place and holding, from the weakest holding to the strongest."""
    piles = [seat.down, seat.up, *spot.boards]
    if spot.rules.shares_up_cards:
        others = sum(other.up.known for other in spot.seats) - seat.up.known
        piles[2] = piles[2]._replace(known=piles[2].known | others)
    to_come = sum(pile.to_come for pile in piles)
    holdings = shuffler.deal(seat.secret, max(_FEWEST, samples // (8 if to_come else 2)))
    held = joined(holdings)
    weights = np.array([_MADE, *[(1 - _MADE) / _FUTURES] * _FUTURES] if to_come else [1.0])
    masks = _with_futures(piles, held, shuffler, len(weights))
    worth = (weights[:, None] * _worth(spot.rules, masks, len(weights))).sum(axis=0)
    return holdings[:, worth.argsort(kind="stable")]


def _with_futures(piles: list[Pile], held: Masks, shuffler: Shuffler, futures: int) -> list[Masks]:
    """Each pile, by future and holding. All the holdings meet the same futures, and in the first no cards come."""
    to_come = sum(pile.to_come for pile in piles)
    dealt = shuffler.deal(2 * to_come, futures)[:, :, None]
    dealt[:, 0] = 0
    # A holding that has a card of a future gets a spare one in its place.
    cards = np.where(dealt[:to_come] & held, dealt[to_come:] & ~held, dealt[:to_come])
    masks, first = [], 0
    for pile in piles:
        masks.append(joined(cards[first : first + pile.to_come], pile.known))
        first += pile.to_come
    masks[0] |= held
    return [mask.ravel() for mask in masks]


def _worth(rules: Rules, masks: list[Masks], futures: int) -> Floats:
    """By future and holding, about how much of the pot it would win against two of the other holdings."""
    scores, _ = judge(rules, masks)
    worth = np.zeros((futures, len(scores) // futures))
    for part, contest in enumerate(rules.contests):
        score = scores[:, 0, part].reshape(worth.shape)
        wins = percentiles(score) ** 2 * (score >= contest.qualifier)
        if contest.needs_card:
            wins *= np.where(masks[0].reshape(worth.shape) & np.uint64(contest.needs_card), 1.0, 0.3)
        worth += contest.weight * wins
    return -worth if rules.has(Inversion) else worth


def likelihoods(shown: Range, holdings: int) -> Floats:
    """For each of so many ranked holdings, the chance that a player with this range has it. They add up to 1."""
    from_top = (np.arange(holdings, 0, -1) - 0.5) / holdings
    # This is 1 for the best hand, a half at the edge of the range, and next to nothing at twice as far from the top.
    fits = 1 / (1 + (from_top / shown.top) ** 4) if shown.top < 1 else np.ones(holdings)
    if shown.checked:
        fits *= np.where(from_top < shown.top / 3, _SLOW_PLAY, 1.0)
    return np.asarray((1 - _BLUFFS) * fits / fits.sum() + _BLUFFS / holdings)
