"""Tables that could be read in more than one way."""

import json

import pytest

import rankhands as rh
from tests.batch.tables import batch, run, score

FLOP = "Qs Js Ts"
ROYAL, PAIR = score(f"As Ks {FLOP}"), score(f"2c 2d {FLOP}")


@pytest.mark.parametrize("hands", [["As Ks", "2c 2d"], [["As", "Ks"], ["2c", "2d"]], "AsKs 2c2d", "As Ks, 2c 2d"])
def test_rivals_in_one_cell_are_never_run_together(hands):
    table = json.dumps({"hands": hands, "board": FLOP})
    assert "'hands' seems to hold 2 hands of 2 cards: add --split 2" in batch(table, name="a.jsonl").refusal
    (row,) = batch(table, "--split", 2, name="a.jsonl").objects
    assert (row["score_1"], row["score_2"], row["winner"]) == (ROYAL, PAIR, "1")
    assert batch(table, "--split", 1, name="a.jsonl").objects[0]["score"] == ROYAL


def test_five_hands_of_two_are_not_cut_into_two_of_five(tmp_path):
    pa, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    parquet.write_table(pa.table({"hands": [["As Ks", "2c 2d", "3c 3d", "4c 4d", "5c 5d"]]}), tmp_path / "a.parquet")
    assert "5 hands of 2 cards" in run(tmp_path / "a.parquet").refusal
    assert run(tmp_path / "a.parquet", "--split", 5).column("winner") == ["5"]


@pytest.mark.parametrize("hand", ["AsKs QsJsTs", "AsKs QsJsTs 2c 3d", "AsKs QsJs Ts", "(AsKs) QsJs Ts2c (3d)"])
@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
def test_one_hand_in_groups_is_still_one_hand(hand, name):
    ran = batch(hand, name=name)
    assert (ran.column("hand"), ran.scores()) == ([hand], [ROYAL])


@pytest.mark.parametrize("line", ["AsKs 2c2d QsJsTs", "AsKs  2c2d  QsJsTs", "AhKhQhJhTh4c3d 2c2dQsJsTs4d3c"])
def test_a_line_of_joined_hands_has_a_winner(line):
    ran = batch(f"{line}\n{line}\n", name="a.txt")
    assert (ran.scores("score_1"), ran.scores("score_2"), ran.column("winner")) == ([ROYAL] * 2, [PAIR] * 2, ["1"] * 2)


@pytest.mark.parametrize(
    "table",
    ["2 1 2 13 2 12 2 11 2 10 9\n", '"id" "hand"\n"007" "As Ks Qs Js Ts"\n', "id  hole board\n007 AsKs QsJsTs\n"],
)
def test_spaces_may_part_columns(table):
    assert batch(table, name="a.txt").scores() == [ROYAL]


@pytest.mark.parametrize("header", ["hand,board1,board2", "hand,flop,board"])
def test_two_boards_are_not_run_together(header):
    table = f"{header}\nAs Ks,2c 2d 2h,{FLOP}"
    assert "each hold a board" in batch(table).refusal
    assert batch(table, "--hand", 1, "--board", 3).scores() == [ROYAL]


@pytest.mark.parametrize("nothing", ["NA", "n/a", "#N/A", "<NA>", "NaN", "NULL", "None", "\\N"])
def test_a_street_that_never_came(nothing):
    ran = batch(f"hole,flop,turn,river\nAs Ks,{FLOP},{nothing},{nothing}\n2c 2d,{FLOP},2h,{nothing}\n")
    assert ran.scores() == [ROYAL, score(f"2c 2d 2h {FLOP}")]
    assert ran.column("river") == [nothing] * 2
    assert "column 'river': unknown card 'Zz'" in batch(f"hole,turn,river\nAs Ks,{nothing},Zz\n2c 2d,3c,4c").refusal
    assert "line 3" in batch(f"hand\nAs Ks\n{nothing}\n2c 2d\n").refusal


def test_a_street_that_never_came_among_categories(tmp_path):
    pa, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    turn = pa.array(["NA", "2h"]).dictionary_encode()
    parquet.write_table(pa.table({"hole": ["As Ks", "2c 2d"], "flop": [FLOP] * 2, "turn": turn}), tmp_path / "a.pq")
    assert run(tmp_path / "a.pq").scores() == [ROYAL, score(f"2c 2d 2h {FLOP}")]


def test_four_cards_and_a_board_may_be_omaha():
    table = "hole,board\nAs 2c 2d 3d,Ks Qs Js Ts 9c"
    assert "--game omaha" in batch(table).err
    assert batch(table, "--game", "omaha").err == ""


def test_an_arrow_table_is_read_as_a_frame_is():
    pa = pytest.importorskip("pyarrow")
    assert rh.score_many(pa.table({"hand": [f"As Ks {FLOP}", f"2c 2d {FLOP}"]})).tolist() == [ROYAL, PAIR]


@pytest.mark.parametrize("flags", [["--hand", "1-5"], ["--hand", "0-4"], ["--hand", "1,2", "--board", "3-5"]])
def test_numbers_are_all_names_or_all_places(flags):
    assert batch("0,1,2,3,4\nAs,Ks,Qs,Js,Ts\n", *flags).scores() == [ROYAL]


def test_split_overrules_the_rivals_that_were_guessed():
    assert batch("AsKs QsJs\n", "--split", 1, name="a.txt").scores() == [score("As Ks Qs Js")]
    assert batch("AsKs 2c2d\n", "--split", 2, name="a.txt").column("winner") == ["2"]


def test_a_name_of_two_words_is_one_column():
    assert batch("hole cards\nAsKs QsJsTs\n", name="a.txt").column("hole cards") == ["AsKs QsJsTs"]


def test_one_odd_line_among_joined_hands_is_only_a_bad_row():
    lines = "AsKs 2c2d QsJsTs\n" * 5 + "AsKs 2c2d 3c3d QsJsTs\n"
    assert batch(lines, "--on-error", "null", name="a.txt").column("winner") == ["1"] * 5 + [""]


@pytest.mark.parametrize("note", [";\r1;", "a|b\nc|d\ne|f"])
def test_a_delimiter_inside_quotes_is_not_the_tables(note):
    ran = batch(f'x,hand,y\r\n,As Ks Qs Js Ts,"{note}"\r\n')
    assert (ran.column("y"), ran.scores()) == ([note], [ROYAL])
