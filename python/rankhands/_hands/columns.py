"""Other libraries' columns of text, borrowed without importing those libraries or making an object for each row."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from rankhands import _columns
from rankhands._columns import Texts


def arrow_chunks(column: Any) -> list[Texts] | None:
    """The chunks of a column that offers text through the Arrow C interface; None for anything else."""
    dtype = getattr(column, "dtype", None)
    if isinstance(dtype, np.dtype) or getattr(dtype, "storage", None) == "python" or getattr(column, "ndim", 1) != 1:
        return None  # pandas would first have to copy these into Arrow.
    try:
        if hasattr(column, "__arrow_c_array__"):
            capsules = column.__arrow_c_array__()
        elif hasattr(column, "__arrow_c_stream__"):
            capsules = (column.__arrow_c_stream__(),)
        else:
            return None
    except (ImportError, NotImplementedError, TypeError, ValueError):  # No pyarrow, or values of mixed types.
        return None
    if len(capsules) == 1:
        return _columns.from_stream(*capsules)
    texts = _columns.from_array(*capsules)
    return None if texts is None else [texts]


def numpy_texts(strings: NDArray[Any]) -> Texts:
    """A one-dimensional array of fixed-width strings, `S` or `U`."""
    strings = np.require(strings, strings.dtype.newbyteorder("="), ("C", "A"))
    if not strings.nbytes:
        return _columns.from_list([b""] * len(strings))
    data = strings.view(np.uint8)
    if strings.dtype.kind == "S":
        return _columns.from_fixed(data.reshape(len(strings), -1))
    narrow = np.empty(len(data) // 4, np.uint8)
    if _columns.narrow(data, 4, narrow) and narrow.max() < 0x80:
        return _columns.from_fixed(narrow.reshape(len(strings), -1))
    return _columns.from_wide(strings.view(np.uint32).reshape(len(strings), -1))
