"""Files as spreadsheets, pandas, Polars and Spark write them, and as they read ours back."""

import bz2
import datetime
import io
import json
import lzma
import zipfile

import pytest

from rankhands._base.text import one_source
from rankhands._batch import json_documents, readers
from rankhands._batch.sheet import Needs
from tests.batch.tables import HANDS, SCORES, WRITERS, as_workbook, batch, run

pa = pytest.importorskip("pyarrow")
parquet = pytest.importorskip("pyarrow.parquet")
pd = pytest.importorskip("pandas")
pl = pytest.importorskip("polars")

ROWS = [[f"00{row}", hand] for row, hand in enumerate(HANDS)]
WITH_A_BAD_ROW = [HANDS[0], "Zz", *HANDS[1:]]


def zipped(data, *names):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, data)
    return file.getvalue()


@pytest.mark.parametrize("packing", ["", ".bz2", ".xz", ".zip", "unnamed"])
@pytest.mark.parametrize("kind", WRITERS)
def test_every_format_in_every_packing(kind, packing):
    content = WRITERS[kind](["id", "hand"], ROWS)
    pack = {".bz2": bz2.compress, ".xz": lzma.compress, ".zip": lambda data: zipped(data, f"a.{kind}")}
    data = pack.get(packing, bytes)(content.encode() if isinstance(content, str) else content)
    ran = batch(data, "--to", "csv", name="a" if packing == "unnamed" else f"a.{kind}{packing}")
    assert (ran.column("id"), ran.scores(), ran.err) == (["000", "001", "002"], SCORES, "")


