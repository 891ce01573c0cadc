"""The names that shell completion offers."""

from collections.abc import Iterable

from rankhands._cards.wild_names import named_sets
from rankhands._hands import RANKINGS, kernels


def game_names(incomplete: str) -> list[str]:
    """Games, and after a `+`, modifiers."""
    from rankhands._rules import games
    from rankhands._rules.modifiers import MODIFIERS

    return _last_part(incomplete, "+", MODIFIERS if "+" in incomplete else games())


def ranking_names() -> list[str]:
    return list(RANKINGS)


def kernel_names() -> list[str]:
    return kernels()


def wild_names(incomplete: str) -> list[str]:
    return _last_part(incomplete, ",", (name for name in named_sets() if len(name) > 2 and name[:2].isalpha()))


def _last_part(typed: str, joint: str, names: Iterable[str]) -> list[str]:
    return ["".join(typed.rpartition(joint)[:2]) + name for name in names]
