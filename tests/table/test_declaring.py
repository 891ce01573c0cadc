"""Rohr and rollercoaster."""

from decimal import Decimal

import pytest

from tests.table.scripts import legal, play, refused, round_the_table, sees, stacks, start, told

ROHR = ["Ac Ad 2h", "Kc Kd 7s", "4c 5d 9h"]
TIED = ["Ac Ad 2h", "Ah As 7s", "4c 5d 9h"]
COASTER = ["Ac Ad Kh 9s 2c", "Kc 2d 3h 4s 7c", "3c 5d 5h 5s 8c"]


@pytest.mark.parametrize("game", ["rohr", "rollercoaster"])
def test_declarations_are_secret_until_all_are_made(game):
    views = []
    for word in ("in", "out"):
        _, deal = start(game, ROHR)
        play(deal, f"ann {word}, bob {word}")
        views.append((deal.view("cy").as_dict(), deal.events))
    assert views[0] == views[1]


def test_the_best_hand_takes_the_pot_and_the_others_match_it_with_no_new_ante():
    table, deal = start("rohr", ROHR, "Qc Qd Qh")
    play(deal, "ann in, bob in, cy in")
    assert (stacks(table), deal.pot) == ("5.10 4.80 4.80", Decimal("0.30"))
    assert deal.view("ann").hand[0] == "Qc"
    assert {"Kc", "Kd"} <= set(deal.view("ann").dead)


def test_the_up_card_of_a_player_who_is_out_plays_and_the_down_cards_stay_hidden():
    table, deal = start("rohr", ["Ac Ad 2h", "Kc Kd 7s", "4c 5d Kh"])
    play(deal, "ann in, bob in, cy out")
    assert stacks(table) == "4.80 5.10 4.95"
    assert "4c" not in deal.view("ann").dead


def test_one_in_takes_the_pot_unseen_and_everyone_antes_again():
    table, deal = start("rohr", ROHR)
    play(deal, "ann out, bob out, cy in")
    assert (stacks(table), told(deal, "show"), deal.over) == ("4.90 4.90 5.05", [], False)


def test_with_nobody_in_the_pot_stays_and_nobody_antes():
    table, deal = start("rohr", ROHR)
    play(deal, "ann out, bob out, cy out")
    assert (stacks(table), deal.pot) == ("4.95 4.95 4.95", Decimal("0.15"))


def test_an_odd_chip_is_no_standing_pot_but_is_matched_with_the_next():
    table, deal = start("rohr", TIED, round_the_table("Kc Kd 3h", "Qc Jd 8s", "4d 6d Th"))
    play(deal, "ann in, bob in, cy out")
    assert (stacks(table), deal.pot) == ("4.95 4.95 4.90", Decimal("0.20"))
    play(deal, "ann in, bob in, cy out")
    assert told(deal, "match") == ["bob matches the pot with 0.20"]


def test_one_all_in_takes_the_pot_unseen_and_those_merely_in_neither_win_nor_pay():
    table, deal = start("rohr", ROHR)
    play(deal, "ann in, bob in, cy all-in")
    assert (deal.over, stacks(table), told(deal, "show")) == (True, "4.95 4.95 5.10", [])


def test_all_in_losers_pay_the_smaller_stack_measured_before_the_pot():
    table, deal = start("rohr", ROHR, stacks="2.05 5.05 1.05")
    play(deal, "ann all-in, bob all-in, cy all-in")
    assert stacks(table) == "5.15 3.00 0.00"


def test_tied_all_in_winners_share_the_payments_as_side_pots():
    table, deal = start("rohr", TIED, stacks="1.05 3.05 5.05")
    play(deal, "ann all-in, bob all-in, cy all-in")
    assert stacks(table) == "1.55 5.55 2.00 + 0.05"


def test_a_short_stack_matches_with_what_it_has_and_may_buy_in():
    table, deal = start("rohr", ROHR, stacks="5.00 0.10 5.00")
    play(deal, "ann in, bob in, cy out")
    assert (deal.over, legal(deal)) == (False, "sit-out, buy-in (5.00)")
    play(deal, "bob buy-in")
    assert (stacks(table), deal.pot, table.buy_ins["bob"]) == ("5.10 5.00 4.95", Decimal("0.05"), Decimal("5.10"))


def test_with_fewer_than_three_left_they_share_the_pot():
    table, deal = start("rohr", ROHR, stacks="5.00 0.20 5.00")
    play(deal, "ann in, bob in, cy out, bob sit-out")
    assert (deal.over, stacks(table)) == (True, "5.15 0.00 5.00 + 0.05")


