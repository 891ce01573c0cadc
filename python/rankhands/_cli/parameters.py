"""How a command declares what it takes, without importing Typer, which takes longer than most commands do.

def command(cards: Annotated[int, Flag("--cards", min=1, help="Cards in a hand.")] = 7) -> None: ...
"""

import inspect
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, Final, get_args, get_origin

_NUMBERS: Final = {int: r"-?[0-9]{1,18}", float: r"[0-9]{1,18}(\.[0-9]+)?(e-?[0-9]{1,2})?"}


class Flag:
    """The arguments of `typer.Option`."""

    def __init__(self, *names: str, **settings: Any) -> None:
        self.names, self.settings = names, settings


class Argument(Flag):
    """The arguments of `typer.Argument`."""


class Parameter:
    """One parameter of a command's function."""

    def __init__(self, parameter: inspect.Parameter) -> None:
        self.name, self.is_required = parameter.name, parameter.default is parameter.empty
        self.annotation, self.declared = get_args(parameter.annotation)
        self.is_argument = isinstance(self.declared, Argument)
        self.metavar: str | None = self.declared.settings.get("metavar")

        kind = self.annotation
        if type(None) in get_args(kind):
            kind = get_args(kind)[0]
        self.is_list = get_origin(kind) is list
        self.kind: type = get_args(kind)[0] if self.is_list else kind
        self.is_switch = self.kind is bool

        halves = [name.partition("/") for name in self.declared.names]  # As in --exact/--no-exact.
        self.flags: list[str] = [flag for flag, _, _ in halves]
        self.opposites: list[str] = [opposite for _, _, opposite in halves if opposite]

    def plain_value(self, word: str) -> object:
        """The value of a word that is plainly good, or else None: Typer then reads it, or says what is wrong."""
        if self.kind is str:
            return word
        if self.kind is Path and (os.access(word, os.R_OK) or not os.access(word, os.F_OK)):
            return Path(word)
        if self.kind in _NUMBERS and re.fullmatch(_NUMBERS[self.kind], word):
            number, settings = self.kind(word), self.declared.settings
            return number if settings.get("min", number) <= number <= settings.get("max", number) else None
        return None


def parameters_of(command: Callable[..., object]) -> list[Parameter]:
    """In the order of the function's."""
    return list(map(Parameter, inspect.signature(command).parameters.values()))
