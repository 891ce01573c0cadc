"""Who shares a pot in one deal. csrc/judge/ does the same for a tile of deals, and there is no other copy."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Final, Literal, NamedTuple, TypeAlias

from rankhands._rules import AwardRule, Inversion, Rules, TieStays, Trump, unknown_block
from rankhands._showdown.strength import Strength

_ALL: Final = Fraction(1)
_NOTHING: Final = Fraction(0)


class Cut(NamedTuple):
    """A portion of a pot, and the seats that share it equally."""

    why: Literal["best", "trump", "inversion", "unopposed"]
    seats: tuple[int, ...]
    part: int = 0
    """The number of the contest that these seats are best in."""
    portion: Fraction = _ALL
    """Nothing, where the pot stays."""
    deposed: tuple["Cut", ...] = ()
    """After an inversion, the cuts that the best hands would have had."""


Cuts: TypeAlias = tuple[Cut, ...]


def divide(rules: Rules, seats: tuple[int, ...], strengths: Mapping[int, Strength]) -> Cuts:
    """Who shares a pot that these seats can win. A lone seat needs no strength."""
    if len(seats) == 1:
        return (Cut("unopposed", seats),)
    best = [max([strengths[seat].scores[part] for seat in seats]) for part in range(len(rules.contests))]
    claimed = tuple([part for part, contest in enumerate(rules.contests) if best[part] >= contest.qualifier]) or (0,)
    cuts = tuple(
        Cut("best", tuple([seat for seat in seats if strengths[seat].scores[part] == best[part]]), part, portion)
        for part, portion in zip(claimed, rules.portions(claimed), strict=True)
    )
    for award in rules.awards:
        cuts = _awarded(award, cuts, seats, strengths)
    return cuts


def _awarded(award: AwardRule, cuts: Cuts, seats: tuple[int, ...], strengths: Mapping[int, Strength]) -> Cuts:
    match award:
        case Trump():
            best = max(strengths[seat].trump for seat in seats)
            holders = tuple(seat for seat in seats if strengths[seat].trump == best)
            return (Cut("trump", holders),) if best else cuts
        case Inversion():
            others = tuple(seat for seat in seats if not any(seat in cut.seats for cut in cuts))
            return (Cut("inversion", others or seats, deposed=cuts),)
        case TieStays():
            tied = any(len(cut.seats) > 1 for cut in cuts)
            return tuple(cut._replace(portion=_NOTHING) for cut in cuts) if tied else cuts
        case _:
            raise unknown_block(award, "divide")


def stays(cuts: Cuts) -> bool:
    """Whether nobody takes the pot."""
    return not any(cut.portion for cut in cuts)


def shares_of(cuts: Sequence[Cut]) -> dict[int, Fraction]:
    """Each winner's exact share of a pot."""
    shares: dict[int, Fraction] = {}
    for cut in cuts:
        for seat in cut.seats:
            shares[seat] = shares.get(seat, 0) + cut.portion / len(cut.seats)
    return shares
