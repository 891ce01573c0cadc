"""Late streets of every game, with their equity found by dealing out the rest for the brute-force showdown."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import rankhands as rh
from tests import reference
from tests.showdown import brute
from tests.showdown.deals import random_deal

UNKNOWN = None


def text(cards):
    return " ".join("??" if card is UNKNOWN else reference.TEXTS[card] for card in cards)


class LateStreet:
    """A random deal with `hidden` of its cards put back among `spare` others; every other card is dead."""

    def __init__(self, rng, name, modifiers, hidden=2, spare=3):
        self.deal = deal = random_deal(rng, name, modifiers)
        self.piles = [pile for hand in deal.hands.values() for pile in hand] + [deal.board]
        dealt = [card for pile in self.piles for card in pile]
        rest = [card for card in reference.deck(deal.rules.ranking, deal.jokers) if card not in dealt]
        rng.shuffle(rest)
        brings = deal.rules.extra_for.__contains__  # No card to come is one that would bring another.
        rest.sort(key=brings)
        self.stock, self.dead = rest[:spare], rest[spare:]
        places = [(pile, at) for pile in self.piles for at, card in enumerate(pile) if not brings(card)]
        self.slots = rng.sample(places, hidden)
        for pile, at in self.slots:
            self.stock.append(pile[at])
            pile[at] = UNKNOWN

    def equity(self, **run):
        deal = self.deal
        players = [f"({text(down)}) {text(up)}" if down and up else text(down + up) for down, up in deal.hands.values()]
        size = {"cards": deal.rules.down + deal.rules.up} if deal.spec.startswith("kenosha") else {}
        # Stud with so many dead cards would be taken to have run out of them.
        if rh.game(deal.spec).shared_last_card:
            size["shared_last_card"] = False
        board = brute.board_text(deal.rules, deal.board, text)
        return rh.equity(players, deal.spec, board, text(self.dead), jokers=deal.jokers, **size, **run)

    def brute_force(self):
        """Each player's equity, and the share of deals in which they take all of the pot, and part of it."""
        deal, names = self.deal, list(self.deal.hands)
        equity, wins, ties = Counter(), Counter(), Counter()
        orders = list(permutations(self.stock, len(self.slots)))
        for cards in orders:
            for (pile, at), card in zip(self.slots, cards, strict=True):
                pile[at] = card
            claimed = {name: brute.claims(deal.rules, deal.hands, deal.board, name) for name in names}
            for name, share in brute.shares(brute.halves(deal.rules, claimed, names)).items():
                equity[name] += share
                (wins if share == 1 else ties)[name] += 1
        for pile, at in self.slots:
            pile[at] = UNKNOWN
        return [[float(Fraction(total[name], len(orders))) for name in names] for total in (equity, wins, ties)]
