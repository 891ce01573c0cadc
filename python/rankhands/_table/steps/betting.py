"""Forced bets, and a betting round: no-limit, pot-limit or limit, by the house's rules or the casino's."""

from functools import partial

from rankhands._rules.steps import Bet, DealAgain, DrawCards, Post, ShowAllIns
from rankhands._showdown import build_pots
from rankhands._table.openers import first_to_bet, has_open_pair
from rankhands._table.scores import score_held
from rankhands._table.stakes import big_blind_seat
from rankhands._table.state import Play
from rankhands._table.turns import FREE, Flow, Limit, Move, Offers, between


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
    stacks, bets = play.stacks, play.bets
    able = len([seat for seat in play.live if stacks[seat]]) if 0 in stacks else len(play.live)
    if able > 1 or any(bets):
        betting = _Round(play, step)
        if first is None:
            first = first_to_bet(play, step.opener)
        waiting = list(play.from_seat(first))
        while waiting and len(play.live) > 1:
            seat = waiting.pop(0)
            if not stacks[seat]:
                continue
            if able == 1 and bets[seat] == max(bets):
                break
            if step.needs and not betting.highest:
                move = yield from play.ask(seat, partial(betting.opening_offers, seat, step.needs.score))
            else:
                move = yield seat, betting.offers(seat)
            if betting.make(seat, move):
                waiting = list(play.from_seat(seat)[1:])
            if move.kind == "fold" or not stacks[seat]:
                able -= 1
        end_round(play)
        if step.needs and not betting.highest:
            play.note("stays", None, play.pot)
            play.again_since = "stayed"
            play.skip_to(DealAgain)
    else:
        play.full_blind = 0


def show_all_ins(play: Play, step: ShowAllIns) -> None:
    """Once no two live players have chips left to bet, show their hands, unless they have yet to draw to them."""
    if 0 not in play.stacks or play.can_bet():
        return
    if not any(isinstance(later, DrawCards) for later in play.to_come):
        play.show(play.live)


class _Round:
    """The price of staying in, and by how much it may be raised."""

    def __init__(self, play: Play, step: Bet) -> None:
        stakes = play.stakes
        self.play = play
        self.highest = play.full_blind or max(play.bets)
        self.fixed = self.big_bet = 0
        """Under limit betting, the size of a bet, and the largest size that a player may choose."""
        self.last_full: int | None = None
        """Under the half-bet rule, the last total that counted as a full bet."""
        if stakes.limits:
            self.fixed = self.big_bet = stakes.limits[step.big_bet]
            if play.game.open_pair_big_bet and has_open_pair(play):
                self.big_bet = max(self.fixed, stakes.limits[1])
            if play.game.half_bet_rule:
                self.last_full = self.highest
        self.full_raise = self.fixed or max(stakes.least_bet, stakes.straddle if self.highest else 0)
        self.largest_raise = 0
        self.bets_made = 1 if self.highest else 0
        self.bring_in = stakes.bring_in if step.opener == "bring-in" else 0
        """Until it is posted."""
        self.acted: set[int] = set()
        """Since the last full raise."""
        self.least = self._least()

    def offers(self, seat: int) -> Offers:
        """What this player may do."""
        play = self.play
        stack, bet = play.stacks[seat], play.bets[seat]
        owed = self.bring_in or self.highest - bet
        price = between(owed, owed) if owed < stack else between(stack, stack)
        offers = {"bring-in": price} if self.bring_in else {"fold": FREE, "call": price} if owed else {"check": FREE}
        if stack <= owed:
            offers["all-in"] = price
        elif not (self.fixed or seat in self.acted) or self._may_raise(seat, owed):
            everything = stack + bet
            least = self.least
            if self.fixed:
                most = least + self.big_bet - self.fixed
            elif play.game.betting == "pot-limit":
                most = max(least, 2 * self.highest - bet + play.pot)
            else:
                most = everything
            if most > everything:
                most = everything
            if self.fixed and least < most:
                sizes = Limit(least, most, ends_only=True)
            else:
                sizes = between(least if least < most else most, most)
            offers["raise" if self.highest else "bet"] = sizes
            if most == everything:
                offers["all-in"] = between(stack, stack)
        return offers

    def opening_offers(self, seat: int, least_score: int) -> Offers:
        """Where the first bet needs a hand. Everyone is asked, so that being asked gives nothing away."""
        return self.offers(seat) if score_held(self.play, seat) >= least_score else {"check": FREE}

    def _may_raise(self, seat: int, owed: int) -> bool:
        play = self.play
        if self.fixed and self.bets_made >= play.game.max_bets:
            return False
        if self.last_full is not None:
            return seat not in self.acted
        if play.game.min_raise and seat in self.acted:
            return owed >= play.rulings.reopening_raise(self.full_raise, self.largest_raise)
        return True

    def _least(self) -> int:
        """The least full bet or raise. A bring-in is completed to a full bet, and so is less than half of one."""
        if self.last_full is not None and self.last_full + self.fixed > max(self.highest, self.bring_in):
            return self.last_full + self.fixed
        if not self.bets_made and self.full_raise > max(self.highest, self.bring_in):
            return self.full_raise
        if self.fixed or self.play.game.min_raise:
            return max(self.highest + self.full_raise, self.bring_in)
        return max(self.highest + 1, self.bring_in)

    def make(self, seat: int, move: Move) -> bool:
        """Carry out a move. Returns whether it raised the price, so that the others must act again."""
        play, kind, total = self.play, move.kind, move.chips
        if kind == "fold":
            play.fold(seat)
            return False
        if kind == "all-in":
            total = play.stacks[seat] + play.bets[seat]
            kind = "bring-in" if total <= self.bring_in else "call" if total <= self.highest else "raise"
        raised = kind in ("bet", "raise")
        if raised:
            self._raise_to(seat, total)
        elif kind == "check":
            play.say(kind, seat)
        elif kind == "call":
            play.say(kind, seat, play.bet(seat, self.highest - play.bets[seat]))
        else:
            self.highest = play.bet(seat, self.bring_in)
            play.say(kind, seat, self.highest)
        if raised or self.bring_in:
            self.bring_in = 0
            self.least = self._least()
        self.acted.add(seat)
        if not play.stacks[seat]:
            play.say("all-in", seat)
        return raised

    def _raise_to(self, seat: int, total: int) -> None:
        play, rise = self.play, total - self.highest
        if self.big_bet > self.fixed and total >= self.least + self.big_bet - self.fixed:
            self.fixed = self.big_bet
        if self.last_full is None:
            self.bets_made += 1
            if total >= self.least:
                self.acted.clear()
        elif 2 * (self.least - total) <= self.fixed:
            self.bets_made += 1
            self.last_full = total
            self.acted.clear()
        play.bet(seat, total - play.bets[seat])
        play.say("raise" if self.highest else "bet", seat, total)
        self.largest_raise = max(self.largest_raise, rise)
        self.full_raise = self.fixed or max(self.full_raise, rise)
        self.highest = total


def end_round(play: Play) -> None:
    """Give back an uncalled bet, and clear the others."""
    bets = play.bets
    if bets.count(max(bets)) == 1:
        _, returned = build_pots(bets, ())
        for seat, chips in returned.items():
            play.put_in[seat] -= chips
        play.collect("return", returned)
    play.bets, play.full_blind = [0] * len(bets), 0
