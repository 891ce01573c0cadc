"""Random showdowns, as the brute force and as `rh.showdown` take them."""

from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path

import rankhands as rh
from tests import reference
from tests.showdown import brute

NICKEL = Decimal("0.05")
FILES = Path(__file__).parents[1] / "conformance" / "games"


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

    def showdown(self, **more):
        return rh.showdown(
            self.game(),
            {name: written(*cards) for name, cards in self.hands.items()},
            board=brute.board_text(self.rules, self.board),
            bets={name: chips * NICKEL for name, chips in self.bets.items()},
            folded=self.folded,
            carry=self.carry * NICKEL,
            **spoken(self.rules, [name for name in self.hands if name not in self.folded]),
            **more,
        )

    def game(self):
        return load(self.spec, odd_chip=self.odd_chip, jokers=self.jokers)

    def brute_force(self):
        return brute.settle(self.rules, self.hands, self.board, self.bets, self.folded, self.carry, self.odd_chip)


def load(spec, **options):
    """A game of the catalogue, or one of those that are played from a file."""
    return rh.game(path_of(spec), **options)


def path_of(spec):
    name, plus, modifiers = spec.partition("+")
    return f"{FILES / name}.toml{plus}{modifiers}" if name in brute.INVENTED else spec


def spoken(rules, live):
    """What `showdown` must be told, beside the cards."""
    said = {"declared": {name: word for name, word in rules.declared if name in live}} if rules.declared else {}
    if rules.follower != brute.BY_ORDER:
        said["follows"] = "none" if rules.follower is None else reference.TEXTS[rules.follower][0]
    return said


def with_words(rng, rules, names):
    """The rules with what the players say: most times their declarations, and sometimes the rank that follows."""
    if rules.declare and rng.random() < 0.85:
        rules = replace(rules, declared=tuple((name, rng.choice(["high", "low", "both"])) for name in names))
    if rules.follow_the_queen and (rules.order_is_lost or rng.random() < 0.2):
        rules = replace(rules, follower=rng.choice([None, *rng.sample(reference.deck(rules.ranking), 3)]))
    return rules


def jokers_for(rng, rules):
    if rules.bug:
        return 1
    return rng.choice([0, 0, 1, 2]) if brute.has_a_meaning(rules, "bug") else 0


def shuffled(rng, deck, needed):
    deck = rng.sample(deck, len(deck))
    if rng.random() < 0.5:
        # Few ranks, queens and jokers among them, make ties and harems common.
        order = {rank: rng.random() - 0.7 * (rank in (10, 13)) for rank in range(14)}
        deck = sorted(deck, key=lambda card: order[card // 4])[: needed + 2]
        rng.shuffle(deck)
    return deck


def deal_hands(rules, deck, sizes):
    """Hands of these numbers of down and up cards, with any extra cards that they bring."""
    hands = {f"p{seat}": (take(deck, down), take(deck, up)) for seat, (down, up) in enumerate(sizes)}
    for down, up in hands.values():
        for card in down if rules.no_peek else up:  # In no peek an extra card is turned too, and may bring another.
            if card in rules.extra_for:
                down.append(deck.pop())
    return hands


def written(down, up):
    return f"({reference.text(down)}) {reference.text(up)}" if down and up else reference.text(down + up)


def random_deal(rng, name, modifiers=(), *, speaks=False):
    """With `speaks`, the players may declare, and say which rank follows."""
    rules = brute.rules_of(name, modifiers)
    jokers = jokers_for(rng, rules)
    deck = reference.deck(rules.ranking, jokers)
    each, kept_back = rules.down + rules.up, rules.board * rules.boards + len(rules.extra_for)
    seats = rng.randint(3 if name == "rohr" else 2, min(6, rules.seats, (len(deck) - kept_back) // each))
    shared = rules.boards * (rules.board - seats if rules.use == "punjab" else rules.board)
    deck = shuffled(rng, deck, seats * each + kept_back)
    hands = deal_hands(rules, deck, [(rules.down, rules.up)] * seats)
    if speaks:
        rules = with_words(rng, rules, hands)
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
    """Up to four that have a meaning together."""
    while True:
        chosen = rng.sample(brute.MODIFIERS, rng.randint(0, 4))
        modifiers = [each for each in brute.MODIFIERS if each in chosen or (each == "hi-lo" and "declare" in chosen)]
        for tried in (modifiers, [each for each in modifiers if each != "hi-lo"]):
            if brute.rules_of(name, tried):
                return tried
