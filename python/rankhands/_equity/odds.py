"""What `equity` returns."""

from dataclasses import dataclass, field, fields
from functools import cached_property

from rankhands._base.stored import Stored
from rankhands._equity.outs import LEFT_OUT, outs_are_too_dear, outs_of
from rankhands._equity.spot import Spot
from rankhands._equity.tally import Tally
from rankhands._hands import Ranking
from rankhands._hands.categories import categories_by_strength


@dataclass(frozen=True, repr=False)
class Odds(Stored):
    """Each list has one entry a player, in the order given.

    Counts are of deals. Rates, equity and categories follow the weights of ranges, so with weights an exact rate is
    not simply its count over `deals`.
    """

    game: str
    players: list[str]
    equity: list[float]
    """The mean share of the pot."""
    stderr: list[float]
    """The standard error of `equity`; 0 when exact."""
    wins: list[int]
    """Deals in which the player takes all of the pot."""
    ties: list[int]
    """Deals in which the player takes part of it."""
    scoops: list[int]
    """Wins in which the pot was split in two, and the player took both halves."""
    deals: int
    exact: bool
    seed: int | None
    """Repeats a sampled result. None when exact."""
    win_rate: list[float]
    tie_rate: list[float]
    scoop_rate: list[float]
    categories: list[dict[str, float]]
    """How often the hand ends as each category, worst first."""
    low_categories: list[dict[str, float]] | None
    """The same for the low half of a hi-lo game; otherwise None."""
    notes: list[str]
    """What was assumed, where the game leaves something open."""
    _spot: Spot = field(compare=False)

    @cached_property
    def outs(self) -> list[list[str]] | None:
        """With one card to come, the cards that win each player all or part of the pot; otherwise None.

        While other cards are unknown too, as against a range, they are the cards that make the player the favourite.
        They are None, and a note says so, where they would take more deals than the run had.
        """
        return None if LEFT_OUT in self.notes else outs_of(self._spot, None if self.exact else self.deals)

    def as_dict(self) -> dict[str, object]:
        """Ready for JSON."""
        public = [each.name for each in fields(self) if not each.name.startswith("_")]
        return {name: getattr(self, name) for name in (*public, "outs")}

    def __repr__(self) -> str:
        shares = ", ".join(f"{share:.2%}" for share in self.equity)
        deals = f"all {self.deals:,}" if self.exact else f"{self.deals:,}"
        return f"<Odds {self.game}: {shares} over {deals} deals>"


def _categories(tally: Tally, seat: int, contest: int, ranking: Ranking) -> dict[str, float]:
    weight, names = tally.weight, categories_by_strength(ranking)
    return {str(name): tally.strengths.get((seat, contest, level), 0) / weight for level, name in names.items()}


def odds_from(spot: Spot, tally: Tally, exact: bool, seed: int) -> Odds:
    seats, weight = range(len(spot.names)), tally.weight
    counted = [tally.takings(outcomes) for outcomes in tally.counted]
    weighed = [tally.takings(outcomes) for outcomes in tally.weighed]
    first, *later = [
        (number, contest.ranking)
        for number, contest in enumerate(spot.rules.contests)
        if isinstance(contest.ranking, Ranking)
    ]
    halves = [first, *[(number, ranking) for number, ranking in later if ranking.low][:1]]
    categories = [[_categories(tally, seat, *half) for seat in seats] for half in halves]
    return Odds(
        game=spot.game.name,
        players=list(spot.names),
        equity=[float(tally.mean(seat)) for seat in seats],
        stderr=[0.0 if exact else tally.standard_error(seat) for seat in seats],
        wins=[takings.wins for takings in counted],
        ties=[takings.ties for takings in counted],
        scoops=[takings.scoops for takings in counted],
        deals=tally.deals,
        exact=exact,
        seed=None if exact else seed,
        win_rate=[takings.wins / weight for takings in weighed],
        tie_rate=[takings.ties / weight for takings in weighed],
        scoop_rate=[takings.scoops / weight for takings in weighed],
        categories=categories[0],
        low_categories=categories[1] if len(categories) > 1 else None,
        notes=[*spot.notes, *([LEFT_OUT] if not exact and outs_are_too_dear(spot, tally.deals) else [])],
        _spot=spot,
    )
