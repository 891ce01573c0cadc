from decimal import Decimal

import pytest

import rankhands as rh
from tests.reference import TEXTS

HOLDEM = {"game": "holdem", "players": {"ann": "As Ad", "bob": "Ks Kd"}, "board": "2c 7d 9h Js 4s"}
BOB_STUD = "(2s 3d) 7c 8c Jd Qh (4h)"


def two(game, ann, bob, board="", **more):
    return {"game": game, "players": {"ann": ann, "bob": bob}, "board": board, **more}


def rohr(cy, **more):
    return {"game": "rohr", "players": {"ann": "(As Ad) 2c", "bob": "(Ks Kd) 7h", "cy": cy}, "board": "", **more}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"players": {"ann": "As Ad", "bob": "As Kd"}}, "As.*ann.*bob"),
        ({"board": "As 7d 9h Js 4s"}, "As.*ann.*board"),
        ({"players": {"ann": "As Ad", "bob": "Ks Kd", "cy": "Kd"}, "folded": ["cy"]}, "Kd.*bob.*cy"),
        ({"players": {"ann": "As Ad Ac", "bob": "Ks Kd"}}, "ann has 3 cards, but holdem takes 2"),
        ({"players": {"ann": "As Ad", "bob": "Ks Kd", "cy": "3c 3d 3h"}, "folded": ["cy"]}, "cy has 3 cards"),
        ({"players": {"ann": "As ??", "bob": "Ks Kd"}}, "ann has an unknown card"),
        ({"players": {"ann": "As Xx", "bob": "Ks Kd"}}, "ann.*X"),
        ({"players": {"ann": "As Jk", "bob": "Ks Kd"}}, "ann has a joker.*jokers"),
        ({"players": {"ann": "As Jk", "bob": "Ks Jk"}, "jokers": 1}, "bob has a joker.*one joker"),
        ({"players": {"ann": [53, 51], "bob": "Ks Kd"}, "jokers": 1}, "ann has a joker.*whose id is 52"),
        ({"players": {"ann": None, "bob": "Ks Kd"}}, "ann"),
        ({"players": ["As Ad", "Ks Kd"]}, "must map names"),
        ({"players": {"": "As Ad", "bob": "Ks Kd"}}, "name"),
        ({"players": {1: "As Ad", 2: "Ks Kd"}}, "name is 1"),
        ({"players": {}}, "no players"),
        ({"players": {"ann": "As Ad"}}, "too few players"),
        ({"board": "2c 7d 9h"}, "the board has 3 cards, but holdem takes 5"),
        ({"board": "2c 7d 9h Js ??"}, "the board has an unknown"),
        ({"game": "short-deck"}, "2c.*not in the deck"),
        ({"bets": {"anne": 1}}, "'anne'.*did you mean 'ann'"),
        ({"bets": [1, 1]}, "must map names"),
        ({"bets": {"ann": "-1"}}, "ann.*negative"),
        ({"bets": {"ann": float("nan")}}, "ann.*nan"),
        ({"bets": {"ann": Decimal("Infinity")}}, "ann.*Infinity"),
        ({"bets": {"ann": "0.07"}}, "ann.*0.07.*0.05"),
        ({"fees": {"zed": 1}}, "zed"),
        ({"carry": "0.01"}, "carry"),
        ({"chip": 0}, "chip"),
        ({"folded": ["ann", "bob"]}, "everyone has folded"),
        ({"folded": ["Ann"]}, "did you mean 'ann'"),
        *[({"folded": [slip]}, "did you mean 'ann'") for slip in ("anne", "an", "nan")],
        ({"players": {"alice": "As Ad", "bob": "Ks Kd"}, "folded": ["alise"]}, "did you mean 'alice'"),
        ({"folded": 3}, "folded"),
        ({"all_in": {"ann": 1}}, "only Rohr"),
        ({"odd_chips": "left"}, "odd-chip"),
        ({"game": "cowboy", "players": {"ann": "As", "bob": "Ks"}}, "the board has 5 cards, but cowboy takes none"),
        ({"game": "no-peek", "players": {str(n): TEXTS[n] for n in range(8)}}, "too many players.*2 to 7, not 8"),
        (two("chicago", "Ah Ad Ac 9c 9d As 2h", BOB_STUD), "ann's cards are down.*parentheses"),
        (two("newark", "(Ah Ad) Ac 9c 9d As 2h", BOB_STUD), "ann has 2 down.*3 down and 4 up"),
        (two("chicago", "(Ah Ad) Ac 9c 9d As (2h)", BOB_STUD, "5c"), "ann has 7 cards"),
        (two("skokie", "(Ah Ad) Ac 9c 9d As", "(2s 3d) 7c 8c Jd Qh", "5c"), "ann has 6 cards"),
        (two("punjab-5", "As", "Ks", "2c 3c 4c", folded=["cy"]), "cy has 0 cards"),
        (two("punjab-5", "As", "Ks", "2c 3c 4c"), "the board has 3 cards, but punjab-5 takes 4"),
        (two("rollercoaster", "As Ad", "Ks"), "bob has 1 card,"),
        (two("kenosha", "As", "Ks Kd"), "ann has 1 card, but kenosha takes 2 to 26"),
        (two("kenosha", "As Ad", "Ks Kd", cards=3), "ann has 2 cards"),
        (two("kenosha", "As Ad", "Ks Kd 2c"), "ann has 2 cards and bob has 3"),
        (two("kenosha-open", "(As Ad) 3c", "(Ks Kd) 2c 4c (5c)"), "ann has 3 cards and bob has 5.*the caller"),
        (two("rollercoaster", "As Ad 2c 3c 4c", "", folded=["ann", "bob"]), "everyone has folded"),
        (two("no-peek", "As Ad", BOB_STUD), "ann has 2 cards.*never turned"),
        (two("no-peek", "As Ad ?? (?? ?? ?? ??)", BOB_STUD), "ann has an unknown card"),
        (two("no-peek+hi-lo", "As Ad (?? ?? ?? ?? ??)", BOB_STUD), "ann has an unknown card"),
        (two("no-peek", "5s (?? ?? ?? ?? ?? ??)", "2s 3d 7c 8c Jd Qh 4h"), "ann is behind"),
        (two("no-peek+harem", "5s (Ks Kd Kc Kh 2c 2d)", "2s 3d 7c 8c Jd Qh 4h"), "ann is behind"),
        (two("rohr", "(As Ad) 2c", "(Ks Kd) 7h"), "too few players"),
        (two("rohr", "(As Ad) 2c", "(Ks Kd) 7h", TEXTS[24:40]), "too many players"),
        (rohr("3c 4c 5c"), "cy's cards are down"),
        (rohr("3c 4c 5c", folded=["cy"]), "cy's cards are down"),
        (rohr("", folded=["cy"]), "cy's up card is missing"),
        (rohr("(3c 4c) ??", folded=["cy"]), "cy has an unknown up card"),
        (rohr("3c", folded=["cy"], all_in={"cy": 1}), "both out and all in"),
    ],
)
def test_is_refused_by_name(changes, message):
    with pytest.raises(rh.PokerError, match=message):
        rh.showdown(**HOLDEM | changes)


