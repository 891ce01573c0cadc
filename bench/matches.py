"""Matches between bots and other players, and what they come to, with error bars."""

import json
import statistics
import subprocess
from collections import Counter
from typing import NamedTuple

import rankhands as rh

STACK = "5.00"


class Mean(NamedTuple):
    value: float
    stderr: float

    @classmethod
    def of(cls, values):
        return cls(statistics.fmean(values), statistics.stdev(values) / len(values) ** 0.5)

    @property
    def reach(self):
        """The 95% error bar."""
        return 1.96 * self.stderr

    def __str__(self):
        return f"{self.value:+.3f} ± {self.reach:.3f}"


def play(game, players, seed, hero=None, watcher=None):
    """One deal from equal stacks, which stops if the hero folds. Each player is a function of a view.

    Returns the deal, what each seat has won, and each seat's view before the last move.
    """
    names = [f"p{seat}" for seat in range(len(players))]
    table = rh.Table(names, seed, buy_in=STACK)
    deal = table.deal(game)
    if watcher:
        watcher.deal(game, names, seed)
    views = []
    while not deal.over and (hero is None or names[hero] in deal.view(None).live):
        views, seat = [deal.view(name) for name in names], names.index(deal.to_act)
        action = players[seat](views[seat])
        deal.act(action)
        if watcher:
            watcher.hear(action)
    return deal, [float(stack) - float(STACK) for stack in deal.view(None).stacks.values()], views


def hero_wins(game, hero, others, seats, place, seed, watcher=None):
    """An all-in with cards to come is paid at its equity, which takes out luck and leaves the mean as it is."""
    deal, won, views = play(game, [hero if seat == place else others for seat in range(seats)], seed, place, watcher)
    end, before = deal.view(None), views[place]
    cards_came = len(before.hand + before.board) < len(end.cards[before.player] + end.board)
    if not (deal.over and cards_came and before.player in end.live and len(end.live) > 1):
        return won[place]
    live = [view for view in views if view.player in end.live]
    hands = [f"({' '.join(view.down[view.player])}) {' '.join(view.up[view.player])}" for view in live]
    dead = [card for view in views if view not in live for card in view.hand]
    odds = rh.equity(hands, game, before.board, dead, exact=False, samples=2000, seed=seed, threads=1)
    pot = float(STACK) * len(live) - sum(lost for lost, view in zip(won, views, strict=True) if view not in live)
    return odds.equity[live.index(before)] * pot - float(STACK)


def winnings(game, hero, others, seats, shuffles, watcher=None):
    """What one player wins a deal. Each shuffle is played with them in every seat, which cancels some of the luck."""
    means = [
        statistics.fmean(hero_wins(game, hero, others, seats, place, seed, watcher) for place in range(seats))
        for seed in range(shuffles)
    ]
    return Mean.of(means)


def habits(game, player, seats, deals):
    """How often somebody goes broke, and how often a bet or a raise is called, when everyone plays alike."""
    broke, called = [], []
    for seed in range(deals):
        deal, won, _ = play(game, [player] * seats, seed)
        kinds = [event.kind for event in deal.view(None).history]
        first_bet = next((place for place, kind in enumerate(kinds) if kind in ("bet", "raise")), len(kinds))
        broke.append(min(won) == -float(STACK))
        called.append("call" in kinds[first_bet:])  # A call of the big blind does not count.
    return Mean.of(broke), Mean.of(called)


def always_call(view):
    return "call" if view.to_call else "check"


def always_raise(view):
    """By the pot."""
    more = next((choice for choice in view.legal if choice.kind in ("bet", "raise")), None)
    wanted = max(view.bets.values()) + view.pot + view.to_call
    return f"{more.kind} {min(more.max, wanted)}" if more else always_call(view)


def always_raise_a_chip(view):
    more = next((choice for choice in view.legal if choice.kind in ("bet", "raise")), None)
    return f"{more.kind} {more.min}" if more else always_call(view)


def always_all_in(view):
    return "all-in" if any(choice.kind == "all-in" for choice in view.legal) else always_call(view)


def shove_good_hands(view):
    if GOOD_HANDS[view.game.name](view):
        return always_all_in(view)
    return "fold" if view.to_call else "check"


def _ranks(view):
    return "".join(sorted(card[0] for card in view.hand))


GOOD_HANDS = {
    "cowboy": lambda view: _ranks(view) in ("A", "K"),
    "holdem": lambda view: _ranks(view) in ("AA", "KK", "QQ", "JJ", "TT", "AK", "AQ"),
    "chicago": lambda view: "As" in view.down[view.player] or max(Counter(_ranks(view)).values()) >= 3,
}

_OTHER_SIDE = """
import json, sys
import rankhands as rh
bot = rh.Bot(1)
for word, *rest in map(json.loads, sys.stdin):
    if word == "deal":
        game, names, seed, stack = rest
        deal = rh.Table(names, seed, buy_in=stack).deal(game)
    elif word == "hear":
        deal.act(*rest)
    else:
        view = deal.view(deal.to_act)
        print(json.dumps([str(bot.act(view)), view.hand]), flush=True)
"""


class OtherRelease:
    """The bot of another installed release. It follows each deal at a table of its own, shuffled by the same seed."""

    def __init__(self, python):
        command = [python, "-I", "-c", _OTHER_SIDE]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def _send(self, *words):
        self.process.stdin.write(json.dumps(words) + "\n")

    def deal(self, game, names, seed):
        self._send("deal", game, names, seed, STACK)

    def hear(self, action):
        self._send("hear", str(action))

    def act(self, view):
        self._send("act")
        self.process.stdin.flush()
        action, hand = json.loads(self.process.stdout.readline())
        assert tuple(hand) == view.hand, "the two releases dealt different cards"
        return action
