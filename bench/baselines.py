"""The baselines that are written in C, compiled at run time for the instruction set of a kernel.

spike.c is a study of how fast seven cards can be ranked. It lies beside the checkout, and is no part of the project.
"""

import ctypes
import platform
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import rankhands as rh
from bench.measure import IN_CACHE, Job, random_masks
from rankhands._hands.kernel import current

SPIKE = Path(__file__).resolve().parents[2] / "shared" / "spike.c"
COPY_PASS = Path(__file__).with_name("copy_pass.c")
DEUCES = 0x0001_0001_0001_0001

AVX2 = ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
INSTRUCTION_SETS = {
    "avx512": [*AVX2, "-mavx512f", "-mavx512bw", "-mavx512dq", "-mavx512vl", "-mprefer-vector-width=512"],
    "avx2": AVX2,
    "neon": [],
}


class Baselines:
    """Each method skips the benchmark, with the reason, where its baseline cannot be built."""

    def __init__(self, folder: Path):
        self._folder = folder

    def job(self, hands: int = IN_CACHE, *, wild: bool = False, kernel: str | None = None) -> Job:
        """spike.c on random seven-card masks, natural or with deuces wild; by default beside the kernel in use."""
        assert hands % 32 == 0, "spike.c takes whole vectors only"
        function = self._load(SPIKE, kernel).score_masks
        masks, out = random_masks(hands), np.zeros(hands, dtype=np.uint32)
        arguments = (pointer(masks), ctypes.c_size_t(hands), ctypes.c_uint64(DEUCES if wild else 0), pointer(out))
        name = "spike.c, deuces wild" if wild else "spike.c"
        return Job(lambda: (function(*arguments), out)[1], hands, name)

    def rate(self) -> float:
        """Natural masks a second, from spike.c in cache."""
        return self.job().rate()

    def copy_pass(self, hands: int, kernel: str | None = None) -> Job:
        function = self._load(COPY_PASS, kernel).copy_pass
        arguments = (pointer(random_masks(hands)), ctypes.c_size_t(hands), pointer(np.zeros(hands, dtype=np.uint32)))
        return Job(lambda: function(*arguments), hands, "read 8, write 4")

    def _load(self, source: Path, kernel: str | None) -> ctypes.CDLL:
        kernel = kernel or rh.kernels()[current()]
        library = self._folder / f"{source.stem}-{kernel}.so"
        if not library.exists():
            if not source.exists():
                pytest.skip(f"{source.name} is not in ../shared")
            if kernel not in INSTRUCTION_SETS:
                pytest.skip(f"spike.c has no build for the instruction set of the {kernel} kernel")
            if not shutil.which("gcc"):
                pytest.skip("the baselines need gcc")
            tuning = ["-mtune=native"] if platform.machine() == "x86_64" else []
            flags = ["-O3", "-shared", "-fPIC", *tuning, *INSTRUCTION_SETS[kernel]]
            subprocess.run(["gcc", *flags, source, "-o", library], check=True)
        return ctypes.CDLL(str(library))


def pointer(array: np.ndarray) -> ctypes.c_void_p:
    """The address of an array, which keeps the array alive."""
    return array.ctypes.data_as(ctypes.c_void_p)
