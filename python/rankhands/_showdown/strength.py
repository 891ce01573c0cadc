"""How strong each player is, in each contest of one deal. csrc/judge/ does the same for a tile of deals."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, repeat
from typing import Final, NamedTuple

from rankhands._base.ids import BITS, JOKERS, ids_of, mask_of
from rankhands._hands import Hand, Ranking, rank_ids, score_mask
from rankhands._rules import CardRanking, Contest, Game, Holding, Pick, Recipe, Rules, Tableau, Wilds, rules_of
from rankhands._rules.wilds import NO_WILDS
from rankhands._rules.zones import OWN_DOWN
from rankhands._showdown.position import Declaration, Position
from rankhands._tuples import make_quickly

_HAND: Final = 5
_ID_OF_BIT: Final = {bit: card for card, bit in enumerate(BITS)}


class Strength(NamedTuple):
    """One player's claim on a pot. Where there is one contest, the greater `Strength` wins."""

    trump: int
    """The score of a hand that holds the game's trump, such as a harem; otherwise 0."""
    scores: tuple[int, ...]
    """One for each contest."""
    lacks: tuple[int, ...] = ()
    """The numbers of the contests that need a card which this player has not got."""
    declared: Declaration | None = None


make_quickly(Strength)


def judge(position: Position) -> dict[int, Strength]:
    """The strength of each live seat."""
    return Judge.of(position).strengths(position.declared)


def score_cards(game: Game, cards: Iterable[int], ranking: Ranking, wilds: Wilds | None = None) -> int:
    """The score of just these cards: a hand showing, or a hand that makes the Kenosha call.

    Without `wilds`, what is wild is worked out as if these were one player's up cards, and there were no others.
    """
    cards = tuple(cards)
    if wilds is None:
        wilds = rules_of(game).wilds_for(Tableau([Holding((), cards)], {}), 0)
    return score_with(mask_of(cards), ranking, wilds)


def score_with(mask: int, ranking: Ranking, wilds: Wilds) -> int:
    """The score of a mask of cards, or 0 if it has only blanks."""
    mask &= ~wilds.blanks
    return score_mask(mask, ranking.code, wilds.cards, wilds.bugs) if mask else 0


