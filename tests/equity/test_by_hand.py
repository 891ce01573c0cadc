"""`equity_by_hand` and the sweep: against brute force with phevaluator and the reference, and against `equity`."""

import pickle
import random
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations
from math import comb

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from phevaluator import evaluate_cards, evaluate_omaha_cards

import rankhands as rh
from rankhands import _sweep
from rankhands._base.ids import FULL_DECK
from rankhands._base.parallel import Runner
from rankhands._equity.by_hand import swept
from rankhands._equity.enumeration import Enumeration
from rankhands._equity.odds import odds_from
from rankhands._equity.players import read_spot
from rankhands._equity.sweep import can_sweep
from rankhands._equity.swept_enumeration import SweptEnumeration
from rankhands._hands import kernel
from tests import reference
from tests.conformance.positions import random_options, random_positions


def close_to(values):
    return pytest.approx(values, abs=1e-11)


def ids(text):
    return tuple(rh.to_ids([text])[0].tolist()) if text else ()


def share_of(ours, theirs):
    """Each has a score for each part of the pot. A later part that neither claims is left out."""
    parts = [(a, b) for number, (a, b) in enumerate(zip(ours, theirs, strict=True)) if a or b or not number]
    return sum(1 if a > b else 0.5 if a == b else 0 for a, b in parts) / len(parts)


def brute_force(scores, hands, rivals, game, board, dead="", bins=8, deck=range(52)):
    """Every pair of hands on every runout. `scores(hand, board)` has a score for each part of the pot."""
    ours, theirs = ({text: (ids(text), w) for text, w in rh.combos(each, game).items()} for each in (hands, rivals))
    board, gone = ids(board), {*ids(board), *ids(dead)}
    sums, histograms = defaultdict(lambda: np.zeros(2)), defaultdict(lambda: np.zeros(bins))
    for runout in combinations([card for card in deck if card not in gone], 5 - len(board)):
        free = {text: cards for text, (cards, _) in (ours | theirs).items() if not {*cards} & {*gone, *runout}}
        scored = {text: scores(cards, board + runout) for text, cards in free.items()}
        for text in ours.keys() & free.keys():
            met = [(rival, w) for rival, (cards, w) in theirs.items() if rival in free and not {*cards} & {*free[text]}]
            if met:
                here = np.sum([(w * share_of(scored[text], scored[rival]), w) for rival, w in met], axis=0)
                histograms[text][min(bins - 1, int(here[0] * bins / here[1] + 1e-9))] += 1
                sums[text] += here
                for key in (None, *runout):
                    sums[key] += ours[text][1] * here
    equity = {key: won / met for key, (won, met) in sums.items()}
    listed = [text for text in ours if text in equity]
    return {
        "hands": listed,
        "weights": [ours[text][1] for text in listed],
        "equity": [equity[text] for text in listed],
        "overall": equity[None],
        "by_next_card": {reference.TEXTS[card]: equity[card] for card in deck if card in equity},
        "histograms": np.array([histograms[text] / histograms[text].sum() for text in listed]),
    }


def check(study, expected):
    assert (study.hands, study.exact, study.seed, study.stderr.any()) == (expected["hands"], True, None, False)
    for name in ("weights", "equity", "overall", "by_next_card"):
        assert getattr(study, name) == close_to(expected[name]), name
    assert study.histograms(expected["histograms"].shape[1]) == close_to(expected["histograms"])


def holdem(hand, board):
    return (8000 - evaluate_cards(*hand, *board),)


def cards_below(rank):
    return " ".join(reference.TEXTS[card] for card in range(4 * rank))


@pytest.mark.parametrize(
    ("hands", "rivals", "board", "dead", "bins"),
    [
        (
            "TT+,AKs:0.5,76s",
            "QQ+,AQs:0.25,76s,99",
            "Ks 9h 4h",
            cards_below(2) + " 5c 5d 5h 5s 8c 8d 8h 8s Jc Jd Jh Js",
            50,
        ),
        ("AA,KQs,T9s", "JJ+,KQs", "Qs 9s 8s", cards_below(5), 7),
        ("AsKs,AhAd,QQ:0.3333333333333333", "AA,AsQs:0.1234567890123456", "Qh Js Ts 2c", "", 10),
        ("AsAh,KK", "AsKs,AhKh", "2c 3d 4h 9s Jc", "", 8),
        ("AA,AKs", "KK,AQs", "", cards_below(9) + " Jc Jd", 8),
    ],
    ids=["flop", "three twin suits", "turn, fine weights", "river, a hand that blocks all", "before the flop"],
)
def test_the_sweep_against_phevaluator_on_every_kernel(hands, rivals, board, dead, bins):
    expected = brute_force(holdem, hands, rivals, "holdem", board, dead, bins)
    if not board:
        expected["by_next_card"] = {}
    for name in rh.kernels():
        with kernel.using(name):
            check(rh.equity_by_hand(hands, rivals, board=board, dead=dead), expected)


