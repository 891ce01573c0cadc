from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

_Counts: TypeAlias = tuple[NDArray[np.uint64], NDArray[np.uint64]]
_Draw: TypeAlias = tuple[NDArray[np.uint64], NDArray[np.uint8], NDArray[np.uint64], NDArray[np.uint32]]

def alias_table(weights: NDArray[np.float64]) -> tuple[NDArray[np.uint64], NDArray[np.uint32]]: ...
def try_draws(kernel: int, given: tuple[_Draw, ...], wanted: int, tries: int) -> tuple[int, int]: ...
def sample(kernel: int, layout: Any, given: tuple[_Draw, ...], seed: int, stream: int, deals: int) -> _Counts: ...
def enumerate_deals(
    kernel: int, layout: Any, given: tuple[NDArray[np.uint64], ...], twins: int, by_ranks: bool, first: int, last: int
) -> _Counts: ...
