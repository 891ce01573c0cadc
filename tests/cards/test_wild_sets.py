"""Every way to name a set of wild cards."""

import pytest

import rankhands as rh
from tests import reference
from tests.hands.samples import WILD_SETS, of_ranks, of_suits


def wild_cards(wild):
    """Only a wild card, alone, is both an ace for high and a deuce for low."""
    return {
        card
        for card in range(52)
        if rh.score([card], "high", wild) == rh.score("As")
        and rh.score([card], "deuce-to-seven", wild) == rh.score("2c", "deuce-to-seven")
    }


@pytest.mark.parametrize(
    ("wild", "cards"),
    [
        *WILD_SETS.items(),
        ("DEUCES", of_ranks("2")),
        ("2", of_ranks("2")),
        ("10", of_ranks("T")),
        ("t", of_ranks("T")),
        ("j, k", of_ranks("JK")),
        ("J,J,Jh", of_ranks("J")),
        ("clubs", of_suits("c")),
        ("Diamonds,spades", of_suits("ds")),
        ("Jh,Js,Kd", set(reference.ids("Jh Js Kd"))),
        ("10♠,SA,queen of hearts", set(reference.ids("Ts As Qh"))),
        ("deuces,one-eyed-jacks,suicide-king", of_ranks("2") | set(reference.ids("Jh Js Kh"))),
        ("red,A,7c", of_suits("dh") | of_ranks("A") | set(reference.ids("7c"))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_wild_sets(wild, cards):
    assert wild_cards(wild) == cards


@pytest.mark.parametrize("wild", ["purple", "1", "11", "Jx", "J,purple", "??", 2.5, object()])
def test_what_names_no_wilds(wild):
    with pytest.raises(rh.PokerError):
        rh.score("As", wild=wild)


@pytest.mark.parametrize(
    ("slip", "meant"), [("duces", "deuces"), ("J,heats", "hearts"), ("suicideking", "suicide-king")]
)
def test_a_slip_gets_a_suggestion(slip, meant):
    with pytest.raises(rh.PokerError, match=f"did you mean '{meant}'"):
        rh.score("As", wild=slip)
