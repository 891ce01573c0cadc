"""A record's amounts as whole chips."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Final

from rankhands._base.errors import PokerError
from rankhands._base.money import chips_or_none
from rankhands._histories.record import UNKNOWN_STACK, HandRecord

BOTTOMLESS: Final = 10**70
"""The chips of an unknown stack: more than any amount that can be written."""
_FINEST: Final = -29


class TooFineError(Exception):
    """An amount is not a whole number of the chip."""


class Chips:
    """Counts amounts in one size of chip."""

    def __init__(self, chip: Decimal) -> None:
        self.chip = chip
        self._top, self._bottom = chip.as_integer_ratio()

    def of(self, amount: Decimal) -> int:
        """How many chips make an amount. Whole numbers are quicker to divide: 1.50 in nickels is 3/2 over 1/20."""
        if not amount:
            return 0
        try:
            top, bottom = amount.as_integer_ratio()
        except OverflowError:  # It is infinite.
            return BOTTOMLESS
        top, bottom = top * self._bottom, bottom * self._top
        if top % bottom:
            raise TooFineError
        return top // bottom

    def of_each(self, amounts: Iterable[Decimal]) -> tuple[int, ...]:
        """`of`, for several."""
        return tuple([self.of(amount) for amount in amounts])


chips_of: Final = lru_cache(maxsize=16)(Chips)


def chip_for(record: HandRecord, wanted: Decimal) -> Decimal:
    """The largest power of ten, no larger than this chip, of which every amount of a hand is a whole number."""
    amounts = {amount.copy_abs() for amount in _amounts(record) if amount is not None} - {UNKNOWN_STACK}
    for power in range(wanted.adjusted(), _FINEST - 1, -1):
        chip = Decimal(f"1e{power}") if power < 0 else Decimal(10**power)
        if all(chips_or_none(amount, chip) is not None for amount in amounts):
            return chip
    raise PokerError("an amount has too many digits")


def _amounts(record: HandRecord) -> Iterator[Decimal | None]:
    forced, stated = record.forced, record.stated
    yield from (*record.stacks, *forced.antes, *forced.blinds, *forced.dead, *forced.limits)
    yield from (forced.big_blind, forced.bring_in, forced.cap, forced.added, stated.rake, *stated.pots)
    yield from (turn.total for turn in record.turns)
    if not record.itemised:
        for amounts in (stated.won or {}, stated.returned, stated.cashed_out, stated.insured):
            yield from amounts.values()
