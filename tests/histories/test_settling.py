"""Real histories, casino conventions, unknown cards, and faults."""

import tomllib
from decimal import Decimal

import pytest

import rankhands as rh
from rankhands._histories.phh.variants import VARIANTS
from tests.histories.histories import BOARD, DEALT, STUD, history, settle_all, settle_text, settled, stacks

ALL_IN = "p3 cbr 100, p1 cc, p2 cc"
TIE = "d dh p1 AcKd, d dh p2 2c3d, d dh p3 AdKc, p3 cbr 100, p1 cc, p2 f, d db Ks7h9s, d db 4h, d db Js"


@pytest.mark.filterwarnings("ignore:left out")
def test_every_public_hand_matches_its_finishing_stacks_exactly(cases):
    recorded = {}
    for path in (cases / "phh").rglob("*.phh*"):
        fields = tomllib.loads(path.read_text("utf-8"), parse_float=Decimal)
        for name, hand in fields.items() if path.suffix == ".phhs" else [(None, fields)]:
            recorded[str(path), name] = hand.get("finishing_stacks")
    hands = list(settle_all([str(cases / "phh")]))
    assert {(hand.file, hand.hand): hand.finishing_stacks if hand.agrees else None for hand in hands} == recorded
    assert all(hand.pots and sum(hand.finishing_stacks) == sum(hand.starting_stacks) for hand in hands)
    assert {hand.variant for hand in hands} == set(VARIANTS)


def test_eight_pluribus_ties_were_split_into_half_chips(cases):
    hands = list(settle_all([str(cases / "phh" / "pluribus-showdowns.phhs")], chip=1))
    assert all(hand.agrees for hand in hands)
    assert sum(hand.finishing_stacks != hand.recorded_stacks for hand in hands) == 8


@pytest.mark.parametrize(("chip", "result"), [("0.01", [100.5, 99, 100.5]), (1, [101, 99, 100])])
@pytest.mark.parametrize(
    ("recorded", "agrees"), [([100.5, 99, 100.5], True), ([101, 99, 100], True), ([100, 99, 101], False)]
)
def test_a_tie_follows_the_chip_and_either_record_agrees(chip, result, recorded, agrees):
    hand = settled(history(TIE, blinds_or_straddles=[1, 1, 0], finishing_stacks=recorded), chip=chip)
    assert (hand.finishing_stacks, hand.agrees) == (result, agrees)


@pytest.mark.parametrize("chip", ["0.01", 1, 25])
def test_amounts_finer_than_the_chip_are_not_rounded(chip):
    text = history(f"{DEALT}, {ALL_IN}, {BOARD}", starting_stacks=[10.125, 100, 100])
    assert settled(text, chip=chip).finishing_stacks == [30.375, 179.75, 0]


@pytest.mark.parametrize(("trimmed", "result"), [(True, [6, 101, 95]), (False, [12, 95, 95]), (None, [12, 95, 95])])
def test_ante_trimming(trimmed, result):
    fields = {"antes": [5, 5, 5], "blinds_or_straddles": [0, 0, 0], "starting_stacks": [2, 100, 100]}
    checks = "p2 cc, p3 cc"
    script = f"{DEALT}, {checks}, d db 2s7h9s, {checks}, d db 3h, {checks}, d db Js, {checks}"
    assert stacks(script, ante_trimming_status=trimmed, **fields) == result


def test_heads_up_the_antes_and_blinds_are_reversed():
    fields = {"antes": [0, 5], "blinds_or_straddles": [1, 2], "starting_stacks": [100, 100]}
    assert stacks("d dh p1 ????, d dh p2 ????, p2 cbr 6, p1 f", **fields) == [93, 107]


def test_straddles_comments_and_a_fold_with_nothing_to_call():
    script = f"{DEALT}, # A straddle, , p1 cc # limps, p2 f,   p3   f  "
    assert stacks(script, blinds_or_straddles=[1, 2, 4]) == [106, 98, 96]


def test_an_unknown_stack_stays_unknown():
    hand = settled(history(f"{DEALT}, p3 cbr 5000, p1 f, p2 f", starting_stacks=[100, 100, float("inf")]))
    assert hand.as_dict()["finishing_stacks"] == ["99.00", "98.00", "inf"]


@pytest.mark.parametrize(
    ("shows", "result"),
    [
        ("", [30, 180, 0]),
        (", p1 sm -, p2 sm KdKc, p1 sm AcAd", [30, 180, 0]),
        (", p1 sm", [0, 210, 0]),
        (", p2 sm, p3 sm", [30, 0, 180]),
        (", p3 sm, p2 sm", [30, 180, 0]),
    ],
)
def test_cards_speak_and_a_muck_gives_up_any_pot_that_is_still_contested(shows, result):
    assert stacks(f"{DEALT}, {ALL_IN}, {BOARD}{shows}", starting_stacks=[10, 100, 100]) == result


