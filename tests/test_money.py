from decimal import Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankhands import PokerError
from rankhands._base.money import read_amount, read_chip, to_chips, to_money

NICKEL = Decimal("0.05")


@pytest.mark.parametrize(
    ("typed", "chips"),
    [
        *[
            (typed, 30)
            for typed in ("$1.50", "1.5", " $ 1.50 ", "150c", "150¢", 1.5, Decimal("1.500"), np.float32(1.5))
        ],
        *[(typed, 5) for typed in (".25", "25c", "25 C", "$.25", np.float64(0.25))],
        *[(typed, 20) for typed in (1, "1.", np.int8(1))],
        *[(typed, 5) for typed in ("25 cents", "25\u00a0c", "€0.25", "£.25", "0.25\u202f€", "0.25$")],
        (0.15, 3),
        ("1,000.05", 20001),
        (Decimal("1E+2"), 2000),
        (-0.0, 0),
    ],
)
def test_amounts(typed, chips):
    assert to_chips(typed, NICKEL) == chips


@pytest.mark.parametrize(
    "typed",
    [
        *("", "$", "c", "1,50", "1.2.3", "$25c", "1e2", "1_0", "nan", "inf", "-1", "-$1", "$-1", "١", "9" * 5000),
        *("$1$", "€25c", "-€1", "1 000", "cents"),
        *(-1, -0.05, float("nan"), float("inf"), Decimal("NaN"), Decimal("sNaN"), Decimal("1E+999999"), 10**40),
        *(True, None, b"1", [1], 1j, "0.07", 0.1 + 0.2, Decimal("1E-999999"), "0.05" + "0" * 40 + "1"),
    ],
    ids=lambda typed: repr(typed)[:20],
)
def test_bad_amounts_are_refused_by_name(typed):
    with pytest.raises(PokerError, match="the tip") as error:
        to_chips(typed, NICKEL, "the tip")
    assert len(str(error.value)) < 200


@pytest.mark.parametrize(
    ("chip", "three"), [("5c", "0.15"), (0.5, "1.50"), (1, "3"), ("100", "300"), ("1.000", "3.00"), ("0.125", "0.375")]
)
def test_money_has_the_places_of_its_chip(chip, three):
    assert str(to_money(3, read_chip(chip))) == three


@given(st.integers(0, 10**24), st.sampled_from(["0.01", "0.05", "0.125", "1", "25"]))
def test_round_trip_in_any_decimal_context(chips, typed):
    with localcontext(prec=1):
        chip = read_chip(typed)
        money = to_money(chips, chip)
        assert to_chips(money, chip) == to_chips(f"${money:,f}", chip) == chips


@given(st.text("0123456789.,$c- e", max_size=8))
def test_any_text_is_an_amount_or_a_poker_error(text):
    try:
        amount = read_amount(text)
    except PokerError:
        return
    assert amount >= 0 and "-" not in text


def outcome(work):
    try:
        return work()
    except PokerError:
        return "refused"


@given(
    st.text("0123456789.", max_size=34)
    | st.text("05.²٣ e-", max_size=5)
    | st.decimals(0, 10**6, places=2)
    | st.integers()
    | st.floats(),
    st.sampled_from(["0.05", "0.01", "0.125", "1", "25", "1000", "1e-20"]),
)
def test_plain_digits_make_the_chips_that_fractions_do(typed, chip):
    def by_fractions():
        chips = Fraction(read_amount(typed)) / Fraction(chip)
        return chips if chips.denominator == 1 else "refused"

    assert outcome(lambda: to_chips(typed, Decimal(chip))) == outcome(by_fractions)
