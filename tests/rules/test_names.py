"""The names that people type for games."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rankhands as rh
from rankhands._rules.catalogue import aliases
from rankhands._rules.modifiers import MODIFIERS


@pytest.mark.parametrize(
    ("typed", "spec"),
    [
        ("Shady Five Card Stud", "shady-stud"),
        ("Texas Hold 'Em", "holdem"),
        ("Texas Hold’em Poker", "holdem"),
        ("7-card no peek", "no-peek"),
        ("Voyeur Edition", "kenosha-open"),
        ("Kenosha: Voyeur Edition", "kenosha-open"),
        ("Blind Man's Bluff", "blind-mans-bluff"),
        ("Indian Poker", "blind-mans-bluff"),
        ("Roller Coaster", "rollercoaster"),
        ("Bid Poker with Double Slam", "bid-double-slam"),
        ("stud", "seven-card-stud"),
        ("7card stud", "seven-card-stud"),
        ("5 card draw", "five-card-draw"),
        ("PLO", "omaha+betting=pot-limit"),
        ("Pot-Limit Omaha", "omaha+betting=pot-limit"),
        ("PLO hi/lo", "omaha-hi-lo+betting=pot-limit"),
        ("No Limit Texas Hold'em", "holdem"),
        ("limit holdem", "holdem+betting=limit"),
        ("Omaha High/Low", "omaha-hi-lo"),
        ("hi-lo omaha", "omaha-hi-lo"),
        ("omaha deuces wild hi-lo", "omaha-hi-lo+deuces-wild"),
        ("omaha+hi-lo", "omaha+hi-lo"),
        ("holdem high low", "holdem+hi-lo"),
        ("2-7 Triple Draw", "deuce-to-seven"),
        ("chicago deuces wild", "chicago+deuces-wild"),
        ("Chicago, with deuces wild", "chicago+deuces-wild"),
        ("deuces wild chicago", "chicago+deuces-wild"),
        ("no peek harem and mutiny", "no-peek+harem+mutany"),
        ("stud threes and nines wild", "seven-card-stud+wild=threes and nines"),
        ("stud+harem", "seven-card-stud+harem"),
    ],
)
def test_a_typed_name_is_its_game(typed, spec):
    assert rh.game(typed) == rh.game(spec)


@pytest.mark.parametrize("name", rh.games())
def test_every_game_is_found_however_it_is_spaced(name):
    for typed in (name.upper(), name.replace("-", " ").title(), name.replace("-", "_"), name.replace("-", "")):
        assert rh.game(typed) == rh.game(name)


@pytest.mark.parametrize("modifier", MODIFIERS)
def test_every_modifier_may_follow_in_words(modifier):
    name = {"declare": "stud-hi-lo", "roll-your-own": "razz"}.get(modifier, "holdem")
    assert rh.game(f"{name} {modifier.replace('-', ' ')}") == rh.game(f"{name}+{modifier}")


@pytest.mark.parametrize(("alias", "spec"), aliases().items())
def test_an_alias_is_read_and_never_printed(alias, spec):
    assert rh.game(alias) == rh.game(spec)
    assert rh.game(alias).name.partition("+")[0] in rh.games()


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("texas holdme", "did you mean 'holdem'"),
        ("chicago dueces wild", r"did you mean 'chicago\+deuces-wild'"),
        ("texas fucknutt", r"did you mean 'holdem\+red-wild'"),
        ("сhicago", "Cyrillic Small Letter Es"),
        ("north chicago", "or one of holdem"),
        ("chicago red threes wild", "or one of holdem"),
        ("three card stud", "or one of holdem"),
        ("poker", "or one of holdem"),
        ("", "or one of holdem"),
    ],
)
def test_no_other_game_is_offered_for_an_unknown_one(typed, hint):
    with pytest.raises(rh.UnknownNameError, match=hint):
        rh.game(typed)


@given(
    st.lists(st.sampled_from(["stud", "omaha", "hi", "lo", "wild", "and", "7", "limit", "red", "'", "x"]), max_size=20)
)
def test_any_words_are_a_game_or_a_refusal(words):
    try:
        found = rh.game(" ".join(words))
    except rh.PokerError:
        return
    assert "x" not in words and found.name.partition("+")[0] in rh.games()
