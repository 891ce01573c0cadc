"""Bid poker, Kenosha and no peek."""

from decimal import Decimal

import pytest

from tests.table.scripts import check_down, kinds, legal, play, refused, sees, stacks, start, told

BID = ["Ac Ad 3c 4d 9h", "Kc Kd Jc 8d 2h", "Qc 7d 6c 5h 2s"]
FOR_SALE = "Kh 3s Ts"


def test_an_auction():
    table, deal = start("bid-poker", BID, FOR_SALE)
    assert (deal.view("cy").middle, legal(deal)) == (("Kh",), "pass, bid 0.05 to 4.95")
    play(deal, "ann bid 0.10")
    refused(deal, "bid 0.10", "too little")
    refused(deal, "bid 5.00", "too much")
    play(deal, "bob bid 0.15, cy pass, ann bid 0.20, bob bid 0.50, ann pass")
    assert (stacks(table), sees(deal, "ann", "bob")) == ("4.95 4.45 4.95", "?? ?? ?? ?? ?? Kh")
    refused(deal, "discard 2h 8d", "takes one card")
    play(deal, "bob discard 2h, bob pass, cy pass, ann pass, cy pass, ann pass, bob pass")
    assert (deal.over, stacks(table)) == (True, "4.95 5.10 4.95")
    assert told(deal, "unsold") == ["nobody wants the 3s", "nobody wants the Ts"]


def test_nobody_can_tell_whether_the_buyer_kept_the_card():
    views = []
    for card in ("Kh", "3c"):
        _, deal = start("bid-poker", BID, FOR_SALE)
        play(deal, f"ann bid 0.10, bob pass, cy pass, ann discard {card}")
        views.append(deal.view("bob").as_dict())
    assert views[0] == views[1]
    assert views[0]["dead"] == ["Kh"]


def test_bids_make_no_side_pot_and_a_player_who_cannot_bid_is_not_asked():
    table, deal = start("bid-poker", BID, FOR_SALE, stacks="0.05 5 5")
    play(deal, "bob pass, cy bid 2.00, cy discard 2s")
    check_down(deal)
    assert stacks(table) == "2.15 4.95 2.95"


def test_laps_and_a_final_bet():
    _, deal = start("bid-poker", BID, laps=2, final_bet=True)
    while "pass" in kinds(deal):
        deal.act("pass")
    assert len(told(deal, "auction")) == 6
    play(deal, "ann bet 1.00, bob fold, cy fold")


def test_a_slammed_player_discards_before_seeing_the_card():
    _, deal = start("bid-slam", BID, FOR_SALE)
    play(deal, "ann bid 0.10, bob pass, cy pass")
    refused(deal, "discard 3c")
    refused(deal, "slam ann 3c", "another player")
    refused(deal, "slam zed 3c", "'zed' is not in this deal")
    play(deal, "ann slam Cy 3c")
    assert "3c" not in str(deal.view("cy").as_dict())
    refused(deal, "discard 3c")
    refused(deal, "slam bob 2s")
    play(deal, "cy discard 2s")
    assert [sees(deal, name, "cy") for name in deal.players] == ["?? ?? ?? ?? 3c", "?? ?? ?? ?? ??", "Qc 7d 6c 5h 3c"]


def test_a_double_slam_may_go_back_to_the_buyer_and_ends_there():
    _, deal = start("bid-double-slam", BID, FOR_SALE)
    play(deal, "ann bid 0.10, bob pass, cy pass, ann slam cy 3c")
    assert kinds(deal) == {"discard", "slam"}
    play(deal, "cy slam ann 2s")
    assert (kinds(deal), "2s" in str(deal.view("ann").as_dict())) == ({"discard"}, False)
    play(deal, "ann discard 4d")
    assert (sees(deal, "ann", "ann"), sees(deal, "cy", "cy")) == ("Ac Ad 9h Kh 2s", "Qc 7d 6c 5h 3c")


