"""The forced bets of a hand that is being read, and the stakes that they and its header imply."""

from collections.abc import Sequence
from decimal import Decimal

from rankhands._base.errors import PokerError
from rankhands._histories.record import CENT, NOTHING, WHOLE, Forced
from rankhands._histories.turns import RecordedTurn


class Posts:
    """By players' names."""

    def __init__(self) -> None:
        self.stakes: Sequence[Decimal] = ()
        """From the header: the two blinds, or the two bets of a limit game."""
        self.cap: Decimal | None = None
        self.added = NOTHING
        self.antes: dict[str, Decimal] = {}
        self.live: dict[str, Decimal] = {}
        self.dead: dict[str, Decimal] = {}
        self.small = self.big = self.last = ""
        """Who posts the small blind, the big blind, and the blind or straddle after which play opens."""
        self._big = NOTHING

    def add(self, name: str, kind: str, money: Decimal) -> None:
        """`kind` is `ante`, `small`, `big`, `straddle`, a newcomer's `post`, a `dead` blind, or `both` of those two."""
        if kind == "ante":
            self.antes[name] = self.antes.get(name, NOTHING) + money
        elif kind == "dead":
            self.dead[name] = self.dead.get(name, NOTHING) + money
        elif kind == "straddle" or (kind == "big" and money >= 2 * self._big > 0 and self._big in self.stakes):
            # It is the player's whole bet, with any blind that they have posted.
            self.live[name], self.last = money, name
        elif kind == "both":
            live = min(money, self._big or max((stake for stake in self.stakes if stake < money), default=money))
            self.add(name, "post", live)
            self.add(name, "dead", money - live)
        else:
            self.live[name] = self.live.get(name, NOTHING) + money
            if kind == "small":
                self.small = name
            elif kind == "big" and not self.big:
                self.big, self._big, self.last = name, money, self.last or name

    def forced(
        self, names: Sequence[str], stacks: Sequence[Decimal], betting: str, stud_turns: Sequence[RecordedTurn] | None
    ) -> Forced:
        """Seat by seat. A short big blind is given as the whole blind, which is what the others must call."""
        antes = [self.antes.get(name, NOTHING) for name in names]
        blinds = [self.live.get(name, NOTHING) for name in names]
        dead = [self.dead.get(name, NOTHING) for name in names]
        forced = Forced(antes, blinds, dead, len(self.antes) > 1, NOTHING, cap=self.cap, added=self.added)
        if stud_turns is not None:
            if len(self.stakes) != 2:
                raise PokerError("the header does not give the two bets")
            forced.big_blind, forced.limits = self.stakes[0], self.stakes if betting == "limit" else ()
            forced.bring_in = _bring_in(stud_turns, self.stakes[0])
            return forced

        broke = [seat for seat, stack in enumerate(stacks) if antes[seat] + blinds[seat] + dead[seat] >= stack]
        big_seat = names.index(self.big) if self.big else self._broke_big_blind(names, broke)
        short = big_seat is None or big_seat in broke
        forced.big_blind = self._big_blind(betting, short=short) or max(antes, default=NOTHING)
        if big_seat is not None and short:
            blinds[big_seat] = max(blinds[big_seat], forced.big_blind)
        if betting == "limit":
            stated = len(self.stakes) == 2 and self.stakes[0] == forced.big_blind
            forced.limits = self.stakes if stated else (forced.big_blind, 2 * forced.big_blind)
        forced.last_blind = names.index(self.last) if self.last else big_seat
        return forced

    def _broke_big_blind(self, names: Sequence[str], broke: Sequence[int]) -> int | None:
        """The seat of a big blind whom the ante left nothing to post."""
        seat = (names.index(self.small) + 1) % len(names) if self.small else 0
        return seat if seat in broke and self.antes else None

    def _big_blind(self, betting: str, *, short: bool) -> Decimal:
        small = self.live.get(self.small, NOTHING)
        if not short:
            return self._big
        if not self.stakes:
            return max(self._big, 2 * small)
        # For a limit game some sites give the blinds and others the bets, the smaller of which is the big blind.
        gives_bets = betting == "limit" and max(small, self._big) <= self.stakes[0] != small
        return self.stakes[0] if gives_bets else self.stakes[-1]


def _bring_in(turns: Sequence[RecordedTurn], small_bet: Decimal) -> Decimal:
    """No header gives it. If the first player is all in for less, the next call does.

    If the first player bets instead, it was never named, and the least amount that can be written will do.
    """
    bets = [turn for turn in turns if turn.total is not None][:2]
    if not bets or bets[0].kind == "raise":
        return WHOLE if small_bet > 10 else CENT
    calls = [turn.total for turn in bets[1:] if turn.kind == "call" and turn.total and turn.total < small_bet]
    return max([bets[0].total or NOTHING, *calls])
