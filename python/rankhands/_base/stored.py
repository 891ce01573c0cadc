"""What classes and modules need in order to be pickled. The work is done in `rankhands._stored`."""

from importlib import import_module
from typing import Any, Self


class Stored:
    """The base of a public class that pickles and copies as public data, whatever it holds inside.

    `rankhands._stored` knows every layer, so it is imported only when it is needed.
    """

    __slots__ = ()

    def __getstate__(self) -> Any:
        return import_module("rankhands._stored.states").state_of(self)

    def __setstate__(self, state: Any) -> None:
        import_module("rankhands._stored.states").restore(self, state)

    def __copy__(self) -> Any:
        return import_module("rankhands._stored.states").copy_of(self)


class OldTuple(tuple[Any, ...]):
    """Holds the place of a named tuple that has left a module in which release 1's pickles still look for it."""

    def __new__(cls, *values: Any) -> Self:
        return super().__new__(cls, values)
