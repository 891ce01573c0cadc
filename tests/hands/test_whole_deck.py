"""Every five- and seven-card hand, on every kernel, against the published counts and against phevaluator."""

from itertools import combinations
from math import comb

import numpy as np
import pytest

import rankhands as rh
from tests.hands import samples
from tests.hands.agreement import on_each_kernel
from tests.hands.whole_deck import WORSE_THAN_ANY, every_five_as_masks, every_hand, every_seven, scores_by_place

FIVES = {
    None: [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40, 0],
    "deuces": [799680, 1225008, 95040, 355080, 62232, 14472, 12672, 31552, 2552, 672],
}
SEVENS = {
    None: [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584, 0],
    "deuces": [10349640, 36920040, 19491840, 20151920, 19388800, 7993600, 9421824, 7504920, 1952216, 609760],
}


@pytest.mark.parametrize("wild", FIVES)
def test_five_card_counts(kernel, wild):
    scores = rh.score_many(every_hand(5), wild=wild)
    assert np.bincount(rh.categories(scores), minlength=10).tolist() == FIVES[wild]
    assert np.array_equal(rh.score_many(every_five_as_masks(), wild=wild), scores)
    if not wild:
        assert len(np.unique(scores)) == 7462


@pytest.mark.parametrize(("wild", "distinct"), [(None, 4824), ("deuces", 3276)])
def test_seven_card_counts(wild, distinct):
    counts = np.zeros(10, dtype=np.int64)
    seen = np.zeros(10 << 26, dtype=bool)  # Only the pages that are written take memory.
    for _, _, _, masks in every_seven():
        scores, *others = on_each_kernel(masks, wild=wild).values()
        assert all(np.array_equal(other, scores) for other in others)
        counts += np.bincount(scores >> 26, minlength=10)
        seen[scores] = True
    assert counts.tolist() == SEVENS[wild]
    assert np.count_nonzero(seen) == distinct


def test_short_deck_counts(kernel):
    """Straights: 6 tops x 4^5, less 24 suited. Flushes: 4 x comb(9, 5), less 24. The rest follow from nine ranks."""
    scores = rh.score_many(every_hand(5)[: comb(36, 5)] + 16, "short-deck")
    counts = np.bincount(rh.categories(scores, "short-deck"))
    assert counts.tolist() == [122400, 193536, 36288, 16128, 6120, 480, 1728, 288, 24]


def test_eight_or_better_counts(kernel):
    assert np.count_nonzero(rh.score_many(every_hand(5), "eight-or-better")) == comb(8, 5) * 4**5


def test_badugi_counts(kernel):
    counts = np.bincount(rh.categories(rh.score_many(every_hand(4), "badugi"), "badugi"))
    assert counts[11:].tolist() == [2873, 96252, 154440, 17160]


@pytest.fixture(scope="module")
def evaluate():
    return pytest.importorskip("phevaluator").evaluate_cards


@pytest.fixture(scope="module")
def score_of_place(evaluate):
    return scores_by_place(evaluate)


def test_cactus_kev_scale_is_phevaluators(score_of_place):
    assert rh.to_cactus_kev(score_of_place[1:]).tolist() == list(range(1, 7463))


class SevenCardPlaces:
    """phevaluator's place for every hand, from one call for each class of hands.

    Seven cards are worth the better of two things: their ranks in mixed suits, and the cards of a suit that has five.
    """

    def __init__(self, evaluate):
        fives, five_masks = every_hand(5), every_five_as_masks()
        self.patterns, self.pattern_of_five = np.unique(sum(5 ** (c // 4).astype(int) for c in fives.T), False, True)
        mixed = {sum(5 ** (c // 4) for c in hand): evaluate(*hand) for hand in samples.rank_patterns("high", 7)}
        self.mixed_keys = np.array(sorted(mixed))
        self.mixed_places = np.array([mixed[key] for key in self.mixed_keys], dtype=np.uint16)

        self.suited_places = np.full(1 << 13, WORSE_THAN_ANY, dtype=np.uint16)
        for ranks in (ranks for size in (5, 6, 7) for ranks in combinations(range(13), size)):
            self.suited_places[sum(1 << rank for rank in ranks)] = evaluate(*(rank * 4 for rank in ranks))

        # Only a suit with three of the five lowest cards can make a flush: keep it as suit << 13 | its ranks.
        has_three = np.array([ranks.bit_count() >= 3 for ranks in range(1 << 13)])
        self.long_suit_of_five = np.zeros(len(fives), dtype=np.intp)
        for suit in range(4):
            ranks = (five_masks >> np.uint64(16 * suit) & np.uint64(0x1FFF)).astype(np.intp)
            self.long_suit_of_five += has_three[ranks] * (suit << 13 | ranks)
        self.tables = {}

    def of(self, top_two, rows):
        if top_two not in self.tables:
            keys = self.patterns + sum(5 ** (card // 4) for card in top_two)
            added = [sum(1 << card // 4 for card in top_two if card % 4 == suit) for suit in range(4)]
            self.tables[top_two] = (
                self.mixed_places.take(np.searchsorted(self.mixed_keys, keys), mode="clip"),
                np.concatenate([self.suited_places[np.arange(1 << 13) | ranks] for ranks in added]),
            )
        mixed, suited = self.tables[top_two]
        return np.minimum(mixed.take(self.pattern_of_five[rows]), suited.take(self.long_suit_of_five[rows]))


def test_every_seven_card_hand_is_in_phevaluators_order(evaluate, score_of_place):
    places, total = SevenCardPlaces(evaluate), 0
    for top_two, rows, ids, _ in every_seven():
        expected = places.of(top_two, rows)
        assert expected[-1] == evaluate(*ids[-1].tolist())
        expected = score_of_place.take(expected)
        for name, scores in on_each_kernel(ids).items():
            samples.assert_scores(scores, expected, ids, name)
        total += len(ids)
    assert total == 133_784_560
