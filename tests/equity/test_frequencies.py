"""Frequencies against published counts, closed forms and brute force."""

import json
import pickle
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from math import comb
from multiprocessing import get_context

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rankhands as rh
from rankhands import _census, frequencies
from tests.reference import BADUGIS, RANKINGS, SHORT_DECKS

BITS = [1 << (card % 4 * 16 + card // 4) for card in range(54)]


def deck_of(ranking, jokers=0):
    return list(range(16 if ranking in SHORT_DECKS else 0, 52 + jokers))


def subsets(cards, size):
    """The mask of every choice of `size` of the cards."""
    by_size = {0: np.zeros(1, np.uint64)}
    for seen, card in enumerate(cards, 1):
        none = np.zeros(0, np.uint64)
        by_size = {
            n: np.concatenate([by_size.get(n, none), by_size.get(n - 1, none) | np.uint64(BITS[card])])
            for n in range(max(0, size - len(cards) + seen), min(seen, size) + 1)
        }
    return by_size[size]


def named_counts(scores, ranking):
    found = np.bincount(rh.categories(scores, ranking))
    return {str(rh.Category(kind)): int(hands) for kind, hands in enumerate(found) if hands}


def dealt(table):
    return {name: hands for name, hands in table.counts.items() if hands}


def assert_agrees_with_brute_force(cards, ranking, wild, jokers, holding, dead):
    free = [card for card in deck_of(ranking, jokers) if card not in holding and card not in dead]
    masks = subsets(free, cards - len(holding)) | np.uint64(sum(BITS[card] for card in holding))
    scores = rh.score_many(masks, ranking, wild, threads=1)
    table = frequencies(cards, ranking, wild, jokers, holding, dead, threads=1)
    expected = (named_counts(scores, ranking), len(scores), len(np.unique(scores)))
    assert (dealt(table), table.total, table.distinct) == expected, (cards, ranking, wild, jokers, holding, dead)


def small_deal(rng, ranking, most_hands=60_000):
    """The arguments of a deal with few enough hands to walk. Its deck may be short of some suits or ranks, to bring out
    forced flushes, straights and pairs."""
    jokers = 0 if ranking in BADUGIS else rng.choice([0, 0, 0, 1, 2])
    deck = deck_of(ranking, jokers)
    suits = [rng.choice([1, 1, 1, 10, 100]) for _ in range(4)]
    start, length, favour = rng.randrange(13), rng.randint(2, 9), rng.choice([1, 1, 10, 1000])
    ranks = [favour if (rank - start) % 13 < length else 1 for rank in range(13)] + [favour]
    deck.sort(key=lambda card: rng.expovariate(suits[card % 4] * ranks[card // 4]))

    cards = rng.choice([rng.randint(1, 26), rng.randint(5, 14), rng.randint(5, 8)])
    held = rng.choice([0, 0, rng.randint(0, cards), rng.randint(0, cards // 2)])
    drawn = cards - held
    widest = next(n for n in count(drawn) if n == len(deck) - held or comb(n + 1, drawn) > most_hands)
    left = held + rng.choice([widest, widest, rng.randint(drawn, widest)])
    live = rng.sample(deck[:left], left)
    wilds = 0 if ranking in BADUGIS else rng.choice([0, 0, 0, 1, 2, 3, 4, rng.randint(0, left)])
    return cards, ranking, rng.sample(live, min(wilds, left)), jokers, live[:held], deck[left:]


@pytest.mark.parametrize(
    ("cards", "wild", "counts", "distinct"),
    [
        (5, None, "1302540 1098240 123552 54912 10200 5108 3744 624 40 0", 7462),
        (7, None, "23294460 58627800 31433400 6461620 6180020 4047644 3473184 224848 41584 0", 4824),
        (5, "deuces", "799680 1225008 95040 355080 62232 14472 12672 31552 2552 672", 5162),
        (7, "deuces", "10349640 36920040 19491840 20151920 19388800 7993600 9421824 7504920 1952216 609760", 3276),
    ],
)
def test_known_counts(cards, wild, counts, distinct):
    table = frequencies(cards, wild=wild)
    assert list(table.counts) == [str(rh.Category(kind)) for kind in range(10)]
    assert list(table.counts.values()) == [int(hands) for hands in counts.split()]
    assert (table.total, table.distinct) == (comb(52, cards), distinct)


@pytest.mark.parametrize("ranking", RANKINGS)
def test_small_decks_against_brute_force(ranking):
    rng = random.Random(ranking)
    for _ in range(150):
        assert_agrees_with_brute_force(*small_deal(rng, ranking))


@settings(max_examples=100)
@given(st.randoms(use_true_random=True), st.sampled_from(RANKINGS))
def test_any_small_deal(rng, ranking):
    assert_agrees_with_brute_force(*small_deal(rng, ranking, most_hands=5_000))


@pytest.mark.parametrize("ranking", RANKINGS)
@pytest.mark.parametrize("cards", [1, 2, 3, 4, 5])
def test_whole_decks_against_brute_force(ranking, cards):
    assert_agrees_with_brute_force(cards, ranking, None, 0, [], [])
    if ranking not in BADUGIS:
        assert_agrees_with_brute_force(cards, ranking, "one-eyed-jacks,clubs", 2, [], [])


@pytest.mark.parametrize("ranking", RANKINGS)
def test_totals_are_binomials(ranking):
    wild, jokers = (None, 0) if ranking in BADUGIS else ("one-eyed-jacks,hearts", 2)
    for cards in (6, 11, 17, 26):
        table = frequencies(cards, ranking, wild, jokers)
        assert table.total == sum(table.counts.values()) == comb(len(deck_of(ranking, jokers)), cards)
        assert {type(hands) for hands in table.counts.values()} == {int}


@pytest.mark.parametrize("ranking", RANKINGS)
@pytest.mark.parametrize("cards", [9, 20])
def test_a_card_is_either_held_or_dead(ranking, cards):
    wild = None if ranking in BADUGIS else "suicide-king"
    whole, held, dead = (
        frequencies(cards, ranking, wild, **where) for where in ({}, {"holding": "7d"}, {"dead": "7d"})
    )
    assert Counter(whole.counts) == Counter(held.counts) + Counter(dead.counts)
    assert max(held.distinct, dead.distinct) <= whole.distinct <= held.distinct + dead.distinct


@pytest.mark.parametrize(
    ("cards", "ranking", "wild"),
    [(13, "high", None), (18, "high", "Kh"), (26, "high", None), (15, "short-deck", "6c"), (12, "house-low", None)],
)
def test_large_hands_against_a_sample(cards, ranking, wild):
    deck = np.tile(np.array(deck_of(ranking), np.uint8), (200_000, 1))
    scores = rh.score_many(np.random.default_rng(cards).permuted(deck, axis=1)[:, :cards], ranking, wild)
    table, seen = frequencies(cards, ranking, wild), named_counts(scores, ranking)
    assert len(np.unique(scores)) <= table.distinct
    for name, hands in table.counts.items():
        expected = len(scores) * hands / table.total
        assert abs(seen.get(name, 0) - expected) <= 5 * expected**0.5 + 2 * bool(hands), name


@pytest.mark.parametrize("cards", [11, 26])
def test_five_of_a_kind_with_a_joker_has_a_closed_form(cards):
    """The joker and some four of a kind, by inclusion and exclusion."""
    rest = cards - 1
    hands = sum((-1) ** (k + 1) * comb(13, k) * comb(52 - 4 * k, rest - 4 * k) for k in range(1, rest // 4 + 1))
    assert frequencies(cards, jokers=1).counts["five of a kind"] == hands


def test_every_card_wild():
    table = frequencies(26, wild="all", jokers=2)
    assert (dealt(table), table.distinct) == ({"five of a kind": comb(54, 26)}, 1)


@pytest.mark.parametrize(
    ("ranking", "names"),
    [
        ("badugi", "one-card hand, two-card hand, three-card hand, badugi"),
        ("eight-or-better", "no low, high card"),
        ("ace-to-five", "four of a kind, full house, three of a kind, two pair, pair, high card"),
    ],
)
def test_categories_run_from_worst_to_best(ranking, names):
    assert ", ".join(frequencies(5, ranking).counts) == names


def test_a_short_deck_flush_comes_after_the_full_house():
    assert list(frequencies(5, "short-deck").counts)[5:7] == ["full house", "flush"]


def test_held_cards_count_towards_the_hand():
    table = frequencies(5, holding="As Ks Qs Js", dead="2s")
    assert dealt(table) == {"high card": 24, "pair": 12, "straight": 3, "flush": 7, "straight flush": 1}


def test_jokers_held_and_dead():
    assert frequencies(5, jokers=2, holding="Jk", dead="Jk") == frequencies(5, jokers=1, holding=[53])
    assert frequencies(5, jokers=1, dead="Jk") == frequencies(5)


def test_the_result_is_plain_data():
    table = frequencies(np.int64(1))
    assert json.loads(json.dumps(table.as_dict())) == {"counts": table.counts, "total": 52, "distinct": 13}
    assert pickle.loads(pickle.dumps(table)) == table
    with pytest.raises(AttributeError):
        table.total = 0


def test_run_options_change_nothing():
    expected, calls = frequencies(6, wild="deuces", threads=1), []
    options = {"exact": False, "samples": 10, "seed": 3, "threads": 3, "progress": lambda *call: calls.append(call)}
    assert frequencies(6, wild="deuces", **options) == expected
    assert calls == [(done, 5) for done in range(1, 6)]
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert frequencies(6, wild="deuces", executor=pool) == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        *(({"cards": bad}, "number of cards .* 1 to 26") for bad in (0, -1, 27, 10**5000, 5.0, "5", True, None)),
        ({"cards": np.array([5, 6])}, "number of cards"),
        *(({"jokers": bad}, "jokers .* 0 to 2") for bad in (-1, 3, 1.0, None)),
        ({"ranking": "hihg"}, "did you mean 'high'"),
        ({"wild": "dueces"}, "did you mean 'deuces'"),
        ({"ranking": "badugi", "wild": "deuces"}, "without wild cards"),
        ({"ranking": "badugi", "jokers": 1}, "without jokers"),
        ({"ranking": "badugi", "dead": "Jk"}, "dead: card Jk"),
        ({"ranking": "short-deck", "holding": "As 2c"}, "holding: card 2c is not in the short deck"),
        ({"holding": "As Xx"}, "holding: unknown card 'Xx'"),
        ({"holding": "As ??"}, r"holding: \?\?"),
        ({"holding": "As", "dead": "As"}, "As is repeated"),
        ({"holding": "Jk"}, "no jokers: set jokers to 1"),
        ({"holding": "Jk", "dead": "Jk", "jokers": 1}, "one joker: set jokers to 2"),
        ({"cards": 1, "holding": "As Ks"}, "holding has 2 cards"),
        ({"dead": range(48)}, "a hand of 5 cannot be dealt from the 4 left"),
        *(({name: "x"}, name) for name in ("exact", "samples", "seed", "threads", "executor", "progress")),
        ({"samples": 0}, "samples"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(rh.PokerError, match=message):
        frequencies(**{"cards": 5} | arguments)


@pytest.mark.parametrize("draw", [(8, 0, 1, 1, 0), (0, 0, 1, 0, 0), (0, 0, 1, 26, 1), (0, 2, 1, 1, 0), (7, 0, 1, 1, 0)])
def test_the_extension_refuses_a_draw_that_it_cannot_count(draw):
    with pytest.raises(ValueError, match="ranking|pool"):
        _census.tally(*draw)
