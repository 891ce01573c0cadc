"""Winamax."""

from collections.abc import Sequence
from typing import Final

from rankhands._base.errors import PokerError
from rankhands._histories.games import game_named
from rankhands._histories.record import PLAY_MONEY
from rankhands._histories.sites import common
from rankhands._histories.sites.common import ALL_IN, nothing, posts
from rankhands._histories.sites.draft import Draft
from rankhands._histories.sites.site_format import LineTable, SiteFormat, pattern
from rankhands._histories.sites.words import time_in

_HEADER: Final = pattern(r"Winamax Poker - (.*) - HandId: #([\d-]+) - (.*)\(([^()]*)\) - (.*)")
_NUMBER: Final = pattern(r"\((\d+)\)#\d+$")


def _read_header(draft: Draft, lines: Sequence[str]) -> int:
    """`Winamax Poker - CashGame - HandId: #1-2-3 - Holdem no limit (0.50€/1€) - 2013/10/25 01:25:38 UTC`."""
    found = _HEADER.fullmatch(lines[0].strip())
    if not found:
        raise PokerError("the header is not understood")
    kind, draft.label.id, words, stakes, when = found.groups()
    if kind.startswith("Tournament"):
        draft.label.tournament = kind.partition('"')[2].rpartition('"')[0] or kind
    draft.game, draft.betting = game_named(words)
    draft.label.time = time_in(when)
    draft.stated.won_has_returned = True
    common.stakes(draft, stakes)
    return 1


def _table(draft: Draft, name: str, money: str | None, button: str | None) -> None:
    """A tournament's number is in the name of its table."""
    common.table(draft, name, button)
    if draft.label.tournament and (number := _NUMBER.search(name)):
        draft.label.tournament = number[1]
    if money == "play":
        draft.label.currency = PLAY_MONEY


_SEAT: Final = r"Seat ([0-9]{1,2}): (.+) \((?:<money>)?(?:, [^()]* bounty)?\)"
_PLAYERS: Final[LineTable] = (
    *common.BETTING,
    # In stud, a short all-in is written with what it adds, after a raise of less than nothing.
    (rf"raises -\S+ to <money>{ALL_IN}", common.bet),
    (r"collected <money> from (?:main |side )?pot(?: \d+)? ?(?:\((?:HI|LO)\))?", common.win),
    (r"shows <cards>.*", common.show),
    (r"mucks(?: hand| <cards>)?", common.muck),
    (rf"posts small blind <money>{ALL_IN}", posts("small")),
    (rf"posts big blind <money>{ALL_IN}", posts("big")),
    (rf"posts small blind <money>{ALL_IN} out of position{ALL_IN}", posts("dead")),
    (rf"posts big blind <money>{ALL_IN} out of position{ALL_IN}", posts("post")),
    (rf"posts ante <money>{ALL_IN}", posts("ante")),
    (rf"(?:posts )?straddles? <money>{ALL_IN}", posts("straddle")),
    (rf"(?:brings in|bring-in) <money>{ALL_IN}", common.bring_in),
    (r"discards? ([0-9]) cards?(?: <cards>)?", common.discard),
    (r"stands pat(?: <cards>)?", common.stand),
)
_OTHERS: Final[LineTable] = (
    (r"Table:? '(.*)' \d+-max(?: \((real|play) money\))?(?: Seat #?0*([0-9]{1,2}) is the button)?", _table),
    *common.STARRED,
    (r"(?:Hold-up|Escape) to Pot: total <money>", common.drop),
    (r".* denies (?:big|small) blind", nothing),
)

FORMAT: Final = SiteFormat("Winamax", "Winamax Poker - (?!Tournament summary)", _read_header, _SEAT, _PLAYERS, _OTHERS)
