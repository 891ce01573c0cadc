"""Running `rank-hands batch` on a file's bytes, in this process."""

import csv
import io
import json
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pytest

from rankhands._cli.app import main
from tests import reference

HANDS = ["As Ks Qs Js Ts", "2c 2d 5h 9s Kd", "7c 7d 7h 9s 9d"]


def score(text, ranking="high", wild=()):
    return reference.score(reference.ids(text), ranking, wild)


SCORES = list(map(score, HANDS))


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert self.status == 0, self.err
        return list(csv.DictReader(io.StringIO(self.out, newline="")))

    @property
    def objects(self):
        assert self.status == 0, self.err
        return [json.loads(line) for line in self.out.split("\n")[:-1]]

    def column(self, name):
        return [row[name] for row in self.rows]

    def scores(self, name="score"):
        return [int(value) if value else None for value in self.column(name)]

    @property
    def refusal(self):
        assert (self.status, self.err.count("\n")) == (2, 1), self
        return self.err


def run(*args):
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            main(["batch", *map(str, args)])
        except SystemExit as end:
            status = end.code
    return Ran(status, out.buffer.getvalue().decode(), err.getvalue())


def batch(content, *args, name="hands.csv"):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return run(path, *args)


def as_csv(names, rows, delimiter=","):
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows([names, *rows])
    return file.getvalue()


def as_objects(names, rows):
    return [dict(zip(names, row, strict=True)) for row in rows]


def as_workbook(sheets):
    book = pytest.importorskip("openpyxl").Workbook()
    pytest.importorskip("python_calamine")
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def by_arrow(module, function, names, rows):
    table = pytest.importorskip("pyarrow").Table.from_pylist(as_objects(names, rows))
    getattr(pytest.importorskip(f"pyarrow.{module}"), function)(table, file := io.BytesIO())
    return file.getvalue()


WRITERS = {
    "csv": as_csv,
    "tsv": partial(as_csv, delimiter="\t"),
    "jsonl": lambda names, rows: "".join(f"{json.dumps(row)}\n" for row in as_objects(names, rows)),
    "json": lambda names, rows: json.dumps(as_objects(names, rows), indent=1),
    "xlsx": lambda names, rows: as_workbook({"hands": [names, *rows]}),
    "parquet": partial(by_arrow, "parquet", "write_table"),
    "feather": partial(by_arrow, "feather", "write_feather"),
}
"""A table's content in each format, from its names and its rows."""
