"""Exact equity against published values, a brute-force showdown, and plain enumeration in NumPy."""

import json
import random
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rankhands as rh
from rankhands._hands import kernel
from tests import reference
from tests.equity.spots import LateStreet
from tests.showdown import brute
from tests.showdown.deals import random_modifiers


@pytest.fixture(params=rh.kernels())
def each_kernel(request):
    with kernel.using(request.param):
        yield


def ids(text):
    return [reference.TEXTS.index(card) for card in text.split()]


@pytest.mark.usefixtures("each_kernel")
@pytest.mark.parametrize(
    ("players", "wins", "ties"),
    [(["AcAs", "KhKd"], [1388072, 317694], 6538), (["AdAh", "AcAs"], [37210, 37210], 1637884)],
)
def test_published_preflop_counts(players, wins, ties):
    odds = rh.equity(players)
    assert (odds.exact, odds.deals, odds.wins, odds.ties) == (True, 1712304, wins, [ties, ties])
    assert (odds.stderr, odds.seed) == ([0, 0], None)


def test_published_values():
    assert round(rh.equity(["AA", "QQ:0.01,22"]).equity[0], 4) == 0.8221
    assert round(rh.equity(["QhQs", "TT+"]).equity[0], 6) == 0.500125
    assert round(rh.equity(["AsAh", "random"], exact=True).equity[0], 5) == 0.85204
    omaha = rh.equity(["5dQsQc7d", "KdKhAdKs"], "omaha", "2d5cQhJs")
    assert (omaha.wins, omaha.deals) == ([35, 5], 40)


def test_public_reports(cases):
    reports = [json.loads(line) for line in (cases / "reports.jsonl").read_text().splitlines()]
    reports = [report for report in reports if report["kind"] == "equity"]
    assert len(reports) == 4
    for report in reports:
        odds = rh.equity(report["players"], report["game"], report["board"])
        assert [round(share, 6) for share in odds.equity] == report["equity"]


@pytest.mark.parametrize("name", brute.GAMES)
def test_late_streets_of_every_game(name):
    rng = random.Random(name)
    for turn in range(3 if name.startswith("omaha") else 8):
        street = LateStreet(rng, name, random_modifiers(rng, name) if turn else (), hidden=2, spare=2)
        expected = street.brute_force()
        for each in rh.kernels():
            with kernel.using(each):
                odds = street.equity(exact=True)
            assert [odds.equity, odds.win_rate, odds.tie_rate] == expected, (street.deal, each)


def shares_by_numpy(hands, boards, ranking="high", wild=None, omaha=False):
    """Each hand's share of each board's pot, and its scores."""

    def best(hand):
        owns = np.uint8(list(combinations(hand, 2)) if omaha else [hand])
        shared = boards[:, list(combinations(range(5), 3)) if omaha else [range(5)]]
        masks = rh.to_masks(owns)[:, None] | rh.to_masks(shared.reshape(-1, shared.shape[2]))
        return rh.score_many(masks.ravel(), ranking, wild).reshape(len(owns), len(boards), -1).max(axis=(0, 2))

    table = np.array([best(hand) for hand in hands])
    won = table == table.max(axis=0)
    return won / won.sum(axis=0), table


def categories_by_numpy(scores, ranking):
    counts = np.bincount(rh.categories(scores, ranking))
    return {str(rh.Category(kind)): count / len(scores) for kind, count in enumerate(counts) if count}


def seen_categories(odds):
    return {name: share for name, share in odds.categories[0].items() if share}


def all_boards(deck, known=()):
    return np.array([[*known, *rest] for rest in combinations(deck, 5 - len(known))], np.uint8)


