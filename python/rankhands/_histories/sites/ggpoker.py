"""GGPoker, which writes much as PokerStars does."""

from collections.abc import Sequence
from typing import Final

from rankhands._base.errors import PokerError
from rankhands._histories.games import game_named
from rankhands._histories.sites import common, pokerstars
from rankhands._histories.sites.common import ALL_IN, nothing, posts
from rankhands._histories.sites.draft import Draft
from rankhands._histories.sites.site_format import LineTable, SiteFormat, pattern
from rankhands._histories.sites.words import amount, time_in

_HEADER: Final = pattern(r"Poker Hand #(\w+): (.*?)\(([^()]*)(?:\([^()]*\))?\) - (\d{4}/.*)")
_GAMES: Final = "Hold'em|Omaha|PLO|NLO|Short ?Deck"
_TOURNAMENT: Final = pattern(rf"Tournament #(\d+), .*?((?:{_GAMES})(?:(?!{_GAMES}).)*?)\s*- Level ?\d+ ?")
"""The name of the tournament may name any game. The one that is played comes last."""


def _read_header(draft: Draft, lines: Sequence[str]) -> int:
    """`Poker Hand #HD1: Hold'em No Limit ($0.5/$1) - 2018/11/16 13:15:16`."""
    found = _HEADER.fullmatch(lines[0].strip())
    if not found:
        raise PokerError("the header is not understood")
    draft.label.id, words, stakes, when = found.groups()
    if tournament := _TOURNAMENT.fullmatch(words):
        draft.label.tournament, words = tournament.groups()
    draft.game, draft.betting = game_named(words)
    draft.label.time = time_in(when)
    common.stakes(draft, stakes)
    return 1


def _receive(draft: Draft, name: str, money: str) -> None:
    draft.insure(name, amount(money))


def _pay(draft: Draft, name: str, money: str) -> None:
    draft.insure(name, -amount(money))


_PLAYERS: Final[LineTable] = (
    *pokerstars.PLAYERS,
    (rf": posts missed blind <money>{ALL_IN}", posts("dead")),
    (rf": Bet & Muck <money>{ALL_IN}", common.bet),
    (r": Bet & Muck folds", common.muck),
    (r": (?:Receives Cashout|get compensation of all-in insurance) \(<money>\)", _receive),
    (r": (?:Pays Cashout Risk|pay premium of all-in insurance) \(<money>\)", _pay),
    (r": get an all-in insurance .*", nothing),
)
_OTHERS: Final[LineTable] = (*pokerstars.OTHERS, (r"Cash Drop to Pot ?: total <money>", common.drop))

FORMAT: Final = SiteFormat("GGPoker", r"Poker Hand #\w+:", _read_header, pokerstars.SEAT, _PLAYERS, _OTHERS)
