"""No peek: players turn up unseen cards until they beat the best hand showing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rankhands._rules import Holding
from rankhands._showdown import Layer, Position, judge, settle_position
from rankhands._showdown.pots import contestants
from rankhands._table.betting import betting_round
from rankhands._table.payout import finish, narrowed, pay_out, pots_for
from rankhands._table.state import Play
from rankhands._table.turns import Flow


def no_peek(play: Play) -> Flow[None]:
    """Go round until nobody who is behind has a card to turn."""
    game, hands = play.game, play.layout.hands
    street, knocks_out = game.streets[0], game.split == "none" and not game.mutany
    beaten_by: dict[int, int] = {}
    play.post()
    play.deal(street.cards, play.live)
    seat, rounds = -1, 0
    while len(play.live) > 1:
        leaders = _leaders(play)
        behind = [other for other in play.from_seat(seat + 1) if other not in leaders]
        if not any(hands[other].down for other in behind):
            break
        seat = behind[0]
        while hands[seat].down and leaders != [seat]:
            _turn_one(play, seat)
            leaders = _leaders(play)
        if leaders == [seat]:
            # Under limit betting, the big bet starts once everyone has had the time to lead.
            yield from betting_round(play, replace(street, big_bet=rounds >= len(play.seats)), seat)
            rounds += 1
        elif seat not in leaders and knocks_out:
            beaten_by[seat] = max(leaders, key=play.put_in.__getitem__)
            play.drop(seat)
            play.say("beaten", seat)
    if knocks_out:
        _finish_on_turned_cards(play, beaten_by)
    else:
        play.show(play.live if len(play.live) > 1 else ())
        play.layout.hands[:] = [Holding((*hand.up, *hand.down)) for hand in hands]
        finish(play)


def _turn_one(play: Play, seat: int) -> None:
    card = (play.layout.hands[seat].down[0],)
    play.layout.take(seat, card)
    play.layout.give(seat, up=card)
    play.layout.expose(card)
    play.note("turn", seat, cards=card)


def _leaders(play: Play) -> list[int]:
    """The live players with the best hand showing."""
    showing = [seat for seat in play.live if play.layout.hands[seat].up]
    turned = Position(play.game, play.setup.names, play.layout.hands, showing, {}, on_turned=True).for_main_pot()
    ranks = {seat: (trump, scores[0]) for seat, (trump, scores) in judge(turned).items()}
    best = max(ranks.values(), default=None)
    return [seat for seat in showing if ranks[seat] == best]


def _finish_on_turned_cards(play: Play, beaten_by: Mapping[int, int]) -> None:
    """A beaten player keeps a claim on the side pots that whoever beat them is not in."""
    game, put_in = play.game, play.put_in
    claims = {seat: leader for seat, leader in beaten_by.items() if put_in[seat] > put_in[leader]}

    def claimants(pot: Layer) -> Sequence[int]:
        return [seat for seat in pot.seats if seat in play.live or (seat in claims and claims[seat] not in pot.seats)]

    pots, returned = pots_for(play, sorted({*play.live, *claims, *claims.values()}))
    pots = narrowed(pots, claimants)
    in_side_pots = contestants(pots[1:])
    play.show(in_side_pots)
    shown = [hand if seat in in_side_pots else Holding((), hand.up) for seat, hand in enumerate(play.layout.hands)]
    position = Position(game, play.setup.names, shown, sorted({*play.live, *in_side_pots}), {}, on_turned=True)
    pay_out(play, position, settle_position(position, pots), returned)
