"""Nothing that could change a result is left out or guessed in silence."""

import csv
import io
import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rankhands._batch import blocks, read_text, readers
from tests.batch.tables import HANDS, SCORES, WRITERS, batch, score

BOARD = "Qs Js Ts 3d 4d"
ROYAL = score(f"As Ks {BOARD}")
NAMES = ["ann", "bob", "cy", "board"]
RIVALS = ["--hand", "ann", "--hand", "bob"]


def deals(filler, count):
    """Bob beats Ann, until Cy turns up with a royal flush."""
    return [["2c 2d", "9c 9d", filler, BOARD]] * count + [["2c 2d", "9c 9d", "As Ks", BOARD]]


@pytest.mark.parametrize("word", ["-", "—", "folded", "Fold", "x", "muck", "NA", ""])
@pytest.mark.parametrize("kind", ["csv", "jsonl", "parquet"])
def test_a_player_who_mostly_sits_out_still_wins(word, kind):
    ran = batch(WRITERS[kind](NAMES, deals(word, 9)), "--to", "csv", name=f"a.{kind}")
    assert (ran.column("winner"), ran.column("cy")) == (["bob"] * 9 + ["cy"], [word] * 9 + ["As Ks"])
    assert ("sits out" in ran.err) == (word.lower() in ("folded", "fold", "x", "muck"))


def test_folded_is_a_whole_hand_and_never_one_card():
    table = f"p1_c1,p1_c2,p2_c1,p2_c2,p3_c1,p3_c2,board\nx,x,2c,2d,As,Ks,{BOARD}\n"
    assert batch(table).column("winner") == ["3"]
    assert "unknown card 'x'" in batch(table.replace("x,x", "x,9c")).refusal
    assert "unknown card 'x'" in batch("c1,c2,c3\nAs,Ks,Qs\nAs,Ks,x\n").refusal


@pytest.mark.parametrize("filler", [None, "folded", "went home"])
@pytest.mark.parametrize("kind", WRITERS)
def test_late_cards_stop_the_run(kind, filler, monkeypatch):
    monkeypatch.setattr(read_text, "FEW_BYTES", 1)
    content, name = WRITERS[kind](NAMES, deals(filler, 510)), f"a.{kind}"
    for flags in (["--summary"], ["--on-error", "skip"]):
        refusal = batch(content, *flags, name=name).refusal
        assert "column 'cy' holds the cards 'As Ks'" in refusal
        assert "--hand ann --hand bob --hand cy --board board" in refusal
    chosen = batch(content, *RIVALS, "--board", "board", "--summary", name=name)
    assert (chosen.status, "column 'cy' is not ranked, though 'As Ks'" in chosen.err) == (0, True)
    if filler != "went home":
        everyone = batch(content, *RIVALS, "--hand", "cy", "--board", "board", "--summary", "--json", name=name)
        assert everyone.objects[0]["wins"] == {"ann": 0, "bob": 510, "cy": 1}


@pytest.mark.parametrize("late", ["As Ks", ["As", "Ks"]])
@pytest.mark.parametrize("count", [510, 20_000])
def test_a_key_that_first_comes_late(late, count):
    row = {"ann": "2c 2d", "bob": "9c 9d", "board": BOARD}
    lines = f"{json.dumps(row)}\n" * count + json.dumps(row | {"cy": late})
    refusal = batch(lines, "--summary", name="a.jsonl").refusal
    assert (f"line {count + 1}: " in refusal, "'cy'" in refusal) == (True, True)


def test_a_late_board_or_card():
    assert "column 'rest'" in batch("hole,rest\n" + "As Ks,\n" * 510 + f"As Ks,{BOARD}").refusal
    assert "column 'z'" in batch("a,b,z\n" + "As,Ks,\n" * 510 + "As,Ks,Qs").refusal
    assert "column 'board' is not ranked" in batch(f"ann,bob,board\nAs Ks,2c 2d,{BOARD}", *RIVALS).err


