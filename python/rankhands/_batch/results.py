"""The columns that are added to the table, and the counts for a summary."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from rankhands._base.ids import RANK_NAMES
from rankhands._batch.verdicts import JudgedRows, Scores
from rankhands._columns import Numbering
from rankhands._hands import Category, category_of, describe
from rankhands._hands.categories import STRENGTH_SHIFT, categories_by_strength
from rankhands._rules import Part

Entry: TypeAlias = tuple[float | str, ...]
Counts: TypeAlias = Counter[tuple[str, int, int]]
"""By "category", part and strength; and by "wins" or "ties", 0 and seat."""


class Coded(NamedTuple):
    """Neighbouring columns with few different values, as a number for each row."""

    names: Sequence[str]
    numbers: int
    """How many of the columns, the first ones, hold numbers. The rest hold text."""
    codes: NDArray[np.int32]
    """Places in `entries`; -1 where the row has no value."""
    entries: Sequence[Entry]
    shared: int | None
    """Columns with the same number here have the same entries, and in a later chunk only more of them."""
    dtype: str = "<u4"
    """Of the numbers, in a binary format."""
    missing: float = 0
    """What stands for no number, in a format that has no null."""


class RowFaults(Protocol):
    """Which rows of a chunk got no results, whether they were judged or priced."""

    @property
    def bad(self) -> NDArray[np.bool_]:
        """The rows that are at fault."""

    @property
    def empty(self) -> NDArray[np.bool_]:
        """The rows that are only empty lines."""

    @property
    def fault(self) -> str | None:
        """Where the first bad row is, and what is wrong with it."""


class _Words:
    """The entry for each score of one part of the pot, worked out once."""

    def __init__(self, part: Part) -> None:
        self._part, self._numbering, self._lock = part, Numbering(), threading.Lock()
        self._entries: list[Entry] = []

    def code(self, scores: Scores, seated: NDArray[np.bool_]) -> tuple[NDArray[np.int32], Sequence[Entry]]:
        everyone = seated.all()
        given = scores if everyone else scores[seated]
        numbers = np.empty(len(given), np.int32)
        with self._lock:
            self._numbering.number(given, numbers)
            if fresh := self._numbering.seen[len(self._entries) :]:
                self._entries = self._entries + list(map(self._entry, fresh))  # Other threads still read the old list.
            entries = self._entries
        if everyone:
            return numbers - np.int32(1), entries
        codes = np.full(len(scores), -1, np.int32)
        codes[seated] = numbers - 1
        return codes, entries

    def _entry(self, score: int) -> Entry:
        if ranking := self._part.ranking:
            if not score:  # Under harem, blank jokers can leave too few cards for any low.
                return score, str(Category.NO_LOW), str(Category.NO_LOW)
            return score, str(category_of(score, ranking)), describe(score, ranking)
        return score, RANK_NAMES[self._part.card_scores.index(score) >> 2] if score else "none"


class Results:
    """Names the new columns, and fills them."""

    def __init__(
        self, parts: Sequence[Part], seats: Sequence[str], taken: Sequence[str], note: Callable[[str], None]
    ) -> None:
        self._seats, self._words = seats, list(map(_Words, parts))
        self._score_names = []
        for place, part in enumerate(parts):
            before = f"{_slug(part)}_" if place else ""
            kinds = ("score", "category", "description") if part.ranking else ("score", "description")
            afters = [f"_{seat}" for seat in seats] if len(seats) > 1 else [""]
            self._score_names.append([[f"{before}{kind}{after}" for kind in kinds] for after in afters])
        self._winner_names = ["winner"] if len(seats) > 1 else []
        if len(seats) > 1 and len(parts) > 1:
            self._winner_names += [f"{_slug(part)}_winner" for part in parts]
        names = [name for part in self._score_names for seat in part for name in seat] + self._winner_names
        self._prefix = free_prefix(names, taken, note)
        self.names = [self._prefix + name for name in names]

    def columns(self, judged: JudgedRows) -> list[Coded]:
        """The added columns, in the order of `names`."""
        added = []
        for part, words in enumerate(self._words):
            for names, scores, seated in zip(
                self._score_names[part], judged.scores[part], judged.seated_in(part), strict=True
            ):
                added.append(Coded([self._prefix + name for name in names], 1, *words.code(scores, seated), part))
        winners = [np.bitwise_or.reduce(judged.winners), *judged.winners] if self._winner_names else []
        for name, won in zip(self._winner_names, winners, strict=False):
            sets, codes = np.unique(won, return_inverse=True)
            entries = [(_named(self._seats, bits),) for bits in sets.tolist()]
            added.append(Coded([self._prefix + name], 0, np.where(won, codes, -1).astype(np.int32), entries, None))
        return added


def free_prefix(names: Sequence[str], taken: Sequence[str], note: Callable[[str], None]) -> str:
    """What must go before the added columns' names, so that none is a name that the table has."""
    prefix, used = "", {name.casefold() for name in taken}
    while clash := next((name for name in names if f"{prefix}{name}".casefold() in used), None):
        prefix = f"new_{prefix}"
        if prefix == "new_":
            note(f"the table has a column {clash!r} already, so the names of the added columns start with new_")
    return prefix


