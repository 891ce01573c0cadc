"""Sharing a stream of hands among the cores, in order and in flat memory."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from itertools import chain, islice
from typing import Final, TypeVar

from rankhands._base.parallel import in_order
from rankhands._base.processes import processes
from rankhands._histories.sections import Found, Section

_HANDS: Final = 250
_CHARACTERS: Final = 500_000
"""A batch ends at whichever it reaches first."""
_FEW_HANDS: Final = 20
_HANDS_ALONE: Final = 1500
"""Starting processes takes about as long as this many hands, so a shorter input never starts any."""

_Result = TypeVar("_Result")


def in_batches(
    work: Callable[[Sequence[Found]], _Result], found: Iterator[Found], cores: int, *, lazily: bool = False
) -> Generator[_Result, None, None]:
    """`work`, which must pickle, of each batch of hands. `lazily`, the first comes alone, and then a few at a time."""
    here = found if cores == 1 else islice(found, _HANDS_ALONE)
    if lazily:
        yield from map(work, _batches(islice(here, 1), 1))
    yield from map(work, _batches(here, _FEW_HANDS if lazily else _HANDS))
    batches = _batches(found, _HANDS)
    first = next(batches, None)
    if first is None:
        return
    with processes(cores) as pool:

        def elsewhere(batch: Sequence[Found]) -> _Result:
            return pool.submit(work, batch).result()

        with closing(in_order(elsewhere, chain([first], batches), cores, None)) as results:
            yield from results


def _batches(found: Iterator[Found], most: int) -> Iterator[list[Found]]:
    batch: list[Found] = []
    size = 0
    for each in found:
        batch.append(each)
        size += len(each.text) if isinstance(each, Section) else 0
        if len(batch) == most or size >= _CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
