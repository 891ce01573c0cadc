"""`hits`, against hands whose terms are plain, and against dealing every next card."""

import json
import random
from collections import Counter
from itertools import combinations

import pytest

import rankhands as rh
from rankhands._hits.terms import MADE_HANDS
from tests.cli.shell import refusal, run

RANKS = "23456789TJQKA"
CARDS = [rank + suit for rank in RANKS for suit in "cdhs"]


def terms(hand, board, game="holdem"):
    return {name for name, share in rh.hits(hand, board, game).items() if share}


@pytest.mark.parametrize(
    ("game", "hand", "board", "expected"),
    [
        ("holdem", "9d9c", "Ks 9h 4h", "set"),
        ("holdem", "Kd2c", "Ks Kh 4h", "trips"),
        ("holdem", "Kd9c", "Ks 9h 4h", "two pair"),
        ("holdem", "Kd9c", "Ks 9h 4h Qc Qd", "top pair"),
        ("holdem", "AdAc", "Ks 4d 4h 8c", "overpair"),
        ("holdem", "QdQc", "Ks 8h 3h", "pocket pair below top pair"),
        ("holdem", "8d2c", "Ks 8h 3h", "middle pair"),
        ("holdem", "7d7c", "Ks 8h 3h", "weak pair"),
        ("holdem", "Ah3h", "Ks 9h 3d", "weak pair, backdoor flush draw"),
        ("holdem", "AdKc", "7s 7h 7d", "ace high, overcards"),
        (
            "holdem",
            "AhKh",
            "Qh Jh 2c",
            "ace high, flush draw, nut flush draw, gutshot, overcards, flush draw + gutshot",
        ),
        ("holdem", "Kh2c", "Ah 9h 5h", "no made hand, flush draw, nut flush draw"),
        ("holdem", "9c8d", "7s 6h 2d", "no made hand, open-ended, overcards"),
        ("holdem", "9c7d", "Js 8h 5d", "no made hand, open-ended"),
        ("holdem", "Kc2d", "8s 7h 6d 5c", "no made hand"),
        ("holdem", "Ac2d", "Ks 4h 3d 4c", "ace high, gutshot"),
        ("holdem", "AhKh", "Qh Jh 2c 3d 7s", "ace high"),
        ("holdem", "2c3d", "As Ks Qs Js Ts", "straight flush"),
        ("short-deck", "Ac6d", "7s 8h Kd", "ace high, gutshot"),
        ("omaha", "AhKcQd2s", "Jh 8h 3h 7h 3c", "ace high"),
        ("omaha", "JcTd7s6c", "9h 8h 2d", "no made hand, open-ended, wrap, overcards"),
        ("omaha", "KdKcKh2d", "Ks 9h 4h", "set"),
        ("omaha", "Kd5c6c2d", "Ks Kh 9h 9s Qd", "trips"),
    ],
)
def test_one_hand(game, hand, board, expected):
    assert terms(hand, board, game) == set(expected.split(", "))


def fives(hand, board, game):
    if game.startswith("omaha"):
        return [(*ours, *shared) for ours in combinations(hand, 2) for shared in combinations(board, 3)]
    return list(combinations(hand + board, 5))


def best_straight(sets, game):
    ladder = "A6789TJQKA" if game == "short-deck" else "A" + RANKS
    found = {frozenset(card[0] for card in five) for five in sets}
    return max((at + 1 for at in range(len(ladder) - 4) if frozenset(ladder[at : at + 5]) in found), default=0)


def slow_terms(hand, board, game):
    category = str(rh.rank(hand, board=board, game=game).category)
    own, shared = Counter(RANKS.index(card[0]) for card in hand), Counter(RANKS.index(card[0]) for card in board)
    top, second, *_ = [*sorted(shared, reverse=True), -1]
    pockets = [rank for rank in own if own[rank] > 1]
    board_pair = max((rank for rank in shared if shared[rank] > 1), default=-1)
    tests = {
        category: category in MADE_HANDS[:5],
        "set": category == "three of a kind" and any(rank in shared for rank in pockets),
        "trips": category == "three of a kind" and any(shared[rank] > 1 for rank in own),
    }
    made = [name for name, true in tests.items() if true]
    made += ["two pair"] * (sum(rank in shared and rank > board_pair for rank in own) > 1)
    made += ["overpair"] * any(rank > top for rank in pockets) + ["top pair"] * (top in own)
    made += ["pocket pair below top pair"] * any(rank > second for rank in pockets) + ["middle pair"] * (second in own)
    made += ["weak pair"] * bool(pockets or set(own) & set(shared)) + ["ace high"] * (12 in own) + ["no made hand"]
    found = {made[0]}
    if len(board) == 5 or made[0] in MADE_HANDS[:4]:
        return found
    straights = set()
    for card in (card for card in rh.combos("*", "cowboy") if card not in hand + board):
        if game == "short-deck" and card[0] in "2345":
            continue
        sets = fives(hand, [*board, card], game)
        if any(len({each[1] for each in five}) == 1 and set(five) & set(hand) and card in five for five in sets):
            found.add("flush draw")
        boards_own = 0 if game.startswith("omaha") else best_straight([[*board, card]], game)
        if best_straight(sets, game) > boards_own and made[0] != "straight":
            straights.add(card[0])
    found |= {"gutshot"} if len(straights) == 1 else {"open-ended"} if straights else set()
    return found | ({"wrap"} if len(straights) > 2 and game.startswith("omaha") else set())