def test_words_that_spell_cards_stop_nothing():
    ran = batch("p1,p2,board,host\n" + f"As Ks,2c 2d,{BOARD},Eve\n" * 3 + f"As Ks,2c 2d,{BOARD},Asad\n")
    assert (ran.column("winner"), "column 'host' is not ranked" in ran.err) == (["p1"] * 4, True)


@pytest.mark.parametrize("names", [["JD", "KC", "Ah"], ["Asad", "AC", "bob"], ["c2", "d7", "s9"]])
@pytest.mark.parametrize("header", ["name,hand", "player,Hand", "winner,hole cards"])
def test_the_column_named_hand_wins(header, names):
    ran = batch(f"{header}\n" + "".join(f"{name},{hand}\n" for name, hand in zip(names, HANDS, strict=True)))
    assert (ran.scores(), "is not ranked" in ran.err) == (SCORES, True)


@pytest.mark.parametrize("header", ["hand,h2,c3", "hand,AC,JD"])
def test_names_that_spell_cards_beside_hand_are_a_header(header):
    assert batch(f"{header}\n" + "".join(f"{hand},1,2\n" for hand in HANDS)).scores() == SCORES


@pytest.mark.parametrize(
    "header", ["down,up", "Hole Cards,Up Cards", "faceDown,faceUp", "dealt,drawn", "street3,street4", "p1_down,p1_up"]
)
def test_parts_of_one_hand_are_never_rivals(header):
    table = f"{header},board\nAs Ks,2c 2d,{BOARD}\n"
    assert "all hold cards" in batch(table).refusal
    assert batch(table, "--hand", "1,2", "--board", "board").scores() == [ROYAL]


def test_parts_of_one_hand_a_card_to_a_column():
    assert "--hand down1,down2,up1,up2" in batch("down1,down2,up1,up2\nAs,Ks,Qs,Js\n").refusal
    assert batch(f"p1_down,p2_down,board\nAs Ks,2c 2d,{BOARD}\n").column("winner") == ["p1_down"]


@pytest.mark.parametrize(
    ("table", "flags"),
    [
        (f"ann,bob,board\nAs Ks,2c 2d,{BOARD}", "--hand ann --hand bob --board board"),
        (f"As Ks,2c 2d,{BOARD}", "--hand 1 --hand 2 --board 3"),
        ("ann,bob,cy\nAs,Ks,2c", "--hand ann,bob,cy"),
        ("As,Ks,Qs,Js,10", "--hand 1,2,3,4"),
        ("1,10,1,11,1,13,1,12,1,1,9", "--hand 1,2,3,4,5,6,7,8,9,10 --cells suit-rank"),
    ],
)
def test_a_guess_is_told_as_the_flags_that_repeat_it(table, flags):
    guessed, told = batch(table), batch(table, *flags.split())
    assert f"as if by {flags}\n" in guessed.err
    assert (told.out, "as if by" in told.err) == (guessed.out, False)


@pytest.mark.parametrize("header", ["hand", "hole,board", "hero,villain,board", "p1,p2,board"])
def test_plain_names_need_no_note(header):
    row = ["As Ks", "2c 2d"][: max(1, header.count(","))] + [BOARD] * ("board" in header)
    assert batch(f"{header}\n{','.join(row)}")[::2] == (0, "")


@pytest.mark.parametrize("word", ["folded", "-", "NA", "mucked", "As Ks was my best hand of the night"])
@pytest.mark.parametrize("header", ["", "who,what\n"])
def test_a_first_row_without_a_hand_is_no_header(word, header):
    table = f"{header}ann,{word}\nbob,{HANDS[0]}\ncy,{HANDS[1]}\n"
    assert f"line {1 + bool(header)}: " in batch(table).refusal
    assert batch(table, "--on-error", "null").scores() == [None, *SCORES[:2]]


def test_a_header_that_is_only_a_guess_is_told():
    assert "'ann,left' is taken for the header" in batch(f"ann,left\nbob,{HANDS[0]}\n").err
    table = f"ann,left\nbob,{HANDS[0]}\ncy,left\ndee,{HANDS[1]}\n"
    assert batch(table, "--on-error", "null").scores() == [None, SCORES[0], None, SCORES[1]]


