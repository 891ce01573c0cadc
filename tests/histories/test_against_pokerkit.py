"""pokerkit plays what we write, and we play what pokerkit writes, to the same stacks."""

import warnings
from decimal import Decimal
from random import Random

import pytest

import rankhands as rh
from rankhands._histories.phh.variants import VARIANTS
from rankhands._histories.phh.writer import write_hand
from tests.histories.histories import settle_text

pokerkit = pytest.importorskip("pokerkit")

BLINDS = {"blinds": "2/4", "ante": 0}
LIMIT = {"betting": "limit", "stakes": "4/8"}
STUD = LIMIT | {"bring_in": 2, "ante": 1}
GAMES = {
    "NT": ("holdem", BLINDS),
    "FT": ("holdem", BLINDS | LIMIT),
    "NS": ("short-deck", {"blinds": "none", "ante": 2, "button_blind": 4}),
    "PO": ("omaha", BLINDS | {"betting": "pot-limit"}),
    "FO/8": ("omaha-hi-lo", BLINDS | LIMIT),
    "F7S": ("seven-card-stud", STUD),
    "F7S/8": ("stud-hi-lo", STUD),
    "FR": ("razz", STUD),
    "N2L1D": ("deuce-to-seven", BLINDS | {"draws": 1}),
    "F2L3D": ("deuce-to-seven", BLINDS | LIMIT),
    "FB": ("badugi", LIMIT | {"ante": 1}),
}
EXTRAS = [{"ante": 3}, {"ante": 3, "ante_trimming": False}, {"big_blind_ante": 4}, {"straddles": "8"}, {}]


def stacks_by_pokerkit(text):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        *_, state = pokerkit.HandHistory.loads(text)
    assert not state.status
    return state.stacks


def low_is_missing_from_one_pot(showdown):
    """pokerkit then shares that pot's low half among all who are in it."""
    return len({any(award.part == "low half" for award in pot.awards) for pot in showdown.pots}) > 1


def casino_deal(variant, seed, modifier=""):
    rng = Random(f"{variant} {seed}")
    name, options = GAMES[variant]
    if options.get("blinds") == "2/4":
        options = options | rng.choice(EXTRAS)
    stacks = {f"player {seat}": rng.choice([1, 3, 5, 13, 30, 47, 100, 200]) for seat in range(rng.randint(2, 6))}
    table = rh.Table(stacks, seed=seed, chip=rng.choice([1, 1, 1, "0.25"]))
    deal = table.deal(name + modifier, min_raise=True, odd_chip="left", **options)
    while not deal.over:
        view = deal.view(deal.to_act)
        deal.act("call" if view.to_call and rng.random() < 0.5 else view.random_action(rng))
    return deal, [table.stacks[name] for name in deal.players]


def test_every_variant_is_tried():
    assert set(GAMES) == set(VARIANTS)


@pytest.mark.parametrize("variant", GAMES)
def test_written_hands_load_to_the_same_stacks(variant, hands=30):
    refusals = []
    for seed in range(hands):
        deal, stacks = casino_deal(variant, seed)
        try:
            text = write_hand(deal)
        except rh.PokerError as error:
            refusals.append(str(error))
            continue
        assert f'variant = "{variant}"' in text
        (ours,) = settle_text(text, chip=deal.game.chip)
        assert (ours.finishing_stacks, ours.agrees, ours.players) == (stacks, True, deal.players), text
        if not low_is_missing_from_one_pot(deal.showdowns[0]):
            assert stacks_by_pokerkit(text) == stacks, text
    assert len(refusals) < hands / 4
    assert all("odd chip" in refusal for refusal in refusals), refusals


@pytest.mark.parametrize("variant", GAMES)
def test_hands_under_all_the_casino_rules_load_alike_or_are_refused(variant, hands=12):
    written = 0
    for seed in range(hands):
        deal, stacks = casino_deal(variant, seed, "+casino")
        try:
            text = write_hand(deal)
        except rh.PokerError:
            continue
        written += 1
        assert low_is_missing_from_one_pot(deal.showdowns[0]) or stacks_by_pokerkit(text) == stacks, text
    assert written > hands / 4


def random_history(variant, seed):
    """A hand that pokerkit deals and plays at random, in amounts that any number of players can split."""
    rng = Random(f"{variant} {seed}")
    seats, unit = rng.randint(2, 6), 120
    stud = variant in ("F7S", "F7S/8", "FR")
    blinds = [2 * unit, 4 * unit, rng.choice([0, 0, 8 * unit, -4 * unit]), 0, 0, 0][:seats]
    big_blind_ante = not stud and rng.random() < 0.3
    fields = {"bring_in": 2 * unit} if stud else {"blinds_or_straddles": blinds}
    fields |= {"small_bet": 4 * unit, "big_bet": 8 * unit} if variant[0] == "F" else {"min_bet": 4 * unit}
    start = pokerkit.HandHistory(
        variant=variant,
        ante_trimming_status=not big_blind_ante and rng.random() < 0.5,
        antes=[0, 4 * unit, 0, 0, 0, 0][:seats] if big_blind_ante else [rng.choice([0, 2]) * unit] * seats,
        starting_stacks=[rng.choice([1, 3, 5, 13, 30, 47, 100, 200]) * unit for _ in range(seats)],
        actions=[],
        **fields,
    )
    pokerkit.utilities.shuffle, shuffle = rng.shuffle, pokerkit.utilities.shuffle
    pokerkit.state.shuffle = rng.shuffle
    try:
        game = start.create_game()
        game.automations = tuple(pokerkit.Automation)
        state = game(start.starting_stacks, seats)
        while state.status:
            act_at_random(state, rng, unit, fixed=variant[0] == "F")
    finally:
        pokerkit.utilities.shuffle = pokerkit.state.shuffle = shuffle
    text = pokerkit.HandHistory.from_game_state(game, state, ante_trimming_status=start.ante_trimming_status).dumps()
    if not stud and min(start.starting_stacks) < max(blinds) + max(start.antes):
        # In pokerkit a short blind lowers the call. Only the result can show that a record follows that rule.
        text += f"\nfinishing_stacks = {state.stacks}\n"
    return text, state.stacks


def act_at_random(state, rng, unit, fixed):
    if state.can_stand_pat_or_discard():
        held = state.hole_cards[state.stand_patter_or_discarder_index]
        state.stand_pat_or_discard(rng.sample(held, rng.randint(0, len(held))))
    elif state.can_complete_bet_or_raise_to() and rng.random() < 0.35:
        least = state.min_completion_betting_or_raising_to_amount
        most = least if fixed else state.max_completion_betting_or_raising_to_amount  # Its FO/8 allows a pot raise.
        state.complete_bet_or_raise_to(rng.choice([least, least, most, rng.randrange(least, most + 1, unit)]))
    elif state.can_post_bring_in():
        state.post_bring_in()
    elif state.checking_or_calling_amount and rng.random() < 0.2:
        state.fold()
    else:
        state.check_or_call()


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("variant", GAMES)
def test_hands_that_pokerkit_plays_settle_to_its_stacks(variant, hands=25):
    for seed in range(hands):
        text, stacks = random_history(variant, seed)
        (ours,) = settle_text(text)
        assert not isinstance(ours, rh.PokerError), f"{ours}\n{text}"
        assert ours.pots, text
        if not low_is_missing_from_one_pot(ours):
            assert ours.finishing_stacks == list(map(Decimal, stacks)), text
