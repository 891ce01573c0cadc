"""A pot's cuts as whole chips."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from operator import sub

from rankhands._hands import Ranking
from rankhands._rules import Game, Rules, rules_of
from rankhands._showdown.winners import Cuts, shares_of


def amounts(game: Game, chips: int, cuts: Cuts, *, parts_apart: bool = False) -> tuple[tuple[int, ...], ...]:
    """The chips of each seat of each cut. What they leave is carried. `parts_apart` is as for `settle`."""
    if len(cuts) == 1 and len(cuts[0].seats) == 1:
        return ((_part_of(chips, cuts[0].portion),),)
    if game.odd_chip != "left":
        return _rounded_down(chips, cuts)
    sizes = _sizes(rules_of(game), chips, cuts)
    if len(cuts) > 1 and not parts_apart and all(cut.seats == cuts[0].seats for cut in cuts):
        return _as_one_pot(sizes, len(cuts[0].seats))
    return tuple([from_the_left(size, len(cut.seats)) for size, cut in zip(sizes, cuts, strict=True)])


def from_the_left(chips: int, ways: int) -> tuple[int, ...]:
    """Equal shares, with the odd chips going one each to the first."""
    each, odd = divmod(chips, ways)
    return (each + 1,) * odd + (each,) * (ways - odd)


def in_proportion(chips: int, weights: Sequence[int | Fraction]) -> list[int]:
    """Shares by weight, with the odd chips going one each to the first that are not exact: 7 by 1, 1, 2 is 2, 2, 3."""
    total = sum(weights)
    if not total:
        return [0] * len(weights)
    shares = [chips * weight // total for weight in weights]
    inexact = [place for place, weight in enumerate(weights) if chips * weight % total]
    for place in inexact[: chips - sum(shares)]:
        shares[place] += 1
    return shares


def _part_of(chips: int, portion: Fraction) -> int:
    parts, whole = portion.as_integer_ratio()
    return chips * parts // whole


def _rounded_down(chips: int, cuts: Cuts) -> tuple[tuple[int, ...], ...]:
    won = [[_part_of(chips, cut.portion) // len(cut.seats)] * len(cut.seats) for cut in cuts]
    seats = [seat for cut in cuts for seat in cut.seats]
    if len(set(seats)) < len(seats) and leaves_remainder(chips, cuts):
        # Each player's whole share is rounded down once, so one who wins both halves of 5 chips gets 5, not 2 + 2.
        # The chip that the remainders make is shown in that player's first cut.
        for seat, share in shares_of(cuts).items():
            places = [(at, cut.seats.index(seat)) for at, cut in enumerate(cuts) if cut.portion and seat in cut.seats]
            at, place = places[0]
            won[at][place] += _part_of(chips, share) - sum(won[at][place] for at, place in places)
    return tuple(map(tuple, won))


def leaves_remainder(chips: int, cuts: Cuts) -> bool:
    """Whether some winner's share of some cut is not whole chips."""
    for cut in cuts:
        parts, whole = cut.portion.as_integer_ratio()
        if chips * parts % (whole * len(cut.seats)):
            return True
    return False


def _sizes(rules: Rules, chips: int, cuts: Cuts) -> list[int]:
    """The chips of each cut, where the pot is split run by run, then board by board, and then high before low.

    So 6 chips for high and low on two boards are 3 and 3, and then 2, 1, 2 and 1.
    """
    if len(cuts) == 1:
        return [_part_of(chips, cuts[0].portion)]

    def turn_of(at: int) -> tuple[int, int, bool, int]:
        contest = rules.contests[cuts[at].part]
        is_high = isinstance(contest.ranking, Ranking) and not contest.ranking.low
        return cuts[at].run, contest.group, not is_high, at

    def split(chips: int, turns: list[tuple[int, int, bool, int]], keys: Sequence[int]) -> None:
        if not keys:
            sizes[turns[0][-1]] = chips
            return
        groups = [list(alike) for _, alike in groupby(turns, key=lambda turn: turn[keys[0]])]
        weights = [sum(cuts[turn[-1]].portion for turn in group) for group in groups]
        for share, group in zip(in_proportion(chips, weights), groups, strict=True):
            split(share, group, keys[1:])

    sizes = [0] * len(cuts)
    paid_out = _part_of(chips, sum((cut.portion for cut in cuts), Fraction(0)))
    split(paid_out, sorted(map(turn_of, range(len(cuts)))), keys=(0, 1, 3))
    return sizes


def _as_one_pot(sizes: Sequence[int], ways: int) -> tuple[tuple[int, ...], ...]:
    """Equal shares of each part, whose odd chips go on round the table: 33 and 33 are (17, 16) and (16, 17)."""
    won, paid = [], 0
    for size in sizes:
        before, after = from_the_left(paid, ways), from_the_left(paid + size, ways)
        won.append(tuple(map(sub, after, before)))
        paid += size
    return tuple(won)
