"""Which form a batch of hands is in. Whatever takes a batch starts here, so all take the same forms."""

from collections.abc import Iterable, Mapping, Set
from enum import Enum, auto
from typing import Any, Final, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from rankhands import _columns
from rankhands._base.errors import CardError, PokerError, in_row, shown
from rankhands._hands.columns import Chunks, arrow_chunks

NULL_HAND: Final = "the hand is missing (null): drop or fill such rows first"

_FORMS = "give an (n, k) array of ids, an (n,) uint64 array of masks, or a list or column of hands"


class Form(Enum):
    """What holds the hands."""

    MASKS = auto()
    """An `(n,)` array of uint64."""
    IDS = auto()
    """An `(n, k)` array of integers."""
    STRINGS = auto()
    """An `(n,)` array of NumPy's strings."""
    OBJECTS = auto()
    """A sequence or an array, with a hand in any form in each row."""
    ARROW_TEXTS = auto()
    """`Chunks` of `Texts`."""
    ARROW_LISTS = auto()
    """`Chunks` of `IdLists`."""


class Batch(NamedTuple):
    """Hands that have not been read yet."""

    form: Form
    hands: Any

    def objects(self, start: int, stop: int) -> tuple[object, ...]:
        """Some rows as Python objects, for the one-hand reader."""
        if isinstance(self.hands, Chunks):
            return tuple(self.hands[row] for row in range(start, stop))
        rows = self.hands[start:stop]
        if isinstance(rows, np.ndarray):
            rows = (np.char.decode(rows, "utf-8", "replace") if rows.dtype.kind == "S" else rows).tolist()
        return tuple(rows)


def batch_of(hands: object) -> Batch:
    """Refuses what is no batch of hands."""
    if type(hands) is np.ndarray:
        return Batch(_form_of(hands), hands)
    if (chunks := arrow_chunks(hands)) is not None:
        has_lists = chunks and isinstance(chunks[0], _columns.IdLists)
        return Batch(Form.ARROW_LISTS if has_lists else Form.ARROW_TEXTS, Chunks(chunks))
    has_rows = isinstance(hands, Iterable) or hasattr(hands, "__array__")
    if isinstance(hands, str | bytes | bytearray | Mapping | Set) or not has_rows:
        raise PokerError(f"{shown(hands)} is not a batch of hands: {_FORMS}")
    if isinstance(hands, list | tuple):
        return Batch(Form.OBJECTS, hands)
    if isinstance(hands, np.ndarray) and (hidden := getattr(hands, "mask", None)) is not None and hidden.any():
        row = int(np.nonzero(np.atleast_1d(hidden))[0][0])
        raise in_row(CardError("a card is masked out: pad short rows with 255"), row)
    if hasattr(hands, "__array__") or isinstance(hands, memoryview):
        return batch_of(np.asarray(hands))
    return Batch(Form.OBJECTS, list(cast("Iterable[object]", hands)))


def _form_of(array: NDArray[Any]) -> Form:
    kind = array.dtype.kind
    if array.ndim == 1 and kind in "UST":
        return Form.STRINGS
    if array.ndim in (1, 2) and (kind in "OUST" or len(array) == 0):
        return Form.OBJECTS
    if kind == "f" and array.ndim in (1, 2) and (gaps := np.isnan(array).nonzero()[0]).size:
        raise in_row(CardError("a value is missing (null or NaN): drop such rows, or pad ids with 255"), int(gaps[0]))
    if kind not in "iu":
        raise PokerError(f"an array of {array.dtype} holds no cards: {_FORMS}")
    if array.ndim == 1 and kind == "u" and array.itemsize == 8:
        return Form.MASKS
    if array.ndim != 2:
        raise PokerError(f"an array of {array.dtype} with shape {array.shape} is not a batch of hands: {_FORMS}")
    return Form.IDS


def as_bytes(numbers: NDArray[Any]) -> NDArray[np.uint8] | None:
    """Integers as bytes; None if one does not fit. A cast would turn 256 into the 2c, and -1 into padding."""
    if numbers.itemsize > 1 and numbers.dtype.isnative and numbers.flags.c_contiguous and numbers.flags.aligned:
        ids = np.empty(numbers.shape, np.uint8)
        return ids if _columns.narrow(numbers.reshape(-1).view(np.uint8), numbers.itemsize, ids.reshape(-1)) else None
    if numbers.dtype != np.uint8 and not 0 <= int(np.bitwise_or.reduce(numbers, axis=None)) < 256:
        return None
    return np.ascontiguousarray(numbers, dtype=np.uint8)
