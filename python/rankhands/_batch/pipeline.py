"""Working on a stream with several threads, in order and in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from rankhands._base.errors import PokerError

Item = TypeVar("Item")
Done = TypeVar("Done")


def in_order(
    items: Iterator[Item],
    work: Callable[[Item], Done],
    finish: Callable[[Done], None],
    workers: int,
    *,
    finish_apart: bool,
) -> None:
    """`finish(work(item))` for each item in turn, with `work` done a little ahead. The earliest error is raised.

    Items are read on this thread, where Ctrl-C can interrupt a pipe that has stalled. So is `finish` called, unless
    `finish_apart` says that it cannot stall, and may run even after an earlier item has failed.
    """
    if workers == 1:
        for item in items:
            finish(work(item))
        return

    def finish_when_done(working: Future[Done]) -> None:
        finish(working.result())

    pool, finisher = ThreadPoolExecutor(workers), ThreadPoolExecutor(1)
    waits: deque[Callable[[], None]] = deque()
    try:
        while True:
            try:
                step = partial(finish_when_done, pool.submit(work, next(items)))
            except StopIteration:
                break
            except PokerError:
                while waits:
                    waits.popleft()()
                raise
            waits.append(finisher.submit(step).result if finish_apart else step)
            if len(waits) > workers + 1:
                waits.popleft()()
        while waits:
            waits.popleft()()
    finally:
        pool.shutdown(cancel_futures=True)
        finisher.shutdown(cancel_futures=True)
