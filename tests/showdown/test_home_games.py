"""What only the one-deal showdown has in the home games: money, runs, the rake, and refusals of what was typed."""

import pickle
import random
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from math import floor

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rankhands as rh
from tests import reference
from tests.showdown import brute
from tests.showdown.deals import NICKEL, load, random_deal, random_modifiers, take

BOARD = "Ks 9h 4d 2c 7d"
TWO = {"ann": "Kc Kd", "bob": "Ah 8c"}
STUD = {"ann": "(Ac Ad 2h) Qs 9c 4d Jh", "bob": "(7c 7d 3s) 7h 5c 8d Kh"}


def chips(result):
    return [int(amount / NICKEL) for amount in (*result.payouts.values(), result.carry)]


def from_text(tmp_path, text):
    (tmp_path / "ours.toml").write_text(text)
    return rh.game(tmp_path / "ours.toml")


@pytest.mark.parametrize(("pot", "awards"), [(5, [2, 1, 1, 1]), (6, [2, 1, 2, 1]), (7, [2, 2, 2, 1])])
def test_odd_chips_go_board_by_board_and_then_high_before_low(pot, awards):
    hands = {"a": "Kc Kd Th Ts", "b": "Ac 2d Jh Js", "c": "Qc Qd 9h 9s", "d": "3h 4s Jc Td"}
    board = "3c 4d 8h Ks 7c / Ad 2h 7s Qs 8c"
    result = rh.showdown("omaha-hi-lo+double-board", hands, board, carry=pot * NICKEL, odd_chip="left")
    assert [(award.player, award.amount / NICKEL) for award in result.pots[0].awards] == [
        *zip("abcd", awards, strict=True)
    ]


def test_the_odd_chip_goes_to_high_even_where_low_is_written_first(tmp_path):
    game = from_text(
        tmp_path, 'deal = "ddddd |"\nodd-chip = "left"\npart = [{ranking = "ace-to-five"}, {name = "top"}]'
    )
    assert chips(rh.showdown(game, {"low": "Ac 2d 3h 4s 6c", "high": "Kc Kd Kh 9s 8c"}, carry="0.15")) == [1, 2, 0]


def test_parts_have_weights_and_one_that_nobody_claims_may_be_carried(tmp_path):
    parts = '[{shares = 3}, {ranking = "eight-or-better", unclaimed = "carry"}]'
    game = from_text(tmp_path, f'deal = "ddddd |"\npart = {parts}')
    high = {"ann": "Kc Kd Kh 9s 8c"}
    assert chips(rh.showdown(game, high | {"bob": "Ac 2d 3h 4s 6c"}, carry="0.40")) == [6, 2, 0]
    for odd_chip in ("carry", "left"):
        result = rh.showdown(game, high | {"bob": "Ac 2d 3h 4s 9c"}, carry="0.45", odd_chip=odd_chip)
        assert (chips(result), result.shares["ann"]) == ([6, 0, 3], Fraction(3, 4))
        assert "nobody has a low, so that much is carried" in str(result)


def test_when_the_main_pot_stays_so_do_the_side_pots_but_not_an_uncalled_bet():
    hands = {"ann": "Ac Ad Kh Ks Qc", "bob": "2c 3d 4h 6s 9h", "cy": "2d 3h 4s 6c Th"}
    result = rh.showdown(load("trips-to-win"), hands, bets={"ann": "0.10", "bob": "0.50", "cy": "0.75"})
    assert (chips(result), result.winners, len(result.pots)) == ([0, 0, 5, 22], [], 1)


def test_a_side_pot_may_stay_alone():
    hands = {"ann": "Ac Ad Ah Ks Qc", "bob": "2c 3d 4h 6s 9h", "cy": "2d 3h 4s 6c Th"}
    result = rh.showdown(load("trips-to-win"), hands, bets={"ann": "0.10", "bob": "0.50", "cy": "0.50"})
    assert chips(result) == [6, 0, 0, 16]
    assert result.pots[1].notes == ("nobody has three of a kind or better, so the pot stays",)


def test_the_last_player_in_needs_no_qualifier():
    result = rh.showdown(load("black-mariah"), {"ann": None}, bets={"ann": "0.10", "bob": "0.10"}, folded=["bob"])
    assert chips(result) == [4, 0, 0]


def test_both_is_judged_pot_by_pot():
    hands = {"ann": "2d 3d 4h 5s 6h 8h Kh", "bob": "Kc Kd Qh Jh 3s 9h 9d", "cy": "Ac 2c 4c 5d 7c Jc Qd"}
    bets, declared = {"ann": "0.50", "bob": "0.50", "cy": "0.10"}, {"ann": "both", "bob": "high", "cy": "high"}
    assert chips(rh.showdown("stud-hi-lo+declare", hands, bets=bets, declared=declared)) == [16, 0, 6, 0]


