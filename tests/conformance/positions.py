"""Random showdowns of every game, in every form that its cards can take, and the shares that the brute force gives."""

from dataclasses import dataclass, replace
from itertools import combinations

import rankhands as rh
from tests import reference
from tests.showdown import brute
from tests.showdown.deals import deal_hands, jokers_for, load, shuffled, spoken, take, with_words, written

NAMES = [*brute.GAMES, *brute.INVENTED]


def accepts(spec):
    try:
        return bool(load(spec))
    except rh.PokerError:
        return False


def singles(name):
    """A game alone and with each modifier, whether or not that has a meaning. `declare` also comes with `hi-lo`."""
    return [name, *(f"{name}+{modifier}" for modifier in brute.MODIFIERS), f"{name}+hi-lo+declare"]


def pairs(name):
    return [f"{name}+{first}+{second}" for first, second in combinations(brute.MODIFIERS, 2)]


def brute_rules(spec):
    name, *modifiers = spec.split("+")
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

    @property
    def board_text(self):
        return brute.board_text(self.rules, self.board)

    @property
    def spoken(self):
        return spoken(self.rules, self.playing)

    def shares(self, live=None):
        """Of one pot, for each player."""
        hands = {name: ([], up) for name, (_, up) in self.playing.items()} if self.unturned else self.playing
        live = list(hands) if live is None else list(live)
        rules = replace(self.rules, follower=brute.follower(self.rules, hands, self.board))
        if rules.use not in ("punjab", "rohr"):
            hands = {name: hands[name] for name in live}
        claimed = {name: brute.claims(rules, hands, self.board, name) for name in live}
        shares = brute.shares(brute.halves(rules, claimed, live))
        return [shares.get(name, 0) for name in self.hands]


def in_round(spec, cards):
    """The rules of a game of several rounds, after this many cards."""
    rules = replace(brute_rules(spec), down=cards)
    if spec.startswith("three-five-seven"):
        return replace(rules, wild=rules.wild | brute.cards_where(lambda rank, suit: rank == str(cards)))
    return replace(rules, ranking="ace-to-five" if cards in (2, 4) else "high", tie_stays=cards < 5)


def rounds_of(spec):
    """The sizes of hand at which a game of several rounds compares them."""
    return {"rollercoaster": (1, 2, 3, 4, 5), "three-five-seven": (3, 5, 7)}.get(spec.split("+")[0], ())


def random_options(rng, spec):
    """The options of one table: its jokers, and the round at which it is judged."""
    rounds = rounds_of(spec)
    return {"jokers": jokers_for(rng, brute_rules(spec))} | ({"cards": rng.choice(rounds)} if rounds else {})


def random_positions(rng, spec, options, count, *, plain=False):
    """Positions at one table. Unless they are `plain`, seats sit out, and the hands vary in any way that they can.

    Either every position has declarations or none has, and the same goes for saying which rank follows.
    """
    rules = in_round(spec, options["cards"]) if "cards" in options else brute_rules(spec)
    deck = reference.deck(brute_rules(spec).ranking, options["jokers"])
    fewest = 3 if rules.use == "rohr" else 2
    names = [f"p{seat}" for seat in range(rng.randint(fewest, min(4, rules.seats)))]
    said = [with_words(rng, rules, names)]
    while len(said) < count:
        if spoken(more := with_words(rng, rules, names), names).keys() == spoken(said[0], names).keys():
            said.append(more)
    may_share = not plain and rules.down + rules.up == 7 and load(spec).shared_last_card
    return [_position(rng, spec, each, deck, len(names), plain=plain, may_share=may_share) for each in said]


def _position(rng, spec, rules, deck, seats, *, plain, may_share):
    sizes = [(rules.down, rules.up)] * seats
    shared = rules.boards * (rules.board - seats if rules.use == "punjab" else rules.board)
    if not plain and spec.startswith("kenosha"):
        sizes = _kenosha_sizes(rng, seats, is_open=spec.startswith("kenosha-open"))
    if may_share and not rules.order_is_lost and rng.random() < 0.2:
        sizes, shared = [(rules.down - 1, rules.up)] * seats, 1
    if not plain and rules.use != "punjab" and seats > (3 if rules.use == "rohr" else 2) and rng.random() < 0.3:
        sizes[rng.randrange(seats)] = (0, 0)
    deck = shuffled(rng, deck, sum(map(sum, sizes)) + shared + len(rules.extra_for))
    position = Position(rules, deal_hands(rules, deck, sizes), take(deck, shared))
    if not plain and rules.no_peek and not (rules.low or rules.mutany):
        return _with_cards_unturned(rng, position)
    return position


def _kenosha_sizes(rng, seats, is_open):
    more = rng.randint(0, 4)
    if not is_open:
        return [(2 + more, 0)] * seats
    caller = rng.choice([None, *range(seats)])
    return [(2 if caller in (None, seat) else 3, 1 + more) for seat in range(seats)]


def _with_cards_unturned(rng, position):
    """One player stops turning early, if that leaves them in the lead: otherwise the hand would not be over."""
    hands = {name: ([], down) for name, (down, _) in position.hands.items()}
    for seat, (name, (_, cards)) in enumerate(hands.items()):
        kept = rng.randint(1, 3)
        stopped = replace(position, hands=hands | {name: (cards[:kept], cards[kept:])}, unturned=True)
        if cards and not position.rules.extra_for & {*cards[:kept]} and stopped.shares()[seat]:
            return stopped
    return position
