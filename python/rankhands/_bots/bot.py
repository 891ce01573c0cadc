"""A player that goes by its equity and the pot odds."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Final

from rankhands._base.errors import PokerError, shown
from rankhands._base.money import to_money
from rankhands._base.parallel import check_run_options
from rankhands._base.stored import Stored
from rankhands._bots.chances import Chances, without
from rankhands._rules import Inversion, rules_of
from rankhands._rules.steps import DrawCards
from rankhands._table.actions import PLAIN, Action, Choice, IllegalActionError
from rankhands._table.view import View

_TO_BET: Final = 0.12
_TO_RAISE: Final = 0.4
"""How far a share must be along the way from an average hand to a sure winner."""
_BLUFFS: Final = 0.07
_LIKELY_TO_CALL: Final = 0.95
_DOUBTS: Final = {"bet": 0.2, "raise": 0.8}
_DOUBT_A_POT: Final = 0.15
_DOUBT_A_DRAW: Final = 0.6
"""A share is against random hands, but a rival who bets is more like the best of several. Each bet or raise of theirs,
each pot's worth that there is to call, and each draw counts as this much of one more rival."""
_DOUBT_TO_CALL: Final = 0.5
"""A bot that believed every bet would be robbed by anybody who bets with nothing."""
_KENOSHA_CARDS: Final = 6
"""About how many cards a hand has when somebody can make the call."""
_MATCH_LOST: Final = 0.85
"""The part of a matched pot that its payer does not expect to win back."""


class Bot(Stored):
    """A player that decides by its equity and the pot odds, from its own view alone, in any game.

    `deal.act(bot.act(deal.view(deal.to_act)))` takes a turn. It keeps nothing between turns but its random numbers,
    so one bot can play several seats.

    Args:
        seed: makes its decisions repeatable.
        samples: the random deals behind each estimate of its equity.
    """

    def __init__(self, seed: int | None = None, *, samples: int = 2000) -> None:
        check_run_options(samples=samples, seed=seed)
        self._rng = Random(None if seed is None else int(seed))
        self._samples = samples

    def __repr__(self) -> str:
        return f"<Bot of {self._samples} samples>"

    def act(self, view: View) -> Action:
        """A legal action for the player whose view this is. It must be their turn."""
        if not isinstance(view, View):
            raise PokerError(f"a bot acts on deal.view(deal.to_act), not on {shown(view)}")
        return decide(view, self._rng, self._samples)


class _Decision:
    """What a bot has to go on at one turn."""

    def __init__(self, view: View, rng: Random, samples: int) -> None:
        self.view, self.rng, self.rules, self._samples = view, rng, rules_of(view.game), samples
        self.legal = {choice.kind: choice for choice in view.legal}

    @cached_property
    def chances(self) -> Chances:
        return Chances(self.view, self._samples, int(self.rng.random() * 2**48))

    @property
    def draws(self) -> int:
        return sum(isinstance(step, DrawCards) for step in self.rules.steps)


def decide(view: View, rng: Random, samples: int = 2000) -> Action:
    """What a bot does with this view."""
    turn = _Decision(view, rng, samples)
    if not turn.legal:
        raise IllegalActionError("the deal is over" if view.to_act is None else f"it is {view.to_act}'s turn")
    for verb, move in MOVES.items():
        if verb in turn.legal:
            return move(turn)
    raise NotImplementedError(f"the bots know none of these verbs: {', '.join(turn.legal)}")


def _bet(turn: _Decision) -> Action:
    view, legal, chances, rng = turn.view, turn.legal, turn.chances, turn.rng
    if turn.rules.sizes.growth and all(event.kind != "cheese" for event in view.history):
        chances.imagine_cards(_KENOSHA_CARDS)
    price, pot = float(view.to_call), float(view.pot)
    against_random, doubt = chances.share(), _doubt(turn)
    share = against_random ** (1 + _DOUBT_TO_CALL * doubt / len(chances.rivals))
    # A raise is called only by the better part of what a rival bets with.
    edge = (against_random ** (1 + doubt * (2 if price else 1)) - chances.fair) / (1 - chances.fair)
    bluff = not price and len(view.live) <= 3 and rng.random() < _BLUFFS
    more = legal.get("bet") or legal.get("raise")
    if more and (bluff or edge > (_TO_RAISE if price else _TO_BET)):
        size = (pot + price) * (0.35 + 0.5 * max(edge, _TO_BET) + 0.3 * rng.random())
        return _sized(more, float(max(view.bets.values())) + size, view.game.chip)
    if "call" not in legal:
        return PLAIN["check" if "check" in legal else "bring-in"]
    return PLAIN["call" if share * _pot_after_calling(view) >= price else "fold"]


def _doubt(turn: _Decision) -> float:
    view = turn.view
    if turn.rules.down.seen_by == "nobody":  # Nobody knows more than anybody else.
        return 0
    price = view.to_call
    bets = sum(_DOUBTS.get(event.kind, 0) for event in view.history if event.player != view.player)
    pots = min(2.0, float(price / max(view.pot - price, price / 2))) if bets and price else 0
    draws = _draws_made(view) if turn.draws else 0
    return min(bets, 4) + _DOUBT_A_POT * pots + _DOUBT_A_DRAW * draws


