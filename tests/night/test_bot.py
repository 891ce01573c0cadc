from contextlib import suppress
from functools import reduce
from operator import or_
from random import Random

import pytest

import rankhands as rh
from rankhands._bots import Bot
from rankhands._bots.chances import Chances
from rankhands._bots.outlook import Outlook
from rankhands._bots.story import LikelyHands, ranges_in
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
    game = random_game(name, 1)
    play_out(game, min(game.max_seats, 3), 1)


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


def test_a_larger_bet_and_a_longer_story_narrow_a_range():
    def top(*actions):
        deal = rh.Table(["ann", "bob"], seed=1).deal("cowboy+ante=0.25")
        for action in actions:
            deal.act(action)
        return ranges_in(deal.view(None).history, float(deal.view(None).pot), 2, round_is_open=True)["bob"].top

    assert 1 == top("check") > top("bet 0.05") > top("bet 0.50") > top("bet 0.50", "raise 1.50", "raise 4.00")


def test_a_raised_bet_is_believed():
    assert move("cowboy", ["Qs", "2d", "3d"], "check").kind == "bet"
    assert move("cowboy", ["Qs", "2d", "3d"], "bet 0.15").kind != "fold"
    assert move("cowboy", ["Qs", "2d", "3d"], "all-in").kind == "fold"
    assert move("cowboy", ["As", "2d", "3d"], "all-in").kind == "call"


def test_discards_and_passes_what_it_needs_least():
    assert move("pineapple", ["As Ah 7c", "2c 3c 4d"]).cards == ("7c",)
    passed = move("anaconda", ["Ks Kh Kd Kc 2d 7h 4s", "2c 3c 4d 5d 9h Td Js"], "check", "check")
    assert (passed.kind, set(passed.cards)) == ("pass", {"2d", "7h", "4s"})


def test_draws_no_more_than_it_may():
    assert len(move("deuce-to-seven+max-draw=1", ["2s 3d Qc Kh Ks", "2c 3c 4d 5d 9h"], "check", "check").cards) == 1


def test_keeps_the_high_spade_down():
    assert move("chicago+roll-your-own", ["As 7h 7d", "2c 3c 4d"]).cards != ("As",)


@pytest.mark.parametrize(
    ("hand", "half"), [("Ks Kh Kd Kc 9s", "high"), ("As 2h 3d 4c 6s", "low"), ("Ah 2h 3h 4h 5h", "both")]
)
def test_declares_the_half_that_it_wins(hand, half):
    game = rh.Game("mine", deal="ddddd |", split="low", low="ace-to-five", declare=True)
    hands = [hand, "2c 3c 8d 9d Jh", "7c 7d Td Qs Qh"]
    assert move(game, hands, "check", "check", "check").kind == f"declare {half}"


def test_pays_for_an_up_card_only_with_a_hand():
    game = rh.Game("mine", deal="ddddu |", pay_or_fold="3: 1.00")
    assert move(game, ["As Ah Ad Ac 3s", "2c 4c 8d 9d Jh"]).kind == "pay"
    assert move(game, ["2s 7h 5d 9c 3s", "2c 4c 8d 9d Jh"]).kind == "fold"


def test_buys_a_card_when_the_pot_is_worth_it():
    hands = ["As Ks 9s 4s 2d", "2c 4c 8d 9d Jh"]
    assert str(move(rh.Game("mine", deal="ddddd / (buy 0.05) |", ante="1"), hands)) == "replace 2d"
    assert move(rh.Game("mine", deal="ddddd / (buy 2.00) |"), hands).kind == "stand"


def test_plays_guts_with_a_pair_and_not_with_nothing():
    assert move("guts", ["9s 9h", "2c 3c", "4d 5d"]).kind == "in"
    assert move("guts", ["7s 2h", "2c 3c", "4d 5d"]).kind == "out"


def test_knows_which_cards_are_wild_now():
    def share(hands):
        deck = " ".join(card for cards in zip(*map(str.split, hands), strict=True) for card in cards)
        deal = rh.Table(["ann", "bob"], seed=1).deal("follow-the-queen", deck=deck)
        return Chances(Outlook(deal.view("bob"), ()), {}, 6000, seed=1).share()

    assert share(["2c 3c Qd", "7s 7h 7d"]) > share(["2c 3c Qd", "7s 7h 8d"]) + 0.05


@pytest.mark.parametrize("name", rh.games())
def test_every_sampled_deal_is_a_real_one(name):
    deal = rh.Table(["ann", "bob", "cy"], seed=2).deal(name)
    outlook = Outlook(deal.view(deal.to_act), deal.view(None).history)
    piles = Chances(outlook, dict.fromkeys(outlook.rivals, LikelyHands(0.2)), 90, seed=1)._deals()
    for row in piles.T.tolist():
        assert sum(mask.bit_count() for mask in row) == reduce(or_, row).bit_count()
        assert not reduce(or_, row) & ~outlook.rules.deck
        sizes = {(down | up).bit_count() for down, up in zip(row[0:6:2], row[1:6:2], strict=True)}
        assert len(sizes) == 1 or outlook.rules.sizes.extra_for


@pytest.mark.parametrize("name", ["holdem", "omaha-hi-lo", "chicago", "punjab-7", "iron-cross", "bomb-pot", "razz"])
def test_against_unread_rivals_its_share_is_the_equity(name):
    deal = rh.Table(["ann", "bob", "cy"], seed=3).deal(name)
    view = deal.view(deal.to_act)
    hands = [f"({' '.join(view.down[player])}) {' '.join(view.up[player])}" for player in view.players]
    board = " / ".join(map(" ".join, view.boards))
    odds = rh.equity([hand.replace("()", "") for hand in hands], name, board, exact=False, samples=20_000, seed=1)
    share = Chances(Outlook(view, view.history), {}, 30_000, seed=1).share()
    assert share == pytest.approx(odds.equity[view.players.index(view.player)], abs=0.02)


def test_refuses_a_view_that_is_not_to_act():
    deal = rh.Table(["ann", "bob"]).deal("cowboy")
    with pytest.raises(rh.IllegalActionError, match="bob's turn"):
        Bot().act(deal.view("ann"))
    with pytest.raises(rh.PokerError, match="deal.view"):
        Bot().act(deal)
