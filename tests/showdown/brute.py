"""A slow showdown, written from the rules. It shares no code with the package and reads nothing from its games.

Money is followed one chip at a time: the nth chip of each player goes to a pot that is open to the live players who
put in n chips or more.
"""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, groupby
from math import floor

from tests import reference
from tests.reference import JOKERS, TEXTS


def cards_where(test):
    return frozenset(card for card in range(52) if test(*TEXTS[card]))


SPADES = cards_where(lambda rank, suit: suit == "s")
PRIMES = cards_where(lambda rank, suit: rank in "KJ7532")
QUEENS = cards_where(lambda rank, suit: rank == "Q")
COURTIERS = cards_where(lambda rank, suit: rank in "JK")
WILDS = {
    "red-wild": cards_where(lambda rank, suit: suit in "dh"),
    "black-wild": cards_where(lambda rank, suit: suit in "cs"),
    "deuces-wild": cards_where(lambda rank, suit: rank == "2"),
}


@dataclass(frozen=True)
class Rules:
    down: int
    up: int = 0
    board: int = 0
    seats: int = 0
    ranking: str = "high"
    low: str | None = None
    hole: frozenset = frozenset()
    use: str = "own"
    betting: bool = True
    wild: frozenset = frozenset()
    harem: bool = False
    mutany: bool = False
    tie_stays: bool = False


STUD = Rules(3, 4, seats=8)
OMAHA = Rules(4, board=5, seats=11, use="omaha")
BID = Rules(5, seats=8, betting=False)
GAMES = {
    "holdem": Rules(2, board=5, seats=23),
    "five-card-stud": Rules(1, 4, seats=10),
    "shady-stud": Rules(2, 3, seats=10),
    "seven-card-stud": STUD,
    "chicago": replace(STUD, hole=SPADES),
    "newark": replace(STUD, hole=PRIMES),
    "skokie": replace(STUD, hole=SPADES, seats=7),
    "cowboy": Rules(1, seats=52),
    "blind-mans-bluff": Rules(0, 1, seats=52),
    "punjab-5": Rules(0, 1, board=6, seats=5, use="punjab"),
    "punjab-7": Rules(0, 1, board=8, seats=7, use="punjab"),
    "rohr": Rules(2, 1, seats=17, use="rohr", betting=False),
    "choose-your-own": replace(STUD, seats=7),
    "choose-your-own-5": Rules(1, 4, seats=10),
    "rollercoaster": Rules(5, seats=10, betting=False),
    "bid-poker": BID,
    "bid-slam": BID,
    "bid-double-slam": BID,
    "kenosha": Rules(6, seats=26),
    "kenosha-open": Rules(2, 2, seats=17),
    "no-peek": Rules(7, seats=7),
    "omaha": OMAHA,
    "omaha-5": replace(OMAHA, down=5, seats=9),
    "omaha-6": replace(OMAHA, down=6, seats=7),
    "omaha-hi-lo": replace(OMAHA, low="eight-or-better"),
    "stud-hi-lo": replace(STUD, low="eight-or-better"),
    "razz": replace(STUD, ranking="ace-to-five"),
    "short-deck": Rules(2, board=5, seats=15, ranking="short-deck"),
    "five-card-draw": Rules(5, seats=10),
    "deuce-to-seven": Rules(5, seats=10, ranking="deuce-to-seven"),
    "badugi": Rules(4, seats=12, ranking="badugi"),
}
MODIFIERS = (*WILDS, "hi-lo", "harem", "mutany")


def rules_of(name, modifiers):
    """None if the combination has no meaning."""
    rules = GAMES[name]
    for_low = rules.ranking not in reference.HIGHS
    for modifier in modifiers:
        if modifier in WILDS:
            if name == "badugi":
                return None
            rules = replace(rules, wild=rules.wild | WILDS[modifier])
        elif modifier == "hi-lo":
            if for_low or rules.low or rules.hole or name in ("rohr", "rollercoaster"):
                return None
            rules = replace(rules, low="house-low")
        elif (modifier == "harem" and for_low) or (modifier, name) == ("mutany", "rohr"):
            return None
        elif modifier != "casino":  # That one changes the betting, and not who wins.
            rules = replace(rules, **{modifier: True})
    return rules


