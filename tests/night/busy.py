"""A night in which every call of `Night` is made at random, whether or not it is allowed."""

from random import Random

import rankhands as rh
from rankhands._night.night import Night
from rankhands._night.plan import Plan

NAMES = ["ann", "bob", "cy", "di", "ANN", ""]
GAMES = ["holdem", "omaha", "cowboy", "guts+max-hands=3", "anaconda", "rohr+max-hands=3", "bid-slam", "choose your own"]
GAMES += ["five-card-stud+hi-lo+declare+roll-your-own", "blind-mans-bluff", "cowboy+chip=0.01", "no such game"]


def empty_night(seed=None, **plan):
    """A night with nobody at it, and its log."""
    night = Night(rh.Table._of_any_size([], seed, "0.05", "5.00"), [], Plan(**plan))
    log = [night.header()]
    night.write = log.append
    return night, log


def seated(*names, **plan):
    night, log = empty_night(1, **plan)
    for name in names:
        night.join(name, bot=name.startswith("bot"))
    return night, log


def state_of(night):
    """All that a client can ask."""
    waiting, deal = night.waiting_for(), night.last_deal
    return {
        "table": (night.table.as_dict(), night.table.stacks, night.cash_out(), night.next_dealer),
        "people": (night.bots, *map(sorted, (night.away, night.leaving, night.skipping, night.donated))),
        "night": (night.plan, night.keys, night.is_ended, night.finished, night.turn, night.why_not_start()),
        "game": night.next_game(),
        "choices": {name: night.choices_of(name) for name in waiting},
        "deal": deal and (deal.actions, deal.view(None).as_dict()),
    }


def play_a_move(night, rng):
    if night.deal is None:
        night.start()
    elif night.deal.over:
        night.settle()
    elif move := night.unasked():
        night.choose(*move)
    else:
        name = rng.choice(night.waiting_for())
        action = night._view_to_choose(name).random_action(rng)
        night.choose(name, night.default_action(name) if rng.random() < 0.3 else action)


def make_a_call(night, rng: Random):
    """Raises what the night does."""
    name, on = rng.choice([*NAMES, *night.table.players]), rng.random() < 0.4
    calls = [
        lambda: night.join(name, rng.choice([None, "0", "0.15", "0.07"])),
        lambda: night.join(name),
        lambda: night.join("", "0.30", bot=True) if len(night.bots) < 1 else None,
        lambda: night.leave(name),
        lambda: night.set_away(name, on),
        lambda: night.set_skipping(name, on),
        lambda: night.set_donated(name, not on),
        lambda: night.buy_in(name, rng.choice([None, "0.50", "9"])),
        lambda: night.call_game(rng.choice(GAMES)),
        lambda: night.call_game(rng.choice(GAMES)),
        lambda: night.change_plan(night.plan.with_rotation(rng.choice(["", "cowboy, holdem", "guts, rohr"]))),
        lambda: night.change_plan(night.plan._replace(clock=rng.choice([None, 30, 0]), free_rebuys=on)),
        lambda: night.set_key(rng.choice("ab"), rng.choice([None, "secret"])),
        lambda: night.end(rng.random() < 0.1),
        lambda: night.misdeal(name),
        lambda: night.call_off() if on else None,
        lambda: night.choose(name, rng.choice(["fold", "in", "declare low", "nonsense"])),
    ]
    rng.choice(calls)() if rng.random() < (0.2 if night.deal else 0.75) else play_a_move(night, rng)
