"""Random deals of any game, in the order dealt."""

from functools import cache
from typing import NamedTuple

import numpy as np

import rankhands as rh
from rankhands._base.ids import BITS, TEXTS, ids_of
from rankhands._rules import rules_of, shape_at
from tests.showdown import brute
from tests.showdown.deals import load

PAD = 255
MODIFIERS = ["follow-the-queen", "low-hole-wild", "little-ones", "bug", "double-board", "declare", "roll-your-own"]


@cache
def home_games():
    """Every game that the home games' blocks make, and each of their modifiers on games of several kinds."""
    bases = ("holdem+hi-lo", "omaha-hi-lo", "seven-card-stud+hi-lo", "iron-cross", "baseball", "rollercoaster")
    names = [*rh.games(), *brute.INVENTED]
    found = {name: load(name) for name in names[names.index("follow-the-queen") :]}
    for name in (f"{base}+{modifier}" for base in bases for modifier in MODIFIERS):
        try:
            found[name] = load(name)
        except rh.PokerError:
            continue
    return found


class Deal(NamedTuple):
    hands: list
    boards: list
    downs: tuple

    def hand_text(self, seat):
        return " ".join(
            f"({TEXTS[card]})" if is_down else TEXTS[card]
            for card, is_down in zip(self.hands[seat], self.downs, strict=False)
        )

    @property
    def board_text(self):
        return " / ".join(" ".join(TEXTS[card] for card in board) for board in self.boards)


def deal(rng, game, seats):
    rules = rules_of(game)
    sizes, deck = rules.sizes, list(ids_of(rules.deck))
    rng.shuffle(deck)
    hands = [[deck.pop() for _ in sizes.own] for _ in range(seats)]
    downs = (False,) * 54 if rules.turned_cards_decide else sizes.downs(54)
    for hand in hands:
        for card, is_down in zip(hand, downs, strict=False):  # In no peek, an extra card may bring another.
            if not is_down and BITS[card] & sizes.extra_for:
                hand.append(deck.pop())
    return Deal(hands, [[deck.pop() for _ in range(shape_at(game, seats).board)] for _ in rules.boards], downs)


def padded(rows):
    ids = np.full((len(rows), max(1, *map(len, rows))), PAD, np.uint8)
    for place, row in enumerate(rows):
        ids[place, : len(row)] = row
    return ids


def as_ids(deals):
    """The seats' columns, and the board's."""
    seats = [padded(hands) for hands in zip(*(each.hands for each in deals), strict=True)]
    return seats, padded([[card for board in each.boards for card in board] for each in deals])


def as_texts(deals):
    seats = [[each.hand_text(seat) for each in deals] for seat in range(len(deals[0].hands))]
    return seats, [each.board_text for each in deals]
