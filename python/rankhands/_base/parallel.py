"""Running fixed units of work on threads or on any executor, and the options that say how."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeAlias, TypeVar

from rankhands._base.errors import PokerError, shown, whole_number

Progress: TypeAlias = Callable[[int, int], object]
"""Called with the work done and the work in all."""

Job = TypeVar("Job")
Result = TypeVar("Result")

MOST_SAMPLES = 10**15

_AHEAD_OF_AN_EXECUTOR = 256


def check_run_options(
    exact: object, samples: object, seed: object, threads: object, executor: object, progress: object
) -> None:
    """Refuses a run option of the wrong kind or size."""
    if not (exact is None or isinstance(exact, bool) or type(exact).__name__ in ("bool", "bool_")):
        raise PokerError(f"exact must be True, False or None, not {shown(exact)}")
    if isinstance(samples, float) and samples.is_integer():  # 1e6
        samples = int(samples)
    if samples is not None and not 1 <= (whole_number(samples) or 0) <= MOST_SAMPLES:
        raise PokerError(f"samples must be a whole number from 1 to 10**15, not {shown(samples)}")
    if seed is not None and whole_number(seed) is None:
        raise PokerError(f"seed must be a whole number, not {shown(seed)}")
    thread_count(threads)
    if executor is not None and not isinstance(executor, Executor):
        hint = ": use client.get_executor()" if hasattr(executor, "get_executor") else ""
        raise PokerError(f"executor must be a concurrent.futures.Executor, not {shown(type(executor).__name__)}{hint}")
    if progress is not None and not callable(progress):
        raise PokerError(f"progress must be a function of (done, total), not {shown(progress)}")


class Runner(NamedTuple):
    """Where units of work run, and who is told how they are going."""

    threads: int | None = 1
    executor: Executor | None = None
    progress: Progress | None = None

    def units_for(self, nanoseconds: float) -> int:
        """Into how many units to cut work of about this length: enough to share it out evenly and to stop promptly,
        and few enough that handing them over costs little. That costs far more on an executor."""
        shortest, longest = (5e6, 5e8) if self.executor else (2e6, 3e7)
        return max(1, min(int(nanoseconds / shortest), 64), int(nanoseconds / longest))

    def results(
        self, function: Callable[[Job], Result], jobs: Iterable[Job], units: int
    ) -> Generator[Result, None, None]:
        """`function` of each job, in order. There are about `units` of them."""
        return in_order(function, jobs, min(thread_count(self.threads), units), self.executor)

    def report(self, done: int, total: int) -> None:
        if self.progress:
            self.progress(done, total)


def run_jobs(
    function: Callable[[Job], Result],
    jobs: Sequence[Job],
    *,
    threads: int | None,
    executor: Executor | None,
    progress: Progress | None,
) -> Generator[Result, None, None]:
    """`function` of each job, in order. For `progress`, each job counts as one."""
    runner = Runner(threads, executor, progress)
    with closing(runner.results(function, jobs, len(jobs))) as results:
        for done, result in enumerate(results, 1):
            runner.report(done, len(jobs))
            yield result


def in_order(
    function: Callable[[Job], Result], jobs: Iterable[Job], threads: int, executor: Executor | None
) -> Generator[Result, None, None]:
    """`function` of each job, in order. Only a few jobs are under way at once, so there may be any number of them,
    and closing the generator, as Ctrl-C does, drops the rest."""
    if executor is not None:
        yield from _submitted(function, jobs, executor, _AHEAD_OF_AN_EXECUTOR)
    elif threads <= 1:
        yield from map(function, jobs)
    else:
        with ThreadPoolExecutor(threads) as pool:
            yield from _submitted(function, jobs, pool, 4 * threads)


def _submitted(
    function: Callable[[Job], Result], jobs: Iterable[Job], executor: Executor, ahead: int
) -> Generator[Result, None, None]:
    waiting = iter(jobs)
    under_way: deque[Future[Result]] = deque()
    try:
        while True:
            for job in islice(waiting, ahead - len(under_way)):
                under_way.append(executor.submit(function, job))
            if not under_way:
                return
            yield under_way.popleft().result()
    finally:
        for future in under_way:
            future.cancel()


_MOST_THREADS = 256


def thread_count(threads: object) -> int:
    """The `threads` argument as a number: None is every core that this process may use."""
    if threads is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    count = whole_number(threads)
    if count is None or count < 1:
        raise PokerError(f"threads must be a whole number from 1 up, or None for every core, not {shown(threads)}")
    return min(count, _MOST_THREADS)


def run_units(work: Callable[[int], None], units: int, threads: int) -> None:
    """Calls `work(0)` to `work(units - 1)` on this thread and helpers. If any fail, the lowest unit's error is raised.

    Units are begun in order, and none is begun after a failure or Ctrl-C.
    """
    waiting = iter(range(units))
    lock = threading.Lock()
    failures: dict[int, BaseException] = {}

    def take_units() -> None:
        while not failures:
            with lock:
                unit = next(waiting, None)
            if unit is None:
                return
            try:
                work(unit)
            except Exception as error:
                failures[unit] = error

    helpers: list[threading.Thread] = []
    try:
        for _ in range(min(threads, units) - 1):
            helper = threading.Thread(target=take_units, daemon=True)
            helper.start()
            helpers.append(helper)
        take_units()
    except BaseException as interruption:
        failures[-1] = interruption
    for helper in helpers:
        helper.join()
    if failures:
        raise failures[min(failures)]


Item = TypeVar("Item")
Done = TypeVar("Done")


def run_stream(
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