def test_no_cards_are_needed_once_all_but_one_have_mucked():
    assert stacks(f"{DEALT}, p3 cbr 100, p1 cc, p2 f, p1 sm") == [0, 98, 202]


@pytest.mark.parametrize(
    ("shows", "result"),
    [
        ("p1 sm AcKh, p2 sm 5c4d, p3 sm 2c2d", [0, 0, 300]),
        ("p1 sm KhAc, p2 sm 5c4d, p3 sm ????", [300, 0, 0]),
        ("p2 sm 5c4d, p1 sm Kh??", [0, 300, 0]),
        ("p1 sm, p2 sm", [0, 0, 300]),
    ],
)
def test_cards_that_are_known_only_when_shown(shows, result):
    assert stacks(f"d dh p1 Kh??, d dh p2 ????, d dh p3 ?c2?, {ALL_IN}, {BOARD}, {shows}") == result


def test_an_unknown_card_is_learnt_when_it_is_discarded_or_shown():
    fields = {"variant": "N2L1D", "antes": [0, 0], "blinds_or_straddles": [1, 2], "starting_stacks": [100, 100]}
    script = "d dh p1 ??????????, d dh p2 8c6d4h3s2c, p2 cc, p1 cc, p1 sd Kh??, p2 sd, d dh p1 7c??, p1 cc, p2 cc"
    assert stacks(f"{script}, p1 sm 7c5d4s3h2d", **fields) == [102, 98]


def test_the_recorded_bring_in_is_trusted_only_if_an_up_card_is_unknown():
    rest = "d dh p2 3c4c2c, d dh p3 3d4dKd, p3 pb, p1 f, p2 f"
    assert stacks(f"d dh p1 ??????, {rest}", **STUD) == [99, 99, 102]
    with pytest.raises(rh.PokerError, match="action 4, 'p3 pb': it is p2's turn"):
        stacks(f"d dh p1 ????9h, {rest}", **STUD)


@pytest.mark.parametrize(("turns", "result"), [("p1 cbr 4, p2 f", [103, 98, 99]), ("p2 cbr 4, p1 f", [98, 103, 99])])
def test_either_of_two_equal_stud_hands_may_open(turns, result):
    script = "d dh p1 3h4h9c, d dh p2 3c4c9s, d dh p3 3d4dKd, p1 pb, p2 cc, p3 f, d dh p1 Ac, d dh p2 As"
    assert stacks(f"{script}, {turns}", **STUD) == result


def test_eight_stud_players_may_share_the_last_card():
    cards = iter(rank + suit for rank in "23456789TJQKA" for suit in "cdhs")
    seats = [f"p{seat}" for seat in range(1, 9)]
    script = [f"d dh {seat} {next(cards)}{next(cards)}{next(cards)}" for seat in seats]
    script += [f"d dh {seat} {next(cards)}" for _ in range(3) for seat in seats]
    hand = settled(history(", ".join([*script, "d db As"]), **STUD | {"antes": [1] * 8, "starting_stacks": [1] * 8}))
    assert (hand.unfinished, sum(hand.finishing_stacks)) == (None, 8)


def test_a_short_limit_raise_must_put_every_opponent_all_in():
    script = f"{DEALT}, p3 cbr 3, p1 cc, p2 cc, {BOARD}"
    limit = {"variant": "FT", "small_bet": 2, "big_bet": 4}
    assert stacks(script, starting_stacks=[3, 3, 100], **limit) == [9, 0, 97]
    with pytest.raises(rh.PokerError, match=r"action 4, 'p3 cbr 3': not legal; p3 may: .*raise 4\.00"):
        stacks(script, starting_stacks=[3, 4, 100], **limit)