def usable(rules, hands, board, name):
    down, up = hands[name]
    if rules.use == "punjab":
        return [card for other in hands if other != name for card in hands[other][1]] + board
    if rules.use == "rohr":
        return down + [card for _, ups in hands.values() for card in ups]
    return down + up + board


def value(rules, hands, board, name, ranking):
    """A key that is greater for the better hand, or None for no low."""
    cards = usable(rules, hands, board, name)
    tries = [cards]
    if rules.use == "omaha":
        tries = [[*two, *three] for two in combinations(hands[name][0], 2) for three in combinations(board, 3)]
    wild = rules.wild | COURTIERS if rules.harem else rules.wild
    size = min(5, *(len(usable(rules, hands, board, other)) for other in hands if any(hands[other])))
    if rules.harem and QUEENS & set(cards):
        wild = frozenset()
        tries = [[card for card in each if card not in JOKERS] for each in tries]
        if ranking not in reference.HIGHS:
            tries = [each for each in tries if len(each) >= size]
    if ranking in reference.LOWS and ranking != "eight-or-better" and size < 5:
        tries = [list(few) for each in tries for few in combinations(each, size)]  # As many as the shortest hand has.
    values = [reference.best(each, ranking, wild) for each in tries]
    return max((each.key for each in values if each.category != reference.NO_LOW), default=None)


def claims(rules, hands, board, name):
    """What a player has for the harem, the main half and the other half; None where they have nothing."""
    main = value(rules, hands, board, name, rules.ranking)
    harem = main if rules.harem and len(QUEENS & set(usable(rules, hands, board, name))) >= 3 else None
    if rules.low:
        return harem, main, value(rules, hands, board, name, rules.low)
    return harem, main, max((card // 4 for card in hands[name][0] if card in rules.hole), default=None)


def halves(rules, claimed, names):
    """The winners of each equal part of a pot among `names`."""

    def best(index):
        held = [claimed[name][index] for name in names if claimed[name][index] is not None]
        return [name for name in names if held and claimed[name][index] == max(held)]

    groups = [best(0)] if best(0) else [group for group in (best(1) or list(names), best(2)) if group]
    if rules.mutany:
        return [[name for name in names if not any(name in group for group in groups)] or list(names)]
    return [] if rules.tie_stays and len(groups[0]) > 1 else groups


def shares(groups):
    found = Counter()
    for group in groups:
        for name in group:
            found[name] += Fraction(1, len(groups)) / len(group)
    return dict(found)


def settle(rules, hands, board, bets, folded, carry, odd_chip):
    """Everyone's payout and the carry, in chips, and the shares of the main pot."""
    live = [name for name in hands if name not in folded]
    claimed = {name: claims(rules, hands, board, name) for name in live}
    payouts, bets = dict.fromkeys(hands, 0), dict(bets)
    chips = [live] * carry  # For each chip in the middle, who can win it.
    if rules.betting:
        open_to = live
        for nth in range(1, max(bets.values()) + 1):
            payers = [name for name in bets if bets[name] >= nth]
            if len(payers) == 1:
                payouts[payers[0]] += 1
                continue
            richest = [name for name in live if bets[name] == max(bets[other] for other in live)]
            open_to = [name for name in live if name in payers] or richest
            chips += [open_to] * len(payers)
    else:
        chips += [live] * sum(bets.values())

    left_over = len(chips)
    for share, run in groupby(chips, key=lambda names: shares(halves(rules, claimed, names))):
        run = list(run)
        if odd_chip == "carry":
            won = Counter({name: floor(len(run) * part) for name, part in share.items()})
        else:
            groups = halves(rules, claimed, run[0])
            groups = groups[:1] if all(group == groups[0] for group in groups) else groups
            turns = [(nth % len(groups), nth // len(groups)) for nth in range(len(run))]
            won = Counter(groups[half][nth % len(groups[half])] for half, nth in turns)
        for name, count in won.items():
            payouts[name] += count
            left_over -= count
    return payouts, left_over, shares(halves(rules, claimed, chips[0] if chips else live))
