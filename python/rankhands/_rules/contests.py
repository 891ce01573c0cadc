"""Contests: the ways to win a part of the pot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple, TypeAlias

from rankhands._base.ids import BITS, JOKER_IDS
from rankhands._hands import Ranking
from rankhands._rules.block import RuleBlock
from rankhands._rules.zones import Sources


class Pick(NamedTuple):
    """Cards that a player takes from some sources: all of them, or the `size` of them that serve best."""

    sources: Sources
    size: int | None = None


Recipe: TypeAlias = tuple[Pick, ...]
"""One way to gather cards, of which the best five play. No card is in two of its picks.

Hold'em is one pick of everything. Omaha picks two own cards and three shared, which leaves no more choice. Picking two
own cards and all five shared would mean "at most two of your own".
"""


class CardRanking(RuleBlock):
    """A ranking in which the best single card wins, as the high spade does in Chicago."""

    cards: int
    """The mask of the cards that count. A wild counts as it is printed, and a joker never does."""
    worth: tuple[int, ...]
    """The score of each rank, deuce to ace, from 1 to 13."""

    @cached_property
    def scores(self) -> tuple[int, ...]:
        """The score of each of the 54 ids."""
        naturals = [self.worth[card >> 2] if self.cards & BITS[card] else 0 for card in range(52)]
        return (*naturals, *(0 for _ in JOKER_IDS))


Unclaimed: TypeAlias = Literal["others", "carry", "deal-again"]


@dataclass(frozen=True)
class Contest:
    """One way to win. A player's score is the best that any of its recipes gives."""

    name: str
    ranking: Ranking | CardRanking
    recipes: tuple[Recipe, ...]
    qualifier: int = 1
    """The least score that claims this part. With 0 it is always claimed, even by a tie of hands that score 0."""
    weight: int = 1
    group: int = 0
    """The number of its board, from 0."""
    needs: str = ""
    """The qualifier in words, such as `a pair of nines`, if the game sets one."""
    needs_card: int = 0
    """If not 0, only those of the best hands win that have one of these cards down, as printed. If none of the best
    has, nobody claims this part: a worse hand with the card does not."""
    unclaimed: Unclaimed = "others"
    """Where this part goes if nobody claims it: see `paid` and `portions`.

    - `others`: to the claimed parts of its group or, if there are none, to all the others.
    - `carry`: to nobody, so the shares add up to less than 1 and the rest is carried.
    - `deal-again`: the whole pot stays, unless another part with this word is claimed. Then it is as `others`.
    """
    lines: tuple[str, ...] = ()
    """Where a hand uses one line of the board, the name of each recipe's line."""

    @cached_property
    def sources(self) -> Sources:
        """Everywhere that a card of this contest may come from."""
        return tuple(dict.fromkeys(source for recipe in self.recipes for pick in recipe for source in pick.sources))


def paid(contests: Sequence[Contest], claimed: Sequence[int]) -> tuple[int, ...]:
    """The contests that are paid, by number, when these are the ones that somebody claims. With none, the pot stays.

    If nobody claims any, the first of each group is played with no qualifier and no card needed, unless it carries.
    """
    deciding = {number for number, contest in enumerate(contests) if contest.unclaimed == "deal-again"}
    if deciding and deciding.isdisjoint(claimed):
        return ()
    if claimed:
        return tuple(claimed)
    firsts: dict[int, int] = {}
    for number, contest in enumerate(contests):
        firsts.setdefault(contest.group, number)
    return tuple(number for number in firsts.values() if contests[number].unclaimed != "carry")


def portions(contests: Sequence[Contest], claimed: Sequence[int]) -> tuple[Fraction, ...]:
    """The portion of the pot that goes to each of the `claimed` contests, which are given by number.

    Take high and low on each of two boards, with a group for each board. If only the second board has no low, the
    portions are 1/4, 1/4 and 1/2. A contest that carries keeps its portion, whether it is claimed or not.
    """
    kept = {*claimed, *(number for number, contest in enumerate(contests) if contest.unclaimed == "carry")}

    def weight_of(group: int, among: Iterable[int]) -> int:
        return sum(contests[number].weight for number in among if contests[number].group == group)

    everything = range(len(contests))
    in_play = sum(weight_of(group, everything) for group in {contests[number].group for number in kept})
    found = []
    for number in claimed:
        contest = contests[number]
        of_pot = Fraction(weight_of(contest.group, everything), in_play)
        found.append(of_pot * Fraction(contest.weight, weight_of(contest.group, kept)))
    return tuple(found)
