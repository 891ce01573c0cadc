"""Showdowns worked out by hand, one for each ruling that is easy to get wrong."""

from fractions import Fraction
from typing import NamedTuple

HALF, QUARTER = Fraction(1, 2), Fraction(1, 4)


class Case(NamedTuple):
    spec: str
    hands: list
    shares: list
    says: str = ""
    """Words that the reasons must have."""
    board: str = ""
    declared: str = ""
    follows: str = ""


# For low, the flush has 7-5-4-2-A and the straight 6-5-4-3-2. The first wheel is also a flush.
KINGS, FLUSH = "Kc Kd Qh Jh 3s 9h 9d", "Ac 2c 4c 5d 7c Jc Qd"
NINES, STRAIGHT = "9c 9s Ks Qs Jd 8d 2s", "2d 3d 4h 5s 6h 8h Kh"
WHEEL_A, WHEEL_B = "Ah 2h 3h 4d 5h Kh Qd", "As 2s 3c 4s 5c Kc Qc"
DRY = "Ks 9h 4d 2c 7d"

CASES = {
    "the caller's low is of the shorter size": Case("kenosha-open+hi-lo", ["(2c 3d) 9h", "(Ac 4d) 5h (Kd)"], [0, 1]),
    "an unturned queen spoils nothing": Case(
        "no-peek+harem", ["Kc Kd 2c 3d 7h (Qs 9d)", "Ac Ad 4c 5d 8h 9c Td"], [1, 0]
    ),
    "a tie stays in rollercoaster": Case("rollercoaster+cards=1", ["Kc", "Kd"], [0, 0], "so the pot stays"),
    "the next seat's card follows the queen": Case(
        "follow-the-queen", ["(Ac Ad 2h) Qs 9c 4d Jh", "(7c 7d 3s) 7h 5c 8d Kh"], [0, 1], "sevens follow the queens"
    ),
    "the first seat follows the last, a street later": Case(
        "follow-the-queen", ["(7c 7d 3s) 5c 7h 8d Kh", "(Ac Ad 2h) Qs 9c 4d Jh"], [1, 0], "sevens follow"
    ),
    "a last queen cancels the rank": Case(
        "follow-the-queen", ["(7c 7d 3s) Qh 5c 9d Kh", "(Ac Ad 2h) 7h 9c 4d Qs"], [0, 1], "no rank follows"
    ),
    "a down queen is wild and leads nothing": Case(
        "follow-the-queen", ["(Qc 2d 3s) 7h 7c 9d Kh", "(Ac Ad 2h) 8h 8c 4d Js"], [1, 0], "three sevens"
    ),
    "what is said to follow overrides the order": Case(
        "follow-the-queen", ["(Ac Ad 2h) Qs 9c 4d Jh", "(7c 7d 3s) 7h 5c 8d Kh"], [1, 0], follows="none"
    ),
    "a shared card follows a shared queen": Case(
        "holdem+follow-the-queen", ["Ac Ad", "4c 4h"], [0, 1], "fours follow", "Qs 4d 9h Kc 2s"
    ),
    "the low hole card is wild among the up cards too": Case(
        "low-hole-wild", ["(5c Ad Kh) 5d 2c 9s Jh", "(2d Qs Qd) 8h 8c 3d 6s"], [0, 1], "full house, queens full"
    ),
    "the ace is the highest hole card": Case(
        "low-hole-wild", ["(Ac Ad 9h) 2c 4d 7s Jh", "(2d Ks Kd) 8h 5c 3d Qs"], [1, 0], "three aces, J-7 kickers"
    ),
    "a wild deuce is passed over for the low hole card": Case(
        "low-hole-wild+deuces-wild", ["(2c 6d Ah) As 9c Jd 8h", "(Kc Kd 3s) Kh 4c 9d Qs"], [1, 0], "(sixes wild)"
    ),
    "the little one may be an up card": Case(
        "kings-and-little-ones", ["(Ac Ad 9h) 3c 3d 7s Jh", "(Qc Qd Kd) 8h 5c 2d Ts"], [1, 0], "four aces"
    ),
    "a shared card is nobody's little one": Case(
        "holdem+little-ones", ["Ac 9d", "Qc 3d"], [1, 0], "(nines wild)", "2c 2d 9h Js 6h"
    ),
    "the bug is no third king": Case(
        "five-card-draw+bug", ["Jk Ks Kd 7c 2h", "3c 3d 4h 4s 9c"], [0, 1], "two pair, fours and threes"
    ),
    "the bug is an ace kicker": Case(
        "five-card-draw+bug", ["Jk Ks Kd 7c 2h", "Kc Kh Qd Jd 9c"], [1, 0], "the joker as an ace"
    ),
    "the bug fills a flush with its best missing card": Case(
        "five-card-draw+bug", ["Jk Ah 9h 5h 2h", "As Qs Js Ts 8s"], [1, 0], "the joker as the Kh"
    ),
    "the bug fills a straight at the top": Case(
        "five-card-draw+bug", ["Jk 5c 6d 7h 8s", "4c 5d 6h 7s 8c"], [1, 0], "nine-high straight"
    ),
    "five aces beat a royal flush": Case(
        "five-card-draw+bug+deuces-wild", ["Jk Ac Ad Ah As", "2c Ks Qs Js Ts"], [1, 0], "five aces"
    ),
    "a wild ace makes the third king, and the bug the kicker": Case(
        "five-card-draw+bug+wild=aces", ["Jk Ac Ks Kd 7c", "2c 2d 3h 3s 9c"], [1, 0], "the Ac as a king, the joker as"
    ),
    "the bug is fully wild for low": Case(
        "razz+bug", ["Jk Ac 2d 3h 4s Kc Kd", "Ad 2c 3d 4h 6s Qc Qd"], [1, 0], "5-4-3-2-A"
    ),
    "a board with no low gives its half to high": Case(
        "omaha-hi-lo+double-board",
        ["Ac 2d Jh 9s", "Kc Kd Qh Qs"],
        [QUARTER, 3 * QUARTER],
        "nobody has a board 2 low, so board 2 high takes that share",
        "3c 4d 8h Ks Qd / Kh Qc 7s 7d 6c",
    ),
    "each board has its own winner": Case(
        "holdem+double-board", ["Kc Kd", "Ah 8c"], [HALF, HALF], "board 2 high", f"{DRY} / As Ad 3c 3d 8s"
    ),
    "both wins each half outright": Case(
        "stud-hi-lo+declare", [FLUSH, KINGS], [1, 0], "declared: p0 both, p1 high", declared="both high"
    ),
    "both that loses the high is out of the low too": Case(
        "stud-hi-lo+declare", [STRAIGHT, FLUSH], [0, 1], "p0 declared both, but loses the high", declared="both high"
    ),
    "both that ties is out": Case(
        "stud-hi-lo+declare", [WHEEL_A, WHEEL_B], [0, 1], "only ties the low", declared="both low"
    ),
    "both need not beat a hand that declared the other way": Case(
        "stud-hi-lo+declare", [STRAIGHT, "Kc Kd Ks Qh Qd Jc Td"], [1, 0], declared="both low"
    ),
    "both with no low is out, even unopposed for it": Case(
        "stud-hi-lo+declare", [KINGS, "2c 2d 3h 7s 9c Jd Qs"], [0, 1], "does not qualify", declared="both high"
    ),
    "two who fail at both leave the cards to speak": Case(
        "stud-hi-lo+declare", [WHEEL_A, WHEEL_B], [3 * QUARTER, QUARTER], "cards speak", declared="both both"
    ),
    "a half that nobody contests goes to the other": Case(
        "stud-hi-lo+declare", [STRAIGHT, FLUSH], [1, 0], "so low takes all", declared="low low"
    ),
    "the worse high wins if the better went low": Case(
        "stud-hi-lo+declare", [KINGS, FLUSH], [HALF, HALF], declared="high low"
    ),
    "lows that do not qualify leave the cards to speak": Case(
        "stud-hi-lo+declare", [KINGS, NINES], [1, 0], "cards speak", declared="low low"
    ),
    "with no declarations cards speak": Case("stud-hi-lo+declare", [KINGS, FLUSH], [0, 1], "no declarations"),
    "an up four brings an eighth card": Case(
        "baseball", ["(Ac Ad 2h Ah) 4s 7c Td Kh", "(Kc Kd 5s) 7h 5c 8d Qh"], [1, 0], "three aces"
    ),
    "the spit and its rank are wild": Case(
        "spit-in-the-ocean", ["7c 2d 2h 9s", "Ac Ad Kh Qs"], [1, 0], "the shared 7h makes sevens wild", "7h"
    ),
    "tahoe plays two of three": Case("tahoe", ["Ac Ad Ah", "Kc 9c 3h"], [0, 1], board=DRY),
    "tahoe may play the board": Case("tahoe", ["2c 2d 3h", "4c 4d 5h"], [HALF, HALF], board="As Ks Qs Js Ts"),
    "the arms of the cross do not mix": Case(
        "iron-cross", ["Ac Ad 2h 7s 9c", "Kc Kd 3h 3s 8c"], [0, 1], "(line across)", "Ah Kh 4d As 6c"
    ),
    "the deuce is the best low spade, and the ace the worst": Case(
        "low-chicago", ["(As Ad Ah) 2s 8c 9d Jh", "(Ks 3d 4h) 7d 8d Tc Qh"], [HALF, HALF], "the Ks in the hole"
    ),
    "black mariah needs the best hand": Case(
        "black-mariah", ["(Qs 2d 4h) 7c 8c 9d Kh", "(As Ad 3h) 7d 8d Tc Jh"], [0, 0], "but not the Qs in the hole"
    ),
    "an up queen of spades is no use": Case(
        "black-mariah", ["(Qd 2d 4h) Qs 8c 9d Kh", "(As 5d 3h) 7d 8d Tc Jh"], [0, 0], "so the pot stays"
    ),
    "black mariah takes a tie alone": Case(
        "black-mariah", ["(Qs Qd 2h) Ac Kc 9d 4h", "(Qc Qh 3h) Ad Kd 9c 5h"], [1, 0], "(the Qs in the hole)"
    ),
    "the last hand needs no qualifier": Case(
        "black-mariah+max-hands=1", ["(Qs 2d 4h) 7c 8c 9d Kh", "(As Ad 3h) 7d 8d Tc Jh"], [0, 1]
    ),
    "drawmaha's hand half uses no shared card": Case(
        "drawmaha", ["Kc Kd 3h 5s Jc", "Qc Qd Qh 8s 6c"], [HALF, HALF], "three queens", DRY
    ),
    "badacey plays aces low": Case("badacey", ["Ac 2d 3h 4s 5c", "2c 3d 4h 5s 7c"], [1, 0]),
    "badeucy plays aces high in both halves": Case("badeucy", ["Ac 2d 3h 4s 5s", "2c 3d 4h 6s 7c"], [0, 1]),
    "eights are not enough in archie": Case(
        "archie", ["8c 8d Ah Ks Qc", "2c 3d 4h 6s 8h"], [0, 1], "nobody has a pair of nines or better for high"
    ),
    "nines are": Case("archie", ["9c 9d 2h 3s 4c", "2c 3d 4h 6s 8h"], [HALF, HALF]),
    "with neither qualifier the best high wins archie": Case(
        "archie", ["8c 8d Ah Ks Qc", "2c 3d 4h 6s 9h"], [1, 0], "the best high takes all"
    ),
    "two pair leaves the pot in trips to win": Case(
        "trips-to-win", ["Ac Ad Kh Ks Qc", "2c 3d 4h 6s 9h"], [0, 0], "nobody has three of a kind or better"
    ),
    "a mutany leaves a pot that stays": Case("trips-to-win+mutany", ["Ac Ad Kh Ks Qc", "2c 3d 4h 6s 9h"], [0, 0]),
    "a tie splits the pot in guts": Case("guts", ["Ac Kd", "Ah Ks", "Qc Jc"], [HALF, HALF, 0], "p2 matches the pot"),
    "trips beat a straight when they are told to": Case(
        "short-deck+ranking=short-deck-trips", ["9c 9d", "Tc 8d"], [1, 0], board="9h 7s 6c Kd Ah"
    ),
}
