"""No peek: players turn up unseen cards until they beat the best hand showing."""

from dataclasses import replace

from rankhands._rules.steps import TurnUntilAhead
from rankhands._rules.zones import UP
from rankhands._showdown.leaders import leaders_of
from rankhands._table.offers import Flow
from rankhands._table.payout import position_of
from rankhands._table.state import Play
from rankhands._table.steps.betting import betting_round
from rankhands._table.steps.triggers import fire


def turn_until_ahead(play: Play, step: TurnUntilAhead) -> Flow[None]:
    """Go round until nobody who is behind has a card to turn."""
    hands = play.felt.hands
    seat, rounds = -1, 0
    leaders = _leaders(play)
    while len(play.live) > 1:
        players = len(play.live)
        behind = [other for other in play.from_seat(seat + 1) if other not in leaders]
        if not any(hands[other].down for other in behind):
            break
        seat = behind[0]
        while hands[seat].down and leaders != [seat] and seat in play.live:
            yield from _turn_one(play, seat)
            leaders = _leaders(play)
        if seat not in play.live:
            continue
        if leaders == [seat]:
            # Under limit betting, the big bet starts once everyone has had the time to lead.
            yield from betting_round(play, replace(step.bet, big_bet=rounds >= len(play.dealt_in)), seat)
            rounds += 1
        elif seat not in leaders and step.knocks_out:
            play.beaten_by[seat] = max(leaders, key=play.put_in.__getitem__)
            play.drop(seat)
            play.say("beaten", seat)
        if 1 < len(play.live) < players:
            leaders = _leaders(play)
    if not step.knocks_out and len(play.live) > 1:
        play.show(play.live)
        play.felt.count_as_down()


def _turn_one(play: Play, seat: int) -> Flow[None]:
    card = (play.felt.hands[seat].down[0],)
    play.felt.take(seat, card)
    play.give("turn", UP, seat, card)
    yield from fire(play, seat, card[0])


def _leaders(play: Play) -> list[int]:
    """The live players with the best hand showing."""
    showing = [seat for seat in play.live if play.felt.hands[seat].up]
    return leaders_of(position_of(play, play.felt.hands, showing, on_turned=True))
