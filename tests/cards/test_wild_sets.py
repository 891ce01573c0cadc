"""Every way to name a set of wild cards."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rankhands as rh
from rankhands._base.ids import FULL_DECK
from rankhands._cards.wild_names import in_words, wild_mask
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


@pytest.mark.parametrize(
    ("typed", "plainly"),
    [
        ("deuces and threes", "2,3"),
        ("Deuces, Threes, and Nines", "2,3,9"),
        ("3 & 9", "3,9"),
        ("3 9", "3,9"),
        ("3's and 10’s", "3,T"),
        ("deuces wild", "2"),
        ("one-eyed jacks and the suicide king are wild", "Jh,Js,Kh"),
        ("deuces and the queen of spades", "2,Qs"),
        ("3s and 9s", "3s,9s"),
    ],
)
def test_wilds_as_people_say_them(typed, plainly):
    assert wild_cards(typed) == wild_cards(plainly)


@pytest.mark.parametrize("typed", ["red threes", "jack and queen of hearts", "wild", "3 9 hearts"])
def test_words_that_could_mean_two_sets_are_refused(typed):
    with pytest.raises(rh.UnknownNameError):
        rh.score("As", wild=typed)


@given(st.sets(st.integers(0, 51), min_size=1, max_size=51), st.sampled_from(["none", "red", "3,9", "clubs,A"]))
def test_the_words_for_a_set_name_that_set(cards, others):
    mask = wild_mask(cards) | wild_mask(others)
    assert mask == FULL_DECK or wild_mask(in_words(mask)) == mask


@pytest.mark.parametrize(
    ("arguments", "pointed"),
    [
        ({"cards": "AsKс"}, r"its 'с' is Cyrillic Small Letter Es \(U\+0441\)"),
        ({"cards": "Αs"}, "Greek Capital Letter Alpha"),
        ({"cards": "AsKxQd"}, "'x' is no suit"),
        ({"cards": "As1s"}, "'1' is no rank"),
        ({"cards": "As", "wild": "deuсes"}, "Cyrillic"),
        ({"cards": "As", "ranking": "aсe-to-five"}, "Cyrillic"),
    ],
)
def test_a_refusal_points_at_the_letter(arguments, pointed):
    with pytest.raises(rh.PokerError, match=pointed):
        rh.score(arguments["cards"], arguments.get("ranking", "high"), arguments.get("wild"))
