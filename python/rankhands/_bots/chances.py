"""Random deals that fit all that a player knows, and the player's share of the pot in each."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Final

import numpy as np
from numpy.typing import NDArray

from rankhands._arrays.piles import Flags, Masks
from rankhands._bots.holdings import likelihoods, ranked_holdings
from rankhands._bots.outlook import Outlook
from rankhands._bots.samples import Floats, Scores, Shuffler, joined, judge
from rankhands._bots.story import LikelyHands

_MOST_SAMPLES: Final = 50_000
"""More would take memory, and change no decision that matters."""
_STAYS: Final = 0.9
"""What a pot that stays is worth to those who play for it again, as a part of an equal share."""


class Chances:
    """Every question is put to the same deals, so that luck hardly blurs a comparison."""

    def __init__(
        self, outlook: Outlook, ranges: Mapping[str, LikelyHands], samples: int, seed: int, spares: int = 0
    ) -> None:
        """Only the rivals in `ranges` are read. `spares` is how many cards the player may want to change."""
        samples = min(samples, _MOST_SAMPLES)
        # It takes more deals to tell two cards apart than to price a bet.
        self.outlook, self.rows = outlook, samples if spares > 1 else ceil(samples / 3)
        self._shuffler = Shuffler(outlook.unseen, seed)
        self.standings = self._shuffler.uniform(len(outlook.rivals) * self.rows).reshape(-1, self.rows)
        """By rival and deal, where their hand stands within their range: 0 is its weakest, and 1 its strongest."""
        own, *rivals = outlook.seats
        counts = [own.down.to_come + spares, own.up.to_come + bool(spares)]
        counts += [count for seat in rivals for count in (seat.secret + seat.down.to_come, seat.up.to_come)]
        counts += [pile.to_come for pile in outlook.boards]
        places = _places(counts, first=[0, 1, *range(2 * len(outlook.seats), len(counts))])
        cards = np.zeros((sum(counts), self.rows), np.uint64)
        self._give_secrets(ranges, cards, places, samples)
        self._shuffler.fill(cards)
        self._down, self._up = cards[places[0]], cards[places[1]]
        piles = [*(pile for seat in outlook.seats for pile in (seat.down, seat.up)), *outlook.boards]
        self._piles = np.array([joined(cards[place], pile.known) for pile, place in zip(piles, places, strict=True)])

    def _give_secrets(
        self, ranges: Mapping[str, LikelyHands], cards: Masks, places: list[list[int]], samples: int
    ) -> None:
        """The narrowest range is served first. A card that is taken already leaves a place to be filled at random."""
        outlook, used = self.outlook, np.zeros(self.rows, np.uint64)
        seats = {name: seat for name, seat in zip(outlook.rivals, outlook.seats[1:], strict=True) if seat.secret}
        read = sorted((name for name in seats if name in ranges), key=lambda name: ranges[name].top)
        ranked = ranked_holdings(outlook, [seats[name] for name in read], self._shuffler, samples)
        for name in read:
            rival, holdings = outlook.rivals.index(name), ranked[seats[name]]
            up_to = likelihoods(ranges[name], holdings.shape[1]).cumsum()
            secret = holdings.take(up_to.searchsorted(self.standings[rival]), axis=1, mode="clip") & ~used
            cards[places[2 + 2 * rival][: len(secret)]] = secret
            used |= joined(secret)

    def share(self, down: int | None = None, up: int | None = None, *, more_down: int = 0, more_up: int = 0) -> float:
        """The mean share with these masks in place of the player's own, and so many more cards to come, or fewer."""
        return float(self._shares(self._deals(down, up, more_down, more_up), len(self.outlook.seats)).mean())

    def shares_against(self, stay: Flags) -> Floats:
        """The share in each deal, if only the rivals play on who are marked in `stay`, by rival and deal."""
        piles, first_board = self._deals(), 2 * len(self.outlook.seats)
        if self.outlook.rules.shares_up_cards:  # The up cards of those who go still play.
            piles[first_board] |= joined(piles[3:first_board:2] * ~stay)
        piles[2:first_board] *= stay.repeat(2, axis=0)
        players = 1 + stay.sum(axis=0)
        return np.where(players == 1, 1.0, self._shares(piles, players))

    def scores(self) -> Scores:
        """By deal, seat and part."""
        return judge(self.outlook.rules, self._deals())[0]

    def share_declaring(self, declared: NDArray[np.uint8]) -> float:
        """The mean share with these declarations, by seat and deal."""
        return float(judge(self.outlook.rules, self._deals(), declared)[1][:, 0].mean())

    def _deals(self, down: int | None = None, up: int | None = None, more_down: int = 0, more_up: int = 0) -> Masks:
        own, piles = self.outlook.seats[0], self._piles.copy()
        piles[0] = joined(self._down[: max(0, own.down.to_come + more_down)], own.down.known if down is None else down)
        piles[1] = joined(self._up[: max(0, own.up.to_come + more_up)], own.up.known if up is None else up)
        return piles

    def _shares(self, piles: Masks, players: NDArray[np.int64] | int) -> Floats:
        _, shares = judge(self.outlook.rules, piles)
        stays = 1 - np.einsum("ij->i", shares)
        return np.asarray(shares[:, 0] + _STAYS * stays / players)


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
