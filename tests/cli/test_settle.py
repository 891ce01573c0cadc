"""`rank-hands settle`."""

import gzip
import json
import subprocess

import pytest

from tests.cli.shell import COMMAND, call, refusal, run
from tests.histories.histories import BOARD, DEALT, history

SCRIPT = f"{DEALT}, p3 cbr 100, p1 cc, p2 f, {BOARD}"
GOOD = history(SCRIPT, players=["ann", "bob", "cy"], finishing_stacks=[202, 98, 0])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good.phh").write_text(GOOD)
    return tmp_path


def test_who_won_what_and_why():
    assert run("settle good.phh").splitlines() == [
        "good.phh (NT)",
        "main pot, 202.00 (ann, cy)",
        "  high, 202.00, to ann: pair of aces, J-9-7 kickers",
        "player  before   after",
        "ann     100.00  202.00",
        "bob     100.00   98.00",
        "cy      100.00    0.00",
        "the recorded finishing stacks agree",
        "",
        "agree: 1",
    ]


def test_json_is_a_line_a_hand_and_a_folder_is_read_in_natural_order(folder):
    (folder / "day").mkdir()
    for name in ("10.phh", "9.PHH", "notes.txt", "._9.phh"):
        (folder / "day" / name).write_text(GOOD)
    hands = [json.loads(line) for line in run("settle day --json --set chip=1").splitlines()]
    assert [hand["file"][4:] for hand in hands] == ["9.PHH", "10.phh"]
    assert (hands[0]["finishing_stacks"], hands[0]["agrees"]) == (["202", "98", "0"], True)
    assert (hands[0]["winners"], hands[0]["pots"][0]["awards"][0]["amount"]) == (["ann"], "202")


def test_a_recorded_result_that_differs_exits_1(folder):
    (folder / "wrong.phh").write_text(history(SCRIPT, finishing_stacks=[0, 98, 202]))
    status, out, err = call("settle wrong.phh good.phh")
    assert (status, err) == (1, "")
    assert "DIFFER" in out
    assert out.endswith("agree: 1; differ: 1\n")


def test_faults_name_the_file_hand_and_action_and_the_rest_is_settled(folder):
    (folder / "night.phhs").write_text(f"[1]\n{history(f'{DEALT}, p1 f')}[2]\n{GOOD}")
    status, out, err = call("settle night.phhs missing.phh good.phh --json")
    assert (status, [json.loads(line)["hand"] for line in out.splitlines()]) == (2, ["2", None])
    assert err.splitlines() == [
        "rank-hands: night.phhs, hand 1: action 4, 'p1 f': it is p3's turn",
        "rank-hands: missing.phh: No such file or directory",
    ]


def test_an_unfinished_hand_says_so(folder):
    (folder / "half.phh").write_text(history(DEALT))
    assert "the record stops before the pot is paid: p3 is to act" in run("settle half.phh")


def test_names_stay_text(folder):
    (folder / "odd.phh").write_text(history(SCRIPT, players=["\x1b[2J[bold]\n", "bob", "cy"]))
    out = run("settle odd.phh")
    assert "to \\x1b[2J[bold]\\n: pair" in out
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("content", "message"), [(b"", "no hand in it"), (b"# Nothing\n", "no hand in it"), (bytes(range(256)), "TOML")]
)
def test_a_file_with_no_hand(folder, content, message):
    (folder / "bad.phh").write_bytes(content)
    assert message in refusal("settle bad.phh")


def test_an_empty_folder_and_bad_options(folder):
    (folder / "empty").mkdir()
    assert "no .phh or .phhs file" in refusal("settle empty")
    assert "more than zero" in refusal("settle good.phh --set chip=0")
    assert "did you mean 'chip'" in refusal("settle good.phh --set chips=1")


def test_standard_input():
    done = subprocess.run([COMMAND, "settle", "-", "--json"], input=GOOD, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["agrees"] is True


def test_a_gzipped_history(folder):
    packed = gzip.compress(GOOD.encode("utf-16"))
    (folder / "day").mkdir()
    (folder / "day" / "1.phh.gz").write_bytes(packed)
    assert json.loads(run("settle day --json"))["finishing_stacks"] == ["202.00", "98.00", "0.00"]
    (folder / "cut.phh.gz").write_bytes(packed[:-12])
    assert "cut.phh.gz: the gzip data is damaged or cut short" in refusal("settle cut.phh.gz")
