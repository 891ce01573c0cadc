"""Whole arrays of deals: ids in, every row checked, one thread."""

import numpy as np
import pytest

import rankhands as rh
from bench.measure import Job, random_ids
from rankhands._base.ids import ids_of
from rankhands._rules import FollowedWilds, rules_of
from rankhands._rules.modifiers import MODIFIERS

ROWS = 200_000


def deals(game, rows, seats=6):
    """Random players and boards, at this many seats or as many as the game has. Hands that grow have five cards."""
    game = rh.game(game)
    sizes = rules_of(game).sizes
    seats = min(seats, game.max_seats)
    shape = sizes.shape_at(seats)
    own, deck = 5 if sizes.growth else shape.own, np.array(ids_of(game.deck), np.uint8)
    cards = np.random.default_rng(1).permuted(np.tile(deck, (rows, 1)), axis=1)
    return cards[:, : seats * own].reshape(rows, seats, own).copy(), cards[
        :, len(deck) - shape.board * sizes.board_count :
    ].copy()


def judging(game, rows, name="rank-hands"):
    """Counts each hand that is judged, once on each board."""
    players, boards = deals(game, rows)
    rules = rules_of(rh.game(game))
    follows = "7" if rules.has(FollowedWilds) and not rules.sizes.up_cards_tell_all else None
    hands = rows * players.shape[1] * len(rules.boards)
    return Job(lambda: rh.showdown_many(game, players, boards, follows=follows, threads=1), hands, name)


def with_modifiers(name):
    yield rh.game(name)
    for modifier in MODIFIERS:
        try:
            yield rh.game(f"{name}+{modifier}")
        except rh.PokerError:
            continue


@pytest.mark.parametrize("baseline", ["showdown", "phevaluator"])
def test_six_handed_holdem(race, baseline):
    players, boards = deals("holdem", ROWS)
    few = list(zip(players[:200].tolist(), boards[:200].tolist(), strict=True))
    if baseline == "showdown":
        named = [(dict(zip("abcdef", hands, strict=True)), board) for hands, board in few]
        theirs = Job(lambda: [rh.showdown("holdem", *deal).shares for deal in named], len(few), "a loop over showdown")
    else:
        evaluate = pytest.importorskip("phevaluator").evaluate_cards
        name = "phevaluator, ranking only"
        theirs = Job(lambda: [[evaluate(*hand, *board) for hand in hands] for hands, board in few], len(few), name)
    ours = Job(lambda: rh.showdown_many("holdem", players, boards, threads=1), ROWS)
    race("showdown_many, six-handed hold'em", ours, theirs, unit="deals/s")


@pytest.mark.parametrize("name", rh.games())
def test_every_game_at_its_slowest(record, name):
    rates = {game.name: judging(game, 30_000).rate(0.01) for game in with_modifiers(name)}
    slowest = min(rates, key=rates.get)
    record(f"showdown_many, {slowest}", "hold'em", rates[slowest], judging("holdem", 30_000).rate(0.02))


@pytest.mark.parametrize("call", ["score_many", "score"])
def test_omaha(race, call):
    evaluate, cards = pytest.importorskip("phevaluator").evaluate_omaha_cards, random_ids(ROWS, 9)
    hands, boards, rows = cards[:, 5:].copy(), cards[:, :5].copy(), cards[:2000].tolist()
    pairs = [(row[5:], row[:5]) for row in rows]
    ours = {
        "score_many": Job(lambda: rh.score_many(hands, board=boards, game="omaha", threads=1), ROWS),
        "score": Job(lambda: [rh.score(hand, board=board, game="omaha") for hand, board in pairs], len(pairs)),
    }
    race(f"{call}, Omaha", ours[call], Job(lambda: [evaluate(*row) for row in rows], len(rows), "phevaluator"))


def test_best_five(race):
    hands = random_ids(ROWS)
    rows = hands[:500].tolist()
    theirs = Job(lambda: [rh.rank(row).cards for row in rows], len(rows), "a loop over rank")
    race("best_five of seven", Job(lambda: rh.best_five(hands, threads=1), ROWS), theirs)


@pytest.mark.parametrize("sizes", [(7,), (5, 6, 7)], ids=["seven", "five to seven"])
def test_arrow_lists(race, sizes):
    pa, hands = pytest.importorskip("pyarrow"), random_ids(ROWS)
    lengths = np.random.default_rng(1).choice(sizes, ROWS)
    lists = pa.ListArray.from_arrays(np.append(0, lengths.cumsum()), hands[np.arange(7) < lengths[:, None]])
    fixed = pa.FixedSizeListArray.from_arrays(hands.ravel(), 7)
    theirs = Job(lambda: rh.score_many(fixed, threads=1), ROWS, "fixed-size lists")
    ours = Job(lambda: rh.score_many(lists, threads=1), ROWS)
    race(f"score_many, Arrow lists of {' or '.join(map(str, sizes))} ids", ours, theirs)
