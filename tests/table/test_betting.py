"""Blinds, the three kinds of betting, all-ins and side pots."""

import pytest

from tests.table.scripts import check_down, kinds, legal, play, refused, sees, stacks, start, told

HANDS = ["Ac Ad", "Kc Kd", "Qc Qd"]
BOARD = "2s 7h 9s 3h Js"


def holdem(stacks=None, players=3, **options):
    return start("holdem", [*HANDS, "5c 4d"][:players], BOARD, stacks, **options)


def test_the_blinds_and_the_big_blinds_option():
    table, deal = holdem()
    assert stacks(table) == "4.95 4.90 5.00"
    play(deal, "cy call, ann call")
    assert legal(deal) == "check, raise 0.15 to 5.00, all-in (4.90)"
    play(deal, "bob check, ann check")


@pytest.mark.parametrize(
    ("rule", "posted", "script"),
    [
        ("dealer-small", "4.90 4.95", "bob call, ann check, ann check"),
        ("dealer-big", "4.95 4.90", "ann call, bob check, ann check"),
    ],
)
def test_heads_up_blinds(rule, posted, script):
    table, deal = holdem(players=2, heads_up_blinds=rule)
    assert stacks(table) == posted
    play(deal, script)


def test_any_raise_goes_and_reopens_the_action():
    _, deal = holdem()
    play(deal, "cy raise 2.00, ann raise 2.05, bob call, cy raise 2.10")


def test_nobody_folds_with_nothing_to_call_or_checks_a_bet():
    _, deal = holdem()
    refused(deal, "check", "there is a bet to call")
    play(deal, "cy call, ann call")
    refused(deal, "fold", "nobody folds with nothing to call")


def test_the_last_player_takes_everything_unseen_and_an_uncalled_bet_goes_back():
    table, deal = holdem(mutany=True)
    play(deal, "cy raise 1.50, ann fold, bob fold")
    assert (stacks(table), sees(deal, "ann", "cy")) == ("4.95 4.90 5.15", "?? ??")
    assert told(deal, "return") == ["1.40 was not called, and goes back to cy"]


def test_each_all_in_closes_a_pot_and_hands_are_turned_up_before_the_board():
    table, deal = holdem("1.00 2.00 5.00")
    play(deal, "cy all-in, ann all-in, bob call")
    assert stacks(table) == "3.00 2.00 3.00"
    assert [event.kind for event in deal.events if event.kind in ("show", "board")] == ["show"] * 3 + ["board"] * 3


def test_an_all_in_hand_stays_down_while_others_bet():
    _, deal = holdem("1.00 5.00 5.00")
    play(deal, "cy raise 1.00, ann call, bob call, bob check")
    assert sees(deal, "cy", "ann") == "?? ??"


def test_a_short_blind_is_all_in_and_the_price_is_what_was_posted():
    table, deal = holdem("5.00 0.05 5.00")
    assert legal(deal).startswith("fold, call (0.05)")
    play(deal, "cy fold")
    assert stacks(table) == "5.05 0.00 5.00"


def test_a_deal_can_be_over_before_anyone_acts():
    table, deal = start("cowboy", ["Ac", "Kc"], stacks="0.05 5.00")
    assert (deal.over, deal.to_act, stacks(table), table.dealer) == (True, None, "0.10 4.95", "ann")


def test_min_raise():
    _, deal = holdem(min_raise=True)
    refused(deal, "raise 0.15", "too little")
    play(deal, "cy raise 0.50")
    assert "raise 0.90 to 5.00" in legal(deal)
    play(deal, "ann call, bob call")
    assert "bet 0.10 to 4.50" in legal(deal)


@pytest.mark.parametrize(
    ("min_raise", "open_to_cy"), [(True, {"fold", "call"}), (False, {"fold", "call", "raise", "all-in"})]
)
def test_a_short_all_in_reopens_nothing_under_min_raise(min_raise, open_to_cy):
    _, deal = holdem("1.20 5.00 5.00", min_raise=min_raise)
    play(deal, "cy raise 1.00, ann all-in")
    assert "raise" in kinds(deal)
    play(deal, "bob call")
    assert kinds(deal) == open_to_cy


