"""What each player won or lost over many hands. Different currencies, and different tournaments' chips, stay apart."""

from dataclasses import dataclass
from decimal import Decimal, localcontext
from typing import NamedTuple

from rankhands._histories.hand import RecordedHand
from rankhands._histories.record import ARITHMETIC, CENT, NOTHING


class Account(NamedTuple):
    """A player's money of one kind. The same name at two sites may be two people."""

    player: str
    site: str | None
    currency: str | None
    tournament: str | None


@dataclass(slots=True)
class Total:
    """The sums of one account."""

    hands: int = 0
    net: Decimal = NOTHING
    all_in_net: Decimal = NOTHING
    big_blinds: Decimal = NOTHING
    """The sum of each hand's net over its big blind."""
    all_in_big_blinds: Decimal = NOTHING

    def add(
        self, hands: int, net: Decimal, all_in_net: Decimal, big_blinds: Decimal, all_in_big_blinds: Decimal
    ) -> None:
        self.hands += hands
        self.net += net
        self.all_in_net += all_in_net
        self.big_blinds += big_blinds
        self.all_in_big_blinds += all_in_big_blinds


class Totals(dict[Account, Total]):
    """By account."""

    def __missing__(self, account: Account) -> Total:
        total = self[account] = Total()
        return total

    def count(self, hand: RecordedHand) -> None:
        """Adds a hand that was played to its end."""
        with localcontext(ARITHMETIC):
            for name, net in hand.net.items():
                all_in_net = hand.all_in_net[name]
                in_blinds = _in_blinds(net, hand.big_blind)
                all_in_blinds = in_blinds if all_in_net == net else _in_blinds(all_in_net, hand.big_blind)
                self[Account(name, hand.site, hand.currency, hand.tournament)].add(
                    1, net, all_in_net, in_blinds, all_in_blinds
                )

    def merge(self, other: "Totals") -> None:
        with localcontext(ARITHMETIC):
            for account, more in other.items():
                self[account].add(more.hands, more.net, more.all_in_net, more.big_blinds, more.all_in_big_blinds)

    def as_dicts(self) -> list[dict[str, object]]:
        """Ready for JSON: by kind of money, and in each from the player with the most hands."""

        def order(account: Account) -> tuple[object, ...]:
            return (
                account.currency or "",
                account.tournament or "",
                account.site or "",
                -self[account].hands,
                account.player,
            )

        with localcontext(ARITHMETIC):
            return [account._asdict() | _figures(self[account]) for account in sorted(self, key=order)]


def _in_blinds(amount: Decimal, big_blind: Decimal) -> Decimal:
    """Rounded, so that the sums are exact, and come out the same however the hands were shared among the cores."""
    return round(amount / big_blind, 12) if amount and big_blind else NOTHING


def _figures(total: Total) -> dict[str, object]:
    def per_100(big_blinds: Decimal) -> float:
        return float((100 * big_blinds / total.hands).quantize(CENT)) + 0.0  # The sum turns -0.0 into 0.0.

    return {
        "hands": total.hands,
        "net": f"{total.net:f}",
        "all_in_net": f"{total.all_in_net:f}",
        "bb_per_100": per_100(total.big_blinds),
        "all_in_bb_per_100": per_100(total.all_in_big_blinds),
    }