def test_a_player_who_sits_out_gets_no_cards():
    _, deal = start("rohr", [*ROHR, "3c 8d Jh"], stacks="5.00 0.10 5.00 5.00")
    play(deal, "ann in, bob in, cy out, di out, bob out")
    assert (deal.view("bob").hand, deal.view("bob").live) == ((), ("ann", "cy", "di"))


def test_if_everybody_is_broke_the_last_hands_players_share_the_pot():
    table, deal = start("rohr", ROHR, stacks="0.05 0.05 0.05")
    play(deal, "ann out, bob out, cy out, ann sit-out, bob sit-out, cy sit-out")
    assert stacks(table) == "0.05 0.05 0.05"


def test_the_deck_is_dealt_down_then_all_of_it_is_reshuffled_and_max_hands_ends_the_game():
    table, deal = start("rohr", ROHR, max_hands=6)
    for _ in range(5):
        assert len(deal.shuffles) == 1
        play(deal, "ann out, bob out, cy out")
    assert (len(deal.shuffles[1].split()), deal.view("ann").dead) == (52, ())
    play(deal, "ann out, bob out, cy out")
    assert (deal.over, stacks(table)) == (True, "5.00 5.00 5.00")


def test_match_cap():
    table, deal = start("rohr", ROHR, match_cap="0.10")
    play(deal, "ann in, bob in, cy in")
    assert stacks(table) == "5.10 4.85 4.85"


def test_rollercoaster_goes_high_low_high_low_and_then_everyone_shows():
    table, deal = start("rollercoaster", COASTER)
    refused(deal, "all-in")
    play(deal, "ann in, bob in, cy out")
    assert (stacks(table), deal.view("ann").as_dict()["playing_for"]) == ("5.10 4.80 4.95", ["low"])
    play(deal, "ann in, bob in, cy in")
    assert stacks(table) == "4.95 4.65 5.10"
    play(deal, "ann in, bob out, cy in")
    assert stacks(table) == "5.25 4.65 4.80"
    play(deal, "ann in, bob in, cy out")
    assert (deal.over, stacks(table)) == (True, "4.95 4.95 5.10")


def test_only_those_who_are_in_see_one_anothers_cards():
    _, deal = start("rollercoaster", COASTER)
    play(deal, "ann in, bob in, cy out")
    assert [sees(deal, viewer, "ann") for viewer in ("bob", "cy", None)] == ["Ac ??", "?? ??", "?? ??"]
    assert sees(deal, "ann", "cy") == "?? ??"
    showdown = next(event for event in deal.events if event.kind == "showdown")
    assert ("ace" in str(showdown.as_seen_by("bob")), showdown.as_seen_by("cy").showdown) == (True, None)


def test_on_a_tie_the_pot_stays_and_those_behind_match_it():
    table, deal = start("rollercoaster", ["Ac", "Ad", "2c"])
    play(deal, "ann in, bob in, cy in")
    assert (stacks(table), deal.pot) == ("4.95 4.95 4.80", Decimal("0.30"))


def test_a_player_with_no_chips_is_not_asked_but_shows_at_the_end():
    table, deal = start("rollercoaster", COASTER, stacks="5 5 0.05")
    for _ in range(4):
        play(deal, "ann out, bob out")
    assert stacks(table) == "4.95 4.95 0.15"


@pytest.mark.parametrize(
    ("game", "script", "result"),
    [
        ("rollercoaster", "ann out, bob in, cy out", "4.95 5.10 4.95"),
        ("rollercoaster+punishment", "ann out, bob in, cy out", "4.80 5.10 4.80"),
        ("rollercoaster+punishment", "ann out, bob out, cy out", "4.80 4.80 4.80"),
        ("rollercoaster+ante-every-time", "ann out, bob out, cy out", "4.90 4.90 4.90"),
        ("rollercoaster+ante-every-time+punishment", "ann out, bob in, cy out", "4.75 5.05 4.75"),
        ("rollercoaster+mutany", "ann in, bob in, cy out", "4.80 5.10 4.95"),
        ("rollercoaster+mutany", "ann in, bob out, cy out", "5.10 4.95 4.95"),
    ],
)
def test_the_first_round_of_rollercoaster(game, script, result):
    table, deal = start(game, COASTER)
    play(deal, script)
    assert stacks(table) == result
