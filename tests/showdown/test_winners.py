"""Who wins in each game and under each modifier, with answers worked out by hand."""

import json
from fractions import Fraction

import pytest

import rankhands as rh

NAMES = ["ann", "bob", "cy", "dee"]


def case(rule, game, hands, shares, board="", **more):
    return pytest.param(game, hands, shares, board, more, id=rule)


# fmt: off
CASES = [
    case("suits never decide", "cowboy", ["As", "Ac", "Kh"], "1/2 1/2 0"),
    case("blind man's bluff plays your own card", "indian", ["2s", "Ac"], "0 1"),
    case("the board may play", "holdem", ["2c 2d", "Ac Ad"], "1/2 1/2", "As Ks Qs Js Ts"),
    case("wilds equal naturals", "holdem+deuces-wild", ["2c 3d", "Th 3h"], "1/2 1/2", "As Kd Qc Jh 7s"),
    case("shared cards are wild too", "holdem+red-wild", ["3c 3s", "Ac 9s"], "1 0", "2h 4h 7d Kc 8s"),
    case("black wild", "holdem+black-wild", ["3c 4s", "Ah Ad"], "1 0", "Kh Kd 9h 7d 2c"),
    case("a joker is wild", "five-card-draw", ["Jk Ac Ad Ah As", "9c Tc Jc Qc Kc"], "1 0", jokers=1),
    case("a joker each", "cowboy", ["Jk", "Jk", "Ks"], "1/2 1/2 0", jokers=2),
    case("wild names any set", "cowboy", ["Jh", "Jd", "Ks"], "1 0 0", wild="one-eyed-jacks"),
    case("omaha needs two suited", "omaha", ["As Kd 3c 4c", "2s 3s 7d 8d"], "0 1", "Ks Qs 9s 5s Jh"),
    case("omaha: two own wilds", "omaha+deuces-wild", ["2c 2d 2h 2s", "Qs Kd 3c 4c"], "1 0", "Qh Qc 7s 8d Kh"),
    case("omaha: not three wilds", "omaha+deuces-wild", ["2c 2d 2h 9s", "2s Qd 3c 4c"], "1/2 1/2", "Qh Qc 7s 3d Kh"),
    case("omaha low needs three shared", "omaha-hi-lo", ["Ac 2c 3d 4d", "Kc Kd 9c 9d"], "0 1", "5h 6s Kh Qs Jd"),
    case("short deck flush", "short-deck", ["6s 7s", "Kd Kh"], "1 0", "Ks 9s Js 9d Ac"),
    case("razz", "razz", ["As 2s 3s 4s 5s Kd Kh", "Ad 2d 3c 4c 6c Qd Qh"], "1 0"),
    case("deuce to seven", "deuce-to-seven", ["As 2d 3s 4s 5s", "Kd Qd Jc 9c 8c"], "0 1"),
    case("badugi", "badugi", ["As 2s 3d 4c", "Kd Qh Jc Ts"], "0 1"),
    case("hi-lo has no qualifier", "five-card-stud+hi-lo", ["Ks Kd 3c 4c 9d", "Qs Qd 3h 4h 9s"], "1/2 1/2"),
    case("the wheel is no house low", "five-card-stud+hi-lo", ["As 2d 3c 4c 5d", "Ks Qd 9h 4h 3s"], "1/2 1/2"),
    case("low picks a ranking", "five-card-stud+hi-lo", ["As 2d 3c 4c 5d", "Ks Qd 9h 4h 3s"], "1 0", low="ace-to-five"),
    case("a wild goes both ways", "five-card-stud+hi-lo+deuces-wild", ["2s Ad 3c 4c 6d", "Ks Kd 9h 4h 3s"], "1 0"),
    case("lows of unequal size", "kenosha-open+hi-lo", ["(Js Jd) 2c", "(9s 9d) 3c (Kd)"], "1/2 1/2"),
    case("the extra card need not play low", "kenosha-open+hi-lo", ["(Js Jd) 2c", "(Qs Qd) 3c (4d)"], "0 1"),
    case("a kicker beats none", "kenosha-open", ["(Js Jd) 9c", "(Jh Jc) 9d (2d)"], "0 1"),
    case("chicago", "chicago", ["(Ah Ad) Ac 9c 9d As (2h)", "(2s 3d) 7c 8c Jd Qh (4h)"], "1/2 1/2"),
    case("chicago scoop", "chicago", ["(Ah Ad) Ac 9c 9d 5h (As)", "(Ks 3d) 7c 8c Jd Qh (4h)"], "1 0"),
    case("no spade", "skokie", ["(Ah Ad) Ac 9c 9d 5h (2h)", "(Kd 3d) 7s 8s Jd As (4h)"], "1 0"),
    case("a folded spade is dead", "chicago",
         ["(Ah Ad) Ac 9c 9d 5h (2h)", "(2s 3d) 7c 8c Jd Qh (4h)", "(As Ks) Qs"], "1/2 1/2 0", folded=["cy"]),
    case("a wild spade is its printed card", "chicago+deuces-wild",
         ["(2s Ad) Ac 9c 9d 5h (Kh)", "(3s 4d) 7c 8c Jd Qh (4h)"], "1/2 1/2"),
    case("a joker is no spade", "chicago", ["(Ah Ad) Ac 9c 9d 9h (2h)", "(Jk 3d) 7c 8c Kd Qh (4h)"], "1 0", jokers=1),
    case("the shared card is not down", "chicago", ["(2s 3d) 7c 8c Jd Qh", "(Ah Ad) Ac 9c 9d 5h"], "1/2 1/2", "As"),
    case("the shared last card plays", "seven-card-stud", ["2s 3s 7s 8s Jd Qh", "Ah Ad Kc 9c 4d 5h"], "1 0", "As"),
    case("newark: no aces or queens", "newark", ["(Ah Ad) Ac 9c 9d Kh (Qh)", "(2s 4d) 7c 8c Jd Qs (4h)"], "1/2 1/2"),
    case("newark: equal ranks split", "newark", ["(Ah Ad) Ac 9c 9d 5h (Jh)", "(Jc 7d) 7c 8c 2d Qs (4h)"], "3/4 1/4"),
    case("punjab: never your own card", "punjab-5", ["As", "2c"], "0 1", "Ad Kc 9h 7s"),
    case("punjab: folded cards play", "punjab-5", ["2c", "Kd", "2d"], "0 1 0", "Qs 9h 7s", folded=["cy"]),
    case("punjab 7", "punjab-7", ["3h", "As"], "0 1", "2h 5h 9h Jh Kc Kd"),
    case("rohr: every up card plays", "rohr", ["(7s 7d) 2c", "(As Ad) 9h", "(?? ??) 7c"], "1 0 0", folded=["cy"]),
    case("rohr: an up card alone", "rohr", ["(7s 7d) 2c", "(As Ad) 9h", "7c"], "1 0 0", folded=["cy"]),
    case("rohr: up cards as the board", "rohr", ["(7s 7d) 2c", "(As Ad) 9h"], "1 0", "7c"),
    case("rohr: down cards are private", "rohr", ["(7s 7d) 2c", "(As Ad) 9h", "(7c 7h) 3d"], "0 1 0", folded=["cy"]),
    case("rollercoaster 1: high", "rollercoaster", ["As", "Kd"], "1 0"),
    case("rollercoaster 2: low", "rollercoaster", ["As 2s", "Kd Kh"], "1 0"),
    case("rollercoaster 3: no flush", "rollercoaster", ["As 2s 3s", "4d 4h 5c"], "0 1"),
    case("rollercoaster 4: low", "rollercoaster", ["As 2s 3s 4s", "4d 4h 5c 5d"], "1 0"),
    case("rollercoaster 5: ties split", "rollercoaster", ["As 2s 3s 4s 9d", "Ad 2d 3d 4d 9s"], "1/2 1/2"),
    case("harem: jacks and kings are wild", "five-card-stud+harem", ["Js Kd 3c 7h 9d", "As Ad 2c 2h 9s"], "1 0"),
    case("harem: a queen stops them", "five-card-stud+harem", ["Js Kd Qc 7h 9d", "3s 3d 2c 4h 9s"], "0 1"),
    case("harem: and every other wild", "five-card-stud+harem+red-wild", ["As Ad Qh 7h 9d", "3s 3c 2c 2s 9s"], "0 1"),
    case("harem: a joker is a blank", "five-card-stud+harem", ["Jk Qc Ad 7h 9d", "As Qd 7c 9h 2s"], "0 1", jokers=1),
    case("a blank makes no low", "five-card-stud+harem+hi-lo", ["Jk Qc 2d 3h 4d", "As Ad 7c 7h 9s"], "0 1", jokers=1),
    case("harem beats five aces", "five-card-stud+harem", ["Qs Qd Qc 2h 3d", "As Ad Kc Kh Js"], "1 0"),
    case("harem takes a split pot", "five-card-stud+hi-lo+harem", ["Qs Qd Qc 2h 3d", "As 2d 3c 4h 6s"], "1 0"),
    case("harem takes the spade", "chicago+harem", ["(Qh Qd) Qc 2h 3d 8c (9c)", "(As Ad) Kc Kh Js 2c (4c)"], "1 0"),
    case("harem: a shared queen counts", "holdem+harem", ["Ks Jd", "3c 3d"], "0 1", "Qs 9h 7d 4c 2s"),
    case("two harems", "holdem+harem", ["Qh 2d", "Qc 9d", "Kd Kh"], "0 1 0", "Qs Qd 9h 4c 3s"),
    case("a shared harem", "holdem+harem", ["Ks Jd", "3c 3d"], "0 1", "Qs Qh Qd 4c 2s"),
    case("harem: all of an omaha hand", "omaha+harem", ["Qs Qd Qc 2h", "Ks Kd Ac 3h"], "1 0", "As Ad 7c 8h 4d"),
    case("harem: an unused omaha queen", "omaha+harem", ["Ks Kd Qc 2h", "As 3c 5c 9s"], "0 1", "Ah Ad 7c 8h 4d"),
    case("harem: your own punjab queen is not yours", "punjab-5+harem", ["Qs", "3c"], "1 0", "Kd 9h 7s 4c"),
    case("harem: any rohr up card", "rohr+harem", ["(Ks Jd) 2c", "(3s 3d) 9h", "Qc"], "0 1 0", folded=["cy"]),
    case("harem: only turned cards", "no-peek+harem", ["Ks Jd 9c (Qs 2c 3d 5h)", "As Ad 2d 4c 7h 8s Td"], "1 0"),
    case("harem: a turned queen", "no-peek+harem", ["Ks Jd 9c Qs 2c 3d 5h", "As Ad 2d 4c 7h 8s Td"], "0 1"),
    case("mutany", "cowboy+mutany", ["As", "Kd", "2c"], "0 1/2 1/2"),
    case("mutany: ties are all out", "cowboy+mutiny", ["As", "Ad", "2c"], "0 0 1"),
    case("mutany: nobody left", "cowboy+mutany", ["As", "Ad"], "1/2 1/2"),
    case("mutany: both halves are out", "five-card-stud+hi-lo+mutany",
         ["Ks Kd Kc 4c 9d", "As 2d 3c 4h 6s", "Qs Qd 3h 5h 9s"], "0 0 1"),
    case("mutany: a quartering is undone", "newark+mutany",
         ["(Ah Ad) Ac 9c 9d 5h (Jh)", "(Jc 7d) 7c 8c 2d Qs (4h)"], "1/2 1/2"),
    case("mutany: a harem loses", "five-card-stud+harem+mutany", ["Qs Qd Qc 2h 3d", "As Ad Kc Kh Js"], "0 1"),
]
# fmt: on