def test_short_all_ins_that_add_up_to_a_raise_reopen_the_action():
    _, deal = holdem("1.90 5.00 5.00 1.50", players=4, min_raise=True)
    play(deal, "cy raise 1.00, di all-in, ann all-in, bob call")
    assert "raise 2.80 to 5.00" in legal(deal)


def test_pot_limit():
    _, deal = holdem(betting="pot-limit")
    assert legal(deal) == "fold, call (0.10), raise 0.15 to 0.35"
    refused(deal, "all-in")
    play(deal, "cy raise 0.35")
    refused(deal, "raise 1.20", "too much")
    play(deal, "ann raise 1.15, bob fold, cy call")
    assert legal(deal) == "check, bet 0.05 to 2.40"


def test_limit_has_four_bets_a_round_and_a_big_bet_from_the_turn():
    _, deal = holdem(betting="limit", blinds="0.10/0.25")
    play(deal, "cy raise 0.50, ann raise, bob raise 1.00")
    assert legal(deal) == "fold, call (0.50)"
    play(deal, "cy call, ann call")
    refused(deal, "bet 0.50", "too much")
    play(deal, "ann bet 0.25, bob raise, cy raise, ann raise 1.00")
    assert kinds(deal) == {"fold", "call"}
    play(deal, "bob call, cy call")
    assert legal(deal) == "check, bet 0.50"


def test_a_straddle_acts_last_and_sets_the_least_raise():
    _, deal = holdem(players=4, straddles="0.20", min_raise=True)
    assert "raise 0.40 to" in legal(deal)
    play(deal, "di call, ann call, bob call, cy check, ann check")


def test_a_button_that_posts_the_only_blind():
    table, deal = holdem(blinds="none", ante="0.05", button_blind="0.10")
    assert stacks(table) == "4.95 4.95 4.85"
    play(deal, "ann call, bob call, cy check, ann check")


def test_a_big_blind_ante_is_dead_money():
    table, deal = holdem("0.50 5.00 5.00", big_blind_ante="0.10")
    play(deal, "cy fold, ann all-in, bob call")
    assert stacks(table) == "1.10 4.40 5.00"


@pytest.mark.parametrize(("trimming", "result"), [(True, "0.30 5.05 4.75"), (False, "0.60 4.75 4.75")])
def test_a_player_short_of_the_ante(trimming, result):
    table, deal = start("cowboy", ["Ac", "Kc", "Qc"], stacks="0.10 5 5", ante="0.25", ante_trimming=trimming)
    check_down(deal)
    assert stacks(table) == result


@pytest.mark.parametrize(("game", "up", "payer"), [("seven-card-stud", "2d Ac 2c", "cy"), ("razz", "Kh Ks Ac", "bob")])
def test_the_worst_card_brings_it_in(game, up, payer):
    hands = [f"{down} {card}" for down, card in zip(["3c 4c", "3d 4d", "3h 4h"], up.split(), strict=True)]
    _, deal = start(game, hands, bring_in="0.10", betting="limit")
    assert (deal.to_act, legal(deal)) == (payer, "bring-in (0.10), bet 0.25")
    deal.act("bring-in")
    assert legal(deal) == "fold, call (0.10), raise 0.25"
    deal.act("call")
    deal.act("call")
    assert len(deal.view(None).up["ann"]) == 2


def test_the_bring_in_may_raise_a_completion():
    hands = ["3c 4c 2c", "3d 4d Ad", "3h 4h Kh"]
    _, deal = start("seven-card-stud", hands, bring_in="0.10", betting="limit", min_raise=True)
    play(deal, "ann bring-in, bob raise 0.25, cy call, ann raise 0.50")
