"""The text that poker sites save.

Each site's module is a `SiteFormat`: how a hand starts, a reader for its header, and a table of its lines.
`site_format.py` walks a hand's lines through that table into a `Draft`, which makes the `HandRecord`. `words.py` reads
amounts, cards and times as the sites write them.
"""

from typing import Final

from rankhands._histories.sites import ggpoker, partypoker, poker888, pokerstars, winamax, winning, winning_2014

SITE_FORMATS: Final = {
    "pokerstars": pokerstars.FORMAT,
    "ggpoker": ggpoker.FORMAT,
    "winamax": winamax.FORMAT,
    "winning": winning.FORMAT,
    "winning_2014": winning_2014.FORMAT,
    "partypoker": partypoker.FORMAT,
    "poker888": poker888.FORMAT,
}
