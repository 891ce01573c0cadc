"""Public classes live at `rankhands`, whichever file holds them."""


class _Home(str):
    """A `__module__` that reads `rankhands`, but as a key of `sys.modules` finds the module that holds the class.

    Pickles and tracebacks use the text of `__module__`. `inspect.getsource` and `typing.get_type_hints` look it up in
    `sys.modules`, and with plain text would search `rankhands/__init__.py` in vain.

        str(Game.__module__)             'rankhands'
        sys.modules[Game.__module__]     <module 'rankhands._rules.game'>
    """

    holder: str

    def __hash__(self) -> int:
        return hash(self.holder)

    def __eq__(self, other: object) -> bool:
        return other in ("rankhands", self.holder)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, ("rankhands",)


def bring_home(value: object) -> None:
    """If `value` is one of the package's classes, make it `rankhands.<its name>`."""
    if not isinstance(value, type) or not value.__module__.startswith("rankhands."):
        return
    home = _Home("rankhands")
    home.holder = value.__module__
    first_line = vars(value).get("__firstlineno__")
    value.__module__ = home
    if first_line:  # From Python 3.13 `inspect` needs it, and setting `__module__` drops it.
        value.__firstlineno__ = first_line  # type: ignore[attr-defined, unused-ignore]
