"""Scripted deals of the common home games: cards that move, choices made at once, triggers and pots that stay."""

import pickle

import pytest

import rankhands as rh
from tests.showdown.deals import load as game
from tests.table.scripts import NAMES, check_down, legal, play, refused, round_the_table, sees, stacks, start, told

SEVENS = ["As Ks Qs Js 2c 3c 4c", "Ah Kh Qh Jh Ts 3d 4d", "9c 8c 7d 6d 5s 5h Th"]


def hands_in_turn(name, decks, chips="5.00 5.00 5.00", **options):
    """A table, and a deal whose hands come from these decks."""
    table = rh.Table(dict(zip(NAMES, chips.split(), strict=False)), seed=1)
    return table, table.deal(game(name, **options), shuffles=[round_the_table(*hands) for hands in decks])


def checks(deal, count):
    for _ in range(count):
        deal.act("check")


def test_pineapple_discards_exactly_one_and_an_all_in_player_too():
    table, deal = start(game("crazy-pineapple"), ["As Ad Ac", "Ks Kd 2c"], "Kc 7h 8d 3s 4s", "5.00 1.00")
    play(deal, "bob all-in, ann call")
    assert legal(deal) == "discard one of As Ad Ac"
    assert sees(deal, "ann", "bob") == "?? ?? ??"
    refused(deal, "discard As Ad", "one card")
    refused(deal, "stand")
    play(deal, "ann discard Ac, bob discard 2c")
    assert stacks(table) == "4.00 2.00"
    assert told(deal, "show") == ["ann shows As Ad", "bob shows Ks Kd"]


def test_max_draw():
    _, deal = start("five-card-draw", ["As Ad 2c 3c 4d", "Ks Kd 5c 6c 7d"], max_draw=3)
    checks(deal, 2)
    assert legal(deal) == "stand, discard up to 3 of As Ad 2c 3c 4d"
    refused(deal, "discard Ad 2c 3c 4d", "1 to 3 cards")


def test_cards_are_passed_at_once_to_the_next_live_player():
    _, deal = start(game("anaconda"), SEVENS)
    play(deal, "ann bet 0.05, bob fold, cy call")
    assert legal(deal) == "pass 3 of As Ks Qs Js 2c 3c 4c"
    refused(deal, "pass", "takes 3 cards")
    refused(deal, "pass 2c 3c 3c")
    before = deal.view("cy").as_dict()
    assert str(deal.act("pass 2c 3c 4c")) == "pass 2c 3c 4c"
    after = deal.view("cy").as_dict()
    assert {key for key in before if before[key] != after[key]} == {"to_act", "legal"}
    assert after["simultaneous"]
    refused(deal, "pass 2c 5s 5h", "not one of the cards")
    play(deal, "cy pass 5s 5h Th")
    assert sees(deal, "ann", "ann") == "As Ks Qs Js 5s 5h Th"
    assert sees(deal, "ann", "cy") == "?? ?? ?? ?? 2c 3c 4c"
    assert sees(deal, "bob", "cy") == "?? ?? ?? ?? ?? ?? ??"
    assert str(deal.view(None).history[-1]) == "cy passes ?? ?? ?? to ann"
    checks(deal, 2)
    play(deal, "ann pass 5s 5h, cy pass 9c 8c")
    assert sees(deal, "ann", "cy") == "?? ?? ?? ?? ?? 5s 5h"


def test_a_bare_pass_takes_no_cards():
    _, deal = start("bid", ["As Ad 2c 3c 4d", "Ks Kd 5c 6c 7d"])
    refused(deal, "pass As", "takes nothing after it")


def test_roll_your_own_counts_from_the_dealers_left():
    _, deal = start(game("follow-the-queen+roll-your-own"), ["Qs 2c 3c", "7d 8d 9d"])
    assert (legal(deal), deal.view(None).simultaneous) == ("show one of Qs 2c 3c", True)
    play(deal, "ann show Qs")
    assert sees(deal, "bob", "ann") == "?? ?? ??"
    play(deal, "bob show 7d")
    view = deal.view(None)
    assert (view.up, view.follows, view.simultaneous) == ({"ann": ("Qs",), "bob": ("7d",)}, "7", False)
    assert view.wild == "queens and the rank that follows (now sevens)"


def test_the_card_after_a_folded_queen_is_still_wild():
    hands = ["2c 3c Qs", "7c 7h 7d", "Ac Ad As"]
    table, deal = start(game("follow-the-queen"), hands, "2d Ah 4d 9s 5s Ts Kc 2h")
    play(deal, "cy check, ann check, bob bet 0.05, cy call, ann fold")
    check_down(deal)
    assert deal.showdowns[0].winners == ["bob"]  # A straight flush beats four aces.
    assert stacks(table) == "4.95 5.15 4.90"