@pytest.mark.parametrize(
    "table",
    [
        *("As,Ks,Qs,Js,1s", "1s,Ks,Qs,Js,Ts", "As,Ks,Qx,Js,Ts", "As,Ks,Qs,Js,Zz", "As,Ks,Qs,Js,11s\n2c,3c,4c,5c,6z"),
        *(
            "a,b,c,d,e\nAs,Ks,Qs,Js,1s",
            "AsKs,2c2z,QsJsTs",
            "hole,flop,turn,last\nAs Ks,Qs Js Ts,3d,4x",
            "7,As,Ks,Qs,Js,1s",
        ),
    ],
)
def test_a_slip_in_a_short_table_is_not_left_out(table):
    assert "may be a slip for cards" in batch(table).refusal


QUOTED = ['"open', '"nice" hand', "5'11\"", '"', '"a" and "b"', 'say "hi"', "plain"]


@pytest.mark.parametrize("few_bytes", [1, 1 << 16])
@pytest.mark.parametrize("name", ["a.tsv", "a"])
@pytest.mark.parametrize("notes", [QUOTED, ['"open', "x", "y"], ["x", '"open', 'shut"'], ["x", "y", '"last']])
@pytest.mark.parametrize("order", [1, -1])
def test_quotes_in_tsv_are_text(notes, order, name, few_bytes, monkeypatch):
    monkeypatch.setattr(read_text, "FEW_BYTES", few_bytes)
    rows = [("note", "hand"), *((note, HANDS[0]) for note in notes)]
    found = batch("".join("\t".join(row[::order]) + "\n" for row in rows), "--json", name=name).objects
    assert [(row["note"], row["score"]) for row in found] == [(note, SCORES[0]) for note in notes]


def test_late_quotes_across_blocks(monkeypatch):
    for module in (blocks, readers):
        monkeypatch.setattr(module, "MAX_LINE", 128)
    notes = ["x"] * 20 + QUOTED * 9
    table = "note\thand\n" + "".join(f"{note}\t{HANDS[0]}\n" for note in notes)
    assert [row["note"] for row in batch(table, "--json", name="a.tsv").objects] == notes


def test_rows_between_quotes_are_told_and_can_be_one_cell():
    table = f'note\thand\n"a\t{HANDS[0]}\nb"\t{HANDS[1]}\n'
    assert "--from csv" in batch(table, name="a.tsv").err
    assert [row["score"] for row in batch(table, "--from", "csv", "--json", name="a.tsv").objects] == [SCORES[1]]


@pytest.mark.parametrize("delimiter", ",;")
def test_csv_keeps_quotes_that_do_not_close_a_cell(delimiter):
    table = f'"note","hand"\n"nice" hand,"{HANDS[0]}"\n"a ""b""",{HANDS[1]}\n'.replace(",", delimiter)
    assert batch(table).column("note") == ['"nice" hand', 'a "b"']


@settings(max_examples=40)
@given(st.lists(st.tuples(*[st.text('ab \t"\n,', max_size=6)] * 2), min_size=1, max_size=6))
@example([(" ", ' "')])
def test_tsv_that_is_properly_quoted_comes_back(notes):
    table = io.StringIO(newline="")
    csv.writer(table, delimiter="\t").writerows([("x", "hand", "y"), *((x, HANDS[0], y) for x, y in notes)])
    assert [(row["x"], row["y"]) for row in batch(table.getvalue(), "--json", name="a.tsv").objects] == notes


@pytest.mark.parametrize("options", [[], ["--game", "five-card-draw"]])
def test_a_player_whose_rivals_have_folded_wins(options):
    table = f"p1,p2\n{HANDS[0]},{HANDS[1]}\nfolded,{HANDS[1]}\n"
    assert batch(table, *options).column("winner")[1] == "p2"
    assert "line 4: there are no cards" in batch(f"{table}folded,muck\n", *options).refusal
