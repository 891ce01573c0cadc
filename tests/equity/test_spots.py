"""How `equity` reads players, and what it refuses."""

import pickle
import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rankhands as rh
from tests import reference
from tests.arrays.home_deals import deal
from tests.conformance.positions import random_positions

FLOP = "Kc 7d 2h"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("As", "As ??"),
        ("random", "?? ??"),
        ("", "RANDOM"),
        ("As,Ks", [51, 47]),
        ("AsKs:0.5", "A♠K♠"),
        ("AsKs,QdQc", "QcQd:2, KsAs:2"),
        ("JK", "KJ"),
        ("\ufeffQQ+,AKs", "QQ+,AKs"),
        (rh.combos("QQ+,AKs:0.25"), "QQ+,AKs:0.25"),
        ({"AsKs": 1, "QQ": 0.5}, "AsKs,QQ:0.5"),
    ],
)
def test_ways_to_write_one_player(one, other):
    assert rh.equity([one, "9c9d"], board=FLOP).equity == rh.equity([other, "9c9d"], board=FLOP).equity


def test_none_is_no_cards_and_samples_may_be_a_whole_float():
    assert rh.equity(["AsKs", "random"], board=None, dead=None, samples=1e3).deals == 1000


def test_players_may_have_names():
    assert rh.equity({"ann": "AsKs", "bob": "9c9d"}, board=FLOP).players == ["ann", "bob"]


def test_a_game_file(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('base = "holdem"\nwild = "deuces"\n')
    by_file, by_name = (rh.equity(["AsKs", "9c9d"], game, FLOP) for game in (str(path), "holdem+deuces-wild"))
    assert by_file.equity == by_name.equity != rh.equity(["AsKs", "9c9d"], board=FLOP).equity


@pytest.mark.parametrize("game", ["five-card-draw", "bid-poker", "choose-your-own", "badugi"])
def test_the_output_says_where_players_would_choose(game):
    assert "at random" in rh.equity(["As Ks", "9c 9d"], game, samples=100).notes[0]


def test_the_size_of_a_kenosha_hand():
    assert rh.equity(["As Ks", "9c 9d"], "kenosha").equity == [0, 1]
    assert rh.equity(["As Ks", "9c 9d"], "kenosha", cards=3).deals == 48 * 47


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["AsKs"], {}, "too few players"),
        (["random"] * 24, {}, "too many players"),
        (["random"] * 23, {"dead": "2c 3c"}, "51 more cards are needed, and 50 are left"),
        ("AsKs QQ", {}, "must be a list"),
        (["AsKs", "AsQd"], {}, "As is repeated: it is in both player 1 and player 2"),
        (["AsKs", "QQ"], {"dead": "Ks"}, "Ks is repeated"),
        (["AsKx", "QQ"], {}, "player 1: unknown card 'AsKx'"),
        (["AsAs", "QQ"], {}, "player 1: card As is repeated"),
        (["AsKsQs", "QQ"], {}, "player 1 has 3 cards, but holdem takes 2"),
        (["AsKs", "QQ"], {"board": "2c 3c 4c 5c 6c 7c"}, "the board has 6 cards"),
        (["AsKs", "QQ"], {"game": "razz", "board": "2c 3c"}, "takes none"),
        (["AsKs", "QQ,AYYs"], {}, "AYYs"),
        (["AsKs", "QQ:-1"], {}, "QQ:-1"),
        (["AsKs", "QQ:nan"], {}, "QQ:nan"),
        (["AsKs", "QQ:0"], {}, "player 2"),
        (["AsKs", None], {}, "None is not a hand"),
        (["As2s", "QQ"], {"game": "short-deck"}, "player 1 has the 2s"),
        (["As Jk", "QQ"], {}, "no jokers"),
        (["As Ks 7c", "random"], {"game": "chicago"}, "parentheses"),
        (["(As Ks Qs Js) 7c", "random"], {"game": "chicago"}, "4 down cards"),
        (["As Ks", "random"], {"game": "kenosha"}, "cards=7"),
        (["AsAh", "AA"], {"board": "Ad"}, "range of player 2"),
        (["AA", "AA", "AA"], {}, "player 1, player 2 and player 3 cannot be dealt together"),
        (["AA", "AA", "AA"], {"exact": False}, "cannot be dealt together"),
        (["QQ+"] * 7, {}, "cannot be dealt together"),
        (["A2+"] * 5, {}, "cannot be dealt together: between them they need 5 of As Ah Ad Ac"),
        (["QQ+,AK"] * 7, {}, "they need 14 of As"),
        (["random:0.001,AA:1000"] * 4, {}, "even out their weights"),
        (["AsKs", {}], {}, "player 2"),
        (["AsKs", "QQ"], {"sample": 5}, "did you mean 'samples'"),
        (["AsKs", "QQ"], {"samples": 0}, "samples"),
        (["AsKs", "QQ"], {"samples": 1.5}, "samples"),
        (["AsKs", "QQ"], {"max_error": float("nan")}, "max_error"),
        (["AsKs", "QQ"], {"max_error": 0}, "max_error"),
        (["AsKs", "QQ"], {"seed": "x"}, "seed"),
        (["AsKs", "QQ"], {"threads": 0}, "threads"),
        (["AsKs", "QQ"], {"executor": 2}, "executor"),
        (["AsKs", "QQ"], {"game": "holdme"}, "did you mean 'holdem'"),
        (["random"] * 3, {"exact": True}, "2.51e+15 deals"),
        (["random"] * 7, {"exact": True, "game": "razz"}, "leave out exact"),
    ],
)
def test_refusals(players, options, message):
    with pytest.raises(rh.PokerError, match=re.escape(message)):
        rh.equity(players, **options)