def test_two_up_cards_at_a_time_go_round_the_table():
    _, deal = start(rh.Game("two-up", deal="duu |", follow_the="queens"), ["2c Qs 9d", "3c 7d 8d"])
    assert (deal.view(None).face_up, deal.view(None).follows) == (("Qs", "7d", "9d", "8d"), "7")


def test_the_opener_is_not_chosen_by_a_wild_that_may_not_be_one():
    _, deal = start(game("kings-and-little-ones"), ["2c 2d 9s", "3c 3d Ts"])
    assert deal.to_act == "bob"


def test_a_shared_card_names_the_wild_rank():
    _, deal = start(game("spit-in-the-ocean"), ["As Ad 2c 3c", "Ks Kd 5c 6c"], "9h")
    assert deal.view(None).wild == "the rank of shared card 1 (now nines)"


def test_declarations_decide():
    hands = ["As Ad Ac Ah Ks", "2c 3d 4h 5s 7c", "Qs Qd Jc 9h 8s"]
    table, deal = start(game("five-card-draw+hi-lo+declare"), hands)
    checks(deal, 3)
    play(deal, "ann stand, bob stand, cy stand, ann bet 0.05, bob call, cy call")
    assert legal(deal) == "declare high, declare low, declare both"
    refused(deal, "declare", "high, low or both")
    play(deal, "ann declare both, bob LOW")
    assert not told(deal, "declare both")
    play(deal, "cy declare high")
    assert stacks(table) == "4.90 5.05 5.05"


def test_an_up_three_is_paid_for_before_the_next_card_comes():
    hands = ["Ac Ad 3s", "Kc Kd 3h", "Qc Qd 4c"]
    _, deal = start(game("baseball"), hands, "Jh", "5.00 0.25 5.00")
    assert (legal(deal), deal.view(None).up["bob"]) == ("fold, pay (0.15)", ())
    play(deal, "ann pay")
    assert legal(deal) == "fold, pay (0.20)"
    play(deal, "bob pay")
    assert sees(deal, "cy", "cy") == "Qc Qd Jh 4c"
    assert told(deal, "extra") == ["cy's 4c brings an extra card"]
    check_down(deal)
    assert len(deal.showdowns[0].pots) == 1


def test_the_deal_stops_when_a_three_leaves_one_player():
    table, deal = start(game("baseball"), ["Ac Ad 3s", "Kc Kd 3h"])
    play(deal, "ann fold")
    assert (deal.over, stacks(table), told(deal, "up")) == (True, "4.95 5.05", ["ann is dealt 3s up"])


def test_a_misdeal_takes_no_card_that_a_full_table_of_baseball_needs():
    table = rh.Table(NAMES[:6], seed=1)
    deal = table.deal(game("baseball"), deck="Ac Ad Ah As Kc Kd Kh Ks Qc Qd Qh Qs 3c")
    for _ in range(52 - 6 * 7 - 4):
        deal.misdeal("ann")
    with pytest.raises(rh.IllegalActionError, match="no card to spare"):
        deal.misdeal("ann")


def test_night_baseball_fires_as_cards_are_turned():
    _, deal = start(game("night-baseball"), ["4c Ac Ad 2c 5d 6h 7s", "3h Kc Kd 2d 5c 6s 7h"], "Jh")
    assert sees(deal, "ann", "ann") == "?? ?? ?? ?? ?? ?? ?? 4c"
    checks(deal, 2)
    assert (deal.to_act, legal(deal)) == ("bob", "fold, pay (0.10)")


def test_a_bought_card_lies_as_the_old_one_did():
    rules = rh.Game("buy", deal="du / (buy 0.50) |")
    _, deal = start(rules, ["2c 3c", "4d 5d", "6h 7h"], "As Ks", "5.00 0.30 5.00")
    assert legal(deal) == "stand, replace (0.50) one of 2c 3c"
    assert pickle.loads(pickle.dumps(deal.view("ann"))).legal == deal.view("ann").legal
    play(deal, "ann buy 3c, bob discard 4d, cy stand")
    assert (sees(deal, "cy", "ann"), sees(deal, "bob", "bob")) == ("?? As", "Ks 5d")
    assert [str(event) for event in deal.view(None).history[3:5]] == [
        "ann pays 0.50 to replace the 3c",
        "bob pays 0.25 to replace the ??",
    ]
    with pytest.raises(rh.PokerError, match="whole number"):
        rh.Table(NAMES[:2]).deal(rh.Game("buy", deal="du / (buy 0.52) |"))


def test_two_boards():
    table, deal = start("holdem+double-board", ["As Ad", "Ks Kd"], "Ac 7h 2d Kc 8h 3d 9s 9c 4c 4h")
    play(deal, "bob call, ann check")
    view = deal.view(None)
    assert (view.board, view.boards[1], view.dead) == (("Ac", "7h", "2d"), ("Kc", "8h", "3d"), ())
    assert told(deal, "board")[1] == "Kc 8h 3d turned up on board 2"
    check_down(deal)
    assert stacks(table) == "5.00 5.00"


