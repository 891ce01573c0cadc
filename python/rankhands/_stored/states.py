"""What is pickled of a `Stored` object: `{"format": 2, "data": ..., "added": ...}`.

`data` is public data alone. The module in `forms/` that is named after the class writes and reads it, with:

    data_of(value)          the data
    fill(blank, data)       gives an empty instance its insides
    from_release_1(old)     the data, from the attributes that release 1 pickled
    RELEASE_1               the names of those attributes

`added` has the attributes that a user has set on the object, or in a subclass.
"""

from copy import deepcopy
from importlib import import_module
from types import ModuleType
from typing import Any, Final

from rankhands._base.errors import PokerError
from rankhands._base.stored import Stored

FORMAT: Final = 2


def state_of(value: Stored) -> dict[str, Any]:
    """What `pickle` and `copy` keep of a value."""
    ours = _our_class(value)
    data = _form(ours).data_of(value)
    return {"format": FORMAT, "data": data, "added": _added(value, ours, data)}


def restore(blank: Stored, state: Any) -> None:
    """Fill an empty instance from the state that this release or an earlier one wrote."""
    ours, state = _our_class(blank), _attributes(state)
    form = _form(ours)
    if not {"format", "data", "added"} <= state.keys():
        added = {name: value for name, value in state.items() if name not in form.RELEASE_1}
        state = {"format": FORMAT, "data": form.from_release_1(state), "added": added}
    if state["format"] > FORMAT:
        raise PokerError(f"this {ours.__name__} was pickled by a later release of rank-hands: upgrade to open it")
    form.fill(blank, state["data"])
    for name, value in state["added"].items():
        object.__setattr__(blank, name, value)


def copy_of(value: Stored) -> Stored:
    """A shallow copy shares only what a user added. A deal that shared its table would pay its pot out there."""
    twin, state = object.__new__(type(value)), state_of(value)
    restore(twin, state | {"data": deepcopy(state["data"], {id(value): twin})})
    return twin


def _our_class(value: Stored) -> type[Stored]:
    """`Bot`, for a user's subclass of it too."""
    return next(each for each in type(value).__mro__ if Stored in each.__bases__)


def _form(ours: type[Stored]) -> ModuleType:
    return import_module(f"rankhands._stored.forms.{ours.__name__.lower()}")


def _attributes(state: Any) -> dict[str, Any]:
    """Python's own state for an object is its `__dict__`, or a pair of that and its slots, or None."""
    parts = state if isinstance(state, tuple) else (state,)
    return {name: value for part in parts if part for name, value in part.items()}


def _added(value: Stored, ours: type[Stored], data: dict[str, Any]) -> dict[str, Any]:
    attributes = _attributes(object.__getstate__(value))
    known = {*dir(ours), *getattr(ours, "__dataclass_fields__", ())}
    if type(value) is ours:
        known.update(name for name in attributes if name.startswith("_"))
    else:  # A subclass has private names of its own. Ours are those that `fill` sets.
        twin = object.__new__(ours)
        _form(ours).fill(twin, data)
        known.update(_attributes(object.__getstate__(twin)))
    return {name: each for name, each in attributes.items() if name not in known}
