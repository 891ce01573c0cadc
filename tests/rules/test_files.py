import json
from fractions import Fraction

import pytest

import rankhands as rh
from rankhands._rules import game_from_data, game_to_data


@pytest.fixture
def write(tmp_path):
    def write(text, name="mine.toml", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path / name

    return write


def test_a_game_from_nothing(write):
    path = write('deal = "ddd | bb | b |"\nwild = ["3", "9"]\nante = 0.10\nodd_chip = "left"')
    game = rh.game(path)
    assert (game.name, game.max_seats, str(game.ante), game.odd_chip) == ("mine", 16, "0.10", "left")
    assert rh.showdown(str(path), {"ann": "3c 9d 2h", "bob": "Ac Ad 4h"}, "Ks Kd 7c").winners == ["ann"]


def test_a_built_in_game_with_changes(write):
    path = write('name = "low chicago"\nbase = "chicago"\nsplit = "low-card"')
    hands = {"ann": "(Kh Kd) Kc 9c 9d 5h (2s)", "bob": "(As 3d) 7c 8c Jd Qh (4h)", "cy": "(Ks 3c) 7d 8d Jc Qd (4c)"}
    assert rh.showdown(path, hands).shares == {"ann": Fraction(1, 2), "bob": Fraction(1, 2), "cy": 0}


def test_a_path_takes_modifiers_and_options(write):
    path = write('base = "holdem"', "a+b.toml")
    game = rh.game(f"{path}+hi-lo", low="ace-to-five")
    assert (game.name, [part.ranking.name for part in game.parts]) == ("a+b+hi-lo", ["high", "ace-to-five"])


def test_a_base_may_be_a_file_beside_it_and_passes_on_its_credit(write):
    write('base = "kenosha"\njokers = 1', "first.toml")
    game = rh.game(write('base = "first.toml+deuces-wild"'))
    assert (game.jokers, game.wild, game.inventor, game.personal_use) == (1, "deuces", "Dave Kaufman", True)


def test_an_edited_file_is_read_again(write):
    assert rh.game(str(write('deal = "d |"'))).deal == "d |"
    assert rh.game(str(write('deal = "dd |"'))).deal == "dd |"


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_files_as_editors_save_them(write, encoding, newline):
    game = rh.game(write(f'name = "café"{newline}deal = "d |"{newline}', encoding=encoding))
    assert (game.name, game.deal) == ("café", "d |")


@pytest.mark.parametrize(
    "text",
    [
        "base = “razz”\nwild = \u20183\u2019",
        'base =\u00a0"razz"\u200b\nwild = "3"\n\x1a',
        '```toml\nbase = "razz"\nwild = "3"\n```',
        'base = "razz"\nwild = 3',
        'base = "razz"\nwild = [3]',
    ],
)
def test_files_as_people_type_and_paste_them(write, text):
    game = rh.game(write(text))
    assert (game.ranking, game.wild) == ("ace-to-five", "3")


def test_a_valid_file_keeps_its_typography(write):
    about = "The “boss” 👩\u200d💻 deals."
    assert rh.game(write(f'base = "razz"\nabout = "{about}"')).about == about


@pytest.mark.parametrize("name", ["mine.toml.txt", "mine.txt", "mine"])
def test_a_path_needs_no_particular_ending(write, name):
    assert rh.game(str(write('base = "razz"', name)) + "+mutany").name == "mine+mutany"
    assert rh.game(str(write('base = "badugi"', name)) + "+mutany").ranking == "badugi"


@pytest.mark.parametrize(("saved", "typed"), [("mine.toml.txt", "mine.toml"), ("mine.toml", "mine")])
def test_a_hidden_ending_is_pointed_out(write, monkeypatch, saved, typed):
    monkeypatch.chdir(write('base = "razz"', saved).parent)
    with pytest.raises(rh.PokerError, match=f"did you mean '{saved}'"):
        rh.game(typed)


def test_a_stored_game_outlives_its_file(write):
    path = write('base = "omaha+hi-lo"\nuse = "3+2"\nseats = [3, 6]')
    game = rh.game(path)
    path.unlink()
    assert game_from_data(json.loads(json.dumps(game_to_data(game)))) == game


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "needs a deal"),
        ("deal = ", "not valid TOML"),
        ("ante = 1\nbase = holdem", "line 2.*'base = holdem': write key = \"value\""),
        ('[game]\nbase = "holdem"', "'game' is a table"),
        ("a = " + "[" * 5000, "not valid TOML"),
        ("#" * 70000, "at most"),
        ('dael = "d |"', "'dael': did you mean 'deal'"),
        ('base = "holdme"', "did you mean 'holdem'"),
        ('base = "mine.toml"', "never ends"),
        ('base = "missing.toml"', "missing.toml.*cannot read"),
        ("base = 3", "base is 3"),
        ('base = "holdem"\nhi-lo = true', "join a modifier"),
        ('base = "holdem"\nranking = "ace-to-fiv"', "did you mean 'ace-to-five'"),
        ('base = "holdem"\nante = nan', "ante"),
        ('base = "holdem"\nname = "\\u001b[2J"', "control character"),
        ('base = "holdem"\nname = ""', "name is empty"),
        ('base = "holdem"\nuse = "2+2"', "make five"),
        ('base = "holdem"\nmechanism = "rohr"', "rohr mechanism deals"),
        ('deal = "dz |"', "has 'z'"),
        ('deal = "d || d"', "no cards"),
        ('deal = "dx |"', "street of its own"),
        ('deal = "bbb |"', "gives the players no cards"),
        ('deal = "u | x |"', "draw before"),
        (f'deal = "{"d" * 27}"', "the most is 26"),
        ('deal = "dddddddd |"\nseats = "7-9"', "cannot serve 7"),
        ('deal = "dd | b |"\nuse = "2+3"', "3 shared"),
        ('deal = "uu |"\nsplit = "high-card"', "none is dealt"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_fault_is_named_with_its_file(write, text, message):
    with pytest.raises(rh.PokerError, match=f"mine.toml.*{message}"):
        rh.game(write(text))


@pytest.mark.parametrize("data", [None, [], {1: 2}, {}, {"deal": "d |", "colour": "red"}, {"deal": 3}])
def test_damaged_data_is_refused(data):
    with pytest.raises(rh.PokerError):
        game_from_data(data)
