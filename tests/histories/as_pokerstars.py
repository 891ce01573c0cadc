"""Hands that our own table plays, written as PokerStars would. It shares no code with the readers."""

import random
from decimal import Decimal

import rankhands as rh

BLINDS, BRING_IN = "+ante=0+blinds=0.50/1", "+ante=0.10+bring-in=0.25"
GAMES = {
    "Hold'em No Limit": f"holdem{BLINDS}",
    "Hold'em Pot Limit": f"holdem{BLINDS}+betting=pot-limit",
    "Hold'em Limit": f"holdem{BLINDS}+betting=limit",
    "6+ Hold'em No Limit": f"short-deck{BLINDS}",
    "Omaha Pot Limit": f"omaha{BLINDS}+betting=pot-limit",
    "Omaha Hi/Lo Limit": f"omaha-hi-lo{BLINDS}+betting=limit",
    "Omaha Hi/Lo No Limit": f"omaha-hi-lo{BLINDS}",
    "5 Card Omaha Pot Limit": f"omaha-5{BLINDS}+betting=pot-limit",
    "6 Card Omaha Hi/Lo Pot Limit": f"omaha-6{BLINDS}+hi-lo+low=eight-or-better+betting=pot-limit",
    "Courchevel Pot Limit": f"omaha-5{BLINDS}+deal=dddddb|bb|b|b|+betting=pot-limit",
    "Fusion Pot Limit": f"omaha{BLINDS}+deal=dd|bbbd|bd|b|+betting=pot-limit",
    "7 Card Stud Limit": f"seven-card-stud{BRING_IN}+betting=limit",
    "7 Card Stud Hi/Lo Limit": f"stud-hi-lo{BRING_IN}+betting=limit",
    "Razz Limit": f"razz{BRING_IN}+betting=limit",
    "5 Card Draw No Limit": f"five-card-draw{BLINDS}",
    "Single Draw 2-7 Lowball No Limit": f"deuce-to-seven{BLINDS}+draws=1",
    "Triple Draw 2-7 Lowball Limit": f"deuce-to-seven{BLINDS}+betting=limit",
    "Badugi Limit": f"badugi{BLINDS}+betting=limit",
}
STREETS = {1: "PRE-FLOP", 3: "FLOP", 4: "TURN", 5: "RIVER"}
PLAIN = {"fold": "folds", "check": "checks", "stand": "stands pat"}
PRICED = {"ante": "posts the ante", "call": "calls", "bet": "bets", "bring-in": "brings in for"}


def loose(view, rng):
    return view.random_action(rng)


def tight(view, rng):
    """About as online cash games go: most hands end early, and few end all in."""
    legal = {choice.kind: choice for choice in view.legal}
    sized = legal.get("bet") or legal.get("raise")
    if sized and rng.random() < (0.3 if "check" in legal else 0.17):
        return f"{sized.kind} {min(sized.max, sized.min + Decimal(rng.randrange(300)) / 100)}"
    return "check" if "check" in legal else "call" if rng.random() < 0.25 else "fold"


def played(words, number, names, stacks, policy=loose):
    """The text of one hand, and the stacks that it ended with."""
    rng, limit = random.Random(number), "betting=limit" in GAMES[words]
    table = rh.Table(dict(zip(names, stacks, strict=True)), seed=number, chip="0.01")
    deal = table.deal(rh.game(f"{GAMES[words]}+casino", chip="0.01", **({"stakes": "1/2"} if limit else {})))
    while not deal.over:
        deal.act(policy(deal.view(deal.to_act), rng))
    stakes = "$1/$2" if limit else "$0.50/$1"
    lines = [
        f"PokerStars Hand #{number + 1}:  {words} ({stakes} USD) - 2020/03/04 5:06:07 ET",
        f"Table 'Test {number % 9}' 6-max"
        + ("" if "bring-in" in GAMES[words] else f" Seat #{len(names)} is the button"),
        *(f"Seat {seat}: {name} (${stacks[seat - 1]} in chips)" for seat, name in enumerate(names, 1)),
        *_Story(deal).lines(),
        *(f"Seat {seat}: {name} folded before Flop" for seat, name in enumerate(names, 1) if not _won(deal, name)),
    ]
    return "\n".join(lines) + "\n\n\n\n", table.stacks


