"""Plays one random game and checks it against the rulebook, knowing nothing of how the engine keeps its secrets."""

import json
import re
from collections import Counter
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from random import Random

import rankhands as rh

CARD = re.compile(r'"([2-9TJQKA][cdhs]|Jk)"')
MOST_ACTIONS = 20_000
MODIFIERS = ["red-wild", "black-wild", "deuces-wild", "hi-lo", "harem", "mutany"]
OPTIONS = [
    *("jokers=1", "jokers=2", "wild=3,9", "odd-chip=left", "ante=0", "ante=0.25", "blinds=0.10/0.25"),
    *("betting=limit", "betting=pot-limit", "min-raise", "bring-in=0.10", "big-blind-ante=0.15", "straddles=0.20/0.40"),
    *("button-blind=0.20", "heads-up-blinds=dealer-big", "ante-trimming=false", "opener=dealer", "min-bet=0.25"),
    *("draws=5", "match-cap=0.25", "max-hands=3", "ante-every-time", "punishment", "laps=2", "final-bet"),
    *("call-fee=0.10", "ranking=ace-to-five", "ranking=short-deck", "split=high-card"),
]
STACKS = ["0", "0.05", "0.10", "0.15", "0.35", "1.00", "2.45", "5.00", "5.00", "5.00", "19.95", "60.00"]
FROM_THE_DECK = {"down", "up", "forehead", "board", "middle", "auction"}
FACE_UP = {"up", "board", "middle", "auction", "turn", "misdeal"}


@lru_cache(maxsize=64)
def random_game(name, seed):
    """The game with a few of the modifiers and options that have a meaning in it."""
    rng, game = Random(f"rules of {name} {seed}"), rh.game(name)
    for modifier in rng.sample(MODIFIERS, rng.choice([0, 1, 1, 2])):
        with suppress(rh.PokerError):
            game = rh.game(f"{game.name}+{modifier}")
    for option in rng.sample(OPTIONS, rng.choice([0, 2, 4, 8])):
        key, _, value = option.partition("=")
        with suppress(rh.PokerError):
            game = rh.game(game, **{key: value or True})
    return game


