"""The house's money rules, each with an answer worked out by hand."""

from decimal import Decimal, localcontext
from fractions import Fraction

import pytest

import rankhands as rh

BOARD = "2c 7d 9h Js 4s"
ACES, KINGS, QUEENS, OTHER_ACES = "As Ad", "Ks Kd", "Qs Qd", "Ac Ah"


def paid(result):
    """The payouts in seat order, and then the carry."""
    return " ".join(map(str, [*result.payouts.values(), result.carry]))


def holdem(hands, bets, game="holdem", board=BOARD, **more):
    names = ["ann", "bob", "cy", "dee", "ed"]
    players, bets = dict(zip(names, hands, strict=False)), dict(zip(names, bets.split(), strict=False))
    return rh.showdown(game, players, board, bets, **more)


def test_each_all_in_level_closes_a_pot():
    result = holdem([ACES, KINGS, QUEENS], "0.50 1.00 3.00")
    assert paid(result) == "1.50 1.00 2.00 0.00"
    assert [(pot.name, str(pot.amount), pot.eligible) for pot in result.pots] == [
        ("main pot", "1.50", ("ann", "bob", "cy")),
        ("side pot 1", "1.00", ("bob", "cy")),
    ]
    assert result.returned == {"cy": 2}
    assert (result.winners, result.shares) == (["ann"], {"ann": 1, "bob": 0, "cy": 0})


def test_a_folded_player_closes_no_pot_and_wins_nothing():
    result = holdem([KINGS, QUEENS, ACES], "1.00 1.00 0.25", folded=["cy"])
    assert paid(result) == "2.25 0.00 0.00 0.00"
    assert len(result.pots) == 1


def test_folded_money_above_an_all_in_goes_to_the_side_pot():
    assert paid(holdem([ACES, KINGS], "0.50 2.00 0.75", folded=["cy"])) == "1.50 1.75 0.00 0.00"


def test_folded_money_above_every_live_player_goes_to_the_last_pot():
    assert paid(holdem([ACES, KINGS], "0.25 0.50 1 1", folded=["cy", "dee"])) == "1.00 1.75 0.00 0.00 0.00"


def test_an_uncalled_bet_goes_back_even_to_a_player_who_folded():
    assert paid(holdem([ACES, KINGS], "0.05 0.05 0.10", folded=["cy"])) == "0.15 0.00 0.05 0.00"


@pytest.mark.parametrize("game", ["holdem", "chicago", "razz+mutany", "omaha-hi-lo", "punjab-5", "no-peek+harem"])
def test_the_last_player_takes_everything_unseen(game):
    result = holdem([""], "0.50 1.00 1.00", game, board="", folded=["bob", "cy"], carry="0.05")
    assert paid(result) == "2.55 0.00 0.00 0.00"
    assert result.hands == {}


def test_the_carry_goes_into_the_main_pot():
    assert paid(holdem([ACES, KINGS, QUEENS], "0.50 1 1", carry="0.10")) == "1.60 1.00 0.00 0.00"


def test_a_remainder_carries_or_goes_left():
    assert paid(holdem([KINGS, ACES, OTHER_ACES], "5c 5c 5c")) == "0.00 0.05 0.05 0.05"
    assert paid(holdem([KINGS, ACES, OTHER_ACES], "5c 5c 5c", odd_chip="left")) == "0.00 0.10 0.05 0.00"


def test_odd_chips_go_one_each_from_the_left():
    result = holdem(["2c 3c", "2d 3d", "2h 3h"], "1 1 1", board="As Ks Qs Js Ts", carry=2, chip=1, odd_chip="left")
    assert paid(result) == "2 2 1 0"


def test_neighbouring_pots_shared_alike_are_joined_before_rounding():
    # Pots of 5 and 3 chips would each leave one. Joined, they leave none.
    result = holdem([ACES, OTHER_ACES, KINGS, QUEENS], "2 2 2 1", carry=1, chip=1)
    assert paid(result) == "4 4 0 0 0"
    assert [(pot.name, pot.amount) for pot in result.pots] == [("main pot and side pot 1", 8)]
    assert paid(holdem([ACES, OTHER_ACES, KINGS, QUEENS], "2 2 2 1", carry=1, chip=1, odd_chip="left")) == "4 4 0 0 0"


