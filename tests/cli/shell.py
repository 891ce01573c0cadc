"""Runs a command line, in this process or as the installed command."""

import io
import os
import shlex
import subprocess
import sysconfig
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from rankhands._cli.app import main

COMMAND = Path(sysconfig.get_path("scripts")) / "rank-hands"


def spawn(line, **environment):
    """The finished process of the installed command."""
    command = [COMMAND, *shlex.split(line)]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, encoding="utf-8", timeout=120)


def call(line):
    """The exit status, standard output and standard error of `rank-hands LINE`."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err, pytest.raises(SystemExit) as end:
        main(shlex.split(line))
    return end.value.code, out.getvalue(), err.getvalue()


def run(line):
    """What a good command line prints."""
    status, out, err = call(line)
    assert (status, err) == (0, "")
    return out


def refusal(line):
    """The one line that refuses a bad command line."""
    status, out, err = call(line)
    assert (status, out) == (2, "")
    assert err.startswith("rank-hands: ") and err.endswith("\n") and err[:-1].isprintable()
    return err
