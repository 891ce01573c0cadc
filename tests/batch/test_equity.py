"""`batch --equity`, against `equity` row by row."""

import re

import numpy as np
import pytest

import rankhands as rh
from tests.batch.tables import WRITERS, batch

NAMES = ["hero", "villain", "board"]
ROWS = [["As Ks", "Qh Qd", "Ts 9s 2c"], ["7c 7d", "Ah Kd", ""], ["Jc Tc", "Ad Ac", "9c 8d 2h 2s"]]
FLAGS = ["--equity", "--hand", "hero", "--hand", "villain", "--board", "board"]
EXPECTED = np.array([rh.equity(row[:2], board=row[2]).equity for row in ROWS])


def numbers(ran, name):
    return [float(value) if value else None for value in ran.column(name)]


@pytest.mark.parametrize("kind", WRITERS)
def test_each_hand_gets_its_equity_from_every_format(kind):
    found = batch(WRITERS[kind](NAMES, ROWS), *FLAGS, "--json", name=f"hands.{kind}").objects
    assert list(found[0]) == [*NAMES, "equity_hero", "stderr_hero", "equity_villain", "stderr_villain"]
    assert np.array([[row["equity_hero"], row["equity_villain"]] for row in found]) == pytest.approx(EXPECTED)
    assert {row["stderr_hero"] for row in found} == {0}


def test_binary_formats_hold_floats(tmp_path):
    parquet = pytest.importorskip("pyarrow.parquet")
    table = WRITERS["csv"](NAMES, [*ROWS, ["As As", "Kd Kc", ""]])
    for name in ("out.parquet", "out.npy"):
        assert batch(table, *FLAGS, "--on-error", "null", "-o", tmp_path / name).status == 0
    assert parquet.read_table(tmp_path / "out.parquet")["equity_hero"].to_pylist() == pytest.approx(
        [*EXPECTED[:, 0], None]
    )
    assert np.load(tmp_path / "out.npy") == pytest.approx(np.vstack([EXPECTED, [np.nan] * 2]), nan_ok=True)


def test_one_hand_plays_a_random_one_and_a_seed_repeats_it():
    ran = batch("hand\nAs Ah\n7c 2d\n", "--equity", "--seed", 5, "--samples", 20000)
    expected = rh.equity_many([["As Ah", "7c 2d"], "random"], seed=5, samples=20000)
    assert numbers(ran, "equity") == expected.equity[:, 0].tolist()
    assert numbers(ran, "stderr") == expected.stderr[:, 0].tolist()
    assert "plays a random hand" in ran.err
    assert "--seed 5" in ran.err


def test_a_row_that_leaves_the_range_no_hand_is_bad_and_no_other():
    table = "hand,board\nAs Ah,Ad 2c 3c\nKs Kh,Kd 2c 3c\n"
    flags = ["--equity", "--hand", "hand", "--board", "board", "--against", "AA"]
    assert "line 2: every hand in the range of --against" in batch(table, *flags).refusal
    expected = rh.equity(["Ks Kh", "AA"], board="Kd 2c 3c").equity[0]
    assert numbers(batch(table, *flags, "--on-error", "null"), "equity") == pytest.approx([None, expected])


def test_down_cards_wilds_and_folded_hands():
    hands = ["(As 2d) 7c 8c 9d Kh", "(Ks 4h) 5c 6d Td 3h"]
    table = WRITERS["csv"]("abc", [[*hands, "folded"]])
    ran = batch(table, "--equity", "--game", "chicago", "--wild", "deuces", *(f"--hand={name}" for name in "abc"))
    expected = rh.equity(hands, "chicago", wild="deuces").equity
    assert [numbers(ran, f"equity_{name}")[0] for name in "abc"] == pytest.approx([*expected, None])


def test_a_cluster_gives_the_same_table():
    distributed = pytest.importorskip("distributed")
    table, flags = WRITERS["csv"](NAMES, ROWS), [*FLAGS, "--against", "20%", "--samples", 5000, "--seed", 1]
    local = {"n_workers": 1, "processes": False, "dashboard_address": None}
    with distributed.LocalCluster(protocol="tcp", host="127.0.0.1", scheduler_port=0, **local) as cluster:
        assert batch(table, *flags, "--scheduler", cluster.scheduler_address).rows == batch(table, *flags).rows
        assert cluster.scheduler.n_tasks


@pytest.mark.parametrize(
    ("row", "flags", "words"),
    [
        (["As Ks", "As Qd", ""], FLAGS, "line 5: .*As"),
        (["As Ks 2c", "Qh Qd", ""], FLAGS, "line 5: column 'hero' has 3 cards"),
        (["As Xx", "Qh Qd", ""], FLAGS, "line 5: column 'hero'.*Xx"),
        (ROWS[0], [*FLAGS, "--summary"], "--summary"),
        (ROWS[0], [*FLAGS, "--samples", "0"], "samples"),
        (ROWS[0], [*FLAGS, "--against", "K1"], "--against"),
        (ROWS[0], [*FLAGS[1:], "--seed", "1"], "--seed goes with --equity"),
    ],
)
def test_refusals(row, flags, words):
    assert re.search(words, batch(WRITERS["csv"](NAMES, [*ROWS, row]), *flags).refusal)


def test_dead_cards_are_columns_or_one_text_for_all_rows():
    table = "ann,bob,board,out\nKc Qd,Ah 8c,Ks 9h 4d 2c,As Ad\nKc Qd,Ah 8c,Ks 9h 4d 2c,\n"

    def bobs(*flags):
        return [float(value) for value in batch(table, "--equity", *flags).column("equity_bob")]

    assert bobs("--dead", "out") == pytest.approx([1 / 42, 3 / 44])
    assert bobs("--hand=ann", "--hand=bob", "--board=board", "--dead", "As", "--dead", "3c") == pytest.approx(
        [2 / 42] * 2
    )
    assert "goes with --equity" in batch(table, "--dead", "out").refusal
    assert "did you mean 'out'" in batch(table, "--equity", "--dead", "outs").refusal
    assert "named twice" in batch(table, "--equity", "--board=board", "--dead=board").refusal
    repeated = batch(table.replace("As Ad", "Kc"), "--equity", "--dead=out").refusal
    assert "line 2: card Kc is repeated: it is in both column 'ann' and the dead cards" in repeated
