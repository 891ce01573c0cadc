"""Whether a record's payouts are the rules' own, but for what the rules leave to the house.

That is which pots the rake comes out of, and who gets an odd chip. Say a main pot of 30 goes to ann and a side pot of
10 to bob, with a rake of 2. Then 28 and 10, 29 and 9, and 30 and 8 all follow the rules, but 27 and 11 do not.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from typing import Final

from rankhands._histories.payout import Claims
from rankhands._showdown import Layer
from rankhands._showdown.pots import raked

_MOST_UNSTATED: Final = Fraction(1, 10)


def is_plausible(rake: int, pot: int) -> bool:
    """Whether winners who are short by this much may have been raked: by a tenth of the pot, rounded up."""
    return rake >= 0 and (rake - 1) * _MOST_UNSTATED.denominator < pot * _MOST_UNSTATED.numerator


def pots_that_pay(claims: Claims, taken: Sequence[int], stated: Sequence[Layer] | None) -> Sequence[Layer] | None:
    """The pots after rake that pay each seat what it has `taken`, give or take odd chips. None if there are none.

    If the record has `stated` the pots after rake, only those will do.
    """
    shares = [claims.shares(pot) for pot in claims.pots]
    pots = stated or _solved(claims.pots, shares, taken)
    if pots is None:
        return None
    least, most = [0] * len(taken), [0] * len(taken)
    for pot, parts in zip(pots, shares, strict=True):
        # Where several pots are shared, the rake on each is known only to within a chip.
        doubt = len(parts) > 1 and len(pots) > 1 and not stated and pots != claims.pots
        for seat, share in parts:
            whole, odd = divmod(pot.chips * share.numerator, share.denominator)
            least[seat] += whole - doubt
            most[seat] += whole + bool(odd) + doubt
    return pots if all(low <= chips <= high for low, chips, high in zip(least, taken, most, strict=True)) else None


def _solved(
    pots: Sequence[Layer], shares: Sequence[Sequence[tuple[int, Fraction]]], taken: Sequence[int]
) -> Sequence[Layer] | None:
    """Each pot's rake, from the main pot up. A pot has winners who win no later one, or is won as the next is."""
    rake = sum(pot.chips for pot in pots) - sum(taken)
    groups = [
        (parts, [pot for pot, _ in alike])
        for parts, alike in groupby(zip(pots, shares, strict=True), lambda pair: pair[1])
    ]
    left = list(taken)
    solved: list[Layer] = []
    for number, (parts, alike) in enumerate(groups, 1):
        chips = sum(pot.chips for pot in alike)
        later = {seat for later_parts, _ in groups[number:] for seat, _ in later_parts}
        only_here = {seat for seat, _ in parts} - later
        own_rake = rake
        if later and only_here:
            share = sum(share for seat, share in parts if seat in only_here)
            own_rake = chips - round(sum(left[seat] for seat in only_here) / share)
        own_rake = max(0, min(own_rake, rake, chips))
        for seat, share in parts:
            left[seat] -= round((chips - own_rake) * share)
        solved += raked(alike, own_rake)
        rake -= own_rake
    return None if rake else solved
