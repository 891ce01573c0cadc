"""The tile judge in C against its twin in Python: scores, winners and shares, on every kernel."""

import random
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

import rankhands as rh
from rankhands import _rows
from rankhands._arrays.piles import Piles
from rankhands._base.ids import JOKERS, ids_of, mask_of, rank_mask
from rankhands._base.parallel import Runner
from rankhands._cards import read_cards
from rankhands._equity.enumeration import Enumeration
from rankhands._equity.shortcuts import Twins, deals_board_by_ranks, twin_suits
from rankhands._equity.spot import Place, Spot
from rankhands._hands import RANKINGS, kernel
from rankhands._rules import (
    Bug,
    CardRanking,
    Contest,
    Declared,
    FixedWilds,
    FollowedWilds,
    Holding,
    Inversion,
    LowestCardWilds,
    Pick,
    SharedCardWilds,
    SpoiledWilds,
    Tableau,
    TieStays,
    Trump,
    Zone,
    rules_of,
    shape_at,
)
from rankhands._rules.modifiers import MODIFIERS
from rankhands._rules.zones import BOARD, DOWN, OWN, OWN_DOWN, OWN_UP, RIVALS_UP, SHARED, UP, Source
from rankhands._showdown.encoded import DECLARATIONS, encode
from rankhands._showdown.position import followed
from rankhands._showdown.strength import Judge
from rankhands._showdown.winners import divide, shares_of
from tests.arrays.home_deals import home_games

HOLDEM = rules_of(rh.game("holdem"))
SECOND = Source("table", "second")
HIGH, LOW, EIGHT = RANKINGS["high"], RANKINGS["house-low"], RANKINGS["eight-or-better"]
SPADES, QUEENS = 0x1FFF << 48, rank_mask(10)
ANY = ((Pick((*OWN, SHARED)),),)
HAREM = SpoiledWilds(rank_mask(9) | rank_mask(11), QUEENS, (*OWN, SHARED), "", "", "")


def ids(text):
    return read_cards(text).ids


def omaha(board=SHARED):
    return ((Pick(OWN, 2), Pick((board,), 3)),)


def built(*contests, jokers=False, **blocks):
    """Rules with down cards, up cards and two boards."""
    zones = (DOWN, UP, BOARD, Zone("second", "table", "everybody"))
    jokers = mask_of([52]) if Bug() in blocks.get("wilds", ()) else JOKERS * jokers
    return replace(HOLDEM, deck=HOLDEM.deck | jokers, zones=zones, contests=contests, **blocks)


