"""Plays one random game and checks it against the rulebook, knowing nothing of how the engine keeps its secrets."""

import json
import pickle
import re
from collections import Counter, defaultdict
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from random import Random

import rankhands as rh
from rankhands._night.sight import Sight
from rankhands._rules import modifiers
from tests.showdown import brute
from tests.showdown.deals import load

CARD = re.compile(r'"([2-9TJQKA][cdhs]|Jk)"')
MOST_ACTIONS = 20_000
MODIFIERS = sorted(modifiers.MODIFIERS)
INVENTED = {
    "rounds-with-bets": {"deal": "dd | (in or out) / u | (pass 1) / bb / (in or out) |"},
    "blind-guts": {"deal": "ddd / (in or out) / d | (in or out)", "blinds": "0.05/0.10"},
    "buys-and-triggers": {"deal": "duu | (buy 0.25) | x / p | (buy 0) / uu |", "extra_card": "4,5"},
    "show-two": {"deal": "ddddd / (pass 2 right) | (show 2) | b / f | (discard 1) |", "pay_or_fold": "red: 0.25"},
    "declared-runs": {"deal": "ddd | bb | b | bb |", "split": "low", "declare": True, "runs": 3},
}
"""Steps in orders that no built-in game has."""
OPTIONS = [
    *("jokers=1", "jokers=2", "wild=3,9", "odd-chip=left", "ante=0", "ante=0.25", "blinds=0.10/0.25"),
    *("betting=limit", "betting=pot-limit", "min-raise", "bring-in=0.10", "big-blind-ante=0.15", "straddles=0.20/0.40"),
    *("button-blind=0.20", "heads-up-blinds=dealer-big", "ante-trimming=false", "opener=dealer", "min-bet=0.25"),
    *("draws=5", "match-cap=0.25", "max-hands=3", "ante-every-time", "punishment", "laps=2", "final-bet"),
    *("call-fee=0.10", "ranking=ace-to-five", "ranking=short-deck", "split=high-card"),
    *("runs=2", "runs=4", "max-draw=2", "hand-to-open=pair of kings", "hand-to-win=two pair", "card-to-win=spades"),
    *("pay-or-fold=3: pot / 9: 0.25", "extra-card=4", "wild-shared-card=1", "half-bet-rule", "full-big-blind"),
]
STACKS = ["0", "0.05", "0.10", "0.15", "0.35", "1.00", "2.45", "5.00", "5.00", "5.00", "19.95", "60.00"]
FROM_THE_DECK = {"down", "up", "forehead", "board", "middle", "auction"}
FACE_UP = {"up", "board", "middle", "auction", "turn", "misdeal"}
GAINS = {"down", "up", "forehead", "take", "buy", "receive"}
LOSSES = {"discard", "slam", "pass-cards", "replace", "misdeal"}
AT_ONCE = {"in", "out", "show", "declare high", "declare low", "declare both"}


@lru_cache
def every_game():
    invented = {name: rh.game(rh.Game(name, **options)) for name, options in INVENTED.items()}
    return rh.games() | {name: load(name) for name in brute.INVENTED} | invented


@lru_cache(maxsize=64)
def random_game(name, seed):
    """The game with a few of the modifiers and options that have a meaning in it."""
    rng, game = Random(f"rules of {name} {seed}"), every_game()[name]
    for modifier in rng.sample(MODIFIERS, rng.choice([0, 1, 2, 4])):
        with suppress(rh.PokerError):
            game = rh.game(modifiers.modified(game, modifier))
    for option in rng.sample(OPTIONS, rng.choice([0, 3, 6, 12])):
        key, _, value = option.partition("=")
        with suppress(rh.PokerError):
            game = rh.game(game, **{key: value or True})
    return rh.game(game, max_hands=8) if game.max_hands > 8 and (game.hand_to_win or game.card_to_win) else game


