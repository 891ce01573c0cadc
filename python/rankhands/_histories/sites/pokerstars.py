"""PokerStars, and the sites and converters that write as it does."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Final, NamedTuple

from rankhands._base.errors import PokerError
from rankhands._histories.games import game_named
from rankhands._histories.record import PLAY_MONEY
from rankhands._histories.sites import common
from rankhands._histories.sites.common import ALL_IN, nothing, posts
from rankhands._histories.sites.draft import Draft
from rankhands._histories.sites.site_format import LineTable, SiteFormat, pattern
from rankhands._histories.sites.words import amount, cards_in, currency_in, time_in

_ALIKE: Final = "PPPoker|PokerBros|PokerMaster|MPLPoker|SupremaPoker|Full Tilt|Run It Once Poker"
_START: Final = rf"(?:PokerStars|POKERSTARS|{_ALIKE})[ .A-Za-z]{{1,20}}#\d+:"
_HEADER: Final = pattern(rf"({_ALIKE}|)[^#]*#(\w+):\s*(?:\{{.*\}}\s*|)(.*?) - (\d{{4}}/.*)")
_TOURNAMENT: Final = pattern(
    r"(?i)(?:Zoom )?Tournament #(\d+),(.*?)(?: - (?:Match Round \w+, )?Level ?\w+)? ?\(([^()]*)\)(?: \[.*\])?"
)
_CASH: Final = pattern(r"(?:.*\(([^()]*), |(.*)\()([^()]*)\)(?: \[.*\])?")
"""`Hold'em No Limit ($1/$2 USD)`, or in a mixed game `HORSE (Razz Limit, $1/$2 USD)`. Italy adds `[ADM ID: 1A]`."""
_IN_BRACKETS: Final = pattern(r".*\((.*)\)")
_CAP: Final = pattern(r" - <money> Cap")
_CAPPED: Final = r"(?: and is all-in| and has reached the .{1,20} cap)*"


def _read_header(draft: Draft, lines: Sequence[str]) -> int:
    """`PokerStars Hand #1: Hold'em No Limit ($1/$2 USD) - 2014/01/06 13:09:08 CET [2014/01/06 7:09:08 ET]`."""
    found = _HEADER.fullmatch(lines[0].strip())
    if not found:
        raise PokerError("the header is not understood")
    label, (site, draft.label.id, words, when) = draft.label, found.groups()
    label.site = site or label.site
    # The first time is the player's own, under a name that takes no account of summer time.
    label.time = time_in(when.rpartition("[")[2] if when.endswith(" ET]") else when)
    about = _about(words)
    label.tournament, label.currency = about.tournament, about.currency
    draft.game, draft.betting = about.game, about.betting
    draft.posts.stakes, draft.posts.cap = about.stakes, about.cap
    return 1


class _About(NamedTuple):
    """The part of a header that is the same for hand after hand."""

    tournament: str | None
    game: str
    betting: str
    stakes: tuple[Decimal, ...]
    cap: Decimal | None
    currency: str


@lru_cache(maxsize=256)
def _about(text: str) -> _About:
    if tournament := _TOURNAMENT.fullmatch(text):
        number, words, stakes = tournament[1], _game_of_tournament(tournament[2]), tournament[3]
    elif cash := _CASH.fullmatch(text):
        number, words, stakes = None, cash[1] or cash[2] or "", cash[3]
    else:
        raise PokerError("the header has no stakes")
    game, betting = game_named(words)
    cap = amount(capped[1]) if (capped := _CAP.search(stakes)) else None
    blinds = common.amounts_of_stakes(stakes.partition(" - ")[0])
    return _About(number, game, betting, blinds, cap, currency_in(stakes) or PLAY_MONEY)


def _game_of_tournament(words: str) -> str:
    """A mixed game names the one that is being played in brackets. A buy-in could be taken for part of a name."""
    mixed = _IN_BRACKETS.fullmatch(words.strip())
    return mixed[1] if mixed else " ".join(word for word in words.split() if "+" not in word or word == "6+")


def _first_shared_card(draft: Draft, cards: str) -> None:
    draft.share("pre-flop", cards_in(cards))


def _cash_out(draft: Draft, name: str, money: str, _fee: str | None) -> None:
    """The amount is what is left after the fee."""
    draft.cashed_out[name] = draft.cashed_out.get(name, 0) + amount(money)


SEAT: Final = (
    r"Seat ([0-9]{1,2}): (.+?) \(<money>(?: in chips|)(?:, [^()]* bounty|)\)"
    r"(?: is sitting out| out of hand.*| \[hero\]|)"
)
PLAYERS: Final[LineTable] = (
    (r": folds(?: \(\w+\))?", Draft.fold),
    (r": folds <cards>", common.fold_face_up),
    (r": checks", Draft.check),
    (rf": calls <money>{_CAPPED}", common.call),
    (rf": bets <money>{_CAPPED}", common.bet),
    (rf": raises (?:<money> )?to <money>{_CAPPED}", common.raise_to),
    (r"collected <money> from (?:the )?(?:main |side )?pot(?:[- ]\d+)?", common.win),
    (r":? ?shows <cards>.*", common.show),
    (r": mucks hand", common.muck),
    (rf": posts small blind <money>{ALL_IN}", posts("small")),
    (rf": posts (?:big|button) blind <money>{ALL_IN}", posts("big")),
    (rf": posts (?:the )?ante <money>{ALL_IN}", posts("ante")),
    (rf": posts small & big blinds <money>{ALL_IN}", posts("both")),
    (rf": (?:posts )?straddles? <money>{ALL_IN}", posts("straddle")),
    (rf": (?:brings[ -]in(?: low)? for) <money>{ALL_IN}", common.bring_in),
    (rf": completes (?:it )?to <money>{ALL_IN}", common.complete),
    (r": discards ([0-9]) cards?(?: <cards>)?", common.discard),
    (r": stands pat(?: on <cards>)?", common.stand),
    (r"cashed out the hand for <money>(?: \| Cash Out Fee <money>)?", _cash_out),
    (r"leaves the table", common.leave),
    (r": doesn't show hand|said, \".*", nothing),
)
OTHERS: Final[LineTable] = (
    (r"Table (?:ID )?'(.*)'(?:.*? Seat #([0-9]{1,2}) is the button|.*)", common.table),
    *common.STARRED,
    (r"\*\*\* PRE-FLOP \*\*\* <cards>", _first_shared_card),
    (r"STP added: <money>", common.drop),
    # Those who are not in the hand, and money that is not on the table.
    (
        r".* said, \".*|.* joins the table at seat #\d+|.*(?:sits out|is sitting out|leaves the table|has returned)",
        nothing,
    ),
    (r".* (?:will be allowed to play after the button|was removed from the table.*|is (?:dis)?connected)", nothing),
    (r".* has timed out(?: while(?: being)? disconnected)?", nothing),
    (
        r".* (?:finished|wins) the tournament.*|.* (?:re-buys|takes the add-on) and receives .*|.*: Table deposit .*",
        nothing,
    ),
    (
        r".* (?:wins?|splits?) .*(?:for eliminating|the elimination of) .*|.* wins (?:a|an) .*(?:ticket|entry).*",
        nothing,
    ),
    (r"Hand ended at .*|\*+ # ?\d+ \*+|# \{.*", nothing),
)

FORMAT: Final = SiteFormat("PokerStars", _START, _read_header, SEAT, PLAYERS, OTHERS)
