"""Which vector kernel ranks batches."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from rankhands import _core
from rankhands._base.errors import UnknownNameError, shown

_NAMES = _core.kernel_names()
_chosen = os.environ.get("RANKHANDS_KERNEL", "").strip().lower() or _NAMES[0]


def kernels() -> list[str]:
    """The kernels that this CPU can run, fastest first. The environment variable RANKHANDS_KERNEL picks one."""
    return list(_NAMES)


def current() -> int:
    """The index in `kernels()` of the kernel in use."""
    if _chosen not in _NAMES:
        raise UnknownNameError(f"RANKHANDS_KERNEL is {shown(_chosen)}, but this CPU runs only {', '.join(_NAMES)}")
    return _NAMES.index(_chosen)


@contextmanager
def using(name: str) -> Iterator[None]:
    """Switches the whole process to another kernel for a while: for tests and benchmarks."""
    global _chosen
    before, _chosen = _chosen, name
    try:
        current()
        yield
    finally:
        _chosen = before
