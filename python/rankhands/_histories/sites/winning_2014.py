"""The Winning network, as it wrote until 2019."""

from collections.abc import Sequence
from typing import Final

from rankhands._base.errors import PokerError
from rankhands._histories.games import STUD, game_named
from rankhands._histories.record import HIDDEN, PLAY_MONEY
from rankhands._histories.sites import common
from rankhands._histories.sites.common import nothing, posts
from rankhands._histories.sites.draft import Draft
from rankhands._histories.sites.site_format import LineTable, SiteFormat, pattern
from rankhands._histories.sites.winning import SITE
from rankhands._histories.sites.words import amount, cards_in, time_in

_HEADER: Final = pattern(r"Game ID: (\d+) (\S+/\S+) (.*?) ?\(([^()]*)\)(?: \d+-max)?")
_TOURNAMENT: Final = pattern(r"(.*), Table \d+")
_CARDS: Final = pattern(r"(shows|does not show): [^\[]*(\[[^\[\]]*\])")


def _read_header(draft: Draft, lines: Sequence[str]) -> int:
    """`Game started at: 2016/8/2 11:17:19`, and then `Game ID: 1 0.02/0.05 Cyclops (Hold'em)`.

    The betting is not named, so no limit on a bet is held to, except in stud.
    """
    line, used = common.second_line(draft, lines)
    found = _HEADER.fullmatch(line)
    if not found:
        raise PokerError("the header is not understood")
    label = draft.label
    label.id, stakes, label.table, words = found.groups()
    draft.game, _ = game_named(words, "limit")
    draft.betting = "limit" if draft.game in STUD else "no-limit"
    common.stakes(draft, stakes)
    tournament = _TOURNAMENT.fullmatch(found[3])
    label.time, label.tournament = time_in(lines[0]), tournament[1] if tournament else None
    label.currency = PLAY_MONEY if found[3].startswith("PM ") else "USD"
    return used


def _receive(draft: Draft, name: str, card: str | None) -> None:
    cards = cards_in(card) if card else (HIDDEN,)
    if card and name not in draft.dealt:
        draft.label.hero = draft.label.hero or name
    draft.deal_more(name, cards)


def _outcome(draft: Draft, name: str, hand: str, _bets: str, collects: str) -> None:
    if seen := _CARDS.search(hand):
        (common.show if seen[1] == "shows" else common.muck)(draft, name, seen[2])
    if amount(collects):
        common.win(draft, name, collects)


def _winner(draft: Draft, rest: str, bets: str, collects: str) -> None:
    name = max((name for name in draft.stacks if rest.startswith(f"{name} ")), key=len, default=rest)
    _outcome(draft, common.seated(draft, name), rest[len(name) :], bets, collects)


def _end(draft: Draft) -> None:
    draft.whole = True


_OUTCOME: Final = r"(.*)Bets: <money>\. Collects: <money>\. (?:Wins|Loses): \S+"
_SEAT: Final = r"Seat ([0-9]{1,2}): (.+) \(<money>\)\."
_PLAYERS: Final[LineTable] = (
    (r"received (?:a card\.|card: <cards>)", _receive),
    (r"folds", Draft.fold),
    (r"checks", Draft.check),
    (r"calls \(<money>\)", common.call),
    (r"(?:bets|raises|allin) \(<money>\)", common.bet),
    (r"caps \(<money>\)", common.bet_to_the_cap),
    (r"has small blind \(<money>\)", posts("small")),
    (r"has big blind \(<money>\)", posts("big")),
    (r"(?:posts )?ante \(<money>\)", posts("ante")),
    (r"posts \(<money>\) as a dead bet", posts("dead")),
    (r"posts \(<money>\)", posts("post")),
    (r"straddle \(<money>\)", posts("straddle")),
    (r"bring in \(<money>\)", common.bring_in),
    (_OUTCOME, _outcome),
)
_OTHERS: Final[LineTable] = (
    (r"Seat ([0-9]{1,2}) is the button", common.button),
    (r"\*\*\* \w+ street \*\*\*", Draft.new_round),
    *common.STARRED,
    (r"(Pot: .*)", common.fees),
    (rf"\*Player {_OUTCOME}", _winner),
    (r"Game ended at: .*", _end),
    (r"Player .* (?:wait BB|sitting out|is timed out\.|Bets: 0\. Collects: 0\. \w+: 0\.?)", nothing),
)

FORMAT: Final = SiteFormat(SITE, r"Game started at: \d", _read_header, _SEAT, _PLAYERS, _OTHERS, prefix="Player ")
