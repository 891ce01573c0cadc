import random
from decimal import Decimal

import pytest

import rankhands as rh
from rankhands._rules.options import OPTIONS
from tests.rules.test_random_files import check_judged, check_stored


@pytest.mark.parametrize(
    ("name", "option", "typed", "value"),
    [
        ("holdem", "jokers", "2", 2),
        ("holdem", "ante", "25c", Decimal("0.25")),
        ("holdem", "blinds", "$1/$2", (1, 2)),
        ("holdem", "blinds", (0.25, "50c"), (Decimal("0.25"), Decimal("0.5"))),
        ("holdem", "blinds", 1, (0, 1)),
        ("holdem", "blinds", None, ()),
        ("holdem", "betting", "Pot_Limit", "pot-limit"),
        ("holdem", "stakes", "1/2", (1, 2)),
        ("holdem", "min_raise", "true", True),
        ("holdem", "odd_chip", "left", "left"),
        ("holdem", "wild", ["3", "9"], "3,9"),
        ("holdem+red-wild", "wild", "deuces", "red,deuces"),
        ("holdem+red-wild", "wild", "none", ""),
        ("holdem+red-wild", "wild", None, "red"),
        ("holdem+red-wild", "wild", "", "red"),
        ("holdem+hi-lo", "low", "ace-to-six", "ace-to-six"),
        ("holdem+hi-lo", "low", "Eight or Better", "eight-or-better"),
        ("holdem", "betting", "fixed limit", "limit"),
        ("holdem", "seats", "2 to 6", (2, 6)),
        ("holdem", "seats", "3\u20136", (3, 6)),
        ("holdem", "split", "hi-lo", "low"),
        ("chicago", "split", None, "none"),
        ("omaha", "use", "3 + 2", "3+2"),
        ("rohr", "match_cap", "2.00", 2),
        ("rohr", "max_hands", 5, 5),
        ("rollercoaster", "ante_every_time", True, True),
        ("rollercoaster", "punishment", "no", False),
        ("bid-slam", "laps", 2, 2),
        ("kenosha", "call_fee", ".50", Decimal("0.5")),
        ("badugi", "draws", 1, 1),
    ],
)
def test_setting(name, option, typed, value):
    assert getattr(rh.game(name, **{option: typed}), option) == value


def test_the_deck_limits_the_seats():
    assert rh.game("bid-poker", laps=2).max_seats == 7
    assert rh.game("holdem", jokers=1).max_seats == 24
    assert rh.game("rohr", jokers=2).max_seats == 17
    assert rh.game("kenosha", cards=11).max_seats == 4


@pytest.mark.parametrize(
    ("spec", "options", "message"),
    [
        ("chicgo", {}, "did you mean 'chicago'"),
        ("harem", {}, "is a modifier"),
        ("holdem+hi-low", {}, "did you mean 'hi-lo'"),
        ("holdem", {"hi_lo": True}, r"write holdem\+hi-lo"),
        ("chicago", {"split_cards": "harts"}, "split-cards.*did you mean 'hearts'"),
        ("chicago", {"split_name": "high"}, "what the other half is called"),
        ("holdem+", {}, "unknown modifier"),
        (None, {}, "not None"),
        ("holdem", {"joker": 1}, "did you mean 'jokers'"),
        ("holdem", {"jokers": 3}, "jokers is 3.*0 to 2"),
        ("holdem", {"jokers": True}, "jokers is True"),
        ("holdem+jokers=1", {"jokers": 1}, "set twice"),
        ("holdem", {"betting": "pot-limt"}, "betting.*did you mean 'pot-limit'"),
        ("holdem", {"blinds": "2/1"}, "blinds"),
        ("holdem", {"stakes": "0/1"}, "stakes"),
        ("holdem", {"ante": -1}, "ante.*negative"),
        ("holdem", {"min_raise": "maybe"}, "true or false"),
        ("holdem", {"wild": "dueces"}, "deuces"),
        ("holdem", {"low": "ace-to-five"}, "low has no meaning in holdem.*hi-lo"),
        ("holdem+hi-lo", {"low": "high"}, "low"),
        ("holdem+hi-lo+red-wild", {"low": "badugi"}, "no meaning in badugi"),
        ("badugi", {"jokers": 1}, "no meaning in badugi"),
        ("holdem", {"laps": 1}, "bid poker"),
        ("holdem", {"bring_in": 1}, "bring-in"),
        ("rohr", {"blinds": "1/2"}, "betting round"),
        ("rollercoaster", {"cards": 6}, "1 to 5"),
        ("kenosha-open", {"cards": 2}, "3 to 26"),
    ],
)
def test_is_refused_with_the_reason(spec, options, message):
    with pytest.raises(rh.PokerError, match=message):
        rh.game(spec, **options)


ODD_VALUES = [
    *(None, True, 0, 1, 2, 3, 26, -1, 1.5, 10**5000, "", "none", "1/2", "red", "\0", [], [[]], {}, b"x", object()),
    *("rohr", "rollercoaster", "bid", "kenosha", "no-peek", "table", "others", "2+3", "5+0", "low", "low-card"),
    *(
        "badugi",
        "short-deck",
        "eight-or-better",
        "d",
        "u |",
        "f | b |",
        "du | x |",
        "p | d",
        "dd / d",
        "d" * 30,
        "b | d",
    ),
]
STRUCTURE = ["deal", "mechanism", "use", "ranking", "split", "cards", "seats"]


def test_any_options_are_refused_or_make_a_game_that_can_be_stored_described_and_settled():
    rng, names, played = random.Random(0), list(rh.games()), 0
    for _ in range(8000):
        keys = rng.sample(STRUCTURE if rng.random() < 0.7 else list(OPTIONS), rng.choice([1, 1, 2]))
        try:
            game = rh.game(rng.choice(names), **{key: rng.choice(ODD_VALUES) for key in keys})
        except rh.PokerError:
            continue
        check_stored(game)
        check_judged(game, rng)
        played += 1
    assert played > 200
