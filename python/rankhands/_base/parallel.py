"""The one scheduler, `in_order`, which runs jobs on threads or on any executor; and the options that say how."""

import os
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing, nullcontext
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar

from rankhands._base.errors import PokerError, shown, whole_number

if TYPE_CHECKING:
    from concurrent.futures import Executor

Progress: TypeAlias = Callable[[int, int], object]
"""Called with the work done and the work in all."""

Job = TypeVar("Job")
Result = TypeVar("Result")

MOST_SAMPLES = 10**15

_AHEAD_OF_AN_EXECUTOR = 256
_MOST_THREADS = 256


def thread_count(threads: object) -> int:
    """The `threads` argument as a number: None is every core that this process may use."""
    if threads is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    count = whole_number(threads)
    if count is None or count < 1:
        raise PokerError(f"threads must be a whole number from 1 up, or None for every core, not {shown(threads)}")
    return min(count, _MOST_THREADS)


def check_run_options(
    exact: object = None,
    samples: object = None,
    seed: object = None,
    threads: object = None,
    executor: object = None,
    progress: object = None,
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
    if executor is not None and not _is_executor(executor):
        hint = ": use client.get_executor()" if hasattr(executor, "get_executor") else ""
        raise PokerError(f"executor must be a concurrent.futures.Executor, not {shown(type(executor).__name__)}{hint}")
    if progress is not None and not callable(progress):
        raise PokerError(f"progress must be a function of (done, total), not {shown(progress)}")


def _is_executor(value: object) -> bool:
    from concurrent.futures import Executor

    return isinstance(value, Executor)


class Runner(NamedTuple):
    """Where units of work run, and who is told how they are going."""

    threads: int | None = 1
    executor: "Executor | None" = None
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
    executor: "Executor | None",
    progress: Progress | None,
) -> Generator[Result, None, None]:
    """`function` of each job, in order. For `progress`, each job counts as one."""
    runner = Runner(threads, executor, progress)
    with closing(runner.results(function, jobs, len(jobs))) as results:
        for done, result in enumerate(results, 1):
            runner.report(done, len(jobs))
            yield result


def in_order(
    function: Callable[[Job], Result],
    jobs: Iterable[Job],
    threads: int,
    executor: "Executor | None" = None,
    ahead: int | None = None,
) -> Generator[Result, None, None]:
    """`function` of each job, in order, on an executor or else on threads that last for this one call.

    Only `ahead` jobs are under way at once, so there may be any number of them. The error of the earliest job is the
    one that is raised. Closing the generator, as Ctrl-C does, drops the jobs that have not begun. Jobs are taken on
    the calling thread, where Ctrl-C can interrupt a pipe that has stalled.
    """
    if executor is None and threads <= 1:
        yield from map(function, jobs)
        return
    from rankhands._base.threads import Threads, submitted

    if executor is not None:
        yield from submitted(function, jobs, executor, ahead or _AHEAD_OF_AN_EXECUTOR)
    else:
        with Threads(threads) as pool:
            yield from submitted(function, jobs, pool, ahead or 4 * threads)


def run_units(work: Callable[[int], None], units: int, threads: int) -> None:
    """Calls `work(0)` to `work(units - 1)`, for work that writes its own results."""
    for _ in in_order(work, range(units), min(threads, units)):
        pass


def run_stream(
    jobs: Iterable[Job],
    work: Callable[[Job], Result],
    finish: Callable[[Result], None],
    threads: int,
    *,
    finish_apart: bool,
) -> None:
    """`finish(work(job))` for each job in turn, with only a few results in memory at once.

    With `finish_apart`, `finish` has a thread of its own: it must not stall, and may still run after it has failed.
    """
    finisher = None
    if finish_apart and threads > 1:
        from rankhands._base.threads import Threads

        finisher = Threads(1)
    with finisher or nullcontext(), closing(in_order(work, jobs, threads, ahead=threads + 1)) as results:
        for _ in in_order(finish, results, 1, finisher, ahead=2):
            pass
