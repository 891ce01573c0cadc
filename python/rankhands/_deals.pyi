import numpy as np
from numpy.typing import NDArray

def deal_rows(kernel: int, deck: int, seed: int, first: int, out: NDArray[np.uint8]) -> None: ...
