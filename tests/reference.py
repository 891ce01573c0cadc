"""A slow, obvious evaluator, written from the rules alone. It shares no code with the package.

It tries every five cards of a hand, and every card that each wild could stand for.

    best(ids, ranking, wild_ids)    a `Value`; the greater one wins, in every ranking
    score(ids, ranking, wild_ids)   the same, packed as docs/reference/scores.md lays it out
    best(..., bug=True)             where the joker is the bug
    ids("As Kd Jk")                 card texts as ids

Here a rank is the number that players use: 2 to 10, then 11 to 13 for the pictures, and 14 or 1 for the ace.
"""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, product

SHORT_DECKS = ("short-deck", "short-deck-trips")
HIGHS = ("high", *SHORT_DECKS)
LOWS = ("house-low", "ace-to-five", "ace-to-six", "deuce-to-seven", "eight-or-better")
BADUGIS = ("badugi", "badugi-aces-high")
RANKINGS = (*HIGHS, *LOWS, *BADUGIS)

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH, FIVE_OF_A_KIND = range(10)
NO_LOW = 10
CATEGORY_NAMES = (
    *("high card", "pair", "two pair", "three of a kind", "straight", "flush"),
    *("full house", "four of a kind", "straight flush", "five of a kind"),
)

JOKERS = (52, 53)
ACE = 14
TEXTS = (*(rank + suit for rank in "23456789TJQKA" for suit in "cdhs"), "Jk", "Jk")

# Past this many cards, fives that differ only in their suits are tried once.
FEW_CARDS = 11


@dataclass(frozen=True, order=True)
class Value:
    """What a hand is worth. Only `key` is compared; `score` is worked out beside it, not from it."""

    key: tuple
    category: int = field(compare=False)
    score: int = field(compare=False)


def ids(text):
    """The ids of cards written as `As Td Jk`."""
    jokers = iter(JOKERS)
    return [next(jokers) if card == "Jk" else TEXTS.index(card) for card in text.split()]


def text(cards):
    return " ".join(TEXTS[card] for card in cards)


