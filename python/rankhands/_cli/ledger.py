"""`rank-hands ledger`: who pays whom, after a night with real chips."""

from collections.abc import Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Annotated

from rankhands._base.errors import PokerError, printable, shown
from rankhands._base.money import read_amount, tidy, to_chips, to_money
from rankhands._cli.common import JsonFlag, note, print_columns, print_json
from rankhands._cli.parameters import Argument
from rankhands._cli.settlement import payment_lines, verdict, winners_first

if TYPE_CHECKING:
    from rankhands._table import CashOut


def command(
    players: Annotated[
        list[str],
        Argument(
            help="Each player's buy-in and final stack, as in ann=5:12.50. Add up re-buys with +, as in bob=5+5:2.50.",
            metavar="NAME=BOUGHT:STACK ...",
        ),
    ],
    as_json: JsonFlag = False,
) -> None:
    """Turn buy-ins and final stacks into the fewest payments."""
    result = _settled(_read(players))
    if as_json:
        print_json(result.as_dict())
        return
    rows = [(name, f"{result.stacks[name]:f}", verdict(result.net[name])) for name in winners_first(result)]
    print_columns(rows, right=[1])
    for line in payment_lines(result):
        print(printable(line))


def _read(players: Sequence[str]) -> dict[str, list[Decimal]]:
    """Each player's buy-ins, and then their stack."""
    from rankhands._table.seats import read_players

    entries = []
    for typed in players:
        name, _, amounts = (part.strip() for part in typed.rpartition("="))
        if not name or amounts.count(":") != 1:
            raise PokerError(f"{shown(typed)} should be a name, a buy-in and a final stack, as in ann=5:12.50")
        bought, stack = amounts.split(":")
        buy_ins = [read_amount(each, f"the buy-in of {shown(name)}") for each in bought.split("+")]
        entries.append((name, [*buy_ins, read_amount(stack, f"the stack of {shown(name)}")]))
    read_players(entries, None)
    return dict(entries)


def _settled(amounts: dict[str, list[Decimal]]) -> "CashOut":
    from rankhands._table import CashOut, Payment
    from rankhands._table.payments import MOST_SEARCHED, fewest_payments

    places = [int(tidy(amount).as_tuple().exponent) for each in amounts.values() for amount in each]
    names, unit = list(amounts), Decimal(f"1e{min(places)}")
    stacks = [to_chips(each[-1], unit) for each in amounts.values()]
    bought = [sum(to_chips(amount, unit) for amount in each[:-1]) for each in amounts.values()]
    if difference := sum(stacks) - sum(bought):
        raise PokerError(
            f"the stacks add up to {to_money(sum(stacks), unit):f} and the buy-ins to {to_money(sum(bought), unit):f},"
            f" so {to_money(abs(difference), unit):f} is {'extra' if difference > 0 else 'missing'}: count again"
        )
    net = [stack - paid for stack, paid in zip(stacks, bought, strict=True)]
    if sum(map(bool, net)) > MOST_SEARCHED:
        note(f"more than {MOST_SEARCHED} players are up or down, so there may be a way with fewer payments")
    return CashOut(
        {name: to_money(units, unit) for name, units in zip(names, stacks, strict=True)},
        {name: to_money(units, unit) for name, units in zip(names, net, strict=True)},
        [Payment(names[payer], names[payee], to_money(units, unit)) for payer, payee, units in fewest_payments(net)],
    )
