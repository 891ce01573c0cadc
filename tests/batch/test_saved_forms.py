"""Text tables as people save them."""

import csv
import gzip
import io
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rankhands._batch import blocks, read_text, readers
from tests.batch.tables import HANDS, SCORES, batch

CLEAN = f"id,name,hand,amount\n007,Zoë,{HANDS[0]},-1.50\n2,bob,{HANDS[1]},3.00\n3,cy,{HANDS[2]},1e3\n"
FORMS = {
    "bom": CLEAN.encode("utf-8-sig"),
    **{name: CLEAN.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")},
    "gzip": gzip.compress(CLEAN.encode("utf-16"), mtime=0),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    **{name: CLEAN.replace(",", mark) for name, mark in [("semicolons", ";"), ("tabs", "\t"), ("bars", "|")]},
    "spaces after commas": CLEAN.replace(",", ", "),
    "spaces before quotes": CLEAN.replace(",", '", "').replace("\n", '"\n"').join('"\n')[:-2],
    "quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "title": "Friday night, table 2\n\n" + CLEAN,
    "padded title": "Hands,,,\n,,,\n" + CLEAN,
    "details": "Exported,2025-01-01\nBy,ann\n" + CLEAN,
    "group names": "who,,what,\n" + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": "\n" + CLEAN.replace("\n2", "\n\n  \n,,,\n2") + ",,,\n\n",
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "padded names": CLEAN.replace("id,name,hand,", "id ,name ,hand ,"),
}


@pytest.fixture(params=["by row", "by Arrow"])
def reader(request, monkeypatch):
    if request.param == "by Arrow":
        pytest.importorskip("pyarrow")
        monkeypatch.setattr(read_text, "FEW_BYTES", 1)


def test_other_columns_come_back_as_they_were(reader):
    assert batch(CLEAN).out.splitlines()[:3] == [
        "id,name,hand,amount,score,category,description",
        f"007,Zoë,{HANDS[0]},-1.50,{SCORES[0]},straight flush,royal flush",
        f'2,bob,{HANDS[1]},3.00,{SCORES[1]},pair,"pair of twos, K-9-5 kickers"',
    ]


@pytest.mark.parametrize("name", ["hands.csv", "hands"])
@pytest.mark.parametrize("form", FORMS)
def test_same_as_the_clean_file(form, name, reader):
    assert batch(FORMS[form], name=name)[:2] == batch(CLEAN)[:2]


@pytest.mark.parametrize("cell", ["as ks qs js 10s", "  A♠K♠Q♠J♠10♠ ", '"As,Ks,Qs,Js,Ts"', "SA SK SQ SJ ST"])
@pytest.mark.parametrize("header", ["", "n,x\n"])
def test_spellings(cell, header):
    assert batch(f"{header}1,{cell}\n2,{HANDS[1]}\n").scores() == SCORES[:2]


@pytest.mark.parametrize("mark", [" ", ",", ", ", "", "-"])
@pytest.mark.parametrize("top", ["", "hand\n", "My hands\n\nhand\n"])
def test_plain_lines(mark, top):
    lines = [hand.replace(" ", mark) for hand in HANDS]
    ran = batch(top + "\n\n".join(lines), name="hands.txt")
    assert (ran.column("hand"), ran.scores()) == (lines, SCORES)


def test_an_encoding_can_be_named():
    assert batch(f"name,hand\nАня,{HANDS[0]}".encode("cp1251"), "--encoding", "cp1251").column("name") == ["Аня"]
    assert "Windows-1252" in batch(FORMS["cp1252"]).err
    assert "unknown encoding" in batch(CLEAN, "--encoding", "zip").refusal


@pytest.mark.parametrize("first", ["As Ks Qs Js Xx", "AsKsQsJsXx", "As As Qs Js Ts", "Xx Yy Zz Ww Vv"])
@pytest.mark.parametrize("before", ["", "ann,"])
def test_a_bad_first_row_is_no_header(first, before):
    assert "line 1: " in batch("".join(f"{before}{hand}\n" for hand in [first, *HANDS])).refusal


@pytest.mark.parametrize("header", ["c1,c2,c3,c4,c5", "c2,c3,c4,c5,c6", "0,1,2,3,4"])
def test_names_that_spell_cards_are_a_header(header):
    assert batch(f"{header}\n" + "\n".join(HANDS).replace(" ", ",")).scores() == SCORES


def test_a_good_first_row_is_no_header_however_bad_the_rest():
    assert batch(f"{HANDS[0]}\nfoo\nbar\n", "--on-error", "null").scores() == [SCORES[0], None, None]
    assert "'foo' is taken for the header" in batch(f"foo\n{HANDS[0]}\n").err


def test_a_header_alone():
    assert batch("c1,c2,c3\n").out == "c1,c2,c3,score,category,description\n"
    assert batch("id,hand").out == "id,hand,score,category,description\n"


FORMULAS = ["=1+1", "@SUM(A1)", "+cmd|x", "-2+3", " =A1", "\t=A1", "-A1"]
FIGURES = ["-1.50", "+5", "-1,50", "-1e-5", "-5%", "-$3.00", "-", "a=b"]


def test_formulas_are_guarded_unless_that_is_turned_off(reader):
    table = "=name,hand\n" + "".join(f'"{cell}",{HANDS[0]}\n' for cell in FORMULAS + FIGURES)
    assert batch(table).column("'=name") == [f"'{cell}" for cell in FORMULAS] + FIGURES
    assert batch(table, "--no-formula-guard").column("=name") == FORMULAS + FIGURES
    assert [row["=name"] for row in batch(table, "--json").objects] == FORMULAS + FIGURES


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("piece", [97, 128, 1 << 20])
def test_line_numbers_count_every_line(end, piece, reader, monkeypatch):
    monkeypatch.setattr(blocks, "MAX_LINE", piece)
    monkeypatch.setattr(readers, "MAX_LINE", piece)
    lines = ["A title", "", "note,hand", *[f"5'11\",{HANDS[0]}", "", '"two', f'lines ""here""",{HANDS[1]}'] * 40]
    table = end.join([*lines, "x,As Zz", f"y,{HANDS[2]}"])
    assert f"line {len(lines) + 1}: column 'hand': unknown card 'Zz'" in batch(table).refusal
    assert batch(table, "--on-error", "null").scores() == [*SCORES[:2] * 40, None, SCORES[2]]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("4,dee,As Kd,1,extra", "line 5: the row has 5 cells, but the table has 4"),
        ("4,dee", "line 5: the row has 2 cells"),
        ("Total,,,7", "line 5: there are no cards in column 'hand'"),
        ('4,"dee,As Kd,1\n5,eve,2c 2d,1', "line 5: a cell opens with a quote"),
        ('4,"dee,As Kd,1\n5,"eve",2c 2d,1', "line 5: a cell opens with a quote"),
        ("4," + "x" * 2**20 + ",As,1\n", "line 5 is longer than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_broken_rows(row, words, reader):
    assert words in batch(CLEAN + row).refusal


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "it is empty"),
        (b"\n \n", "no rows"),
        (b"As " * 2**20, "line 1 is longer than the limit"),
        (b"x," * 5000 + b"As\n", "5,001 columns, and the limit is 4,096"),
        (b"PK\x03\x04....", "the zip data is damaged"),
        (gzip.compress(CLEAN.encode(), mtime=0)[:-12], "cut short"),
        (b"a,b\n1,2\n", "found no cards in the columns 'a', 'b'"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_files_that_are_refused(content, words):
    assert words in batch(content).refusal


CELL = st.text(st.sampled_from("ab é,;\t\"'\n\r=-1\\\0"), max_size=8)


@settings(max_examples=60)
@given(st.lists(st.tuples(CELL, st.sampled_from(HANDS), CELL), min_size=1, max_size=12), st.sampled_from([1, 1 << 16]))
def test_any_cell_comes_back(rows, few_bytes):
    table = io.StringIO(newline="")
    csv.writer(table).writerows([("x", "hand", "y"), *rows])
    with mock.patch.object(read_text, "FEW_BYTES", few_bytes):
        as_csv, as_json = batch(table.getvalue(), "--no-formula-guard"), batch(table.getvalue(), "--json")
    for found in (as_csv.rows, as_json.objects):
        assert [(row["x"], row["hand"], row["y"]) for row in found] == rows
