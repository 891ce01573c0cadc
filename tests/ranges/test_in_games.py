"""What a range means in each game, and to `equity`."""

import pickle
from itertools import combinations
from math import comb

import numpy as np
import pytest

import rankhands as rh
from rankhands._equity import hand_orders, ranges

CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
RIVER = "7d 7c 2h 3s 9d"


def test_a_short_pattern_counts_each_omaha_hand_once():
    left = [card for card in CARDS if card not in f"{RIVER} Qs Qh Js Th"]
    hands = [" ".join(hand) for hand in combinations(left, 4) if {"A", "K"} <= {card[0] for card in hand}]
    shares = rh.showdown_many("omaha", [hands, "QsQhJsTh"], board=RIVER).shares
    for written in ("AK", "AKxx", rh.combos("AK"), dict(rh.combos("AK")), rh.combos("AK", "omaha")):
        odds = rh.equity([written, "QsQhJsTh"], "omaha", RIVER)
        assert (odds.deals, round(odds.equity[0], 4)) == (11_268, 0.2638)
        assert odds.equity == pytest.approx(shares.mean(axis=0))


def test_known_cards_beside_a_range_leave_the_rest_of_the_hand():
    whole = rh.equity(["AK:8s", "QsQhJsTh"], "omaha", RIVER)
    for written in ("(AK) 8s", "(AK) 8s ??"):
        assert rh.equity([written, "QsQhJsTh"], "omaha", RIVER).wins == whole.wins


@pytest.mark.parametrize("name", rh.games())
def test_in_every_game_each_hand_counts_once(name):
    game = rh.game(name, cards=5) if name.startswith("kenosha") else rh.game(name)
    cards, deck = rh.combos("As", game)._range.cards, game.deck.bit_count()
    if cards > 1:
        assert len(rh.combos("AsKs,AsQs", game)) == comb(deck - 1, cards - 1) - comb(deck - 3, cards - 1)
    if cards < 5:
        players = ["A,!A", *["random"] * (max(2, game.min_seats) - 1)]
        odds = rh.equity(players, game, exact=False, samples=20_000, seed=1)
        assert abs(odds.equity[0] - odds.equity[1]) < 10 * odds.stderr[0]


@pytest.mark.parametrize(
    ("game", "text", "note"),
    [
        ("omaha", "AsAh,KsKh", "'AsAh,KsKh' is read as one hand"),
        ("omaha", "AsAh:1,KsKh:1", "a range of whole hands of 4 cards: 2,449 "),
        ("five-card-draw", "RRR", "whole hands of 5 cards: 59,280 "),
        ("razz", "A2", "the first 3 cards dealt, with later cards at random: 752 "),
        ("razz", "[A-5]2", "the ace is high"),
        ("omaha", "AAds", "write $ds"),
        ("omaha", "KKQQ,AAss", "or $ss"),
        ("omaha", "xxxx", "cards of one suit"),
        ("holdem", "AA,XX:0.5", "cards of one suit"),
        ("seven-card-stud", "(QQ+) 7c", "the first 2 down cards, with the other cards at random: 18 "),
        ("seven-card-stud", "((AA,KK):s) 7c", "the first 2 down cards, with the other cards at random: 6 "),
        ("shady-stud", "(QQ+,random:0.1) 7c", "the first 2 down cards, with the other cards at random: 1,326 "),
        ("chicago", "QQ+", "the first 2 down cards"),
        ("no-peek", "AA", "the first 2 cards dealt"),
        ("holdem", "AsK", "a range of whole hands of 2 cards: 4 "),
        ("holdem", "AsKs QdQc", "a range of whole hands of 2 cards: 2 "),
    ],
)
def test_the_notes_say_how_a_text_was_read(game, text, note):
    odds = rh.equity({"ann": text, "bob": "random"}, game, samples=100, seed=1)
    assert [each for each in odds.notes if each.startswith("ann: ") and note in each]


def test_a_stud_range_is_the_first_street():
    rival, first_streets = "(Ks Kd) Qh Qd 9c 8c (3h)", rh.combos("AA2", "seven-card-stud")
    dead = " ".join(card for card in CARDS if card[0] in "45678TJ" and card != "8c")
    each = [rh.equity([hand, rival], "seven-card-stud", dead=dead).equity[0] for hand in first_streets]
    assert rh.equity(["AA2", rival], "seven-card-stud", dead=dead).equity[0] == pytest.approx(np.mean(each))


def test_weights_keep_an_exact_equity_exact():
    def odds(text):
        return rh.equity([text, "QsQhJsTh"], "omaha", RIVER)

    assert odds("AA:0.1,KK:0.3").equity == odds("AA:1e-50,KK:3e-50").equity == odds("AA,KK:3").equity


