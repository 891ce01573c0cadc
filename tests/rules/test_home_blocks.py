"""What a game file can say about parts, lines, steps, wilds and triggers, and what it is refused."""

import random
import re
from decimal import Decimal
from fractions import Fraction

import pytest

import rankhands as rh
from rankhands._base.ids import cards_text
from rankhands._cards import read_cards
from rankhands._hands import RANKINGS
from rankhands._rules import FollowedWilds, Holding, at_cards, last_hand, rules_of
from rankhands._rules.qualifiers import need_of
from rankhands._rules.sentences import rules

LOW = {"ranking": "ace-to-five"}


def ids(text):
    return read_cards(text).ids


@pytest.mark.parametrize(
    ("key", "typed", "held"),
    [
        ("deal", "ddd (Discard One)|bbb|", "ddd / (discard 1) | bbb |"),
        (
            "deal",
            "ddd(pass 2 left)(pass 1 right)(draw)(buy 50c)b|",
            "ddd / (pass 2) / (pass 1 right) / x / (buy 0.50) / b |",
        ),
        ("lines", [[1, 2], [2, 3]], "1 2 / 2 3"),
        ("lines", [1, 2], "1 2"),
        ("lines", {"top": [1, 2], "far side": "3-4-5"}, "top: 1 2 / far side: 3 4 5"),
        ("use", "Exactly 2", "2+3"),
        ("use", "at_most 1", "at most 1"),
        ("hand-to-win", "Jacks or better", "pair of jacks"),
        ("hand-to-win", "a pair of 10s", "pair of tens"),
        ("hand-to-win", "trips", "three of a kind"),
    ],
)
def test_a_value_is_held_in_one_form(key, typed, held):
    assert getattr(rh.game("holdem", **{key: typed}), key.replace("-", "_")) == held


@pytest.mark.parametrize("typed", ["3 / 9: 50c", {"3": "pot", "9": "0.50"}, ["3: Pot", "9:$0.50"]])
def test_prices_are_held_in_one_form(typed):
    assert rh.game("razz", pay_or_fold=typed).pay_or_fold == "3: pot / 9: 0.50"


