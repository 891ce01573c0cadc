"""Who has a claim on a recorded hand's pots, and paying them by the one settlement that `showdown` uses."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import Final, NamedTuple

from rankhands._base.errors import PokerError, shown
from rankhands._histories.cards import CutShortError
from rankhands._histories.record import HIDDEN, HandRecord
from rankhands._histories.replay import Played
from rankhands._rules import BOARD, Game, Holding, rules_of
from rankhands._showdown import Layer, Position, Settlement, Strength, divide, from_the_left, judge, settle

_NO_CARDS: Final = Holding(())


class Run(NamedTuple):
    """The hands on one board."""

    position: Position
    strengths: dict[int, Strength]


class Contest(NamedTuple):
    """The pots of a hand that was played to its end, and the hands that contest them."""

    game: Game
    names: Sequence[str]
    pots: Sequence[Layer]
    """Before rake."""
    known: Collection[int] = ()
    """The seats at the showdown whose cards are all known."""
    runs: Sequence[Run] = ()
    """Empty where no hands are compared."""

    def settlements(self, pots: Sequence[Layer]) -> list[tuple[Position, Settlement]]:
        """Pays these pots, which are the contest's own less any rake. Each run is for an equal share of each."""
        unseen = Position(self.game, self.names, [_NO_CARDS] * len(self.names), pots[0].seats, {BOARD.name: ()})
        runs = self.runs or [Run(unseen, {})]
        parts = [(from_the_left(pot.chips, len(runs)), pot.seats) for pot in pots]
        return [
            (run.position, settle(self.game, [Layer(part[number], seats) for part, seats in parts], run.strengths))
            for number, run in enumerate(runs)
        ]

    def payouts(self, pots: Sequence[Layer]) -> list[int]:
        """What each seat is paid from these pots, in all the runs."""
        paid = [0] * len(self.names)
        if not self.runs:  # Most hands end so: each pot has one seat left in it.
            for chips, (seat,) in pots:
                paid[seat] += chips
        elif pots:
            for _, settlement in self.settlements(pots):
                for seat, chips in settlement.payouts.items():
                    paid[seat] += chips
        return paid

    def shares(self, pot: Layer) -> list[tuple[int, Fraction]]:
        """A seat and its exact share of a pot, for each part of each run that it wins."""
        strengths = [run.strengths for run in self.runs] or [{}]
        return [
            (seat, cut.portion / len(cut.seats) / len(strengths))
            for each in strengths
            for cut in divide(rules_of(self.game), pot.seats, each)
            for seat in cut.seats
        ]


def contest_of(record: HandRecord, played: Played) -> Contest:
    """Judges the hands that are left.

    Raises:
        CutShortError: if the cards that decide a pot are not known.
    """
    if len(played.live) == 1:
        return Contest(played.game, record.names, played.pots)
    known = {seat for seat in played.live if _is_known(record, seat, played.dealing.own)}
    whole_boards = all(len(board) == played.dealing.shared and HIDDEN not in board for board in record.cards.boards)
    pots, judged = [], set()
    for pot in played.pots:
        seats, compared = _claims(record, pot.seats, known, whole_boards=whole_boards)
        pots.append(Layer(pot.chips, seats))
        judged.update(compared)
    runs = [_run(record, played, sorted(judged), board) for board in record.cards.boards if judged]
    return Contest(played.game, record.names, pots, known, runs)


def _is_known(record: HandRecord, seat: int, size: int) -> bool:
    held = record.cards.held[seat]
    if len(held) > size:
        raise PokerError(f"{shown(record.names[seat])} has {len(held)} different cards, but was dealt {size}")
    return len(held) == size


def _claims(
    record: HandRecord, seats: tuple[int, ...], known: Collection[int], *, whole_boards: bool
) -> tuple[tuple[int, ...], list[int]]:
    """Who is in a pot, and whose hands are compared for it.

    A mucked hand gives up its claim, and so does one that is never known, against one that is shown.
    """
    if len(seats) == 1:
        return seats, []
    cards = record.cards
    claiming = [seat for seat in seats if seat not in cards.mucked]
    compared = [seat for seat in claiming if seat in known]
    if len(claiming) < 2 and not (compared and whole_boards):
        return (claiming[0] if claiming else max(seats, key=cards.mucked.index),), []
    if not whole_boards or (compared != claiming and cards.shown.isdisjoint(compared)):
        raise CutShortError("the cards that decide the pot are not known")
    return seats, compared


def _run(record: HandRecord, played: Played, judged: Sequence[int], board: Sequence[int]) -> Run:
    """A seat that is in a pot, but whose hand is not compared, is weaker than any that is."""
    holdings = [Holding(tuple(held)) if seat in judged else _NO_CARDS for seat, held in enumerate(record.cards.held)]
    position = Position(played.game, record.names, holdings, judged, {BOARD.name: tuple(board)})
    beaten = Strength(0, (-1,) * len(position.rules.contests))
    return Run(position, dict.fromkeys(played.live, beaten) | judge(position))
