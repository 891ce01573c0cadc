"""A ranked hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, total_ordering
from importlib import import_module
from types import ModuleType

from rankhands._base.errors import PokerError
from rankhands._base.ids import TEXTS, mask_of
from rankhands._cards import HandLike, WildLike, read_cards
from rankhands._core import UNSTATED_RANKING, score_mask, set_dealt_scorer
from rankhands._hands.categories import Category, pattern_of
from rankhands._hands.five import choose_five, choose_five_with_bug
from rankhands._hands.rankings import Ranking, read_rule
from rankhands._hands.words import describe


@total_ordering
@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Hand:
    """The best hand in some cards. Of two hands in one ranking the greater wins, and equal hands split the pot."""

    score: int
    ranking: str
    category: Category
    description: str
    cards: tuple[str, ...]
    """The cards that play, as held. Empty where there is no qualifying low."""
    plays_as: tuple[str, ...]
    """The same cards, with each wild's stand-in."""

    @property
    def stand_ins(self) -> tuple[tuple[str, str], ...]:
        """Each wild that plays as another card, with that card."""
        return tuple((held, shown) for held, shown in zip(self.cards, self.plays_as, strict=True) if held != shown)

    def as_dict(self) -> dict[str, object]:
        """The hand, ready for JSON."""
        return {
            "score": self.score,
            "ranking": self.ranking,
            "category": str(self.category),
            "description": self.description,
            "cards": list(self.cards),
            "plays_as": list(self.plays_as),
        }

    def __str__(self) -> str:
        if self.cards == self.plays_as:
            return self.description
        wilds = (f"the {'joker' if held == 'Jk' else held} as {self._named(card)}" for held, card in self.stand_ins)
        return ", ".join((self.description, *wilds))

    def __repr__(self) -> str:
        return f"<Hand {self.description}: {' '.join(self.cards)}>" if self.cards else f"<Hand {self.description}>"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hand):
            return NotImplemented
        return (self.ranking, self.score) == (other.ranking, other.score)

    def __lt__(self, other: "Hand") -> bool:
        if not isinstance(other, Hand):
            return NotImplemented
        if self.ranking != other.ranking:
            raise PokerError(f"hands ranked {self.ranking} and {other.ranking} cannot be compared")
        return self.score < other.score

    def __hash__(self) -> int:
        return hash((self.ranking, self.score))

    def _named(self, card: str) -> str:
        """A stand-in by its rank alone, unless its suit matters."""
        if self.category in (Category.FLUSH, Category.STRAIGHT_FLUSH):
            return f"the {card}"
        spoken = {"A": "an ace", "K": "a king", "Q": "a queen", "J": "a jack", "T": "a ten", "8": "an 8"}
        return spoken.get(card[0], f"a {card[0]}")


def rank(
    cards: HandLike,
    ranking: str = UNSTATED_RANKING,
    wild: WildLike = None,
    *,
    board: HandLike | None = None,
    game: object = None,
) -> Hand:
    """The best hand in `cards`: its score, its name, the five that play and what each wild stands for.

    `board` adds shared cards. With `game`, the hand is made by that game's rules, for the first part of its pot.
    """
    if board is not None or game is not None:
        hand: Hand = _in_games().rank_dealt(cards, ranking, wild, board, game)
        return hand
    return rank_ids(read_cards(cards).ids, *read_rule(ranking, wild))


@cache
def _in_games() -> ModuleType:
    """Games are a layer above this one and slow to import, so they are fetched when a hand first names one."""
    return import_module("rankhands._arrays.single")


set_dealt_scorer(lambda *arguments: _in_games().score_dealt(*arguments))


def rank_ids(ids: Sequence[int], ranking: Ranking, wild: int, bugs: int = 0) -> Hand:
    """`rank`, for different known ids, a mask of wild cards, and a mask of the jokers that are the bug."""
    score = score_mask(mask_of(ids), ranking.code, wild, bugs)
    shape = pattern_of(score, ranking)
    if bugs and not ranking.low:
        held, plays_as = choose_five_with_bug(ids, shape, ranking, wild)
    else:
        held, plays_as = choose_five(ids, shape, ranking, wild)
    cards = tuple([TEXTS[card] for card in held])
    shown = cards if plays_as == held else tuple([TEXTS[card] for card in plays_as])
    return Hand(score, ranking.name, shape.category, describe(score, ranking), cards, shown)
