"""Building pots and paying them out, in whole chips. Seats are numbered from 0, at the dealer's left."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby, starmap
from typing import Literal, NamedTuple, TypeAlias

from rankhands._rules import Game
from rankhands._showdown.strength import Strength


class Layer(NamedTuple):
    """A main or side pot, and the seats that can win it, in order."""

    chips: int
    seats: tuple[int, ...]


class Cut(NamedTuple):
    """A pot, or half of one, and the seats that share it equally."""

    why: Literal["best", "harem", "mutany", "unopposed"]
    seats: tuple[int, ...]
    part: int = 0
    """Which of `game.parts` these seats are best in."""
    deposed: tuple["Cut", ...] = ()
    """In a mutany, the cuts that the best hands would have had."""


Cuts: TypeAlias = tuple[Cut, ...]


class Paid(NamedTuple):
    """A pot as it was paid."""

    layers: tuple[Layer, ...]
    """Several where neighbouring pots were joined to save a remainder."""
    cuts: Cuts
    won: tuple[tuple[int, ...], ...]
    """The chips of each seat of each cut. Empty where the pot stays."""
    carry: int


class Settlement(NamedTuple):
    """Where the chips of some pots go. The payouts and the carry add up to the pots."""

    payouts: dict[int, int]
    """By seat, winners only."""
    carry: int
    pots: tuple[Paid, ...]
    stays: bool = False
    """Nobody took the pot, so all of it is in `carry`."""
    matches: Mapping[int, int] | None = None
    """What each seat must now pay into the next pot."""
    forfeits: Mapping[int, int] | None = None
    """What each loser of a Rohr all-in must pay. It is already counted in the pots."""


def build_pots(put_in: Sequence[int], live: Sequence[int], dead: int = 0) -> tuple[list[Layer], dict[int, int]]:
    """The pots, main pot first, and the uncalled bet that goes back, by seat.

    `put_in` is what each seat has bet, `live` the seats that have not folded, in order, and `dead` what goes into the
    main pot without making a side pot: the carry, bids and fees. Only a lone pot can be empty.
    """
    bets = sorted(put_in)
    called = bets[-2] if len(bets) > 1 else 0
    returned = {put_in.index(bets[-1]): bets[-1] - called} if bets[-1] > called else {}
    bets[-1] = called
    pots, taken, seats = [], -dead, tuple(live)
    while seats:
        level = min(map(put_in.__getitem__, seats))
        deeper = tuple([seat for seat in seats if put_in[seat] > level]) if level < called else ()
        # The last pot takes all that is left, even what folded players put in above its level.
        below = bisect(bets, level) if deeper else len(bets)
        reached = sum(bets[:below]) + level * (len(bets) - below)
        if reached > taken:
            pots.append(Layer(reached - taken, seats))
        taken, seats = reached, deeper
    return pots or [Layer(0, tuple(live))], returned


def divide(game: Game, seats: tuple[int, ...], strengths: Mapping[int, Strength]) -> Cuts:
    """Who shares a pot that these seats can win. The cuts are of equal size. A lone seat needs no strength."""
    if len(seats) == 1:
        return (Cut("unopposed", seats),)
    cuts = []
    if game.harem and (harem := max([strengths[seat].harem for seat in seats])):
        cuts.append(Cut("harem", tuple([seat for seat in seats if strengths[seat].harem == harem])))
    else:
        for part in range(len(game.parts)):
            best, winners = 0, []
            for seat in seats:
                score = strengths[seat].scores[part]
                if score > best:
                    best, winners = score, [seat]
                elif score == best:
                    winners.append(seat)
            if best or part == 0:
                cuts.append(Cut("best", tuple(winners), part))
    if game.mutany:
        crew = tuple(seat for seat in seats if not any(seat in cut.seats for cut in cuts))
        return (Cut("mutany", crew or seats, deposed=tuple(cuts)),)
    return tuple(cuts)


def shares_of(cuts: Sequence[Cut]) -> dict[int, Fraction]:
    """Each winner's exact share of a pot."""
    shares: dict[int, Fraction] = {}
    for cut in cuts:
        for seat in cut.seats:
            shares[seat] = shares.get(seat, 0) + Fraction(1, len(cuts) * len(cut.seats))
    return shares


def settle(
    game: Game,
    pots: Sequence[Layer],
    strengths: Mapping[int, Strength],
    main_strengths: Mapping[int, Strength] | None = None,
) -> Settlement:
    """Pay the pots. `main_strengths`, if given, judge the main pot: no peek's turned cards."""
    judged = [(pot, divide(game, pot.seats, strengths)) for pot in pots]
    if main_strengths:
        judged[0] = pots[0], divide(game, pots[0].seats, main_strengths)
    paid, carry = [], 0
    payouts: dict[int, int] = {}
    for layers, cuts in _joined(judged):
        chips = layers[0].chips if len(layers) == 1 else sum(layer.chips for layer in layers)
        won = _amounts(game, chips, cuts)
        for half, cut in enumerate(cuts):
            for place, seat in enumerate(cut.seats):
                payouts[seat] = payouts.get(seat, 0) + won[half][place]
                chips -= won[half][place]
        paid.append(Paid(layers, cuts, won, chips))
        carry += chips
    return Settlement(payouts, carry, tuple(paid))


def _joined(judged: Sequence[tuple[Layer, Cuts]]) -> list[tuple[tuple[Layer, ...], Cuts]]:
    """Joins neighbouring pots that are shared alike. Without a remainder that changes nothing, so they stay apart."""
    if len(judged) == 1 or not any(starmap(_leaves_remainder, judged)):
        return [((pot,), cuts) for pot, cuts in judged]
    joined: list[tuple[tuple[Layer, ...], Cuts]] = []
    for _, alike in groupby(judged, key=lambda pair: [cut.seats for cut in pair[1]]):
        run = list(alike)
        if any(starmap(_leaves_remainder, run)):
            joined.append((tuple(pot for pot, _ in run), run[0][1]))
        else:
            joined += [((pot,), cuts) for pot, cuts in run]
    return joined


def _leaves_remainder(pot: Layer, cuts: Cuts) -> bool:
    if len(cuts[0].seats) == 1 and cuts[0].seats == cuts[-1].seats:
        return False
    return any(pot.chips % (len(cuts) * len(cut.seats)) for cut in cuts)


def from_the_left(chips: int, ways: int) -> tuple[int, ...]:
    """Equal shares, with the odd chips going one each to the first."""
    each, odd = divmod(chips, ways)
    return (each + 1,) * odd + (each,) * (ways - odd)


def _amounts(game: Game, chips: int, cuts: Cuts) -> tuple[tuple[int, ...], ...]:
    """The chips of each seat of each cut."""
    if game.odd_chip == "left":
        sizes = from_the_left(chips, len(cuts))
        return tuple([from_the_left(size, len(cut.seats)) for size, cut in zip(sizes, cuts, strict=True)])
    if len(cuts) == 1:
        return ((chips // len(cuts[0].seats),) * len(cuts[0].seats),)
    # Each player's whole share is rounded down once. A chip made of two remainders is shown in the first half.
    first, second = (cut.seats for cut in cuts)
    of_first, of_second = chips // (2 * len(first)), chips // (2 * len(second))
    of_both = chips * (len(first) + len(second)) // (2 * len(first) * len(second))
    return tuple([of_both - of_second if seat in second else of_first for seat in first]), (of_second,) * len(second)
