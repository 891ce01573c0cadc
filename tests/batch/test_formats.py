"""JSON Lines, Parquet and .npy, in and out."""

import datetime
import gzip
import io
import json
from decimal import Decimal

import numpy as np
import pytest

import rankhands as rh
from rankhands._batch import read_text
from tests import reference
from tests.batch.tables import HANDS, SCORES, batch, run

pa = pytest.importorskip("pyarrow")
parquet = pytest.importorskip("pyarrow.parquet")

IDS = np.array(list(map(reference.ids, HANDS)))


def as_npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


def as_parquet(columns, **options):
    parquet.write_table(pa.table(columns), file := io.BytesIO(), **options)
    return file.getvalue()


def as_jsonl(hands):
    return "".join(json.dumps({"id": row, "hand": hand}) + "\n" for row, hand in enumerate(hands)).encode()


INPUTS = {
    "csv": lambda hands: "".join(f"{row},{hand}\n" for row, hand in enumerate(hands)).encode(),
    "txt": lambda hands: "\n".join(hands).encode(),
    "jsonl": as_jsonl,
    "parquet": lambda hands: as_parquet({"hand": hands}, row_group_size=50_000),
    "npy": lambda hands: as_npy(np.array(hands)),
}
OUTPUTS = {
    "csv": lambda data: run_column(data, b",", 1),
    "tsv": lambda data: run_column(data, b"\t", 1),
    "txt": lambda data: run_column(data, b"\t", 0),
    "jsonl": lambda data: [json.loads(line)["score"] for line in data.splitlines()],
    "parquet": lambda data: parquet.ParquetFile(io.BytesIO(data)).read()["score"].to_pylist(),
    "npy": lambda data: np.load(io.BytesIO(data)).tolist(),
}


def run_column(data, mark, header):
    """The last figure in each row, which is its score."""
    return [int([cell for cell in line.split(mark) if cell.isdigit()][-1]) for line in data.splitlines()[header:]]


@pytest.mark.parametrize("zipped", ["", ".gz"])
@pytest.mark.parametrize("output", OUTPUTS)
@pytest.mark.parametrize("kind", INPUTS)
def test_every_format_to_every_other(kind, output, zipped, tmp_path):
    pack, unpack = (gzip.compress, gzip.decompress) if zipped else (bytes, bytes)
    target, content = tmp_path / f"out.{output}{zipped}", pack(INPUTS[kind]([*HANDS, "As Zz", HANDS[0]]))
    ran = batch(content, "-o", target, "--on-error", "skip", name=f"in.{kind}{zipped}")
    place = "row 3" if kind in ("npy", "parquet") else "line 4"
    assert f"1 bad row skipped; first, {place}: " in ran.err
    assert OUTPUTS[output](unpack(target.read_bytes())) == [*SCORES, SCORES[0]]


@pytest.fixture(scope="module")
def many():
    deals = np.random.default_rng(3).random((140_000, 52)).argsort(axis=1)[:, :7]
    cards = np.array(reference.TEXTS[:52], "U2")
    return cards[deals].view("U14").ravel().tolist(), rh.score_many(deals).tolist()


@pytest.mark.parametrize(("kind", "output"), [*zip(INPUTS, ["parquet", "jsonl", "npy", "parquet", "npy"], strict=True)])
def test_many_chunks_stay_in_order(kind, output, many, tmp_path):
    (hands, scores), target = many, tmp_path / f"out.{output}"
    assert batch(INPUTS[kind](hands), "-o", target, "--threads", 3, name=f"in.{kind}").status == 0
    assert OUTPUTS[output](target.read_bytes()) == scores
    if output == "parquet":
        words = parquet.read_table(target)["description"].to_pylist()
        assert words[::997] == [rh.rank(hand).description for hand in hands[::997]]
    place = "row 140000" if kind in ("npy", "parquet") else "line 140001"
    assert f"{place}: " in batch(INPUTS[kind]([*hands, "Zz", "Yy"]), "--summary", name=f"in.{kind}").refusal


@pytest.mark.parametrize("few_bytes", [1, 1 << 16])
def test_json_lines_are_kept_as_written(few_bytes, monkeypatch):
    monkeypatch.setattr(read_text, "FEW_BYTES", few_bytes)
    line = f'{{"id":"007","x":-1.50,"deep":{{"a":[1.0,null]}},"hand":"{HANDS[0]}"'
    added = f', "score": {SCORES[0]}, "category": "straight flush", "description": "royal flush"}}\n'
    assert batch(f"{line}}}\r\n{line}}}\r\n", name="in").out == 2 * (line + added)
    row = batch(line + "}", "--to", "csv", name="in").rows[0]
    assert (row["id"], row["x"], row["deep"]) == ("007", "-1.50", '{"a": [1.0, null]}')
    assert "line 2: " in batch(f"{line}}}\n{line}}}{line}}}\n{line}}}\n", name="in").refusal
    nulled = batch(f"{line}}}\n\n{line}\n{line}}}\n", "--on-error", "null", name="in").objects
    assert [each["score"] for each in nulled] == [SCORES[0], None, SCORES[0]]
    assert nulled[1]["unreadable"] == line


