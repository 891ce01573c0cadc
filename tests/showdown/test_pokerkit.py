"""A second opinion on the casino games."""

import random
import warnings
from fractions import Fraction

import pytest

import rankhands as rh
from tests import reference
from tests.showdown import brute
from tests.showdown.deals import take

pokerkit = pytest.importorskip("pokerkit")

HAND_TYPES = {
    "holdem": ["StandardHighHand"],
    "short-deck": ["ShortDeckHoldemHand"],
    "omaha": ["OmahaHoldemHand"],
    "omaha-hi-lo": ["OmahaHoldemHand", "OmahaEightOrBetterLowHand"],
    "seven-card-stud": ["StandardHighHand"],
    "stud-hi-lo": ["StandardHighHand", "EightOrBetterLowHand"],
    "razz": ["RegularLowHand"],
    "deuce-to-seven": ["StandardLowHand"],
    "badugi": ["BadugiHand"],
}


def deal(rng, name, seats):
    rules = brute.GAMES[name]
    deck = reference.deck(rules.ranking)
    rng.shuffle(deck)
    counts = [rules.down + rules.up] * seats + [rules.board]
    *hands, board = (reference.text(take(deck, count)).replace(" ", "") for count in counts)
    return {f"p{seat}": hand for seat, hand in enumerate(hands)}, board


@pytest.mark.parametrize("name", HAND_TYPES)
def test_shares(name):
    rng = random.Random(name)
    for _ in range(30):
        players, board = deal(rng, name, 4)
        groups = []
        for kind in HAND_TYPES[name]:
            hands = {
                player: getattr(pokerkit, kind).from_game_or_none(cards, board) for player, cards in players.items()
            }
            if held := [hand for hand in hands.values() if hand is not None]:
                groups.append([player for player, hand in hands.items() if hand is not None and hand == max(held)])
        shares = dict.fromkeys(players, 0) | brute.shares(groups)
        assert rh.showdown(name, players, board).shares == shares, (players, board)


def test_holdem_side_pots():
    rng, steps = random.Random(1), pokerkit.Automation
    by_hand = {steps.HOLE_DEALING, steps.BOARD_DEALING, steps.CARD_BURNING}
    for _ in range(25):
        players, board = deal(rng, "holdem", 5)
        stacks = [60 * rng.randint(1, 6) for _ in players]  # Any tie of up to five divides these exactly.
        state = pokerkit.NoLimitTexasHoldem.create_state(tuple(set(steps) - by_hand), True, 0, (1, 2), 2, stacks, 5)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            for cards in players.values():
                state.deal_hole(cards)
            while state.actor_index is not None:
                most = state.max_completion_betting_or_raising_to_amount
                state.check_or_call() if most is None else state.complete_bet_or_raise_to(most)
            for cards in (board[:6], board[6:8], board[8:]):
                state.burn_card("??")
                state.deal_board(cards)
        result = rh.showdown("holdem", players, board, dict(zip(players, stacks, strict=True)), chip=1)
        assert list(map(Fraction, result.payouts.values())) == state.stacks, (players, board, stacks)
