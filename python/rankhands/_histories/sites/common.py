"""What the lines of several sites mean, for their tables."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Final

from rankhands._base.errors import PokerError, shown
from rankhands._histories.record import NOTHING, PLAY_MONEY, ListedBoard
from rankhands._histories.sites.draft import Draft
from rankhands._histories.sites.site_format import LineTable, pattern
from rankhands._histories.sites.words import amount, cards_in, currency_in

ALL_IN: Final = r"(?: and is all-in|)"
RUN: Final = "FIRST|SECOND|THIRD"
_RUNS: Final = {None: 0, "FIRST": 0, "SECOND": 1, "THIRD": 2, "1": 0, "2": 1, "3": 2}
_AMOUNTS: Final = pattern("<money>")
_TOTAL: Final = pattern("Total pot <money>")
_FEES: Final = pattern(r"(?i:rake|jackpot|jp fee|bingo|fortune|tax):? <money>")
_POTS: Final = pattern(r"(?:Main|Side) pot(?:-\d+)? <money>\.")
_SEEN: Final = pattern(r"(showed|mucked) <cards>")
_WON: Final = pattern(r"(?:won|collected) \(?<money>")


def nothing(*_: object) -> None:
    """For a line that has no bearing on the hand."""


def second_line(draft: Draft, lines: Sequence[str]) -> tuple[str, int]:
    """The second line that is not blank, and how many lines that makes."""
    for place, line in enumerate(lines[1:], 2):
        if line.strip():
            draft.place += place - 1
            return line.strip(), place
    raise PokerError("the hand is cut off before its result")


@lru_cache(maxsize=1024)
def amounts_of_stakes(text: str) -> tuple[Decimal, ...]:
    """`$0.50/$1 USD`. An ante may come before the two."""
    return tuple(map(amount, _AMOUNTS.findall(text)[-2:]))


def stakes(draft: Draft, text: str) -> None:
    draft.posts.stakes, draft.label.currency = amounts_of_stakes(text), currency_in(text) or PLAY_MONEY


def table(draft: Draft, name: str, button: str | None = None) -> None:
    draft.label.table = name
    draft.button = int(button or 0)


def button(draft: Draft, number: str) -> None:
    draft.button = int(number)


def posts(kind: str) -> Callable[[Draft, str, str], None]:
    """For a line that posts one of the kinds of forced bet that `Posts.add` takes."""

    def post(draft: Draft, name: str, money: str) -> None:
        draft.post(name, kind, amount(money))

    return post


def drop(draft: Draft, money: str) -> None:
    draft.posts.added += amount(money)


def fold_face_up(draft: Draft, name: str, cards: str) -> None:
    draft.fold(name)
    draft.reveal(name, cards_in(cards))


def call(draft: Draft, name: str, money: str) -> None:
    draft.put_in(name, "call", amount(money))


def bet(draft: Draft, name: str, money: str) -> None:
    """A bet or a raise, by what it adds. It may turn out to be an all-in call."""
    draft.put_in(name, "raise", amount(money))


def raise_to(draft: Draft, name: str, _by: str | None, money: str) -> None:
    """Sites differ on what the first amount of `raises 2 to 3` is, but agree on the last."""
    complete(draft, name, money)


def complete(draft: Draft, name: str, money: str) -> None:
    draft.bet_to(name, "raise", amount(money))


def bet_to_the_cap(draft: Draft, name: str, money: str) -> None:
    bet(draft, name, money)
    draft.reach_cap(name)


def bring_in(draft: Draft, name: str, money: str) -> None:
    draft.put_in(name, "bring-in", amount(money))


def discard(draft: Draft, name: str, count: str, cards: str | None) -> None:
    draft.discard(name, int(count), cards_in(cards or ""))


def stand(draft: Draft, name: str, cards: str | None) -> None:
    draft.discard(name, 0)
    draft.reveal(name, cards_in(cards or ""))


def show(draft: Draft, name: str, cards: str) -> None:
    draft.show(name, cards_in(cards, draft.ranks))


def muck(draft: Draft, name: str, cards: str | None = None) -> None:
    draft.muck(name, cards_in(cards or "", draft.ranks))


def leave(draft: Draft, name: str) -> None:
    draft.left.add(name)


def win(draft: Draft, name: str, money: str) -> None:
    draft.win(name, amount(money))


def seated(draft: Draft, name: str) -> str:
    """A name from the middle of a line, which must be a player's."""
    if name not in draft.stacks:
        raise PokerError(f"{shown(name)} has no seat")
    return name


def give_back(draft: Draft, money: str, name: str) -> None:
    draft.give_back(seated(draft, name), amount(money))


def deal(draft: Draft, rest: str) -> None:
    """`ann [As Kd] [2c]`, where a name may hold brackets of its own, and an opponent's cards may be left out."""
    name, cards = _name_and_cards(draft, rest)
    draft.deal(name, cards)