@pytest.mark.parametrize(
    ("spec", "options", "reason"),
    [
        ("holdem", {"deal": "dd | (juggle 2) |"}, r"step 'juggle 2': write \(discard 1\)"),
        ("holdem", {"deal": "dd | (pass 0) |"}, "from 1 to 26"),
        ("holdem", {"deal": "dd | (pass 1 |"}, r"has '\('"),
        ("holdem", {"deal": "du | (pass 2) |"}, "needs 2 down, and a player has only 1"),
        ("holdem", {"deal": "dd | (discard 2) / b |"}, "no cards"),
        ("holdem", {"deal": "d / (show 1) | x |"}, "no down card is left"),
        ("holdem", {"deal": "df | (discard 1) | (buy 1) |"}, "no down or up card"),
        ("holdem", {"deal": "d" + "|x" * 100}, "101 streets"),
        ("kenosha", {"deal": "dd | (pass 1) |"}, "the kenosha mechanism deals"),
        ("holdem", {"lines": "1 2 6"}, "goes past the 5 shared cards"),
        ("holdem", {"lines": "1 1 2"}, "give each once"),
        ("holdem", {"lines": " / ".join(f"1 {place}" for place in range(2, 19))}, "17 lines"),
        ("omaha", {"lines": "1 2 / 3 4 5"}, "3 shared cards in every line"),
        ("punjab-5", {"lines": "1 2"}, "depends on the number of players"),
        ("razz+double-board", {}, "it is for games with shared cards"),
        ("five-card-draw+follow-the-queen", {}, "it is for games with up or shared cards"),
        ("holdem+roll-your-own", {}, "where up cards are dealt"),
        ("no-peek+low-hole-wild", {}, "keep a down card"),
        ("badugi+little-ones", {}, "no meaning in badugi"),
        ("chicago+declare", {}, "it is for high-low games"),
        ("holdem+declare", {"part": [{}, {"name": "b", "use": "own"}]}, "one high hand and one low hand"),
        ("holdem+bug", {"jokers": 2}, "two jokers"),
        ("holdem", {"wild_shared_card": 6}, "only 5 are shared"),
        ("holdem", {"hand_to_open": "pair"}, "a blind or a bring-in"),
        ("blind-mans-bluff", {"hand_to_open": "ace high"}, "cannot see their own cards"),
        ("razz", {"hand_to_open": "pair of jacks"}, "ranked ace-to-five"),
        ("holdem", {"hand_to_win": "eight low"}, "ranked high"),
        ("holdem", {"hand_to_win": "a good hand"}, "must be a hand, such as"),
        ("rohr", {"hand_to_win": "pair"}, "last pot cannot stay"),
        ("rohr", {"card_to_win": "spades"}, "last pot cannot stay"),
        ("short-deck", {"card_to_win": "2s"}, "not in the deck"),
        ("holdem", {"extra_card": "4"}, "games with up cards"),
        ("razz", {"pay_or_fold": ": 1"}, "names no cards"),
        ("holdem", {"wild_by_round": "3 / 5"}, r"games with \(in or out\)"),
        ("cowboy", {"deal": "d / (in or out) / d |", "wild_by_round": "3/5/7"}, "3 values, but there are 2 rounds"),
        ("cowboy", {"deal": "d / (in or out) / d |", "cards": 3}, "its rounds have 1, 2"),
        ("cowboy+hi-lo", {"deal": "dd / (in or out)"}, "where pots are matched"),
        ("holdem", {"part": [{}] * 9}, "9 parts, and the most is 8"),
        ("holdem", {"part": [{}, {}]}, "two parts are called 'high'"),
        ("holdem", {"part": [{"wild": "3"}]}, "part 1: unknown key 'wild'.*above the first"),
        ("holdem", {"part": [{"ranking": "high-card"}]}, "first part must be won by a hand"),
        ("holdem", {"part": [{"needs": "flush"}]}, "no others to go to"),
        ("holdem", {"part": [{}, {"board": 2}]}, "part 2 is on board 2"),
        ("holdem", {"part": [{"lines": "top"}]}, "does not name"),
        ("holdem", {"part": [{"ranking": "short-deck"}]}, "with a whole deck"),
        ("holdem+double-board", {"part": [{"board": 1}]}, "no part is played on board 2"),
        ("holdem", {"boards": 4, "part": [{"name": name} for name in "abcd"]}, "16 parts"),
        ("chicago", {"part": [{}, LOW]}, "set it to none"),
    ],
)
def test_is_refused_with_the_reason(spec, options, reason):
    with pytest.raises(rh.PokerError, match=reason):
        rh.game(spec, **options)


@pytest.mark.parametrize(
    ("spec", "options", "seats"),
    [
        ("holdem", {"boards": 4}, 16),
        ("no-peek", {"extra_card": "4"}, 6),
        ("seven-card-stud", {"deal": "ddu | u | u | u | d | (buy) |"}, 7),
        ("cowboy", {"deal": "ddddddd / (discard 5) |"}, 7),
    ],
)
def test_the_deck_limits_the_seats(spec, options, seats):
    assert rh.game(spec, **options).max_seats == seats


@pytest.mark.parametrize(
    ("ranking", "need", "worst_that_does", "best_that_does_not"),
    [
        ("high", "ace high", "Ac", "Kc Qd Jh Ts 8c"),
        ("high", "pair of nines", "9c 9d", "8c 8d Ah Ks Qc"),
        ("high", "kings up", "Kc Kd 2h 2s", "Qc Qd Jh Js Ac"),
        ("high", "three of a kind", "2c 2d 2h", "Ac Ad Kh Ks Qc"),
        ("high", "four tens", "Tc Td Th Ts", "9c 9d 9h 9s Ac"),
        ("high", "flush", "7c 5c 4c 3c 2c", "Ac Kd Qh Js Tc"),
        ("short-deck", "flush", "Jc 9c 8c 7c 6c", "Ac Ad Ah Ks Kc"),
        ("ace-to-five", "nine low", "9c 8d 7h 6s 5c", "Tc 4d 3h 2s Ac"),
        ("ace-to-five", "king low", "Kc Qd Jh Ts 9c", "Ac Ad 2h 3s 4c"),
        ("deuce-to-seven", "nine low", "9c 8d 7h 6s 4c", "Tc 5d 4h 3s 2c"),
        ("house-low", "king low", "Kc Qd Jh Ts 8c", "Ac 5d 4h 3s 2c"),
        ("eight-or-better", "seven low", "7c 6d 5h 4s 3c", "8c 4d 3h 2s Ac"),
        ("badugi", "badugi", "Kc Qd Jh Ts", "3c 2d Ah As"),
        ("badugi", "nine low", "9c 8d 7h 6s", "Tc 3d 2h As"),
    ],
)
def test_a_needed_hand_parts_the_scores_in_just_the_right_place(ranking, need, worst_that_does, best_that_does_not):
    least = need_of(need, RANKINGS[ranking]).score
    assert rh.score(best_that_does_not, ranking) < least <= rh.score(worst_that_does, ranking)


