"""A spot as the C dealing loops take it. csrc/equity/equity.h describes each field."""

from collections.abc import Iterable, Sequence
from math import comb
from typing import NamedTuple

from rankhands._base.ids import BITS, JOKERS
from rankhands._equity.spot import Spot
from rankhands._hands import RANKINGS
from rankhands._rules import Game, Part, rules_of

_TRIED = {
    RANKINGS["high"].code: 0,
    RANKINGS["short-deck"].code: 0,
    RANKINGS["eight-or-better"].code: 0,
    RANKINGS["badugi"].code: 1,
}
"""About what share of Omaha hands must try every choice of cards; a tenth in the other lows."""


class Holding(NamedTuple):
    known: int
    piles: int
    size: int


class Piles(NamedTuple):
    seats: tuple[tuple[Holding, Holding, Holding], ...]
    """Own, shared and down cards."""
    parts: tuple[tuple[int, int, bool], ...]
    pile_sizes: tuple[int, ...]
    deck: int
    wild: int
    exactly: tuple[int, int]
    queens: int
    harem_size: int
    mutany: bool
    ties_take_nothing: bool


def layout_of(spot: Spot, ranges: Sequence[int]) -> Piles:
    """The first piles are the ranges of these places, in this order. The board's unknown cards are the last."""
    game, places = spot.game, spot.places
    piles = [(number, places[number].ranged) for number in ranges]
    piles += [(number, place.unknown) for number, place in enumerate(places) if place.unknown]
    alone = [Holding(place.known, 0, place.known.bit_count()) for place in places]
    for pile, (number, size) in enumerate(piles):
        alone[number] = _joined([alone[number], Holding(0, 1 << pile, size)])
    down, up, board = alone[:-1:2], alone[1::2], alone[-1]
    held = [_joined(pair) for pair in zip(down, up, strict=True)]
    if game.use == "others":
        held = [_joined(held[:seat] + held[seat + 1 :]) for seat in range(len(held))]
    elif game.use == "table":
        held, board = down, _joined([*up, board])
    trump = rules_of(game).trump
    return Piles(
        seats=tuple((own, board, hidden) for own, hidden in zip(held, down, strict=True)),
        parts=tuple(_part(game, part) for part in game.parts),
        pile_sizes=tuple(size for _, size in piles),
        deck=spot.deck,
        wild=(game.wild_mask | JOKERS) & game.deck,
        exactly=game.exactly or (0, 0),
        queens=trump.cards if trump else 0,
        harem_size=trump.count if trump else 0,
        mutany=game.mutany,
        ties_take_nothing=game.matched and game.ties_stay,
    )


def nanoseconds_a_deal(layout: Piles) -> float:
    """About what a deal costs to judge. It sizes units of work and decides what is quick, so it must not depend on
    the machine: one call gives one answer everywhere."""
    own, shared, _ = layout.seats[0]
    hand = 0.0
    for ranking, cards, _ in layout.parts:
        share = 0 if cards else _TRIED.get(ranking, 0.1) if layout.exactly == (2, 3) and shared.size <= 5 else 1
        choices = max(1, share * comb(own.size, layout.exactly[0]) * comb(shared.size, layout.exactly[1]))
        hand += choices * (5 if layout.wild else 3)
    return 2 + len(layout.seats) * hand * (1.5 if layout.queens else 1)


def _joined(holdings: Iterable[Holding]) -> Holding:
    return Holding(*map(sum, zip(*holdings, strict=True)))


def _part(game: Game, part: Part) -> tuple[int, int, bool]:
    if part.ranking:
        return part.ranking.code, 0, False
    return 0, sum(bit for bit, score in zip(BITS, part.card_scores, strict=True) if score), game.split == "low-card"
