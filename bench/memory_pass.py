"""A bare pass over memory, which reads 8 bytes and writes 4 for each hand: the least that ranking masks can cost."""

import ctypes
import platform
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

from bench.measure import Job, random_masks

SOURCE = Path(__file__).with_name("memory_pass.c")


class MemoryPass:
    """Compiles the pass for this CPU, or skips the benchmark where there is no compiler."""

    def __init__(self, folder: Path):
        compiler = shutil.which("cc") or pytest.skip("the pass over memory needs a C compiler")
        this_cpu = "-march=native" if platform.machine() == "x86_64" else "-mcpu=native"
        library = folder / "memory_pass.so"
        subprocess.run([compiler, "-O3", "-shared", "-fPIC", this_cpu, SOURCE, "-o", library], check=True)
        self._function = ctypes.CDLL(str(library)).memory_pass

    def job(self, hands: int) -> Job:
        arguments = (pointer(random_masks(hands)), ctypes.c_size_t(hands), pointer(np.zeros(hands, dtype=np.uint32)))
        return Job(lambda: self._function(*arguments), hands, "a pass over memory")


def pointer(array: np.ndarray) -> ctypes.c_void_p:
    """The address of an array, which keeps the array alive."""
    return array.ctypes.data_as(ctypes.c_void_p)
