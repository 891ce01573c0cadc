"""Actions, views, the record and chance."""

import copy
import gc
import json
import pickle
from decimal import Decimal
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rankhands as rh
from rankhands._base.ids import cards_text
from rankhands._rules import rules_of
from rankhands._table.deal import play_of
from rankhands._table.deck import Deck
from rankhands._table.state import Play
from tests.table.referee import every_game
from tests.table.scripts import NAMES, check_down, play, refused, stacks, start


def play_out(deal, seed=1):
    rng = Random(seed)
    while not deal.over:
        deal.act(deal.view(deal.to_act).random_action(rng))


@pytest.mark.parametrize(
    ("typed", "recorded"),
    [
        (" Raise  to $1.50 ", "raise 1.50"),
        ("raise 25c", "raise 0.25"),
        ("ALL IN", "all-in"),
        ("allin", "all-in"),
        (rh.Action("raise", Decimal("1.5")), "raise 1.50"),
        (rh.Action("raise", 2), "raise 2.00"),
        (rh.Action("fold"), "fold"),
    ],
)
def test_ways_to_type_an_action(typed, recorded):
    assert str(start("holdem", ["", "", ""])[1].act(typed)) == recorded


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "is not an action"),
        ("cal", "did you mean 'call'?"),
        ("fold 5", "takes nothing after it"),
        ("raise", "needs an amount"),
        ("raise 0.10", "too little"),
        ("raise 5.05", "too much"),
        ("raise 0.27", "not a whole number of 0.05 chips"),
        ("raise -1", "cannot be negative"),
        ("raise nan", "not an amount"),
        ("bet 1", "bet is not legal now"),
        ("take 7h", "take is not legal now"),
        ("discard 1x", "1x"),
        (None, "is not an action"),
        (rh.Action("raise", Decimal("NaN")), "not an amount"),
        (rh.Action("raise", Decimal("1e999999")), "too many digits"),
        (rh.Action([], cards=7), "must be texts"),
    ],
)
def test_an_illegal_action_says_what_is_legal_and_changes_nothing(typed, message):
    refused(start("holdem", ["", "", ""])[1], typed, message)


WORDS = ["bet", "raise", "bid", "slam", "discard", "take", "misdeal", "pass", "check", "to"]
WORDS += ["show", "declare", "high", "pay", "replace", "buy", "in"]
WORDS += ["ann", "bob", "0.05", "1", "As", "2c", "Jk", "??", "("]


@given(st.sampled_from(list(rh.games())), st.lists(st.lists(st.sampled_from(WORDS) | st.text(), max_size=3)))
def test_whatever_is_typed_is_played_or_refused(game, lines):
    table, rng = rh.Table(NAMES[:3], seed=1), Random(1)
    deal = table.deal(game)
    for words in lines:
        try:
            deal.act(" ".join(words))
        except rh.IllegalActionError:
            if not deal.over:
                deal.act(deal.view(deal.to_act).random_action(rng))
        assert sum(table.stacks.values()) + deal.pot + table.carry == 15


def test_names_with_spaces_or_like_cards_and_two_jokers():
    deal = rh.Table(["As", "Mary Ann", "Mary"]).deal("bid-slam", deck="Jk 2c 3c As 4c 5c Jk", jokers=2)
    for action in ("bid 1", "pass", "pass"):
        deal.act(action)
    assert deal.act("slam mary ann Jk") == rh.Action("slam", None, ("Jk",), "Mary Ann")
    assert deal.view("As").hand.count("Jk") == 1


def test_nothing_is_played_out_of_turn_or_after_the_end():
    _, deal = start("cowboy", ["Ac", "2c"])
    with pytest.raises(rh.IllegalActionError, match="it is bob's turn"):
        deal.view("ann").random_action(Random(1))
    with pytest.raises(rh.UnknownNameError, match="did you mean 'ann'"):
        deal.view("anne")
    check_down(deal)
    with pytest.raises(rh.IllegalActionError, match="the deal is over"):
        deal.act("check")