def test_in_guts_the_losers_match_and_with_nobody_in_the_pot_stays():
    hands = {"ann": "Ac Ad", "bob": "Kc Qd", "cy": "2c 3d"}
    result = rh.showdown(load("guts"), hands, folded=["cy"], carry="0.15")
    assert (chips(result), result.matches) == ([3, 0, 0, 0], {"bob": Decimal("0.15")})
    assert rh.showdown(load("guts"), hands, folded=["bob", "cy"], carry="0.15").matches == {}
    assert chips(rh.showdown(load("guts"), hands, folded=list(hands), carry="0.15")) == [0, 0, 0, 3]


def test_the_size_of_the_hands_says_which_round_it_is():
    game = load("three-five-seven")
    assert rh.showdown(game, {"ann": "3c 5d 9h", "bob": "8c 8d 2h"}).winners == ["ann"]
    assert rh.showdown(game, {"ann": "3c 3d 9h Jc Kd", "bob": "8c 5d 2h Qs 7c"}).winners == ["bob"]
    with pytest.raises(rh.CardError, match=r"ann has 4 cards, but .* compares hands of 3, 5 or 7"):
        rh.showdown(game, {"ann": "3c 3d 9h Jc", "bob": "8c 5d 2h Qs"})


def test_hands_that_could_be_of_two_rounds_are_of_the_last(tmp_path):
    game = from_text(tmp_path, 'deal = "dd / (in or out) / (show 1) |"\nranking-by-round = "high / ace-to-five"')
    hands = {"ann": "Kc Kd", "bob": "2c 3d"}
    assert (rh.showdown(game, hands).winners, rh.showdown(game, hands, cards=2).winners) == (["bob"], ["ann"])


def test_a_folded_players_up_card_may_follow_the_queen():
    hands = {"ann": STUD["ann"], "cy": "(?? ??) Ah", "bob": STUD["bob"]}
    result = rh.showdown(load("follow-the-queen"), hands, folded=["cy"])
    assert (result.winners, result.pots[0].notes) == (["ann"], ("aces follow the queens, and are wild",))


@pytest.mark.parametrize("again", ["Ks 9h 4d As Ad", "As Ad"])
def test_a_later_run_is_given_whole_or_as_its_new_cards(again):
    result = rh.showdown("holdem", {"ann": "Kc Qd", "bob": "Ah 8c"}, f"{BOARD} / {again}", carry="0.25", runs=2)
    assert chips(result) == [2, 2, 1]
    assert [(award.part, award.player) for award in result.pots[0].awards] == [
        ("run 1 high", "ann"),
        ("run 2 high", "bob"),
    ]
    assert result.hands["bob"]["run 2 high"].startswith("three aces")


@pytest.mark.parametrize("name", [name for name, rules in brute.GAMES.items() if rules.board == 5])
def test_each_run_is_a_whole_showdown_for_an_equal_share(name):
    rng = random.Random(name)
    for _ in range(4):
        modifiers = random_modifiers(rng, name)
        deal = replace(random_deal(rng, name, modifiers), folded=[])
        deal.hands = dict(list(deal.hands.items())[:3])
        rules, used = deal.rules, {*deal.board, *(card for down, _ in deal.hands.values() for card in down)}
        deck = [card for card in reference.deck(rules.ranking, deal.jokers) if card not in used]
        if 52 in deal.board or 53 in deal.board:  # A joker in the place of a joker would be read as the same card.
            deck = [card for card in deck if card not in reference.JOKERS]
        rng.shuffle(deck)
        first = brute.boards_in(rules, deal.board)
        runs = [deal.board, *([card for each in first for card in each[:3] + take(deck, 2)] for _ in range(2))]
        expected = Counter()
        for board in runs:
            claimed = {player: brute.claims(rules, deal.hands, board, player) for player in deal.hands}
            expected.update(brute.shares(brute.halves(rules, claimed, list(deal.hands))))
        result = rh.showdown(
            load(deal.spec, runs=3, jokers=deal.jokers, odd_chip="carry"),
            {player: reference.text(down) for player, (down, _) in deal.hands.items()},
            " / ".join(brute.board_text(rules, board) for board in runs),
            carry=101 * NICKEL,
        )
        assert result.shares == {player: Fraction(expected[player], 3) for player in deal.hands}, (deal, runs)
        assert chips(result)[:-1] == [floor(101 * share) for share in result.shares.values()]
        assert sum(award.amount for award in result.pots[0].awards) + result.carry == 101 * NICKEL


def test_each_pot_pays_the_rake_in_proportion_and_an_uncalled_bet_pays_none():
    hands, bets = TWO | {"cy": "9c 8d"}, {"ann": "1.00", "bob": "6.00", "cy": "4.00"}
    result = rh.showdown("holdem", hands, BOARD, bets, rake="0.50")
    assert (chips(result), result.rake) == ([56, 40, 114, 0], Decimal("0.50"))
    assert result.as_dict()["rake"] == "0.50"
    assert str(result).startswith("the rake is 0.50\nmain pot, 2.80")
    assert pickle.loads(pickle.dumps(result)).rake == result.rake