def test_the_call_needs_jacks_costs_the_fee_and_brings_one_last_round():
    table, deal = start("kenosha", ["Tc Td Ah", "Jc 2d Jh"])
    play(deal, "ann check, bob check, ann pass, bob pass, ann check, bob check")
    refused(deal, "cheese", "the call needs a pair of jacks or better")
    play(deal, "ann pass, bob cheese")
    assert (deal.pot, len(deal.view("ann").hand)) == (Decimal("1.10"), 3)
    play(deal, "ann bet 0.50, bob call")
    assert stacks(table) == "4.45 5.55"


@pytest.mark.parametrize(
    ("game", "hand", "may_call"),
    [("kenosha", "Jc Jd", True), ("kenosha+deuces-wild", "Qc 2d", True), ("kenosha+harem", "Qc Kd", False)],
)
def test_what_makes_the_call(game, hand, may_call):
    _, deal = start(game, [hand, "3c 4d"])
    play(deal, "ann check, bob check")
    assert ("cheese" in kinds(deal)) == may_call


def test_a_short_stack_pays_what_it_has_and_the_fee_makes_no_side_pot():
    table, deal = start("kenosha", ["Jc Jd", "Ac Ad"], stacks="5.00 0.30")
    play(deal, "ann check, bob check, ann cheese, ann check, bob check")
    assert stacks(table) == "3.95 1.35"
    table, deal = start("kenosha", ["Jc Jd", "Ac Ad"], stacks="5.00 0.30")
    play(deal, "ann check, bob check, ann pass, bob cheese")
    assert (deal.over, stacks(table)) == (True, "4.95 0.35")


def test_all_in_players_get_their_cards_and_may_call():
    table, deal = start("kenosha", ["2c 3d 9h", "Ac 7d Ah"], stacks="5.00 1.00")
    play(deal, "ann all-in, bob call, ann pass, bob pass, ann pass, bob cheese")
    assert stacks(table) == "4.00 2.00"


@pytest.mark.parametrize(("players", "jokers", "cards"), [(2, 0, 26), (2, 2, 26), (5, 0, 10)])
def test_hands_are_shown_as_they_stand_when_the_deck_cannot_go_round(players, jokers, cards):
    _, deal = start("kenosha", [""] * players, jokers=jokers)
    check_down(deal)
    assert {len(hand) for hand in deal.view(None).cards.values()} == {cards}


def test_in_open_kenosha_all_but_the_caller_get_a_last_card_down():
    table, deal = start("voyeur", ["Jc Jd 2h", "Ac 7d 9h"], "Ad")
    play(deal, "bob check, ann check, ann cheese")
    assert (sees(deal, "ann", "ann"), sees(deal, "ann", "bob")) == ("Jc Jd 2h", "?? ?? ?? 9h")
    play(deal, "bob check, ann check")
    assert stacks(table) == "3.95 6.05"


def test_there_is_no_last_card_unless_the_deck_can_serve_them_all():
    _, deal = start("kenosha-open", [""] * 10, wild="all")
    while len(deal.view("ann").hand) < 5 or "cheese" not in kinds(deal):
        deal.act(min(kinds(deal) & {"check", "pass"}))
    deal.act("cheese")
    assert {len(hand) for hand in deal.view(None).cards.values()} == {5}


JUNK = "2c 3c 4c 5d 7d 8h 9h"


def test_no_peek_turns_cards_until_they_lead_and_puts_out_who_runs_out():
    table, deal = start("no-peek", ["Kc Ks Kh 2d 3d 4d 6h", "Qc Ad 2h 3h 6s 7s 9s", JUNK])
    assert (sees(deal, "ann", "ann"), sees(deal, "bob", "bob")) == ("?? " * 6 + "Kc", "?? " * 6 + "??")
    play(deal, "ann check, bob check, cy check")
    assert deal.view(None).up["bob"] == ("Qc", "Ad")
    play(deal, "bob check, cy check, ann check")
    assert (deal.view(None).live, deal.view(None).up["ann"]) == (("ann", "bob"), ("Kc", "Ks"))
    play(deal, "ann bet 1.00, bob call")
    assert (deal.over, stacks(table)) == (True, "6.10 3.95 4.95")


