"""A `Table` is stored as its `as_dict`, and the deal in progress.

A table and its deal hold each other, so either may be filled while the other is still empty: neither looks inside it.
"""

from decimal import Decimal
from typing import Any, Final

from rankhands._base.money import to_chips, to_money
from rankhands._table import Table

RELEASE_1: Final = {
    *("_chip", "_unit", "_buy_in", "_names", "_stacks", "_bought", "_seed", "_carry", "_next_dealer", "_deals"),
    *("_pizza", "_deal", "_dealt_in", "_units_a_chip"),
}


def data_of(table: Table) -> dict[str, Any]:
    deal = table._deal
    playing = {"deal": deal, "players": deal.players, "chip": deal.game.chip} if deal else None
    return {"table": Table.as_dict(table), "playing": playing}


def fill(table: Table, data: dict[str, Any]) -> None:
    vars(table).update(vars(Table.from_dict(data["table"])))
    table._bank.chip = Decimal(data["table"]["chip"])  # With just the decimal places that it had.
    if playing := data["playing"]:
        table._deal = playing["deal"]
        table._bank.dealt_in = [table.players.index(name) for name in playing["players"]]
        table._bank.units_a_chip = to_chips(playing["chip"], table._bank.unit)


def from_release_1(old: dict[str, Any]) -> dict[str, Any]:
    names, unit = old["_names"], old["_unit"]

    def written(units: int) -> str:
        return f"{to_money(units, unit):f}"

    table = {
        "stacks": dict(zip(names, map(written, old["_stacks"]), strict=True)),
        "buy_ins": dict(zip(names, map(written, old["_bought"]), strict=True)),
        "players": list(names),
        "carry": written(old["_carry"]),
        "dealer": names[old["_next_dealer"]],
        "pizza": old["_pizza"],
        "chip": f"{old['_chip']:f}",
        "unit": f"{unit:f}",
        "buy_in": written(old["_buy_in"]),
        "seed": old["_seed"],
        "deals": old["_deals"],
    }
    playing = {
        "deal": old["_deal"],
        "players": [names[seat] for seat in old["_dealt_in"]],
        "chip": to_money(old["_units_a_chip"], unit),
    }
    return {"table": table, "playing": None if old["_deal"] is None else playing}