@pytest.mark.parametrize(("game", "hands", "shares", "board", "more"), CASES)
def test_shares(game, hands, shares, board, more):
    result = rh.showdown(game, dict(zip(NAMES, hands, strict=False)), board, **more)
    assert list(result.shares.values()) == list(map(Fraction, shares.split())), result


def test_mutany_is_judged_pot_by_pot():
    # ann loses the main pot to the other two; without her, bob is best and loses the side pot.
    result = rh.showdown("cowboy+mutany", {"ann": "As", "bob": "Kd", "cy": "2c"}, "", {"ann": 2, "bob": 5, "cy": 5})
    assert result.payouts == {"ann": 0, "bob": 3, "cy": 9}


def test_a_short_harem_takes_only_its_own_pot():
    hands = {"ann": "Qs Qd Qc 2h 3d", "bob": "As Ad Kc Kh Js", "cy": "2s 3s 4c 5h 7d"}
    result = rh.showdown("five-card-stud+hi-lo+harem", hands, bets={"ann": 1, "bob": 3, "cy": 3})
    assert result.payouts == {"ann": 3, "bob": 2, "cy": 2}


def test_no_peek_side_pots_are_judged_on_all_seven_cards():
    hands = {"ann": "Ks Jd 9c (Qs 2c 3d 5h)", "bob": "As Ad 2d 4c 7h 8s Td", "cy": "2s 3s 4d 6c 8h 9d Th"}
    result = rh.showdown("no-peek+harem", hands, bets={"ann": 3, "bob": 3, "cy": 1})
    assert result.payouts == {"ann": 3, "bob": 4, "cy": 0}


