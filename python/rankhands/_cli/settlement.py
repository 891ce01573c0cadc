"""The words in which a night is settled up."""

from collections.abc import Iterator
from decimal import Decimal
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rankhands._table import CashOut


def verdict(net: Decimal) -> str:
    """`up 7.50`, `down 7.50` or `even`."""
    if not net:
        return "even"
    return f"{'up' if net > 0 else 'down'} {net.copy_abs():f}"


def winners_first(result: "CashOut") -> list[str]:
    """The players, from the one who won the most."""
    return sorted(result.net, key=result.net.__getitem__, reverse=True)


def payment_lines(result: "CashOut") -> Iterator[str]:
    """Who pays whom, under a heading."""
    yield "To settle up:" if result.payments else "Nobody owes anything."
    yield from (f"  {payment}" for payment in result.payments)
