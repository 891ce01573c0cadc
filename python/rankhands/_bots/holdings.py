"""The secret cards that a rival may hold, in order of how good they look to that rival."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import Final

import numpy as np

from rankhands._arrays.piles import Masks
from rankhands._bots.outlook import LiveSeat, Outlook
from rankhands._bots.samples import Floats, Shuffler, joined, judge, percentiles
from rankhands._bots.story import LikelyHands
from rankhands._rules import Inversion, Rules

_FUTURES: Final = 9
"""With how many lots of the cards to come each holding is tried."""
_FEWEST: Final = 32
_MADE: Final = 0.25
"""How much of a holding's worth is the hand that it makes already."""
_MAY_GET_CARD: Final = 0.3
"""Where it takes a certain card to win, what a holding without it is still worth."""
_NARROWEST: Final = 0.005
_SLOW_PLAY: Final = 0.45
"""How likely a hand worth a bet is to be checked."""


def ranked_holdings(
    outlook: Outlook, seats: Iterable[LiveSeat], shuffler: Shuffler, samples: int
) -> dict[LiveSeat, Masks]:
    """Some random secret cards for each seat, by place and holding, from the weakest holding to the strongest."""
    alike: defaultdict[tuple[int, int, int], list[LiveSeat]] = defaultdict(list)
    for seat in dict.fromkeys(seats):
        alike[seat.secret, seat.down.to_come, seat.up.to_come].append(seat)
    ranked: dict[LiveSeat, Masks] = {}
    for (secret, down, up), group in alike.items():
        to_come = [down, up, *(pile.to_come for pile in outlook.boards)]
        weights = np.array([_MADE, *[(1 - _MADE) / _FUTURES] * _FUTURES] if any(to_come) else [1.0])
        holdings = shuffler.deal(secret, max(_FEWEST, samples // max(3, len(weights)) // len(group)))
        unknown = _with_futures(joined(holdings), to_come, shuffler, len(weights))
        known = np.array([_known(outlook, seat) for seat in group], np.uint64).T
        worth = _worth(outlook.rules, known[:, :, None, None] | unknown[:, None])
        for seat, by_holding in zip(group, (worth * weights[:, None]).sum(axis=1), strict=True):
            ranked[seat] = holdings[:, by_holding.argsort(kind="stable")]
    return ranked


def _known(outlook: Outlook, seat: LiveSeat) -> list[int]:
    """The known cards in each pile that plays for one seat. The others' up cards, if they do, are as shared ones."""
    known = [pile.known for pile in (seat.down, seat.up, *outlook.boards)]
    if outlook.rules.shares_up_cards:
        known[2] |= sum(other.up.known for other in outlook.seats) - seat.up.known
    return known


def _with_futures(held: Masks, to_come: list[int], shuffler: Shuffler, futures: int) -> Masks:
    """The unknown cards by pile, future and holding. All holdings meet the same futures, and the first is empty."""
    count = sum(to_come)
    dealt = shuffler.deal(2 * count, futures)[:, :, None]
    dealt[:, 0] = 0
    # A holding that has a card of a future gets a spare one in its place.
    cards = np.where(dealt[:count] & held, dealt[count:] & ~held, dealt[:count])
    piles = np.array([joined(cards[start:stop]) for start, stop in pairwise(accumulate(to_come, initial=0))])
    piles[0] |= held
    return piles


def _worth(rules: Rules, piles: Masks) -> Floats:
    """By seat, future and holding, about how much of the pot it would win against two of the other holdings."""
    scores, _ = judge(rules, piles.reshape(len(piles), -1))
    holdings = piles.shape[-1]
    worth = np.zeros((len(scores) // holdings, holdings))
    for part, contest in enumerate(rules.contests):
        score = scores[:, 0, part].reshape(worth.shape)
        wins = percentiles(score) ** 2 * (score >= contest.qualifier)
        if contest.needs_card:
            wins *= np.where(piles[0].reshape(worth.shape) & np.uint64(contest.needs_card), 1.0, _MAY_GET_CARD)
        worth += contest.weight * wins
    return (-worth if rules.has(Inversion) else worth).reshape(piles.shape[1:])


def likelihoods(shown: LikelyHands, holdings: int) -> Floats:
    """For each of so many ranked holdings, the chance that a player with this range has it. They add up to 1."""
    from_top = (np.arange(holdings, 0, -1) - 0.5) / holdings
    # This is 1 for the best hand, a half at the edge of the range, and next to nothing at twice as far from the top.
    fits = 1 / (1 + (from_top / max(shown.top, _NARROWEST)) ** 4) if shown.top < 1 else np.ones(holdings)
    if shown.checked:
        fits *= np.where(from_top < shown.top / 3, _SLOW_PLAY, 1.0)
    return np.asarray((1 - shown.bluffs) * fits / fits.sum() + shown.bluffs / holdings)