@pytest.mark.parametrize(
    ("unclaimed", "claimed", "portions"),
    [
        ("others", (0, 2), {0: "2/3", 2: "1/3"}),
        ("others", (), {0: "1"}),
        ("carry", (0, 2), {0: "1/2", 2: "1/4"}),
        ("carry", (0,), {0: "2/3"}),
        ("deal-again", (0, 2), {}),
        ("deal-again", (1,), {1: "1"}),
    ],
)
def test_where_a_part_goes_that_nobody_claims(unclaimed, claimed, portions):
    parts = [{"shares": 2, "needs": "pair"}, {**LOW, "unclaimed": unclaimed}, {"ranking": "high-card"}]
    compiled = rules_of(rh.game("holdem", part=parts))
    paid = compiled.paid(claimed)
    assert dict(zip(paid, compiled.portions(paid), strict=True)) == {n: Fraction(p) for n, p in portions.items()}


def test_each_board_falls_back_on_its_own_first_part():
    compiled = rules_of(rh.game("holdem+double-board", part=[{"needs": "flush"}, {"ranking": "eight-or-better"}]))
    assert compiled.paid(()) == (0, 2)


def test_shared_cards_are_in_as_few_piles_as_the_lines_allow():
    assert [pile.places for pile in rules_of(rh.game("holdem")).piles] == [()]
    compiled = rules_of(rh.game("holdem", lines="1 5 3 / 4 5 2"))
    assert [pile.places for pile in compiled.piles] == [(0, 2), (1, 3), (4,)]
    assert [compiled.piles_in(recipe[0].sources[-1]) for recipe in compiled.contests[0].recipes] == [(0, 2), (1, 2)]


@pytest.mark.parametrize(
    ("face_up", "rank"),
    [("7d 2c", None), ("Qs 7d 2c", 5), ("Qs 7d Qh", None), ("Qs Qh 2c 7d", 0), ("Qs 7d Qh Ac", 12), ("Qs Jk 2c", None)],
)
def test_the_rank_that_follows_the_queen(face_up, rank):
    assert rules_of(rh.game("razz+follow-the-queen")).has(FollowedWilds).followed(ids(face_up)) == rank


def test_cards_come_face_up_round_the_table_and_board_by_board():
    sizes = rules_of(rh.game("cowboy", deal="dfu | bb | u |", boards=2)).sizes
    holdings = [Holding((), ids(text)) for text in ("Ac 2c 8c", "Ad 2d", "Ah 2h 8h")]
    order = sizes.face_up_order(holdings, {"board": ids("3c 4c"), "board 2": ids("5c 6c")})
    assert cards_text(order) == "2c 2d 2h 3c 4c 5c 6c 8c 8h"


def test_each_round_has_its_own_wilds_and_the_last_hand_needs_nothing():
    game = rh.game("cowboy", deal="ddd / (in or out) / dd / (in or out)", wild_by_round=[3, 5], hand_to_win="pair")
    assert [rules_of(each).wild_labels for each in (at_cards(game, 3), at_cards(game, 5), game)] == [
        ("threes",),
        ("fives",),
        ("fives",),
    ]
    last = rules_of(last_hand(game))
    assert [type(step).__name__ for step in last.steps] == ["Post", "DealCards", "DealCards", "PayPots"]
    assert (last.wild_labels, last.losers_match, last.contests[0].qualifier) == (("fives",), False, 0)


