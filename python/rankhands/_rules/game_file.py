"""Reading a game's TOML file, as editors save it and as people paste it."""

import os
import re
from decimal import Decimal
from pathlib import Path
from typing import Any, Final

from rankhands._base.errors import PokerError, shown
from rankhands._base.file_kinds import FileKind, refuse_other_kinds
from rankhands._base.text import one_source, open_text

_MAX_CHARACTERS: Final = 65536
_TYPESET: Final = str.maketrans("“”„\u00a0\u202f\u3000", '"""   ', "\u200b\ufeff\x1a")
"""What word processors and web pages make of quotes and spaces, and the marks that they leave unseen."""


def read_toml(path: Path) -> dict[str, Any]:
    """The table in a file. Numbers with a point are `Decimal`."""
    text = _read_text(path)
    try:
        return parse_toml(text)
    except PokerError:
        # Only now, so that a valid file keeps the typography of its own sentences.
        plain = re.sub(r"(?m)^```[^\n]*$", "", text.translate(_TYPESET))
        return parse_toml(re.sub(r"(?m)(= *)[‘’]([^\n]*)’", r'\1"\2"', plain))


def looks_like_a_game(path: Path) -> bool:
    """Whether a file has a `deal` or a `base` before any heading, even if it is not valid TOML."""
    try:
        text = _read_text(path) if os.path.isfile(path) else ""  # noqa: PTH113  Unlike Path.is_file, this never raises.
    except PokerError:
        return False
    before_headings = re.split(r"(?m)^\s*\[+[a-zA-Z]", text, maxsplit=1)[0]
    return re.search(r"(?im)^\W*(deal|base)\W*=", before_headings) is not None


def _read_text(path: Path) -> str:
    try:
        with one_source(path.expanduser()) as source:
            refuse_other_kinds(source.head, FileKind.GAME)
            # No key or rule needs more than ASCII, so a wrong guess at a code page could change only the labels.
            text = open_text(source, note=lambda _: None).read(_MAX_CHARACTERS + 1)
    except (OSError, RuntimeError) as error:
        hint = saved_as(str(path)) if isinstance(error, FileNotFoundError) else None
        raise PokerError(f"cannot read the game file: {hint or getattr(error, 'strerror', error)}") from None
    if len(text) > _MAX_CHARACTERS:
        raise PokerError(f"a game file has at most {_MAX_CHARACTERS} characters")
    return text


def saved_as(typed: str) -> str | None:
    """A hint, if a file has this name and an ending that Windows hides or that Notepad adds."""
    for ending in (".toml", ".txt", ".toml.txt"):
        if os.path.isfile(typed + ending):  # noqa: PTH113  Unlike Path.is_file, this never raises.
            return f"did you mean {shown(typed + ending, 200)}?"
    return None


def parse_toml(text: str) -> dict[str, Any]:
    """The table in some text."""
    import tomllib

    try:
        return tomllib.loads(text + "\n", parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1 :][:1] if place else []
        hint = f' in {shown(line[0].strip())}: write key = "value", with / in a path' if line else ""
        raise PokerError(f"not valid TOML: {error}{hint}") from None