@pytest.mark.parametrize("hands", [[hand.split() for hand in HANDS], IDS.tolist()])
def test_lists_of_cards(hands):
    assert batch(as_jsonl(hands), "--to", "csv", name="in.jsonl").scores() == SCORES
    assert batch("\n".join(map(json.dumps, hands)), "--to", "csv", name="in.jsonl").scores() == SCORES
    assert [(row["hand"], row["score"]) for row in batch(as_parquet({"hand": hands}), "--json").objects] == list(
        zip(hands, SCORES, strict=True)
    )


def test_a_board_that_first_comes_late_is_not_passed_over():
    content = as_jsonl(["As Kd"] * 45_000) + b'{"hand": "As Kd", "board": "2c 3c 4c"}\n'
    assert "line 45001: the key 'board'" in batch(content, "--summary").refusal


def test_parquet_keeps_its_types(tmp_path):
    columns = {
        "hand": pa.array([HANDS[0], None, HANDS[2]]).dictionary_encode(),
        "paid": [Decimal("-1.50"), None, Decimal("2.00")],
        "when": [datetime.date(2025, 1, 2)] * 3,
        "odds": [0.5, 1.0, float("nan")],
        "tags": [{"a": [1]}, None, {"a": []}],
        "raw": [b"\xff", b"", None],
    }
    content, target = as_parquet(columns), tmp_path / "out.parquet"
    assert "row 1: there are no cards in column 'hand'" in batch(content).refusal
    batch(content, "-o", target, "--on-error", "null")
    back = parquet.read_table(target)
    assert back.select(["paid", "when", "tags", "raw"]) == pa.table(columns).select(["paid", "when", "tags", "raw"])
    assert back["score"].combine_chunks() == pa.array([SCORES[0], None, SCORES[2]], pa.uint32())
    assert back["category"].to_pylist() == ["straight flush", None, "full house"]
    first, last = batch(content, "--json", "--on-error", "skip").objects
    assert (first["paid"], first["when"], first["tags"], last["odds"]) == ("-1.50", "2025-01-02", {"a": [1]}, None)


def test_empty_tables(tmp_path):
    batch(as_parquet({"hand": pa.array([], pa.string())}), "-o", tmp_path / "out.parquet")
    assert parquet.read_table(tmp_path / "out.parquet").column_names == ["hand", "score", "category", "description"]
    assert batch(as_npy(IDS[:0])).out == "hand,score,category,description\n"


@pytest.mark.parametrize(
    "array",
    [
        *(IDS, IDS.astype("u1"), IDS.astype(">i2"), np.asfortranarray(IDS), rh.to_masks(IDS)),
        *(np.pad(IDS, [(0, 0), (1, 1)], constant_values=255), np.array(HANDS, "S")),
        np.array([hand.split() for hand in HANDS]),
    ],
    ids=lambda array: f"{array.dtype}{array.shape}",
)
def test_arrays(array):
    assert batch(as_npy(array)).scores() == batch(gzip.compress(as_npy(array))).scores() == SCORES


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (as_npy([[1, 2], [3, 256]]), "row 1: card id 256 is out of range"),
        (as_npy([[1, 2], [3, -1]]), "row 1: card id -1 is out of range"),
        (as_npy([[52, 52]]), "row 0: card Jk (id 52) is repeated"),
        (as_npy(np.array([1, 1 << 63], np.uint64)), "row 1: bit 63"),
        (as_npy(np.array(HANDS, object)), "holds no hands"),
        (as_npy(IDS).replace(b"False", b"Fa2clse"), "or its header is damaged\n"),
        (as_npy(IDS)[:-1], "cut short"),
        (as_parquet({"hand": HANDS})[:-9], "the Parquet data cannot be read"),
        (b'{"hand": "As"}\n' + b"[" * 100_000, "line 2: the JSON is nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(content, words):
    assert words in batch(content).refusal


def test_an_output_with_no_known_format(tmp_path):
    assert "--to" in run("in.csv", "-o", tmp_path / "out.xlsx").refusal
