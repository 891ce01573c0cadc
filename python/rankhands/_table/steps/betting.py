"""Steps that take bets: the forced ones, and a betting round."""

from functools import partial

from rankhands._rules.steps import Bet, DealAgain, DrawCards, Post, ShowAllIns
from rankhands._table.betting_round import BettingRound, open_round
from rankhands._table.offers import FREE, Flow, Offers
from rankhands._table.scores import score_held
from rankhands._table.stakes import big_blind_seat
from rankhands._table.state import Play


def post(play: Play, step: Post) -> None:
    """The antes, and then the blinds."""
    ante(play)
    blinds = play.stakes.blinds
    for seat in play.live:
        if blinds[seat] and play.stacks[seat]:
            play.say("blind", seat, play.bet(seat, blinds[seat]))
    for seat in play.setup.missed_blinds if play.hand_number == 1 else ():
        owed = blinds[big_blind_seat(play.game, len(play.seats))] - play.bets[seat]
        if owed > 0 and play.stacks[seat]:
            play.say("missed-blind", seat, play.bet(seat, owed))
    if play.game.full_big_blind:
        play.full_blind = max(blinds)


def ante(play: Play) -> None:
    """Each live player's ante, or as much of it as they have."""
    antes, table_antes = play.stakes.antes, play.stakes.table_antes
    for seat in play.live:
        if (antes[seat] or table_antes[seat]) and play.stacks[seat]:
            own = play.pay(seat, antes[seat])
            play.put_in[seat] += own if play.game.ante_trimming else 0
            play.say("ante", seat, own + play.pay(seat, table_antes[seat]))


def betting_round(play: Play, step: Bet, first: int | None = None) -> Flow[None]:
    """Bet until everyone has called, folded or is all in. `first` opens, in place of the step's own opener."""
    betting, needs = open_round(play, step, first), step.needs
    if betting is None:
        return
    while (seat := betting.next_seat()) is not None:
        if needs and not betting.highest:
            move = yield from play.ask(seat, partial(_opening_offers, play, betting, seat, needs.score))
        else:
            move = yield seat, betting.offers(seat)
        betting.make(seat, move)
    betting.finish()
    if needs and not betting.highest:
        play.note("stays", None, play.pot)
        play.again_since = "stayed"
        play.skip_to(DealAgain)


def _opening_offers(play: Play, betting: BettingRound, seat: int, least_score: int) -> Offers:
    """Where the first bet needs a hand. Everyone is asked, so that being asked gives nothing away."""
    return betting.offers(seat) if score_held(play, seat) >= least_score else {"check": FREE}


def show_all_ins(play: Play, step: ShowAllIns) -> None:
    """Once no two live players have chips left to bet, show their hands, unless they have yet to draw to them."""
    if play.can_bet():
        return
    if not (play.rules.has_draws and any(isinstance(later, DrawCards) for later in play.to_come)):
        play.show(play.live)
