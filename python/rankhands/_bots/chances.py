"""Random deals that fit all that a player knows, and the player's share of the pot in each."""

from collections.abc import Mapping, Sequence
from typing import Final

import numpy as np
from numpy.typing import NDArray

from rankhands._arrays.piles import Flags, Masks
from rankhands._bots.holdings import likelihoods, ranked_holdings
from rankhands._bots.samples import Floats, Scores, Shuffler, joined, judge
from rankhands._bots.spot import Seat, Spot
from rankhands._bots.story import Range

_MOST_DEALS: Final = 50_000
"""More would take memory, and change no decision that matters."""
_STAYS: Final = 0.9
"""What a pot that stays is worth to those who play for it again, as a part of an equal share."""


class Chances:
    """Every question is put to the same deals, so that luck hardly blurs a comparison."""

    def __init__(self, spot: Spot, ranges: Mapping[str, Range], samples: int, seed: int, spares: int = 0) -> None:
        """Only the rivals in `ranges` are read. `spares` is how many cards the player may want to change."""
        self.spot, self.rows = spot, min(samples, _MOST_DEALS)
        self._shuffler = Shuffler(spot.unseen, seed)
        self.standings = self._shuffler.uniform(len(spot.rivals) * self.rows).reshape(-1, self.rows)
        """By rival and deal, where their hand stands within their range: 0 is its weakest, and 1 its strongest."""
        own, *rivals = spot.seats
        counts = [own.down.to_come + spares, own.up.to_come + bool(spares)]
        counts += [count for seat in rivals for count in (seat.secret + seat.down.to_come, seat.up.to_come)]
        counts += [pile.to_come for pile in spot.boards]
        places = _places(counts, first=[0, 1, *range(2 * len(spot.seats), len(counts))])
        cards = np.zeros((sum(counts), self.rows), np.uint64)
        self._give_secrets(ranges, cards, places)
        self._shuffler.fill(cards)
        self._down, self._up = cards[places[0]], cards[places[1]]
        others = [*(pile for seat in rivals for pile in (seat.down, seat.up)), *spot.boards]
        self._others = [joined(cards[place], pile.known) for pile, place in zip(others, places[2:], strict=True)]

    def _give_secrets(self, ranges: Mapping[str, Range], cards: Masks, places: list[list[int]]) -> None:
        """The narrowest range is served first. A card that is taken already leaves a place to be filled at random."""
        spot, used = self.spot, np.zeros(self.rows, np.uint64)
        ranked: dict[Seat, Masks] = {}
        for name in sorted((name for name in spot.rivals if name in ranges), key=lambda name: ranges[name].top):
            rival = spot.rivals.index(name)
            seat = spot.seats[1 + rival]
            if not seat.secret:
                continue
            if seat not in ranked:
                ranked[seat] = ranked_holdings(spot, seat, self._shuffler, self.rows)
            up_to = likelihoods(ranges[name], ranked[seat].shape[1]).cumsum()
            secret = ranked[seat].take(up_to.searchsorted(self.standings[rival]), axis=1, mode="clip") & ~used
            cards[places[2 + 2 * rival][: seat.secret]] = secret
            used |= joined(secret)

    def share(self, down: int | None = None, up: int | None = None, *, more_down: int = 0, more_up: int = 0) -> float:
        """The mean share with these masks in place of the player's own, and so many more cards to come, or fewer."""
        return float(self._shares([*self._own(down, up, more_down, more_up), *self._others]).mean())

    def shares_against(self, stay: Flags) -> Floats:
        """The share in each deal, if only the rivals play on who are marked in `stay`, by rival and deal."""
        others = self._others.copy()
        if self.spot.rules.shares_up_cards:  # The up cards of those who go still play.
            gone = np.stack(others[1 : 2 * len(stay) : 2]) * ~stay
            others[2 * len(stay)] = others[2 * len(stay)] | joined(gone)
        for pile in range(2 * len(stay)):
            others[pile] = others[pile] * stay[pile // 2]
        alone = ~stay.any(axis=0)
        return np.where(alone, 1.0, self._shares([*self._own(), *others], 1 + stay.sum(axis=0)))

    def scores(self) -> Scores:
        """By deal, seat and part."""
        return judge(self.spot.rules, [*self._own(), *self._others])[0]

    def share_declaring(self, declared: NDArray[np.uint8]) -> float:
        """The mean share with these declarations, by seat and deal."""
        return float(judge(self.spot.rules, [*self._own(), *self._others], declared)[1][:, 0].mean())

    def _own(self, down: int | None = None, up: int | None = None, more_down: int = 0, more_up: int = 0) -> list[Masks]:
        own = self.spot.seats[0]
        return [
            joined(self._down[: max(0, own.down.to_come + more_down)], own.down.known if down is None else down),
            joined(self._up[: max(0, own.up.to_come + more_up)], own.up.known if up is None else up),
        ]

    def _shares(self, piles: Sequence[Masks], players: NDArray[np.int64] | None = None) -> Floats:
        _, shares = judge(self.spot.rules, piles)
        stays = 1 - np.einsum("ij->i", shares)
        return np.asarray(shares[:, 0] + _STAYS * stays / (len(self.spot.seats) if players is None else players))


def _places(counts: Sequence[int], first: Sequence[int]) -> list[list[int]]:
    """When each pile gets its cards: the `first` piles at once, and the others in laps, in case the deck runs out."""
    order = [pile for pile in first for _ in range(counts[pile])]
    order += [
        pile for lap in range(max(counts)) for pile, count in enumerate(counts) if lap < count and pile not in first
    ]
    places: list[list[int]] = [[] for _ in counts]
    for place, pile in enumerate(order):
        places[pile].append(place)
    return places
