"""Whether a site tells the same story as the hand that was replayed: its uncalled bet, total pot and boards."""

from collections.abc import Sequence
from decimal import Decimal

from rankhands._base.ids import cards_text
from rankhands._base.money import to_money
from rankhands._histories.record import HandRecord, ListedBoard


def wrong_return(record: HandRecord, returned: Sequence[int], chip: Decimal) -> str:
    """What is wrong with an uncalled bet that the record states, or nothing. `returned` is each seat's by the rules."""
    for name, stated in record.stated.returned.items():
        due = to_money(returned[record.names.index(name)], chip)
        if stated != due:
            return f"the record returns an uncalled bet of {stated:f} to {name}, but the bets make it {due:f}"
    return ""


def wrong_total(record: HandRecord, pot: int, rake: int, uncalled: int, chip: Decimal) -> str:
    """What is wrong with the total, or nothing. `pot` is before the rake, and without the `uncalled` bet.

    Sites differ on what a total counts. For a pot of 30 with a rake of 1 and 10 uncalled, PokerStars and GGPoker write
    30, Winning 29 and Winamax 39. Programs that copy their forms differ too, so any way of counting will do.
    """
    total, added = record.stated.total, record.forced.added
    if total is None:
        return ""
    for chips in (pot, pot - rake, pot + uncalled - rake, pot + uncalled):
        money = to_money(chips, chip)
        if total == money or total + added == money:
            return ""
    return f"the summary has a total pot of {total:f}, but the bets make {to_money(pot, chip):f}"


def wrong_board(record: HandRecord) -> str:
    """What is wrong with the summary's copy of a board, or nothing."""
    for listed in record.stated.boards:
        if not _was_dealt(listed, record.cards.boards):
            return f"the summary has the board {cards_text(listed.cards)}, which was not dealt"
    return ""


def _was_dealt(listed: ListedBoard, boards: Sequence[Sequence[int]]) -> bool:
    """Of a later run, GGPoker lists only the last cards: those that the first run does not have."""
    for run, board in enumerate(boards):
        cards = board[-len(listed.cards) :] if run else board
        if listed.run in (None, run) and sorted(cards) == sorted(listed.cards):
            return True
    return False
