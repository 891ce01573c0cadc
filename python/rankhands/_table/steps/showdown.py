"""The last step: the pots are paid."""

from collections.abc import Mapping, Sequence

from rankhands._rules import Holding
from rankhands._rules.steps import PayPots
from rankhands._showdown import Layer, Position, settle_position
from rankhands._showdown.pots import contestants
from rankhands._table.payout import narrowed, pay_out, position_of, pots_for, show_down
from rankhands._table.state import Play


def pay_pots(play: Play, step: PayPots) -> None:
    """The showdown of the live players, or the last one takes everything."""
    if play.rules.turned_cards_decide:
        _pay_on_turned_cards(play)
        return
    pots, returned = pots_for(play, play.live)
    _pay(play, show_down(play, pots[0].seats), pots, returned)


def _pay(play: Play, position: Position, pots: Sequence[Layer], returned: Mapping[int, int]) -> None:
    settlement = settle_position(position, pots, parts_apart=play.setup.parts_apart)
    pay_out(play, position, settlement, returned)
    if play.to_come and not all(paid.won for paid in settlement.pots):
        play.again_since = "stayed"


def _pay_on_turned_cards(play: Play) -> None:
    """A beaten player keeps a claim on the side pots that whoever beat them is not in."""
    felt, put_in = play.felt, play.put_in
    claims = {seat: leader for seat, leader in play.beaten_by.items() if put_in[seat] > put_in[leader]}

    def claimants(pot: Layer) -> Sequence[int]:
        return [seat for seat in pot.seats if seat in play.live or (seat in claims and claims[seat] not in pot.seats)]

    pots, returned = pots_for(play, sorted({*play.live, *claims, *claims.values()}))
    pots = narrowed(pots, claimants)
    in_side_pots = contestants(pots[1:])
    play.show(in_side_pots)
    shown = [hand if seat in in_side_pots else Holding((), hand.up) for seat, hand in enumerate(felt.hands)]
    seats = sorted({*play.live, *in_side_pots})
    _pay(play, position_of(play, shown, seats, on_turned=True), pots, returned)
