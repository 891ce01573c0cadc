"""Serves the modules that release 1's pickles name, once no file has that name."""

from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType


class OldModules:
    """A finder and loader for the end of `sys.meta_path`, where it is asked only about modules that do not exist."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not name.startswith("rankhands._") or name.startswith("rankhands._stored"):
            return None
        from rankhands._stored.release_1 import MODULES

        if not any(f"{old}.".startswith(f"{name}.") for old in MODULES):
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        from rankhands._stored.release_1 import MODULES, class_named

        for name in MODULES.get(module.__name__, ()):
            setattr(module, name, class_named(name))
