"""The casino's rules: short blinds and bets, the open pair, and odd chips."""

import json
import pickle
from decimal import Decimal
from pathlib import Path

import pytest

import rankhands as rh
from rankhands._night.night import Night
from rankhands._night.plan import Plan
from rankhands._night.playback import MismatchError
from tests.night.nights import records, replayed, written
from tests.table.scripts import check_down, legal, play, refused, stacks, start

HANDS = ["As Ad", "Ks Kd", "Qs Qd", "Js Jd"]
LIMIT = {"betting": "limit", "stakes": "20/40", "chip": 1, "ante": 0}
OLD_ODD_CHIP = Path(__file__).parents[1] / "night" / "old-odd-chip.jsonl"
"""The first release logged this night, and pickled its deal beside it. Two players tie both ways for 66."""


@pytest.mark.parametrize(("game", "price"), [("holdem", "0.01"), ("holdem+casino", "0.02")])
def test_a_short_big_blind(game, price):
    _, deal = start(game, HANDS[:3], stacks="1 0.01 1", blinds="0.01/0.02", chip="0.01")
    view = deal.view("cy")
    assert view.to_call == pickle.loads(pickle.dumps(view)).to_call == Decimal(price)
    assert legal(deal).startswith(f"fold, call ({price})")
    play(deal, "cy call")
    assert deal.view("ann").to_call == Decimal(price) - Decimal("0.01")
    deal.act("call")
    assert (deal.view("ann").to_call, len(deal.view(None).board)) == (0, 3)


def test_a_big_blind_who_has_only_the_ante_still_sets_the_price():
    _, deal = start("holdem+casino", HANDS[:3], stacks="5 0.05 5", ante="0.05")
    assert legal(deal).startswith("fold, call (0.10), raise 0.20")


def test_a_small_blind_who_covers_the_short_big_blind_is_not_asked():
    table, deal = start("holdem+casino", HANDS[:3], "2c 7h 9c 3h 4c", "5 0.05 5")
    play(deal, "cy fold")
    assert (deal.over, stacks(table)) == (True, "5.05 0.00 5.00")


@pytest.mark.parametrize(("short", "raised"), [(5, 20), (9, 20), (10, 30), (15, 35)])
def test_less_than_half_a_bet_is_completed(short, raised):
    _, deal = start("five-card-draw+half-bet-rule", HANDS[:3], stacks=f"500 {short} 500", **LIMIT)
    play(deal, "ann check, bob all-in")
    assert legal(deal) == f"fold, call ({short}), raise {raised}"
    play(deal, "cy call")
    assert legal(deal) == f"fold, call ({short})" + (f", raise {raised}" if short >= 10 else "")


def test_short_raises_add_up_and_a_completion_reopens():
    _, deal = start("five-card-draw+casino", HANDS, stacks="500 25 31 500", **LIMIT)
    play(deal, "ann bet, bob all-in, cy all-in, di call")
    assert legal(deal) == "fold, call (11), raise 51"
    _, deal = start("five-card-draw+casino", HANDS[:3], stacks="500 25 500", **LIMIT, max_bets=3)
    play(deal, "ann bet, bob all-in, cy raise 40, ann raise 60")
    assert legal(deal) == "fold, call (20)"


@pytest.mark.parametrize("game", ["seven-card-stud", "stud-hi-lo+casino", "razz+casino"])
def test_an_open_pair_changes_nothing_elsewhere(game):
    _, deal = start(game, ["2c 3c 9s 9d", "4c 5c 8s 7d"], stacks="500 500", **LIMIT)
    deal.act("check"), deal.act("check")
    assert legal(deal) == "check, bet 20"


def test_an_open_pair_allows_the_big_bet_which_then_stays():
    _, deal = start("seven-card-stud+casino", ["2c 3c 9s 9d", "4c 5c 8s 7d"], stacks="500 500", **LIMIT)
    assert legal(deal) == "check, bet 20"
    play(deal, "ann check, bob check")
    assert legal(deal) == "check, bet 20 or 40"
    assert pickle.loads(pickle.dumps(deal.view("ann"))).as_dict()["legal"][1]["amounts"] == ["20", "40"]
    refused(deal, "bet 30", "neither")
    play(deal, "ann bet 20")
    assert legal(deal) == "fold, call (20), raise 40 or 60"
    play(deal, "bob raise 60")
    assert legal(deal) == "fold, call (40), raise 100"


def test_players_who_tie_both_ways_divide_one_pot():
    hands, bets = {"ann": "2s6sKdKh", "bob": "2c6cQdQh"}, {"ann": 33, "bob": 33}
    result = rh.showdown("omaha-hi-lo", hands, board="3d4h5cJsTd", bets=bets, chip=1, odd_chip="left")
    assert result.payouts == bets
    assert [award.amount for award in result.pots[0].awards] == [17, 16, 16, 17]


@pytest.mark.parametrize(("game", "paid"), [("holdem+odd-chip=left", [4, 4]), ("holdem+casino", [5, 3])])
def test_a_casino_splits_each_pot_on_its_own(game, paid):
    hands = {"ann": "As Kd", "bob": "Ad Ks", "cy": "3c 2d", "di": "4c 2h"}
    bets = {"ann": 2, "bob": 2, "cy": 1, "di": 2}
    options = {"bets": bets, "folded": ["di"], "carry": 1, "chip": 1, "blinds": "1/2"}
    result = rh.showdown(game, hands, board="Ah Kh 9c 8d 7s", **options)
    assert [result.payouts["ann"], result.payouts["bob"]] == paid


def test_a_night_under_the_old_odd_chip_rule_replays_as_it_was_played():
    assert stacks(replayed(OLD_ODD_CHIP.read_bytes()).table) == "34 32"
    lines = records(OLD_ODD_CHIP)
    lines[1]["ties_as_one_pot"] = True
    with pytest.raises(MismatchError, match="rules give a win of 33"):
        replayed(written(lines))


def test_an_old_deal_ends_by_the_old_rule_and_the_next_by_the_new():
    stored = json.loads(OLD_ODD_CHIP.with_suffix(".json").read_text())
    table, deal = pickle.loads(pickle.dumps(pickle.loads(bytes.fromhex(stored["pickle"]))))
    check_down(deal)
    assert stacks(table) == "34 32"

    night = Night(rh.Table({"ann": 33, "bob": 33}, chip=1), [], Plan())
    lines = [night.header()]
    night.write = lines.append
    night.begin(deal.game, shuffles=deal.shuffles)
    for action in deal.actions:
        night.act(action)
    night.settle()
    assert stacks(night.table) == stacks(replayed(written(lines)).table) == "33 33"
    assert pickle.loads(pickle.dumps(table.deal(deal.game)))._croupier.setup.parts_apart is False
