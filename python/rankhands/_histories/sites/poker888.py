"""888poker and its skins, which write much as partypoker once did."""

from collections.abc import Sequence
from typing import Final

from rankhands._base.errors import PokerError
from rankhands._histories.games import game_named
from rankhands._histories.record import PLAY_MONEY
from rankhands._histories.sites import common, partypoker
from rankhands._histories.sites.common import nothing
from rankhands._histories.sites.draft import Draft
from rankhands._histories.sites.site_format import LineTable, SiteFormat, pattern
from rankhands._histories.sites.words import amount, moment

_HEADER: Final = pattern(r"(.*) Blinds (.*) - \*\*\*(?: (\d\d) (\d\d) (\d{4}) (\d\d):(\d\d):(\d\d))?")
_DUTCH_STAKES: Final = pattern(r"[$€£]\s")

# The cards are in the player's language: Swedish, German and Russian, the last also as Windows-1252 shows it.
_RANKS: Final = {
    "e": "a",
    "d": "q",
    "kn": "j",
    "b": "j",
    **dict(zip("\u0442\u043a\u0434\u0432òêäâ", "akqjakqj", strict=True)),
}
_DUTCH_RANKS: Final = {"h": "k", "v": "q", "b": "j"}


def _read_header(draft: Draft, lines: Sequence[str]) -> int:
    """After the number, `$0.50/$1 Blinds No Limit Holdem - *** 06 01 2014 10:56:05`."""
    line, used = partypoker.hand_id(draft, lines)
    found = _HEADER.fullmatch(line)
    if not found:
        raise PokerError("the header is not understood")
    stakes, words, day, month, year, *clock = found.groups()
    draft.game, draft.betting = game_named(words)
    draft.label.time = moment([year, month, day, *clock])
    draft.ranks = _DUTCH_RANKS if _DUTCH_STAKES.match(stakes) else _RANKS
    common.stakes(draft, stakes)
    return used


def _table(draft: Draft, name: str, money: str) -> None:
    draft.label.table = name
    if money != "Real Money":
        draft.label.currency = PLAY_MONEY


def _tournament(draft: Draft, number: str, table: str | None) -> None:
    draft.label.tournament, draft.label.table = number, table


def _post_both(draft: Draft, name: str, dead: str, live: str) -> None:
    draft.post(name, "dead", amount(dead))
    draft.post(name, "post", amount(live))


def _collect(draft: Draft, name: str, money: str) -> None:
    common.win(draft, common.seated(draft, name), money)
    draft.whole = True


_PLAYERS: Final[LineTable] = (
    *partypoker.PLAYERS,
    (r"collected \[ ?<money> ?\]", _collect),
    (r"mucks <cards>", common.muck),
    (r"posts dead blind \[<money> \+ <money>\]", _post_both),
)
_OTHERS: Final[LineTable] = (
    *partypoker.OTHERS,
    (r"Table (.*?)(?: \d+ Max)? \((Real Money|Practice Play|Play Money)\)", _table),
    (r"Tournament #(\d+) (?:.* - Table #(\d+))?.*", _tournament),
    (r"(?:First|Second) runout (.+) collected \[ ?<money> ?\]", _collect),
    (r"\((?:Hi|Lo): .*", nothing),
)

FORMAT: Final = SiteFormat(
    "888poker", r"\*{5} \w[\w. -]{0,40} Hand History for Game", _read_header, partypoker.SEAT, _PLAYERS, _OTHERS
)
