"""One betting round: no-limit, pot-limit or limit, by the house's rules or the casino's.

if betting := open_round(play, step):
    while (seat := betting.next_seat()) is not None:
        betting.make(seat, choose(betting.offers(seat)))
    betting.finish()
"""

from rankhands._rules.steps import Bet
from rankhands._showdown.pots import uncalled
from rankhands._table.offers import FREE, Limit, Move, Offers
from rankhands._table.openers import first_to_bet, has_open_pair
from rankhands._table.state import Play


class BettingRound:
    """Whose turn it is, the price of staying in, and by how much it may be raised."""

    def __init__(self, play: Play, step: Bet, first: int) -> None:
        stakes = play.stakes
        self.play = play
        self._is_pot_limit = play.game.betting == "pot-limit"
        self._min_raise = play.game.min_raise
        self._seat = first - 1
        self._seats_to_go = len(play.seats)
        """How far round the table the turn has yet to go, from `_seat`, unless somebody raises."""
        self._able = play.count_able()
        self.highest = play.full_blind or play.largest_bet()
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

    def next_seat(self) -> int | None:
        """Passes the turn on, and says whose it is. None once the round is over."""
        play = self.play
        while self._seats_to_go and len(play.live) > 1:
            self._seats_to_go -= 1
            seat = self._seat = (self._seat + 1) % len(play.seats)
            if play.stacks[seat] and seat in play.live:
                has_nobody_to_bet_against = self._able == 1 and play.bets[seat] == play.largest_bet()
                return None if has_nobody_to_bet_against else seat
        return None

    def owed(self, seat: int) -> int:
        """What this player must add to stay in, whether or not they have that much."""
        return self.bring_in or self.highest - self.play.bets[seat]

    def offers(self, seat: int) -> Offers:
        """What this player may do."""
        stack, owed = self.play.stacks[seat], self.owed(seat)
        price = min(owed, stack)
        offers: Offers = {}
        if self.bring_in:
            offers["bring-in"] = Limit(price, price)
        elif owed:
            offers["fold"] = FREE
            offers["call"] = Limit(price, price)
        else:
            offers["check"] = FREE
        if stack <= owed:
            offers["all-in"] = Limit(stack, stack)
        elif self._may_raise(seat, owed):
            sizes = offers["raise" if self.highest else "bet"] = self._sizes(seat)
            if sizes.most == stack + self.play.bets[seat]:
                offers["all-in"] = Limit(stack, stack)
        return offers

    def _sizes(self, seat: int) -> Limit:
        """The totals that this player may bet or raise to."""
        play = self.play
        most = play.stacks[seat] + play.bets[seat]
        if self.fixed:
            most = min(most, self.least + self.big_bet - self.fixed)
        elif self._is_pot_limit:
            most = min(most, max(self.least, 2 * self.highest - play.bets[seat] + play.pot))
        return Limit(min(self.least, most), most, ends_only=self.fixed > 0 and self.least < most)

    def _may_raise(self, seat: int, owed: int) -> bool:
        play = self.play
        if self.fixed and self.bets_made >= play.game.max_bets:
            return False
        if self.last_full is not None:
            return seat not in self.acted
        if self._min_raise and seat in self.acted:
            return owed >= play.rulings.reopening_raise(self.full_raise, self.largest_raise)
        return True

    def _least(self) -> int:
        """The least full bet or raise. A bring-in is completed to a full bet, and so is less than half of one."""
        if self.last_full is not None and self.last_full + self.fixed > max(self.highest, self.bring_in):
            return self.last_full + self.fixed
        if not self.bets_made and self.full_raise > max(self.highest, self.bring_in):
            return self.full_raise
        if self.fixed or self._min_raise:
            return max(self.highest + self.full_raise, self.bring_in)
        return max(self.highest + 1, self.bring_in)

    def make(self, seat: int, move: Move) -> None:
        """Carry out a move."""
        play, kind, total = self.play, move.kind, move.chips
        if kind == "fold":
            play.fold(seat)
            self._able -= 1
            return
        if kind == "all-in":
            total = play.stacks[seat] + play.bets[seat]
            kind = "bring-in" if total <= self.bring_in else "call" if total <= self.highest else "raise"
        raised = kind in ("bet", "raise")
        if raised:
            self._raise_to(seat, total)
            self._seats_to_go = len(play.seats) - 1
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
            self._able -= 1

    def finish(self) -> None:
        """Gather the bets, once `next_seat` has nobody left."""
        end_round(self.play)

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


def open_round(play: Play, step: Bet, first: int | None = None) -> BettingRound | None:
    """The round, or None if there is nothing to bet on. `first` opens, in place of the step's own opener."""
    if play.can_bet() or play.largest_bet():
        return BettingRound(play, step, first_to_bet(play, step.opener) if first is None else first)
    play.full_blind = 0
    return None


def end_round(play: Play) -> None:
    """Give back an uncalled bet, and clear the others."""
    if returned := uncalled(play.bets):
        for seat, chips in returned.items():
            play.put_in[seat] -= chips
        play.collect("return", returned)
    play.bets, play.full_blind = [0] * len(play.bets), 0
