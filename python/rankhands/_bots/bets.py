"""What a bot does with its chips: bets, calls, fees, and going in or out."""

from typing import Final, NamedTuple

import numpy as np

from rankhands._bots.samples import Floats
from rankhands._bots.turn import Turn
from rankhands._rules import Inversion
from rankhands._table.actions import PLAIN, Action, Choice

_RESERVE: Final = 6.0
"""A bot values chips as if it had this many stacks in all. So it wants 54% to play for a stack, and not 50%."""
_TO_BET: Final = 0.08
_TO_RAISE: Final = 0.2
_TO_COMMIT: Final = 0.4
"""What each chip of a bet must earn when it is called."""
_FOR_A_STACK: Final = 0.5
"""And this much more if it puts the whole stack at stake, since only the best hands play on for that much."""
_CAREFUL: Final = 0.35
"""The most of what is left of its stack that a bot bets, unless each chip earns `_TO_COMMIT`."""
_SMALL_POT: Final = 0.15
_TO_BUILD_A_POT: Final = 1.7
"""Against one rival, while the pot is less than that part of its stack, a bot bets this many times as much."""
_LATER_BETS: Final = 0.1
"""Each card to come, up to three, makes a call this much dearer than it looks: there will be more bets to face."""
_BLUFFS: Final = 0.08
"""How often a bot that would check bets instead, against one rival. Against two it is half as often."""
_MATCH_LOST: Final = 0.85
"""The part of a matched pot that its payer does not expect to win back."""


class _Outcome(NamedTuple):
    """What comes of a bet or a call, in each sampled deal."""

    shares: Floats
    pots: Floats
    callers: Floats


def bet(turn: Turn) -> Action:
    """Bet or raise if the hands that would call are behind, and otherwise call if the price is right."""
    legal, highest = turn.legal, max(turn.bets.values())
    price = float(turn.view.to_call)
    more = legal.get("bet") or legal.get("raise")
    if more and any(turn.stacks[name] + turn.bets[name] > highest for name in turn.outlook.rivals):
        action = _bet_or_raise(turn, more, highest, price)
        if action:
            return action
    if "call" not in legal:
        return PLAIN["check" if "check" in legal else "bring-in"]
    called = _outcome(turn, turn.bets[turn.me] + price)
    own = turn.outlook.seats[0]
    to_come = min(3, sum(pile.to_come for pile in (own.down, own.up, *turn.outlook.boards)))
    later = _LATER_BETS * to_come * (1 - price / turn.stacks[turn.me])
    return PLAIN["call" if _is_worth(turn, called.shares * called.pots, price * (1 + later)) else "fold"]


def _bet_or_raise(turn: Turn, choice: Choice, highest: float, price: float) -> Action | None:
    """The size hangs on the hand only when much of the stack is at stake, so it seldom gives anything away."""
    rivals, left = len(turn.outlook.rivals), turn.stacks[turn.me] - price
    rise = (turn.pot + price) * (0.35 + 0.25 * turn.rng.random())
    if rivals == 1 and turn.pot < _SMALL_POT * left:
        rise *= _TO_BUILD_A_POT
    if rise > _CAREFUL * left:
        full = turn.sized(choice, highest + rise)
        if _is_for_value(turn, full, _TO_COMMIT):
            return full
        if rise > 2 * _CAREFUL * left:  # What it could spare would be a mere token.
            return None
    action = turn.sized(choice, highest + min(rise, _CAREFUL * left))
    bluffs = not price and rivals <= 2 and turn.rng.random() < _BLUFFS / rivals
    return action if bluffs or _is_for_value(turn, action, _TO_RAISE if price else _TO_BET) else None


def _is_for_value(turn: Turn, action: Action, margin: float) -> bool:
    total = float(action.amount or 0)
    shares, _, callers = _outcome(turn, total)
    called = callers > 0
    if not called.any():
        return False
    # A chip that two rivals call comes back as three, times the share.
    earns = float((shares * (1 + callers))[called].mean()) - 1
    at_stake = total / (turn.stacks[turn.me] + turn.bets[turn.me])
    return earns > margin + _FOR_A_STACK * at_stake


def _outcome(turn: Turn, total: float) -> _Outcome:
    """If the player's bet in this round comes to `total`. The dearer it is, the less of their range rivals play on."""
    bets, chances = turn.bets, turn.chances
    pot = turn.pot + total - bets[turn.me] - sum(max(0.0, bet - total) for bet in bets.values())
    owed = np.array([min(max(0.0, total - bets[name]), turn.stacks[name]) for name in turn.outlook.rivals])
    owes = owed > float(turn.view.game.chip) / 2
    # Facing a bet of the pot, one rival plays on with half their range. Each of several can leave more to the others.
    plays_on = np.where(owes, (1 - owed / pot) / max(1, owes.sum()) ** 0.3, 1.0)
    stay = chances.standings >= 1 - np.maximum(plays_on, 0.1)[:, None]
    pots = pot + (owed[:, None] * stay).sum(axis=0)
    return _Outcome(chances.shares_against(stay), pots, stay[owes].sum(axis=0, dtype=np.float64))


def _is_worth(turn: Turn, winnings: Floats, price: float) -> bool:
    """Whether a gamble is worth its price. The more of the stack a loss is, the more it outweighs an equal win."""
    worth = _RESERVE * max(turn.stacks[turn.me], price)
    return bool(np.log1p((winnings - price) / worth).mean() >= 0)


def pay_or_fold(turn: Turn) -> Action:
    """Nobody has to match this payment, but a good hand wins some later bets too."""
    fee, chances = float(turn.legal["pay"].min or 0), turn.chances
    shares = chances.shares_against(np.ones(chances.standings.shape, np.bool_))
    return PLAIN["pay" if _is_worth(turn, shares * (1.3 * turn.pot + fee), fee) else "fold"]


def in_or_out(turn: Turn) -> Action:
    """A better hand than a good one will be in too, so what counts is the chance of being best at the whole table."""
    game, share, pot, stack = turn.view.game, turn.chances_with_spares.share(), turn.pot, turn.stacks[turn.me]
    match = min(pot, stack, pot if game.match_cap is None else float(game.match_cap))
    if turn.outlook.rules.has(Inversion):  # Only the best hand pays, and the others share the pot.
        loses = max(0.0, 1 - share * len(turn.outlook.rivals))
        return PLAIN["in" if share * pot >= loses * match else "out"]
    # Under punishment, staying out often costs a match too.
    match *= _MATCH_LOST / (2 if game.punishment else 1)
    if share * pot < (1 - share) * match:
        return PLAIN["out"]
    # An all-in shuts out those who are merely in, and is met by a better hand only about half the time.
    at_risk = min(stack, max(chips for name, chips in turn.stacks.items() if name != turn.me)) / 2
    return PLAIN["all-in" if "all-in" in turn.legal and share * pot >= (1 - share) * at_risk else "in"]


def make_the_call(turn: Turn) -> Action:
    """More cards would wear a lead half away. The fee is worth paying if it saves more than that."""
    share, pot, fee = turn.chances.share(), turn.pot, float(turn.legal["cheese"].min or 0)
    fair = 1 / len(turn.outlook.seats)
    return PLAIN["cheese" if share * (pot + fee) - fee > pot * (share + fair) / 2 else "pass"]
