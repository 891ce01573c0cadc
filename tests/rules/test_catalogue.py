import dataclasses
import json
import pickle
import random
import re
from decimal import Decimal
from itertools import product
from pathlib import Path

import pytest

import rankhands as rh
from rankhands._rules import check_seats, game_from_data, game_to_data, shape_at, streets_at
from rankhands._rules.options import LABELS, OPTIONS, field_of, settings
from rankhands._rules.sentences import rules
from tests.showdown import brute

DOCS = Path(__file__).resolve().parents[2] / "docs"


def test_every_game_is_listed():
    assert list(rh.games()) == list(brute.GAMES)


@pytest.mark.parametrize("name", brute.GAMES)
def test_seats_and_cards(name):
    game, expected = rh.game(name), brute.GAMES[name]
    assert (game.name, game.min_seats, game.max_seats) == (name, 3 if name == "rohr" else 2, expected.seats)
    if game.mechanism == "kenosha":
        game = rh.game(name, cards=expected.down + expected.up)
    assert shape_at(game, 3) == (expected.down, expected.up, expected.board - 3 * (expected.use == "punjab"))
    with pytest.raises(rh.PokerError, match="too many"):
        check_seats(game, expected.seats + 1)


@pytest.mark.parametrize("name", brute.GAMES)
def test_blinds_or_an_ante(name):
    game = rh.game(name)
    like_holdem = ("holdem", "short-deck", "pineapple", "crazy-pineapple", "irish", "tahoe", "courchevel", "big-o")
    if name in like_holdem or name.startswith("omaha"):
        assert (game.ante, game.blinds) == (0, (Decimal("0.05"), Decimal("0.1")))
    else:
        assert (game.ante, game.blinds) == (Decimal("0.25" if name == "bomb-pot" else "0.05"), ())


@pytest.mark.parametrize("name", brute.GAMES)
def test_just_the_meaningless_pairs_of_modifiers_are_refused(name):
    """bench/conformance.py tries every pair."""
    for modifiers in random.Random(name).sample(list(product(brute.MODIFIERS, repeat=2)), 20):
        spec = "+".join([name, *modifiers])
        if brute.rules_of(name, modifiers):
            assert rules(rh.game(spec))["wins"]
        else:
            with pytest.raises(rh.PokerError, match="no meaning"):
                rh.game(spec)


@pytest.mark.parametrize(
    ("spec", "streets"),
    [
        ("holdem", "dd:blinds bbb:left b:left b:left"),
        ("five-card-stud", "du:left u:showing u:showing u:showing"),
        ("shady-stud", "du:left u:showing ud:showing"),
        ("skokie", "ddu:showing uu:showing ud:showing"),
        ("razz+bring-in=0.05", "ddu:bring-in u:showing u:showing u:showing d:showing"),
        ("cowboy", "d:dealer"),
        ("punjab-5", "f:dealer bbb:dealer"),
        ("punjab-7", "f:dealer bbbbb:dealer"),
        ("choose-your-own-5", "du:showing p:showing p:showing p:showing"),
        ("bid-poker", "ddddd"),
        ("bid-poker+final-bet", "ddddd:left"),
        ("kenosha", "dd:left d:left"),
        ("five-card-draw", "ddddd:left x:left"),
        ("badugi", "dddd:left x:left x:left x:left"),
        ("deuce-to-seven+draws=1+blinds=1/2", "ddddd:blinds x:left"),
    ],
)
def test_streets_and_who_opens_three_handed(spec, streets):
    found = [f"{each.cards}:{each.opener}" if each.bet else each.cards for each in streets_at(rh.game(spec), 3)]
    assert found == streets.split()


@pytest.mark.parametrize(("name", "small"), [("holdem", 2), ("razz", 2), ("badugi", 2), ("five-card-draw", 1)])
def test_limit_stakes_rise_when_casinos_raise_them(name, small):
    big = [street.big_bet for street in rh.game(name).streets]
    assert big == [False] * small + [True] * (len(big) - small)


@pytest.mark.parametrize(
    ("alias", "name"),
    [
        ("nothing-stupid", "holdem"),
        ("Texas Hold'em", "holdem"),
        ("texas-fucknut", "holdem+red-wild"),
        ("fucknut+hi-lo", "holdem+red-wild+hi-lo"),
        ("texas-blacknut", "holdem+black-wild"),
        ("blacknut", "holdem+black-wild"),
        ("indian", "blind-mans-bluff"),
        ("voyeur", "kenosha-open"),
        ("COWBOY + mutiny", "cowboy+mutany"),
        ("7-card-stud", "seven-card-stud"),
        ("5 card draw + deuces wild", "five-card-draw+deuces-wild"),
        ("omaha8", "omaha-hi-lo"),
        ("Omaha Hi/Lo", "omaha-hi-lo"),
        ("holdem+high-low", "holdem+hi-lo"),
        ("omaha+blacknut", "omaha+black-wild"),
        ("choose-your-own-7", "choose-your-own"),
    ],
)
def test_other_names(alias, name):
    assert rh.game(alias) == rh.game(name)
    assert rh.game(alias).name == name


@pytest.mark.parametrize("spec", ["fucknt", "blacknutt", "zzz", "fucknut+hi-lo+hi-lo", "blacknut+laps=2"])
def test_other_names_are_never_suggested(spec):
    with pytest.raises(rh.PokerError) as error:
        rh.game(spec)
    assert "nut" not in str(error.value).replace(repr(spec), "")


CHANGED = ["holdem+red-wild+hi-lo+jokers=2+straddles=0.20/0.40+chip=0.01", "rohr+harem+match-cap=0", "kenosha+cards=9"]


@pytest.mark.parametrize("spec", [*brute.GAMES, *CHANGED])
def test_a_game_is_immutable_data(spec):
    game = rh.game(spec)
    assert game.parts
    copies = {game, pickle.loads(pickle.dumps(game)), game_from_data(json.loads(json.dumps(game_to_data(game))))}
    assert len(copies) == 1
    assert rh.game(game, **settings(game)) == game
    with pytest.raises(dataclasses.FrozenInstanceError):
        game.jokers = 1


def test_every_field_is_an_option_or_a_label():
    assert sorted(field.name for field in dataclasses.fields(rh.Game)) == sorted(map(field_of, [*LABELS, *OPTIONS]))


def test_the_manual_has_every_game_and_option():
    def quoted(page):
        return set(re.findall(r"`([a-z0-9-]+)", (DOCS / page).read_text(encoding="utf-8")))

    assert {*brute.GAMES, *brute.MODIFIERS} <= quoted("reference/rules.md")
    assert {*OPTIONS, *LABELS} <= quoted("reference/game-files.md")
