"""What holds for the whole command line: help, slips, exit statuses, pipes and start-up."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import rankhands as rh
from rankhands._cli import info
from tests.cli.shell import COMMAND, call, refusal, run, spawn

COMMANDS = [
    "showdown",
    "equity",
    "frequencies",
    "batch",
    "settle",
    "games",
    "play",
    "replay",
    "simulate",
    "bench",
    "info",
]

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and a shell")


def test_version():
    assert run("--version") == f"rank-hands {rh.__version__}\n"


@pytest.mark.parametrize("line", ["", "--help", "-h", "help"])
def test_help_lists_every_command(line):
    assert set(COMMANDS) <= set(re.findall(r"\w+", run(line)))


@pytest.mark.parametrize("command", ["rank", *COMMANDS])
def test_each_command_has_help(command):
    text = run(f"{command} --help")
    assert f"rank-hands {command}" in text
    assert "json" in text or command == "play"


@pytest.mark.parametrize("command", ["", "rank", *COMMANDS])
def test_help_shows_no_python_types(command):
    assert not re.findall(r"<(?:bool|int|float|str|list|path)|[{}]", run(f"{command} --help"), re.IGNORECASE)


def test_a_command_may_be_in_any_letter_case():
    assert run("Games Razz") == run("games razz")


@pytest.mark.parametrize(("slip", "meant"), [("equty", "equity"), ("shodown", "showdown"), ("inof", "info")])
def test_a_misspelt_command_gets_a_suggestion(slip, meant):
    assert f"did you mean '{meant}'" in refusal(f"{slip} As Ks")


@pytest.mark.parametrize("line", ["--nonsense", "info extra", "xyzzy"])
def test_a_usage_error_is_one_line(line):
    assert line.split()[-1] in refusal(line)


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (KeyboardInterrupt(), 130, ""),
        (FileNotFoundError(2, "No such file", "a\nb"), 2, "rank-hands: a b: No such file"),
    ],
)
def test_an_interrupt_or_a_system_error_leaves_no_traceback(monkeypatch, error, status, message):
    def fail():
        raise error

    monkeypatch.setattr(info, "cpu_name", fail)
    found, out, err = call("info")
    assert (found, out, err.strip()) == (status, "", message)


def test_the_installed_command_ranks_a_hand_and_imports_little():
    done = spawn("As Ks Qs Js Ts", PYTHONPROFILEIMPORTTIME="1")
    assert (done.returncode, done.stdout) == (0, "royal flush: As Ks Qs Js Ts\n")
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "rankhands._core" in imported
    assert not {"numpy", "rich", "typer", "pyarrow", "rankhands._rules"} & imported


def test_python_dash_m():
    done = subprocess.run([sys.executable, "-m", "rankhands", "As", "Ah"], capture_output=True, text=True, check=True)
    assert done.stdout.startswith("pair of aces")


def test_bad_input_exits_2_whatever_the_encoding():
    done = spawn("A♠ X♠", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)


@posix
@pytest.mark.parametrize("line", ["As", "As --json", "--help", "play cowboy --bots 2 --no-log"])
def test_a_closed_pipe_exits_141_in_silence(line):
    reader, writer = os.pipe()
    os.close(reader)
    unbuffered = os.environ | {"PYTHONUNBUFFERED": "1"}
    done = subprocess.run(
        [COMMAND, *line.split()], stdin=subprocess.DEVNULL, stdout=writer, stderr=subprocess.PIPE, env=unbuffered
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@posix
@pytest.mark.parametrize(
    ("line", "status", "out", "err"),
    [
        ("As >&-", 2, "", "rank-hands: standard output is closed\n"),
        ("batch hands.txt -o out.csv >&-", 0, "", ""),
        ("Xx 2>&-", 2, "", ""),
        ("As --wild 3s --json 2>&- >out.json", 0, "", ""),
        ("As <&-", 0, "ace high: As\n", ""),
    ],
)
def test_a_closed_stream_matters_only_if_it_is_needed(tmp_path, line, status, out, err):
    (tmp_path / "hands.txt").write_text("As Ks\n")
    done = subprocess.run(f"'{COMMAND}' {line}", shell=True, cwd=tmp_path, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (status, out, err)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a full device")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([COMMAND, "As"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


@pytest.mark.parametrize("shell", ["bash", "zsh"])
def test_completion_offers_the_commands(shell):
    words = {"COMP_WORDS": "rank-hands equ", "COMP_CWORD": "1", "_TYPER_COMPLETE_ARGS": "rank-hands equ"}
    assert "equity" in spawn("", _RANK_HANDS_COMPLETE=f"complete_{shell}", **words).stdout


@pytest.mark.parametrize(
    ("words", "offered"),
    [("equity --game holdem+re", "holdem+red-wild"), ("rank --ranking b", "badugi"), ("games ch", "chicago")],
)
def test_completion_offers_names(words, offered):
    asked = {"COMP_WORDS": f"rank-hands {words}", "COMP_CWORD": str(len(words.split()))}
    assert offered in spawn("", _RANK_HANDS_COMPLETE="complete_bash", **asked).stdout.split()
