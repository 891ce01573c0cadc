"""Showing hands and paying pots, by the one settlement that `showdown` uses."""

from collections.abc import Callable, Mapping, Sequence

from rankhands._rules import Holding
from rankhands._showdown import Layer, Position, Run, Settlement, Strength, build_pots, judge
from rankhands._table.entries import Entry, Judged
from rankhands._table.felt import NO_CARDS
from rankhands._table.state import Play
from rankhands._table.wilds import followed


def pots_for(play: Play, seats: Sequence[int]) -> tuple[list[Layer], dict[int, int]]:
    """The main and side pots of these players, and any part of an ante that nobody could match."""
    if not play.game.has_betting:
        return [Layer(play.pot, tuple(seats))], {}
    return build_pots(play.put_in, seats, play.pot - sum(play.put_in))


def narrowed(pots: Sequence[Layer], claimants: Callable[[Layer], Sequence[int]]) -> list[Layer]:
    """The pots with fewer players in them. Neighbours that are left with the same players become one."""
    kept: list[Layer] = []
    for pot in pots:
        seats = tuple(claimants(pot))
        joined = kept.pop().chips if kept and kept[-1].seats == seats else 0
        kept.append(Layer(pot.chips + joined, seats))
    return kept


def position_of(play: Play, holdings: Sequence[Holding], live: Sequence[int], *, on_turned: bool = False) -> Position:
    """These hands, with all else at the table that the judge must know."""
    felt, rules = play.felt, play.rules
    follows, declared = followed(rules, felt.up_order), play.declared or None
    last = Position(play.game, play.setup.names, holdings, live, felt.boards, on_turned, follows, declared)
    if not felt.earlier_runs:
        return last
    first, *others = [Run(boards, followed(rules, order)) for boards, order in (*felt.earlier_runs, felt.this_run)]
    return last._replace(boards=first.boards, follows=first.follows, reruns=others)


def compare(
    play: Play, seats: Sequence[int], audience: Sequence[int] | None = None
) -> tuple[Position, dict[int, Strength]]:
    """Show and judge these players' hands."""
    position = show_down(play, seats, audience)
    return position, judge(position) if len(seats) > 1 else {}


def show_down(play: Play, seats: Sequence[int], audience: Sequence[int] | None = None) -> Position:
    """Show these players' hands. A lone player shows nothing, and the position has only what was shown."""
    rules, felt = play.rules, play.felt
    holdings = [NO_CARDS] * len(play.seats)
    if len(seats) > 1:
        # Where a hand is made of the others' cards alone, as in Punjab, those who folded show theirs too.
        shown = play.seats if rules.shares_up_cards and not any(zone.is_down for zone in rules.zones) else seats
        play.show(shown, audience)
        if rules.shares_up_cards:
            holdings = [Holding((), hand.up) for hand in felt.hands]
        for seat in shown:
            holdings[seat] = felt.hands[seat]
    return position_of(play, holdings, seats)


def pay_out(
    play: Play,
    position: Position,
    settlement: Settlement,
    returned: Mapping[int, int] | None = None,
    audience: Sequence[int] | None = None,
) -> None:
    """Move the chips as a settlement says."""
    play.log.append(Entry("showdown", audience=audience, judged=Judged(position, settlement, returned or {})))
    if returned:
        play.collect("return", returned)
    for seat, chips in (settlement.forfeits or {}).items():
        play.note("forfeit", seat, play.pay(seat, chips))
    if settlement.stays:
        play.note("stays", None, play.pot)
    play.collect("win", settlement.payouts)
    for seat, chips in (settlement.matches or {}).items():
        if chips:
            play.note("match", seat, play.pay(seat, chips))
