"""The table between deals: the dealer, the carry, buy-ins, donations, misdeals, pizza and cashing out."""

import json
from decimal import Decimal
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rankhands as rh
from rankhands._table.payments import fewest_payments
from tests.table.scripts import NAMES, check_down, kinds, play, refused, sees, stacks, start, told


def table_with_a_carry():
    table, deal = start("cowboy", ["Ac", "Ad", "2c"])
    check_down(deal)
    assert stacks(table) == "5.00 5.00 4.95 + 0.05"
    return table


def test_the_deal_moves_left_and_passes_over_a_broke_player():
    table, seen = rh.Table({"ann": 5, "bob": 0, "cy": 5, "di": 5}, seed=1), []
    for _ in range(3):
        seen.append(table.dealer)
        deal = table.deal("cowboy")
        assert deal.players[-1] == seen[-1]
        check_down(deal)
    assert seen == ["di", "ann", "cy"]


def test_a_remainder_carries_into_the_next_main_pot():
    table = table_with_a_carry()
    deal = table.deal("cowboy", deck="2c Ac 3c")
    assert (deal.pot, table.carry) == (Decimal("0.20"), 0)
    check_down(deal)
    assert stacks(table) == "4.95 4.95 5.10"


def test_odd_chip_left():
    table, deal = start("cowboy", ["2c", "Ad", "Ac"], odd_chip="left")
    check_down(deal)
    assert stacks(table) == "4.95 5.05 5.00"


def test_cashing_out_hands_out_the_carry_from_the_last_dealers_left():
    result = table_with_a_carry().cash_out()
    assert result.as_dict() == {
        "stacks": {"ann": "5.05", "bob": "5.00", "cy": "4.95"},
        "net": {"ann": "0.05", "bob": "0.00", "cy": "-0.05"},
        "payments": [{"payer": "cy", "payee": "ann", "amount": "0.05"}],
    }


def most_square_groups(net):
    """Tries every group that holds the first player."""
    if not net:
        return 0
    others = range(1, len(net))
    groups = ({0, *group} for size in range(len(net)) for group in combinations(others, size))
    square = (group for group in groups if not sum(net[seat] for seat in group))
    return 1 + max(most_square_groups([n for seat, n in enumerate(net) if seat not in group]) for group in square)


@given(st.lists(st.integers(-9, 9), min_size=1, max_size=7))
def test_the_payments_settle_the_night_and_are_the_fewest(results):
    net = [*results, -sum(results)]
    payments, left = fewest_payments(net), net.copy()
    for payer, payee, chips in payments:
        assert net[payer] < 0 < chips <= net[payee]
        left[payer] += chips
        left[payee] -= chips
    assert not any(left)
    assert len(payments) == len(net) - most_square_groups(net)


def test_a_large_table_is_settled_too():
    net = [*range(1, 54), -sum(range(1, 54))]
    assert fewest_payments(net) == [(53, seat, seat + 1) for seat in range(53)]


def test_only_a_player_with_nothing_left_buys_in():
    table = rh.Table({"ann": "0.05", "bob": 0})
    with pytest.raises(rh.PokerError, match="only a player with nothing left"):
        table.buy_in("ann")
    assert table.buy_in("bob") == table.buy_ins["bob"] == Decimal("5.00")


def test_a_player_may_sit_out_a_game():
    table = rh.Table(NAMES[:3])
    deal = table.deal("blind-mans-bluff", sit_out=["bob"])
    assert (deal.players, stacks(table), sees(deal, "bob", "ann")) == (("ann", "cy"), "4.95 5.00 4.95", "??")


@pytest.mark.parametrize(("donate", "result"), [(["ann"], "0.15 3.45 6.40"), ({"ann": "bob"}, "0.15 3.40 6.45")])
def test_a_donated_ante_puts_a_broke_player_all_in(donate, result):
    table, deal = start("cowboy", ["Ac", "2c", "Kc"], stacks="0 4 6", donate=donate)
    play(deal, "cy bet 0.50, bob call")
    assert stacks(table) == result


@pytest.mark.parametrize(
    ("game", "arguments", "message"),
    [
        ("holdem", {"donate": ["ann"]}, "no ante to donate"),
        ("cowboy", {"donate": ["bob"]}, "bob still has chips"),
        ("cowboy", {"donate": {"ann": "bob"}}, "bob has too few chips"),
        ("cowboy", {"donate": "ann", "sit_out": "ann"}, "cannot both"),
        ("cowboy", {"donate": {"ann": "cy"}, "sit_out": "cy"}, "cy is not in this game"),
        ("cowboy", {"sit_out": ["bo"]}, "did you mean 'bob'"),
        ("rohr", {}, r"too few players: rohr seats 3 to 17, not 2 \(broke or sitting out: ann\)"),
        ("cowboy", {"deck": "As Kd As"}, "stacked deck: .*As"),
        ("short-deck", {"deck": "As 2d"}, "the 2d, which is not in this game's deck"),
        ("cowboy", {"deck": "Jk"}, "the Jk, which is not in"),
        ("cowboy", {"deck": "As", "shuffles": ["As"]}, "not both"),
        ("cowboy", {"ante": "0.07"}, "option ante is 0.07"),
        ("cowboy", {"chip": "0.25"}, "the stack of 'bob' is 0.05"),
        ("cowbot", {}, "did you mean 'cowboy'"),
    ],
)
def test_a_refused_deal_changes_nothing(game, arguments, message):
    table = rh.Table({"ann": 0, "bob": "0.05", "cy": 5}, seed=1)
    before = table.as_dict()
    with pytest.raises(rh.PokerError, match=message):
        table.deal(game, **arguments)
    assert table.as_dict() == before
    assert table.deal("cowboy").over


