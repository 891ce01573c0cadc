"""The part of `parallel.py` that needs `concurrent.futures`, which work on one thread does not wait to import."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from rankhands._base.errors import PokerError

Job = TypeVar("Job")
Result = TypeVar("Result")


def submitted(
    function: Callable[[Job], Result], jobs: Iterable[Job], executor: Executor, ahead: int
) -> Generator[Result, None, None]:
    under_way: deque[Future[Result]] = deque()
    try:
        for future in _futures(function, jobs, executor):
            under_way.append(future)
            if len(under_way) >= ahead:
                yield under_way.popleft().result()
        while under_way:
            yield under_way.popleft().result()
    finally:
        for future in under_way:
            future.cancel()


def _futures(function: Callable[[Job], Result], jobs: Iterable[Job], executor: Executor) -> Iterator[Future[Result]]:
    """Bad input that is met in making a job waits its turn, since an earlier job may hold an earlier fault."""
    try:
        for job in jobs:
            yield executor.submit(function, job)
    except PokerError as error:
        failed: Future[Result] = Future()
        failed.set_exception(error)
        yield failed


class Threads(Executor):
    """A pool of threads. `ThreadPoolExecutor` refuses work once the main thread has ended, though others may go on."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._threads: list[threading.Thread] = []
        self._waiting: SimpleQueue[tuple[Future[Any], Callable[[], object]] | None] = SimpleQueue()

    def submit(self, function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Future[Any]:
        future: Future[Any] = Future()
        if len(self._threads) < self._count:
            thread = threading.Thread(target=self._serve, daemon=True)
            thread.start()
            self._threads.append(thread)
        self._waiting.put((future, partial(function, *args, **keywords)))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._waiting.put(None)
        for thread in self._threads:
            thread.join()

    def _serve(self) -> None:
        while job := self._waiting.get():
            future, call = job
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(call())
                except BaseException as error:
                    future.set_exception(error)
        self._waiting.put(None)  # For the next thread.