class Referee:
    """Works out from the kind of each event alone who may know each card."""

    def __init__(self, deal):
        self.deal, self.game = deal, deal.game
        self.known = {name: set() for name in (None, *deal.players)}
        self.deck = Counter(deal.shuffles[0].split())
        self.new_hand()
        self.sight = Sight(deal.game, deal.players)
        self.read = self.shuffles = 0
        assert self.deck.total() == self.game.deck.bit_count()
        assert all(count == 1 or card == "Jk" for card, count in self.deck.items())

    def new_hand(self):
        self.foreheads, self.folded, self.declared = {}, set(), {}
        self.held = defaultdict(Counter)
        self.placed = defaultdict(set)  # By viewer and owner: the cards that the one can be sure that the other holds.
        self.up_cards, self.giver = defaultdict(list), {}
        self.rounds, self.were_up = 0, set()

    def move_cards(self, event):
        kind, player, cards = event.kind, event.player, event.cards
        if kind in GAINS:
            self.held[player].update(cards)
        elif kind in LOSSES:
            self.held[player].subtract(cards)
            assert min(self.held[player].values()) >= 0
        if kind in ("up", "take", "turn", "forehead"):
            self.up_cards[player] += cards
        if kind in LOSSES - {"misdeal"} and event.seen_by:
            self.giver[event.other] = player
            for viewer in set(self.known) - {player}:
                self.placed[viewer, player] &= set(self.up_cards[player])
        elif kind in GAINS | {"turn", "show"}:
            viewers = [*(self.known if event.seen_by is None else event.seen_by)]
            for viewer in viewers + ([self.giver[player]] if kind == "receive" else []):
                self.placed[viewer, player].update(cards)
        elif kind == "fold":
            self.placed[player, player].update(self.foreheads.get(player, ()))

    def catch_up(self):
        events = self.deal.events
        for event in events[self.read :]:
            self.follow(event)
            self.move_cards(event)
            self.sight.follow(event.as_seen_by(None))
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
            self.were_up.update(cards)
        elif kind in ("down", "receive") and self.game.mechanism != "no-peek":
            self.tell([player], cards)
        elif kind == "forehead":
            self.foreheads[player] = self.foreheads.get(player, ()) + cards
            self.tell(set(self.deal.players) - {player}, cards)
        elif kind == "fold":
            self.folded.add(player)
            self.tell([player], self.foreheads.get(player, ()) if self.game.use != "others" else ())
        elif kind == "hand":
            self.new_hand()
        elif kind == "in" or (kind == "all-in" and self.game.mechanism == "rohr"):
            self.declared.setdefault(kind, []).append(player)
        elif kind == "show":
            self.tell(self.who_may_see(player), cards)
        elif kind == "showdown":
            self.declared.clear()
            self.rounds += 1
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
        if rivals:
            assert player in rivals
            assert len(rivals) > 1
            return self.known if self.game.mechanism == "rohr" or self.is_last_round() else rivals
        later = [event.kind for event in self.deal.events[self.read :]]
        if not (self.deal.over or "hand" in later or self.game.mechanism == "no-peek"):
            view = self.deal.view(None)  # All in, with picks or Kenosha calls to come.
            assert sum(view.stacks[name] > 0 for name in view.live) < 2
        assert player not in self.folded or self.game.use == "others"
        assert len(self.folded) < len(self.deal.players) - 1
        return self.known

    def is_last_round(self):
        return self.game.deal.endswith("(in or out)") and self.rounds + 1 == self.game.deal.count("in or out")

    def check(self, viewer, thoroughly):
        view = self.deal.view(viewer)
        legal = view.legal
        if thoroughly:
            said = view.as_dict()
            past = json.dumps([said.pop("face_up"), said.pop("history")])
            assert set(CARD.findall(past)) <= self.were_up  # Some may have been shuffled back since.
            seen = set(CARD.findall(json.dumps(said)))
        else:
            piles = [*view.cards.values(), *view.boards, view.middle, view.dead, *(each.cards for each in legal)]
            seen = {card for pile in piles for card in pile} - {"??"}
        assert seen <= self.known[viewer], f"{viewer} sees {seen - self.known[viewer]}"
        for owner, cards in view.cards.items():
            assert set(cards) - {"??"} <= self.placed[viewer, owner], f"{viewer} sees where {cards} are"
            assert owner not in view.live or len(cards) == self.held[owner].total()
        if thoroughly:
            assert pickle.loads(pickle.dumps(view)).as_dict() == view.as_dict()
            assert self.deal.over or self.sight.wild == view.wild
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
    quiet = kinds & {"check", "call", "pass", "in", "pay"} if not view.legal[0].cards else ()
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
        told = len(deal.events)
        money += Decimal("5.00") * (deal.act(choose(rng, view, kinds, calm)).kind == "buy-in")
        assert view.simultaneous == bool(kinds & AT_ONCE or (kinds == {"pass"} and view.legal[0].cards))
        if view.simultaneous and any(view.stacks[name] for name in view.live[view.live.index(view.player) + 1 :]):
            assert len(deal.events) == told, "a secret move is told before the others have chosen"
        if rng.random() < 0.005:
            assert pickle.loads(pickle.dumps(deal)).view(None).as_dict() == deal.view(None).as_dict()
    assert deal.over, "the game does not end"
    referee.check(rng.choice(deal.players), thoroughly=True)
    assert sum(table.buy_ins.values()) == money
    # A run that nobody wins is carried, and so may a part be.
    has_unclaimed_runs = game.runs > 1 and (game.hand_to_win or game.card_to_win)
    if not has_unclaimed_runs and not any(("unclaimed", "carry") in part for part in game.part):
        assert table.carry == 0 if game.odd_chip == "left" else table.carry < Decimal("0.10") * len(deal.players) ** 2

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
