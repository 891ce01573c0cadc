"""`frequencies`, and its result."""

from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from typing import Any

from rankhands import _census
from rankhands._base.parallel import Progress, check_run_options, run_jobs
from rankhands._cards import HandLike, WildLike
from rankhands._frequencies.pools import HandSet, read_hand_sets
from rankhands._hands import read_rule
from rankhands._hands.categories import categories_by_strength


@dataclass(frozen=True)
class Frequencies:
    """How many of the possible hands fall in each category. Every number is exact."""

    counts: dict[str, int]
    """Every category of the ranking, from the worst to the best, even those that no hand falls in."""
    total: int
    """The number of hands."""
    distinct: int
    """The number of different scores among them."""

    def as_dict(self) -> dict[str, Any]:
        """The same, ready for JSON."""
        return asdict(self)


def frequencies(
    cards: int,
    ranking: str = "high",
    wild: WildLike = None,
    jokers: int = 0,
    holding: HandLike = "",
    dead: HandLike = "",
    *,
    exact: bool | None = None,
    samples: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Frequencies:
    """Counts, by category, every hand of `cards` cards (1 to 26) that includes `holding` and has no `dead` card.

    The run options are those of `equity`. Nothing is ever sampled, so `exact`, `samples` and `seed` change nothing.
    """
    found, wild_cards = read_rule(ranking, wild)
    hand_sets = read_hand_sets(cards, found, wild_cards, jokers, holding, dead)
    check_run_options(exact, samples, seed, threads, executor, progress)

    categories = categories_by_strength(found)
    counts = dict.fromkeys(map(str, categories.values()), 0)
    scores: set[int] = set()
    tallies = run_jobs(_tally, list(hand_sets), threads=threads, executor=executor, progress=progress)
    for (hands, their_scores), wild_choices in zip(tallies, hand_sets.values(), strict=True):
        scores.update(their_scores)
        for strength, category in categories.items():
            counts[str(category)] += hands[strength] * wild_choices
    return Frequencies(counts, sum(counts.values()), len(scores))


def _tally(hand_set: HandSet) -> tuple[list[int], list[int]]:
    return _census.tally(*hand_set)