def _slug(part: Part) -> str:
    return part.name.replace(" ", "_")


def _named(seats: Sequence[str], bits: int) -> str:
    return "+".join(name for seat, name in enumerate(seats) if bits >> seat & 1)


class Summary:
    """How a run went."""

    def __init__(self, parts: Sequence[Part], seats: Sequence[str]) -> None:
        self.parts, self.seats = parts, seats
        self.rows = 0
        """How many were ranked."""
        self.bad_rows = 0
        self.first_fault: str | None = None
        self._counts: Counts = Counter()

    def add(self, judged: RowFaults, counts: Counts | None) -> None:
        """Takes in a chunk, and what `count` made of it."""
        self.bad_rows += (bad := int(np.count_nonzero(judged.bad)))
        self.rows += len(judged.bad) - bad - int(np.count_nonzero(judged.empty))
        self.first_fault = self.first_fault or judged.fault
        self._counts.update(counts)

    def categories(self, part: int) -> dict[str, int]:
        """The number of hands in each category, from the worst to the best."""
        ranking = self.parts[part].ranking
        kinds = categories_by_strength(ranking).items() if ranking else ()
        return {str(kind): self._counts["category", part, strength] for strength, kind in kinds}

    def as_dict(self) -> dict[str, object]:
        """Ready for JSON."""
        counts = self.categories(0)
        result: dict[str, object] = {"counts": counts, "total": sum(counts.values())}
        if lows := [place for place, part in enumerate(self.parts) if place and part.ranking and part.ranking.low]:
            result["low_counts"] = self.categories(lows[0])
        if len(self.seats) > 1:
            result |= {"wins": self.wins, "ties": self.ties}
        return result | {"rows": self.rows, "bad_rows": self.bad_rows}

    @property
    def wins(self) -> dict[str, int]:
        """The rows in which each hand takes all of the pot."""
        return {name: self._counts["wins", 0, seat] for seat, name in enumerate(self.seats)}

    @property
    def ties(self) -> dict[str, int]:
        """The rows in which each hand takes part of it."""
        return {name: self._counts["ties", 0, seat] for seat, name in enumerate(self.seats)}


def count(judged: JudgedRows) -> Counts:
    """A chunk's hands by category, and its wins and ties by seat."""
    counts: Counts = Counter()
    for part, scores in enumerate(judged.scores):
        seated = judged.seated_in(part)
        given = scores.reshape(-1) if seated.all() else scores[seated]
        for strength, hands in enumerate(np.bincount(given >> STRENGTH_SHIFT).tolist()):
            counts["category", part, strength] = hands
    if len(judged.seated) > 1:
        won = np.bitwise_or.reduce(judged.winners)
        for seat in range(len(judged.seated)):
            bit = np.uint64(1 << seat)
            counts["wins", 0, seat] = alone = int(np.count_nonzero((won == bit) & judged.paid_in_full))
            counts["ties", 0, seat] = int(np.count_nonzero(won & bit)) - alone
    return counts
