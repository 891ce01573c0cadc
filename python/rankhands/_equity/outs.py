"""Each player's outs, with one card to come."""

from functools import cache

from rankhands._base.errors import PokerError
from rankhands._base.ids import BITS, TEXTS, ids_of
from rankhands._base.parallel import Runner
from rankhands._equity.effort import Effort, solve
from rankhands._equity.spot import Spot

_EFFORT = Effort(exact=None, samples=100_000, max_error=None, seed=0)


def outs_of(spot: Spot) -> list[list[str]] | None:
    """For each seat, the last cards that win it a share of the pot; or, while other cards are unknown too, that make
    it the favourite. None unless the board, or else some player's own hand, lacks just one card."""
    coming = [_last_card_place(spot, seat) for seat in range(len(spot.names))]
    if all(place is None for place in coming):
        return None
    decides = sum(place.unknown + place.ranged for place in spot.places) == 1
    if decides:
        coming = [next(place for place in coming if place is not None)] * len(coming)

    @cache
    def favoured(place: int, card: int) -> list[bool]:
        try:
            tally, _ = solve(spot.with_card(place, BITS[card]), _EFFORT, Runner())
        except PokerError:  # The ranges leave this card no way to come.
            return [False] * len(coming)
        shares = [tally.mean(seat) for seat in range(len(coming))]
        return [share > 0 and (decides or share == max(shares)) for share in shares]

    cards = ids_of(spot.deck)[::-1]
    outs: list[list[str]] = [[] for _ in coming]
    for seat, place in enumerate(coming):
        if place is not None:
            outs[seat] = [TEXTS[card] for card in cards if favoured(place, card)[seat]]
    return outs


def _last_card_place(spot: Spot, seat: int) -> int | None:
    board, down, up = len(spot.places) - 1, 2 * seat, 2 * seat + 1
    places = (board,) if spot.places[board].unknown else (down, up)
    if sum(spot.places[place].unknown for place in places) != 1:
        return None
    return next(place for place in places if spot.places[place].unknown)
