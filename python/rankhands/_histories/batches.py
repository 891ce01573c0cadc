"""Sharing a stream of hands among the cores, in order and in flat memory."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from itertools import chain
from typing import Final, TypeVar

from rankhands._base.parallel import in_order
from rankhands._base.processes import processes
from rankhands._histories.sections import Found, Section

_HANDS: Final = 250
_CHARACTERS: Final = 500_000
"""A batch ends at whichever it reaches first."""
_BATCHES_ALONE: Final = 6
"""Starting processes takes about as long as this many batches, so a short input never starts any."""

_Result = TypeVar("_Result")


def in_batches(
    work: Callable[[Sequence[Found]], _Result], found: Iterator[Found], cores: int
) -> Generator[_Result, None, None]:
    """`work`, which must pickle, of each batch of hands."""
    batches = _batches(found)
    for number, batch in enumerate(batches):
        if cores > 1 and number >= _BATCHES_ALONE:
            with processes(cores) as pool:

                def elsewhere(batch: Sequence[Found]) -> _Result:
                    return pool.submit(work, batch).result()

                with closing(in_order(elsewhere, chain([batch], batches), cores, None)) as results:
                    yield from results
            return
        yield work(batch)


def _batches(found: Iterator[Found]) -> Iterator[list[Found]]:
    batch: list[Found] = []
    size = 0
    for each in found:
        batch.append(each)
        size += len(each.text) if isinstance(each, Section) else 0
        if len(batch) == _HANDS or size >= _CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
