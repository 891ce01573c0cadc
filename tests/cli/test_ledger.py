import json
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.cli.shell import refusal, run


def test_buy_ins_and_stacks_become_payments():
    assert run("ledger ann=5:12.50 bob=10:2.50 'Mary Ann=$5+5:10'").splitlines() == [
        "ann       12.50  up 7.50",
        "Mary Ann  10.00  even",
        "bob        2.50  down 7.50",
        "To settle up:",
        "  bob pays ann 7.50",
    ]


def test_two_groups_that_are_square_settle_apart():
    result = json.loads(run("ledger a=9:12 b=9:7 c=9:8 d=9:18 e=9:4 f=9:5 --json"))
    assert [tuple(each.values()) for each in result["payments"]] == [
        *[("b", "a", "2"), ("c", "a", "1"), ("e", "d", "5"), ("f", "d", "4")]
    ]


@settings(max_examples=25)
@given(st.lists(st.decimals(0, 10**20, places=3), min_size=2, max_size=7), st.randoms())
def test_the_payments_leave_everybody_square(bought, rng):
    stacks = rng.sample(bought, len(bought))
    words = " ".join(f"p{seat}={one:f}:{other:f}" for seat, (one, other) in enumerate(zip(bought, stacks, strict=True)))
    owed = {f"p{seat}": other - one for seat, (one, other) in enumerate(zip(bought, stacks, strict=True))}
    for payment in json.loads(run(f"ledger {words} --json"))["payments"]:
        owed[payment["payer"]] += Decimal(payment["amount"])
        owed[payment["payee"]] -= Decimal(payment["amount"])
    assert not any(owed.values())


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("ann=5:12.50 bob=10:2.45", "the stacks add up to 14.95 and the buy-ins to 15.00, so 0.05 is missing"),
        ("ann=5:6 bob=5:5", "1 is extra"),
        ("ann=5 bob=5:5", "'ann=5' should be a name, a buy-in and a final stack"),
        ("ann=5:5 Ann=5:5", "'Ann' is repeated"),
        ("ann=5:-1 bob=5:11", "the stack of 'ann' is '-1', but cannot be negative"),
        ("ann=5:2,50 bob=5:7,50", "not an amount of money"),
        ("ann=5:5", "too few players"),
    ],
)
def test_a_bad_ledger_is_refused(line, reason):
    assert reason in refusal(f"ledger {line}")
