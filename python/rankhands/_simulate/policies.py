"""How the players of a simulation play."""

from collections.abc import Callable
from random import Random
from typing import Final, NamedTuple, TypeAlias

from rankhands._base.errors import unknown_name
from rankhands._bots.bot import decide
from rankhands._rules import Game, rules_of
from rankhands._rules.steps import Bet
from rankhands._table.actions import PLAIN, Action
from rankhands._table.view import View

Decide: TypeAlias = Callable[[View, Random], Action | str]

_PASSIVE: Final = ("check", "call", "bring-in", "pay", "in", "stand", "cheese", "pass", "sit-out")


class Policy(NamedTuple):
    """One way to play every seat."""

    name: str
    about: str
    decide: Decide
    deals_a_unit: int = 10
    """A tenth of a second's work or so."""


def _by_the_odds(view: View, rng: Random) -> Action:
    return decide(view, rng, samples=1000)


def _needs_opening(game: Game) -> bool:
    return any(isinstance(step, Bet) and step.needs for step in rules_of(game).steps)


def _to_the_end(view: View, rng: Random) -> Action:
    kinds = {choice.kind: choice for choice in view.legal if not choice.cards}
    if "bet" in kinds and _needs_opening(view.game) and all(event.kind != "bet" for event in view.history):
        return Action("bet", kinds["bet"].min)
    return next((PLAIN[kind] for kind in _PASSIVE if kind in kinds), None) or view.random_action(rng)


POLICIES: Final = {
    policy.name: policy
    for policy in (
        Policy(
            "bot",
            "everyone reads the bets, weighs the price, and bluffs a little",
            _by_the_odds,
        ),
        Policy(
            "call",
            "nobody bets, bids, draws or folds; everyone is always in, picks at random, and makes the call if they can",
            _to_the_end,
            100,
        ),
        Policy(
            "random",
            "every player takes a legal action at random, and goes all in now and then",
            View.random_action,
            100,
        ),
    )
}


def about(policy: Policy, game: Game) -> str:
    """How everyone plays this game."""
    opens = policy.decide is _to_the_end and _needs_opening(game)
    return policy.about + "; but whoever can open does, for the least" * opens


def policy_of(policy: str | Decide) -> Policy:
    """The policy of this name, or a user's function as one."""
    if callable(policy):
        name = getattr(policy, "__name__", type(policy).__name__)
        return Policy(name, f"every player does what {name} says", policy)
    if not isinstance(policy, str) or policy.lower().removesuffix("s") not in POLICIES:
        raise unknown_name("policy", policy, POLICIES)
    return POLICIES[policy.lower().removesuffix("s")]