@pytest.mark.parametrize(
    ("game", "rankings", "wilds"),
    [
        ("holdem+deuces-wild", ["high"], range(4)),
        ("holdem+hi-lo", ["high", "house-low"], ()),
        (rh.game("holdem+hi-lo", low="eight-or-better", wild="3"), ["high", "eight-or-better"], range(4, 8)),
        (rh.game("holdem", ranking="ace-to-five"), ["ace-to-five"], ()),
        (rh.game("holdem", ranking="eight-or-better"), ["eight-or-better"], ()),
    ],
    ids=["wilds", "split", "split with a qualifier and wilds", "low", "a low that nobody may have"],
)
def test_wilds_lows_and_split_pots_against_the_reference_on_every_kernel(game, rankings, wilds):
    def scores(hand, board):
        return [reference.score([*hand, *board], ranking, wilds) for ranking in rankings]

    dead = " ".join(rank + suit for rank in "6789TJ" for suit in "cds")
    spot = "A2s,KK:0.5,54s,QhJh", "A2s:0.25,KQs,A3s,55", game, "Ks 8h 4h Qc", dead
    assert can_sweep(read_spot(rh.game(game), spot[:2], *spot[3:]))
    expected = brute_force(scores, *spot)
    for name in rh.kernels():
        with kernel.using(name):
            check(rh.equity_by_hand(*spot), expected)


def test_omaha_against_phevaluator_on_every_kernel():
    spot = "AsAhKK,JsTs9h8:0.5", "QQJhTh,AsKsQJc:0.5", "omaha", "Qs 9s 2h 3d"
    expected = brute_force(lambda hand, board: (8000 - evaluate_omaha_cards(*board, *hand),), *spot)
    for name in rh.kernels():
        with kernel.using(name):
            check(rh.equity_by_hand(*spot), expected)


def test_published_values_before_the_flop():
    study = rh.equity_by_hand("random")
    grid = study.grid()
    assert (len(study.hands), study.exact, study.overall, study.by_next_card) == (1326, True, 0.5, {})
    # Aces, ace-king suited and offsuit, seven-deuce offsuit and the worst hand, against any two cards.
    assert grid[[0, 0, 1, 12, 12], [0, 1, 0, 7, 11]].round(4).tolist() == [0.8520, 0.6704, 0.6532, 0.3458, 0.3230]


TWO_CARD_GAMES = [
    "short-deck",
    "holdem+red-wild",
    "holdem+hi-lo",
    "holdem+hi-lo+deuces-wild",
    rh.game("holdem", jokers=2),
    rh.game("holdem+hi-lo", bug=True),
    rh.game("holdem", little_ones=True),
    rh.game("holdem+hi-lo+deuces-wild", low_hole_wild=True),
    rh.game("holdem+hi-lo", low="eight-or-better", jokers=1),
    rh.game("holdem", ranking="deuce-to-seven"),
    rh.game("holdem", ranking="badugi"),
]
PLAYERS = ["random", "Ah", "AsKs", "TT+,AQs+:0.5,76s", "A6s+,KQ,88:0.123456789012345678", "AhKh,QQ:3"]


@pytest.mark.parametrize("game", TWO_CARD_GAMES)
@settings(max_examples=6, deadline=None, derandomize=True)
@given(players=st.permutations(PLAYERS), seed=st.integers(0, 10**6), shown=st.integers(4, 5))
def test_every_field_of_the_odds_is_as_if_each_deal_were_judged(game, players, seed, shown):
    board = rh.deal_many(1, shown, game, dead="Ah As Ks", seed=seed)[0].tolist()
    spot = read_spot(rh.game(game), players[:2], board, "")
    assert can_sweep(spot)
    judged, by_sweep = (odds_from(spot, plan(spot).run(Runner()), True, 0) for plan in (Enumeration, SweptEnumeration))
    assert (by_sweep.deals, by_sweep.wins, by_sweep.ties) == (judged.deals, judged.wins, judged.ties)
    assert by_sweep.scoops == judged.scoops
    for name in ("equity", "win_rate", "tie_rate", "scoop_rate"):
        assert getattr(by_sweep, name) == close_to(getattr(judged, name))
    for name in ("categories", "low_categories"):
        assert getattr(by_sweep, name) == (getattr(judged, name) and [*map(close_to, getattr(judged, name))])