def test_sampling_a_range_of_over_a_million_hands():
    players = ["!A", "QsQhJsTh5c"]
    exact, sampled = (
        rh.equity(players, "omaha-5", RIVER, exact=each, samples=None if each else 200_000, seed=1)
        for each in (True, False)
    )
    assert abs(exact.equity[0] - sampled.equity[0]) < 4 * sampled.stderr[0]
    odds = rh.equity(["*:1", "random"], "omaha-5", samples=200_000, seed=1)
    assert abs(odds.equity[0] - 0.5) < 4 * odds.stderr[0]


def test_a_range_is_read_once(monkeypatch):
    parsed = rh.combos("KK:$ds@30,AA", "omaha")
    monkeypatch.setattr(ranges, "_read", None)
    by_text = rh.equity(["KK:$ds@30,AA", "QsQhJsTh"], "omaha", RIVER)
    monkeypatch.setattr(ranges, "_KEPT", None)
    assert rh.equity([parsed, "QsQhJsTh"], "omaha", RIVER).equity == by_text.equity


def test_odds_with_a_range_keep_their_outs_in_a_pickle():
    odds = rh.equity(["AA$ds@50,KQJT", "8s8h6s5h"], "omaha", "7d 7c 2h 9s")
    assert pickle.loads(pickle.dumps(odds)).outs == odds.outs


@pytest.mark.parametrize(
    ("game", "best", "worst", "least"),
    [
        ("razz", "As2d3c", "KsKdKc", 0.70),
        ("short-deck", "AsAd", "7s6d", 0.60),
        ("holdem+deuces-wild", "2s2d", "7s3d", 0.72),
        ("omaha", "AsAdKsKd", "2s2d2c2h", 0.60),
        ("deuce-to-seven", "7s5d4c3c2c", "AsKsQsJsTs", 0.94),
    ],
)
def test_a_percentage_follows_the_games_own_order(game, best, worst, least):
    top = rh.combos("10%", game)
    masks = top._range.masks
    assert (rh.to_masks([best])[0] in masks, rh.to_masks([worst])[0] in masks) == (True, False)
    assert len(top) / len(rh.combos("*", game)) == pytest.approx(0.1, abs=0.01)
    bands = [rh.equity([band, "random"], game, samples=50_000, seed=1).equity[0] for band in ("10%", "10%-20%")]
    assert bands[0] > max(least, bands[1])


def test_an_order_is_the_same_on_every_kernel_and_takes_whole_kinds(monkeypatch):
    game = rh.game("short-deck")
    assert rh.combos("10%", game).text == "TT+,AJs+,KQs,AKo"
    assert len(rh.combos("0.01%", "razz")) == 64
    first = hand_orders.hand_order(game, 2)
    monkeypatch.setattr(hand_orders.kernel, "current", lambda: 0)
    assert np.array_equal(hand_orders.hand_order.__wrapped__(game, 2).masks, first.masks)


def test_holdem_keeps_its_order_under_any_betting():
    assert rh.combos("15%", "holdem", betting="limit") == rh.combos("15%", "holdem") == rh.combos("15%")


@pytest.mark.parametrize("word", ["any", "Any two", "ALL", "QQ+,any:0.5"])
def test_another_word_for_random_is_not_read_as_a_pattern(word):
    with pytest.raises(rh.PokerError, match="did you mean 'random'"):
        rh.combos(word)


@pytest.mark.parametrize("text", ["AA$ds", "AA:ds", "AAxx", "AA:xx", "AdAs", "sshh"])
def test_a_range_that_says_what_it_means_has_no_caution(text):
    notes = rh.equity([text, "random"], "omaha", samples=10).notes
    assert all(note.endswith("in a full deck.") for note in notes)


@pytest.mark.parametrize(
    "game", ["seven-card-stud", "razz", "chicago", "low-hole-wild", "follow-the-queen", "baseball"]
)
@pytest.mark.parametrize("last", ["(3s)", "(??)"])
def test_a_range_for_the_first_down_cards_may_have_the_last_one_beside_it(game, last):
    rival, down = "(Qh Jd) 5c 5d Js 9h (5s)", ["AsAh", "Kh2c", "Tc6c"]
    rest = f"7c 8c 9d 2s {last}"
    each = [rh.equity([f"({cards}) {rest}", rival], game).equity[0] for cards in down]
    ranged = f"({','.join(down)}) {rest}"
    assert rh.equity([ranged, rival], game).equity[0] == pytest.approx(sum(each) / 3)
    assert sorted(rh.equity_by_hand(ranged, rival, game).equity) == pytest.approx(sorted(each))
    assert rh.equity_many([ranged, [rival]], game).equity[0, 0] == pytest.approx(sum(each) / 3)
    any_two = rh.equity([f"(?? ??) {rest}", rival], game).equity
    assert rh.equity([f"(random) {rest}", rival], game).equity == any_two
