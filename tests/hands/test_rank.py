"""`rank`: which five cards play, what each wild stands for, and the hand in words."""

import copy
import pickle
import random
from collections import Counter

import pytest

import rankhands as rh
from rankhands._cards import wild_mask
from rankhands._hands import RANKINGS, rank_ids
from tests import reference
from tests.hands import samples


def check_five(cards, ranking, wild):
    hand, wilds = rh.rank(cards, ranking, wild), samples.WILD_SETS[wild]
    expected = reference.best(cards, ranking, wilds)
    assert hand.score == expected.score
    assert int(hand.category) == expected.category
    if expected.category == reference.NO_LOW:
        assert hand.cards == hand.plays_as == ()
        return

    size = expected.category - reference.NO_LOW if ranking in reference.BADUGIS else min(5, len(cards))
    assert len(hand.cards) == len(hand.plays_as) == size
    assert Counter(hand.cards) <= Counter(reference.TEXTS[card] for card in cards)
    held, shown = reference.ids(" ".join(hand.cards)), reference.ids(" ".join(hand.plays_as))
    assert reference.best(held, ranking, wilds) == expected
    assert all(card == stand_in or card in wilds or card >= 52 for card, stand_in in zip(held, shown, strict=True))
    assert set(shown) <= set(reference.deck(ranking))
    if expected.category == reference.FIVE_OF_A_KIND:
        assert reference.judge(ranking, tuple(map(reference.rank_of, shown)), False) == expected
    else:
        assert reference.best(shown, ranking) == expected  # The reference refuses a repeated card.


@pytest.mark.parametrize("wild", ["none", "aces", "K,9", "red"])
@pytest.mark.parametrize("ranking", [*reference.HIGHS, "house-low"])
def test_the_bug_plays_as_an_ace_or_in_a_straight_or_a_flush(ranking, wild):
    rng, wild_cards = random.Random(ranking + wild), wild_mask(None if wild == "none" else wild)
    wilds = [card for card in range(52) if reference.mask([card]) & wild_cards]
    for _ in range(150):
        cards = [52, *rng.sample(reference.deck(ranking)[-rng.choice([12, 24, 36]) :], rng.randint(0, 6))]
        hand = rank_ids(cards, RANKINGS[ranking], wild_cards, bugs=reference.mask([52]))
        assert hand.score == reference.score(cards, ranking, wilds, bug=True), cards
        held, shown = (reference.ids(" ".join(texts)) for texts in (hand.cards, hand.plays_as))
        assert len(set(held)) == len(held) and set(held) <= set(cards), cards
        assert all(card == stand_in or card in (*wilds, 52) for card, stand_in in zip(held, shown, strict=True)), cards
        if hand.category != reference.FIVE_OF_A_KIND:
            assert reference.score(shown, ranking) == hand.score, cards
        if 52 in held and ranking in reference.HIGHS and not {"straight", "flush"} & {*str(hand.category).split()}:
            assert hand.plays_as[held.index(52)][0] == "A", cards


@pytest.mark.parametrize(("ranking", "wild"), samples.RULES)
def test_the_five_that_play_make_the_same_hand(ranking, wild):
    for cards in samples.hands(ranking, wild, (1, 2, 3, 4, 5, 6, 6, 7, 7, 8), each=5 if wild else 60):
        try:
            check_five(cards, ranking, wild)
        except AssertionError as error:
            error.add_note(f"The cards were {reference.text(cards)}.")
            raise


@pytest.mark.parametrize("ranking", reference.RANKINGS)
@pytest.mark.parametrize("size", [12, 26, 36])
def test_the_five_that_play_in_a_large_hand(ranking, size):
    for cards in samples.hands(ranking, None, [size], each=2):
        check_five(cards, ranking, None)


def test_the_hand_of_the_first_example():
    hand = rh.rank("2c 2d As Ks Qs 9h 4d", wild="deuces")
    assert (str(hand.category), hand.description) == ("straight flush", "royal flush")
    assert sorted(hand.cards) == ["2c", "2d", "As", "Ks", "Qs"]
    assert hand.plays_as == ("As", "Ks", "Qs", "Js", "Ts")


def test_category_names():
    for cards in samples.hands("high", None, [5], each=500):
        assert str(rh.rank(cards).category) == reference.CATEGORY_NAMES[reference.best(cards).category]