@pytest.mark.parametrize(
    ("script", "why", "result"),
    [
        (f"{DEALT}, p3 cbr 6", "p1 is to act", [99, 98, 94]),
        (f"{DEALT}, {ALL_IN}, d db 2s7h9s", "the board is not complete", [0, 0, 0]),
        ("d dh p1 AcAd", "p2 is owed a card", [99, 98, 100]),
        (f"d dh p1 AcAd, d dh p2 ????, d dh p3 ????, {ALL_IN}, {BOARD}", "are not known", [0, 0, 0]),
        (f"{DEALT}, {ALL_IN}, d db 2s7h9s, d db 3h, d db ??", "are not known", [0, 0, 0]),
    ],
)
def test_a_record_that_stops_early_pays_nobody(script, why, result):
    hand = settled(history(script, finishing_stacks=result))
    assert (hand.pots, hand.finishing_stacks, hand.agrees) == ([], result, True)
    assert why in hand.unfinished


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("p1 f", "action 4, 'p1 f': it is p3's turn"),
        ("p3 cbr 3", "action 4, 'p3 cbr 3': not legal; p3 may: fold, call (2.00), raise 4.00 to 100.00"),
        ("p3 cbr 101", "action 4, 'p3 cbr 101': not legal"),
        ("p3 cbr lots", "action 4, 'p3 cbr lots': the bet is 'lots'"),
        ("p3 cbr 0", "action 4, 'p3 cbr 0': not legal"),
        ("p3 pb", "not legal"),
        ("p3 sd", "not legal"),
        ("p3 dances", "action 4, 'p3 dances': PHH has no such action"),
        ("p4 f", "p4 is not one of the players, p1 to p3"),
        ("p0 f", "'p0' is not a player"),
        ("p3 f, p1 f, p2 cc", "action 6, 'p2 cc': the betting is over"),
        ("p3 f, p1 f, d db 2s7h9s", "action 6, 'd db 2s7h9s': these cards are not due"),
        ("d db 2s7h9s, p3 f", "action 4, 'd db 2s7h9s': these cards are not due"),
        ("d dh p1 2s, p3 f", "action 4, 'd dh p1 2s': these cards are not due"),
        ("p3 f, p1 cc, p2 cc, p1 cc", "action 7, 'p1 cc': the board is not complete"),
        ("p3 f, p1 cc, p2 cc, p1 cc, d db 2s7h9s", "action 7, 'p1 cc': the cards of this round have not all been"),
        ("d db Ac7h9s", "the Ac is repeated"),
        ("d db 1x7h9s", "action 4"),
        ("d db Jk7h9s", "no jokers"),
        ("p1 sm AcAh", "p1 does not hold Ah"),
        ("p1 sm AcAc", "p1 does not hold Ac"),
        ("p1 sm AcAdAh", "p1 holds 2 cards, not 3"),
        ("p3 sm, p3 cc", "action 5, 'p3 cc': p3 has mucked"),
    ],
)
def test_an_illegal_action_is_named(script, message):
    with pytest.raises(rh.PokerError) as error:
        stacks(f"{DEALT}, {script}")
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"variant": "XX"}, "unknown variant 'XX'"),
        ({"variant": None}, "the field variant is missing"),
        ({"variant": "FT"}, "the field small_bet is missing"),
        ({"variant": "NS"}, "the 2c is not in the deck"),
        ({"antes": [0, 0]}, "antes has 2 entries, but starting_stacks has 3"),
        ({"antes": 0}, "must be an array"),
        ({"antes": [0, -1, 0]}, "cannot be negative"),
        ({"antes": [0, True, 0]}, "not an amount"),
        ({"antes": [0, float("inf"), 0]}, "not an amount"),
        ({"min_bet": 0}, "more than zero"),
        ({"starting_stacks": [0, 1, 1]}, "a stack of nothing"),
        ({"starting_stacks": [1]}, "too few players"),
        ({"starting_stacks": [1] * 1000}, "too many players"),
        ({"finishing_stacks": []}, "has 0 entries"),
        ({"players": [1, 2, 3]}, "array of names"),
        ({"ante_trimming_status": "no"}, "true or false"),
        ({"actions": ["", 3]}, "action 2 is 3"),
        ({"actions": [""] * 10_001}, "at most 10,000 actions"),
        ({"note": "x" * 1_000_000}, "line 7: a hand has at most 1,000,000 characters"),
    ],
)
def test_a_malformed_hand_is_named(fields, message):
    with pytest.raises(rh.PokerError) as error:
        stacks("d dh p1 2c2d", **fields)
    assert message in str(error.value)


def test_a_damaged_hand_does_not_spoil_the_others():
    good = history(f"{DEALT}, p3 f, p1 f")
    first, broken, last = settle_text(f"# Three hands\n[1]\n{good}\n[2]\nactions = ['p1 f\n['the last']\n{good}")
    assert (first.hand, last.hand, last.finishing_stacks) == ("1", "the last", [99, 101, 100])
    assert str(broken).startswith("-, hand 2: not valid TOML")


def test_only_options_that_a_record_leaves_open_may_be_set():
    assert settled(history(f"{DEALT}, p3 cbr 3, p1 f, p2 f"), min_raise=False).finishing_stacks == [99, 98, 103]
    with pytest.raises(rh.UnknownNameError, match="'wild'"):
        settle_text("", wild="deuces")
