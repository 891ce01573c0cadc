import json
import pickle
import random
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.showdown import brute
from tests.showdown.deals import NICKEL, random_deal, random_modifiers

NAMES = [*brute.GAMES, "tic-tac-toe", "stud-with-a-buy", "low-rides", "high-rides"]


@st.composite
def deals(draw):
    name, rng = draw(st.sampled_from(NAMES)), random.Random(draw(st.integers(0, 2**32)))
    deal = random_deal(rng, name, random_modifiers(rng, name), speaks=True)
    chips = st.integers(0, 20) | st.integers(0, 10**15)
    return replace(deal, bets={player: draw(chips) for player in deal.hands})


@pytest.mark.parametrize("name", NAMES)
def test_agrees_with_brute_force(name):
    rng = random.Random(name)
    for number in range(12 if brute.rules_of(name, ()).use == "omaha" else 50):
        modifiers = random_modifiers(rng, name) if number % 4 else ()
        deal = random_deal(rng, name, modifiers, speaks=True)
        result = deal.showdown()
        payouts, carry, shares = deal.brute_force()
        assert result.payouts == {player: chips * NICKEL for player, chips in payouts.items()}, deal
        assert result.carry == carry * NICKEL, deal
        assert {player: share for player, share in result.shares.items() if share} == shares, deal
        assert result.winners == [player for player in deal.hands if player in shares], deal


@settings(max_examples=300)
@given(deals())
def test_money_is_conserved_and_the_explanation_adds_up(deal):
    result = deal.showdown()
    assert sum(result.payouts.values()) + result.carry == (sum(deal.bets.values()) + deal.carry) * NICKEL
    may_carry = any(deal.rules.carries)
    assert sum(result.shares.values()) == 1 or (deal.rules.stays and not result.winners) or may_carry
    assert deal.odd_chip == "carry" or deal.rules.stays or may_carry or result.carry == 0
    explained = {name: result.returned.get(name, 0) for name in deal.hands}
    for pot in result.pots:
        assert sum(award.amount for award in pot.awards) + pot.carry == pot.amount
        assert sum(award.share for award in pot.awards) == 1 or (deal.rules.stays and not pot.awards) or may_carry
        for award in pot.awards:
            assert award.player in pot.eligible
            explained[award.player] += award.amount
    assert explained == result.payouts
    assert all(name in str(result) for name in result.winners)
    assert json.loads(json.dumps(result.as_dict())) == result.as_dict()


@given(deals())
def test_nobody_wins_from_a_pot_they_did_not_pay_into(deal):
    result, live = deal.showdown(), [name for name in deal.hands if name not in deal.folded]
    for name in deal.folded:
        assert result.payouts[name] == result.returned.get(name, 0)
    for name in live:
        if deal.rules.betting and deal.bets[name] < max(deal.bets[other] for other in live):
            covered = sum(min(bet, deal.bets[name]) for bet in deal.bets.values())
            assert result.payouts[name] <= (covered + deal.carry) * NICKEL


@given(deals())
def test_renaming_players_changes_nothing(deal):
    new = {name: f"[{9 - seat}] ✓" for seat, name in enumerate(deal.hands)}
    renamed = replace(
        deal,
        hands={new[name]: cards for name, cards in deal.hands.items()},
        bets={new[name]: deal.bets[name] for name in reversed(deal.bets)},
        folded=[new[name] for name in deal.folded],
        rules=replace(deal.rules, declared=tuple((new[name], word) for name, word in deal.rules.declared)),
    )
    assert renamed.showdown().payouts == {new[name]: paid for name, paid in deal.showdown().payouts.items()}


@given(deals())
def test_reordering_cards_changes_nothing(deal):
    assume(not deal.rules.follow_the_queen and not deal.rules.lines and deal.rules.boards == 1)
    hands = {name: (down[::-1], up[::-1]) for name, (down, up) in deal.hands.items()}
    assert replace(deal, hands=hands, board=deal.board[::-1]).showdown().payouts == deal.showdown().payouts


@given(deals())
def test_seats_do_not_matter_when_odd_chips_carry(deal):
    assume(not deal.rules.follow_the_queen)
    deal = replace(deal, odd_chip="carry")
    assert replace(deal, hands=dict(reversed(deal.hands.items()))).showdown().payouts == deal.showdown().payouts


@settings(max_examples=20)
@given(deals())
def test_a_result_can_be_pickled(deal):
    result = deal.showdown()
    assert pickle.loads(pickle.dumps(result)).as_dict() == result.as_dict()
