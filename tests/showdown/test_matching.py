"""Rohr and rollercoaster: who takes the pot, and who pays."""

from hypothesis import given
from hypothesis import strategies as st

import rankhands as rh
from rankhands._rules import at_cards
from rankhands._showdown import Strength, all_in_round, match_round

ROHR = {"ann": "(As Ad) 2c", "bob": "(Ks Kd) 7h", "cy": "(Qs Qd) 9c", "dee": "(Ac Ah) 4d"}


def ranked(*scores):
    return {seat: Strength(0, (score,)) for seat, score in enumerate(scores)}


def test_the_best_takes_all_that_was_put_in_and_the_others_who_were_in_match_it():
    result = rh.showdown("rohr", ROHR, bets={"bob": "0.40"}, folded=["dee"], carry="0.10")
    assert (result.payouts["ann"], result.returned) == (0.5, {})
    assert result.matches == {"bob": 0.5, "cy": 0.5}


def test_a_rohr_tie_splits_and_the_whole_pot_is_matched():
    result = rh.showdown("rohr", ROHR, carry=5, chip=1)
    assert (list(result.payouts.values()), result.carry) == ([2, 0, 0, 2], 1)
    assert result.matches == {"bob": 5, "cy": 5}


def test_one_player_in_takes_the_pot_unseen():
    result = rh.showdown("rohr", {"ann": ""}, folded=["bob", "cy"], carry=1)
    assert (result.payouts["ann"], result.matches) == (1, {})


def test_match_cap_limits_one_payment():
    assert rh.showdown("rohr", ROHR, carry=5, match_cap="2.00").matches == {"bob": 2, "cy": 2}


def test_a_short_stack_pays_what_it_has():
    assert match_round(rh.game("rohr"), 10, [0, 1, 2], ranked(3, 2, 1), {0: 0, 1: 4, 2: 50}).matches == {1: 4, 2: 10}


def test_with_nobody_in_the_pot_stays():
    settled = match_round(rh.game("rohr"), 10, [], {}, {0: 9, 1: 9, 2: 9})
    assert (settled.stays, settled.carry, settled.payouts, settled.matches) == (True, 10, {}, {})


def test_all_in_losers_pay_the_smaller_stack_and_those_merely_in_pay_nothing():
    result = rh.showdown("rohr", ROHR, carry=1, all_in={"ann": 3, "bob": 5, "cy": 2})
    assert result.forfeits == {"bob": 3, "cy": 2}
    assert (list(result.payouts.values()), result.matches) == ([6, 0, 0, 0], {})


def test_one_all_in_beats_better_hands_that_were_merely_in():
    assert rh.showdown("rohr", ROHR, carry=1, all_in={"cy": 2}).payouts == {"ann": 0, "bob": 0, "cy": 1, "dee": 0}


def test_tied_all_in_winners_share_as_they_would_side_pots():
    # bob pays 6 and cy 3. ann's stack of 2 covers 2 of each, shared with the pot of 2; dee alone gets the other 5.
    result = rh.showdown("rohr", ROHR, carry=2, all_in={"ann": 2, "bob": 10, "cy": 3, "dee": 6})
    assert result.forfeits == {"bob": 6, "cy": 3}
    assert result.payouts == {"ann": 3, "bob": 0, "cy": 0, "dee": 8}


def test_a_rollercoaster_tie_leaves_the_pot_and_those_behind_still_match():
    result = rh.showdown("rollercoaster", {"ann": "As", "bob": "Ad", "cy": "2c"}, carry=3)
    assert (result.winners, sum(result.payouts.values()), result.carry, result.matches) == ([], 0, 3, {"cy": 3})
    assert "the pot stays" in str(result)


def test_nobody_matches_after_the_last_card():
    result = rh.showdown("rollercoaster", {"ann": "As Ad 2c 3c 9d", "bob": "Ks Kd 2d 3d 9c"}, carry=3, punishment=True)
    assert (result.payouts["ann"], result.matches) == (3, {})


def test_punishment():
    game, stacks = at_cards(rh.game("rollercoaster", punishment=True), 1), {0: 9, 1: 9, 2: 2}
    assert match_round(game, 3, [1], {}, stacks).matches == {0: 3, 2: 2}
    assert match_round(game, 3, [], {}, stacks).matches == {0: 3, 1: 3, 2: 2}
    assert match_round(game, 3, [0, 1], ranked(2, 1), stacks).matches == {1: 3}


def test_in_a_mutany_the_best_hand_matches_and_the_others_split():
    hands = {"ann": "As", "bob": "Kd", "cy": "2c"}
    result = rh.showdown("rollercoaster+mutany", hands, carry=4)
    assert (list(result.payouts.values()), result.matches) == ([0, 2, 2], {"ann": 4})
    alone = rh.showdown("rollercoaster+mutany", hands, carry=4, folded=["bob", "cy"])
    assert (alone.payouts["ann"], alone.matches) == (4, {})
    tied = rh.showdown("rollercoaster+mutany", {"ann": "As", "bob": "Ad"}, carry=4)
    assert (list(tied.payouts.values()), tied.matches) == ([2, 2], {})


@given(st.integers(0, 30), st.lists(st.tuples(st.integers(1, 3), st.integers(0, 30)), min_size=1, max_size=6))
def test_an_all_in_conserves_chips_and_nobody_wins_more_than_they_cover(pot, players):
    stacks = {seat: stack for seat, (_, stack) in enumerate(players)}
    settled = all_in_round(rh.game("rohr"), pot, ranked(*(score for score, _ in players)), stacks)
    assert sum(settled.payouts.values()) + settled.carry == pot + sum(settled.forfeits.values())
    assert all(chips <= stacks[seat] for seat, chips in settled.forfeits.items())
    for seat, chips in settled.payouts.items():
        assert players[seat][0] == max(players)[0]
        assert chips <= pot + sum(min(stacks[seat], stacks[loser]) for loser in settled.forfeits)


def test_a_round_that_everyone_stays_out_of():
    result = rh.showdown("rohr", ROHR, folded=list(ROHR), carry=2)
    assert (result.winners, sum(result.payouts.values()), result.carry, result.matches) == ([], 0, 2, {})
    assert result.as_dict()["pots"][0]["notes"] == ["the pot stays"]
    punished = rh.showdown("rollercoaster+punishment", {"ann": "As", "bob": "2c"}, folded=["ann", "bob"], carry=2)
    assert (punished.carry, punished.matches) == (2, {"ann": 2, "bob": 2})


def test_a_lone_player_punishes_the_others_without_showing():
    for bob in ("", "2c 3c"):
        result = rh.showdown("rollercoaster+punishment", {"ann": "", "bob": bob}, folded=["bob"], carry=2)
        assert (result.payouts["ann"], result.matches) == (2, {"bob": 2})
