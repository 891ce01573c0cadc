"""The base of the blocks that a game may do without: steps, wild rules, award rules and the like."""

import threading
from dataclasses import dataclass
from typing import Self, dataclass_transform

_LOCK = threading.Lock()
_READY: set[type] = set()


@dataclass_transform(frozen_default=True)
class RuleBlock:
    """Each subclass is a frozen dataclass, but is made one only when its first instance is. Fields are not inherited.

    Making a dataclass takes about a millisecond. Hold'em needs five kinds of block, and need not wait for the rest.
    """

    def __new__(cls, *args: object, **fields: object) -> Self:
        if cls not in _READY:
            with _LOCK:
                if cls not in _READY:
                    _READY.add(dataclass(frozen=True)(cls))
        return super().__new__(cls)
