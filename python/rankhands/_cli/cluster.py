"""`--scheduler ADDRESS`: spreading a command's work over a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from typing import Annotated

import typer

from rankhands._base.errors import PokerError, shown

_SCHEMES = ("tcp", "tls", "ucx", "ws", "wss")

SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", help="Run on the Dask cluster at this address.", metavar="ADDRESS")
]


@contextmanager
def executor_at(address: str | None) -> Iterator[Executor | None]:
    """An executor on the cluster at `address`; None, for threads on this machine, if there is no address."""
    if address is None:
        yield None
        return
    scheme, given, _ = address.partition("://")
    if given and scheme not in _SCHEMES:  # Dask would wait a long time before it said so.
        raise PokerError(f"{shown(address)} is not a Dask scheduler's address, which looks like tcp://HOST:8786")
    try:
        from distributed import Client
    except ImportError:
        raise PokerError("--scheduler needs Dask: install rank-hands with its `dask` extra") from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise PokerError(f"no Dask scheduler at {shown(address)}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError:
            raise PokerError(f"the Dask scheduler at {shown(address)} has no workers") from None
        yield client.get_executor(pure=False)