PIECES = ["As", "Kd", "Qh", "7c", "Jk", "??", "(", ")", ",", "-", "+", ":", " ", "AA", "AKs", "random", "5%", "0.5"]


@settings(max_examples=300)
@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=5).map("".join), min_size=2, max_size=3),
    st.sampled_from(["holdem", "chicago", "rohr", "cowboy", "punjab-5", "omaha", "kenosha-open"]),
)
def test_any_text_gives_odds_or_a_poker_error(players, game):
    try:
        odds = rh.equity(players, game, samples=10, seed=1)
    except rh.PokerError:
        return
    assert sum(odds.equity) == pytest.approx(1)


@pytest.mark.parametrize("name", rh.games())
def test_a_finished_deal_gives_the_same_odds_by_the_short_way_and_the_long(name):
    """A function for `progress` rules the short way out."""
    for position in random_positions(random.Random(name), name, {"jokers": 0}, 4, plain=True):
        players = [reference.text([*down, *up]) for down, up in position.hands.values()]
        answers = []
        for progress in (None, None, lambda done, total: None):
            try:
                odds = rh.equity(players, name, reference.text(position.board), progress=progress)
            except rh.PokerError as error:
                answers.append(str(error))
                continue
            answers.append(pickle.dumps(odds))
            odds.equity.clear()
            odds.categories[0].clear()
        first, second, long = (pickle.loads(each) if isinstance(each, bytes) else each for each in answers)
        assert first == second == long
        assert isinstance(first, str) or first._spot == long._spot


def answer(*arguments, **options):
    try:
        odds = rh.equity(*arguments, seed=1, **options)
    except rh.PokerError as error:
        return str(error)
    return odds, odds._spot


@pytest.mark.parametrize("name", [*rh.games(), "holdem+deuces-wild", "holdem+hi-lo", "omaha+low-hole-wild"])
def test_plain_cards_with_some_to_come_give_the_same_odds_by_the_short_way_and_the_long(name):
    """Each shape comes with several deals and in several forms, so that what is remembered of one meets the others."""
    rng, game = random.Random(name), rh.game(name)
    forms = [reference.text, list, bytes, lambda cards: reference.text(cards).replace(" ", ", ")]
    for own_missing, shared_missing in ((0, 1), (0, 2), (1, 0), (1, 1)):
        for form in forms:
            (first, *others), boards, _ = deal(rng, game, max(2, game.min_seats))
            hands = [form(first[: len(first) - own_missing]), *map(form, others)]
            players = dict(enumerate(hands)) if form is list else hands
            board = form([card for board in boards for card in board][: -shared_missing or None])
            options = {"samples": rng.choice([20, 2000]), "exact": rng.choice([None, None, False])}
            long = answer(players, game, board, progress=lambda done, total: None, **options)
            assert answer(players, game, board, **options) == long
