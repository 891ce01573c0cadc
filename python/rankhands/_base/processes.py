"""Processes for work that holds the GIL.

Those of `multiprocessing` either fork, which is unsafe beside threads, or run the user's script again, which fails
without a `__main__` guard. These are fresh interpreters that import this package alone, and end with their parent.
"""

import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import IO, Any, cast

_START = f"import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); from {__name__} import serve; serve()"


class _Worker:
    def __init__(self) -> None:
        # In a session of its own it does not hear Ctrl-C: its parent does, and stops it.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START], stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        self._jobs, self._answers = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        _send(sys.path, self._jobs)

    def call(self, job: object) -> Any:
        try:
            _send(job, self._jobs)
            result, error = pickle.load(self._answers)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise ChildProcessError("a worker process ended before its work was done") from None
        if error:
            raise error
        return result

    def kill(self) -> None:
        self._process.kill()

    def close(self) -> None:
        self._process.wait()
        self._answers.close()
        with suppress(OSError):
            self._jobs.close()


class _Pool(ThreadPoolExecutor):
    """Each thread hands its job to an idle process, and waits."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self.idle: SimpleQueue[_Worker] = SimpleQueue()

    def submit(self, function: Callable[..., Any], /, *args: Any, **keywords: Any) -> Future[Any]:
        return super().submit(self._call, (function, args, keywords))

    def _call(self, job: object) -> Any:
        worker = self.idle.get()
        try:
            return worker.call(job)
        finally:
            self.idle.put(worker)


@contextmanager
def processes(count: int) -> Iterator[Executor]:
    """An executor on this many processes. Leaving the block stops them at once."""
    pool, workers = _Pool(count), []
    try:
        for _ in range(count):
            workers.append(_Worker())
            pool.idle.put(workers[-1])
        yield pool
    finally:
        for worker in workers:
            worker.kill()
        pool.shutdown(cancel_futures=True)
        for worker in workers:
            worker.close()


def serve() -> None:
    """A worker's whole life: answer jobs until the parent has gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    with suppress(EOFError, OSError):
        while True:
            function, args, keywords = pickle.load(sys.stdin.buffer)
            answer: tuple[object, Exception | None]
            try:
                answer = function(*args, **keywords), None
            except Exception as error:
                answer = None, error
            _send(answer, sys.stdout.buffer)


def _send(value: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(value))
    pipe.flush()