def test_a_name_cannot_put_an_escape_in_a_message():
    with pytest.raises(rh.PokerError) as error:
        rh.showdown("cowboy", {"\x1b[2Jann": "As Ad", "bob": "Ks"})
    assert str(error.value).isprintable()


def test_a_name_cannot_put_an_escape_or_a_line_in_the_printed_result():
    ann, bob = "\x1b[2Jann", "b\nob"
    result = rh.showdown("cowboy", {ann: "As", bob: "Ks"}, bets={ann: 1, bob: 2})
    assert str(result).split("\n") == [
        r"main pot, 2.00 (\x1b[2Jann, b\nob)",
        r"  high, 2.00, to \x1b[2Jann: ace high",
        r"uncalled bet, 1.00, back to b\nob",
    ]
    assert str(result.pots[0].awards[0]).isprintable()
    assert result.winners == [ann]


@pytest.mark.parametrize(
    ("name", "folded"), [("ann", "dan"), ("player1", "player12"), ("player a", "player b"), ("al", "a"), ("tim", "tom")]
)
def test_a_folded_name_that_is_no_slip_needs_no_seat(name, folded):
    assert rh.showdown("cowboy", {name: "As", "zed": "Ks"}, folded=[folded]).winners == [name]


def test_a_folded_name_that_is_like_another_is_settled_by_a_bet_or_a_seat():
    hands = {"ann": "As", "bob": "Ks"}
    assert rh.showdown("cowboy", hands, folded=["anne"], bets={"anne": 0}).winners == ["ann"]
    assert rh.showdown("cowboy", hands | {"anne": None}, folded=["anne"], carry=None).winners == ["ann"]
