"""Random showdowns, as the brute force and as `rh.showdown` take them."""

from dataclasses import dataclass
from decimal import Decimal

import rankhands as rh
from tests import reference
from tests.showdown import brute

NICKEL = Decimal("0.05")


@dataclass
class Deal:
    spec: str
    rules: brute.Rules
    hands: dict
    board: list
    bets: dict
    folded: list
    carry: int
    odd_chip: str
    jokers: int

    def showdown(self):
        return rh.showdown(
            self.spec,
            {name: written(*cards) for name, cards in self.hands.items()},
            board=reference.text(self.board),
            bets={name: chips * NICKEL for name, chips in self.bets.items()},
            folded=self.folded,
            carry=self.carry * NICKEL,
            odd_chip=self.odd_chip,
            jokers=self.jokers,
        )

    def brute_force(self):
        return brute.settle(self.rules, self.hands, self.board, self.bets, self.folded, self.carry, self.odd_chip)


def written(down, up):
    return f"({reference.text(down)}) {reference.text(up)}" if down and up else reference.text(down + up)


def random_deal(rng, name, modifiers=()):
    rules = brute.rules_of(name, modifiers)
    jokers = 0 if name == "badugi" else rng.choice([0, 0, 1, 2])
    deck = reference.deck(rules.ranking, jokers)
    each = rules.down + rules.up
    seats = rng.randint(3 if name == "rohr" else 2, min(6, rules.seats, (len(deck) - rules.board) // each))
    shared = rules.board - seats if rules.use == "punjab" else rules.board
    rng.shuffle(deck)
    if rng.random() < 0.5:
        # Few ranks, queens and jokers among them, make ties and harems common.
        order = {rank: rng.random() - 0.7 * (rank in (10, 13)) for rank in range(14)}
        deck = sorted(deck, key=lambda card: order[card // 4])[: seats * each + shared + 2]
        rng.shuffle(deck)
    hands = {f"p{seat}": (take(deck, rules.down), take(deck, rules.up)) for seat in range(seats)}
    levels = [rng.randint(0, 12) for _ in range(3)]
    return Deal(
        spec="+".join([name, *modifiers]),
        rules=rules,
        hands=hands,
        board=take(deck, shared),
        bets={player: rng.choice(levels) for player in hands},
        folded=rng.sample(list(hands), rng.choice([0, 0, 1, rng.randrange(seats)])),
        carry=rng.choice([0, 0, 1, 2]),
        odd_chip=rng.choice(["carry", "left"]),
        jokers=jokers,
    )


def take(deck, count):
    return [deck.pop() for _ in range(count)]


def random_modifiers(rng, name):
    while True:
        modifiers = [modifier for modifier in brute.MODIFIERS if rng.random() < (0.15 if "wild" in modifier else 0.35)]
        if brute.rules_of(name, modifiers):
            return modifiers
