"""partypoker: the form of its client's files, and the form with a summary that it has used since 2019 and in mail."""

from collections.abc import Sequence
from typing import Final

from rankhands._base.errors import PokerError
from rankhands._histories.games import game_named
from rankhands._histories.record import NOTHING, PLAY_MONEY
from rankhands._histories.sites import common
from rankhands._histories.sites.common import RUN, nothing, posts
from rankhands._histories.sites.draft import Draft
from rankhands._histories.sites.site_format import LineTable, SiteFormat, pattern
from rankhands._histories.sites.words import amount, currency_in, moment

_MONTHS: Final = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_ID: Final = pattern(r"Game (\w+)")
_WHEN: Final = pattern(r"(.*?)\s*-\s*[A-Za-z]+[, ]+([A-Za-z]+) +(\d\d?),? (\d\d?):(\d\d):(\d\d) +(?:(\S+) )?(\d{4})")
_STAKES: Final = pattern(r"^<money> ?/ ?<money>|(?:Blinds|Stakes)(?:-Antes)? ?\(<money>/<money>")
_TOURNAMENT: Final = pattern(r"(?:Trny: ?|Tournament #)(\d+)|Buy-in|Tourney")
_NOT_THE_GAME: Final = pattern(r"(?:Trny|Blinds|Stakes|\((?:MTT|SNG|STT)).*")
_SUMMARY_WON: Final = pattern(r"collected <money>")
_SUMMARY_CARDS: Final = pattern(r"\[[^\[\]]*\]")
AMOUNT: Final = r" *[\[(] ?<money> ?[\])]\.?"
"""`[$0.50 USD].` or `(0.50)`."""


def hand_id(draft: Draft, lines: Sequence[str]) -> tuple[str, int]:
    """Reads the first line. Returns the next that is not blank, and how many lines that makes."""
    found = _ID.search(lines[0])
    draft.label.id = found[1] if found else None
    return common.second_line(draft, lines)


def _read_header(draft: Draft, lines: Sequence[str]) -> int:
    """After the number, `$0.05/$0.10 USD NL Texas Hold'em - Monday, January 06, 13:09:04 EST 2014`."""
    line, used = hand_id(draft, lines)
    found = _WHEN.fullmatch(line)
    if not found:
        raise PokerError("the header is not understood")
    label, (about, month, day, hour, minute, second, zone, year) = draft.label, found.groups()
    if month[:3].lower() in _MONTHS:
        label.time = moment([year, _MONTHS.index(month[:3].lower()) + 1, day, hour, minute, second], zone)
    draft.game, draft.betting = game_named(_NOT_THE_GAME.sub("", about), "limit")
    if stakes := _STAKES.search(about):
        draft.posts.stakes = [amount(number) for number in stakes.groups() if number]
    if numbers := _TOURNAMENT.findall(about):
        label.tournament = max(numbers) or "unnumbered"
    first_seat = next((line for line in lines if line.startswith("Seat") and ":" in line), "")
    label.currency = currency_in(about) or currency_in(first_seat.rpartition("(")[2])
    draft.stated.won_has_returned = True
    return used


def _table(draft: Draft, name: str, money: str | None, button: str | None) -> None:
    common.table(draft, name, button)
    if money and "Play" in money:
        draft.label.currency = PLAY_MONEY


def _latecomer(draft: Draft, name: str, blind: str, money: str) -> None:
    """A player who sat down after the seats were listed. Their stack is not known."""
    draft.join(name, NOTHING)
    draft.post(name, {"big blind": "big", "small blind": "small"}.get(blind, "both"), amount(money))


def _unwritten_blinds(draft: Draft) -> None:
    """Until about 2014 a tournament's blinds were not written. All are dealt in, but the small blind may be dead."""
    if draft.posts.live or not draft.label.tournament or len(draft.posts.stakes) != 2 or len(draft.seats) < 2:
        return
    small, big = draft.posts.stakes
    if draft.betting == "limit":
        small, big = small // 2, small
    names = draft.from_the_button()
    blinds = [(names[0], "small", small), (names[1], "big", big)]
    if len(names) == 2:
        blinds = [(names[1], "small", small), (names[0], "big", big)]
    elif draft.doubt():
        blinds = [(names[0], "big", big)]
    for name, kind, blind in blinds:
        draft.post(name, kind, min(blind, draft.stacks[name] - draft.posts.antes.get(name, NOTHING)))


