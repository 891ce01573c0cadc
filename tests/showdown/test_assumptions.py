"""Cards that seem to have been left out are said to be, since they could change the winner."""

import numpy as np

import rankhands as rh


def notes(*arguments, **options):
    return rh.showdown(*arguments, **options).pots[0].notes


def test_an_up_four_with_no_extra_card():
    bob = "(Qs Qd) 7d 8d 6d 2c (Qh)"
    assert notes("baseball", {"ann": "(As Kd) 4c 8c Td 2s (5h)", "bob": bob}) == (
        "ann's up cards bring that hand to 8 cards, but it is judged on 7",
    )
    assert notes("baseball", {"ann": "(As Kd) 4c 8c Td 2s (5h Jc)", "bob": bob}) == ()
    assert notes("baseball", {"ann": "(As 4c) Kd 8c Td 2s (5h)", "bob": bob}) == ()


def test_a_folded_hand_with_no_up_cards_under_follow_the_queen():
    hands = {"ann": "(As Kd) Qc 8c Td 2s (5h)", "cy": "", "bob": "(Js Jd) 7d 8d 6d 2c (3h)"}
    assert "no up cards were given for cy" in notes("follow-the-queen", hands, folded=["cy"])[0]
    assert notes("follow-the-queen", hands | {"cy": "9h"}, folded=["cy"]) == ("nines follow the queens, and are wild",)
    assert notes("follow-the-queen", hands, folded=["cy"], follows=np.int64(7))[0].startswith("sevens follow")
    assert notes("follow-the-queen", hands, folded=["cy"], follows="Q") == ("no rank follows the queens",)