@given(st.sampled_from(list(brute.GAMES)), st.integers(0, 2**32), st.integers(0, 40))
def test_the_rake_creates_and_loses_no_chip(name, seed, rake):
    rng = random.Random(seed)
    deal = random_deal(rng, name, random_modifiers(rng, name), speaks=True)
    unraked, total = deal.showdown(), (sum(deal.bets.values()) + deal.carry) * NICKEL
    if rake * NICKEL > total - sum(unraked.returned.values()):
        with pytest.raises(rh.PokerError, match="but the pots hold only"):
            deal.showdown(rake=rake * NICKEL)
        return
    result = deal.showdown(rake=rake * NICKEL)
    assert sum(result.payouts.values()) + result.carry + result.rake == total
    assert (result.rake, result.shares, result.returned) == (rake * NICKEL, unraked.shares, unraked.returned)
    assert min(*result.payouts.values(), result.carry) >= 0


@pytest.mark.parametrize(
    ("spec", "hands", "given", "message"),
    [
        ("holdem+double-board", TWO, {"board": BOARD}, "there is one board, but .* has 2: part them with /"),
        ("holdem+double-board", TWO, {"board": f"{BOARD} / As Ad 3c"}, "board 2 has 3 cards"),
        ("holdem+double-board", TWO, {"board": f"{BOARD} / As Ad 3c 3d Ks"}, "both board 1 and board 2"),
        ("holdem+double-board", TWO, {"board": [0, 1, 2]}, "do not make 2 boards"),
        ("holdem", TWO, {"board": f"{BOARD} / As Ad"}, "the options boards and runs"),
        ("holdem+runs=2", TWO, {"board": f"{BOARD} / As Ad / 3c 3d"}, "there are 3 boards"),
        ("holdem+runs=2", TWO, {"board": f"{BOARD} / As Ad 3c"}, "does not start from a street"),
        ("holdem+runs=2", TWO, {"board": f"{BOARD} / {BOARD}"}, "does not start from a street"),
        ("holdem+runs=2", TWO, {"board": f"{BOARD} / As Ad 3c 3d 5s 6s"}, "does not start from a street"),
        ("holdem+runs=2", TWO, {"board": f"{BOARD} / As 7d"}, "7d is repeated"),
        ("holdem+runs=3", TWO, {"board": f"{BOARD} / As Ad / 3c"}, "different streets"),
        ("holdem", TWO, {"board": BOARD, "rake": "-1"}, "the rake"),
        ("holdem", TWO, {"board": BOARD, "follows": "7"}, "follows has no meaning in holdem"),
        ("holdem", TWO, {"board": BOARD, "declared": {"ann": "high"}}, "nobody declares"),
        ("pineapple", TWO | {"ann": "Kc Kd 3s"}, {"board": BOARD}, "ann has 3 cards.*after the discards"),
        ("baseball", STUD | {"bob": "(7c 7d 3s 2c) 7h 5c 8d Kh"}, {}, "bob has 8 cards.*only an up card"),
        ("baseball", STUD | {"bob": "(7c 7d 3s 4c) 7h 5c 8d Kh"}, {}, "bob has 8 cards.*only an up card"),
        ("follow-the-queen", STUD, {"follows": "11"}, "must be a rank"),
        ("follow-the-queen", STUD | {"bob": "7c 7d 3s 7h 5c 8d Kh"}, {}, "which of bob's cards are down"),
        ("follow-the-queen", STUD | {"cy": "(?? ??) ??"}, {"folded": ["cy"]}, "cy has an unknown up card"),
        ("short-deck+follow-the-queen", TWO, {"board": "Ks 9h 6d Tc 7d", "follows": 2}, "not in the deck"),
        ("rohr+follow-the-queen", {"ann": "(Ac Ad) Qs", "bob": "(7c 7d) 2h"}, {"board": "7s"}, "no place in the order"),
        ("no-peek+follow-the-queen", STUD, {}, "say which rank follows"),
        ("stud-hi-lo+declare", STUD, {"declared": {"ann": "high"}}, "bob has not declared"),
        ("stud-hi-lo+declare", STUD, {"declared": {"ann": "high", "bob": "pig"}}, "high, low or both"),
        ("stud-hi-lo+declare", STUD, {"declared": {"anne": "high"}}, "did you mean 'ann'"),
        ("stud-hi-lo+declare", STUD, {"declared": {"ann": "low"}, "folded": ["ann"]}, "ann has folded"),
        ("stud-hi-lo+declare", STUD, {"declared": "high"}, "must map names"),
    ],
)
def test_refusals(spec, hands, given, message):
    with pytest.raises(rh.PokerError, match=message):
        rh.showdown(load(spec), hands, **given)