def test_only_a_live_hand_leads():
    _, deal = start("no-peek", ["Ac", "2d", "3h"])
    play(deal, "ann check, bob bet 0.50, cy call, ann fold")
    assert (deal.to_act, deal.view(None).up["bob"]) == ("bob", ("2d",))


def test_a_player_who_runs_out_level_stays_in():
    hands = ["2c 3d 4h 5s 6c Kd Kh", "2d 3h 4s 5c 9d Jh 6d"]
    table, deal = start("no-peek", hands)
    check_down(deal)
    assert (stacks(table), told(deal, "beaten"), len(deal.view(None).up["ann"])) == ("5.00 5.00", [], 5)


def test_beaten_players_keep_a_claim_on_the_side_pot_judged_on_all_seven_cards():
    table, deal = start("no-peek", ["Ac As Ah 2d 3d 4d 6h", JUNK, "Kc Qd 2h 3h 6s 7s 9s"], stacks="0.05 5 5")
    play(deal, "bob bet 1.00, cy call")
    assert (deal.over, stacks(table)) == (True, "0.15 3.95 5.95")


def test_a_side_pot_counts_the_cards_that_were_never_turned():
    hands = ["Ac As 2d 3d 4d 6h 8s", "Ad Kc Kd Kh 5c 7c 9d", "Qc Jd 2h 3h 6s 7s 9s"]
    table, deal = start("no-peek", hands, stacks="0.05 5 5")
    play(deal, "bob bet 1.00, cy call")
    check_down(deal)
    assert stacks(table) == "0.00 6.10 3.95"


def test_with_harem_only_turned_cards_count_and_a_queen_makes_a_hand_worse():
    table, deal = start("no-peek+harem", ["Kc Kd Qc Qd Qh 2d 3d", "Ac Qs Jc Ks 2h 7s 9s"])
    check_down(deal)
    assert (stacks(table), deal.view(None).up["ann"]) == ("5.05 4.95", ("Kc", "Kd"))


@pytest.mark.parametrize(("modifier", "result"), [("hi-lo", "5.00 5.00"), ("mutany", "4.95 5.05")])
def test_under_hi_lo_or_mutany_nobody_is_put_out_and_all_seven_count(modifier, result):
    table, deal = start(f"no-peek+{modifier}", ["Ac As Ah Kd Ks Qd Qs", JUNK])
    check_down(deal)
    assert (stacks(table), told(deal, "beaten"), "??" in sees(deal, None, "ann")) == (result, [], False)


def test_a_player_who_never_turned_a_card_wins_when_the_others_fold():
    table, deal = start("no-peek", ["Ac", "2d"])
    play(deal, "ann check, bob bet 0.50, ann fold")
    assert stacks(table) == "4.95 5.05"


def test_all_in_hands_are_turned_up_before_the_picks():
    _, deal = start("choose-your-own", ["Ac Ad 9h", "Kc Kd 2h"])
    play(deal, "ann all-in, bob call")
    assert kinds(deal) == {"take"}
    assert (sees(deal, "bob", "ann"), sees(deal, None, "bob")) == ("Ac Ad 9h", "Kc Kd 2h")


def test_all_in_hands_are_turned_up_before_the_call_and_so_are_their_later_cards():
    _, deal = start("kenosha", ["Ac 2d 7h", "Kc 3d Kh"], stacks="1 5")
    play(deal, "ann all-in, bob call")
    assert sees(deal, "bob", "ann") == "Ac 2d"
    play(deal, "ann pass, bob pass, ann pass")
    assert (sees(deal, "ann", "bob"), kinds(deal)) == ("Kc 3d Kh", {"pass", "cheese"})


def test_a_kenosha_hand_that_is_all_in_stays_down_while_others_can_bet():
    _, deal = start("kenosha", ["Ac 2d", "Kc 3d", "Qc 4d"], stacks="1 5 5")
    play(deal, "ann all-in, bob call, cy call")
    assert sees(deal, "bob", "ann") == "?? ??"