@pytest.mark.parametrize(
    ("players", "message"),
    [
        (["ann", "bob", "ann"], "'ann' is repeated"),
        ({"ann": 5, "Ann ": 5}, "is repeated"),
        ({"ann": 5}, "too few players"),
        (map(str, range(10**9)), "too many players"),
        ({"ann": "-1", "bob": 5}, "'ann' is '-1', but cannot be negative"),
        ({"ann": "lots", "bob": 5}, "not an amount of money"),
        ({"ann": "5.03", "bob": 5}, "not a whole number of 0.05 chips"),
        ({"ann": float("nan"), "bob": 5}, "not an amount of money"),
        ({"": 5, "bob": 5}, "a player's name"),
        ({"\x1b[2J": 5, "bob": 5}, "a player's name"),
        ("ann bob", "must map names to stacks"),
    ],
)
def test_bad_players(players, message):
    with pytest.raises(rh.PokerError, match=message):
        rh.Table(players)


def test_a_table_too_large_for_the_deck_is_refused_before_the_deal():
    with pytest.raises(rh.PokerError, match="too many players: seven-card-stud seats 2 to 8, not 9"):
        rh.Table(NAMES[:9]).deal("seven-card-stud")


def test_games_may_have_their_own_chip():
    table = rh.Table(NAMES[:3])
    check_down(table.deal("cowboy", deck="Ac Ad 2c", chip="0.01"))
    assert stacks(table) == "5.02 5.02 4.95 + 0.01"
    assert rh.Table.from_dict(table.as_dict()).cash_out() == table.cash_out()
    assert stacks(table) == "5.03 5.02 4.95"
    table = rh.Table(NAMES[:3])
    check_down(table.deal("cowboy", deck="Ac Ad 2c", chip=1, ante=1))
    assert stacks(table) == "5.00 5.00 4.00 + 1.00"


def test_one_deal_at_a_time_and_calling_one_off():
    table = table_with_a_carry()
    deal = table.deal("holdem")
    deal.act("raise 2")
    for attempt in (lambda: table.deal("holdem"), lambda: table.buy_in("ann"), table.cash_out):
        with pytest.raises(rh.PokerError, match="is over or called off"):
            attempt()
    table.call_off()
    assert (deal.over, stacks(table), table.dealer) == (True, "5.00 5.00 4.95 + 0.05", "ann")


def test_pizza_is_suggested_once():
    table, deal = start("cowboy", ["Ac", "2c"], stacks="19.95 5")
    check_down(deal)
    assert told(deal, "pizza") == ["ann has 20.00, and might buy a pizza"]
    deal = rh.Table.from_dict(table.as_dict()).deal("cowboy", deck="2c Ac")
    check_down(deal)
    assert (told(deal, "win"), told(deal, "pizza")) == (["ann takes 0.10"], [])


def test_a_misdealt_card_is_mucked_face_up_and_replaced():
    _, deal = start("holdem", ["Ac Ad", "Kc Kd"], "7h 8h")
    assert str(deal.misdeal("ann", "Ac")) == "misdeal ann Ac"
    assert (sees(deal, "ann", "ann"), sees(deal, "bob", "ann"), deal.view("bob").dead) == ("Ad 7h", "?? ??", ("Ac",))
    with pytest.raises(rh.IllegalActionError, match="not one of the cards"):
        deal.misdeal("ann", "Kc")
    play(deal, "bob call")
    with pytest.raises(rh.IllegalActionError, match="no down card since the last action"):
        deal.misdeal("bob")


@pytest.mark.parametrize(
    "action", ["misdeal bob", "MISDEAL ann Ac", "misdeal ann Kc", rh.Action("misdeal", player="bob")]
)
def test_a_player_cannot_call_a_misdeal_to_redraw_or_to_guess_at_a_card(action):
    refused(start("holdem", ["Ac Ad", "Kc Kd"])[1], action, "not a player's move")


def test_a_recorded_misdeal_is_replayed():
    _, deal = start("holdem", ["Ac Ad", "Kc Kd"], "7h")
    deal.misdeal("ann")
    again = rh.Table(["ann", "bob"]).deal("holdem", shuffles=deal.shuffles)
    again.act(str(deal.actions[0]))
    assert sees(again, "ann", "ann") == "Ac 7h"


def test_a_chip_that_cannot_make_the_blinds_says_what_to_set():
    table = rh.Table(["ann", "bob"], chip=1)
    with pytest.raises(rh.PokerError, match="set blinds to suit the chip"):
        table.deal("holdem")
    assert table.deal("holdem", blinds="1/2").pot == 3


def test_a_misdeal_changes_what_may_be_done_with_the_hand():
    _, deal = start("kenosha", ["Jc Jd", "2c 3d"], "7h", stacks="0.05 5")
    assert "cheese" in kinds(deal)
    deal.misdeal("ann")
    assert kinds(deal) == {"pass"}


def test_a_misdealt_card_stands_if_the_deck_has_none_to_spare():
    deal = rh.Table(map(str, range(23))).deal("holdem")
    deal.misdeal("0")
    with pytest.raises(rh.IllegalActionError, match="no card to spare"):
        deal.misdeal("1")


def test_a_restored_table_deals_the_same_cards():
    table = table_with_a_carry()
    again = rh.Table.from_dict(json.loads(json.dumps(table.as_dict(), sort_keys=True)))
    assert again.deal("razz").events == table.deal("razz").events


@pytest.mark.parametrize("key", list(rh.Table(NAMES[:2]).as_dict()))
@pytest.mark.parametrize("value", [[[]], "?", -1.5, {"x": 1}])
def test_a_damaged_table_is_refused(key, value):
    with pytest.raises(rh.PokerError):
        rh.Table.from_dict(table_with_a_carry().as_dict() | {key: value})