def test_two_ranges_on_a_flop_are_exact_by_default():
    odds = rh.equity(["random", "random"], board="Ks 9h 4d")
    assert (odds.exact, odds.equity, odds.deals) == (True, [0.5, 0.5], comb(49, 2) * comb(47, 2) * comb(45, 2))


@pytest.mark.parametrize("name", rh.games())
def test_every_game_gives_each_hand_what_equity_gives_it(name):
    """The first seat's range is its hand and one other, and the board or a rival lacks a card."""
    rng = random.Random(name)
    options = random_options(rng, name) | {"jokers": 0}
    (position,) = random_positions(rng, name, options, 1, plain=True)
    if name.startswith("kenosha"):
        options["cards"] = position.rules.down + position.rules.up
    game, texts = rh.game(name, **options), [*position.texts.values(), position.board_text]
    (down, up), *others = position.hands.values()
    hidden = reference.TEXTS[(position.board or others[-1][0] or others[-1][1])[-1]]
    spare = next(text for text in reversed(reference.TEXTS[:52]) if text not in " ".join(texts))
    *rivals, board = (text.replace(hidden, "??") for text in texts[1:])
    ranged = [reference.TEXTS[card] for card in down or up]
    beside = reference.text(up) if down else ""

    def typed(hands):
        return f"({hands}) {beside}" if beside else hands

    hands = typed(f"{''.join(ranged)}:1,{''.join([spare, *ranged[1:]])}:0.5")
    study = rh.equity_by_hand(hands, rivals, game, board, exact=True)
    expected = [rh.equity([each, *rivals], game, board, exact=True) for each in (hands, *map(typed, study.hands))]
    assert (len(study.hands), [study.overall, *study.equity]) == (2, close_to([odds.equity[0] for odds in expected]))
    assert study.histograms(4).sum(axis=1) == close_to([1, 1])


@pytest.mark.parametrize(
    ("hands", "rivals", "game", "board"),
    [
        ("QQ,KJs", "QJs,KK", "holdem+harem", "Qh 9h 4d 2c"),
        ("QQ,KJs", "QJs,KK", "holdem+mutany", "Qh 9h 4d 2c"),
        ("AA,T8s:0.5", ["KK", "QJs,99"], "holdem", "Qh 9h 4d 2c"),
        ("(AA,KsQs) 7c 8c 9d 2h", "(Kh Kd 3s) 4c 5c 6d Jh", "chicago", ""),
    ],
)
def test_what_the_sweep_does_not_support_is_left_to_the_judge(hands, rivals, game, board):
    study, rivals = rh.equity_by_hand(hands, rivals, game, board), rivals if isinstance(rivals, list) else [rivals]
    assert not can_sweep(read_spot(rh.game(game), [hands, *rivals], board, ""))
    up = hands.partition(")")[2]
    alone = [rh.equity([f"({hand}){up}" if up else hand, *rivals], game, board).equity[0] for hand in study.hands]
    assert (study.exact, study.equity) == (True, close_to(alone))
    assert study.overall == rh.equity([hands, *rivals], game, board).equity[0]
    assert study.histograms(1000) @ np.linspace(0.0005, 0.9995, 1000) == pytest.approx(study.equity, abs=0.06)
    for card in list(study.by_next_card)[::9]:
        assert study.by_next_card[card] == close_to(rh.equity([hands, *rivals], game, f"{board} {card}").equity[0])


def test_both_methods_agree(monkeypatch):
    spot = "TT+,A5s:0.5", "QQ+,AKs,65s:0.3", "holdem+hi-lo", "Ks 7h 4h"
    by_sweep = rh.equity_by_hand(*spot)
    expected = by_sweep.as_dict() | {"histograms": by_sweep.histograms(8)}
    monkeypatch.setattr(swept, "can_sweep", lambda _: False)
    check(rh.equity_by_hand(*spot), expected)


def test_samples_have_an_honest_error_and_a_seed_repeats_them():
    spot = {"hands": "22+,A2s+,KTo+", "rivals": "20%", "board": "Ks 9h 4d 2c"}
    exact, sampled = rh.equity_by_hand(**spot), rh.equity_by_hand(**spot, exact=False, samples=2000, seed=1, threads=1)
    assert (sampled.exact, sampled.seed, sampled.hands) == (False, 1, exact.hands)
    assert 0.7 < ((sampled.equity - exact.equity) / sampled.stderr).std() < 1.3
    assert (
        sampled.overall
        == rh.equity(["22+,A2s+,KTo+", "20%"], board=spot["board"], exact=False, samples=2000, seed=1).equity[0]
    )
    assert sampled.by_next_card == pytest.approx(exact.by_next_card, abs=0.06)
    assert abs(sampled.histograms(4) - exact.histograms(4)).mean() < 0.03
    with ProcessPoolExecutor(1) as pool:
        assert rh.equity_by_hand(**spot, exact=False, samples=2000, seed=1, executor=pool) == sampled
    assert rh.equity_by_hand("AA", "20%", exact=False, max_error=0.004, seed=1).stderr.max() <= 0.004


