"""Checks every way of scoring a set of hands against the reference."""

import rankhands as rh
from rankhands._hands.kernel import using
from tests import reference
from tests.hands.samples import WILD_SETS, assert_scores, masks, padded


def on_each_kernel(hands, ranking="high", wild=None):
    """The scores from each kernel that this CPU has, by its name."""
    scores = {}
    for name in rh.kernels():
        with using(name):
            scores[name] = rh.score_many(hands, ranking, wild, threads=1)
    return scores


def check_against_reference(rows, ranking, wild=None):
    expected = [reference.score(hand, ranking, WILD_SETS[wild]) for hand in rows]
    what = f"{ranking}, wild={wild}"
    assert_scores([rh.score(hand, ranking, wild) for hand in rows], expected, rows, f"{what}, one hand")
    check_kernels(rows, expected, ranking, wild)


def check_kernels(rows, expected, ranking, wild=None):
    """Padded ids and masks, in one batch of mixed sizes and in a batch for each size."""
    batches = [range(len(rows))]
    sizes = {len(hand) for hand in rows}
    if len(sizes) > 1:
        batches += [[row for row, hand in enumerate(rows) if len(hand) == size] for size in sizes]
    for batch in batches:
        hands, scores = [rows[row] for row in batch], [expected[row] for row in batch]
        for form, array in (("ids", padded(hands)), ("masks", masks(hands))):
            for name, found in on_each_kernel(array, ranking, wild).items():
                assert_scores(found, scores, hands, f"{ranking}, wild={wild}, {form} on {name}")
