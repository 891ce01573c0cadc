import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rankhands as rh
from rankhands._arrays import deals
from rankhands._arrays.deals import deal_many
from rankhands._base.ids import ids_of
from rankhands._hands.kernel import using

SEVEN_CARD_HANDS = [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584]
FIVE_CARD_HANDS = [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40]


def assert_fits(seen, expected):
    """Pearson's chi-squared lies within five standard deviations of its mean, on either side."""
    expected = np.broadcast_to(np.asarray(expected, float), seen.shape)
    expected = expected * seen.sum() / expected.sum()
    chi_squared, freedom = ((seen - expected) ** 2 / expected).sum(), seen.size - 1
    assert abs(chi_squared - freedom) < 5 * math.sqrt(2 * freedom)


def pair_counts(first, second):
    return np.bincount(first.astype(np.intp) * 52 + second, minlength=52 * 52).reshape(52, 52)


def test_each_card_is_as_likely_in_each_position():
    for column in deal_many(200_000, 52, seed=1).T:
        assert_fits(np.bincount(column, minlength=52), 1)


def test_each_ordered_pair_is_as_likely_in_any_two_positions():
    cards = deal_many(200_000, 52, seed=2)
    for first, second in [(0, 1), (0, 6), (1, 2), (5, 6), (7, 8), (0, 51), (25, 26), (50, 51)]:
        counts = pair_counts(cards[:, first], cards[:, second])
        assert not counts.diagonal().any()
        assert_fits(counts[~np.eye(52, dtype=bool)], 1)


@pytest.mark.parametrize("gap", [1, 2, 4, 128, 256])
def test_one_row_says_nothing_of_another(gap):
    cards = deal_many(200_000, 1, seed=3)[:, 0]
    assert_fits(pair_counts(cards[:-gap], cards[gap:]), 1)


def test_neighbouring_seeds_say_nothing_of_each_other():
    assert_fits(pair_counts(deal_many(200_000, 1, seed=4)[:, 0], deal_many(200_000, 1, seed=5)[:, 0]), 1)


def test_each_order_of_a_small_deck_is_as_likely():
    cards = deal_many(200_000, 5, dead=range(5, 52), seed=6)
    _, counts = np.unique(cards @ 5 ** np.arange(5), return_counts=True)
    assert len(counts) == 120
    assert_fits(counts, 1)


@pytest.mark.parametrize(("size", "published"), [(5, FIVE_CARD_HANDS), (7, SEVEN_CARD_HANDS)])
def test_categories_come_as_often_as_published(size, published):
    categories = rh.categories(rh.score_many(deal_many(4_000_000, size, seed=7)))
    assert_fits(np.bincount(categories, minlength=9), published)


@pytest.mark.parametrize("game", [*rh.games(), "holdem+jokers=1", "holdem+jokers=2"])
def test_a_whole_deal_is_the_deck_of_the_game(game):
    deck = ids_of(rh.game(game).deck)
    assert (np.sort(deal_many(300, len(deck), game, seed=8)) == deck).all()


@given(st.sets(st.integers(0, 51), max_size=51))
def test_dead_cards_and_no_others_are_left_out(dead):
    live = sorted(set(range(52)) - dead)
    assert (np.sort(deal_many(20, len(live), dead=sorted(dead), seed=9)) == live).all()


def test_a_dead_joker_leaves_the_other():
    assert (np.sort(deal_many(10, 52, "holdem+jokers=2", dead="Jk As")) == [*range(51), 53]).all()


@pytest.mark.parametrize("kernel", rh.kernels())
@pytest.mark.parametrize("threads", [1, 3])
def test_a_seed_has_one_answer(kernel, threads, monkeypatch):
    expected = deal_many(5000, 23, seed=10)
    monkeypatch.setattr(deals, "_CARDS_IN_A_UNIT", 7001)
    with using(kernel):
        assert np.array_equal(deal_many(5000, 23, seed=10, threads=threads), expected)


def test_a_seed_deals_what_it_always_has():
    assert deal_many(2, 7, seed=1).tolist() == [[36, 29, 37, 32, 40, 6, 15], [49, 7, 18, 38, 17, 29, 11]]


@given(st.integers(0, 1000), st.integers(0, 52), st.integers())
def test_a_smaller_run_is_a_corner_of_a_larger(n, k, seed):
    cards = deal_many(n, k, seed=seed)
    assert (cards.shape, cards.dtype) == ((n, k), np.uint8)
    assert np.array_equal(cards, deal_many(1000, 52, seed=seed)[:n, :k])


def test_without_a_seed_every_call_differs():
    with ThreadPoolExecutor(2) as pool:
        assert len(set(pool.map(lambda _: deal_many(2, 20).tobytes(), range(20)))) == 20


def test_counts_may_be_numpy_integers_or_whole_floats():
    assert deal_many(1e3, np.int8(7), seed=np.uint64(1), dead=None).shape == (1000, 7)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"n": -1}, "n, the number of deals, .* not -1"),
        ({"n": 2.5}, "not 2.5"),
        ({"n": True}, "not True"),
        ({"n": 10**30}, "do not fit in memory"),
        ({"k": "7"}, "k, the number of cards in a deal, .* not '7'"),
        ({"k": 53}, "cannot deal 53 cards: the deck of holdem has 52$"),
        ({"k": 51, "dead": "As Ks"}, "has 50 once 2 are dead"),
        ({"dead": "As As"}, "dead: card As is repeated"),
        ({"dead": "??"}, "unknown card"),
        ({"dead": "Jk"}, "dead has a joker"),
        ({"dead": "2c", "game": "short-deck"}, "2c, which is not in the deck"),
        ({"dead": ["As Ks", "As Qs"]}, "As is repeated"),
        ({"game": "holdm"}, "did you mean 'holdem'"),
        ({"seed": "x"}, "seed must be a whole number"),
        ({"threads": 0}, "threads must be"),
    ],
)
def test_refusals(changes, message):
    with pytest.raises(rh.PokerError, match=message):
        deal_many(**{"n": 10, "k": 7} | changes)