def _pot_after_calling(view: View) -> float:
    """What this player could win: no more of each bet than they can match, and the calls that are likely to come."""
    bets, stacks, me = view.bets, view.stacks, view.player or ""
    level = bets[me] + view.to_call
    beyond_reach = sum(bet - level for bet in bets.values() if bet > level)
    to_come = sum(min(level - bets[name], stacks[name]) for name in view.live if name != me and bets[name] < level)
    return float(view.pot + view.to_call - beyond_reach) + _LIKELY_TO_CALL * float(to_come)


def _sized(choice: Choice, wanted: float, chip: Decimal) -> Action:
    """The legal amount that is nearest to an estimate."""
    amount = to_money(round(Fraction(wanted) / Fraction(chip)), chip)
    return Action(choice.kind, min(max(amount, choice.min or chip), choice.max or chip))


def _declare(turn: _Decision) -> Action:
    """A better hand than a good one will be in too, so what counts is the chance of being best at the whole table."""
    view, chances = turn.view, turn.chances
    game, stacks, share, pot = view.game, view.stacks, chances.share(), float(view.pot)
    stack = float(stacks.pop(view.player or ""))
    match = min(pot, stack, pot if game.match_cap is None else float(game.match_cap))
    if turn.rules.has(Inversion):  # Only the best hand pays, and the others share the pot.
        loses = max(0.0, 1 - share * len(chances.rivals))
        return PLAIN["in" if share * pot >= loses * match else "out"]
    # Under punishment, staying out often costs a match too.
    match *= _MATCH_LOST / (2 if game.punishment else 1)
    if share * pot < (1 - share) * match:
        return PLAIN["out"]
    # An all-in shuts out those who are merely in, and is met by a better hand only about half the time.
    at_risk = min(stack, float(max(stacks.values()))) / 2
    return PLAIN["all-in" if "all-in" in turn.legal and share * pot >= (1 - share) * at_risk else "in"]


def _draws_made(view: View) -> int:
    return sum(event.kind in ("stand", "discard") and event.player == view.player for event in view.history)


def _draw(turn: _Decision) -> Action:
    """Throw one card after another for as long as that helps."""
    chances = turn.chances
    if not turn.rules.has(Inversion):
        chances.imagine_rivals(3 + 2 * turn.draws)
    kept, thrown, best = chances.down, [], chances.share()
    while kept:
        share, card = _least_missed(chances, kept)
        if share <= best and best > 0:
            break
        kept, best = without(kept, card), share
        thrown.append(card)
    return Action("discard", cards=tuple(thrown)) if thrown else PLAIN["stand"]


def _least_missed(chances: Chances, cards: tuple[str, ...], gained: tuple[str, ...] = ()) -> tuple[float, str]:
    """The best share that is left when one of these cards goes, and that card."""
    return max((chances.share((*without(cards, card), *gained)), card) for card in cards)


def _bid(turn: _Decision) -> Action:
    """A bid goes into the pot, so its price is the part of it that will not come back."""
    view, bid, chances = turn.view, turn.legal["bid"], turn.chances
    before, (after, _) = chances.share(), _least_missed(chances, chances.down, view.middle)
    pot = float(view.pot)
    worth = (after - before) * pot / max(1 - after, 0.25)
    if after - before < 0.03 or worth < float(bid.min or 0) * 0.75:
        return PLAIN["pass"]
    return _sized(bid, worth / 2, view.game.chip)


def _shed(turn: _Decision) -> Action:
    """A slam makes a player break up their hand, so it goes to whoever has paid the most for theirs."""
    view, legal, chances, rng = turn.view, turn.legal, turn.chances, turn.rng
    _, card = _least_missed(chances, chances.down)
    if "slam" not in legal:
        return Action("discard", cards=(card,))
    bought = [event for event in view.history if event.kind == "buy"]
    target = max(
        legal["slam"].players,
        key=lambda name: (sum(event.amount or 0 for event in bought if event.player == name), rng.random()),
    )
    return Action("slam", cards=(card,), player=target)


def _make_the_call(turn: _Decision) -> Action:
    """More cards would wear a lead half away. The fee is worth paying if it saves more than that."""
    view, call, chances = turn.view, turn.legal["cheese"], turn.chances
    share, pot, fee = chances.share(), float(view.pot), float(call.min or 0)
    return PLAIN["cheese" if share * (pot + fee) - fee > pot * (share + chances.fair) / 2 else "pass"]


def _take(turn: _Decision) -> Action:
    chances = turn.chances
    return Action("take", cards=(max(turn.view.middle, key=lambda card: chances.share(up=(*chances.up, card))),))


MOVES: Final[dict[str, Callable[[_Decision], Action]]] = {
    "check": _bet,
    "call": _bet,
    "bring-in": _bet,
    "in": _declare,
    "take": _take,
    "stand": _draw,
    "bid": _bid,
    "slam": _shed,
    "discard": _shed,
    "cheese": _make_the_call,
    "buy-in": lambda turn: PLAIN["buy-in"],
    "sit-out": lambda turn: PLAIN["sit-out"],
    "pass": lambda turn: PLAIN["pass"],
}
"""The first of these verbs that is on offer says what kind of turn it is, and its function weighs all the choices."""
