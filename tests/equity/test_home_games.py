"""Equity in games with several boards, lines, changing wilds and extra cards, against `showdown` of every deal."""

import pickle
import random
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest

import rankhands as rh
from rankhands._base.ids import TEXTS, ids_of
from rankhands._rules import rules_of
from tests.arrays.home_deals import as_ids, as_texts, deal, home_games
from tests.showdown.deals import load as named

GAMES = home_games()
FOLLOW, BASEBALL = named("follow-the-queen"), named("baseball")


def shares(game, hands, board, **more):
    found = rh.showdown(game, dict(zip("ab", hands, strict=True)), board, **more).shares
    return [found.get(name, Fraction(0)) for name in "ab"]


def means(results):
    return [float(sum(seat) / len(results)) for seat in zip(*results, strict=True)]


def filled(texts, cards):
    """The texts with each `??` in turn replaced."""
    return ("|".join(texts).replace("??", "{}").format(*cards)).split("|")


def all_but(game, texts, left):
    """The dead cards that leave just these in the deck."""
    used = " ".join([*texts, *left])
    return " ".join(TEXTS[card] for card in ids_of(game.deck) if TEXTS[card] not in used)


@pytest.mark.parametrize("name", GAMES)
def test_two_cards_anywhere_to_come(name):
    """Cards that bring extra ones have tests of their own."""
    game, rng = GAMES[name], random.Random(name)
    triggers = [TEXTS[card] for card in ids_of(rules_of(game).sizes.extra_for)]
    rows = []
    for _ in range(3):
        seats, boards = as_texts([deal(rng, game, 2)])
        texts = [seats[0][0], seats[1][0], boards[0]]
        dealt = [TEXTS[card] for card in ids_of(game.deck) if TEXTS[card] in " ".join(texts)]
        left = rng.sample([card for card in dealt if card not in triggers], 2)
        left += rng.sample([TEXTS[card] for card in ids_of(game.deck) if TEXTS[card] not in dealt + triggers], 2)
        texts = [text.replace(left[0], "??").replace(left[1], "??") for text in texts]
        dead = all_but(game, texts, left)
        deals = [filled(texts, cards) for cards in permutations(left, 2)]
        expected = means([shares(game, each[:2], each[2]) for each in deals])
        odds = rh.equity(texts[:2], game, texts[2], dead, exact=True)
        assert odds.equity == pytest.approx(expected), texts
        stored = pickle.loads(pickle.dumps(odds))
        assert (stored._spot.places, stored.outs) == (odds._spot.places, odds.outs)
        rows.append((*texts, dead, expected))
    first, second, boards, dead, expected = zip(*rows, strict=True)
    assert rh.equity_many([first, second], game, boards, dead, exact=True).equity == pytest.approx(np.array(expected))


@pytest.mark.parametrize("name", GAMES)
def test_whole_deals_as_ids(name):
    game, rng = GAMES[name], random.Random(name)
    seats, boards = as_ids([deal(rng, game, 3) for _ in range(20)])
    assert rh.equity_many(seats, game, boards).equity == pytest.approx(rh.showdown_many(game, seats, boards).shares)


@pytest.mark.parametrize("name", ["follow-the-queen", "baseball", "night-baseball", "bomb-pot", "black-mariah"])
def test_random_hands_are_dealt_as_the_table_deals_them(name):
    """The seats are alike, so it is the hands that they end with that tell."""
    game, rng = GAMES[name], random.Random(1)
    seats, boards = as_ids([deal(rng, game, 2) for _ in range(4000)])
    scores = rh.showdown_many(game, seats, boards).scores[:, 0, 0]
    odds = rh.equity(["random", "random"], game, samples=40_000, seed=1)
    seen = np.bincount(rh.categories(scores), minlength=10) / len(scores)
    assert list(odds.categories[0].values()) == pytest.approx(seen, abs=0.025)


def test_an_up_four_that_is_to_come_brings_a_card():
    hands, left = ["(Ac Ad) 2s 7h Jd ?? (Kc)", "(Qc Qd) Qh 8s Tc 2d (5s)"], ["4c", "As", "6h"]
    odds = rh.equity(hands, BASEBALL, dead=all_but(BASEBALL, hands, left), exact=True)
    # The ace comes up one time in three; and the four, which brings it half the time, one in three.
    assert odds.equity == [0.5, 0.5]


