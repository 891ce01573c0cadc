"""Writing .npy."""

import shutil
import tempfile
from collections.abc import Sequence
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from rankhands._batch.results import Coded
from rankhands._batch.sheet import Chunk
from rankhands._batch.writers import Keep, Writer


class NpyWriter(Writer):
    """The scores or equities alone. They wait in a temporary file, since the header must give their number."""

    wants_other_columns = False

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self._scores = tempfile.TemporaryFile()  # noqa: SIM115
        self._rows = self._width = 0
        self._dtype = "<u4"

    def render(self, chunk: Chunk, added: Sequence[Coded], keep: Keep) -> NDArray[Any]:
        columns = [
            np.array([*(entry[0] for entry in each.entries), each.missing], each.dtype)[each.codes]
            for each in added
            if each.numbers
        ]
        scores = np.stack(columns, axis=1)
        return scores if keep is None else scores[keep]

    def write(self, rendered: NDArray[Any]) -> None:
        self._rows, self._width = self._rows + len(rendered), rendered.shape[1]
        self._dtype = rendered.dtype.str
        self._scores.write(rendered.tobytes())

    def finish(self) -> None:
        shape = (self._rows,) if self._width == 1 else (self._rows, self._width)
        npy.write_array_header_1_0(self._file, {"descr": self._dtype, "fortran_order": False, "shape": shape})
        self._scores.seek(0)
        shutil.copyfileobj(self._scores, self._file)

    def close(self) -> None:
        self._scores.close()
