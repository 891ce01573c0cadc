"""A fast poker evaluator that knows wild cards, low hands, pots and home games.

The names in `__all__` are the public interface. Every module that starts with an underscore is private.
"""

import importlib as _importlib
import typing as _typing

from rankhands._base.errors import CardError, PokerError, UnknownNameError
from rankhands._hands import Category, Hand, kernels, rank, score

__version__ = "0.1.0"

__all__ = [
    "Action",
    "Award",
    "Bot",
    "CardError",
    "CashOut",
    "Category",
    "Choice",
    "Deal",
    "Event",
    "Frequencies",
    "Game",
    "Hand",
    "IllegalActionError",
    "Odds",
    "Payment",
    "PokerError",
    "Pot",
    "Showdown",
    "Simulation",
    "Table",
    "UnknownNameError",
    "View",
    "categories",
    "combos",
    "equity",
    "frequencies",
    "game",
    "games",
    "kernels",
    "rank",
    "score",
    "score_many",
    "showdown",
    "simulate",
    "to_cactus_kev",
    "to_masks",
]

# The rest is imported on first use, so that ranking one hand waits for neither NumPy nor the games.
if _typing.TYPE_CHECKING:
    from rankhands._bots import Bot
    from rankhands._equity import Odds, combos, equity
    from rankhands._frequencies import Frequencies, frequencies
    from rankhands._hands.many import score_many, to_masks
    from rankhands._hands.scales import categories, to_cactus_kev
    from rankhands._rules import Game
    from rankhands._rules.loader import game, games
    from rankhands._showdown import Award, Pot, Showdown, showdown
    from rankhands._simulate import Simulation, simulate
    from rankhands._table import Action, CashOut, Choice, Deal, Event, IllegalActionError, Payment, Table, View
else:
    _LATE = {
        "_rules": ("Game",),
        "_rules.loader": ("game", "games"),
        "_hands.many": ("score_many", "to_masks"),
        "_hands.scales": ("categories", "to_cactus_kev"),
        "_equity": ("Odds", "combos", "equity"),
        "_frequencies": ("Frequencies", "frequencies"),
        "_showdown": ("Award", "Pot", "Showdown", "showdown"),
        "_table": ("Action", "CashOut", "Choice", "Deal", "Event", "IllegalActionError", "Payment", "Table", "View"),
        "_bots": ("Bot",),
        "_simulate": ("Simulation", "simulate"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _LATE.items():
            if name in names:
                value = globals()[name] = getattr(_importlib.import_module(f"rankhands.{module}"), name)
                return value
        raise AttributeError(f"module 'rankhands' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
