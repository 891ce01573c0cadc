"""A fast poker evaluator that knows wild cards, low hands, pots and home games.

The names in `__all__` are the public interface. Every module that starts with an underscore is private.
"""

import importlib as _importlib
import sys as _sys
import typing as _typing

from rankhands._base.errors import CardError, PokerError, UnknownNameError
from rankhands._cards import HandLike, WildLike
from rankhands._hands import Category, Hand, Ranking, kernels, rank, score
from rankhands._stored.finder import OldModules as _OldModules
from rankhands._stored.home import bring_home as _bring_home

__version__ = "0.2.0"

__all__ = [
    "Action",
    "Amount",
    "Award",
    "Bot",
    "CardError",
    "CashOut",
    "Category",
    "Choice",
    "Combos",
    "Deal",
    "Estimate",
    "Event",
    "Findings",
    "Frequencies",
    "Game",
    "GameLike",
    "Hand",
    "HandLike",
    "HandsLike",
    "IllegalActionError",
    "ManyOdds",
    "Mechanism",
    "Odds",
    "OddsByHand",
    "Opener",
    "Part",
    "Payment",
    "PlayerLike",
    "PlayersLike",
    "PokerError",
    "Pot",
    "Progress",
    "Ranking",
    "RecordedAction",
    "RecordedHand",
    "Showdown",
    "Showdowns",
    "Simulation",
    "Spread",
    "Street",
    "Table",
    "UnknownNameError",
    "View",
    "WildLike",
    "best_five",
    "boards",
    "canonical",
    "categories",
    "combos",
    "deal_many",
    "equity",
    "equity_by_hand",
    "equity_many",
    "frequencies",
    "game",
    "games",
    "histories",
    "hits",
    "kernels",
    "rank",
    "score",
    "score_many",
    "showdown",
    "showdown_many",
    "simulate",
    "to_cactus_kev",
    "to_ids",
    "to_masks",
    "to_text",
]

# The rest is imported on first use, so that ranking one hand waits for neither NumPy nor the games.
if _typing.TYPE_CHECKING:
    from rankhands._arrays.deals import deal_many
    from rankhands._arrays.five import best_five
    from rankhands._arrays.forms import to_ids, to_text
    from rankhands._arrays.scores import score_many
    from rankhands._arrays.showdowns import Showdowns, showdown_many
    from rankhands._base.money import Amount
    from rankhands._base.parallel import Progress
    from rankhands._bots import Bot
    from rankhands._equity import Odds, combos, equity
    from rankhands._equity.by_hand import OddsByHand, equity_by_hand
    from rankhands._equity.many import ManyOdds, equity_many
    from rankhands._equity.players import PlayerLike, PlayersLike
    from rankhands._equity.suits import boards, canonical
    from rankhands._frequencies import Frequencies, frequencies
    from rankhands._hands.many import HandsLike, to_masks
    from rankhands._hands.scales import categories, to_cactus_kev
    from rankhands._histories.hand import RecordedAction, RecordedHand
    from rankhands._histories.histories import histories
    from rankhands._hits import hits
    from rankhands._ranges.combos import Combos
    from rankhands._rules import Game, Part, Street
    from rankhands._rules.game import Mechanism
    from rankhands._rules.loader import GameLike, game, games
    from rankhands._rules.streets import Opener
    from rankhands._showdown import Award, Pot, Showdown, showdown
    from rankhands._simulate import Simulation, simulate
    from rankhands._simulate.findings import Estimate, Findings, Spread
    from rankhands._table import Action, CashOut, Choice, Deal, Event, IllegalActionError, Payment, Table, View
else:
    _LATE = {
        "_arrays.five": ("best_five",),
        "_arrays.deals": ("deal_many",),
        "_arrays.forms": ("to_ids", "to_text"),
        "_arrays.scores": ("score_many",),
        "_arrays.showdowns": ("Showdowns", "showdown_many"),
        "_base.money": ("Amount",),
        "_base.parallel": ("Progress",),
        "_bots": ("Bot",),
        "_equity": ("Odds", "combos", "equity"),
        "_equity.by_hand": ("OddsByHand", "equity_by_hand"),
        "_equity.many": ("ManyOdds", "equity_many"),
        "_equity.players": ("PlayerLike", "PlayersLike"),
        "_equity.suits": ("boards", "canonical"),
        "_frequencies": ("Frequencies", "frequencies"),
        "_hands.many": ("HandsLike", "to_masks"),
        "_hands.scales": ("categories", "to_cactus_kev"),
        "_hits": ("hits",),
        "_ranges.combos": ("Combos",),
        "_histories.hand": ("RecordedAction", "RecordedHand"),
        "_histories.histories": ("histories",),
        "_rules": ("Game", "Part", "Street"),
        "_rules.game": ("Mechanism",),
        "_rules.loader": ("GameLike", "game", "games"),
        "_rules.streets": ("Opener",),
        "_showdown": ("Award", "Pot", "Showdown", "showdown"),
        "_simulate": ("Simulation", "simulate"),
        "_simulate.findings": ("Estimate", "Findings", "Spread"),
        "_table": ("Action", "CashOut", "Choice", "Deal", "Event", "IllegalActionError", "Payment", "Table", "View"),
    }

    def __getattr__(name: str) -> object:
        for module, names in _LATE.items():
            if name in names:
                value = getattr(_importlib.import_module(f"rankhands.{module}"), name)
                _bring_classes_home()
                globals()[name] = value
                return value
        raise AttributeError(f"module 'rankhands' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})

    def _bring_classes_home() -> None:
        """Every public class that is loaded, asked for or not: `showdown` alone gives a `Pot` and a `Game`."""
        for name in __all__:
            _bring_home(globals().get(name))
        for module, names in _LATE.items():
            for name in names:
                _bring_home(getattr(_sys.modules.get(f"rankhands.{module}"), name, None))

    _bring_classes_home()
    _sys.meta_path.append(_OldModules())
