"""Money: `Decimal` at the edges, whole chips inside, and never rounded on the way."""

import numbers
import re
from decimal import Context, Decimal
from functools import lru_cache
from typing import Final, TypeAlias

from rankhands._base.errors import PokerError, shown

Amount: TypeAlias = str | int | float | Decimal

_DIGITS: Final = 30
"""The most digits that an amount may have on either side of the point."""

# The caller's own decimal context may round, so all arithmetic on money goes through this one.
_EXACT: Final = Context(prec=5 * _DIGITS)
_CENT: Final = Decimal("0.01")
_NUMBER: Final = r"(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d*)?|\.\d+"
_TYPED: Final = rf"(?ai)[$€£]? ?({_NUMBER})|({_NUMBER}) ?(?:[$€£]|(c|¢|cents?))"


def read_amount(value: object, what: str = "an amount") -> Decimal:
    """`$1.50`, `1.5`, `.25`, `25c` or a number, as a `Decimal` of zero or more. Errors call it `what`."""
    amount = _from_text(value, what) if isinstance(value, str) else _from_number(value, what)
    if not amount.is_finite():
        raise PokerError(f"{what} is {shown(value)}, which is not an amount of money")
    if amount < 0:
        raise PokerError(f"{what} is {shown(value)}, but cannot be negative")
    if not -_DIGITS <= amount.adjusted() < _DIGITS or len(str(amount)) > 2 * _DIGITS:
        raise PokerError(f"{what} is {shown(value)}, which has too many digits")
    return amount.copy_abs()


def _from_text(text: str, what: str) -> Decimal:
    spaced = " ".join(text.split())
    typed = re.fullmatch(_TYPED, spaced)
    if typed is None:
        if re.fullmatch(_TYPED, spaced.replace("-", "", 1)) and spaced.lstrip(" $€£").startswith("-"):
            raise PokerError(f"{what} is {shown(text)}, but cannot be negative")
        raise PokerError(f"{what} is {shown(text)}, which is not an amount of money: write 1.50, $1.50 or 25c")
    number = (typed[1] or typed[2]).replace(",", "")
    return Decimal(f"{number}e-2" if typed[3] else number)


def _from_number(value: object, what: str) -> Decimal:
    if isinstance(value, Decimal):
        return value
    if not isinstance(value, bool) and isinstance(value, numbers.Integral):
        return Decimal(int(value))
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Rational):
        return Decimal(str(value))
    raise PokerError(f"{what} is {shown(value)}, which is not an amount of money: give text, an int or a Decimal")


def tidy(amount: Decimal) -> Decimal:
    """The same amount as money is written: `100` stays, `1.5` becomes `1.50`, and `0.1250` becomes `0.125`."""
    if amount.same_quantum(1) or amount.as_tuple().exponent > 0:  # type: ignore[operator]
        return _EXACT.quantize(amount, 1)
    in_cents = _EXACT.quantize(amount, _CENT)
    return in_cents if in_cents == amount else _EXACT.normalize(amount)


def read_chip(value: object, what: str = "the chip") -> Decimal:
    """The value of the smallest chip. Amounts are printed with as many decimal places as it has."""
    chip = read_amount(value, what)
    if not chip:
        raise PokerError(f"{what} is {shown(value)}, but must be more than zero")
    return tidy(chip)


def to_chips(value: object, chip: Decimal, what: str = "an amount") -> int:
    """An amount, typed in any way that `read_amount` takes, as a whole number of chips."""
    if type(value) in (str, Decimal, float) or (type(value) is int and value.bit_length() < 64):
        plain = _plain_chips(str(value), chip)
        if plain is not None:
            return plain
    amount = read_amount(value, what)
    chips, rest = _EXACT.divmod(amount, chip)
    if rest:
        below, above = to_money(int(chips), chip), to_money(int(chips) + 1, chip)
        raise PokerError(
            f"{what} is {amount:f}, which is not a whole number of {chip:f} chips:"
            f" make it {below:f} or {above:f}, or set the option chip={_chip_for(amount, chip):f}"
        )
    return int(chips)


def _plain_chips(text: str, chip: Decimal) -> int | None:
    """A short cut in whole numbers, for digits and a point that make whole chips. None for anything else.

    1.50 is 150/100, and a chip of 0.05 is 1/20. So there are (150 * 20) / (100 * 1) chips, which is 30.
    """
    above, below, has_point = 0, 1, False
    if len(text) > _DIGITS or text in ("", "."):
        return None
    for place in range(len(text)):
        code = ord(text[place])
        if ord("0") <= code <= ord("9"):
            above = 10 * above + code - ord("0")
            below = 10 * below if has_point else 1
        elif code == ord(".") and not has_point:
            has_point = True
        else:
            return None
    chip_above, chip_below = _as_fraction(chip)
    above, below = above * chip_below, below * chip_above
    return None if above % below else above // below


_as_fraction: Final = lru_cache(maxsize=64)(Decimal.as_integer_ratio)


@lru_cache(maxsize=64)
def chips_to_cover(amount: Decimal, chip: Decimal) -> int:
    """The fewest chips that are worth at least this much."""
    chips, rest = _EXACT.divmod(amount, chip)
    return int(chips) + 1 if rest else int(chips)


def _chip_for(one: Decimal, other: Decimal) -> Decimal:
    """The greatest chip that makes both amounts, by Euclid's method: 0.01 for 1.22 and 0.05."""
    while other:
        one, other = other, _EXACT.remainder(one, other)
    return tidy(one)


def chips_or_none(value: object, chip: Decimal) -> int | None:
    """`to_chips`, but None where it would raise. So a caller need word its `what` only for a refusal."""
    try:
        return to_chips(value, chip)
    except PokerError:
        return None


def to_money(chips: int, chip: Decimal) -> Decimal:
    """What this many chips are worth."""
    return _EXACT.multiply(chip, chips)
