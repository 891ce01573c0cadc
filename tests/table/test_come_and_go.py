"""Players who join, leave and skip a big blind."""

import pickle
from decimal import Decimal

import pytest

import rankhands as rh
from tests.table.scripts import NAMES, check_down, legal, play, stacks, start, told


def stored(table):
    return rh.Table.from_dict(pickle.loads(pickle.dumps(table)).as_dict())


def test_one_who_leaves_is_still_paid_and_comes_back_with_the_same_chips():
    table, deal = start("cowboy", ["Ac", "2c", "3c"])
    with pytest.raises(rh.PokerError, match="until this deal"):
        table.leave("ann")
    check_down(deal)
    assert (table.leave("ann"), table.players, table.dealer) == (Decimal("5.10"), ("bob", "cy"), "bob")
    table = stored(table)
    assert list(map(str, table.cash_out().payments)) == ["bob pays ann 0.05", "cy pays ann 0.05"]
    with pytest.raises(rh.PokerError, match="cannot come back with less"):
        table.join("ann", "1.00")
    assert (table.join("ANN"), stacks(table), table.left) == ("ann", "4.95 4.95 5.10", {})
    assert table.buy_ins["ann"] == 5


@pytest.mark.parametrize(("name", "stack", "words"), [("Bob", 5, "repeated"), ("", 5, "name"), ("di", "0.07", "whole")])
def test_a_refused_join_changes_nothing(name, stack, words):
    table = rh.Table(NAMES[:2])
    before = table.as_dict()
    with pytest.raises(rh.PokerError, match=words):
        table.join(name, stack)
    assert table.as_dict() == before


def test_joining_during_a_deal_moves_no_dealer_and_owes_no_blind():
    table = rh.Table({"ann": 5, "bob": 5, "cy": 0}, seed=1)
    deal = table.deal("holdem")
    table.join("di")
    table, deal = pickle.loads(pickle.dumps((table, deal)))
    assert table.dealer == "ann"
    check_down(deal)
    assert table.dealer == "bob"
    assert not told(table.deal("holdem"), "missed-blind")


def test_the_last_to_leave_takes_the_carry():
    table, deal = start("cowboy", ["Ac", "Ad", "2c"])
    check_down(deal)
    assert [str(table.leave(name)) for name in table.players] == ["5.00", "5.00", "5.00"]
    assert stored(table).cash_out().payments == []
    with pytest.raises(rh.PokerError, match="too few"):
        table.deal("cowboy")


@pytest.mark.parametrize(("skipper", "owes"), [("ann", False), ("bob", True), ("di", False), ("ed", False)])
def test_only_a_skipped_big_blind_is_posted_on_coming_back(skipper, owes):
    table = rh.Table(NAMES[:5], seed=1)
    check_down(table.deal("omaha", sit_out=[skipper]))
    check_down(table.deal("cowboy"))
    table = stored(table)
    table.deal("holdem")
    table.call_off()
    deal = table.deal("holdem")
    assert told(deal, "missed-blind") == ["bob posts 0.10 for the big blind that they skipped"] * owes
    assert deal.to_act == "ed"
    play(deal, "ed call, ann call")
    deal = pickle.loads(pickle.dumps(deal))
    assert legal(deal).startswith("check" if owes else "fold")
    check_down(deal)


def test_a_skipped_big_blind_is_posted_once():
    table = rh.Table(NAMES[:4], seed=1)
    check_down(table.deal("holdem", sit_out=["bob"]))
    posted = []
    for _ in range(2):
        check_down(deal := table.deal("holdem"))
        posted.append(told(deal, "missed-blind"))
    assert posted == [["bob posts 0.05 for the big blind that they skipped"], []]  # He has the small blind too.
