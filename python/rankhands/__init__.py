"""A fast poker evaluator that knows wild cards, low hands, pots and home games.

The names in `__all__` are the public interface. Every module that starts with an underscore is private.
"""

import importlib
import typing

from rankhands._errors import CardError, PokerError, UnknownNameError
from rankhands._hands import Category, Hand, kernels, rank, score

__version__ = "0.1.0"

# Imported on first use, so that ranking one hand waits for neither NumPy nor the games.
_LATE = {
    "_hands.batch": ("score_many", "to_masks"),
    "_hands.scales": ("categories", "to_cactus_kev"),
    "_games": ("Game", "game", "games"),
    "_showdown": ("Pot", "Showdown", "showdown"),
    "_odds": ("Frequencies", "Odds", "combos", "equity", "frequencies"),
    "_table": ("Action", "Deal", "IllegalActionError", "Table", "View"),
}

if not typing.TYPE_CHECKING:

    def __getattr__(name):
        for module, names in _LATE.items():
            if name in names:
                value = globals()[name] = getattr(importlib.import_module(f"rankhands.{module}"), name)
                return value
        raise AttributeError(f"module 'rankhands' has no attribute {name!r}")
