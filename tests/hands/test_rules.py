"""The rules of each ranking as hands that a player can check by eye, and the scores that users have stored."""

from itertools import pairwise

import pytest

import rankhands as rh
from tests import reference
from tests.hands.agreement import on_each_kernel

# Each ladder runs from the best hand down.
LADDERS = {
    "high": """As Ah Ad Ac Jk, 2s 2h 2d 2c Jk, As Ks Qs Js Ts, 5s 4s 3s 2s As, As Ah Ad Ac 2s, As Ah Ad Ac, 2s 2h 2d 2c,
        3s 3h 3d 2c 2s, 2s 2h 2d Ac As, 7s 5s 4s 3s 2s, As Kh Qs Js Ts, 6s 5h 4s 3s 2s, 5s 4h 3s 2s As, As Ah Ad,
        2s 2h 2d, As Ah Ks Kh 2c, As Ah Ks Kh, 3s 3h 2s 2h, As Ah 2c, As Ah, 2s 2h, As Ks Qs Js 9h, As Ks Qs Js,
        As Kh 4d 3c 2s, As 2c, As, Ks Qs Js Ts 8h, 7s 5h 4s 3s 2s, 2c""",
    "house-low": """6s 4h 3s 2s As, 6s 5h 3s 2s As, 7s 4h 3s 2s As, Ks Qh Js Ts As, Ks Qh Js Ts 8s, As 5h 4s 3s 2s,
        As Ah 4s 3s 2s, As Ah Ks Qs Js, 2s 2h As 3s 4s, As Ah 2s 2h 3s, As Ah Ad 2s 3s, 6s 5h 4s 3s 2s, Ks Qh Js Ts 9s,
        6s 4s 3s 2s As, Ks Qs Js Ts As, Ks Qs Js Ts 8s, As 5s 4s 3s 2s, As Ah Ad 2s 2h, As Ah Ad Ac 2s,
        6s 5s 4s 3s 2s""",
    "ace-to-five": """5s 4s 3s 2s As, 6s 4h 3s 2s As, 6s 5s 4s 3s 2s, Ks Qs Js Ts 9s, As Ah 4s 3s 2s, 2s 2h As 3s 4s,
        As Ah 2s 2h 3s, As Ah Ad 2s 3s, As Ah Ad 2s 2h, As Ah Ad Ac 2s, Ks Kh Kd Kc Qs""",
    "ace-to-six": """6s 4h 3s 2s As, Ks Qh Js Ts As, As Ah 4s 3s 2s, Ks Kh Kd Qs Js, 5s 4h 3s 2s As, 6s 5h 4s 3s 2s,
        6s 4s 3s 2s As, Ks Qs Js Ts As, As Ah Ad 2s 2h, 5s 4s 3s 2s As""",
    "deuce-to-seven": """7s 5h 4s 3s 2s, 7s 6h 4s 3s 2s, Ks Qh Js Ts 8s, As 5h 4s 3s 2s, As 6h 4s 3s 2s, 2s 2h 3s 4s 5s,
        As Ah 4s 3s 2s, 6s 5h 4s 3s 2s, As Kh Qs Js Ts, 7s 5s 4s 3s 2s, As 5s 4s 3s 2s, As Ks Qs Js Ts""",
    "eight-or-better": "5s 4s 3s 2s As, 6s 4h 3s 2s As, 8s 4h 3s 2s As, 8s 7s 6s 5s 4s, 9s 4h 3s 2s As",
    "badugi": "4s 3h 2d Ac, 5s 3h 2d Ac, Ks Qh Jd Tc, 3h 2d Ac 4c, Ks Qh Jd Jc, 2d Ac 3c 4c, As Ah Ad Ac, Ks Kh Kd Kc",
    "short-deck": """As Ks Qs Js Ts, 9s 8s 7s 6s As, 6s 6h 6d 6c 7s, Js 9s 8s 7s 6s, As Ah Ad Ks Kh, Ts 9h 8s 7s 6s,
        9s 8h 7s 6s As, As Ah Ad Ks Qh, 7s 7h 6s 6h 8s, 6s 6h 7s 8s 9s, Js 9h 8s 7s 6s""",
}


@pytest.mark.parametrize("ranking", LADDERS)
def test_ladder(ranking):
    hands = [hand.strip() for hand in LADDERS[ranking].split(",")]
    for better, worse in pairwise(hands):
        assert rh.score(better, ranking) > rh.score(worse, ranking), f"{better} beats {worse}"
        assert reference.best(reference.ids(better), ranking) > reference.best(reference.ids(worse), ranking)