@pytest.mark.parametrize("packing", ["bz2", "xz", "zip"])
def test_packed_output(packing, tmp_path):
    batch("\n".join(HANDS), "-o", tmp_path / f"out.csv.{packing}")
    assert pd.read_csv(tmp_path / f"out.csv.{packing}")["score"].tolist() == SCORES


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (zipped(b"As Ks", "a.csv", "b.csv"), "holds 2 files"),
        (zipped(b"<a/>", "[Content_Types].xml", "word/document.xml"), "an office document"),
        (zipped(b"<a/>", "[Content_Types].xml"), "the workbook cannot be read"),
        (b"variant = 'NT'\nactions = ['d dh p1 AsKs']\n", "rank-hands settle"),
        (b'{"format": "rank-hands night", "version": 1}\n', "rank-hands replay"),
        (b'base = "razz"\n', "a game file"),
        (b"ARROW1\0\0" + b"x" * 99, "the Arrow data cannot be read"),
        (b'[{"hand": "As"}, {"hand": ', "row 1 of the JSON array cannot be read"),
        (b'[{"hand": "As"}', "cut short after row 0"),
        (b'[{"hand": "As"}]\n[{"hand": "Ks"}]', "more follows the end"),
        (b'[{"hand": "As"},\n{"hand": "Zz"}]', "row 1: unknown card 'Zz'"),
        (b'{\n"hand": {"0": "As",}}', "line 2: the JSON cannot be read"),
        (b'[{"hand": "As"},]', "row 1 of the JSON array cannot be read"),
        (b'[{"a": ' + b"[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(content, words):
    pytest.importorskip("python_calamine")
    assert words in batch(content).refusal


def test_a_workbook_as_people_keep_it():
    when = datetime.datetime(2025, 1, 2, 20, 30)
    rows = [["Friday"], [], [None, "n", "hand", "paid", "won", "when"], [None, 1, HANDS[0], -1.5, True, when], []]
    ran = batch(as_workbook({"a": [*rows, [None, 2, HANDS[1], 0.1 + 0.2, "two\nlines"]]}), name="a.xlsx")
    assert [list(row.values())[1:7] for row in ran.rows] == [
        ["1", HANDS[0], "-1.5", "TRUE", "2025-01-02 20:30:00", str(SCORES[0])],
        ["2", HANDS[1], "0.3", "two\nlines", "", str(SCORES[1])],
    ]
    assert "row 6: column 'hand'" in batch(as_workbook({"a": [*rows, [None, 2, "As Zz"]]})).refusal
    assert batch(as_workbook({"a": [[2, 1, 2, 13, 2, 12, 2, 11, 2, 10]]})).scores() == SCORES[:1]
    assert "no rows" in batch(as_workbook({"a": []})).refusal
    assert batch(f"id\thand\n1\t{HANDS[0]}", name="export.xls").scores() == SCORES[:1]


def test_the_sheet_is_the_only_one_with_cards_or_is_named():
    sheets = {"About": [["Our game"]], "Empty": [], "Jan": [[HANDS[0]]]}
    ran = batch(as_workbook(sheets))
    assert (ran.scores(), "'Jan' is read, and 'About' left out" in ran.err) == (SCORES[:1], True)
    two = as_workbook(sheets | {"Feb": [[HANDS[1]]]})
    assert "'Jan', 'Feb': name one with --sheet" in batch(two).refusal
    assert batch(two, "--sheet", "feb").scores() == batch(two, "--sheet", 4).scores() == SCORES[1:2]
    assert "unknown sheet 'May'" in batch(two, "--sheet", "May").refusal
    assert "--sheet is for a workbook" in batch(HANDS[0], "--sheet", "1").refusal


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("orient", ["columns", "index", "records", "split", "table"])
@pytest.mark.parametrize("index", [None, [5, 9, 7], ["x", "y", "z"]])
def test_pandas_json(orient, index, indent):
    frame = pd.DataFrame({"hand": HANDS, "paid": [-1.5, None, 3.0]}, index=index)
    rows = batch(frame.to_json(orient=orient, indent=indent), name="a.json").objects
    assert [(row["score"], row["paid"]) for row in rows] == list(zip(SCORES, [-1.5, None, 3.0], strict=True))
    if index and orient != "records":
        assert [str(row["index"]) for row in rows] == list(map(str, index))


@pytest.mark.parametrize("name", ["a.json", "a"])
def test_other_json_documents(name):
    cards = pd.DataFrame([hand.split() for hand in HANDS])
    for text in (json.dumps(HANDS), pd.Series(HANDS).to_json(), cards.to_json(), cards.to_json(orient="values")):
        assert batch(text, "--to", "csv", name=name).scores() == SCORES
    for text in (json.dumps(HANDS[0].split()), json.dumps({"hand": HANDS[0]}, indent=1)):
        assert batch(text, "--to", "csv", name=name).scores() == SCORES[:1]


def test_json_without_rows_is_refused_for_its_cause():
    assert "there are no rows" in batch("[]", name="a.json").refusal
    assert "line 1: '// Friday' is not one JSON" in batch('// Friday\n{"hand": "As"}', name="a.json").refusal


def test_a_json_array_is_a_stream_and_is_kept_as_written(monkeypatch):
    for module in (readers, json_documents):
        monkeypatch.setattr(module, "MAX_LINE", 100)
    row = f'{{"x":-1.50, "é♠":"a ] b", "hand":"{HANDS[0]}"'
    lines = batch("[" + ",".join([row + "}"] * 50) + "]", name="a.json").out.splitlines()
    assert [line[: line.index(', "category')] for line in lines] == [f'{row}, "score": {SCORES[0]}'] * 50


@pytest.mark.parametrize("write", ["write_ipc", "write_ipc_stream"])
def test_polars_ipc(write, tmp_path):
    kinds = pl.Series(["b", "a", "b", "b"], dtype=pl.Enum(["c", "b", "a"]))
    frame = pl.DataFrame({"hand": WITH_A_BAD_ROW, "kind": kinds, "tags": [["a"], [], None, ["b", "c"]]})
    getattr(frame, write)(tmp_path / "a")
    run(tmp_path / "a", "-o", tmp_path / "out.parquet", "--on-error", "skip")
    back = pl.read_parquet(tmp_path / "out.parquet")
    assert back["score"].to_list() == SCORES
    assert back.select(frame.columns).rows() == frame.filter(pl.col("hand") != "Zz").rows()
    assert "row 1: " in run(tmp_path / "a").refusal


def test_a_folder_of_parquet(tmp_path):
    folder = tmp_path / "hands"
    parts = {
        "year=2024/part-2.parquet": {"hand": HANDS[:1], "paid": [None]},
        "year=2024/part-10.parquet": {"paid": [3], "hand": HANDS[1:2]},
        "year=2025/part-0": {"hand": HANDS[2:], "by": ["ann"]},
        "_temporary/part-1.parquet": {"hand": ["Zz"]},
    }
    for name, columns in parts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        parquet.write_table(pa.table(columns), folder / name)
    for name in ("_SUCCESS", ".part-2.crc", "README.md"):
        (folder / name).write_text("x")
    ran = run(folder)
    assert [(row["paid"], row["by"], row["year"]) for row in ran.rows] == [
        ("", "", "2024"),
        ("3", "", "2024"),
        ("", "ann", "2025"),
    ]
    assert (ran.scores(), "1 of the folder's files left out" in ran.err) == (SCORES, True)
    assert run(folder, "-o", tmp_path / "out.parquet").status == 0
    assert "outside the folder" in run(folder, "-o", folder / "out.parquet").refusal
    parquet.write_table(pa.table({"hand": WITH_A_BAD_ROW}), folder / "z.parquet")
    assert "z.parquet, row 1: " in run(folder, "--summary").refusal
    parquet.write_table(pa.table({"hand": HANDS, "paid": ["a"] * 3}), folder / "z.parquet")
    assert "columns disagree" in run(folder).refusal
    (folder / "z.parquet").write_bytes(b"")
    assert "z.parquet cannot be read" in run(folder).refusal
    (tmp_path / "none").mkdir()
    assert "only if it holds Parquet" in run(tmp_path / "none").refusal


def through(frame, tmp_path, *flags):
    """A pandas frame, ranked from Parquet to Parquet."""
    frame.to_parquet(tmp_path / "in.parquet")
    assert run(tmp_path / "in.parquet", "-o", tmp_path / "out.parquet", *flags).status == 0
    return pd.read_parquet(tmp_path / "out.parquet")


@pytest.mark.parametrize(
    "labels",
    [
        range(2),
        [7, 3],
        [0.5, 1.5],
        pd.MultiIndex.from_tuples([("a", "x"), ("a", "y")]),
        pd.date_range("2025", periods=2),
    ],
    ids=["range", "integers", "floats", "two levels", "dates"],
)
def test_pandas_reads_back_whatever_its_names_were(labels, tmp_path):
    back = through(pd.DataFrame(ROWS, columns=labels), tmp_path)
    assert (back["score"].tolist(), back.iloc[:, 1].tolist()) == (SCORES, HANDS)


@pytest.mark.parametrize("index", [pd.RangeIndex(4), pd.RangeIndex(50, 10, -10, name="n"), pd.Index([*"wxyz"])])
def test_skipped_rows_leave_the_others_their_labels(index, tmp_path):
    frame = pd.DataFrame({"hand": WITH_A_BAD_ROW}, index=index)
    for what, kept in [("skip", index.delete(1)), ("null", index)]:
        back = through(frame, tmp_path, "--on-error", what)
        assert (back.index.tolist(), back.index.name) == (kept.tolist(), index.name)
        assert list(back) == ["hand", "score", "category", "description"]


def test_categories_keep_their_order(tmp_path):
    hands = pd.Categorical(HANDS, ["2c", *HANDS[::-1]], ordered=True)
    assert through(pd.DataFrame({"hand": hands}), tmp_path)["hand"].dtype == hands.dtype


@pytest.mark.parametrize("what", ["skip", "null"])
def test_fields_keep_what_they_said(what, tmp_path):
    fields = [pa.field("hand", pa.string(), nullable=False), pa.field("n", pa.int8(), metadata={"unit": "chips"})]
    parquet.write_table(pa.table([WITH_A_BAD_ROW, range(4)], pa.schema(fields, {"by": "ann"})), tmp_path / "a.parquet")
    run(tmp_path / "a.parquet", "-o", tmp_path / "b.parquet", "--on-error", what)
    schema = parquet.read_schema(tmp_path / "b.parquet")
    assert all(schema.field(field.name).equals(field, check_metadata=True) for field in fields)
    assert schema.metadata == {b"by": b"ann"}

    frame = pl.DataFrame({"hand": WITH_A_BAD_ROW, "seat": pl.Series([*"baab"], dtype=pl.Enum([*"cba"]))})
    frame.write_parquet(tmp_path / "a.parquet")
    run(tmp_path / "a.parquet", "-o", tmp_path / "b.parquet", "--on-error", what)
    back = pl.read_parquet(tmp_path / "b.parquet")
    assert (back["seat"].dtype, back["seat"].to_list()) == (
        frame["seat"].dtype,
        [*("bab" if what == "skip" else "baab")],
    )


@pytest.mark.parametrize("form", ["text", "late text", "category", "list"])
def test_long_repeated_text_comes_in_small_chunks(form, tmp_path):
    rows, long = 20_000, "x" * 2000
    notes = pa.array(["", long]).take([int(form != "late text" or row > 600) for row in range(rows)])
    if form == "list":
        notes = pa.FixedSizeListArray.from_arrays(notes, 1)
    table = pa.table({"hand": HANDS[:1] * rows, "note": notes.dictionary_encode() if form == "category" else notes})
    parquet.write_table(table, tmp_path / "a.parquet")
    with one_source(tmp_path / "a.parquet") as source:
        sheet = readers.open_table(source, None, readers.Reading(), pytest.fail)
        sizes = [load().rows for load in sheet.chunks(Needs([0], [1], everything=True))]
    assert (sum(sizes), max(sizes) * len(long) < 10_000_000) == (rows, True)