def test_every_option_that_changes_the_blocks_changes_the_words():
    from tests.rules.test_random_files import KEYS

    rng = random.Random(0)
    for base in ("dddu | bbb | x | bb |", "ddd / (in or out) / du |"):
        plain = rh.game("cowboy", deal=base)
        for key, choices in KEYS.items():
            try:
                game = rh.game(plain, **{key: rng.choice(choices)})
            except rh.PokerError:
                continue
            assert rules_of(game) == rules_of(plain) or rules(game) != rules(plain), key


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        ("3", "three"),
        ("3,9,K", "three, nine or king"),
        ("red", "diamond or heart"),
        ("4,Qs", "four or queen of spades"),
    ],
)
def test_cards_are_named_in_words(cards, words):
    assert f"An up {words} costs 0.50, or a fold." in rules(rh.game("razz", pay_or_fold=f"{cards}: 0.50"))["play"]


@pytest.mark.parametrize(
    ("game", "sentence", "label"),
    [
        ("baseball", "Threes and nines.", "threes and nines"),
        ("holdem+wild=K+jokers=1", "Kings, and a joker.", "kings; jokers"),
        ("holdem+deuces-wild+wild=Kh", "Deuces and the king of hearts.", "deuces and the king of hearts"),
        ("holdem+wild=one-eyed-jacks", "One-eyed-jacks.", "one-eyed-jacks"),
        ("holdem+follow-the=7", "Every seven,", "sevens and the rank that follows"),
    ],
)
def test_wilds_are_said_as_a_player_would(game, sentence, label):
    assert rules(rh.game(game))["wild"].startswith(sentence)
    assert rh.Table(["ann", "bob"], seed=1).deal(game, deck="2c 5c 6c 8c Tc Jc").view("ann").wild == label


def test_each_round_says_its_wilds_in_words():
    game = rh.game("guts", deal="ddd / (in or out) / dd / (in or out)", wild_by_round="none / 5")
    assert rules(game)["wild"] == "In each round in turn: none; fives."


@pytest.mark.parametrize(
    ("needs", "fewest"),
    [("pair", "Ac Ad"), ("kings up", "Ac Ad Ah"), ("flush", "Ac Ad Ah As"), ("straight flush", "Ac Kc Qc Jc Tc")],
)
def test_a_hand_that_nobody_can_make_is_pointed_out(needs, fewest):
    cards = len(fewest.split())
    enough, too_few = (rh.game("cowboy", deal=f"{'d' * size} |", hand_to_win=needs) for size in (cards, cards - 1))
    assert rh.showdown(enough, {"ann": fewest, "bob": "2d 3h 4s 7d 8d"[: 3 * cards]}).winners == ["ann"]
    assert "nobody can ever" not in rules(enough)["wins"]
    assert "nobody can ever" in rules(too_few)["wins"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"deal": "ddd, discard 1 | bbb |"}, "'discard' outside a pair of parentheses"),
        ({"deal": "ddddd | draw |"}, "write (draw), "),
        ({"deal": "ddddd | (declare)"}, "set declare = true"),
        ({"use": "at least 1"}, "can only say exactly how many"),
        ({"use": "3+2"}, "needs 3 own and 2 shared cards, but there are 2 and 5"),
        ({"part": [{"shares": Decimal("0.5")}]}, "shares is 0.5, but"),
    ],
)
def test_a_newcomers_slip_is_refused_with_what_to_write(options, words):
    with pytest.raises(rh.PokerError, match=re.escape(words)):
        rh.game("holdem", **options)


def test_the_words_of_the_rules_page_are_read_in_a_file():
    assert rh.game("draw", deal="ddddd | (turn up 1) / (turn one up) |").deal == "ddddd | (show 1) / (show 1) |"
    assert rh.game("stud", pay_or_fold="3: match the pot").pay_or_fold == "3: pot"


def test_a_buy_that_chips_cannot_pay_is_named():
    with pytest.raises(rh.PokerError, match=r"^the price of a buy is 0\.03, which"):
        rh.Table(["ann", "bob"]).deal("draw", deal="ddddd | (buy 0.03) |")