def _win(draft: Draft, name: str, money: str) -> None:
    common.win(draft, name, money)
    draft.whole = draft.whole or not draft.in_summary


def _cash_out(draft: Draft, name: str, money: str) -> None:
    draft.cashed_out[name] = amount(money)


def _balance(draft: Draft, name: str, rest: str) -> None:
    """A player's line in the summary, which has all that they collected in every run."""
    if cards := _SUMMARY_CARDS.search(rest):
        common.show(draft, name, cards[0])
    if won := _SUMMARY_WON.search(rest):
        draft.whole = True
        if name not in draft.cashed_out:
            draft.won[name] = amount(won[1])


SEAT: Final = r"[Ss]eat ?([0-9]{1,2}): (.+?) \( ?<money> ?\)(?: - .*)?"
PLAYERS: Final[LineTable] = (
    (r"folds\.?", Draft.fold),
    (r"checks\.?", Draft.check),
    (rf"calls{AMOUNT}", common.call),
    (rf"(?:(?:double )?bets|(?:double )?raises|completes|is all-In){AMOUNT}", common.bet),
    (rf"posts small blind{AMOUNT}", posts("small")),
    (rf"posts (?:big|button) blind{AMOUNT}", posts("big")),
    (rf"posts ante(?: of)?{AMOUNT}", posts("ante")),
    (rf"(?:posts )?straddles?{AMOUNT}", posts("straddle")),
    (r"shows +(\[[^\[\]]*\]).*", common.show),
)
"""888poker has these too."""
OTHERS: Final[LineTable] = (
    (r"Seat ([0-9]{1,2}) is the button", common.button),
    (rf"\*\* Dealing (?:({RUN}) )?((?i:flop|turn|river)) \*\*[ :]*<cards>", common.share),
    (r"Dealt to (.+)", common.deal_more),
    (r"\*\* Summary \*\*", common.summary),
    (r"Total number of players.*|#Game No.*|Game #\w+ starts\.", nothing),
)

_PLAYERS: Final[LineTable] = (
    *PLAYERS,
    (r"raises <money> to <money>", common.raise_to),
    (r"wins (?:Lo \()?<money>\)?(?:\s+from [^$€£]*|\.)?", _win),
    (r"doesn't show +(\[[^\[\]]*\]).*", common.muck),
    (rf"posts big blind \+ dead{AMOUNT}", posts("both")),
    (rf"bring-ins{AMOUNT}", common.bring_in),
    (r"(?:Cashed out +)?balance (.*)", _balance),
    (r"Cashout Amount is <money>", _cash_out),
    (r"has left the table\.", common.leave),
    (
        r": .*|is all-In\.|collected .*|Cash-out Premium .*|probabili?ty is .*|finished in .*|shows ?\S+ +for low\.",
        nothing,
    ),
)
_OTHERS: Final[LineTable] = (
    *OTHERS,
    (r"\*\* Dealing down cards \*\*", _unwritten_blinds),
    (r"Table +(.*?)(?: +\( ?(Real Money|Play Money) ?\))?(?: -- Seat ([0-9]{1,2}) is the button)?", _table),
    (r"\*\* Dealing (?:\w+ street|River) \*\*", Draft.new_round),
    (r"(Main Pot: .*)", common.fees),
    (rf"(.{{1,24}}) posts (big blind|small blind|big blind \+ dead){AMOUNT}", _latecomer),
    (rf"(?:(?:{RUN}) )?Board:.*|Creating (?:Main|Side) Pot .*|Trny:.*|(?:Blinds|Stakes)(?:-Antes)? ?\(.*", nothing),
    (
        r".* (?:has (?:joined|left) the table\.?|is sitting out|has been (?:re|dis)connected.*|has been moved .*)",
        nothing,
    ),
    (r".* (?:for a maximum of|and has) \d+ seconds.*", nothing),
    (
        r"Your time bank .*|Player .* finished in .*|Congratulations .*|>You have options at .*|[^\s:]+: [^\[(]*",
        nothing,
    ),
    (r".* balance .*, sits out", nothing),
)

FORMAT: Final = SiteFormat("partypoker", r"\*{5} Hand History [Ff]or Game", _read_header, SEAT, _PLAYERS, _OTHERS)
