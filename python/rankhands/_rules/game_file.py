"""Reading a game's TOML file, as editors save it and as people paste it."""

import codecs
import os
import re
import tomllib
from decimal import Decimal
from pathlib import Path
from typing import Any, Final

from rankhands._base.errors import PokerError, shown

_MAX_BYTES: Final = 65536
# UTF-32 comes first, since its little-endian mark starts with UTF-16's.
_MARKS: Final = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}
_TYPESET: Final = str.maketrans("“”„\u00a0\u202f\u3000", '"""   ', "\u200b\ufeff\x1a")
"""What word processors and web pages make of quotes and spaces, and the marks that they leave unseen."""


def read_toml(path: Path) -> dict[str, Any]:
    """The table in a file. Numbers with a point are `Decimal`."""
    text = re.sub(r"\r\n?", "\n", _decoded(_read_bytes(path)))
    try:
        return _parsed(text)
    except PokerError:
        # Only now, so that a valid file keeps the typography of its own sentences.
        plain = re.sub(r"(?m)^```[^\n]*$", "", text.translate(_TYPESET))
        return _parsed(re.sub(r"(?m)(= *)[‘’]([^\n]*)’", r'\1"\2"', plain))


def _read_bytes(path: Path) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except (OSError, ValueError, RuntimeError) as error:
        hint = saved_as(str(path)) if isinstance(error, FileNotFoundError) else None
        raise PokerError(f"cannot read the game file: {hint or getattr(error, 'strerror', error)}") from None
    if len(data) > _MAX_BYTES:
        raise PokerError(f"a game file has at most {_MAX_BYTES} bytes")
    return data


def saved_as(typed: str) -> str | None:
    """A hint, if a file has this name and an ending that Windows hides or that Notepad adds."""
    for ending in (".toml", ".txt", ".toml.txt"):
        if os.path.isfile(typed + ending):  # noqa: PTH113  Unlike Path.is_file, this never raises.
            return f"did you mean {shown(typed + ending, 200)}?"
    return None


def _decoded(data: bytes) -> str:
    wide = next((encoding for encoding, marks in _MARKS.items() if data.startswith(marks)), None)
    if wide is None and data[:2].count(0) == 1:
        wide = "utf-16-le" if data[0] else "utf-16-be"
    # Windows calls cp1252 ANSI. No key or rule needs more than ASCII, so another code page changes only the labels.
    for encoding in [wide] if wide else ["utf-8-sig", "cp1252"]:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise PokerError("it is not text in a known encoding: save it as UTF-8")


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text + "\n", parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1 :][:1] if place else []
        hint = f' in {shown(line[0].strip())}: write key = "value", with / in a path' if line else ""
        raise PokerError(f"not valid TOML: {error}{hint}") from None