class Referee:
    """Works out from the kind of each event alone who may know each card."""

    def __init__(self, deal):
        self.deal, self.game = deal, deal.game
        self.known = {name: set() for name in (None, *deal.players)}
        self.deck = Counter(deal.shuffles[0].split())
        self.foreheads, self.folded, self.declared = {}, set(), {}
        self.read = self.shuffles = 0
        assert self.deck.total() == self.game.deck.bit_count()
        assert all(count == 1 or card == "Jk" for card, count in self.deck.items())

    def catch_up(self):
        events = self.deal.events
        for event in events[self.read :]:
            self.follow(event)
            for viewer, known in self.known.items() if event.cards else ():
                assert set(event.as_seen_by(viewer).cards) <= known | {"??"}, (viewer, event)
        self.read = len(events)

    def tell(self, viewers, cards):
        for viewer in viewers:
            self.known[viewer].update(cards)

    def follow(self, event):
        kind, player, cards = event.kind, event.player, event.cards
        if kind in FROM_THE_DECK:
            self.deck.subtract(cards)
            assert all(self.deck[card] >= 0 for card in cards), f"{cards} dealt twice"
        if kind in FACE_UP:
            self.tell(self.known, cards)
        elif kind in ("down", "receive") and self.game.mechanism != "no-peek":
            self.tell([player], cards)
            if kind == "down" and self.game.mechanism == "rollercoaster":
                self.declared.clear()
        elif kind == "forehead":
            self.foreheads[player] = cards
            self.tell(set(self.deal.players) - {player}, cards)
        elif kind == "fold":
            self.folded.add(player)
            self.tell([player], self.foreheads.get(player, ()) if self.game.use != "others" else ())
        elif kind == "hand":
            self.declared.clear()
        elif kind in ("in", "all-in"):
            self.declared.setdefault(kind, []).append(player)
        elif kind == "show":
            self.tell(self.who_may_see(player), cards)
        elif kind == "showdown":
            held = {card for hand in event.showdown._position.holdings for pile in hand for card in pile}
            texts = {"Jk" if card > 51 else "23456789TJQKA"[card // 4] + "cdhs"[card % 4] for card in held}
            assert all(texts <= known for who, known in self.known.items() if event.as_seen_by(who).showdown)
        elif kind == "shuffle":
            self.shuffles += 1
            self.deck = Counter(self.deal.shuffles[self.shuffles].split())
            for known in self.known.values():
                known -= set(self.deck) - ({"Jk"} if self.game.jokers == 2 else set())

    def who_may_see(self, player):
        """Who sees this player's hand at a showdown now. Fails if it should not be shown at all."""
        rivals = self.declared.get("all-in") or self.declared.get("in")
        if self.game.mechanism in ("rohr", "rollercoaster") and rivals:
            assert player in rivals
            assert len(rivals) > 1
            return rivals if self.game.mechanism == "rollercoaster" else self.known
        if not self.deal.over:  # All in, with picks or Kenosha calls to come.
            view = self.deal.view(None)
            assert sum(view.stacks[name] > 0 for name in view.live) < 2
        assert player not in self.folded or self.game.use == "others"
        assert len(self.folded) < len(self.deal.players) - 1
        return self.known

    def check(self, viewer, thoroughly):
        view = self.deal.view(viewer)
        legal = view.legal
        if thoroughly:
            seen = set(CARD.findall(json.dumps(view.as_dict())))
        else:
            piles = [*view.cards.values(), view.board, view.middle, view.dead, *(each.cards for each in legal)]
            seen = {card for pile in piles for card in pile} - {"??"}
        assert seen <= self.known[viewer], f"{viewer} sees {seen - self.known[viewer]}"
        assert bool(legal) == (viewer is not None and viewer == self.deal.to_act)
        return view, {choice.kind for choice in legal}


def seat_table(rng, game):
    """A table with short and broke stacks and perhaps a carry, and the arguments of its deal."""
    seats = rng.choice([game.min_seats, game.max_seats, *[rng.randint(game.min_seats, min(game.max_seats, 10))] * 5])
    seats = rng.randint(game.min_seats, game.max_seats) if rng.random() < 0.1 else seats
    stacks = {f"p{seat}": rng.choice(STACKS[1:] if seat < game.min_seats else STACKS) for seat in range(seats)}
    state = rh.Table(stacks, seed=rng.getrandbits(64)).as_dict()
    state["dealer"], state["carry"] = rng.choice(list(stacks)), rng.choice(["0", "0", "0.05", "0.10"])
    state["buy_ins"]["p0"] = str(Decimal(stacks["p0"]) + Decimal(state["carry"]))
    broke = [name for name, stack in stacks.items() if stack == "0"]
    rich = max(map(Decimal, stacks.values())) >= 1
    return state, {"donate": broke[:1] if game.ante and rich and rng.random() < 0.5 else []}


def choose(rng, view, kinds, calm):
    """Random players fold and go all in early, so calm ones are needed to reach the end of the deck."""
    if "buy-in" in kinds and rng.random() < 0.5:
        return "buy-in"
    quiet = kinds & {"check", "call", "pass", "in"}
    return min(quiet) if quiet and rng.random() < calm else view.random_action(rng)


def play_random_game(name, rules_seed, seed):
    """Returns the finished deal."""
    rng = Random(f"{name} {seed}")
    game = random_game(name, rules_seed)
    state, arguments = seat_table(rng, game)
    table = rh.Table.from_dict(state)
    deal = table.deal(game, **arguments)
    referee, calm = Referee(deal), rng.choice([0, 0.5, 0.9, 0.98])
    money = sum(map(Decimal, state["buy_ins"].values()))
    for _ in range(MOST_ACTIONS):
        referee.catch_up()
        stacks = table.stacks.values()
        assert sum(stacks) + deal.pot + table.carry == money
        assert min(*stacks, deal.pot, table.carry) >= 0
        if deal.over:
            break
        if rng.random() < 0.15:
            referee.check(rng.choice([None, *deal.players]), thoroughly=rng.random() < 0.1)
        view, kinds = referee.check(deal.to_act, thoroughly=False)
        if rng.random() < 0.03 and misdeal(deal, rng.choice(deal.players)):
            continue
        money += Decimal("5.00") * (deal.act(choose(rng, view, kinds, calm)).kind == "buy-in")
    assert deal.over, "the game does not end"
    referee.check(rng.choice(deal.players), thoroughly=True)
    assert sum(table.buy_ins.values()) == money
    assert table.carry == 0 if deal.game.odd_chip == "left" else table.carry < Decimal("0.10") * len(deal.players) ** 2

    again = rh.Table.from_dict(state | {"seed": None})
    replay = again.deal(deal.game, shuffles=deal.shuffles, **arguments)
    for action in deal.actions:
        replay.act(str(action))
    assert (replay.over, again.stacks, again.carry) == (True, table.stacks, table.carry)
    return deal


def misdeal(deal, player):
    try:
        return deal.misdeal(player)
    except rh.IllegalActionError:
        return None
