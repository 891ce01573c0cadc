"""The one-hand path and every kernel give the reference's score, for every size, ranking and wild set."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rankhands as rh
from tests import reference
from tests.hands import samples
from tests.hands.agreement import check_against_reference, check_kernels, on_each_kernel


@pytest.mark.parametrize(("ranking", "wild"), samples.RULES)
def test_small_hands(ranking, wild):
    each = 12 if wild else 120
    check_against_reference(samples.hands(ranking, wild, (1, 2, 3, 4, 5, 6, 6, 7, 7, 8), each), ranking, wild)


@pytest.mark.parametrize("ranking", reference.RANKINGS)
def test_middling_hands(ranking):
    check_against_reference(samples.hands(ranking, None, range(9, 14), each=10), ranking)


@pytest.mark.parametrize("ranking", reference.RANKINGS)
def test_large_hands(ranking):
    """The reference is slow here, so the wild sets share the sizes out, and the lows reuse the hands of `high`."""
    wilds = [wild for name, wild in samples.RULES if name == ranking]
    sizes = range(9, len(samples.deck(ranking)) + 1)
    for turn, wild in enumerate(wilds):
        rows = samples.hands("high" if ranking in reference.LOWS else ranking, wild, sizes[turn :: len(wilds)])
        check_against_reference(rows, ranking, wild)


@pytest.mark.parametrize(("ranking", "wild"), samples.RULES)
def test_kernels_agree_with_the_one_hand_path_at_every_size(ranking, wild):
    rows = samples.hands(ranking, wild, range(1, len(samples.deck(ranking)) + 1), each=2)
    check_kernels(rows, [rh.score(hand, ranking, wild) for hand in rows], ranking, wild)


@pytest.mark.parametrize("ranking", reference.RANKINGS)
def test_every_different_hand_of_up_to_five_cards(ranking):
    jokers = [[]] if ranking in reference.BADUGIS else [[], [52], [52, 53]]
    rows = [
        hand + extra
        for extra in jokers
        for size in range(1 - bool(extra), 6 - len(extra))
        for hand in samples.rank_patterns(ranking, size) + samples.one_suit(ranking, size)
    ]
    check_against_reference(rows[::5] if ranking in reference.BADUGIS else rows, ranking)


@pytest.mark.parametrize("ranking", ["high", "short-deck", "house-low", "ace-to-six", "deuce-to-seven"])
def test_every_six_cards_of_one_suit(ranking):
    """A low must choose the least flush, and step round the straight flushes."""
    check_against_reference(samples.one_suit(ranking, 6), ranking)


@pytest.mark.parametrize("ranking", reference.RANKINGS)
@pytest.mark.parametrize("size", [5, 6, 7, 8, 9])
def test_long_batches_of_one_size(ranking, size):
    """Whole tiles of equal, natural hands take the kernels' shortest paths."""
    rows = samples.uniform(2000, size, cards=reference.deck(ranking))
    for wild in [None] if ranking in reference.BADUGIS else [None, "deuces", "red"]:
        expected = [rh.score(hand, ranking, wild) for hand in rows.tolist()]
        for hands in (rows, rh.to_masks(rows)):
            for name, found in on_each_kernel(hands, ranking, wild).items():
                samples.assert_scores(found, expected, rows, f"{name}, wild={wild}")


@settings(max_examples=150)
@given(st.data(), st.sampled_from(reference.HIGHS + reference.LOWS), st.sets(st.integers(0, 51)))
def test_any_set_of_cards_may_be_wild(data, ranking, wild_ids):
    hand = data.draw(st.lists(st.sampled_from(samples.deck(ranking)), min_size=1, max_size=8, unique=True))
    wild = ",".join(reference.TEXTS[card] for card in wild_ids) or None
    expected = reference.score(hand, ranking, wild_ids)
    assert rh.score(hand, ranking, wild) == expected
    assert {found[0] for found in on_each_kernel(samples.padded([hand]), ranking, wild).values()} == {expected}


@given(st.data(), st.sampled_from(samples.RULES))
def test_another_card_never_hurts(data, rule):
    hand = data.draw(st.lists(st.sampled_from(samples.deck(rule[0])), min_size=6, max_size=30, unique=True))
    assert rh.score(hand, *rule) >= rh.score(hand[1:], *rule)


@given(st.data(), st.sampled_from(reference.RANKINGS), st.permutations(range(4)))
def test_neither_suits_nor_order_decide(data, ranking, suits):
    hand = data.draw(st.lists(st.sampled_from(reference.deck(ranking)), min_size=1, max_size=20, unique=True))
    renamed = [card - card % 4 + suits[card % 4] for card in reversed(hand)]
    assert rh.score(renamed, ranking) == rh.score(hand, ranking)