def mask(cards):
    return sum(1 << (int(card) % 4 * 16 + int(card) // 4) for card in cards)


def deck(ranking="high", jokers=0):
    return [*range(16 if ranking in SHORT_DECKS else 0, 52), *JOKERS[:jokers]]


def rank_of(card):
    return card // 4 + 2


def suit_of(card):
    return card % 4


def best(cards, ranking="high", wild_ids=(), bug=False):
    """The value of the best five of `cards`. Jokers are wild whether or not `wild_ids` holds them."""
    cards = sorted(map(int, cards))
    assert ranking in RANKINGS and cards and len(set(cards)) == len(cards)
    naturals = tuple(card for card in cards if card not in wild_ids and card not in JOKERS)
    wilds, size = len(cards) - len(naturals), min(5, len(cards))
    if ranking in BADUGIS:
        assert not wilds
        return best_badugi(cards, aces_low=ranking == "badugi")
    picks = every_five if len(cards) <= FEW_CARDS else every_different_five
    if not (bug and ranking in HIGHS and cards[-1] in JOKERS):
        return max(with_stand_ins(ranking, *five) for five in picks(naturals, wilds, size))
    without = [with_stand_ins(ranking, *five) for five in picks(naturals, wilds - 1, size)]
    return max(without + [with_the_bug(ranking, *four) for four in picks(naturals, wilds - 1, size - 1)])


def score(cards, ranking="high", wild_ids=(), bug=False):
    return best(cards, ranking, wild_ids, bug).score


def every_five(naturals, wilds, size=None):
    """Each way to pick five cards (or all, of fewer): its natural ranks, whether they share a suit, and its wilds."""
    size = min(5, len(naturals) + wilds) if size is None else size
    return {
        (tuple(map(rank_of, picked)), len(set(map(suit_of, picked))) <= 1, used)
        for used in range(min(wilds, size) + 1)
        for picked in combinations(naturals, size - used)
    }


@lru_cache(maxsize=64)
def every_different_five(naturals, wilds, size=None):
    """The same set as `every_five`, found by rank, so that a whole deck takes milliseconds."""
    suits = {rank_of(card): set() for card in naturals}
    for card in naturals:
        suits[rank_of(card)].add(suit_of(card))
    size = min(5, len(naturals) + wilds) if size is None else size
    fives = set()
    for used in range(min(wilds, size) + 1):
        for ranks in combinations_with_replacement(suits, size - used):
            held = [suits[rank] for rank in ranks]
            if len(set(ranks)) < len(ranks):
                if all(ranks.count(rank) <= len(suits[rank]) for rank in ranks):
                    fives.add((ranks, False, used))
                continue
            if {0, 1, 2, 3}.intersection(*held):
                fives.add((ranks, True, used))
            if len(ranks) > 1 and len(set().union(*held)) > 1:
                fives.add((ranks, False, used))
    return fives


@cache
def with_stand_ins(ranking, naturals, suited, wilds):
    """The best that `wilds` wild cards can make of these natural ranks.

    A wild can always break a flush. It can complete one only with a rank that the five lack, because it repeats a card
    only to make five of a kind.
    """
    if not wilds:
        return judge(ranking, naturals, suited and len(naturals) == 5)
    values = []
    for stand_ins in combinations_with_replacement(range(6 if ranking in SHORT_DECKS else 2, ACE + 1), wilds):
        ranks = tuple(sorted(naturals + stand_ins))
        values.append(judge(ranking, ranks, False))
        if suited and len(set(ranks)) == 5:
            values.append(judge(ranking, ranks, True))
    return max(values)


@cache
def with_the_bug(ranking, naturals, suited, wilds):
    """The same with the bug as one more card: an ace, or any card that completes a straight or a flush."""
    every_rank, values = range(6 if ranking in SHORT_DECKS else 2, ACE + 1), []
    for bug, stand_ins in product(every_rank, combinations_with_replacement(every_rank, wilds)):
        ranks = tuple(sorted((*naturals, *stand_ins, bug)))
        for flush in {False, suited and len(set(ranks)) == 5}:
            value = judge(ranking, ranks, flush)
            if bug == ACE or value.category in (STRAIGHT, FLUSH, STRAIGHT_FLUSH):
                values.append(value)
    return max(values)


@cache
def judge(ranking, ranks, flush):
    """The value of one to five natural cards. `ranks` ascends, with the ace as 14."""
    aces_low = tuple(sorted(1 if rank == ACE else rank for rank in ranks))
    match ranking:
        case "high":
            wheel = ranks == (2, 3, 4, 5, ACE)
            return as_high(*classify(ranks, flush, 5 if wheel else top_of_run(ranks)))
        case "short-deck" | "short-deck-trips":
            wheel = ranks == (6, 7, 8, 9, ACE)
            category, main, kickers = classify(ranks, flush, 9 if wheel else top_of_run(ranks))
            swapped = {FLUSH: FULL_HOUSE, FULL_HOUSE: FLUSH}
            if ranking == "short-deck-trips":
                swapped |= {TRIPS: STRAIGHT, STRAIGHT: TRIPS}
            return as_high(category, main, kickers, swapped.get(category))
        case "ace-to-five":
            return as_low(*classify(aces_low, False, None), lowest=1)
        case "ace-to-six":
            return as_low(*classify(aces_low, flush, top_of_run(aces_low)), lowest=1)
        case "deuce-to-seven":
            return as_low(*classify(ranks, flush, top_of_run(ranks)), lowest=2)
        case "house-low":
            return max(as_low(*classify(way, flush, top_of_run(way)), lowest=1) for way in (aces_low, ranks))
        case "eight-or-better":
            if len(set(ranks)) == 5 and max(aces_low) <= 8:
                return judge("ace-to-five", ranks, flush)
            return Value((-99,), NO_LOW, 0)
    raise AssertionError(ranking)


def top_of_run(ranks):
    """The top card, if these are five ranks in a row."""
    return ranks[-1] if ranks == tuple(range(ranks[0], ranks[0] + 5)) else None


def classify(ranks, flush, straight):
    """The category, the ranks that make it, and the ranks that break ties, each from the top down."""
    counts = Counter(ranks)
    ordered = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    most, second = [*sorted(counts.values(), reverse=True), 0][:2]
    if straight:
        return STRAIGHT_FLUSH if flush else STRAIGHT, [straight], []
    if most == 1:
        return FLUSH if flush else HIGH_CARD, [], ordered
    if (most, second) == (2, 2):
        return TWO_PAIR, ordered[:2], ordered[2:]
    if (most, second) == (3, 2):
        return FULL_HOUSE, ordered[:1], ordered[1:]
    return {2: PAIR, 3: TRIPS, 4: QUADS, 5: FIVE_OF_A_KIND}[most], ordered[:1], ordered[1:]


def pack(strength, main, kickers, lowest):
    # The house low's high ace is a fourteenth rank, so its bit is the lowest one of the next field.
    return strength << 26 | rank_set(main, lowest) << 13 | rank_set(kickers, lowest)


def rank_set(ranks, lowest):
    return sum(1 << (rank - lowest) for rank in ranks)


def as_high(category, main, kickers, strength=None):
    strength = category if strength is None else strength
    return Value((strength, *main, *kickers), category, pack(strength, main, kickers, 2))


def as_low(category, main, kickers, lowest):
    key = tuple(-part for part in (category, *main, *kickers))
    return Value(key, category, pack(category, main, kickers, lowest) ^ 0x3FFFFFFF)


def best_badugi(cards, aces_low=True):
    """Tries one card or none from each suit."""
    rank = {card: 1 if aces_low and rank_of(card) == ACE else rank_of(card) for card in cards}
    choices = [[None, *(rank[card] for card in cards if suit_of(card) == suit)] for suit in range(4)]
    hands = {frozenset(picked) - {None} for picked in product(*choices)}  # Of two equal ranks, one does not play.
    key, ranks = max(((len(hand), *(-rank for rank in sorted(hand, reverse=True))), hand) for hand in hands)
    return Value(key, NO_LOW + len(ranks), len(ranks) << 26 | rank_set(ranks, 1 if aces_low else 2) ^ 0x1FFF)
