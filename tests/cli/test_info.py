"""`rank-hands info`, and the choice of kernel that it reports."""

import json
import platform
from pathlib import Path

import pytest

import rankhands as rh
from tests import reference
from tests.cli.shell import run, spawn


def test_json():
    facts = json.loads(run("info --json"))
    assert (facts["version"], facts["kernels"]) == (rh.__version__, rh.kernels())
    assert facts["kernel"] in facts["kernels"]
    assert sorted(facts["rankings"]) == sorted(reference.RANKINGS)
    assert facts["threads"] >= 1


def test_text_has_the_same_facts():
    lines = dict(line.split(maxsplit=1) for line in run("info").splitlines())
    assert list(lines) == list(json.loads(run("info --json")))
    assert lines["kernels"] == ", ".join(rh.kernels())


@pytest.mark.skipif(platform.system() != "Linux", reason="reads the CPU's features from /proc")
def test_kernels_are_those_of_this_cpu_fastest_first():
    flags = set(Path("/proc/cpuinfo").read_text().split())
    wide = {"avx512f", "avx512bw", "avx512dq", "avx512vl"}
    needs = {"avx512-gfni": wide | {"avx512vbmi", "avx512_bitalg", "gfni"}, "avx512": wide}
    needs |= {"avx2": {"avx2", "bmi2"}, "neon": {"asimd"}}
    assert rh.kernels() == [*(name for name in needs if needs[name] <= flags), "portable"]


@pytest.mark.parametrize("name", ["", *rh.kernels()])
def test_the_environment_picks_a_kernel(name):
    assert json.loads(spawn("info --json", RANKHANDS_KERNEL=name).stdout)["kernel"] == (name or rh.kernels()[0])


def test_a_kernel_that_this_cpu_lacks_is_refused():
    done = spawn("info", RANKHANDS_KERNEL="avx3")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "avx3" in done.stderr and "portable" in done.stderr
