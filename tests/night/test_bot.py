from contextlib import suppress
from random import Random

import pytest

import rankhands as rh
from rankhands._bots import Bot
from rankhands._rules import modifiers
from tests.table.referee import MODIFIERS, every_game, random_game

MIXED = [
    *("holdem+red-wild+hi-lo", "no-peek+harem", "no-peek+hi-lo", "chicago+mutany+jokers=2", "rohr+jokers=2"),
    *("rollercoaster+punishment+mutany", "bid-double-slam+final-bet+jokers=2", "kenosha-open+harem"),
    *("razz+bring-in=0.05+betting=limit", "omaha+betting=pot-limit+min-raise", "five-card-draw+mutany+jokers=2"),
]


def play_out(game, seats, seed, samples=20):
    """The bot's moves in one deal. The table refuses any that is not legal."""
    bot, rng, moves = Bot(seed, samples=samples), Random(seed), []
    table = rh.Table({f"p{seat}": rng.choice(["0.20", "5.00", "5.00"]) for seat in range(seats)}, seed=seed)
    deal = table.deal(game)
    while not deal.over:
        view = deal.view(deal.to_act)
        moves.append(bot.act(view))
        # Staying in for it most of the time takes the deal to its late rounds.
        deal.act(view.legal[1].kind if moves[-1].kind == "fold" and rng.random() < 0.7 else moves[-1])
    assert sum(table.stacks.values()) + table.carry == sum(table.buy_ins.values())
    return moves


@pytest.mark.parametrize("name", [*every_game(), *MIXED])
def test_plays_any_game_legally(name):
    game = rh.game(every_game().get(name, name))
    for seats in (game.min_seats, min(game.max_seats, 4 if game.mechanism == "bid" else 8)):
        play_out(game, seats, seats)


@pytest.mark.parametrize("name", every_game())
def test_plays_legally_with_random_modifiers_and_options(name):
    for seed in range(2):
        game = random_game(name, seed)
        play_out(game, min(game.max_seats, 3), seed)


@pytest.mark.parametrize("modifier", MODIFIERS)
def test_plays_legally_with_each_modifier(modifier):
    games = []
    for name in ("holdem", "stud-hi-lo", "five-card-draw"):
        with suppress(rh.PokerError):
            games.append(rh.game(modifiers.modified(rh.game(name), modifier)))
    assert games
    for game in games:
        play_out(game, 3, 1)


def test_a_seed_repeats_and_one_sample_will_do():
    assert play_out("chicago", 4, 7) == play_out("chicago", 4, 7)
    assert play_out("five-card-draw", 4, 7, samples=1)


def move(game, hands, *before, then=""):
    """The bot's move, once these hands have been dealt and these actions taken."""
    deck = " ".join(card for cards in zip(*map(str.split, hands), strict=True) for card in cards)
    deal = rh.Table(["ann", "bob", "cy"][: len(hands)], seed=1).deal(game, deck=f"{deck} {then}")
    for action in before:
        deal.act(action)
    return Bot(3, samples=30_000).act(deal.view(deal.to_act))


def test_goes_by_the_pot_odds():
    assert move("holdem", ["As Ah", "Kd Kc"], "all-in").kind == "call"
    assert move("holdem", ["7s 2h", "Kd Kc"], "all-in").kind == "fold"
    assert move("cowboy+ante=1", ["6s", "Kd"], "bet 0.05").kind == "call"
    assert move("cowboy+ante=1", ["6s", "Kd"], "bet 4.00").kind == "fold"


def test_reads_other_foreheads_and_never_its_own():
    assert move("blind-mans-bluff", ["3s", "2d"], "all-in").kind == "call"
    assert move("blind-mans-bluff", ["As", "Ad"], "all-in").kind == "fold"
    assert move("blind-mans-bluff", ["8s", "Ad"]) == move("blind-mans-bluff", ["8s", "2d"])


def test_declares():
    assert move("rohr", ["As Ah Ad", "2c 3c Ac", "4d 5d 9s"]).kind == "all-in"
    assert move("rohr", ["2s 7h Jd", "2c 3c Ac", "4d 5d 9s"]).kind == "out"
    assert move("rollercoaster", ["As Ah", "2c 3c", "4d 5d"]).kind == "in"
    assert move("rollercoaster", ["As Ah", "2c 3c", "4d 5d"], "out", "out", "out").kind == "out"


def test_picks_and_draws():
    assert move("choose-your-own-5", ["9s 2h", "Kd Kc"], "check", "check", then="Qd 9c").cards == ("9c",)
    assert move("five-card-draw", ["As Ks Qs Js Ts", "2c 3c 4d 5d 9h"], "check", "check").kind == "stand"
    assert set(move("five-card-draw", ["9s 9d 9c 4h 2s", "2c 3c 4d 5d Kh"], "check", "check").cards) == {"4h", "2s"}
    assert move("deuce-to-seven", ["2s 3d 4c 7h Ks", "2c 3c 4d 5d 9h"], "check", "check").cards == ("Ks",)


def test_bids_for_what_helps_and_slams_what_does_not():
    hands = ["As Ks 9s 4s 2d", "2c 3c 4d 5d 9h"]
    assert move("bid-slam", hands, then="7s").kind == "bid"
    assert move("bid-slam", hands, then="3h").kind == "pass"
    assert str(move("bid-slam", hands, "bid 0.05", "pass", then="7s")) == "slam bob 2d"


def test_makes_the_kenosha_call_when_it_pays():
    assert move("kenosha+ante=1", ["As Ah", "2c 3d"], "check", "check").kind == "cheese"
    assert move("kenosha+call-fee=4", ["Js Jh", "2c 3d"], "check", "check").kind == "pass"


def test_refuses_a_view_that_is_not_to_act():
    deal = rh.Table(["ann", "bob"]).deal("cowboy")
    with pytest.raises(rh.IllegalActionError, match="bob's turn"):
        Bot().act(deal.view("ann"))
    with pytest.raises(rh.PokerError, match="deal.view"):
        Bot().act(deal)