class Judge:
    """Scores the live seats of one deal."""

    def __init__(self, rules: Rules, tableau: Tableau, live: Sequence[int]) -> None:
        self._rules, self._tableau, self._live = rules, tableau, live

    @classmethod
    def of(cls, position: Position) -> "Judge":
        """The judge of a position."""
        return cls(rules_of(position.game), position.tableau(), position.live)

    def wilds(self, seat: int) -> Wilds:
        """What is wild for a seat."""
        return self._rules.wilds_for(self._tableau, seat)

    def cards(self, seat: int, contest: Contest) -> int:
        """The mask of every card that a seat may use in a contest."""
        return self._tableau.mask(seat, contest.sources)

    def strengths(self, declared: Mapping[int, Declaration] | None = None) -> dict[int, Strength]:
        """The strength of each live seat."""
        wilds = {seat: self.wilds(seat) if self._rules.wilds else NO_WILDS for seat in self._live}
        by_contest = [self._scores(contest, wilds) for contest in self._rules.contests]
        found: dict[int, Strength] = {}
        for place, seat in enumerate(wilds):
            found[seat] = Strength(0, tuple([scores[place] for scores in by_contest]))
        if trump := self._rules.trump:
            counts = {seat: (self.cards(seat, trump.contest) & trump.cards).bit_count() for seat in wilds}
            holders = {seat: wilds[seat] for seat in wilds if counts[seat] >= trump.count}
            for seat, score in zip(holders, self._scores(trump.contest, holders), strict=True):
                found[seat] = found[seat]._replace(trump=score)
        for part, contest in enumerate(self._rules.contests):
            for seat in found if contest.needs_card else ():
                if not self._tableau.mask(seat, (OWN_DOWN,)) & contest.needs_card:
                    found[seat] = found[seat]._replace(lacks=(*found[seat].lacks, part))
        if declared:
            return {seat: strength._replace(declared=declared.get(seat)) for seat, strength in found.items()}
        return found

    def best_hand(self, seat: int, contest: Contest) -> Hand | None:
        """The hand behind a score, with as few wilds as will make it. None where there is no hand, or no low."""
        ranking, wilds = contest.ranking, self.wilds(seat)
        if isinstance(ranking, CardRanking):
            return None
        candidates = self._candidates(seat, contest.recipes, ranking, wilds, self._hand_size(contest))
        scores = [score_with(mask, ranking, wilds) for mask in candidates]
        if not (best := max(scores, default=0)):
            return None
        winning = [mask for mask, score in zip(candidates, scores, strict=True) if score == best]
        plainest = min(winning, key=lambda mask: (mask & (wilds.cards | JOKERS)).bit_count())
        return rank_ids(ids_of(plainest), ranking, wilds.cards, wilds.bugs)

    def best_recipe(self, seat: int, contest: Contest) -> int:
        """The number of the recipe, such as a line of the board, that gives `best_hand`."""
        best = self.best_hand(seat, contest)
        hands = (self.best_hand(seat, replace(contest, recipes=(recipe,))) for recipe in contest.recipes)
        return next((number for number, hand in enumerate(hands) if hand and best and hand.cards == best.cards), 0)

    def _scores(self, contest: Contest, wilds: dict[int, Wilds]) -> list[int]:
        """The score of each of the seats whose wilds are given."""
        ranking, tableau = contest.ranking, self._tableau
        if isinstance(ranking, CardRanking):
            counting = [_bits(tableau.mask(seat, contest.sources) & ranking.cards) for seat in wilds]
            return [max([ranking.scores[_ID_OF_BIT[bit]] for bit in bits], default=0) for bits in counting]
        first = contest.recipes[0][0]
        if contest.recipes == ((first,),) and first.size is None and not ranking.low:
            # Most games give a player one set of cards, and so nothing to choose among.
            return [score_with(tableau.mask(seat, first.sources), ranking, own) for seat, own in wilds.items()]
        size, scores = self._hand_size(contest), []
        for seat, own in wilds.items():
            masks = self._candidates(seat, contest.recipes, ranking, own, size)
            scores.append(max(map(score_mask, masks, *map(repeat, (ranking.code, own.cards, own.bugs))), default=0))
        return scores

    def _hand_size(self, contest: Contest) -> int:
        """How many cards make a low: five, or as many as the shortest live hand has."""
        if isinstance(contest.ranking, CardRanking) or not contest.ranking.low:
            return _HAND
        longest = [max([self._length(seat, recipe) for recipe in contest.recipes]) for seat in self._live]
        return min([_HAND, *longest])

    def _length(self, seat: int, recipe: Recipe) -> int:
        return sum([pick.size or self._tableau.mask(seat, pick.sources).bit_count() for pick in recipe])

    def _candidates(self, seat: int, recipes: Sequence[Recipe], ranking: Ranking, wilds: Wilds, size: int) -> list[int]:
        """The masks to score. The evaluator picks the best five of each itself."""
        masks: list[int] = []
        for recipe in recipes:
            gathered = [0]
            for pick in recipe:
                choices = self._picks(seat, pick)
                gathered = [mask | choice for mask in gathered for choice in choices]
            masks += gathered
        if wilds.blanks:
            # A blank may fill one of the places that a recipe picks, and then counts for nothing. A low needs them all.
            kept = [(mask, mask & ~wilds.blanks) for mask in masks]
            masks = [rest for mask, rest in kept if rest == mask or not ranking.low or rest.bit_count() >= size]
        if size < _HAND and not ranking.compares_any_sizes:
            masks = [subset for mask in masks for subset in _subsets(mask, size)]
        return list(filter(None, masks))

    def _picks(self, seat: int, pick: Pick) -> tuple[int, ...]:
        mask = self._tableau.mask(seat, pick.sources)
        return (mask,) if pick.size is None else _subsets(mask, pick.size)


def _bits(mask: int) -> list[int]:
    bits = []
    while mask:
        lowest = mask & -mask
        bits.append(lowest)
        mask ^= lowest
    return bits


@lru_cache(maxsize=64)
def _subsets(mask: int, size: int) -> tuple[int, ...]:
    """Every choice of `size` of a mask's cards. Every seat asks for the same ones of the board."""
    return tuple(map(sum, combinations(_bits(mask), size)))
