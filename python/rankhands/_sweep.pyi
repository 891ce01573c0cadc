from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

_Runouts: TypeAlias = tuple[NDArray[np.uint64], NDArray[np.uint8]]
_Sums: TypeAlias = NDArray[np.float64]

def list_runouts(deck: int, size: int, twins: int) -> _Runouts: ...
def sums_by_hand(
    kernel: int, matchup: Any, shares: _Sums, rows: NDArray[np.int32], bins: int, runouts: _Runouts
) -> tuple[_Sums, _Sums, NDArray[np.uint32]]: ...
def sums_in_all(kernel: int, matchup: Any, runouts: _Runouts) -> tuple[_Sums, _Sums]: ...
