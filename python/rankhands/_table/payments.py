"""The end of the night: who pays whom."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Final, NamedTuple

MOST_SEARCHED: Final = 17
"""The search for the fewest payments doubles with each player."""


class Payment(NamedTuple):
    """Money that one player hands another."""

    payer: str
    payee: str
    amount: Decimal

    def __str__(self) -> str:
        return f"{self.payer} pays {self.payee} {self.amount:f}"


class CashOut(NamedTuple):
    """How a night came out."""

    stacks: dict[str, Decimal]
    """With the last carry handed out. Those who have left come last, with what they left with."""
    net: dict[str, Decimal]
    """Each stack less its buy-ins."""
    payments: list[Payment]

    def as_dict(self) -> dict[str, object]:
        """Ready for JSON, with money as exact strings."""
        return {
            "stacks": {name: f"{stack:f}" for name, stack in self.stacks.items()},
            "net": {name: f"{net:f}" for name, net in self.net.items()},
            "payments": [payment._asdict() | {"amount": f"{payment.amount:f}"} for payment in self.payments],
        }


def fewest_payments(net: Sequence[int]) -> list[tuple[int, int, int]]:
    """(payer, payee, chips) that settle these wins and losses, which add up to nothing.

    A group of k players who are square among themselves needs k - 1 payments, so the most groups need the fewest.
    """
    groups: list[list[int]] = []
    rest: list[int] = []
    for seat, chips in enumerate(net):
        opposite = next((other for other in rest if net[other] == -chips), None)
        if opposite is not None:
            rest.remove(opposite)
            groups.append([opposite, seat])
        elif chips:
            rest.append(seat)
    groups += _square_groups(rest, net) if len(rest) <= MOST_SEARCHED else [rest]
    return sorted(payment for group in groups for payment in _settle({seat: net[seat] for seat in group}))


def _square_groups(seats: Sequence[int], net: Sequence[int]) -> list[list[int]]:
    """These players in as many groups as can be, each of which adds up to nothing.

    Let them leave one at a time. Whenever those who stay add up to nothing, so do those who left since the last such
    moment: they are a group. With +3 -2 -1 +9 -5 -4, leaving in that order gives two groups of three, but an order
    that starts +3 +9 gives only one of six. So we look for the order with the most such moments.

    A set of players is a number with a bit for each, and the lists have an item for every set.
    """
    bits = {1 << place: seat for place, seat in enumerate(seats)}
    sums = [0]
    for seat in seats:
        sums += [total + net[seat] for total in sums]
    most_groups = [0] * len(sums)
    for players in range(1, len(sums)):
        after_one_leaves = max([most_groups[players - bit] for bit in bits if players & bit])
        most_groups[players] = after_one_leaves + 1 if sums[players] == 0 else after_one_leaves

    groups: list[list[int]] = []
    players = len(sums) - 1
    while players:
        if sums[players] == 0:
            groups.append([])
        _, leaver = max((most_groups[players - bit], bit) for bit in bits if players & bit)
        groups[-1].append(bits[leaver])
        players -= leaver
    return groups


def _settle(net: Mapping[int, int]) -> list[tuple[int, int, int]]:
    left, payments = dict(net), []
    while any(left.values()):
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        chips = min(-left[payer], left[payee])
        left[payer] += chips
        left[payee] -= chips
        payments.append((payer, payee, chips))
    return payments
