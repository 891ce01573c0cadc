"""Building pots and paying them out, in whole chips. Seats are numbered from 0, at the dealer's left."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Literal, NamedTuple

from rankhands._games import Game
from rankhands._showdown.judging import Strength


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


class Paid(NamedTuple):
    """A pot as it was paid."""

    layers: tuple[Layer, ...]
    """Several where neighbouring pots were joined to save a remainder."""
    cuts: tuple[Cut, ...]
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
    *_, called, most = 0, *sorted(put_in)
    returned = {put_in.index(most): most - called} if most > called else {}
    levels = sorted({min(put_in[seat], called) for seat in live})
    pots, taken = [], -dead
    for level in levels:
        # What folded players put in above the last live level has nowhere else to go.
        ceiling = called if level == levels[-1] else level
        reached = sum([chips if chips < ceiling else ceiling for chips in put_in])
        if reached > taken:
            pots.append(Layer(reached - taken, tuple([seat for seat in live if put_in[seat] >= level])))
        taken = reached
    return pots or [Layer(0, tuple(live))], returned


def divide(game: Game, seats: tuple[int, ...], strengths: Mapping[int, Strength]) -> tuple[Cut, ...]:
    """Who shares a pot that these seats can win. The cuts are of equal size. A lone seat needs no strength."""
    if len(seats) == 1:
        return (Cut("unopposed", seats),)
    cuts = []
    if game.harem and (harem := max([strengths[seat].harem for seat in seats])):
        cuts.append(Cut("harem", tuple([seat for seat in seats if strengths[seat].harem == harem])))
    else:
        for part in range(len(game.parts)):
            best = max([strengths[seat].scores[part] for seat in seats])
            if best or part == 0:
                cuts.append(Cut("best", tuple([seat for seat in seats if strengths[seat].scores[part] == best]), part))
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
    judged = [
        (pot, divide(game, pot.seats, main_strengths if main_strengths and number == 0 else strengths))
        for number, pot in enumerate(pots)
    ]
    paid = []
    for _, alike in groupby(judged, key=lambda pair: [cut.seats for cut in pair[1]]):
        run = list(alike)
        # Joining changes what is paid only if there is a remainder. Without one, the pots are clearer apart.
        if len(run) > 1 and any(_leaves_remainder(pot.chips, cuts) for pot, cuts in run):
            paid.append(_pay(game, tuple(pot for pot, _ in run), run[0][1]))
        else:
            paid += [_pay(game, (pot,), cuts) for pot, cuts in run]
    payouts: dict[int, int] = {}
    for each in paid:
        for cut, won in zip(each.cuts, each.won, strict=True):
            for seat, chips in zip(cut.seats, won, strict=True):
                payouts[seat] = payouts.get(seat, 0) + chips
    return Settlement(payouts, sum([each.carry for each in paid]), tuple(paid))


def _leaves_remainder(chips: int, cuts: tuple[Cut, ...]) -> bool:
    several = len({seat for cut in cuts for seat in cut.seats}) > 1
    return several and any(chips % (len(cuts) * len(cut.seats)) for cut in cuts)


def _pay(game: Game, layers: tuple[Layer, ...], cuts: tuple[Cut, ...]) -> Paid:
    chips = sum([layer.chips for layer in layers])
    if game.odd_chip == "left":
        sizes = from_the_left(chips, len(cuts))
        won = tuple([from_the_left(size, len(cut.seats)) for size, cut in zip(sizes, cuts, strict=True)])
    else:
        won = _rounded_down(chips, cuts)
    return Paid(layers, cuts, won, chips - sum(map(sum, won)))


def from_the_left(chips: int, ways: int) -> tuple[int, ...]:
    """Equal shares, with the odd chips going one each to the first."""
    each, odd = divmod(chips, ways)
    return (each + 1,) * odd + (each,) * (ways - odd)


def _rounded_down(chips: int, cuts: tuple[Cut, ...]) -> tuple[tuple[int, ...], ...]:
    """Each player's whole share is rounded down once. A chip made of two remainders is shown in the first half."""
    if len(cuts) == 1:
        return ((chips // len(cuts[0].seats),) * len(cuts[0].seats),)
    first, second = (cut.seats for cut in cuts)
    of_first, of_second = chips // (2 * len(first)), chips // (2 * len(second))
    of_both = chips * (len(first) + len(second)) // (2 * len(first) * len(second))
    return tuple([of_both - of_second if seat in second else of_first for seat in first]), (of_second,) * len(second)