@pytest.mark.usefixtures("each_kernel")
@pytest.mark.parametrize("ranking", [name for name in reference.RANKINGS if name != "eight-or-better"])
@pytest.mark.parametrize("omaha", [False, True])
def test_classes_of_boards_count_as_the_boards_do(ranking, omaha):
    """Small decks of close ranks, some with twin suits, and boards with none or one card known."""
    rng = random.Random(f"{ranking} {omaha}")
    for turn in range(6):
        whole = reference.deck(ranking, 0)
        ranks = rng.sample(sorted({card // 4 for card in whole}), 6) if turn % 2 else [12, *range(4, 9)]
        deck = [card for card in whole if card // 4 in ranks]
        rng.shuffle(deck)
        hands = [[deck.pop() for _ in range(4 if omaha else 2)] for _ in range(2)]
        known = [deck.pop() for _ in range(turn % 3 == 2)]
        deck = deck[turn // 3 :]
        dead = set(whole) - {*deck, *known, *hands[0], *hands[1]}
        odds = rh.equity(hands, "omaha" if omaha else "holdem", known, list(dead), exact=True, ranking=ranking)
        shares, scores = shares_by_numpy(hands, all_boards(deck, known), ranking, omaha=omaha)
        assert (odds.deals, odds.wins) == (shares.shape[1], (shares == 1).sum(axis=1).tolist())
        assert seen_categories(odds) == categories_by_numpy(scores[0], ranking)


@pytest.mark.parametrize("ranking", [name for name in reference.RANKINGS if name not in reference.BADUGIS])
@pytest.mark.parametrize("wilds", [0, 2, 6])
def test_direct_omaha_scores_are_the_best_of_every_choice(ranking, wilds):
    """Few ranks or suits, and hands that are much alike, so that the last kicker decides many pots."""
    rng = random.Random(f"{ranking} {wilds}")
    whole = reference.deck(ranking, 0)
    for turn in range(30):
        game, size = rng.choice([("omaha", 4), ("omaha-6", 6)])
        ranks = rng.sample(sorted({card // 4 for card in whole}), rng.choice([6, 7, 9]))
        pool = [card for card in whole if (card // 4 in ranks if turn % 3 else card % 4 < 2 or card > 39)]
        deck = rng.sample(pool, 2 * size + 9)
        wild = ",".join(reference.TEXTS[card] for card in rng.sample(deck, wilds)) or "none"
        if turn % 2:
            deck[: 2 * size] = sorted(deck[: 2 * size])
        hands, rest = [deck[: 2 * size : 2], deck[1 : 2 * size : 2]], deck[2 * size :]
        shares, scores = shares_by_numpy(hands, all_boards(rest), ranking, wild, omaha=True)
        for each in rh.kernels():
            with kernel.using(each):
                odds = rh.equity(hands, game, dead=list(set(whole) - set(deck)), ranking=ranking, wild=wild)
            assert odds.wins == (shares == 1).sum(axis=1).tolist(), (deck, wild)
            assert seen_categories(odds) == categories_by_numpy(scores[0], ranking), (deck, wild)


@pytest.mark.parametrize("wild", [None, "deuces", "red", "one-eyed-jacks", "hearts,Ac"])
@pytest.mark.parametrize("board", ["Kc 7d 2h", "Jc Jd Jh Js", "9s 8s 7s"])
def test_weighted_ranges_with_and_without_twin_suits(wild, board):
    ranges = ["AA:0.25,AKs,AhQd:3", "KK+,T9s:0.5"]
    total, weight, deals = np.zeros(2), 0, 0
    for (first, a), (second, b) in product(*(rh.combos(text).items() for text in ranges)):
        hands = [ids(f"{text[:2]} {text[2:]}") for text in (first, second)]
        rest = set(range(52)) - {*hands[0], *hands[1], *ids(board)}
        if len(rest) == 48 - len(ids(board)):
            shares, _ = shares_by_numpy(hands, all_boards(sorted(rest), ids(board)), wild=wild)
            total, weight = total + a * b * shares.sum(axis=1), weight + a * b * shares.shape[1]
            deals += shares.shape[1]
    odds = rh.equity(ranges, board=board, **({"wild": wild} if wild else {}))
    assert (odds.exact, odds.deals) == (True, deals)
    assert odds.equity == pytest.approx(total / weight, abs=1e-12)


def test_every_five_card_hand_is_met_once_under_full_symmetry():
    odds = rh.equity(["", ""], "cowboy", deal="dd |")
    assert odds.deals == 1326 * 1225
    assert odds.categories[0]["pair"] == 78 / 1326
    board = rh.equity(["", ""], "cowboy", deal="d | bbbb |", exact=True)
    counts = [round(share * 2598960) for share in board.categories[0].values()]
    assert counts == [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40, 0]


def test_a_tied_rollercoaster_round_pays_nobody():
    odds = rh.equity(["Ks", "??"], "rollercoaster", cards=1)
    assert (odds.wins, odds.ties, odds.deals) == ([44, 4], [0, 0], 51)


def test_the_lowest_down_card_can_win_half():
    players = ["(As Kd Kh) Ks Qd 9c 8c", "(2s 3h ??) 9d Jd 5c 4c"]
    odds = rh.equity(players, "chicago", split="low-card")
    cards = [card for card in reference.TEXTS[:52] if card not in " ".join(players)]
    ends = [
        rh.showdown(rh.game("chicago", split="low-card"), {"a": players[0], "b": players[1].replace("??", card)})
        for card in cards
    ]
    assert odds.equity[0] == float(sum(end.shares["a"] for end in ends) / len(ends))


def test_scoops_are_wins_of_a_pot_that_was_split():
    # On Kd Kc 5h 4c, Ah 2h Ks Kh has the high, and a low when a 3, 6, 7 or 8 comes: 16 cards.
    odds = rh.equity(["Ah 2h Ks Kh", "Qs Qd Js Jd"], "omaha-hi-lo", "Kd Kc 5h 4c")
    assert (odds.wins, odds.scoops, odds.deals) == ([40, 0], [16, 0], 40)
    assert odds.low_categories[0] == {"no low": 24 / 40, "high card": 16 / 40}


def test_eight_in_stud_share_their_last_card():
    odds = rh.equity(["random"] * 8, "seven-card-stud", samples=1000, seed=1)
    assert "shared card" in odds.notes[0]
    assert sum(odds.equity) == pytest.approx(1)


def test_outs():
    flush_draw, trips = rh.equity(["AhKh", "QsQd"], board="Qh 7h 2c 3d").outs
    assert flush_draw == ["Jh", "Th", "9h", "8h", "6h", "5h", "4h"]
    assert len(trips) == 37
    assert rh.equity(["AhKh", "QQ"], board="Qh 7h 2c 3d").outs[0] == flush_draw
    assert rh.equity(["AhKh", "QsQd"], board="Qh 7h 2c").outs is None
    stud = rh.equity(["2c 3c 4c 9d Td Kh", "As Ad 7h 8h Jc Qs 2d"], "seven-card-stud")
    assert stud.outs[0] == [] and len(stud.outs[1]) == 39


@settings(max_examples=40)
@given(st.permutations(range(52)), st.permutations(range(3)), st.sampled_from(["holdem", "holdem+hi-lo+harem"]))
def test_shares_add_up_and_follow_their_seats(deck, order, game):
    hands = [deck[0:2], deck[2:4], deck[4:6]]
    odds, moved = (rh.equity(seats, game, deck[6:9]) for seats in (hands, [hands[seat] for seat in order]))
    assert sum(odds.equity) == pytest.approx(1)
    assert moved.equity == [odds.equity[seat] for seat in order]
