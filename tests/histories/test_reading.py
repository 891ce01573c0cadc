"""Files as people save them, the quick TOML reader, and damaged text."""

import tomllib
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import rankhands as rh
from rankhands._histories.phh.fields import read_fields
from tests.histories.histories import BOARD, DEALT, STUD, history, settle_all, settle_text, settled

HAND = history(f"{DEALT}, p3 f, p1 f") + "players = ['Zoë', 'bob', 'cy']\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.filterwarnings("ignore:text that is not UTF-8")
def test_encodings_and_line_ends(tmp_path, encoding, newline):
    path = tmp_path / "hands.phhs"
    path.write_text(f"[1]\n{HAND}\n [2] # again\n{HAND}", encoding, newline=newline)
    hands = [(hand.hand, hand.players[0], hand.finishing_stacks) for hand in settle_all([str(path)])]
    assert hands == [("1", "Zoë", [99, 101, 100]), ("2", "Zoë", [99, 101, 100])]


@pytest.mark.parametrize("extra", ["[_notes]\nmood = 'grim'", '_story = """\n[2]\n"""', "time = 12:30:00", "_a.b = 1"])
def test_a_hand_may_hold_any_other_toml(extra):
    assert settled(HAND + extra).finishing_stacks == [99, 101, 100]


def test_a_toml_error_has_its_line_in_the_file():
    assert "at line 10," in str(list(settle_text(f"[1]\n{HAND}[2]\nvariant = NT\n"))[1])


def test_shared_and_blank_names_give_way_to_seats():
    assert settled(history(DEALT, players=["x", "x", "cy"])).players == ("p1", "p2", "cy")
    assert settled(history(DEALT, players=["", "p1", "cy"])).players == ("p1", "p2", "p3")


PIECES = [*"'\"[],# \t\n=\\{}-+._0e", "1", "1.50", "true", "null", "inf", "a", "\nb = ", "\x00", "é", "12:30:00"]


@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
@example("['it', \"it's\"]")
@example("1, 'b': 2")
@example("''''")
def test_fields_are_read_as_tomllib_reads_them(value):
    text = f"a = {value}\n"
    try:
        expected = tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError:
        with pytest.raises(rh.PokerError, match="not valid TOML"):
            read_fields(text)
    else:
        assert repr(read_fields(text)) == repr(expected)


DRAW = "d dh p1 ??????????, d dh p2 8c6d4h3s2c, d dh p3 Kc??QdJh9s, p3 cc, p1 cc, p2 cc, p1 sd Kh??, p2 sd, p3 sd Kc"
STUD_HAND = "d dh p1 ??????, d dh p2 3c4c2c, d dh p3 3d4dKd, p2 pb, p3 cbr 4, p1 cc, p2 f, d dh p1 9h, d dh p3 As"
SEEDS = [
    (f"{DEALT}, p3 cbr 100, p1 cc, p2 cc, p1 sm -, {BOARD}, p2 sm, p3 sm QcQd", {"starting_stacks": [10, 100, 100]}),
    (f"{DRAW}, d dh p1 7c??, d dh p3 5c, p1 cbr 98, p2 cc, p3 f, p1 sm 7c5d4s3h2d, p2 sm -", {"variant": "N2L1D"}),
    (f"{STUD_HAND}, p3 cbr 4, p1 f", STUD),
    (f"{STUD_HAND}, p1 sm, d dh p3 2h, d dh p3 5h, d dh p3 6h", STUD | {"starting_stacks": [5, 9, 5], "variant": "FR"}),
]
AMOUNTS = st.sampled_from([0, 1, 2, 3, 5, 100, -2, 0.5, 0.001, 1e-40, 1e29, 10**40, float("inf")])
PLAYERS = st.sampled_from(["p1", "p2", "p3"])
CARDS = st.lists(st.sampled_from(["??", "??", "Ac", "Kh", "8d", "6s", "Tc", "2c"]), max_size=5).map("".join)
ACTIONS = st.one_of(
    st.builds("{} {}".format, PLAYERS, st.sampled_from(["f", "cc", "pb", "sm", "sm -", "sd"])),
    st.builds("{} cbr {}".format, PLAYERS, AMOUNTS),
    st.builds("{} {} {}".format, PLAYERS, st.sampled_from(["sm", "sd"]), CARDS),
    st.builds("d dh {} {}".format, PLAYERS, CARDS),
    st.builds("d db {}".format, CARDS),
    st.text(max_size=8),
)
BY_SEAT = st.sampled_from(["antes", "blinds_or_straddles", "starting_stacks", "finishing_stacks"])


@st.composite
def damaged_histories(draw):
    script, fields = draw(st.sampled_from(SEEDS))
    actions = script.split(", ")
    for _ in range(draw(st.integers(0, 3))):
        place = draw(st.integers(0, len(actions)))
        actions[place : place + draw(st.sampled_from([0, 1, 1, 99]))] = draw(st.lists(ACTIONS, max_size=2))
    fields = fields | draw(st.dictionaries(BY_SEAT, st.lists(AMOUNTS, min_size=3, max_size=3), max_size=2))
    fields |= draw(st.dictionaries(st.sampled_from(["min_bet", "bring_in", "small_bet"]), AMOUNTS, max_size=1))
    text = history("", **fields | {"actions": actions, "ante_trimming_status": draw(st.booleans())})
    place = draw(st.integers(0, 4 * len(text)))
    return text[:place] + draw(st.sampled_from(PIECES)) + text[place + 1 :] if place < len(text) else text


@given(damaged_histories())
def test_a_damaged_history_is_refused_or_settled_without_losing_a_chip(text):
    for hand in settle_text(text):
        if not isinstance(hand, rh.PokerError):
            assert hand.as_dict()["players"]
            assert min(hand.finishing_stacks) >= 0
            assert bool(hand.pots) != bool(hand.unfinished)
            if hand.pots and all(stack.is_finite() for stack in hand.starting_stacks):
                assert sum(map(Fraction, [*hand.finishing_stacks, hand.rake])) == sum(
                    map(Fraction, hand.starting_stacks)
                )
