"""The games that sites deal, from their many names, and with a casino's options."""

import re
from functools import lru_cache
from typing import Final

from rankhands._base.errors import PokerError, shown
from rankhands._rules import Game, load_game

_HI_LO: Final = "+hi-lo+low=eight-or-better"
_COURCHEVEL: Final = "omaha-5+deal=dddddb|bb|b|b|"
_FUSION: Final = "omaha+deal=dd|bbbd|bd|b|"
_SPLIT: Final = re.compile(r"hi[ /-]?lo|h/l|hl\b|8 or better|(omaha|plo)-?[56]?8")
_NAMES: Final = (
    (r"(double|swap|power up|irish) ?(hold|poker)|pineapple", "", ""),
    (r"6\+|six plus|short ?deck", "short-deck", ""),
    (r"courchevel", _COURCHEVEL, _COURCHEVEL + _HI_LO),
    (r"fusion", _FUSION, ""),
    (r"6[ -]?card|(omaha|plo|nlo)[ -]?6", "omaha-6", "omaha-6" + _HI_LO),
    (r"5[ -]?card omaha|(omaha|plo|nlo)[ -]?5", "omaha-5", "omaha-5" + _HI_LO),
    (r"omaha|plo|nlo", "omaha", "omaha-hi-lo"),
    (r"hold[' `\u2019]?em|nlh", "holdem", ""),
    (r"razz", "razz", ""),
    (r"(7|seven)[ -]?(cards? )?stud|^stud", "seven-card-stud", "stud-hi-lo"),
    (r"badugi", "badugi", ""),
    (r"single draw", "deuce-to-seven+draws=1", ""),
    (r"2-7|lowball27", "deuce-to-seven", ""),
    (r"5[ -]?card draw|^draw$", "five-card-draw", ""),
)
"""The first pattern that a name holds gives its game, and its high-low form. An empty game is one that we lack."""
_BETTING: Final = (
    (r"no[ -]limit|\bnl[ho]?\b|all-in or fold", "no-limit"),
    (r"pot[ -]limit|\bpl\b|\bplo", "pot-limit"),
    (r"limit|\bfl\b", "limit"),
)
STUD: Final = frozenset({"razz", "seven-card-stud", "stud-hi-lo"})
DRAW: Final = frozenset({"badugi", "deuce-to-seven+draws=1", "deuce-to-seven", "five-card-draw"})


@lru_cache(maxsize=1024)
def game_named(words: str, usual_betting: str = "") -> tuple[str, str]:
    """The game and the betting in a site's words for them, such as `Omaha Hi/Lo Pot Limit`."""
    name = words.lower().strip()
    forms = next((forms for pattern, *forms in _NAMES if re.search(pattern, name)), ["", ""])
    game = forms[bool(_SPLIT.search(name))]
    betting = next((betting for pattern, betting in _BETTING if re.search(pattern, name)), usual_betting)
    if not game or not betting:
        raise PokerError(f"the {'betting of' if game else 'game'} {shown(words.strip())} is not known")
    return game, betting


@lru_cache(maxsize=1024)
def casino_game(name: str, betting: str, options: tuple[tuple[str, object], ...] = ()) -> Game:
    """A recorded hand's game. Houses differ on how many raises a limit game allows, so no number is held to.

    The amounts here only say that there are blinds or a bring-in. Each hand brings its own, seat by seat.
    """
    forced: dict[str, object] = {"bring_in": 1} if name in STUD else {"blinds": "1/2"}
    game = load_game(f"{name}+casino", betting=betting, min_raise=betting != "limit", max_bets=1000, **forced)
    return load_game(game, **dict(options))
