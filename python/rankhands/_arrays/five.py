"""`best_five`: the cards that make each score.

The judge knows only scores, so cards are found by trial: a card is spare if the score is the same without it. Trials
use the game's rules with one change. The contest reads copies of its cards, from extra zones on the table, so that
taking a card away changes nothing else: a queen that does not play must still spoil a harem's wilds.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from rankhands import _rows
from rankhands._arrays.columns import each_slice
from rankhands._arrays.hands import LoneHands
from rankhands._arrays.piles import Masks, Piles
from rankhands._arrays.seating import tile_judge
from rankhands._base.ids import JOKERS
from rankhands._base.parallel import thread_count
from rankhands._cards import WildLike
from rankhands._core import UNSTATED_RANKING
from rankhands._hands.many import HandsLike
from rankhands._rules import GameLike, Pick, Recipe, Rules, Tableau, Zone, unknown_block
from rankhands._rules.zones import OWN_DOWN, OWN_UP, Holding, Source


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

    each_slice(choose_in_slice, lone.deals.rows, lone.deals.slice_rows, thread_count(threads))
    return ids


def _cards_that_play(rules: Rules, piles: Piles) -> Masks:
    best, cards = np.zeros(piles.rows, np.uint32), np.zeros(piles.rows, np.uint64)
    for recipe in rules.contests[0].recipes:
        scores, found = _by_recipe(rules, piles, recipe)
        np.copyto(cards, found, where=scores > best)
        np.maximum(best, scores, out=best)
    return cards


def _by_recipe(rules: Rules, piles: Piles, recipe: Recipe) -> tuple[NDArray[np.uint32], Masks]:
    """First each pick is cut down to its size, as Omaha's are to two and three. Then what is left is cut as one."""
    picked = [_cards_from(rules, piles, pick.sources) for pick in recipe]
    sizes = tuple(pick.size for pick in recipe)
    wilds = rules.wilds_for(Tableau([Holding(())], {}), 0).cards | JOKERS
    if any(size is not None for size in sizes):
        judge, trial = tile_judge(_on_copies(rules, sizes), 1), _with_copies(piles, picked)
        for place, size in enumerate(sizes, len(piles.masks)):
            if size is not None:
                judge.drop_spare_cards(trial, place, size, wilds)
        picked = list(trial.masks[len(piles.masks) :])
    judge, trial = tile_judge(_on_copies(rules, (None,)), 1), _with_copies(piles, [np.bitwise_or.reduce(picked)])
    scores = np.empty(piles.rows, np.uint32)
    judge.score(trial, scores)
    judge.drop_spare_cards(trial, len(piles.masks), 1, wilds)
    return scores, trial.masks[-1]


def _cards_from(rules: Rules, piles: Piles, sources: Sequence[Source]) -> Masks:
    places = {OWN_DOWN: 0, OWN_UP: piles.sides - 1}
    places |= {Source("table", name): place for place, name in enumerate(rules.boards, piles.held)}
    for source in sources:
        if source not in places:
            raise unknown_block(source, "best_five")
    cards: Masks = np.bitwise_or.reduce(piles.masks[[places[source] for source in sources]])
    return cards


def _with_copies(piles: Piles, copies: Sequence[Masks]) -> Piles:
    return piles._replace(masks=np.vstack([piles.masks, *copies]), unknown=None)


@lru_cache(maxsize=64)
def _on_copies(rules: Rules, sizes: tuple[int | None, ...]) -> Rules:
    """The rules with only their first contest, which takes a pick of each of these sizes from a new zone."""
    zones = [Zone(f"pick {number}", "table", "everybody") for number in range(len(sizes))]
    recipe = tuple(Pick((Source("table", zone.name),), size) for zone, size in zip(zones, sizes, strict=True))
    contest = replace(rules.contests[0], recipes=(recipe,))
    return replace(rules, zones=(*rules.zones, *zones), contests=(contest,), awards=())