def test_a_view_in_full():
    _, deal = start("five-card-stud+deuces-wild", ["Ac 9d", "Kc 7h"])
    play(deal, "ann bet 0.50")
    view = deal.view("bob")
    play(deal, "bob call")
    assert json.loads(json.dumps(view.as_dict())) == {
        "game": "five-card-stud+deuces-wild",
        "wild": "deuces",
        "follows": None,
        "playing_for": ["high"],
        "player": "bob",
        "players": ["ann", "bob"],
        "live": ["ann", "bob"],
        "to_act": "bob",
        "simultaneous": False,
        "pot": "0.60",
        "to_call": "0.50",
        "stacks": {"ann": "4.45", "bob": "4.95"},
        "bets": {"ann": "0.50", "bob": "0.00"},
        "hand": ["Kc", "7h"],
        "down": {"ann": ["??"], "bob": ["Kc"]},
        "up": {"ann": ["9d"], "bob": ["7h"]},
        "board": [],
        "boards": [[]],
        "face_up": ["9d", "7h"],
        "middle": [],
        "dead": [],
        "history": [
            {"kind": "ante", "player": "ann", "amount": "0.05"},
            {"kind": "ante", "player": "bob", "amount": "0.05"},
            {"kind": "bet", "player": "ann", "amount": "0.50"},
        ],
        "legal": [
            {"kind": "fold"},
            {"kind": "call", "min": "0.50", "max": "0.50"},
            {"kind": "raise", "min": "0.55", "max": "4.95"},
            {"kind": "all-in", "min": "4.95", "max": "4.95"},
        ],
    }


@pytest.mark.parametrize("game", rh.games())
def test_a_view_is_the_same_whatever_the_cards_that_it_cannot_see(game):
    """Down to its private attributes: the pickles are compared."""
    deal = rh.Table(NAMES[:3], seed=3).deal(game)
    deck, view = deal.shuffles[0].split(), deal.view("bob")
    hidden = [card for card in deck if f'"{card}"' not in json.dumps(view.as_dict())]
    others = iter(hidden[::-1])
    swapped = rh.Table(NAMES[:3]).deal(game, deck=[next(others) if card in hidden else card for card in deck])
    assert len(hidden) > 25
    assert pickle.dumps(swapped.view("bob")) == pickle.dumps(view)
    assert not any(isinstance(held, Play | Deck | rh.Deal) for held in gc.get_referents(view))


def test_chance_comes_from_the_seed_or_else_differs():
    def order(seed):
        return rh.Table(NAMES[:2], seed=seed).deal("holdem").shuffles[0]

    assert order(7) == order(7)
    assert len({order(7), order(-7), order(8), order(None), order(None)}) == 5


def test_every_card_is_as_likely_in_every_place():
    deals, counts = 2600, {}
    for seed in range(deals):
        deck = Deck(seed=str(seed))
        deck.shuffle(range(13))
        for spot in enumerate(deck.orders[0]):
            counts[spot] = counts.get(spot, 0) + 1
    chi_square = sum((count - 200) ** 2 / 200 for count in counts.values())
    assert len(counts) == 169
    assert 100 < chi_square < 220  # 156 is expected, give or take 18.


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda pair: pickle.loads(pickle.dumps(pair))])
def test_a_copy_plays_on_by_itself(clone):
    table = rh.Table(NAMES[:3])
    deal = table.deal("holdem")
    play(deal, "cy raise 1, ann call")
    other_table, other = clone((table, deal))
    play_out(other)
    assert (deal.to_act, stacks(table)) == ("bob", "4.00 4.90 4.00")
    play_out(deal)
    assert (stacks(table), deal.events, clone(deal).events) == (stacks(other_table), other.events, deal.events)


def test_a_deal_resumed_from_its_record_reshuffles_as_it_would_have():
    table = rh.Table(NAMES, seed=1)
    state, deal = table.as_dict(), table.deal("rohr")
    resumed = rh.Table.from_dict(state).deal("rohr", shuffles=deal.shuffles)
    for each in (deal, resumed):
        for _ in range(30):
            each.act("out")
    assert (len(deal.shuffles), resumed.shuffles) == (4, deal.shuffles)


