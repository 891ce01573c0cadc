"""A slow showdown, written from the rules. It shares no code with the package and reads nothing from its games.

Money is followed one chip at a time: the nth chip of each player goes to a pot that is open to the live players who
put in n chips or more.
"""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, groupby
from math import floor, lcm
from typing import NamedTuple

from tests import reference
from tests.reference import JOKERS, TEXTS


def cards_where(test):
    return frozenset(card for card in range(52) if test(*TEXTS[card]))


def of_rank(card):
    return frozenset() if card in JOKERS else frozenset(range(card // 4 * 4, card // 4 * 4 + 4))


SPADES = cards_where(lambda rank, suit: suit == "s")
PRIMES = cards_where(lambda rank, suit: rank in "KJ7532")
QUEENS = cards_where(lambda rank, suit: rank == "Q")
KINGS = cards_where(lambda rank, suit: rank == "K")
FOURS = cards_where(lambda rank, suit: rank == "4")
THREES_AND_NINES = cards_where(lambda rank, suit: rank in "39")
COURTIERS = cards_where(lambda rank, suit: rank in "JK")
QUEEN_OF_SPADES = TEXTS.index("Qs")
WILDS = {
    "red-wild": cards_where(lambda rank, suit: suit in "dh"),
    "black-wild": cards_where(lambda rank, suit: suit in "cs"),
    "deuces-wild": cards_where(lambda rank, suit: rank == "2"),
}
BY_ORDER = "by the order of the cards"


@dataclass(frozen=True)
class Rules:
    down: int
    """With `up`, a player's cards at the showdown."""
    up: int = 0
    board: int = 0
    """On each board. Several boards are given as one list, one after another."""
    seats: int = 0
    ranking: str = "high"
    low: str | None = None
    """The ranking of the other half, if a hand wins it."""
    hole: frozenset = frozenset()
    """The down cards that win the other half, if one of those does."""
    use: str = "own"
    betting: bool = True
    wild: frozenset = frozenset()
    harem: bool = False
    mutany: bool = False
    tie_stays: bool = False
    boards: int = 1
    streets: tuple = (3, 1, 1)
    """How many cards of a board come at a time."""
    lines: tuple = ()
    """The places on the board of each line that a hand may use."""
    low_hole: bool = False
    """Whether the lowest of `hole` wins, and not the highest."""
    low_is_in_hand: bool = False
    """Whether the other half is played with no shared cards."""
    needs: tuple = ()
    """The least key that claims the first half."""
    needs_card: int | None = None
    stays: bool = False
    """Whether the pot stays when nobody claims the first half."""
    weights: tuple = (1, 1)
    """The shares of the two halves, which then are no halves."""
    carries: tuple = (False, False)
    """Whether each half is carried if nobody claims it."""
    matched: bool = False
    no_peek: bool = False
    dealt_up: bool = True
    """Whether its up cards, if it has any, are dealt so."""
    extra_for: frozenset = frozenset()
    board_is_wild: bool = False
    follow_the_queen: bool = False
    low_hole_wild: bool = False
    little_ones: bool = False
    bug: bool = False
    declare: bool = False
    casino: bool = False
    order_is_lost: bool = False
    """Whether the cards at the end cannot say in which order they came face up."""
    follower: object = BY_ORDER
    """Or a card of the rank that is said to follow the queen, or None."""
    declared: tuple = ()
    """Pairs of a name and `high`, `low` or `both`."""


HOLDEM = Rules(2, board=5, seats=23)
STUD = Rules(3, 4, seats=8)
OMAHA = Rules(4, board=5, seats=11, use="omaha")
OMAHA_5 = replace(OMAHA, down=5, seats=9)
BID = Rules(5, seats=8, betting=False)
DRAW = Rules(5, seats=10)
NO_PEEK = Rules(7, seats=7, no_peek=True, order_is_lost=True)
CINCINNATI = Rules(5, board=5, seats=9, streets=(1, 1, 1, 1, 1))
TOP, RIGHT, BOTTOM, LEFT, CENTRE = range(5)
GAMES = {
    "holdem": HOLDEM,
    "five-card-stud": Rules(1, 4, seats=10),
    "shady-stud": Rules(2, 3, seats=10),
    "seven-card-stud": STUD,
    "chicago": replace(STUD, hole=SPADES),
    "newark": replace(STUD, hole=PRIMES),
    "skokie": replace(STUD, hole=SPADES, seats=7),
    "cowboy": Rules(1, seats=52),
    "blind-mans-bluff": Rules(0, 1, seats=52, use="forehead", dealt_up=False),
    "punjab-5": Rules(0, 1, board=6, seats=5, use="punjab", streets=(5,), dealt_up=False),
    "punjab-7": Rules(0, 1, board=8, seats=7, use="punjab", streets=(7,), dealt_up=False),
    "rohr": Rules(2, 1, seats=17, use="rohr", betting=False, matched=True),
    "choose-your-own": replace(STUD, seats=7),
    "choose-your-own-5": Rules(1, 4, seats=10),
    "rollercoaster": Rules(5, seats=10, betting=False, matched=True),
    "bid-poker": BID,
    "bid-slam": BID,
    "bid-double-slam": BID,
    "kenosha": Rules(6, seats=26),
    "kenosha-open": Rules(2, 2, seats=17),
    "no-peek": NO_PEEK,
    "omaha": OMAHA,
    "omaha-5": OMAHA_5,
    "omaha-6": replace(OMAHA, down=6, seats=7),
    "omaha-hi-lo": replace(OMAHA, low="eight-or-better"),
    "stud-hi-lo": replace(STUD, low="eight-or-better"),
    "razz": replace(STUD, ranking="ace-to-five"),
    "short-deck": replace(HOLDEM, seats=15, ranking="short-deck"),
    "five-card-draw": DRAW,
    "deuce-to-seven": replace(DRAW, ranking="deuce-to-seven"),
    "badugi": Rules(4, seats=12, ranking="badugi"),
    "follow-the-queen": replace(STUD, follow_the_queen=True),
    "low-hole-wild": replace(STUD, low_hole_wild=True),
    "kings-and-little-ones": replace(STUD, wild=KINGS, little_ones=True),
    "baseball": replace(STUD, seats=6, wild=THREES_AND_NINES, extra_for=FOURS),
    "night-baseball": replace(NO_PEEK, seats=6, wild=THREES_AND_NINES, extra_for=FOURS),
    "spit-in-the-ocean": Rules(4, board=1, seats=12, streets=(1,), board_is_wild=True),
    "pineapple": replace(HOLDEM, seats=15),
    "crazy-pineapple": replace(HOLDEM, seats=15),
    "irish": replace(HOLDEM, seats=11),
    "tahoe": replace(HOLDEM, down=3, seats=15, use="at most two"),
    "anaconda": Rules(1, 4, seats=7, dealt_up=False),
    "cincinnati": CINCINNATI,
    "iron-cross": replace(CINCINNATI, lines=((TOP, CENTRE, BOTTOM), (LEFT, CENTRE, RIGHT))),
    "courchevel": replace(OMAHA_5, streets=(1, 2, 1, 1)),
    "big-o": replace(OMAHA_5, low="eight-or-better"),
    "bomb-pot": replace(OMAHA, seats=10, boards=2),
    "low-chicago": replace(STUD, hole=SPADES, low_hole=True),
    "black-mariah": replace(STUD, needs_card=QUEEN_OF_SPADES, stays=True),
    "drawmaha": replace(OMAHA_5, low="high", low_is_in_hand=True),
    "badacey": replace(DRAW, ranking="ace-to-five", low="badugi"),
    "badeucy": replace(DRAW, ranking="deuce-to-seven", low="badugi-aces-high"),
    "archie": replace(DRAW, needs=(reference.PAIR, 9), low="eight-or-better"),
    "jacks-or-better": DRAW,
    "trips-to-win": replace(DRAW, needs=(reference.TRIPS,), stays=True),
    "guts": Rules(2, seats=26, betting=False, matched=True),
}
GRID = ((0, 1, 2), (6, 8, 7), (3, 4, 5))
"""Tic-tac-toe's rows, by the order of dealing: the top, the bottom, the sides, and the centre last."""
GRID_LINES = (*GRID, *zip(*GRID, strict=True), *([row[n] for n, row in enumerate(rows)] for rows in (GRID, GRID[::-1])))
INVENTED = {
    "three-five-seven": Rules(7, seats=7, betting=False, matched=True),
    "tic-tac-toe": Rules(2, board=9, seats=21, use="omaha", streets=(3, 3, 2, 1), lines=tuple(map(tuple, GRID_LINES))),
    "stud-with-a-buy": replace(STUD, seats=7, order_is_lost=True),
    "low-rides": replace(HOLDEM, low="eight-or-better", weights=(2, 3), carries=(False, True)),
    "high-rides": replace(
        HOLDEM, low="eight-or-better", needs=(reference.TWO_PAIR,), weights=(3, 1), carries=(True, False)
    ),
}
"""Games that are in no catalogue, and are played from the files in tests/conformance/games."""
MODIFIERS = (
    *(*WILDS, "hi-lo", "harem", "mutany", "casino", "follow-the-queen", "low-hole-wild", "little-ones", "bug"),
    *("double-board", "declare", "roll-your-own"),
)


def rules_of(name, modifiers):
    """None if the combination has no meaning."""
    rules = (GAMES | INVENTED)[name]
    for modifier in sorted(modifiers, key="declare".__eq__):
        if not has_a_meaning(rules, modifier):
            return None
        if modifier in WILDS:
            rules = replace(rules, wild=rules.wild | WILDS[modifier])
        elif modifier == "hi-lo":
            rules = replace(rules, low="house-low")
        elif modifier == "double-board":
            rules = replace(rules, boards=2)
        elif modifier != "roll-your-own":  # That one changes which cards are up, and not who wins with them.
            rules = replace(rules, **{modifier.replace("-", "_"): True})
    if (rules.follow_the_queen or rules.lines) and rules.board * rules.boards > 16:
        return None  # The order of so many shared cards is more than the package keeps.
    return rules


def has_a_meaning(rules, modifier):
    for_high = rules.ranking in reference.HIGHS
    takes_wilds = not {rules.ranking, rules.low} & set(reference.BADUGIS)
    has_up_cards = rules.no_peek or (rules.up and rules.use not in ("forehead", "punjab"))
    meanings = {
        "hi-lo": for_high and not (rules.low or rules.hole or rules.matched),
        "harem": for_high,
        "mutany": rules.use != "rohr",
        "casino": True,
        "follow-the-queen": takes_wilds and (has_up_cards or rules.board),
        "low-hole-wild": takes_wilds and rules.down and not rules.no_peek,
        "double-board": rules.board,
        "declare": for_high and rules.low in reference.LOWS,
        "roll-your-own": rules.up and rules.dealt_up,
    }
    return bool(meanings.get(modifier, takes_wilds))


def boards_in(rules, board):
    size = len(board) // rules.boards
    return [board[number * size : (number + 1) * size] for number in range(rules.boards)]


def board_text(rules, board, text=reference.text):
    return " / ".join(map(text, boards_in(rules, board))) if board else ""


def face_up(rules, hands, board):
    """Every card that came face up, in order: the up cards round the table, and the boards street by street."""
    order, start = [], 0
    if rules.use not in ("forehead", "punjab"):
        for nth in range(26):
            order += [up[nth] for _, up in hands.values() if nth < len(up)]
    for size in rules.streets:
        for each in boards_in(rules, board):
            order += each[start : start + size]
        start += size
    return order


def follower(rules, hands, board):
    """The card that came next after the latest queen, or None."""
    if rules.follower != BY_ORDER:
        return rules.follower
    order = face_up(rules, hands, board)
    queens = [place for place, card in enumerate(order) if card in QUEENS]
    return order[queens[-1] + 1] if queens and queens[-1] + 1 < len(order) else None


def usable(rules, hands, board, name):
    down, up = hands[name]
    if rules.use == "punjab":
        return [card for other in hands if other != name for card in hands[other][1]] + board
    if rules.use == "rohr":
        return down + [card for _, ups in hands.values() for card in ups]
    return down + up + board


def wilds_of(rules, hands, board, name):
    """The cards that are wild for a player, or None if a queen has taken their wilds away."""
    if rules.harem and QUEENS & set(usable(rules, hands, board, name)):
        return None
    wild, (down, up) = set(rules.wild), hands[name]
    if rules.follow_the_queen:
        card = follower(rules, hands, board)
        wild |= QUEENS if card is None else QUEENS | of_rank(card)
    for card in board if rules.board_is_wild else ():
        wild |= of_rank(card)
    for applies, cards in ((rules.low_hole_wild, down), (rules.little_ones, down + up)):
        plain = [card for card in cards if card not in wild and card not in JOKERS]
        if applies and plain:
            wild |= of_rank(min(plain))
    return frozenset(wild | COURTIERS if rules.harem else wild)


def ways_to_play(rules, hands, board, name):
    """Each set of cards from which a player may pick their best five, on one board."""
    own = [card for pile in hands[name] for card in pile]
    lines = [[board[place] for place in line if place < len(board)] for line in rules.lines] or [board]
    if rules.use == "omaha":
        return [[*two, *three] for line in lines for two in combinations(own, 2) for three in combinations(line, 3)]
    if rules.use == "at most two":
        counts = range(3) if len(board) == 5 else [2]  # On a short board, no card is left out that could play.
        return [[*few, *board] for count in counts for few in combinations(own, count)]
    return [usable(rules, hands, line, name) for line in lines]


def value(rules, tries, ranking, wild, size):
    """A key that is greater for the better hand, or None for no low. `size` is that of the shortest live hand."""
    if wild is None:
        tries = [[card for card in each if card not in JOKERS] for each in tries]
        tries = [each for each in tries if len(each) >= (1 if ranking in reference.HIGHS else size)]
    if ranking in reference.LOWS and ranking != "eight-or-better" and size < 5:
        tries = [list(few) for each in tries for few in combinations(each, size)]
    values = [reference.best(each, ranking, wild or (), rules.bug) for each in tries]
    return max((each.key for each in values if each.category != reference.NO_LOW), default=None)


class Claim(NamedTuple):
    """What a player has. A key is None where they have nothing."""

    harem: tuple | None
    boards: list
    """For each board, the keys of the first half and of the other."""
    has_the_card: bool


def claims(rules, hands, board, name):
    wild, (down, up), found = wilds_of(rules, hands, board, name), hands[name], []
    for each in boards_in(rules, board):
        size = 5
        for other in hands if rules.use != "omaha" else ():
            if any(hands[other]):
                size = min(size, max(map(len, ways_to_play(rules, hands, each, other))))
        tries = ways_to_play(rules, hands, each, name)
        if rules.low:
            other = value(rules, [down + up] if rules.low_is_in_hand else tries, rules.low, wild, size)
        else:
            other = max(
                (card // 4 * (-1 if rules.low_hole else 1) for card in down if card in rules.hole), default=None
            )
        found.append((value(rules, tries, rules.ranking, wild, size), other))
    harem = None
    if rules.harem and len(QUEENS & set(usable(rules, hands, board, name))) >= 3:
        harem = max(key for keys in found for key in (keys if rules.low_is_in_hand else keys[:1]))
    return Claim(harem, found, rules.needs_card is None or rules.needs_card in down)


def best(keys):
    """The names that have the greatest key."""
    held = [key for key in keys.values() if key is not None]
    return [name for name, key in keys.items() if held and key == max(held)]


def winners_on(rules, claimed, names, board):
    """The winners of the first half of one board, and of the other. Either may be nobody."""

    def leaders(half, among):
        return best({name: claimed[name].boards[board][half] for name in among})

    def winners(half, among):
        if half:
            return leaders(half, among)
        if not (rules.needs or rules.stays):
            return leaders(half, among) or list(among)
        good = [name for name in leaders(half, among) if claimed[name].boards[board][0] >= rules.needs]
        return [name for name in good if claimed[name].has_the_card]

    if said := dict(rules.declared):
        contesting = [[name for name in names if said[name] in (side, "both")] for side in ("high", "low")]
        for name in names:
            if all(leaders(half, among) == winners(half, among) == [name] for half, among in enumerate(contesting)):
                return [name], [name]
        left = [
            winners(half, [name for name in among if said[name] != "both"]) for half, among in enumerate(contesting)
        ]
        if any(left):
            return left
    return winners(0, names), winners(1, names)


class Slice(NamedTuple):
    """A portion of a pot, and those who share it equally."""

    portion: Fraction
    winners: list


def split(rules, claimed, names):
    """For each board, the slices of a pot among `names` that are paid. Empty if the pot stays."""
    if len(names) == 1:
        return [[Slice(Fraction(1), list(names))]]
    won = [winners_on(rules, claimed, names, board) for board in range(rules.boards)]
    if harem := best({name: claimed[name].harem for name in names}):
        boards = [[Slice(Fraction(1), harem)]]
    elif rules.stays and not any(first for first, _ in won):
        return []
    elif not any(first or other for first, other in won):
        if rules.carries[0]:
            return []
        anyway = [best({name: claimed[name].boards[board][0] for name in names}) for board in range(rules.boards)]
        boards = sliced(rules, [(first, []) for first in anyway])
    else:
        boards = sliced(rules, won)
    if rules.mutany:
        out = {name for slices in boards for each in slices for name in each.winners}
        paid = sum(each.portion for slices in boards for each in slices)
        return [[Slice(paid, [name for name in names if name not in out] or list(names))]]
    return [] if rules.tie_stays and len(boards[0][0].winners) > 1 else boards


def sliced(rules, won):
    """A half that is neither won nor carried goes to the other, and a board with two such to the other boards."""
    boards = []
    for groups in won:
        halves = zip(rules.weights, groups, rules.carries, strict=True)
        if standing := [(weight, group) for weight, group, carries in halves if group or carries]:
            whole = sum(weight for weight, _ in standing)
            boards.append([Slice(Fraction(weight, whole), group) for weight, group in standing if group])
    return [[Slice(portion / len(boards), group) for portion, group in slices] for slices in boards if slices]


def halves(rules, claimed, names):
    """The winners of each of some equal parts of a pot among `names`. A part that is carried has none."""
    slices = [each for board in split(rules, claimed, names) for each in board]
    parts = lcm(*(each.portion.denominator for each in slices))
    paid = [each.winners for each in slices for _ in range(int(each.portion * parts))]
    return paid + [[]] * (parts - len(paid)) if paid else []


def shares(groups):
    found = Counter()
    for group in groups:
        for name in group:
            found[name] += Fraction(1, len(groups)) / len(group)
    return dict(found)


def dealt_out(boards, chips):
    """The chips that are paid, divided between the boards, then between each one's halves, and then one at a time."""
    everyone = [each for slices in boards for each in slices]
    paid = sum(each.portion for each in everyone)
    if all(each.winners == everyone[0].winners for each in everyone):
        boards = [[Slice(paid, everyone[0].winners)]]
    won = Counter()
    for slices, on_board in divided(floor(chips * paid), boards, lambda slices: sum(each.portion for each in slices)):
        for (_, winners), count in divided(on_board, slices, lambda each: each.portion):
            won.update(winners[nth % len(winners)] for nth in range(count))
    return won


def divided(chips, takers, portion_of):
    """Each taker with its chips. What is due is rounded up for the first takers while odd chips last, and then down."""
    due = [chips * portion_of(taker) / sum(map(portion_of, takers)) for taker in takers]
    odd = chips - sum(map(floor, due))
    for taker, exactly in zip(takers, due, strict=True):
        gets_one = odd > 0 and exactly != floor(exactly)
        odd -= gets_one
        yield taker, floor(exactly) + gets_one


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

    left_over, main = len(chips), shares(halves(rules, claimed, chips[0] if chips else live))
    if not main:
        return payouts, left_over, main
    for _, run in groupby(chips, key=lambda names: names if rules.casino else shares(halves(rules, claimed, names))):
        run = list(run)
        share = shares(halves(rules, claimed, run[0]))
        if odd_chip == "carry" or not share:
            won = Counter({name: floor(len(run) * part) for name, part in share.items()})
        else:
            won = dealt_out(split(rules, claimed, run[0]), len(run))
        for name, count in won.items():
            payouts[name] += count
            left_over -= count
    return payouts, left_over, main
