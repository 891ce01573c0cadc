from collections.abc import Callable
from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray

def numbers_to_ids(numbers: NDArray[Any], is_signed: bool, out: NDArray[np.uint8]) -> None: ...
def objects_to_ids(
    hands: tuple[object, ...],
    order: int,
    read_other: Callable[[Any], tuple[bytes, int] | None],
    ids: NDArray[np.uint8],
    down: NDArray[np.uint64],
    boards: int = 1,
    run: int = 0,
    most: int = 0,
) -> int: ...
def ids_to_piles(
    ids: NDArray[np.uint8],
    down: NDArray[np.uint64] | None,
    order: int,
    masks: NDArray[np.uint64],
    unknown: NDArray[np.uint8] | None,
    kernel: int = 0,
) -> None: ...
def ids_to_places(
    ids: NDArray[np.uint8],
    down: NDArray[np.uint64] | None,
    order: int,
    piles: bytes,
    up_cards_only: bool,
    masks: NDArray[np.uint64],
    unknown: NDArray[np.uint8] | None,
) -> None: ...
def write_ids(ids: NDArray[np.uint8], out: NDArray[np.uint8]) -> int: ...
def write_text(ids: NDArray[np.uint8], down: NDArray[np.uint64] | None, out: NDArray[np.uint32]) -> int: ...
def masks_to_ids(masks: NDArray[np.uint64], out: NDArray[np.uint8]) -> int: ...
def check_piles(kernel: int, piles: object, deck: int, bad: NDArray[np.uint8]) -> int: ...
def group_by_counts(kernel: int, piles: object, groups: NDArray[np.int32], first_rows: NDArray[np.int32]) -> int: ...

@final
class TileJudge:
    def __new__(cls, kernel: int, encoded: object, seats: int, all_up: bool) -> Self: ...
    def decide(
        self,
        piles: object,
        scores: NDArray[np.uint32],
        shares: NDArray[np.float64] | None,
        winners: NDArray[np.uint64] | None,
    ) -> None: ...
    def score(self, piles: object, out: NDArray[np.uint32]) -> None: ...
    def score_alone(self, hand: int, board: int) -> int | None: ...
    def drop_spare_cards(self, piles: object, pile: int, least: int, sooner: int) -> None: ...