def _won(deal, name):
    return any(event.kind in ("win", "show") and event.player == name for event in deal.events)


class _Story:
    def __init__(self, deal):
        self.deal, self.board, self.highest, self.blinds = deal, [], 0, 0
        self.cards = {name: [] for name in deal.players}
        self.is_stud = bool(deal.game.bring_in)
        self.begun = self.betting = False

    def lines(self):
        events = self.deal.events
        for event in events:
            yield from self.of(event)
        live = [name for name in self.cards if not any(e.kind == "fold" and e.player == name for e in events)]
        if len(live) > 1:
            yield "*** SHOW DOWN ***"
            yield from (f"{name}: shows [{' '.join(self.cards[name])}] (a hand)" for name in live)
        wins = [event for event in events if event.kind == "win"]
        yield from (f"{event.player} collected ${event.amount} from pot" for event in wins)
        yield from ("*** SUMMARY ***", f"Total pot ${sum(event.amount for event in wins)} | Rake $0")

    def of(self, event):
        kind, name, amount = event.kind, event.player, event.amount
        if kind in PLAIN:
            yield f"{name}: {PLAIN[kind]}"
        elif kind in PRICED:
            yield f"{name}: {PRICED[kind]} ${amount}"
        elif kind == "blind":
            is_big = self.deal.players.index(name) == (1 if len(self.cards) > 2 else 0)
            yield f"{name}: posts {'big' if is_big else 'small'} blind ${amount}"
        elif kind == "raise":
            yield f"{name}: raises ${max(amount - self.highest, 0)} to ${amount}"
        elif kind == "return":
            yield f"Uncalled bet (${amount}) returned to {name}"
        elif kind == "discard":
            self.cards[name] = [card for card in self.cards[name] if card not in event.cards]
            yield f"{name}: discards {len(event.cards)} cards"
        elif kind == "board":
            before, self.board = self.board, [*self.board, *event.cards]
            groups = " ".join(f"[{' '.join(cards)}]" for cards in (before, event.cards) if cards)
            yield f"*** {'RIVER' if self.is_stud else STREETS[len(self.board)]} *** {groups}"
        elif kind in ("down", "up"):
            yield from self.dealt(name, event.cards, is_up=kind == "up")
        if kind in ("blind", "bring-in", "bet", "raise"):
            self.highest = amount
        self.betting = self.betting or kind in ("bring-in", "bet", "raise", "call", "check")

    def dealt(self, name, cards, *, is_up):
        self.cards[name] += cards
        if self.is_stud and self.betting:
            self.betting = False
            yield f"*** {len(self.cards[name])}th STREET ***".replace("7th STREET", "RIVER")
        elif not self.begun:
            self.begun = True
            yield "*** 3rd STREET ***" if self.is_stud else "*** HOLE CARDS ***"
        is_hero = name == self.deal.players[0]
        if is_up or (is_hero and (not self.is_stud or len(self.cards[name]) == 7)):
            yield f"Dealt to {name} [{' '.join(self.cards[name] if is_hero else self.cards[name][2:])}]"


def cash_game(hands):
    """The text of six-handed no-limit hold'em. Names come and go, and no two stacks are alike."""
    rng, texts = random.Random(1), []
    for number in range(hands):
        names = [f"player{number // 50 + seat}" for seat in range(6)]
        stacks = [Decimal(rng.randrange(2_000, 20_000)).scaleb(-2) for _ in names]
        texts.append(played("Hold'em No Limit", number, names, stacks, tight)[0])
    return "".join(texts)
