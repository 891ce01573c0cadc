"""The reference is the judge of everything else, so its two short cuts are checked against the long way round."""

from itertools import combinations, combinations_with_replacement, pairwise

import pytest

from tests import reference
from tests.hands import samples

FIVE_CARD_RANKINGS = reference.HIGHS + reference.LOWS


def by_trying_every_card(hand, ranking):
    naturals = [card for card in hand if card not in reference.JOKERS]
    values = []
    for stand_ins in combinations_with_replacement(reference.deck(ranking), len(hand) - len(naturals)):
        five = [*naturals, *stand_ins]
        ranks = tuple(sorted(map(reference.rank_of, five)))
        if len(set(five)) == 5 or len(set(ranks)) == 1:
            suited = len(set(five)) == 5 and len(set(map(reference.suit_of, five))) == 1
            values.append(reference.judge(ranking, ranks, suited))
    return max(values)


@pytest.mark.parametrize("ranking", FIVE_CARD_RANKINGS)
def test_stand_ins_by_rank_equal_stand_ins_by_card(ranking):
    for hand in samples.hands(ranking, None, [5], each=30):
        assert reference.best(hand, ranking) == by_trying_every_card(hand, ranking), reference.text(hand)


def test_fives_found_by_rank_equal_fives_found_by_card():
    for hand in samples.hands("high", None, range(1, 13), each=5):
        naturals = tuple(card for card in sorted(hand) if card < 52)
        wilds = len(hand) - len(naturals)
        assert reference.every_different_five(naturals, wilds) == reference.every_five(naturals, wilds)


def test_badugi_by_suit_equals_badugi_by_subset():
    for hand in samples.hands("badugi", None, range(1, 9), each=15):
        playable = [
            picked
            for size in range(1, 5)
            for picked in combinations(hand, size)
            if len({card // 4 for card in picked}) == len({card % 4 for card in picked}) == size
        ]
        assert reference.best(hand, "badugi") == max(reference.best(picked, "badugi") for picked in playable)


@pytest.mark.parametrize(
    ("ranking", "classes"),
    [
        ("high", 7462),
        ("deuce-to-seven", 7462),
        ("ace-to-six", 7462),
        ("house-low", 7462),
        ("ace-to-five", 6175),  # No flushes: 7,462 less the 1,287 sets of five ranks.
        ("eight-or-better", 57),  # Five of eight ranks, and no low.
        ("short-deck", 1404),
        ("short-deck-trips", 1404),
        ("badugi-aces-high", 1092),
        ("badugi", 1092),  # One to four of thirteen ranks.
    ],
)
def test_scores_are_in_the_order_of_the_rules(ranking, classes):
    size = 4 if ranking in reference.BADUGIS else 5
    hands = samples.rank_patterns(ranking, size) + samples.one_suit(ranking, size)
    values = sorted({(value.key, value.score) for value in (reference.best(hand, ranking) for hand in hands)})
    assert len(values) == classes
    assert all(worse[0] < better[0] and worse[1] < better[1] for worse, better in pairwise(values))
