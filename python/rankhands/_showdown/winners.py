"""Who shares a pot in one deal. csrc/judge/ does the same for a tile of deals, and there is no other copy."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Final, Literal, NamedTuple, TypeAlias

from rankhands._rules import AwardRule, Declared, Inversion, Rules, TieStays, Trump, unknown_block
from rankhands._showdown.strength import Strength
from rankhands._tuples import make_quickly

_ALL: Final = Fraction(1)
_NOTHING: Final = Fraction(0)


class Cut(NamedTuple):
    """A portion of a pot, and the seats that share it equally."""

    why: Literal["best", "trump", "inversion", "unopposed", "unclaimed"]
    """With `unclaimed` the pot stays, and the seats are those whose hands were best but not good enough."""
    seats: tuple[int, ...]
    part: int = 0
    """The number of the contest that these seats are best in."""
    portion: Fraction = _ALL
    """Nothing, where the pot stays."""
    deposed: tuple["Cut", ...] = ()
    """After an inversion, the cuts that the best hands would have had."""
    run: int = 0


make_quickly(Cut)


Cuts: TypeAlias = tuple[Cut, ...]
"""Run by run, and board by board. What their portions leave of the pot is carried."""

_Claims: TypeAlias = dict[int, tuple[int, ...]]
"""The winners of each contest that is claimed, by its number."""


def divide(rules: Rules, seats: tuple[int, ...], strengths: Mapping[int, Strength]) -> Cuts:
    """Who shares a pot that these seats can win. A lone seat needs no strength."""
    if len(seats) == 1:
        return (Cut("unopposed", seats),)
    cuts = _cuts(rules, _claims(rules, range(len(rules.contests)), seats, strengths), seats, strengths)
    for award in rules.awards:
        cuts = _awarded(rules, award, cuts, seats, strengths)
    return cuts


def divide_runs(rules: Rules, seats: tuple[int, ...], runs: Sequence[Mapping[int, Strength]]) -> Cuts:
    """`divide`, where each run is played for an equal share."""
    if len(runs) == 1 or len(seats) == 1:
        return divide(rules, seats, runs[0])
    return tuple(
        cut._replace(portion=cut.portion / len(runs), run=run)
        for run, strengths in enumerate(runs)
        for cut in divide(rules, seats, strengths)
    )


def best_in(part: int, seats: Sequence[int], strengths: Mapping[int, Strength]) -> tuple[int, ...]:
    """Those of the seats that have the best score in a contest."""
    best = 0
    leaders: list[int] = []
    for seat in seats:
        score = strengths[seat].scores[part]
        if not leaders or score > best:
            best, leaders = score, [seat]
        elif score == best:
            leaders.append(seat)
    return tuple(leaders)


def qualifies(rules: Rules, part: int, strength: Strength) -> bool:
    """Whether a player has what a contest needs."""
    return strength.scores[part] >= rules.contests[part].qualifier and part not in strength.lacks


def _claims(rules: Rules, parts: Iterable[int], seats: Sequence[int], strengths: Mapping[int, Strength]) -> _Claims:
    """The winners among these seats of each of these contests that has any."""
    claims = {}
    for part in parts:
        winners = best_in(part, seats, strengths)
        if len(winners) > 1 and rules.contests[part].needs_card:
            winners = tuple([seat for seat in winners if qualifies(rules, part, strengths[seat])])
        if winners and qualifies(rules, part, strengths[winners[0]]):
            claims[part] = winners
    return claims


def _cuts(rules: Rules, claims: _Claims, seats: tuple[int, ...], strengths: Mapping[int, Strength]) -> Cuts:
    paid = rules.payments(tuple(sorted(claims)))
    if not paid:
        return (Cut("unclaimed", best_in(0, seats, strengths), 0, _NOTHING),)
    cuts = []
    for part, portion in paid.items():
        cuts.append(Cut("best", claims.get(part) or best_in(part, seats, strengths), part, portion))
    return tuple(cuts)


def contesting(side: str, seats: Sequence[int], strengths: Mapping[int, Strength]) -> list[int]:
    """The seats that declared for the high half, or for the low: those who declared both too."""
    return [seat for seat in seats if strengths[seat].declared in (side, "both")]


def as_declared(
    rules: Rules, halves: tuple[int, int], seats: Sequence[int], strengths: Mapping[int, Strength]
) -> _Claims:
    """The winners of one board's halves by what was declared. Empty if that leaves none."""
    sides = list(zip(halves, ("high", "low"), strict=True))
    high, low = (best_in(part, contesting(side, seats, strengths), strengths) for part, side in sides)
    if high == low and len(high) == 1 and all(qualifies(rules, part, strengths[high[0]]) for part in halves):
        return dict.fromkeys(halves, high)
    claims: _Claims = {}
    for part, side in sides:
        claims |= _claims(rules, [part], [seat for seat in seats if strengths[seat].declared == side], strengths)
    return claims


def _awarded(
    rules: Rules, award: AwardRule, cuts: Cuts, seats: tuple[int, ...], strengths: Mapping[int, Strength]
) -> Cuts:
    match award:
        case Declared():
            claims: _Claims = {}
            for halves in award.halves:
                claims |= as_declared(rules, halves, seats, strengths) or _claims(rules, halves, seats, strengths)
            return _cuts(rules, claims, seats, strengths)
        case Trump():
            best = max(strengths[seat].trump for seat in seats)
            holders = tuple(seat for seat in seats if strengths[seat].trump == best)
            return (Cut("trump", holders),) if best else cuts
        case Inversion():
            others = tuple(seat for seat in seats if not any(seat in cut.seats for cut in cuts))
            portion = sum((cut.portion for cut in cuts[1:]), cuts[0].portion)
            return (Cut("inversion", others or seats, 0, portion, cuts),) if portion else cuts
        case TieStays():
            tied = any(len(cut.seats) > 1 for cut in cuts)
            return tuple(cut._replace(portion=_NOTHING) for cut in cuts) if tied else cuts
        case _:
            raise unknown_block(award, "divide")


def stays(cuts: Cuts) -> bool:
    """Whether nobody takes the pot."""
    return not (cuts and cuts[0].portion) and not any(cut.portion for cut in cuts)


def shares_of(cuts: Sequence[Cut]) -> dict[int, Fraction]:
    """Each winner's exact share of a pot."""
    shares: dict[int, Fraction] = {}
    for cut in cuts:
        for seat in cut.seats if cut.portion else ():
            shares[seat] = shares.get(seat, 0) + cut.portion / len(cut.seats)
    return shares
