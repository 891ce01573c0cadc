"""The proofs that are too slow for the test suite: `python -m bench.exhaustive [PART ...]`, some minutes in all."""

import sys
import time

import numpy as np

from tests import reference
from tests.hands import samples
from tests.hands.agreement import check_against_reference, on_each_kernel
from tests.hands.whole_deck import every_seven, scores_by_place


def phevaluator():
    """Every seven-card hand, as ids and as masks on every kernel, against a call of phevaluator for that very hand."""
    from phevaluator._pheval import evaluate_5cards, evaluate_7cards

    score_of_place, total = scores_by_place(evaluate_5cards), 0
    for _, _, ids, masks in every_seven():
        expected = score_of_place[np.fromiter(map(evaluate_7cards, *ids.T.tolist()), dtype=np.intp)]
        for hands in (ids, masks):
            for name, scores in on_each_kernel(hands).items():
                samples.assert_scores(scores, expected, ids, name)
        total += len(ids)
    assert total == 133_784_560
    return total


def kernels():
    """Every seven-card hand in each low, with and without wilds: all kernels give the same score."""
    total = 0
    for _, _, ids, masks in every_seven():
        for rule in [("badugi", None), *((ranking, wild) for ranking in reference.LOWS for wild in (None, "deuces"))]:
            first, *others = on_each_kernel(masks, *rule).values()
            for scores in others:
                samples.assert_scores(scores, first, ids, rule)
            total += len(ids)
    return total


def patterns():
    """Every multiset of six or seven ranks, and every set of one suit, with jokers, against the reference."""
    total = 0
    for ranking in reference.HIGHS + reference.LOWS:
        for jokers in ([], [52], [52, 53]):
            shapes = [samples.rank_patterns(ranking, size - len(jokers)) for size in (6, 7)]
            shapes += [samples.one_suit(ranking, size) for size in range(4, 9 - len(jokers))]
            rows = [hand + jokers for hands in shapes for hand in hands]
            check_against_reference(rows, ranking)
            total += len(rows)
    return total


def dense():
    """Many more of the suite's dense hands, in every ranking and wild set, against the reference."""
    total = 0
    for ranking, wild in samples.RULES:
        rows = samples.hands(ranking, wild, range(4, 9), each=1000 if wild else 8000)
        rows += samples.hands(ranking, wild, range(9, 15), each=40 if wild else 400)
        check_against_reference(rows, ranking, wild)
        total += len(rows)
    return total


PARTS = {part.__name__: part for part in (phevaluator, kernels, patterns, dense)}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(f"the parts are {', '.join(PARTS)}")
    for name in sys.argv[1:] or PARTS:
        start = time.perf_counter()
        print(f"{name}: {PARTS[name]():,} hands agree ({time.perf_counter() - start:.0f} s)", flush=True)