@pytest.mark.parametrize(
    ("ranking", "wild", "hand", "natural"),
    [
        ("high", "deuces", "2c 2d As Ks Qs 9h 4d", "As Ks Qs Js Ts"),
        ("high", "deuces", "2c As Ks 9s 4s", "As Ks Qs 9s 4s"),  # No flush with two aces.
        ("high", "deuces", "2c 2d 2h 2s Jk", "As Ah Ad Ac Jk"),
        ("high", "deuces", "2c 2d 2h 2s 3c", "3s 3h 3d 3c Jk"),
        ("high", "deuces", "2c 2d 2h 2s", "As Ah Ad Ac"),
        ("high", "deuces", "2c As 3d 4h 5s", "As 2c 3d 4h 5s"),
        ("high", "deuces", "2c Ks Kh 5d 5c", "Ks Kh Kd 5d 5c"),
        ("high", "red", "2h 3h 4d 5d 9h", "As Ah Ad Ac Jk"),
        ("high", None, "Jk", "As"),
        ("high", None, "Jk 7c", "7c 7d"),
        ("high", None, "Jk 9s Ts Js Qs", "9s Ts Js Qs Ks"),
        ("high", None, "As Ah Ks Kh Qs Qh 2c", "As Ah Ks Kh Qs"),
        ("high", None, "As Ah Ad Ks Kh Kd Qc", "As Ah Ad Ks Kh"),
        ("short-deck", None, "Jk As 7d 8h 9s", "As 6c 7d 8h 9s"),
        ("short-deck", None, "Jk Ks Kh 9s 7s 6s 9h", "As Ks 9s 7s 6s"),
        ("house-low", "red", "2h 3h 4d 5d 9h", "6s 4h 3s 2s As"),
        ("house-low", None, "Jk As 2s 3s 4s", "6h 4s 3s 2s As"),
        ("house-low", None, "As 2h 3s 4s 5s Kd", "Kd 4s 3s 2h As"),
        ("house-low", None, "2s 3h 4s 5s 6s 6h 2d", "2s 2d 3h 4s 5s"),
        ("ace-to-five", "K", "Ks Kh As 3h 5d", "5s 4h 3s 2s As"),
        ("ace-to-six", None, "Jk 2s 3s 4s 5s", "7h 5s 4s 3s 2s"),
        ("deuce-to-seven", None, "Jk 3s 4s 5s 6s", "8h 6s 5s 4s 3s"),
        ("deuce-to-seven", None, "2s 3s 4s 5s 7s 8s Kh", "Kh 5s 4s 3s 2s"),
        ("eight-or-better", None, "Jk 8s 7s 6s 5s Kd", "8s 7s 6s 5s As"),
        ("badugi", None, "As Ah 2s 3d Kc", "Ah 2s 3d Kc"),
    ],
)
def test_hand_equals_its_best_natural_five(ranking, wild, hand, natural):
    assert rh.score(hand, ranking, wild) == rh.score(natural, ranking)


@pytest.mark.parametrize("hand", ["9s 4h 3s 2s As", "As Ah 2s 3s 4s", "As 2s 3s 4s", "Jk Jk As 9s Ts", "Jk"])
def test_no_qualifying_low_is_zero(hand):
    assert rh.score(hand, "eight-or-better") == 0


# Users store scores. A change that makes one of these fail is the fault, whatever else it mends.
PINNED = [
    ("high", "2c", 0x00000001, 0),
    ("high", "7s 5h 4s 3s 2s", 0x0000002F, 0),
    ("high", "As Ah 9c 5d 2h", 0x06000089, 1),
    ("high", "Ks Kh 4c 4d Ah", 0x09009000, 2),
    ("high", "7s 7h 7d Kc 2h", 0x0C040801, 3),
    ("high", "5s 4h 3s 2s As", 0x10010000, 4),
    ("high", "As Kh Qs Js Ts", 0x12000000, 4),
    ("high", "Ks Js 8s 4s 3s", 0x14000A46, 5),
    ("high", "3s 3h 3d Ac As", 0x18005000, 6),
    ("high", "9s 9h 9d 9c Js", 0x1C100200, 7),
    ("high", "As Ks Qs Js Ts", 0x22000000, 8),
    ("high", "As Ah Ad Ac Jk", 0x26000000, 9),
    ("short-deck", "9s 8h 7s 6s As", 0x10100000, 4),
    ("short-deck", "As Ah Ad Ks Kh", 0x16000800, 6),
    ("short-deck", "Js 9s 8s 7s 6s", 0x180002F0, 5),
    ("house-low", "6s 4h 3s 2s As", 0x3FFFFFD0, 0),
    ("house-low", "Ks Qh Js Ts As", 0x3FFFE1FE, 0),
    ("house-low", "As 5h 4s 3s 2s", 0x3FFFDFE1, 0),
    ("house-low", "As 5s 4s 3s 2s", 0x2BFFDFE1, 5),
    ("house-low", "As Ah 4s 3s 2s", 0x3BFFDFF1, 1),
    ("house-low", "6s 5h 4s 3s 2s", 0x2FFBFFFF, 4),
    ("ace-to-five", "5s 4s 3s 2s As", 0x3FFFFFE0, 0),
    ("ace-to-five", "Ks Kh Kd Qs Qh", 0x25FFF7FF, 6),
    ("ace-to-five", "As 2h", 0x3FFFFFFC, 0),
    ("ace-to-six", "6s 4h 3s 2s As", 0x3FFFFFD0, 0),
    ("ace-to-six", "5s 4h 3s 2s As", 0x2FFDFFFF, 4),
    ("ace-to-six", "5s 4s 3s 2s As", 0x1FFDFFFF, 8),
    ("deuce-to-seven", "7s 5h 4s 3s 2s", 0x3FFFFFD0, 0),
    ("deuce-to-seven", "As 5h 4s 3s 2s", 0x3FFFEFF0, 0),
    ("deuce-to-seven", "As Kh Qs Js Ts", 0x2DFFFFFF, 4),
    ("eight-or-better", "8s 7s 6s 5s 4s", 0x3FFFFF07, 0),
    ("eight-or-better", "9s 4h 3s 2s As", 0x00000000, 10),
    ("badugi", "4s 3h 2d Ac", 0x10001FF0, 14),
    ("badugi", "Ks Qh Jd Jc", 0x0C0003FF, 13),
    ("badugi", "2d Ac 3c 4c", 0x08001FFC, 12),
    ("badugi", "Ks Kh Kd Kc", 0x04000FFF, 11),
]


@pytest.mark.parametrize(("ranking", "hand", "score", "category"), PINNED)
def test_scores_never_change(ranking, hand, score, category):
    assert rh.score(hand, ranking) == score
    assert {scores[0] for scores in on_each_kernel([hand], ranking).values()} == {score}
    assert rh.categories([score], ranking).tolist() == [category]
