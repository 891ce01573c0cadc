"""What a simulation found, with its error bars."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from decimal import Decimal
from math import ceil, floor, sqrt
from statistics import NormalDist
from typing import Any, Final

from rankhands._base.money import to_money
from rankhands._rules import Game, rules_of
from rankhands._rules.steps import DealAgain, UntilAllIn
from rankhands._simulate.counts import DealCounts

Z95: Final = NormalDist().inv_cdf(0.975)
FEWEST_FOR_A_VERDICT: Final = 100
"""With fewer deals, one big pot makes the error bar of a mean too short to trust."""


@dataclass(frozen=True)
class Estimate:
    """A measured rate or mean, and its standard error. That is None if there was only one deal to go by."""

    value: float
    stderr: float | None


@dataclass(frozen=True)
class Spread:
    """How large something gets. Each `_interval` holds the true figure 95 times in 100, if there were deals enough."""

    median: Decimal | int
    median_interval: tuple[Decimal | int, Decimal | int]
    p99: Decimal | int
    p99_interval: tuple[Decimal | int, Decimal | int]
    worst: Decimal | int


@dataclass(frozen=True)
class Findings:
    """One table size. Rates are out of all pots, of which some games settle several in a deal, unless they say not."""

    seats: int
    pots: int
    showdowns: int
    """The pots behind `winning_hands`."""
    winning_hands: dict[str, dict[str, Estimate]]
    """For each part of the pot, how often each kind of hand was the best, from the best kind down."""
    contested: Estimate
    split: Estimate
    carried: Estimate
    """Something was left for the next pot: an odd chip, or all of it."""
    stayed: Estimate
    """All of it was."""
    pot: Spread
    """The largest pot of each deal."""
    swing: Spread
    """The most that one player won or lost in each deal."""
    hands: Spread | None
    """How many hands a deal lasts, in games such as Rohr and guts. None where it is always one."""
    edges: list[Estimate]
    """What each seat wins a deal above the table's mean, from the dealer's left to the dealer."""
    seats_with_edge: list[int]
    """The seats, counted from 1, whose edge, up or down, is more than chance would give any seat one time in twenty."""
    all_in: Estimate | None = None
    """The deals in which somebody had all their chips at stake. None in a result stored by the first release."""
    broke: Estimate | None = None
    """The deals that left somebody with no chips, or made them buy in again. None likewise."""


@dataclass(frozen=True, repr=False)
class Simulation:
    """What `simulate` found. `by_seats[6]` has the findings for six players: see docs/reference/simulation.md."""

    game: str
    policy: str
    policy_about: str
    deals: int
    """At each table size."""
    stack: Decimal
    seed: int
    """Repeats this result."""
    by_seats: dict[int, Findings]

    def __repr__(self) -> str:
        return f"<Simulation of {self.game}: {self.deals:,} deals at {', '.join(map(str, self.by_seats))} seats>"

    def as_dict(self) -> dict[str, object]:
        """Ready for JSON, with money as exact strings."""
        return dict(_plain(self))


def _plain(value: Any) -> Any:
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, dict):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return f"{value:f}" if isinstance(value, Decimal) else value


def findings_of(game: Game, tally: DealCounts) -> Findings:
    """The estimates that a tally gives."""
    seats = len(tally.gains)
    winning: dict[str, dict[str, Estimate]] = {part.name: {} for part in game.parts}
    for winner in sorted(tally.winners, reverse=True):
        winning[game.parts[winner.part].name][winner.name] = _rate(tally.winners[winner], tally.showdowns)
    scale = float(game.chip) / seats
    edges = [_mean(gain, square, tally.deals, scale) for gain, square in zip(tally.gains, tally.squares, strict=True)]
    # Each seat is one more chance of a fluke. Of two seats, one's edge is just the other's turned round.
    bar = NormalDist().inv_cdf(1 - 0.025 / (seats if seats > 2 else 1))
    clear = [seat for seat, edge in enumerate(edges, 1) if abs(edge.value) > bar * (edge.stderr or 0)]
    return Findings(
        seats=seats,
        pots=_total(tally.pots),
        showdowns=_total(tally.showdowns),
        winning_hands=winning,
        contested=_rate(tally.rates["contested"], tally.pots),
        split=_rate(tally.rates["split"], tally.pots),
        carried=_rate(tally.rates["carried"], tally.pots),
        stayed=_rate(tally.rates["stayed"], tally.pots),
        pot=_spread(tally, "pot", game.chip),
        swing=_spread(tally, "swing", game.chip),
        hands=_spread(tally, "hands", None) if takes_several_hands(game) else None,
        edges=edges,
        seats_with_edge=clear if tally.deals >= FEWEST_FOR_A_VERDICT else [],
        all_in=_rate({(1, 1): tally.all_in}, Counter({1: tally.deals})),
        broke=_rate({(1, 1): tally.broke}, Counter({1: tally.deals})),
    )


def takes_several_hands(game: Game) -> bool:
    """Whether one deal may go on for hand after hand."""
    return any(map(rules_of(game).has, (UntilAllIn, DealAgain)))


def _total(deals_by_pots: Mapping[int, int]) -> int:
    return sum(pots * deals for pots, deals in deals_by_pots.items())


def _rate(hits: Mapping[tuple[int, int], int], deals_by_pots: Counter[int]) -> Estimate:
    """The pots of one deal hang together, so the error is that of a ratio of sums over deals."""
    deals, pots = deals_by_pots.total(), _total(deals_by_pots)
    times = sum(hit * count for (hit, _), count in hits.items())
    if deals < 2 or not pots:
        return Estimate(times / max(pots, 1), None)
    # The sum over deals of (hit - rate * tries) ** 2, multiplied by pots ** 2 to stay whole.
    squares = times**2 * sum(tries**2 * count for tries, count in deals_by_pots.items())
    squares += sum((hit * pots - 2 * times * tries) * hit * pots * count for (hit, tries), count in hits.items())
    # What never happened, or always did, is still in doubt by about one deal's worth.
    return Estimate(times / pots, sqrt(squares * deals / (deals - 1)) / pots**2 or 1 / deals)


def _mean(total: int, squares: int, deals: int, scale: float) -> Estimate:
    stderr = sqrt((squares * deals - total**2) / (deals - 1)) / deals * scale if deals > 1 else None
    return Estimate(total / deals * scale, stderr)


def _spread(tally: DealCounts, name: str, chip: Decimal | None) -> Spread:
    deals, sizes = tally.deals, sorted(tally.sizes[name].items())

    def at(place: int) -> Decimal | int:
        """The size that is this many from the smallest."""
        found, passed = tally.worst[name], 0
        for size, count in sizes if place < deals else ():
            passed += count
            if passed >= place:
                found = size
                break
        return found if chip is None else to_money(found, chip)

    def interval(fraction: float) -> tuple[Decimal | int, Decimal | int]:
        reach = Z95 * sqrt(deals * fraction * (1 - fraction))
        return at(floor(deals * fraction - reach)), at(ceil(deals * fraction + reach) + 1)

    return Spread(at(ceil(deals / 2)), interval(0.5), at(ceil(deals * 99 / 100)), interval(0.99), at(deals))
