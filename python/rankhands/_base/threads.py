"""Spreading work that releases the GIL over the cores. Threads last for one call, so forking is always safe."""

import os
import threading
from collections.abc import Callable

from rankhands._base.errors import PokerError, shown, whole_number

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
