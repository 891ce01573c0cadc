"""A file that a command cannot use is named for what it is."""

import pytest

from tests.batch import tables
from tests.cli.shell import call, refusal


@pytest.mark.parametrize("command", ["replay", "batch", "settle"])
def test_a_log_whose_start_is_cut_off_anywhere_is_named(command, tmp_path):
    log, cut = tmp_path / "night.jsonl", tmp_path / "cut.jsonl"
    assert call(f"play cowboy -p bot:ann,bot:bob --deals 2 --seed 1 --log {log}")[0] == 0
    text = log.read_text()
    starts = [place + 1 for place, letter in enumerate(text) if letter == "\n"][:-1]
    for start in [30, *starts, *(start - 20 for start in starts)]:
        cut.write_text(text[start:])
        message = tables.run(cut).refusal if command == "batch" else refusal(f"{command} {cut}")
        assert "a night's log that has lost its start" in message, start


@pytest.mark.parametrize(
    ("content", "hint"),
    [("hand\nAs Ks\n", "rank it with rank-hands batch"), ("", "put batch, settle or replay")],
)
def test_a_file_without_a_command_is_pointed_to_one(content, hint, tmp_path):
    (tmp_path / "hands.csv").write_text(content)
    assert hint in refusal(str(tmp_path / "hands.csv"))
