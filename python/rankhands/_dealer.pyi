from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

_Counts: TypeAlias = tuple[list[dict[bytes, int]], NDArray[np.uint64]]
_Table: TypeAlias = tuple[NDArray[np.uint64], NDArray[np.uint8], NDArray[np.uint64], NDArray[np.uint32]]

def alias_table(weights: NDArray[np.float64]) -> tuple[NDArray[np.uint64], NDArray[np.uint32]]: ...
def try_ranges(kernel: int, given: tuple[_Table, ...], wanted: int, tries: int) -> tuple[int, int]: ...
def sample(kernel: int, piles: Any, given: tuple[_Table, ...], seed: int, stream: int, deals: int) -> _Counts: ...
def enumerate_deals(
    kernel: int, piles: Any, given: tuple[NDArray[np.uint64], ...], twins: int, by_ranks: bool, first: int, last: int
) -> _Counts: ...
