"""Who has a claim on a recorded hand's pots, and paying them by the one settlement that `showdown` uses."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Final, NamedTuple

from rankhands._base.errors import PokerError, shown
from rankhands._histories.cards import CutShortError
from rankhands._histories.record import HIDDEN, HandRecord
from rankhands._histories.replay import PlayedHand
from rankhands._rules import BOARD, Game, Holding, rules_of
from rankhands._showdown import Layer, Position, Settlement, Strength, judge, settle_runs
from rankhands._showdown.position import Run
from rankhands._showdown.winners import divide_runs

_NO_CARDS: Final = Holding(())


class Claims(NamedTuple):
    """The pots of a hand that was played to its end, and the hands that contest them."""

    game: Game
    names: Sequence[str]
    pots: Sequence[Layer]
    """Before rake."""
    known: Collection[int] = ()
    """The seats at the showdown whose cards are all known."""
    position: Position | None = None
    """None where no hands are compared."""
    runs: Sequence[Mapping[int, Strength]] = ({},)
    """The strengths on each board."""

    def total(self) -> int:
        """The chips in all the pots."""
        return sum([pot.chips for pot in self.pots])

    def settlement(self, pots: Sequence[Layer]) -> tuple[Position, Settlement]:
        """Pays these pots, which are the contest's own less any rake."""
        unseen = Position(self.game, self.names, [_NO_CARDS] * len(self.names), pots[0].seats, {BOARD.name: ()})
        return self.position or unseen, settle_runs(self.game, pots, self.runs)

    def payouts(self, pots: Sequence[Layer]) -> list[int]:
        """What each seat is paid from these pots."""
        paid = [0] * len(self.names)
        if self.position is None:  # Most hands end so: each pot has one seat left in it.
            for chips, (seat,) in pots:
                paid[seat] += chips
        elif pots:
            for seat, chips in settle_runs(self.game, pots, self.runs).payouts.items():
                paid[seat] = chips
        return paid

    def shares(self, pot: Layer) -> list[tuple[int, Fraction]]:
        """A seat and its exact share of a pot, for each part of each run that it wins."""
        cuts = divide_runs(rules_of(self.game), pot.seats, self.runs)
        return [(seat, cut.portion / len(cut.seats)) for cut in cuts for seat in cut.seats]


def claims_of(record: HandRecord, played: PlayedHand) -> Claims:
    """Judges the hands that are left.

    Raises:
        CutShortError: if the cards that decide a pot are not known.
    """
    if len(played.live) == 1:
        return Claims(played.game, record.names, played.pots)
    known = {seat for seat in played.live if _is_known(record, seat, played.dealing.own)}
    whole_boards = all(len(board) == played.dealing.shared and HIDDEN not in board for board in record.cards.boards)
    pots, judged = [], set()
    for pot in played.pots:
        seats, compared = _claimants(record, pot.seats, known, whole_boards=whole_boards)
        pots.append(Layer(pot.chips, seats))
        judged.update(compared)
    if not judged:
        return Claims(played.game, record.names, pots, known)
    position = _position(record, played.game, sorted(judged))
    # A seat that is in a pot, but whose hand is not compared, is weaker than any that is.
    beaten = dict.fromkeys(played.live, Strength(0, (-1,) * len(position.rules.contests)))
    runs = [beaten | judge(position.in_run(run)) for run in range(len(record.cards.boards))]
    return Claims(played.game, record.names, pots, known, position, runs)


def _is_known(record: HandRecord, seat: int, size: int) -> bool:
    held = record.cards.held[seat]
    if len(held) > size:
        raise PokerError(f"{shown(record.names[seat])} has {len(held)} different cards, but was dealt {size}")
    return len(held) == size


def _claimants(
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


def _position(record: HandRecord, game: Game, judged: Sequence[int]) -> Position:
    holdings = [Holding(tuple(held)) if seat in judged else _NO_CARDS for seat, held in enumerate(record.cards.held)]
    first, *later = ({BOARD.name: tuple(board)} for board in record.cards.boards)
    return Position(game, record.names, holdings, judged, first, reruns=[Run(boards) for boards in later])
