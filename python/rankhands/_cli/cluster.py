"""`--scheduler ADDRESS`: spreading a command's work over a Dask cluster.

A worker dies of a job that it cannot unpickle, and a client waits for ever on a cluster with no workers. So the
cluster is checked before any work is sent, and watched until the work is done.
"""

import logging
import pkgutil
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import closing, contextmanager
from typing import Annotated, Any, Final, TypeVar

import rankhands
from rankhands._base.errors import PokerError, shown
from rankhands._cli.common import note
from rankhands._cli.parameters import Flag

_SCHEMES: Final = ("tcp", "tls", "ucx", "ws", "wss")
_SECONDS_TO_CONNECT = 10.0
_SECONDS_OF_PATIENCE = 60.0
"""How long the cluster may go without workers, or without answering."""
_SECONDS_BETWEEN_LOOKS = 1.0

_ASK_VERSION: Final = (pkgutil.resolve_name, "rankhands:__version__")
"""A call of the standard library, which a machine without rank-hands can unpickle."""

_Result = TypeVar("_Result")

SchedulerOption = Annotated[
    str | None, Flag("--scheduler", help="Run on the Dask cluster at this address.", metavar="ADDRESS")
]


@contextmanager
def executor_at(address: str | None) -> Iterator[Executor | None]:
    """An executor on the cluster at `address`; None, for threads on this machine, if there is no address."""
    if address is None:
        yield None
        return
    with _without_logs(), closing(_connect(address)) as client:
        cluster = _Cluster(client, f"the Dask cluster at {shown(address)}")
        try:
            cluster.start()
            yield cluster
        except Exception as error:
            raise cluster.cause_of(error) from None
        finally:
            cluster.shutdown()


@contextmanager
def _without_logs() -> Iterator[None]:
    """Dask logs a traceback for each connection that it loses."""
    logging.disable(logging.CRITICAL)
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)


def _connect(address: str) -> Any:
    scheme, given, _ = address.partition("://")
    if not address.strip() or (given and scheme not in _SCHEMES):  # Dask would wait a long time before it said so.
        raise PokerError(f"{shown(address)} is not a Dask scheduler's address, which looks like tcp://HOST:8786")
    try:
        from distributed import Client
        from distributed.versions import VersionMismatchWarning
    except ImportError:
        raise PokerError("--scheduler needs Dask: install rank-hands with its `dask` extra") from None
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", VersionMismatchWarning)
            client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PokerError(f"no Dask scheduler at {shown(address)}: {error}") from None
    if any(warning.category is VersionMismatchWarning for warning in caught):
        note("the cluster's versions of Python, Dask or their libraries differ from those here")
    return client


class _Cluster(Executor):
    """Dask's executor, but its jobs are cancelled when the cluster can no longer finish them."""

    def __init__(self, client: Any, name: str) -> None:
        self._client, self._name = client, name
        self._executor = client.get_executor(pure=False)
        self._checked: set[str] = set()
        self._last_saw_workers = time.monotonic()
        self._under_way: set[Future[Any]] = set()
        self._fault: Exception | None = None
        self._finished = threading.Event()

    def start(self) -> None:
        """Checks the scheduler and the workers, waiting for one if need be, and goes on watching."""
        try:
            version = self._client.run_on_scheduler(*_ASK_VERSION)
        except (ImportError, AttributeError) as error:
            version = error
        self._check_version("the scheduler", version)
        while not self._check_workers():
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(self, function: Callable[..., _Result], /, *args: Any, **keywords: Any) -> Future[_Result]:
        future: Future[_Result] = self._executor.submit(function, *args, **keywords)
        self._under_way.add(future)
        future.add_done_callback(self._under_way.discard)
        if self._fault:
            future.cancel()
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._finished.set()

    def cause_of(self, error: Exception) -> Exception:
        """What to tell the user, who needs no traceback for the cluster's troubles."""
        from distributed import KilledWorker

        error = self._fault or error
        if isinstance(error, PokerError):
            return error
        if isinstance(error, KilledWorker):
            return PokerError(f"workers of {self._name} keep dying: see their logs")
        if isinstance(error, CancelledError | OSError) or self._client.status != "running":
            return PokerError(f"{self._name} closed, or stopped answering, before the work was done")
        return error

    def _watch(self) -> None:
        try:
            while not self._finished.wait(_SECONDS_BETWEEN_LOOKS):
                self._check_workers()
        except Exception as error:
            self._fault = error
            for future in self._under_way.copy():
                future.cancel()

    def _check_workers(self) -> bool:
        """Checks those that have joined since the last look, and says whether there are any at all."""
        workers = set(self._client.nthreads(callback_timeout=_SECONDS_OF_PATIENCE))
        if newcomers := sorted(workers - self._checked):
            versions = self._client.run(*_ASK_VERSION, workers=newcomers, on_error="return")
            for worker, version in versions.items():
                if not isinstance(version, OSError):  # It has left again.
                    self._check_version(f"the worker {worker}", version)
                    self._checked.add(worker)
        if workers:
            self._last_saw_workers = time.monotonic()
        elif time.monotonic() - self._last_saw_workers > _SECONDS_OF_PATIENCE:
            raise PokerError(f"{self._name} has no workers{' left' if self._checked else ''}")
        return bool(workers)

    def _check_version(self, machine: str, version: object) -> None:
        if version != rankhands.__version__:
            has = f"has rank-hands {shown(version)}" if isinstance(version, str) else "cannot import rank-hands"
            raise PokerError(f"in {self._name}, {machine} {has}: install version {rankhands.__version__} there")
