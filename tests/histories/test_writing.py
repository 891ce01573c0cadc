"""Deals as PHH, and the house rules that it cannot hold."""

import tomllib

import pytest

import rankhands as rh
from rankhands._histories.phh.writer import write_hand
from tests.table.scripts import check_down, play, start

CASINO = {"min_raise": True, "odd_chip": "left"}
STUD = CASINO | {"betting": "limit", "bring_in": "0.10"}


def test_a_hand_in_full():
    table = rh.Table({'Zoë "Z" \\': "5.00", "bob": "2.00"})
    deal = table.deal("holdem", deck="Ac Kc Ad Kd 2s 7h 9s 3h Js", **CASINO)
    deal.act("all-in")
    deal.act("all-in")
    assert tomllib.loads(write_hand(deal), parse_float=str) == {
        "variant": "NT",
        "ante_trimming_status": True,
        "antes": ["0.00", "0.00"],
        "blinds_or_straddles": ["0.05", "0.10"],
        "min_bet": "0.10",
        "starting_stacks": ["5.00", "2.00"],
        "actions": [
            *("d dh p1 AcAd", "d dh p2 KcKd", "p2 cbr 2.00", "p1 cc", "p1 sm AcAd", "p2 sm KcKd"),
            *("d db 2s7h9s", "d db 3h", "d db Js"),
        ],
        "players": ['Zoë "Z" \\', "bob"],
        "finishing_stacks": ["7.00", "0.00"],
    }


@pytest.mark.parametrize(
    ("game", "options", "rule"),
    [
        ("holdem", {}, "raises of any size, or remainders that carry: set min-raise and odd-chip=left"),
        ("holdem+red-wild", CASINO, "wild cards"),
        ("holdem+jokers=1", CASINO, "jokers"),
        ("holdem+harem", CASINO, "harem"),
        ("holdem+mutany", CASINO, "mutany"),
        ("holdem+hi-lo", CASINO, "holdem+hi-lo: none of its variants"),
        ("chicago", STUD, "chicago: none of its variants"),
        ("omaha", CASINO, "omaha with no-limit betting: set betting=pot-limit"),
        ("razz", CASINO | {"betting": "limit"}, "stud with no bring-in"),
        ("razz", STUD | {"bring_in": "0.25"}, "a bring-in as large as the small bet"),
        ("holdem+opener=dealer", CASINO, "who bets first"),
        ("holdem+blinds=0.10/0.10", CASINO, "equal blinds heads-up"),
        ("holdem+blinds=none", CASINO, "no antes and no blinds"),
    ],
)
def test_a_house_rule_is_refused_by_name(game, options, rule):
    _, deal = start(game, ["", ""], **options)
    if options.get("bring_in"):
        deal.act("bring-in")
    check_down(deal)
    with pytest.raises(rh.PokerError, match="PHH cannot hold") as error:
        write_hand(deal)
    assert rule in str(error.value)


def refusal(deal):
    check_down(deal)
    with pytest.raises(rh.PokerError) as error:
        write_hand(deal)
    return str(error.value)


def test_what_happened_in_the_hand_may_be_refused_too():
    table, deal = start("cowboy", ["Ac", "Ad", "2c"])
    check_down(deal)
    assert "carried from the last pot" in refusal(table.deal("holdem", **CASINO))
    _, deal = start("holdem", ["", ""], stacks="0 5", ante="0.05", donate=["ann"], **CASINO)
    assert "donated ante" in refusal(deal)
    _, deal = start("holdem", ["", ""], **CASINO)
    deal.misdeal("ann")
    assert "misdealt" in refusal(deal)
    _, deal = start("holdem", ["2c 3c", "2d 3d", "2h 3h"], "As Ks Qs Js Ts", **CASINO)
    play(deal, "cy call, ann fold")
    assert "odd chip" in refusal(deal)
    _, deal = start("holdem", ["", "", ""], stacks="0.40 5 5", betting="limit", odd_chip="left")
    play(deal, "cy raise, ann all-in, bob call, cy raise")
    assert "short all-in" in refusal(deal)


def test_an_unfinished_deal_is_refused():
    table, deal = start("holdem", ["", ""], **CASINO)
    for _ in range(2):
        with pytest.raises(rh.PokerError, match="played to its end"):
            write_hand(deal)
        table.call_off()


def test_a_casino_rule_is_refused_where_it_changed_the_hand():
    _, deal = start("holdem+casino", ["", "", ""], stacks="5 0.05 5")
    assert "full-big-blind" in refusal(deal)
    _, deal = start("holdem+casino", ["", "", ""], stacks="5 5 0.15", betting="limit")
    play(deal, "cy all-in, ann raise")
    assert "half-bet-rule" in refusal(deal)
    _, deal = start("seven-card-stud+casino", ["2c 3c 9s 9d", "4c 5c 8s 7d"], **STUD)
    play(deal, "bob bring-in, ann call, ann bet 0.50")
    assert "open-pair-big-bet" in refusal(deal)
    options = {"chip": 1, "blinds": "1/2", "betting": "limit", "stakes": "2/4"}
    _, deal = start("omaha-hi-lo+casino", ["2s 6s Kd Kh", "2c 6c Qd Qh"], "3d 4h 5c Js Td", "3 3", **options)
    deal.act("all-in")
    assert "odd chip" in refusal(deal)
