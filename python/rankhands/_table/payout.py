"""Showing hands and paying pots, by the one settlement that `showdown` uses."""

from collections.abc import Callable, Mapping, Sequence

from rankhands._rules import BOARD, Holding
from rankhands._showdown import Layer, Position, Settlement, Strength, build_pots, judge, settle
from rankhands._table.state import Play


def finish(play: Play) -> None:
    """The showdown of the live players, or the last one takes everything."""
    pots, returned = pots_for(play, play.live)
    seats = play.live
    if len(seats) > 1:
        pots = play.claimed(pots)
        seats = pots[0].seats
        if len(pots) > 1:
            seats = tuple(sorted({seat for pot in pots for seat in pot.seats}))
    position, strengths = compare(play, seats)
    pay_out(play, position, settle(play.game, pots, strengths), returned)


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


def compare(
    play: Play, seats: Sequence[int], audience: Sequence[int] | None = None
) -> tuple[Position, dict[int, Strength]]:
    """Show and judge these players' hands. A lone player shows nothing, and the position has only what was shown."""
    game, layout = play.game, play.layout
    holdings = [Holding(())] * len(play.seats)
    if len(seats) > 1:
        shown = play.seats if game.use == "others" else seats
        play.show(shown, audience)
        if game.use == "table":
            holdings = [Holding((), hand.up) for hand in layout.hands]
        for seat in shown:
            holdings[seat] = layout.hands[seat]
    position = Position(game, play.setup.names, holdings, seats, {BOARD.name: layout.board})
    return position, judge(position) if len(seats) > 1 else {}


def pay_out(
    play: Play,
    position: Position,
    settlement: Settlement,
    returned: Mapping[int, int] | None = None,
    audience: Sequence[int] | None = None,
) -> None:
    """Move the chips as a settlement says."""
    play.note("showdown", audience=audience, more=(position, settlement, returned or {}))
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
