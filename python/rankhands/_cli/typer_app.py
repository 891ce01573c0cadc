"""The commands as a Typer application: help, completion, and any line that `CommandLine.values` does not read."""

import inspect
from collections.abc import Callable, Mapping
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

import rankhands
from rankhands._cli.parameters import parameters_of


class _PlainHelp:
    """Help in the words of the shell. Some versions of Typer show Python's types, as in `--json <bool>`."""

    def get_params(self, ctx: Any) -> list[Any]:
        params: list[Any] = super().get_params(ctx)  # type: ignore[misc]
        for param in params:
            if param.param_type_name == "argument":
                param.display_type_rich = lambda ctx: None
                param.get_usage_pieces = lambda ctx, name=param.metavar: [name]
            elif param.metavar is None:
                param.metavar = "" if param.is_flag else "N"
        return params


class _Command(_PlainHelp, TyperCommand):
    """A command of `rank-hands`."""


class _Commands(_PlainHelp, TyperGroup):
    """`rank-hands` itself."""


def _show_version(asked: bool) -> None:
    if asked:
        print(f"rank-hands {rankhands.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    """Rank poker hands, with wild cards and lows; settle pots, work out odds and play home games.

    Cards alone are ranked: rank-hands 2c 2d As Ks Qs 9h 4d --wild deuces
    """


def _for_typer(command: Callable[..., object]) -> Callable[..., object]:
    """The same function, with Typer's own `Option` and `Argument` in its annotations."""

    def call(**values: object) -> object:
        return command(**values)

    annotations: dict[str, Any] = {}
    for each in parameters_of(command):
        declare = typer.Argument if each.is_argument else typer.Option
        annotations[each.name] = Annotated[each.annotation, declare(*each.declared.names, **each.declared.settings)]
    declared = [
        old.replace(annotation=annotations[name]) for name, old in inspect.signature(command).parameters.items()
    ]
    call.__doc__, call.__annotations__ = command.__doc__, annotations
    call.__signature__ = inspect.Signature(declared)  # type: ignore[attr-defined]
    return call


def build_app(commands: Mapping[str, Callable[..., object]]) -> typer.Typer:
    """The application, with just these commands."""
    app = typer.Typer(
        cls=_Commands, pretty_exceptions_enable=False, context_settings={"help_option_names": ["--help", "-h"]}
    )
    app.callback()(_root)
    for name, command in commands.items():
        app.command(name, cls=_Command)(_for_typer(command))
    return app


def run_app(commands: Mapping[str, Callable[..., object]], args: list[str]) -> object:
    """What the command returns, or an exit status."""
    try:
        return build_app(commands)(args, prog_name="rank-hands", standalone_mode=False)
    except typer.Abort:
        raise KeyboardInterrupt from None
