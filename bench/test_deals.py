"""Dealing beside ranking what was dealt, and beside NumPy's shuffle: seven cards, one thread."""

import numpy as np
import pytest

import rankhands as rh
from bench.measure import IN_CACHE, IN_MEMORY, Job
from rankhands._arrays.deals import deal_many


def dealing(rows):
    return Job(lambda: deal_many(rows, 7, seed=1, threads=1), rows)


@pytest.mark.parametrize("rows", [IN_CACHE, IN_MEMORY])
def test_against_ranking(race, rows):
    hands, scores = dealing(rows).run(), np.zeros(rows, np.uint32)
    ranking = Job(lambda: rh.score_many(hands, out=scores, threads=1), rows, "score_many")
    race(f"deal_many, {rows:,} rows", dealing(rows), ranking)


def test_against_numpy(race):
    rng, decks = np.random.default_rng(1), np.tile(np.arange(52, dtype=np.uint8), (IN_CACHE, 1))
    shuffling = Job(lambda: rng.permuted(decks, axis=1)[:, :7], IN_CACHE, "NumPy's permuted")
    race(f"deal_many, {IN_CACHE:,} rows", dealing(IN_CACHE), shuffling)
