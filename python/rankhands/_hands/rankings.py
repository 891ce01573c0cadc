"""The rankings, by name."""

from typing import Final, NamedTuple

from rankhands import _core
from rankhands._base.errors import PokerError, unknown_name
from rankhands._base.ids import FULL_DECK, JOKERS
from rankhands._cards import WildLike, read_cards, wild_mask


class Ranking(NamedTuple):
    """One way to order hands."""

    name: str
    code: int
    """Its `rh_ranking` in csrc/rankhands.h."""
    low: bool
    aces_low: bool
    """Whether a score numbers its ranks from the ace up to the king."""
    flushes: bool
    """Whether straights and flushes count, for or against."""

    @property
    def deck(self) -> int:
        """The mask of its cards, without jokers."""
        return _core.deck(self.code) & FULL_DECK

    @property
    def wilds(self) -> bool:
        """Whether it can be played with wild cards."""
        return bool(_core.deck(self.code) & JOKERS)

    @property
    def is_badugi(self) -> bool:
        """Whether a hand is up to four cards of different ranks and suits."""
        return self.name.startswith("badugi")

    @property
    def compares_any_sizes(self) -> bool:
        """Whether its rules say how a hand of under five cards compares with a longer one."""
        return not self.low or self.is_badugi or self.name == "eight-or-better"


RANKINGS: Final = {
    ranking.name: ranking
    for ranking in (
        Ranking("high", 0, low=False, aces_low=False, flushes=True),
        Ranking("house-low", 1, low=True, aces_low=True, flushes=True),
        Ranking("ace-to-five", 2, low=True, aces_low=True, flushes=False),
        Ranking("ace-to-six", 3, low=True, aces_low=True, flushes=True),
        Ranking("deuce-to-seven", 4, low=True, aces_low=False, flushes=True),
        Ranking("eight-or-better", 5, low=True, aces_low=True, flushes=False),
        Ranking("badugi", 6, low=True, aces_low=True, flushes=False),
        Ranking("short-deck", 7, low=False, aces_low=False, flushes=True),
        Ranking("short-deck-trips", 8, low=False, aces_low=False, flushes=True),
        Ranking("badugi-aces-high", 9, low=True, aces_low=False, flushes=False),
    )
}


def ranking_named(name: object) -> Ranking:
    """The ranking of this name, in any letter case and with `_` or spaces for `-`."""
    key = name.strip().lower().replace("_", "-").replace(" ", "-") if isinstance(name, str) else ""
    if key not in RANKINGS:
        raise unknown_name("ranking", name, RANKINGS)
    return RANKINGS[key]


def read_rule(ranking: str, wild: WildLike) -> tuple[Ranking, int]:
    """A ranking and the mask of its wild cards, from their names."""
    found, mask = ranking_named(ranking), wild_mask(wild)
    if mask and not found.wilds:
        raise PokerError(f"{found.name} is played without wild cards")
    return found, mask


def _rule_for_core(ranking: str, wild: WildLike) -> tuple[int, int]:
    found, mask = read_rule(ranking, wild)
    return found.code, mask


_core.set_readers(_rule_for_core, lambda cards: read_cards(cards).mask)
