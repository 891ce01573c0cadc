"""Who wins, and who is paid what.

`showdown` reads and checks what users type. Beneath it is a layer on card ids and whole chips that checks nothing,
with seats numbered from 0 at the dealer's left:

    position = Position(game, names, holdings, live, boards)
    pots, returned = build_pots(put_in, live, dead)
    settlement = settle_position(position, pots)          # or match_round, or all_in_round
    result = announce(position, settlement, returned)
"""

from importlib import import_module
from typing import TYPE_CHECKING

# Arrays need only the validator and the encoded rules, and do not wait for the money and the reasons.
if TYPE_CHECKING:
    from rankhands._showdown.interface import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name.startswith("_"):
            raise AttributeError(name)
        globals()[name] = value = getattr(import_module("rankhands._showdown.interface"), name)
        return value
