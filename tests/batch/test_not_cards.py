"""Cells and files that only seem to be cards, to be empty, or to be meant for another command."""

import io
import json
import zipfile

import pytest

from tests.batch.tables import WRITERS, as_workbook, batch, score

BOARD = "Qs Js Ts"
WITH_LISTS = ["jsonl", "json", "parquet", "feather"]


@pytest.mark.parametrize("cell", ["#REF!", "#VALUE!", "=A2"])
def test_a_workbooks_broken_cell_is_a_bad_row_and_not_a_fold(cell):
    rows = [["ann", "bob", "cy", "board"], ["As Ks", "2c 2d", "5c 5d", BOARD], [cell, "3c 3d", "5c 5d", BOARD]]
    book = as_workbook({"notes": [["#NUM!"], ["read me"]], "hands": rows})
    assert "row 3: column 'ann'" in batch(book, "--sheet", "hands", name="a.xlsx").err
    kept = batch(book, "--on-error", "null", "--json", name="a.xlsx").objects
    assert [(row["ann"], row["winner"]) for row in kept] == [("As Ks", "ann"), (cell, None)]


def test_broken_cells_come_back_even_past_the_last_value():
    book = as_workbook({"hands": [["hand"], ["As Ks", *[None] * 26, "#DIV/0!"], ["=A2"]]})
    rows = batch(book, "--on-error", "null", "--json", name="a.xlsx").objects
    assert [(row["hand"], row["column_28"]) for row in rows] == [("As Ks", "#DIV/0!"), ("=A2", "")]


@pytest.mark.parametrize(("result", "winner"), [("As Ks", "ann"), ("", "cy")])
def test_a_formula_that_was_worked_out_is_read_as_its_result(result, winner):
    rows = [["ann", "bob", "cy", "board"], ["4c 4d", "2c 2d", "5c 5d", BOARD], ["=Z9", "3c 3d", "5c 5d", BOARD]]
    source, saved = zipfile.ZipFile(io.BytesIO(as_workbook({"hands": rows}))), io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        for name in source.namelist():
            before, formula, after = source.read(name).decode().partition('<c r="A3">')
            if formula:
                after = f'<c r="A3" t="str"><f>Z9</f><v>{result}</v>{after[after.index("</c>") :]}'
            archive.writestr(name, before + after)
    assert batch(saved.getvalue(), name="a.xlsx").column("winner") == ["cy", winner]


@pytest.mark.parametrize("kind", WITH_LISTS)
def test_a_list_of_numbers_beside_a_hand_is_no_rival(kind):
    ran = batch(WRITERS[kind](["hand", "bets", "board"], [["As Ks", [1, 2], BOARD]]), "--to", "csv", name=f"a.{kind}")
    assert ran.scores() == [score(f"As Ks {BOARD}")]
    assert "column 'bets' is not ranked, though its numbers could be ids" in ran.err


@pytest.mark.parametrize("kind", WITH_LISTS)
def test_a_list_of_numbers_among_players_is_refused(kind):
    table = WRITERS[kind](["ann", "bob", "stacks", "board"], [["4c 4d", "3c 3d", [50, 49], BOARD]])
    assert "leave them out with --hand ann --hand bob --board board" in batch(table, name=f"a.{kind}").refusal


@pytest.mark.parametrize(
    "row",
    [
        {"ann": [51, 47], "bob": [0, 1], "board": BOARD},
        {"hand": [51, 47], "bob": [0, 1], "board": BOARD},
        {"hand": "As Ks", "opponent": [0, 1], "board": [43, 39, 35]},
    ],
)
def test_lists_of_ids_are_still_hands(row):
    assert batch(json.dumps(row), name="a.jsonl").objects[0]["winner"] == next(iter(row))


@pytest.mark.parametrize(
    "text",
    [
        'note,hand\nbase = "x",As Ks\n',
        "note,hand\nactions = [1],As Ks\n",
        "hand,note\nAs Ks,\"a\ndeal = 'x'\"\n",
        '{"type": "deal", "game": {"name": "holdem"}, "hand": "As Ks"}\n',
        '{"type": "action", "player": "ann", "action": "call", "hand": "As Ks"}\n',
    ],
)
def test_a_table_is_not_taken_for_another_kind_of_file_by_one_cell(text):
    assert batch(text, "--to", "csv", name="hands").scores() == [score("As Ks")]


def test_the_words_of_flags_are_read_in_any_letter_case():
    ran = batch("a,b\n51,47\n51,51\n", "--hand", "a,b", "--cells", "IDs", "--on-error", "Skip")
    assert ran.scores() == [score("As Ks")]


def with_a_late_hand(name, idle, hand, rows=501):
    return f"ann,bob,{name},board\n" + f"2c 2d,3c 3d,{idle},{BOARD}\n" * rows + f"2c 2d,3c 3d,{hand},{BOARD}\n"


@pytest.mark.parametrize("hand", ["As Kz", "AsKs!", "As Ks (slow roll)", "A\u0455 Ks"])
@pytest.mark.parametrize(("idle", "rows"), [("folded", 501), ("", 501), ("-", 3)])
def test_a_slip_in_the_only_hand_of_an_idle_player_is_not_passed_over(idle, rows, hand):
    ran = batch(with_a_late_hand("cy", idle, hand, rows))
    assert ran.status == 2
    assert f"line {rows + 2}: column 'cy'" in ran.err


@pytest.mark.parametrize("remark", ["ok go", "that was a bad beat", "12", "Asad"])
def test_a_late_remark_is_no_hand(remark):
    assert batch(with_a_late_hand("why", "", remark)).column("winner")[-1] == "bob"


@pytest.mark.parametrize("name", ["Winnie", "Burnett", "Deadeye", "Nameth"])
def test_a_player_is_not_set_aside_for_some_letters_of_their_name(name):
    ran = batch(with_a_late_hand(name, "", "As Ks"))
    assert ran.status == 2
    assert f"column {name!r} holds the cards 'As Ks'" in ran.err


@pytest.mark.parametrize("name", ["winning_hand", "deadcards", "Mucked", "username", "My notes"])
def test_a_column_that_is_named_as_no_player_only_gets_a_note(name):
    ran = batch(with_a_late_hand(name, "", "As Ks"))
    assert ran.column("winner")[-1] == "bob"
    assert f"column {name!r} is not ranked" in ran.err


def test_single_cards_after_the_flop_are_not_taken_for_initials():
    assert "'hole', 't', 'r' all hold cards" in batch("hole,flop,t,r\nAs Ks,Qs Js 2d,Ts,4c\n").refusal