@pytest.mark.parametrize(
    ("ranking", "cards", "description"),
    [
        ("high", "2c", "two high"),
        ("high", "7s 5h 4s 3s 2s", "seven high, 5-4-3-2 kickers"),
        ("high", "As Ah 9c 5d 2h", "pair of aces, 9-5-2 kickers"),
        ("high", "Ks Kh 4c 4d Ah", "two pair, kings and fours, ace kicker"),
        ("high", "7s 7h 7d Kc 2h", "three sevens, K-2 kickers"),
        ("high", "5s 4h 3s 2s As", "five-high straight"),
        ("high", "As Kh Qs Js Ts", "ace-high straight"),
        ("high", "Ks Js 8s 4s 3s", "flush, K-J-8-4-3"),
        ("high", "3s 3h 3d Ac As", "full house, threes full of aces"),
        ("high", "9s 9h 9d 9c Js", "four nines, jack kicker"),
        ("high", "As Ks Qs Js Ts", "royal flush"),
        ("high", "As Ah Ad Ac Jk", "five aces"),
        ("short-deck", "9s 8h 7s 6s As", "nine-high straight"),
        ("short-deck", "As Ah Ad Ks Kh", "full house, aces full of kings"),
        ("short-deck", "Js 9s 8s 7s 6s", "flush, J-9-8-7-6"),
        ("house-low", "6s 4h 3s 2s As", "6-4-3-2-A"),
        ("house-low", "Ks Qh Js Ts As", "K-Q-J-T-A"),
        ("house-low", "As 5h 4s 3s 2s", "A-5-4-3-2"),
        ("house-low", "As 5s 4s 3s 2s", "flush, A-5-4-3-2"),
        ("house-low", "As Ah 4s 3s 2s", "pair of aces, 4-3-2 kickers"),
        ("house-low", "6s 5h 4s 3s 2s", "six-high straight"),
        ("ace-to-five", "5s 4s 3s 2s As", "5-4-3-2-A"),
        ("ace-to-five", "Ks Kh Kd Qs Qh", "full house, kings full of queens"),
        ("ace-to-five", "As 2h", "2-A"),
        ("ace-to-six", "6s 4h 3s 2s As", "6-4-3-2-A"),
        ("ace-to-six", "5s 4h 3s 2s As", "five-high straight"),
        ("ace-to-six", "5s 4s 3s 2s As", "five-high straight flush"),
        ("deuce-to-seven", "7s 5h 4s 3s 2s", "7-5-4-3-2"),
        ("deuce-to-seven", "As 5h 4s 3s 2s", "A-5-4-3-2"),
        ("deuce-to-seven", "As Kh Qs Js Ts", "ace-high straight"),
        ("eight-or-better", "8s 7s 6s 5s 4s", "8-7-6-5-4"),
        ("eight-or-better", "9s 4h 3s 2s As", "no low"),
        ("badugi", "4s 3h 2d Ac", "badugi, 4-3-2-A"),
        ("badugi", "Ks Qh Jd Jc", "three-card hand, K-Q-J"),
        ("badugi", "2d Ac 3c 4c", "two-card hand, 2-A"),
        ("badugi", "Ks Kh Kd Kc", "one-card hand, K"),
    ],
)
def test_descriptions(ranking, cards, description):
    assert rh.rank(cards, ranking).description == description


def test_hands_compare_by_worth_alone():
    natural, wild = rh.rank("As Ks Qs Js Ts"), rh.rank("2c 2d Ah Kh Qh 9h 4d", wild="deuces")
    pair = rh.rank("As Ah")
    assert natural == wild and hash(natural) == hash(wild)
    assert pair < natural <= wild and natural > pair and natural >= wild and natural != pair
    assert max(rh.rank(cards, "ace-to-five") for cards in ("Ks 9d", "As 2d", "3c 3d")).cards == ("2d", "As")


def test_hands_of_different_rankings_do_not_compare():
    high, short = rh.rank("As Ks"), rh.rank("As Ks", "short-deck")
    assert high != short and high != high.score
    with pytest.raises(rh.PokerError, match="short-deck"):
        sorted([high, short])
    with pytest.raises(TypeError):
        sorted([high, high.score])


@pytest.mark.parametrize("name", ["score", "category", "description", "cards", "plays_as"])
def test_a_hand_cannot_be_changed(name):
    with pytest.raises(AttributeError):
        setattr(rh.rank("As Ks"), name, 0)


def test_a_hand_survives_pickling_and_copying():
    hand = rh.rank("Jk As Ks 4d 4c", "house-low")
    for twin in (pickle.loads(pickle.dumps(hand)), copy.deepcopy(hand)):
        assert twin == hand
        assert (twin.cards, twin.plays_as, twin.description) == (hand.cards, hand.plays_as, hand.description)
