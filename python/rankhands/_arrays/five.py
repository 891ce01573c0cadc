"""`best_five`: the cards that make each score.

The judge knows only scores, so cards are found by trial: a card is spare if the score is the same without it. Trials
use the game's rules with one change. The contest reads copies of its cards, from extra zones on the table, so that
taking a card away changes nothing else: a queen that does not play must still spoil a harem's wilds.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from rankhands import _rows
from rankhands._arrays.columns import WIDE_SLICE_ROWS, each_slice
from rankhands._arrays.hands import LoneHands
from rankhands._arrays.piles import Masks, Piles
from rankhands._base.ids import JOKERS
from rankhands._base.parallel import thread_count
from rankhands._cards import WildLike
from rankhands._core import UNSTATED_RANKING
from rankhands._hands.many import HandsLike
from rankhands._rules import GameLike, Rules, Tableau
from rankhands._rules.zones import OWN_DOWN, OWN_UP, Holding
from rankhands._showdown.encoded import ALL_CARDS, EncodedRules, encode, player_source, zone_source


def best_five(
    hands: HandsLike,
    ranking: str = UNSTATED_RANKING,
    wild: WildLike = None,
    *,
    board: HandsLike | None = None,
    game: GameLike | None = None,
    threads: int | None = None,
) -> NDArray[np.uint8]:
    """The cards that play in each hand, as an `(n, 5)` array of ids, highest first. It takes what `score_many` takes.

    Wild cards are given as they are held. Where fewer than five play, 255 pads the row, and it is all 255 where there
    is no qualifying low.
    """
    lone = LoneHands(hands, ranking, wild, board, game)
    ids = np.empty((lone.deals.rows, 5), np.uint8)

    def choose_in_slice(start: int, stop: int) -> None:
        fives = np.empty(stop - start, np.uint64)
        for rules, piles, places in lone.read(start, stop):
            fives[places] = _cards_that_play(rules, piles)
        _rows.masks_to_ids(fives, ids[start:stop])

    each_slice(choose_in_slice, lone.deals.rows, min(lone.deals.slice_rows, WIDE_SLICE_ROWS), thread_count(threads))
    return ids


def _cards_that_play(rules: Rules, piles: Piles) -> Masks:
    best, cards = np.zeros(piles.rows, np.uint32), np.zeros(piles.rows, np.uint64)
    for recipe in encode(rules).contests[0].recipes:
        scores, found = _by_recipe(rules, piles, recipe)
        np.copyto(cards, found, where=scores > best)
        np.maximum(best, scores, out=best)
    return cards


def _by_recipe(rules: Rules, piles: Piles, recipe: Sequence[tuple[int, int]]) -> tuple[NDArray[np.uint32], Masks]:
    """First each pick is cut down to its size, as Omaha's are to two and three. Then what is left is cut as one."""
    picked = [_cards_from(piles, sources) for sources, _ in recipe]
    sizes = [size for _, size in recipe]
    wilds = rules.wilds_for(Tableau([Holding(())], {}), 0).cards | JOKERS
    if any(size != ALL_CARDS for size in sizes):
        judge, trial = piles.judge(rules, _on_copies(rules, sizes)), _with_copies(piles, picked)
        for place, size in enumerate(sizes, len(piles.masks)):
            if size != ALL_CARDS:
                judge.drop_spare_cards(trial, place, size, wilds)
        picked = list(trial.masks[len(piles.masks) :])
    judge = piles.judge(rules, _on_copies(rules, [ALL_CARDS]))
    trial, scores = _with_copies(piles, [np.bitwise_or.reduce(picked)]), np.empty(piles.rows, np.uint32)
    judge.score(trial, scores)
    judge.drop_spare_cards(trial, len(piles.masks), 1, wilds)
    return scores, trial.masks[-1]


def _cards_from(piles: Piles, sources: int) -> Masks:
    """A hand on its own has no rivals."""
    places = [(player_source(OWN_DOWN), 0), (player_source(OWN_UP), piles.sides - 1)]
    places += [(zone_source(place - piles.held), place) for place in range(piles.held, len(piles.masks))]
    cards: Masks = np.bitwise_or.reduce(piles.masks[[place for source, place in places if source & sources]])
    return cards


def _with_copies(piles: Piles, copies: Sequence[Masks]) -> Piles:
    return piles._replace(masks=np.vstack([piles.masks, *copies]), unknown=None)


def _on_copies(rules: Rules, sizes: Sequence[int]) -> EncodedRules:
    """The rules with only their first contest, which takes a pick of each of these sizes from a new zone."""
    encoded = encode(rules)
    recipe = tuple((zone_source(zone), size) for zone, size in enumerate(sizes, encoded.boards))
    contest = encoded.contests[0]._replace(recipes=(recipe,), other_half=0)
    return encoded._replace(boards=encoded.boards + len(sizes), parts=1, contests=(contest,), awards=())