def test_the_last_cards_are_run_again_from_the_same_deck():
    table, deal = start("holdem", ["As Ad", "Ks Kd"], "2c 7h 8d 3s 4c Kc 9h", runs=2)
    play(deal, "bob call, ann check, ann all-in, bob call")
    view = pickle.loads(pickle.dumps(deal.view(None)))
    assert [" ".join(board) for board in view.boards] == ["2c 7h 8d 3s 4c", "2c 7h 8d Kc 9h"]
    assert (view.board, stacks(table)) == (view.boards[0], "5.00 5.00")


def test_there_are_no_more_runs_than_the_deck_can_serve():
    deal = rh.Table(dict.fromkeys(NAMES, "0.10"), seed=1).deal("omaha", runs=4)
    check_down(deal)
    assert len(deal.view(None).boards) == 2


def test_nobody_opens_and_the_pot_stays_for_everyone():
    rags = ["Ts Td 2c 3c 4d", "9s 9d 5c 6c 7d", "As Kd 2h 3h 8d"]
    table, deal = hands_in_turn("jacks-or-better", [rags, ["Js Jd 2c 3c 4d", *rags[1:]]], "5.00 5.00 0.05")
    assert legal(deal) == "check"
    refused(deal, "bet 0.50", "not good enough to open")
    checks(deal, 2)
    assert (str(deal.pot), deal.view(None).live) == ("0.25", ("ann", "bob", "cy"))
    play(deal, "ann bet 0.50")
    assert "raise" in legal(deal)
    check_down(deal)
    assert stacks(table) == "5.65 4.40 0.00"


def test_trips_to_win_goes_on_without_those_who_folded_until_the_last_hand():
    first = ["As Ad 2c 3c 4d", "9s 9d 5c 6c 7d", "Ks Kd 2h 3h 8d"]
    table, deal = hands_in_turn("trips-to-win", [first, ["Ts 9d 2c 3c 4d", "As Kd 2h 3h 8d"]], max_hands=2)
    play(deal, "ann bet 0.50, bob fold, cy call, ann stand, cy stand, ann check, cy check")
    assert (str(deal.pot), deal.view(None).live, deal.view("bob").hand) == ("1.25", ("ann", "cy"), ())
    assert "bet" in legal(deal)
    check_down(deal)
    assert stacks(table) == "4.40 4.95 5.65"


def test_a_side_pot_may_stay_alone():
    first = ["As Ad Ac 3c 4d", "9s 9d 5c 6c 7d", "Ks Kd 2h 3h 8d"]
    table, deal = hands_in_turn("trips-to-win", [first], "0.25 5.00 5.00")
    play(deal, "ann all-in, bob raise 1.00, cy call, ann stand, bob stand, cy stand, bob check, cy check")
    assert (stacks(table), str(deal.pot), len(deal.view(None).live)) == ("0.70 3.90 3.90", "1.75", 3)


def test_the_blinds_of_another_hand_pass_over_those_who_folded():
    _, deal = start("holdem", ["2c 7d", "3c 8d", "4c 9d"], "Ks Qh Jd 5s 6h", hand_to_win="four of a kind")
    play(deal, "cy call, ann fold, bob check")
    checks(deal, 6)
    assert told(deal, "blind")[2:] == ["bob posts a blind of 0.10", "cy posts a blind of 0.05"]
    assert deal.to_act == "cy"


def test_guts():
    hands = ["As Ad", "Ks Kd", "2c 7d"]
    table, deal = hands_in_turn("guts", [hands] * 3)
    play(deal, "ann out, bob out, cy out")
    assert str(deal.pot) == "0.30"
    play(deal, "ann in, bob in, cy in")
    assert (str(deal.pot), stacks(table)) == ("0.60", "5.20 4.60 4.60")
    play(deal, "ann out, bob out, cy in")
    assert (deal.over, stacks(table)) == (True, "5.20 4.60 5.20")


def test_guts_ends_with_everybody_in():
    table, deal = hands_in_turn("guts", [["As Ad", "Ks Kd"], ["2c 7d", "3c 8d"]], "5.00 5.00", max_hands=2)
    play(deal, "ann out, bob out")
    assert (deal.over, stacks(table)) == (True, "4.90 5.10")


def test_three_five_seven_changes_its_wilds_and_shows_hands_only_to_those_who_are_in():
    _, deal = start(game("three-five-seven"), ["3c 3d 9s", "Ac Ad Ks", "2c 7d 8h"])
    assert deal.view(None).wild == "threes"
    play(deal, "ann in, bob in, cy out")
    assert (deal.view(None).wild, told(deal, "win")) == ("fives", ["ann takes 0.15"])
    assert (sees(deal, "bob", "ann"), sees(deal, "cy", "ann")) == ("3c 3d 9s ?? ??", "?? ?? ?? ?? ??")
