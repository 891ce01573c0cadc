"""Building pots and paying them out, in whole chips. Seats are numbered from 0, at the dealer's left."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rankhands._base.stored import OldTuple
from rankhands._rules import Game, rules_of
from rankhands._showdown.amounts import amounts, in_proportion, leaves_remainder
from rankhands._showdown.position import Position
from rankhands._showdown.strength import Strength, judge
from rankhands._showdown.winners import Cuts, divide, divide_runs, stays
from rankhands._tuples import make_quickly

Cut = OldTuple
"""Only for release 1's pickles. Today's is in winners.py."""


class Layer(NamedTuple):
    """A main or side pot, and the seats that can win it, in order."""

    chips: int
    seats: tuple[int, ...]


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
    """Nobody took the main pot, so all the pots are in `carry`. A side pot that stays alone has nothing `won`."""
    matches: Mapping[int, int] | None = None
    """What each seat must now pay into the next pot."""
    forfeits: Mapping[int, int] | None = None
    """What each loser of a Rohr all-in must pay. It is already counted in the pots."""


make_quickly(Layer, Paid, Settlement)


def build_pots(put_in: Sequence[int], live: Sequence[int], dead: int = 0) -> tuple[list[Layer], dict[int, int]]:
    """The pots, main pot first, and the uncalled bet that goes back, by seat.

    `put_in` is what each seat has bet, `live` the seats that have not folded, in order, and `dead` what goes into the
    main pot without making a side pot: the carry, bids and fees. Only a lone pot can be empty.
    """
    returned = uncalled(put_in)
    called = list(put_in)
    for seat, chips in returned.items():
        called[seat] -= chips
    pots: list[Layer] = []
    taken, seats = -dead, tuple(live)
    while seats:
        level = called[seats[0]]
        for seat in seats:
            level = min(level, called[seat])
        deeper = tuple([seat for seat in seats if called[seat] > level])
        reached = 0
        for chips in called:
            # The last pot takes all that is left, even what folded players put in above its level.
            reached += min(chips, level) if deeper else chips
        if reached > taken:
            pots.append(Layer(reached - taken, seats))
        taken, seats = reached, deeper
    return pots or [Layer(0, tuple(live))], returned


def uncalled(bets: Sequence[int]) -> dict[int, int]:
    """The part of the largest bet that nobody matched, by its seat. Empty if somebody did."""
    bettor = largest = second = 0
    for seat, bet in enumerate(bets):
        if bet > largest:
            bettor, largest, second = seat, bet, largest
        elif bet > second:
            second = bet
    return {bettor: largest - second} if largest > second else {}


def raked(pots: Sequence[Layer], rake: int) -> list[Layer]:
    """The pots, less a rake that each pays in proportion to its size. Odd chips come from the main pot first."""
    cuts = in_proportion(rake, [pot.chips for pot in pots])
    return [Layer(pot.chips - cut, pot.seats) for pot, cut in zip(pots, cuts, strict=True)]


def settle_position(position: Position, pots: Sequence[Layer], *, parts_apart: bool = False) -> Settlement:
    """Judge the live players in every run, and pay the pots. `parts_apart` is as for `settle`."""
    if not position.on_turned:
        runs = [judge(position) if len(position.live) > 1 else {}]
        if position.reruns and len(position.live) > 1:
            runs += [judge(position.in_run(run + 1)) for run in range(len(position.reruns))]
        return settle_runs(position.game, pots, runs, parts_apart=parts_apart)
    main, *sides = pots
    turned = judge(position.for_main_pot()._replace(live=main.seats))
    whole = judge(position._replace(live=contestants(sides)))
    judged = [(pot, divide(position.rules, pot.seats, turned if pot is main else whole)) for pot in pots]
    return _pay(position.game, judged, parts_apart=parts_apart)


def contestants(pots: Sequence[Layer]) -> list[int]:
    """The seats that have a rival in one of these pots, and so must show."""
    return sorted({seat for pot in pots if len(pot.seats) > 1 for seat in pot.seats})


def settle(
    game: Game, pots: Sequence[Layer], strengths: Mapping[int, Strength], *, parts_apart: bool = False
) -> Settlement:
    """Pay the pots to the strongest.

    `parts_apart` is for deals that release 1 began. With `odd-chip=left` it gave every part's odd chip to the same
    player, even among players who tied for all the parts.
    """
    return settle_runs(game, pots, [strengths], parts_apart=parts_apart)


def settle_runs(
    game: Game, pots: Sequence[Layer], runs: Sequence[Mapping[int, Strength]], *, parts_apart: bool = False
) -> Settlement:
    """`settle`, with the strengths of each run."""
    rules = rules_of(game)
    return _pay(game, [(pot, divide_runs(rules, pot.seats, runs)) for pot in pots], parts_apart=parts_apart)


def left_standing(pot: Layer, cuts: Cuts = ()) -> Settlement:
    """The settlement of a pot that nobody takes."""
    return Settlement({}, pot.chips, (Paid((pot,), cuts, (), pot.chips),), stays=True)


def _pay(game: Game, judged: Sequence[tuple[Layer, Cuts]], *, parts_apart: bool = False) -> Settlement:
    main, main_cuts = judged[0]
    if stays(main_cuts):
        return left_standing(Layer(sum(pot.chips for pot, _ in judged), main.seats), main_cuts)
    paid, carry = [], 0
    payouts: dict[int, int] = {}
    for layers, cuts in _joined(game, judged):
        chips = layers[0].chips if len(layers) == 1 else sum(layer.chips for layer in layers)
        won = () if cuts is not main_cuts and stays(cuts) else amounts(game, chips, cuts, parts_apart=parts_apart)
        for place, sizes in enumerate(won):
            for nth, seat in enumerate(cuts[place].seats):
                if sizes[nth] or cuts[place].portion:
                    payouts[seat] = payouts.get(seat, 0) + sizes[nth]
                    chips -= sizes[nth]
        paid.append(Paid(layers, cuts, won, chips))
        carry += chips
    return Settlement(payouts, carry, tuple(paid))


def _joined(game: Game, judged: Sequence[tuple[Layer, Cuts]]) -> list[tuple[tuple[Layer, ...], Cuts]]:
    """Joins neighbouring pots that are shared alike. Without a remainder that changes nothing, so they stay apart."""
    if len(judged) == 1 or not game.join_pots or not any(_leaves_remainder(pot, cuts) for pot, cuts in judged):
        return [((pot,), cuts) for pot, cuts in judged]
    joined: list[tuple[tuple[Layer, ...], Cuts]] = []
    for _, alike in groupby(judged, key=lambda pair: [(cut.seats, cut.portion) for cut in pair[1]]):
        run = list(alike)
        if any(_leaves_remainder(pot, cuts) for pot, cuts in run):
            joined.append((tuple(pot for pot, _ in run), run[0][1]))
        else:
            joined += [((pot,), cuts) for pot, cuts in run]
    return joined


def _leaves_remainder(pot: Layer, cuts: Cuts) -> bool:
    if not leaves_remainder(pot.chips, cuts):
        return False
    return len({seat for cut in cuts for seat in cut.seats}) > 1 or sum(cut.portion for cut in cuts) < 1