def deal(rng, rules, seats, sizes, ragged):
    """`sizes` are the down cards, the up cards, and each board's. Half of the decks have near ranks or one suit on top,
    which brings ties, straights and flushes."""
    bias, middle = rng.choice([0, 0, 1, 2]), rng.choice([0, 1, 2, 5, 10])

    def depth(card):
        if card >= 52 or not bias:
            return rng.random()
        distance = min((card // 4 - middle) % 13, (middle - card // 4) % 13) / 6
        return rng.random() * 0.7 + (distance if bias == 1 else distance / 2 + (card % 4 > 0) / 2)

    down, up, *boards = sizes
    deck = sorted(ids_of(rules.deck), key=depth)[: seats * (down + up) + sum(boards)]
    rng.shuffle(deck)

    def take(count):
        return [deck.pop() for _ in range(rng.randint(0, count) if ragged and rng.random() < 0.2 else count)]

    holdings = [Holding(take(down), take(up)) for _ in range(seats)]
    for seat in range(seats):
        if ragged and rng.random() < 0.15:
            holdings[seat] = Holding((), ())
    return holdings, {name: take(size) for name, size in zip(rules.boards, boards, strict=True)}


def by_twin(rules, holdings, boards, declared):
    seats, parts = range(len(holdings)), len(rules.contests)
    live = tuple(seat for seat in seats if any(holdings[seat]))
    strengths = Judge(rules, Tableau(holdings, boards, followed(rules, holdings, boards)), live).strengths(declared)
    cuts = divide(rules, live, strengths) if live else ()
    shares, winners = shares_of(cuts), [0] * parts
    for cut in cuts:
        winners[cut.part] = sum(1 << seat for seat in cut.seats) if cut.portion else 0
    scores = [list(strengths[seat].scores) if seat in live else [0] * parts for seat in seats]
    # Where a part can carry, the tile gives a trump or an inversion as several cuts.
    is_whole = rules.awards and any(contest.unclaimed == "carry" for contest in rules.contests)
    return scores, [float(shares.get(seat, 0)) for seat in seats], winners if len(live) > 1 and not is_whole else None


def piles_of(rules, deals, declared):
    masks, turns = [], []
    for holdings, boards in deals:
        tableau = Tableau(holdings, boards)
        held = [mask_of(cards) for holding in holdings for cards in holding]
        masks.append([*held, *(tableau.mask(0, (pile,)) for pile in rules.piles)])
        order = [mask_of([card]) for card in rules.sizes.face_up_order(holdings, boards)]
        turns.append(order + [0] * (54 - len(order)))
    codes = [[DECLARATIONS.get(words.get(seat), 0) for words in declared] for seat in range(len(deals[0][0]))]
    return Piles(
        np.array(masks, np.uint64).T.copy(),
        None,
        len(codes),
        2,
        face_up=np.array(turns, np.uint64).T.copy() if rules.has(FollowedWilds) else None,
        declared=np.array(codes, np.uint8) if rules.has(Declared) else None,
    )


def assert_judged_alike(rules, seats, sizes, rows, ragged=False, seed=0):
    rng = random.Random(seed)
    deals = [deal(rng, rules, seats, sizes, ragged) for _ in range(rows)]
    declared = [
        {seat: rng.choice(list(DECLARATIONS)) for seat in range(seats)} if rng.random() < 0.9 else {} for _ in deals
    ]
    expected = [by_twin(rules, *each, words) for each, words in zip(deals, declared, strict=True)]
    piles, parts = piles_of(rules, deals, declared), len(rules.contests)
    for name in rh.kernels():
        with kernel.using(name):
            judge = piles.judge(rules)
        scores, alone = np.empty((rows, seats, parts), np.uint32), np.empty(rows, np.uint32)
        shares, winners = np.empty((rows, seats)), np.empty((rows, parts), np.uint64)
        judge.decide(piles, scores, shares, winners)
        for row, twin in enumerate(expected):
            tile = scores[row].tolist(), shares[row].tolist(), twin[2] and winners[row].tolist()
            assert tile == twin, (name, deals[row])
        judge.score(piles, alone)
        assert alone.tolist() == scores[:, 0, 0].tolist()


@pytest.mark.parametrize("name", list(rh.games()))
def test_every_game_with_every_modifier(name):
    for modifiers in ["", *(f"+{modifier}" for modifier in MODIFIERS), "+hi-lo+harem+mutany"]:
        try:
            game = rh.game(name + modifiers)
        except rh.PokerError:
            continue
        assert_game_judged_alike(game, rows=12, seed=modifiers)


@pytest.mark.parametrize("name", home_games())
def test_the_home_games_at_length(name):
    assert_game_judged_alike(home_games()[name], rows=50, seed=name)


def assert_game_judged_alike(game, rows, seed):
    rules, (down, up, board) = rules_of(game), shape_at(game, 3)
    sizes = (down + min(2, rules.sizes.most_extra), up, *[board] * len(rules.boards))
    assert_judged_alike(rules, 3, sizes, rows, seed=seed)
    assert_judged_alike(rules, 3, sizes, rows, ragged=True, seed=seed)


WILDS = {
    "natural": {},
    "sevens": {"wilds": (FixedWilds(rank_mask(5), ""),)},
    "harem and jokers": {"wilds": (HAREM,), "jokers": True},
    "the bug": {"wilds": (Bug(),)},
    "the bug, sevens and aces": {"wilds": (FixedWilds(rank_mask(5) | rank_mask(12), ""), Bug())},
    "the bug, spades and harem": {"wilds": (FixedWilds(SPADES, ""), Bug(), HAREM)},
}


@pytest.mark.parametrize("wilds", WILDS)
@pytest.mark.parametrize("ranking", [name for name, ranking in RANKINGS.items() if ranking.wilds])
def test_two_and_three_in_each_ranking(ranking, wilds):
    rules = built(Contest("", RANKINGS[ranking], omaha()), **WILDS[wilds])
    if ranking.startswith("short-deck"):
        rules = replace(rules, deck=rules.deck & ~sum(map(rank_mask, range(4))))
    assert_judged_alike(rules, 2, (4, 0, 5, 0), rows=300)
    assert_judged_alike(rules, 2, (2, 1, 4, 0), rows=300, ragged=True)
    assert_judged_alike(rules, 1, (9, 0, 5, 0), rows=40)


@pytest.mark.parametrize("wilds", WILDS)
@pytest.mark.parametrize("ranking", ["high", "house-low", "ace-to-five", "ace-to-six", "deuce-to-seven"])
def test_the_closed_forms_agree_with_trying_every_choice(ranking, wilds, rows=20_000):
    """A third pick, of no cards, keeps the second contest from the closed forms."""
    tried = ((*omaha()[0], Pick((SECOND,), 0)),)
    rules = built(Contest("", RANKINGS[ranking], omaha()), Contest("", RANKINGS[ranking], tried), **WILDS[wilds])
    bits = np.array([mask_of([card]) for card in ids_of(rules.deck)], np.uint64)
    cards = bits[np.random.default_rng(0).random((rows, len(bits))).argsort()]
    masks = np.zeros((4, rows), np.uint64)
    masks[0], masks[2] = cards[:, :5].sum(axis=1), cards[:, 5:10].sum(axis=1)
    scores = np.empty((rows, 1, 2), np.uint32)
    piles = Piles(masks, None, 1, 2)
    _rows.TileJudge(0, encode(rules), 1, False).decide(piles, scores, None, None)
    np.testing.assert_array_equal(scores[:, 0, 0], scores[:, 0, 1])


@pytest.mark.parametrize("wilds", WILDS)
@pytest.mark.parametrize("ranking", [name for name, ranking in RANKINGS.items() if ranking.low and ranking.wilds])
def test_a_low_is_as_long_as_the_shortest_live_hand(ranking, wilds):
    rules = built(Contest("", HIGH, ANY), Contest("", RANKINGS[ranking], ANY), **WILDS[wilds])
    assert_judged_alike(rules, 3, (2, 3, 1, 0), rows=200, ragged=True)
    assert_judged_alike(rules, 3, (2, 1, 0, 0), rows=50)


def double_board():
    return [
        Contest("", ranking, omaha(board), qualifier=ranking.low, group=group)
        for group, board in ((7, SHARED), (3, SECOND))
        for ranking in (HIGH, EIGHT)
    ]


PAIR_OF_NINES = rh.score("9c 9d 4h 3s 2c")
UNEVEN = (
    Contest("", HIGH, ((Pick(OWN),),), qualifier=PAIR_OF_NINES, weight=3),
    Contest("", EIGHT, ANY, weight=2),
    Contest("", CardRanking(SPADES, (5, 1, 13, 2, 8, 8, 3, 12, 4, 7, 11, 6, 9)), ((Pick((OWN_DOWN,)),),), 6, 2, 1),
)
THREE_QUEENS = Trump(QUEENS, 3, Contest("", HIGH, ANY), "")
TWO_SPADES_UP = Trump(SPADES, 2, Contest("", LOW, ((Pick((OWN_UP, SECOND)),),)), "")
CARRIED = (replace(UNEVEN[0], unclaimed="carry"), UNEVEN[1], replace(UNEVEN[2], unclaimed="carry"))
DEALT_AGAIN = (replace(UNEVEN[0], unclaimed="deal-again", needs_card=SPADES), *UNEVEN[1:])
BOTH_BOARDS = Declared(((0, 1), (2, 3)))
BUILT = {
    "parts that carry": built(*CARRIED),
    "every part carries": built(CARRIED[0], CARRIED[2]),
    "a trump where parts carry": built(*CARRIED, awards=(TWO_SPADES_UP,)),
    "an inversion where parts carry": built(*CARRIED, awards=(Inversion("", ""),)),
    "a pot that stays": built(*DEALT_AGAIN, awards=(TWO_SPADES_UP, Inversion("", ""))),
    "a card that is needed": built(replace(UNEVEN[0], needs_card=SPADES), UNEVEN[2]),
    "declarations on two boards": built(*double_board(), awards=(BOTH_BOARDS, THREE_QUEENS)),
    "declarations, qualifiers and a card": built(
        replace(UNEVEN[0], needs_card=SPADES), Contest("", LOW, ANY), awards=(Declared(((0, 1),)),), jokers=True
    ),
    "every wild that changes": built(
        Contest("", HIGH, ANY),
        Contest("", LOW, omaha()),
        wilds=(
            SharedCardWilds((SHARED._replace(places=(1,)),), "", ""),
            LowestCardWilds((OWN_DOWN,), "", ""),
            LowestCardWilds(OWN, "", ""),
            HAREM,
        ),
        jokers=True,
    ),
    "badugi, aces high": built(Contest("", RANKINGS["badugi-aces-high"], omaha())),
    "double-board hi-lo": built(*double_board()),
    "double-board hi-lo, harem": built(*double_board(), wilds=(HAREM,), jokers=True, awards=(THREE_QUEENS,)),
    "weights, groups and qualifiers": built(*UNEVEN),
    "either line": built(
        Contest("", HIGH, (*ANY, (Pick((*OWN, SECOND)),))), Contest("", LOW, (*omaha(), *omaha(SECOND)))
    ),
    "at most two": built(Contest("", HIGH, ((Pick(OWN, 2), Pick((SHARED,))),)), jokers=True),
    "at most two, low": built(Contest("", LOW, ((Pick((SHARED,)), Pick(OWN, 2)),)), wilds=(HAREM,), jokers=True),
    "three own": built(Contest("", LOW, ((Pick(OWN, 3), Pick((SHARED,), 2)),)), wilds=(HAREM,)),
    "three picks": built(Contest("", HIGH, ((Pick((OWN_DOWN,), 1), Pick((OWN_UP,), 1), Pick((SECOND,), 3)),))),
    "four cards": built(Contest("", LOW, ((Pick(OWN, 2), Pick((SHARED,), 2)),)), wilds=(HAREM,), jokers=True),
    "three of a long board": built(Contest("", HIGH, ((Pick((OWN_DOWN,), 2), Pick((SHARED, OWN_UP), 3)),))),
    "badugi": built(Contest("", RANKINGS["badugi"], omaha()), Contest("", RANKINGS["badugi"], ((Pick(OWN),),))),
    "rivals": built(
        Contest("", HIGH, ((Pick((Source("rivals", "down"), OWN_UP)),),)),
        Contest("", LOW, ((Pick((OWN_DOWN,), 1), Pick((RIVALS_UP,))),)),
        wilds=(replace(HAREM, sources=(RIVALS_UP,)), FixedWilds(rank_mask(3), "")),
        jokers=True,
    ),
    "a trump of its own": built(*UNEVEN, awards=(TWO_SPADES_UP,)),
    "inversion": built(*UNEVEN, awards=(TWO_SPADES_UP, Inversion("", ""))),
    "a tie stays": built(*UNEVEN, awards=(TieStays(),)),
    "a trump after a tie": built(*UNEVEN, awards=(TieStays(), TWO_SPADES_UP)),
    "a tie after an inversion": built(*UNEVEN, awards=(TieStays(), Inversion("", ""), TieStays())),
}


@pytest.mark.parametrize("name", BUILT)
def test_rules_that_no_game_has(name):
    assert_judged_alike(BUILT[name], 3, (2, 2, 5, 4), rows=100)
    assert_judged_alike(BUILT[name], 4, (2, 2, 5, 4), rows=100, ragged=True)


def test_the_most_seats():
    rules = built(Contest("", HIGH, ((Pick((RIVALS_UP,)),),)), Contest("", LOW, ANY), jokers=True)
    assert_judged_alike(rules, 54, (0, 1, 0, 0), rows=4)


@dataclass(frozen=True)
class SpotOfRules(Spot):
    """A spot in rules that no game compiles to."""

    given: object = None

    @property
    def rules(self):
        return self.given


def spot_of(rules, known, unknown, deck=None):
    places = tuple(Place(mask_of(cards), count) for cards, count in zip(known, unknown, strict=True))
    names = ("seat",) * ((len(known) - len(rules.piles if rules.has(SharedCardWilds) else rules.boards)) // 2)
    left = (rules.deck if deck is None else deck) & ~sum(place.known for place in places)
    return SpotOfRules(rh.game("holdem"), names, places, left, given=rules)


def exact_by_twin(rules, holdings, boards, deck, coming):
    """Each seat's share in each way to add `coming` cards to the last board."""
    seats = tuple(range(len(holdings)))
    for cards in combinations(ids_of(deck), coming):
        tableau = Tableau(holdings, {**boards, "second": [*boards["second"], *cards]})
        shares = shares_of(divide(rules, seats, Judge(rules, tableau, seats).strengths()))
        yield [shares.get(seat, Fraction(0)) for seat in seats]


def assert_counted_alike(rules, holdings, boards, deck, coming):
    shared = [ids_of(Tableau([], boards).mask(0, (pile,))) for pile in rules.piles]
    known = [*(cards for holding in holdings for cards in holding), *shared]
    spot = spot_of(rules, known, [0] * (len(known) - 1) + [coming], deck)
    by_seat = list(zip(*exact_by_twin(rules, holdings, boards, spot.deck, coming), strict=True))
    for name in rh.kernels():
        with kernel.using(name):
            tally = Enumeration(spot).run(Runner(1))
        for seat, shares in enumerate(by_seat):
            assert tally.mean(seat) == sum(shares) / len(shares)
            assert tally.mean(seat, 2) == sum(share**2 for share in shares) / len(shares)
            assert tally.takings(tally.counted[seat])[:2] == (shares.count(1), sum(0 < share < 1 for share in shares))
    return spot


@pytest.mark.parametrize("name", BUILT)
def test_equity_is_exact_in_rules_that_no_game_has(name):
    holdings, boards = deal(random.Random(name), BUILT[name], 3, (2, 2, 4, 3), ragged=False)
    assert_counted_alike(BUILT[name], holdings, boards, None, coming=1)


def test_equity_in_sixteen_contests():
    """Each rank in turn is the best card, so there are more outcomes than are looked for by the tile."""
    contests = [
        Contest(
            "", CardRanking(rank_mask(n % 13), (1,) * 13), ((Pick((*OWN, SECOND)),),), weight=1 + n % 3, group=n % 4
        )
        for n in range(16)
    ]
    holdings = [Holding([0, 5], []), Holding([1, 9], []), Holding([14], [19])]
    assert_counted_alike(built(*contests), holdings, {"board": [], "second": []}, None, coming=2)


@pytest.mark.parametrize("recipe", [(Pick((*OWN, SECOND)),), (Pick(OWN, 2), Pick((SECOND,))), omaha(SECOND)[0]])
def test_the_shortcuts_change_no_count(recipe):
    rules = built(Contest("", HIGH, (recipe,)), Contest("", LOW, (recipe,), weight=2), Contest("", HIGH, ANY))
    holdings = [Holding(ids("Ac 2c"), ids("9d")), Holding(ids("3c 4d"), ids("9c"))]
    deck = mask_of(ids("5c 6c 8c 5d 5h 5s 6h 6s 7h 7s 2h 2s"))
    spot = assert_counted_alike(rules, holdings, {"board": ids("Kd Qd"), "second": []}, deck, coming=4)
    assert deals_board_by_ranks(spot)
    assert twin_suits(spot).swaps == 2


@dataclass(frozen=True)
class Novelty:
    """A block that nothing has been taught."""


@pytest.mark.parametrize(
    "rules",
    [
        built(*UNEVEN, wilds=(Novelty(),)),
        built(*UNEVEN, awards=(Novelty(),)),
        built(Contest("", Novelty(), ANY)),
    ],
)
def test_an_unknown_block_is_refused_and_gets_no_shortcut(rules):
    with pytest.raises(NotImplementedError, match="Novelty"):
        encode(rules)
    spot = spot_of(rules, [[]] * 6, [2, 0, 2, 0, 0, 5])
    assert twin_suits(spot) == Twins()
    assert not deals_board_by_ranks(spot)


def test_a_zone_that_the_table_lacks_is_refused():
    with pytest.raises(NotImplementedError, match="Source"):
        encode(replace(HOLDEM, contests=(Contest("", HIGH, omaha(SECOND)),)))


def test_too_many_contests_are_refused():
    with pytest.raises(ValueError, match="1 to 16 contests, not 17"):
        _rows.TileJudge(0, encode(built(*[UNEVEN[0]] * 17)), 2, False)