def test_a_recorded_reshuffle_that_does_not_fit_changes_nothing():
    deal = rh.Table(NAMES).deal("rohr", shuffles=["As", "Jk"])
    for _ in range(9):
        deal.act("out")
    before = deal.view("jo").as_dict()
    with pytest.raises(rh.CardError, match="shuffle 2"):
        deal.act("out")
    assert (deal.view("jo").as_dict(), len(deal.actions)) == (before, 9)


@pytest.mark.parametrize(
    ("typed", "recorded"),
    [
        *[(typed, "call") for typed in ("call 0.10", "Call $.10", "call (0.10)", "call 10c")],
        *[(typed, "all-in") for typed in ("all-in 5", "all in (5.00)", "shove")],
        ("re-raise to 1", "raise 1.00"),
    ],
)
def test_a_move_may_be_said_with_its_price(typed, recorded):
    assert str(start("holdem", ["", "", ""])[1].act(typed)) == recorded


def test_a_move_with_the_wrong_price_is_refused():
    _, deal = start("holdem", ["", "", ""])
    refused(deal, "call 0.50", "call costs 0.10, not 0.50")
    refused(deal, rh.Action("all-in", "1"), "all-in costs 5.00, not 1")
    refused(start("cowboy", ["", ""])[1], "call 0.50", "call takes no amount here")
    refused(start("rohr", ["", "", ""])[1], "all-in 1", "all-in takes no amount here")


def test_cards_may_be_named_as_the_table_says_them():
    _, deal = start("bid-slam", ["2c", "3c"])
    deal.act("bid 1")
    deal.act("pass")
    assert str(deal.act("slam bob with the 2c")) == "slam bob 2c"
    assert (
        str(start("five-card-draw", ["2c 9d", "3c 4c"], stacks="0.05 5")[1].act("discard 2c and 9d")) == "discard 2c 9d"
    )


def test_a_misdealt_joker_replays_as_the_same_one_of_two():
    # ann turns up the 2c. Her next card and her last are the jokers, and it is the last that is mucked.
    deck = "2c 3c Jk 4c 5d 6c 7d 8c 9d Tc Qd Kc Jk Ac"
    deal = rh.Table({"ann": "5.00", "bob": "5.00"}, seed=1).deal("no-peek", deck=deck, jokers=2)
    deal.misdeal("ann")
    replay = rh.Table({"ann": "5.00", "bob": "5.00"}).deal(deal.game, shuffles=deal.shuffles)
    replay.act(str(deal.actions[0]))
    for each in deal, replay:
        while not each.over:
            each.act("check")
    assert list(map(str, replay.events)) == list(map(str, deal.events))


def test_a_refusal_has_its_parts_as_fields():
    _, deal = start("holdem", ["As Ks", "2c 2d"])
    with pytest.raises(rh.IllegalActionError) as caught:
        deal.act("check")
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert (error.reason, error.player, error.legal) == ("there is a bet to call", "bob", deal.view("bob").legal)
        assert str(error).startswith("there is a bet to call; bob may: fold, call (0.05), ")
    assert rh.IllegalActionError("the deal is over").reason == "the deal is over"


@pytest.mark.parametrize("name", every_game())
def test_the_order_of_face_up_cards_is_what_a_showdown_works_out(name):
    game = every_game()[name]
    deal, sizes = rh.Table(NAMES[:3], seed=2).deal(game), rules_of(game).sizes
    play_out(deal)
    felt, view = play_of(deal).felt, deal.view(None)
    if sizes.up_cards_tell_all:
        assert view.face_up == tuple(cards_text(sizes.face_up_order(felt.hands, felt.boards)).split())
    else:
        assert sorted(view.face_up) == sorted(
            card for event in deal.events if event.kind in ("up", "take", "turn") for card in event.cards
        )