def test_progress_only_goes_forward_where_hands_are_rows():
    calls = []
    rh.equity_by_hand("AAKK", game="omaha", board="2c 7d 9h", samples=256, progress=lambda *call: calls.append(call))
    assert (len(calls) > 2, calls, calls[-1][0]) == (True, sorted(calls), calls[-1][1])


def test_sampled_histograms_of_a_game_with_no_board():
    study = rh.equity_by_hand("AsAhAd,7c2d3h:1", "random", "seven-card-stud", samples=5000, seed=1)
    assert study.histograms(100) @ np.linspace(0.005, 0.995, 100) == pytest.approx(study.equity, abs=0.03)


def test_the_sweep_gives_one_answer_wherever_it_runs_and_may_be_stopped():
    spot, calls = ("random", "22+:0.1,A2+:0.7", "holdem", "Ks 9h 4d"), []
    expected = rh.equity_by_hand(*spot, threads=1, progress=lambda *call: calls.append(call))
    assert (len(calls) > 1, calls[-1][0]) == (True, calls[-1][1])
    with ProcessPoolExecutor(1) as pool:
        assert rh.equity_by_hand(*spot, executor=pool) == rh.equity_by_hand(*spot, threads=3) == expected

    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        rh.equity_by_hand("random", progress=interrupt)


@pytest.mark.parametrize(("size", "twins", "classes"), [(3, 0b01010100, 1755), (5, 0b01010100, 134459), (2, 0, 1326)])
def test_runouts_stand_for_every_board(size, twins, classes):
    masks, alike = _sweep.list_runouts(FULL_DECK, size, twins)
    assert (len(np.unique(masks)), alike.sum(dtype=int)) == (classes, comb(52, size))


def test_the_grid():
    study = rh.equity_by_hand("AA,AKs,AhKd:3,AcKs,72o", board="2s 7h 9h 9d")
    grid, equity = study.grid(), dict(zip(study.hands, study.equity, strict=True))
    assert np.argwhere(~np.isnan(grid)).tolist() == [[0, 0], [0, 1], [1, 0], [12, 7]]
    assert grid[1, 0] == close_to((3 * equity["AhKd"] + equity["AcKs"]) / 4)
    assert f"<b>AKo</b><br>{100 * grid[1, 0]:.1f}<" in grid._repr_html_() in study._repr_html_()
    assert grid.T._repr_html_() is None
    assert {type(each) for each in (grid * 2, grid[0], pickle.loads(pickle.dumps(grid)))} == {np.ndarray}
    assert isinstance(np.nanmax(grid), float)


def test_a_stored_study_still_gives_its_histograms():
    study = rh.equity_by_hand("random", "QQ+", board="Ks 9h 4d 2c", jokers=2)
    opened = pickle.loads(pickle.dumps(study))
    assert opened == study
    assert np.array_equal(opened.histograms(), study.histograms())


def test_hands_that_leave_the_rival_nothing_are_left_out_with_a_note():
    study = rh.equity_by_hand("AA", "AsKs,AsQs", board="2c 3d 9h")
    assert (study.hands, "3 of 6" in study.notes[-1]) == (["AhAd", "AhAc", "AdAc"], True)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: rh.equity_by_hand("QQ+,A?K"), "player 1"),
        (lambda: rh.equity_by_hand("AA", []), "player"),
        (lambda: rh.equity_by_hand("random", game="omaha-6"), "'random': it has 20,358,520 hands"),
        (lambda: rh.equity_by_hand("AsAh,AsAd", "AsKs,AsQs", board="2c 3d 9h"), "cannot be dealt together"),
        (lambda: rh.equity_by_hand("AA", sample=5), "samples"),
        (lambda: rh.equity_by_hand("AA", ["random"] * 5, exact=True), "leave out exact"),
        (lambda: rh.equity_by_hand("AA", board="2c 3d 9h").histograms(0), "bins must be"),
        (lambda: rh.equity_by_hand("AA", board="2c 3d 9h").histograms(2.5), "bins must be"),
        (lambda: rh.equity_by_hand("AAKK", game="omaha", samples=256).grid(), "two-card hands"),
    ],
)
def test_bad_input_is_refused(call, words):
    with pytest.raises(rh.PokerError, match=words):
        call()
