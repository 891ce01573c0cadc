"""What Python and NumPy do by habit at each end of a process, which can take longer than a small command."""

import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def importing() -> Iterator[None]:
    """Holds the garbage collector off. Modules make a great many objects, and none of them is garbage."""
    was_on, modules = gc.isenabled(), len(sys.modules)
    gc.disable()
    try:
        yield
    finally:
        if len(sys.modules) > modules:
            gc.freeze()
        if was_on:
            gc.enable()


@contextmanager
def whole_process() -> Iterator[None]:
    """For a command that has the process to itself."""
    # No command multiplies matrices, but NumPy would start a thread on every core to be ready for it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        yield
    finally:
        gc.freeze()  # Or Python takes every class and function apart as it exits.