def deal_more(draft: Draft, rest: str) -> None:
    name, cards = _name_and_cards(draft, rest)
    draft.label.hero = draft.label.hero or name
    draft.deal_more(name, cards)


def _name_and_cards(draft: Draft, rest: str) -> tuple[str, tuple[int, ...]]:
    name = rest
    while name not in draft.stacks and " [" in name:
        name = name.rpartition(" [")[0]
    return seated(draft, name), cards_in(rest[len(name) :], draft.ranks)


def share(draft: Draft, run: str | None, street: str, cards: str) -> None:
    draft.share(street.lower(), cards_in(cards, draft.ranks), _RUNS[run])


def summary(draft: Draft) -> None:
    draft.in_summary = True


def cancel(draft: Draft) -> None:
    draft.cancelled = True


def list_board(draft: Draft, run: str | None, number: str | None, cards: str) -> None:
    """The summary's `Board [2s 7h 9s]`, `SECOND Board [3h Js]` or `Board 2 [3h Js]`."""
    if listed := cards_in(cards):
        which = run or number
        draft.stated.boards = [*draft.stated.boards, ListedBoard(_RUNS[which] if which else None, listed)]


def total(draft: Draft, line: str) -> None:
    """`Total pot $40 Main pot $30. Side pot $8. | Rake $1.50 | Jackpot $0.50`."""
    if draft.whole:
        raise PokerError("the hand has two totals")
    draft.whole = True
    pots, *others = line.split("|")
    if found := _TOTAL.match(pots):
        draft.stated.total = amount(found[1])
    for part in others:
        if (fee := _fee(part)) is not None:
            draft.rake(fee)
    if "Main" in pots:
        draft.stated.pots = [amount(number) for number in _POTS.findall(pots)]


@lru_cache(maxsize=1024)
def _fee(part: str) -> Decimal | None:
    """None for a part of the total that is no fee."""
    part = part.strip()
    if fee := _FEES.fullmatch(part):
        return amount(fee[1])
    if part == "No rake":
        return NOTHING
    if part.startswith(("Main pot", "Side pot", "STP")):
        return None
    raise PokerError("this line is not understood, and may move money")


def fees(draft: Draft, line: str) -> None:
    for number in _FEES.findall(line):
        draft.rake(amount(number))


def outcome(draft: Draft, number: str, rest: str) -> None:
    """A seat's line in the summary. It may be all that shows their cards, or says what they won."""
    if not draft.in_summary:
        raise PokerError("this is not a player with a stack")
    name = draft.seats.get(int(number), "")
    if not name or not rest.startswith(name):
        name = max((name for name in draft.stacks if rest.startswith(f"{name} ")), key=len, default="")
    rest = rest[len(name) :]
    if "[" in rest and (seen := _SEEN.search(rest)) and name:
        (show if seen[1] == "showed" else muck)(draft, name, seen[2])
    if ("won" in rest or "collected" in rest) and (won := _WON.findall(rest)):
        draft.sum_up(seated(draft, name or rest), sum(map(amount, won), NOTHING))


BETTING: Final[LineTable] = (
    (r"folds", Draft.fold),
    (r"checks", Draft.check),
    (rf"calls <money>{ALL_IN}", call),
    (rf"bets <money>{ALL_IN}", bet),
    (rf"raises <money> to <money>{ALL_IN}", raise_to),
)
"""The turns of the sites that write no colon after a name and no brackets round an amount."""

STARRED: Final[LineTable] = (
    (r"Dealt to (.+)", deal),
    (r"Seat ([0-9]{1,2}): (.*)", outcome),
    (rf"\*\*\* (?:({RUN}) )?(FLOP|TURN|RIVER) \*\*\*:?\s*<cards>(?: \{{Rake: [^}}]*\}})?", share),
    (r"Uncalled bet \(<money>\) returned to (.+)", give_back),
    (r"(Total pot .*)", total),
    (rf"(?:({RUN}) )?Board(?: ([123]))?:?\s*(\[[^\[\]]*\])", list_board),
    (rf"(?:(?:{RUN}) )?Board(?: \d)?:?\s*(?:\[.*)?", nothing),
    (r"\*\*\* SUMMARY \*\*\*", summary),
    (r"\*\*\* (?:[4-7]th STREET|RIVER|FOURTH|FIFTH|SIXTH|SEVENTH) \*\*\*", Draft.new_round),
    (r"\*\*\* (?:HOLE CARDS|3rd STREET|SHOW ?DOWN(?: \d)?) \*\*\*", nothing),
    (r"Hand cancell?ed\.?", cancel),
)
"""The lines of the sites that head each street with stars, as in `*** FLOP ***`."""
