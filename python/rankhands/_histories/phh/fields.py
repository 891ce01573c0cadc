"""The TOML of one hand. Programs write a field a line, which the JSON decoder reads ten times as fast as tomllib."""

import json
import re
import tomllib
from decimal import Decimal
from typing import Any, Final

from rankhands._base.errors import PokerError

_JSON: Final = json.JSONDecoder(parse_float=Decimal)
_READ_OTHERWISE: Final = ("\\", "{", "null", "NaN", "Infinity", "\x7f", "\r")
"""Wherever JSON and TOML could disagree."""


def read_fields(text: str, first_line: int = 1) -> dict[str, Any]:
    """As `tomllib.loads`, with exact numbers. Errors count lines from `first_line`."""
    try:
        return _line_by_line(text)
    except (ValueError, ArithmeticError, RecursionError):
        pass
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        fault = re.sub(r"(?<=at line )\d+", lambda line: str(int(line[0]) + first_line - 1), str(error)[:200])
        raise PokerError(f"not valid TOML: {fault}") from None


def _line_by_line(text: str) -> dict[str, Any]:
    """Raises ValueError unless each line is a whole field, a comment or empty."""
    if any(map(text.__contains__, _READ_OTHERWISE)):
        raise ValueError
    fields = {}
    for line in text.split("\n"):
        name, _, value = line.partition(" = ")
        if name.isidentifier() and name.isascii() and name not in fields:
            fields[name] = _value(value)
        elif line and not (line[0] == "#" and line.isprintable()):
            raise ValueError
    return fields


def _value(text: str) -> Any:
    try:
        value, end = _JSON.raw_decode(text if '"' in text else text.replace("'", '"'))
        if end == len(text):
            return value
    except ValueError:
        pass
    return tomllib.loads(f"value = {text}", parse_float=Decimal)["value"]