def test_the_no_peek_leader_need_not_show_the_rest_unless_a_side_pot_needs_it():
    hands = {"ann": "Ks Kd (?? ?? ?? ?? ??)", "bob": "As Jd 2d 4c 7h 8s Td", "cy": "2s 3s 4d 6c 8h 9d Th"}
    assert rh.showdown("no-peek", hands, bets={"ann": 1, "bob": 3, "cy": 3}).payouts == {"ann": 3, "bob": 4, "cy": 0}
    with pytest.raises(rh.PokerError, match=r"ann has an unknown card.*side pot"):
        rh.showdown("no-peek", hands, bets={"ann": 3, "bob": 3, "cy": 1})


def test_a_no_peek_hand_that_runs_out_level_ties_with_the_turned_cards():
    hands = {"ann": "9s 8d 7c 6h 5s (Ts 2d)", "bob": "9d 8c 7h 6s 5d 2c Kc"}
    assert rh.showdown("no-peek", hands).winners == ["ann", "bob"]


def test_a_no_peek_hand_that_is_behind_goes_on_to_turn_its_known_cards():
    hands = {"ann": "2s (As Ad Ac 5h 7h 9c)", "bob": "Kd Kc (7d 6s 5d 2c 3c)"}
    assert rh.showdown("no-peek", hands).winners == ["ann"]


def test_no_more_wilds_leaves_the_games_own():
    hands = {"ann": "2h 3d", "bob": "As Ac"}
    assert rh.showdown("holdem+red-wild", hands, "Ks Kc 9s 7c 4s", wild=None).winners == ["ann"]


def test_public_reports(cases):
    reports = [json.loads(line) for line in (cases / "reports.jsonl").read_text(encoding="utf-8").splitlines()]
    showdowns = [report for report in reports if report["kind"] == "showdown"]
    assert showdowns
    for report in showdowns:
        assert rh.showdown(report["game"], report["players"], report["board"]).winners == report["winners"], report
