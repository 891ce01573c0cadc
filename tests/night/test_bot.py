import statistics
from random import Random

import pytest

import rankhands as rh
from rankhands._bots import Bot
from rankhands._bots.chances import Chances

MIXED = [
    *("holdem+red-wild+hi-lo", "no-peek+harem", "no-peek+hi-lo", "chicago+mutany+jokers=2", "rohr+jokers=2"),
    *("rollercoaster+punishment+mutany", "bid-double-slam+final-bet+jokers=2", "kenosha-open+harem"),
    *("razz+bring-in=0.05+betting=limit", "omaha+betting=pot-limit+min-raise", "five-card-draw+mutany+jokers=2"),
]


@pytest.mark.parametrize("name", [*rh.games(), *MIXED])
def test_plays_any_game_legally_and_always_knows_its_chances(name, monkeypatch):
    monkeypatch.setattr(Chances, "_unknowable", lambda self: pytest.fail("equity refused the spot"))
    game, bot, rng = rh.game(name), Bot(1, samples=50), Random(1)
    for seats in (game.min_seats, min(game.max_seats, 4 if game.mechanism == "bid" else 8)):
        table = rh.Table({f"p{seat}": rng.choice(["0.20", "5.00"]) for seat in range(seats)}, seed=seats)
        deal = table.deal(game)
        while not deal.over:
            view = deal.view(deal.to_act)
            action = bot.act(view)
            # Calling for it half the time takes the deal to its late rounds.
            deal.act("call" if action.kind == "fold" and rng.random() < 0.5 else action)
        assert sum(table.stacks.values()) + table.carry == sum(table.buy_ins.values())


@pytest.mark.parametrize(
    ("game", "deals"),
    [
        ("holdem", 2000),
        ("chicago", 400),
        ("blind-mans-bluff", 300),
        ("rollercoaster", 200),
        ("bid-slam", 40),
        ("badugi", 80),
    ],
)
def test_clearly_beats_random_players(game, deals):
    bot, rng, names, won = Bot(1, samples=200), Random(1), ["ann", "bob", "cy", "dee"], []
    for number in range(deals):
        table, me = rh.Table(names, seed=number), names[number % 4]
        deal = table.deal(game)
        while not deal.over:
            view = deal.view(deal.to_act)
            deal.act(bot.act(view) if deal.to_act == me else view.random_action(rng))
        won.append(float(table.stacks[me] - table.buy_ins[me]))
    assert statistics.mean(won) > 3 * statistics.stdev(won) / deals**0.5


def move(game, hands, *before, then=""):
    """The bot's move, once these hands have been dealt and these actions taken."""
    deck = " ".join(card for cards in zip(*map(str.split, hands), strict=True) for card in cards)
    deal = rh.Table(["ann", "bob", "cy"][: len(hands)], seed=1).deal(game, deck=f"{deck} {then}")
    for action in before:
        deal.act(action)
    return Bot(3).act(deal.view(deal.to_act))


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