def test_pots_shared_differently_are_rounded_apart():
    # All three tie. 4 chips three ways and 5 chips two ways leave one each.
    result = holdem(["2c 3c", "2d 3d", "2h 3h"], "3 3 1 2", board="As Ks Qs Js Ts", folded=["dee"], chip=1)
    assert paid(result) == "3 3 1 0 2"


LOW_BOARD = "3c 4d 8h Ks Qs"
HIGH, LOW, SAME_LOW, BOTH, NEITHER = "Kc Kd 9c 9d", "Ac 2c Tc 7s", "Ad 2d Td 7h", "Ah 2h Kc Kd", "Jc Jd Th 9s"


def omaha(hands, bets, **more):
    return holdem(hands, bets, "omaha-hi-lo", LOW_BOARD, chip=1, **more)


def test_a_scoop_leaves_nothing():
    result = omaha([BOTH, NEITHER], "1 1", carry=1)
    assert paid(result) == "3 0 0"
    assert [(award.part, award.amount) for award in result.pots[0].awards] == [("high half", 2), ("low half", 1)]


def test_quartering():
    result = omaha([BOTH, LOW], "3 3", carry=1)
    assert result.shares == {"ann": Fraction(3, 4), "bob": Fraction(1, 4)}
    assert paid(result) == "5 1 1"  # 5.25 and 1.75: not 3 + 1 for ann, half by half.


def test_the_odd_chip_goes_to_the_high_half_and_then_left():
    assert paid(omaha([LOW, SAME_LOW, HIGH], "2 2 2", carry=1, odd_chip="left")) == "2 1 4 0"
    assert paid(omaha([LOW, SAME_LOW, HIGH], "2 2 2", carry=1)) == "1 1 3 2"


def test_qualifiers_are_judged_pot_by_pot():
    result = omaha([LOW, HIGH, NEITHER], "2 5 5")
    assert paid(result) == "3 9 0 0"
    assert result.pots[1].notes == ("nobody has a low, so high takes all",)


def test_fees_make_no_side_pot():
    hands = {"ann": "As Ad 2c", "bob": "Js Jd 3c"}
    result = rh.showdown("kenosha", hands, bets={"ann": "0.25", "bob": "0.25"}, fees={"bob": "1.00"})
    assert paid(result) == "1.50 0.00 0.00"


def test_bids_make_no_side_pot():
    hands = {"ann": "As Ad 2c 3d 9h", "bob": "Js Jd 3c 4d 9s"}
    assert paid(rh.showdown("bid-poker", hands, bets={"ann": "0.05", "bob": "1.05"})) == "1.10 0.00 0.00"


def test_amounts_as_people_type_them():
    result = rh.showdown("cowboy", {"a": "As", "b": "2c", "c": "3c"}, bets={"a": "$0.25", "b": "25c", "c": 0.25})
    assert result.payouts["a"] == Decimal("0.75")


def test_the_callers_decimal_context_rounds_nothing():
    with localcontext(prec=2):
        result = holdem([ACES, KINGS], "123456789012345678901234567.85 123456789012345678901234567.85")
    assert paid(result) == "246913578024691357802469135.70 0.00 0.00"


def test_the_explanation():
    hands = {"ann": "(Ks Kd) Kc 9c 9d 8s (Qh)", "bob": "(Ah 2h) 2d 4c 6s Td (Jh)"}
    result = rh.showdown("seven-card-stud+hi-lo", hands, bets={"ann": "1.25", "bob": "1.25"}, wild="2h")
    high, low = result.pots[0].awards
    assert str(low) == "low half, 1.25, to bob: 6-4-3-2-A, the 2h as a 3"
    assert (high.player, str(high.hand.category), set(high.cards)) == (
        "ann",
        "full house",
        {"Ks", "Kd", "Kc", "9c", "9d"},
    )