@pytest.mark.parametrize(("game", "cards"), [("holdem", 2), ("short-deck", 2), ("omaha", 4), ("omaha-5", 5)])
def test_random_hands_against_dealing_each_next_card(game, cards):
    rng, checked = random.Random(1), {*MADE_HANDS, "flush draw", "open-ended", "gutshot", "wrap"}
    for _ in range(150 if cards == 2 else 50):
        deck = rng.choice([CARDS[16:], CARDS[16:] if game == "short-deck" else CARDS])
        dealt = rng.sample(deck, cards + rng.choice([3, 4, 4, 5]))
        hand, board = dealt[:cards], dealt[cards:]
        assert terms(hand, board, game) & checked == slow_terms(hand, board, game), (hand, board)


def test_a_range_is_the_weighted_mean_of_the_hands_that_can_be_dealt():
    text, board = "99+,AJs+:0.5,QhJh:3", "Ks 9h 4h"
    live = {hand: weight for hand, weight in rh.combos(text).items() if not {hand[:2], hand[2:]} & {"Ks", "9h", "Ad"}}
    each = {hand: rh.hits(hand, board) for hand in live}
    found = rh.hits(text, board=board, dead="Ad")
    for name, share in found.items():
        assert share == pytest.approx(sum(live[hand] * each[hand][name] for hand in live) / sum(live.values()))
    assert sum(found[name] for name in MADE_HANDS) == pytest.approx(1)


def test_counts_that_can_be_done_by_hand():
    found = rh.hits("random", "Ks 9h 4h")
    counts = {name: round(found[name] * 1176) for name in ("set", "two pair", "overpair", "top pair", "flush draw")}
    assert counts == {"set": 9, "two pair": 27, "overpair": 6, "top pair": 120, "flush draw": 55}


@pytest.mark.parametrize("name", rh.games())
def test_every_game_has_hits_or_says_why_not(name):
    like_omaha = name.startswith("omaha") or name in ("courchevel", "big-o", "drawmaha")
    if like_omaha or name in ("holdem", "short-deck", "pineapple", "crazy-pineapple", "irish"):
        assert rh.hits("AsAhKd" if like_omaha else "AsAh", "Ad 9h 7c", name)["set"] > 0.5
    else:
        with pytest.raises(rh.PokerError, match="terms for hold'em and Omaha"):
            rh.hits("AA", "Ad 9h 7c", name)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("AA", "needs a flop"),
        ("AA --board 'Ks 9h ??'", "needs a flop"),
        ("AA --board 'Ks 9h 4h 2c 3c 5c'", "6 known cards"),
        ("AsKs --board 'Ks 9h 4h'", "Ks is repeated"),
        ("AsKsQs --board 'Kd 9h 4h'", "too many cards"),
        ("KK --board 'Ks Kh Kd'", "every hand in the range"),
        ("AA --board 'Ks 9h 4h' --game holdem+deuces-wild", "has wild cards"),
        ("AA --board 'Ks 9h 4h' --game short-deck", "not in the deck"),
    ],
)
def test_refusals(line, message):
    assert message in refusal(f"hits {line}")


def test_the_command():
    assert json.loads(run("hits 22+,A2s+ --board Ks9h4h --json")) == rh.hits("22+,A2s+", "Ks 9h 4h")
    lines = run("hits 22+,A2s+ --board Ks9h4h").splitlines()
    assert lines[0] == "holdem, board Ks 9h 4h: 114 hands"
    assert lines[3].split()[:3] == ["set", "7.89%", "9"]