def test_an_up_four_is_owed_its_card():
    hands, left = ["(Ac Ad) 2s 7h Jd 4c (Kc)", "(Qc Qd) Qh 8s Tc 2d (5s)"], ["4d", "As", "6h", "6d"]
    dead = all_but(BASEBALL, hands, left)
    assert rh.equity(hands, BASEBALL, dead=dead).equity == [0.25, 0.75]
    unmarked = rh.equity([hand.replace("(", "").replace(")", "") for hand in hands], BASEBALL, dead=dead)
    assert unmarked.equity == [0, 1]
    assert "not in parentheses" in " ".join(unmarked.notes)


def test_an_extra_card_brings_another_where_all_are_turned():
    game, hands = GAMES["night-baseball"], ["Ac Ad 2s 7h Jd 4c Kc", "Qc Qd Qh 8s Tc 2d 5s"]
    assert rh.equity(hands, game, dead=all_but(game, hands, ["4d", "As", "6h"])).equity == [0.5, 0.5]


def test_a_stated_rank_holds_until_the_next_queen():
    hands, left = ["(7c 7d) 2s 9h Jd ?? (Kc)", "(Ac Ad) Ah 8s Tc 2d (5s)"], ["Qs", "3d"]
    dead = all_but(FOLLOW, hands, left)
    odds = rh.equity(hands, FOLLOW, dead=dead, follows="7")
    deals = [shares(FOLLOW, filled(hands, [card]), "", follows=rank) for card, rank in (("Qs", "2"), ("3d", "7"))]
    assert odds.equity == means(deals) != rh.equity(hands, FOLLOW, dead=dead).equity
    assert rh.equity_many(hands, FOLLOW, dead=dead, follows="7").equity.tolist() == [odds.equity]
    assert pickle.loads(pickle.dumps(odds))._spot == odds._spot
    with pytest.raises(rh.PokerError, match="follows has no meaning"):
        rh.equity(["AsAd", "KsKd"], follows="7")


def test_the_card_that_is_needed_tells_suits_apart():
    game, hands = GAMES["black-mariah"], ["(Ac Ad) Ah As 2c 2d (??)", "(3c 3d) 3h 3s 7c 7d (Kc)"]
    assert rh.equity(hands, game).equity == [1 / 39, 0]


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("pineapple", "kept to the end"),
        ("anaconda", "kept to the end"),
        ("drawmaha", "in one draw"),
        ("guts", "Everybody is in"),
        ("stud-with-a-buy", "Nobody buys"),
        ("trips-to-win", "less than 1"),
        ("stud-hi-lo+declare", "cards speak"),
        ("holdem+runs=2", "run once"),
        ("low-hole-wild+roll-your-own", "which to show"),
        ("no-peek+follow-the-queen", "none does"),
    ],
)
def test_what_is_assumed_is_said(name, words):
    assert words in " ".join(rh.equity(["random", "random"], named(name), samples=256).notes)


def test_two_jokers_are_told_apart_among_ordered_up_cards():
    game, hands = rh.game("follow-the-queen", jokers=2), ["(9d Jk) 4h Ad Qh Ac (9c)", "(9h 2s) 4c Kd Jk ?? (Ts)"]
    many, one = rh.equity_many(hands, game), rh.equity(hands, game)
    assert (many.deals[0], many.equity[0].tolist()) == (41, pytest.approx(one.equity))


def test_up_cards_that_are_given_as_the_board_have_no_order():
    game, hands = "rohr+follow-the-queen", ["(As Kd) 7c", "(2s 2d) 9h", "(3c 4d) Jh"]
    for call in (rh.equity, lambda hands, game, board: rh.showdown_many(game, hands, board)):
        with pytest.raises(rh.PokerError, match="follows"):
            call(hands, game, "Qh 5c")
    stated = rh.showdown_many(game, hands, "Qh 5c", follows="2").shares[0].tolist()
    assert rh.equity(hands, game, "Qh 5c", follows="2").equity == stated == [0, 1, 0]
