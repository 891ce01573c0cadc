"""Random showdowns of every game, in every form that its cards can take, and the shares that the brute force gives."""

from dataclasses import dataclass, replace
from itertools import combinations

import rankhands as rh
from rankhands._rules.modifiers import MODIFIERS
from tests import reference
from tests.showdown import brute
from tests.showdown.deals import take, written


def accepts(spec):
    try:
        return bool(rh.game(spec))
    except rh.PokerError:
        return False


def specs(name):
    """A game alone, with each modifier that it accepts, and with each pair that changes more than a set of wilds."""
    pairs = combinations([modifier for modifier in MODIFIERS if modifier not in (*brute.WILDS, "casino")], 2)
    joined = ["+".join([name, *modifiers]) for modifiers in [(), *combinations(MODIFIERS, 1), *pairs]]
    return [spec for spec in joined if accepts(spec)]


def brute_rules(spec):
    name, *modifiers = spec.split("+")
    assert name in brute.GAMES, f"describe {name} in tests/showdown/brute.py, from the rulebook"
    return brute.rules_of(name, modifiers)


@dataclass
class Position:
    rules: brute.Rules
    hands: dict
    """Each player's down and up cards. A player who sits out has neither."""
    board: list
    unturned: bool = False
    """Whether the down cards are those of no peek that were never turned, and so do not count."""

    @property
    def playing(self):
        return {name: cards for name, cards in self.hands.items() if any(cards)}

    @property
    def texts(self):
        return {name: written(*cards) for name, cards in self.hands.items()}

    def shares(self, live=None):
        """Of one pot, for each player."""
        hands = {name: ([], up) for name, (_, up) in self.playing.items()} if self.unturned else self.playing
        live = list(hands) if live is None else list(live)
        if self.rules.use not in ("punjab", "rohr"):
            hands = {name: hands[name] for name in live}
        claimed = {name: brute.claims(self.rules, hands, self.board, name) for name in live}
        shares = brute.shares(brute.halves(self.rules, claimed, live))
        return [shares.get(name, 0) for name in self.hands]


def in_round(rules, cards):
    """Rollercoaster after this many cards."""
    ranking = "ace-to-five" if cards in (2, 4) else "high"
    return replace(rules, down=cards, ranking=ranking, tie_stays=cards < 5)


def random_options(rng, spec):
    """The options of one table: its jokers, and where a round of rollercoaster ends."""
    options = {"jokers": rng.choice([0, 1, 2])} if accepts(f"{spec}+jokers=2") else {}
    return options | ({"cards": rng.randint(1, 5)} if spec.startswith("rollercoaster") else {})


def random_positions(rng, spec, options, count, *, plain=False):
    """Positions at one table. Unless they are `plain`, seats sit out, and the hands vary in any way that they can."""
    rules = brute_rules(spec)
    if "cards" in options:
        rules = in_round(rules, options["cards"])
    deck = reference.deck(brute.GAMES[spec.split("+")[0]].ranking, options.get("jokers", 0))
    fewest = 3 if rules.use == "rohr" else 2
    seats = rng.randint(fewest, min(4, rules.seats))
    return [_position(rng, spec, rules, deck, seats, fewest, plain) for _ in range(count)]


def _position(rng, spec, rules, deck, seats, fewest, plain):
    sizes = [(rules.down, rules.up)] * seats
    shared = rules.board - seats if rules.use == "punjab" else rules.board
    if not plain and spec.startswith("kenosha"):
        sizes = _kenosha_sizes(rng, seats, is_open=spec.startswith("kenosha-open"))
    if not plain and rng.random() < 0.2 and accepts(f"{spec}+shared-last-card") and rh.game(spec).shared_last_card:
        sizes, shared = [(rules.down - 1, rules.up)] * seats, 1
    if not plain and rules.use != "punjab" and seats > fewest and rng.random() < 0.3:
        sizes[rng.randrange(seats)] = (0, 0)
    deck = _shuffled(rng, deck, sum(map(sum, sizes)) + shared)
    hands = {f"p{seat}": (take(deck, down), take(deck, up)) for seat, (down, up) in enumerate(sizes)}
    position = Position(rules, hands, take(deck, shared))
    if not plain and spec.startswith("no-peek") and not (rules.low or rules.mutany):
        return _with_cards_unturned(rng, position)
    return position


def _kenosha_sizes(rng, seats, is_open):
    more = rng.randint(0, 4)
    if not is_open:
        return [(2 + more, 0)] * seats
    caller = rng.choice([None, *range(seats)])
    return [(2 if caller in (None, seat) else 3, 1 + more) for seat in range(seats)]


def _shuffled(rng, deck, needed):
    deck = rng.sample(deck, len(deck))
    if rng.random() < 0.5:
        # Few ranks, queens and jokers among them, make ties and harems common.
        order = {rank: rng.random() - 0.7 * (rank in (10, 13)) for rank in range(14)}
        deck = sorted(deck, key=lambda card: order[card // 4])[: needed + 2]
        rng.shuffle(deck)
    return deck


def _with_cards_unturned(rng, position):
    """One player stops turning early, if that leaves them in the lead: otherwise the hand would not be over."""
    hands = {name: ([], down) for name, (down, _) in position.hands.items()}
    for seat, (name, (_, cards)) in enumerate(hands.items()):
        kept = rng.randint(1, 3)
        stopped = replace(position, hands=hands | {name: (cards[:kept], cards[kept:])}, unturned=True)
        if cards and stopped.shares()[seat]:
            return stopped
    return position
