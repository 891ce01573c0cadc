"""The text that poker sites save.

Each site's module is a `Dialect`: how a hand starts, a reader for its header, and a table of its lines. `dialect.py`
walks a hand's lines through that table into a `Draft`, which makes the `HandRecord`. `words.py` reads amounts, cards
and times as the sites write them.
"""

from typing import Final

from rankhands._histories.sites import ggpoker, partypoker, poker888, pokerstars, winamax, winning, winning_2014

DIALECTS: Final = {
    "pokerstars": pokerstars.DIALECT,
    "ggpoker": ggpoker.DIALECT,
    "winamax": winamax.DIALECT,
    "winning": winning.DIALECT,
    "winning_2014": winning_2014.DIALECT,
    "partypoker": partypoker.DIALECT,
    "poker888": poker888.DIALECT,
}
