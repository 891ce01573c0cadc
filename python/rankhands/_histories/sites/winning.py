"""The Winning network (Americas Cardroom, Black Chip), as it has written since 2019."""

from collections.abc import Sequence
from typing import Final

from rankhands._base.errors import PokerError
from rankhands._histories.games import game_named
from rankhands._histories.record import NOTHING
from rankhands._histories.sites import common
from rankhands._histories.sites.common import ALL_IN, nothing, posts
from rankhands._histories.sites.draft import Draft
from rankhands._histories.sites.site_format import LineTable, SiteFormat, pattern
from rankhands._histories.sites.words import time_in

SITE: Final = "Winning"
_HEADER: Final = pattern(
    r"(?:Game )?Hand #(\d+) - (?:.*Tournament #(\d+) - )?(.*?) - (?:Level \d+ \()?([^()]*?)\)? ?- (\d{4}/.*)"
)
_TABLE: Final = pattern(r"(?:Table ')?(.*?)'? \d+-max(?: Seat #([0-9]{1,2}) is the button)?")


def _read_header(draft: Draft, lines: Sequence[str]) -> int:
    """`Hand #1 - Omaha(Pot Limit) - $0.50/$1.00 - 2019/04/25 16:00:00 UTC`, and then the table."""
    found = _HEADER.fullmatch(lines[0].strip())
    if not found:
        raise PokerError("the header is not understood")
    draft.label.id, draft.label.tournament, words, stakes, when = found.groups()
    draft.game, draft.betting = game_named(words)
    draft.label.time = time_in(when)
    common.stakes(draft, stakes)
    for place, line in enumerate(lines[1:3], 2):
        if table := _TABLE.fullmatch(line.strip()):
            common.table(draft, table[1], table[2])
            return place
    return 1


def _share_in_run(draft: Draft, street: str, run: str, cards: str) -> None:
    common.share(draft, run, street, cards)


def _total(draft: Draft, line: str) -> None:
    """Where there is no rake, none is named."""
    common.total(draft, line)
    draft.rake(NOTHING)


_SEAT: Final = r"Seat ([0-9]{1,2}): (.+) \(<money>\)(?: is sitting out)?"
_PLAYERS: Final[LineTable] = (
    *common.BETTING,
    (rf"caps <money>{ALL_IN}", common.bet_to_the_cap),
    (r"collected <money> from (?:main |side )?pot(?:-\d+)?(?: \d)?", common.win),
    (r"shows <cards>.*", common.show),
    (r"mucks(?: hand)?", common.muck),
    (rf"posts the small blind <money>{ALL_IN}", posts("small")),
    (rf"posts the big blind <money>{ALL_IN}", posts("big")),
    (rf"posts (?:the )?ante <money>{ALL_IN}", posts("ante")),
    (rf"posts dead <money>{ALL_IN}", posts("both")),
    (rf"posts <money>{ALL_IN}", posts("post")),
    (rf"(?:posts )?straddles? <money>{ALL_IN}", posts("straddle")),
    (rf"brings in <money>{ALL_IN}", common.bring_in),
)
_OTHERS: Final[LineTable] = (
    (r"Seat [0-9]{1,2}: .* (?:will be allowed to play after the button|waits for big blind)", nothing),
    (r"(?:Main pot|Side pot\(\d+\)) .*", nothing),  # The pots so far, before each street.
    (r"(Total pot .*)", _total),
    *common.STARRED,
    (r"\*\*\* (FLOP|TURN|RIVER) ([123]) \*\*\* <cards>", _share_in_run),
    (r".* (?:waits for (?:the )?big blind|sits out|joins the table.*|leaves the table)", nothing),
)

FORMAT: Final = SiteFormat(SITE, r"Game Hand #\d+ - |Hand #\d+ - ", _read_header, _SEAT, _PLAYERS, _OTHERS)
