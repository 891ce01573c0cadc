"""Hints for mypyc, which mean nothing to Python. This saves depending on `mypy_extensions` for them."""

from typing import TYPE_CHECKING

__all__ = ["mypyc_attr"]

if TYPE_CHECKING:
    from mypy_extensions import mypyc_attr
else:

    def mypyc_attr(**hints):
        """`acyclic=True` says that an instance is never in a cycle of references, so the collector can ignore it."""
        return lambda cls: cls
