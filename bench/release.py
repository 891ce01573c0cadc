"""Jobs for the first release, which is timed if RANKHANDS_RELEASE_PYTHON names a Python that has it installed."""

import inspect
import os
import subprocess
from contextlib import contextmanager

import pytest

from bench.measure import Job

SERVER = """
import sys
from random import Random
import rankhands as rh
{source}
arguments = {arguments!r}
for _ in sys.stdin:
    {name}(*arguments)
    print(flush=True)
"""


def release_python():
    """The Python that has the first release. Without one, the benchmark is skipped."""
    return os.environ.get("RANKHANDS_RELEASE_PYTHON") or pytest.skip("RANKHANDS_RELEASE_PYTHON is not set")


@contextmanager
def on_one_core():
    """Holds this process and its children to one core, since a virtual machine's cores can differ by half."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


@contextmanager
def release_job(function, *arguments, count):
    """A job that calls `function` in that Python, which stays open so that it can take turns with ours.

    The function may name only `rh`, `Random` and its arguments, which must be literals.
    """
    script = SERVER.format(source=inspect.getsource(function), name=function.__name__, arguments=arguments)
    command = [release_python(), "-I", "-c", script]
    with on_one_core(), subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def run():
            process.stdin.write(b"\n")
            process.stdin.flush()
            assert process.stdout.readline(), "the first release has stopped"

        yield Job(run, count, "the first release")
