"""The `rank-hands` command line: finds the command, and turns bad input into one line and exit status 2."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from typing import Annotated, NoReturn

import typer

import rankhands
from rankhands._base.errors import PokerError, UnknownNameError, nearest, printable, shown
from rankhands._cards import read_cards

COMMANDS = (
    *("rank", "showdown", "games", "equity", "frequencies", "batch", "settle"),
    *("play", "replay", "simulate", "bench", "info"),
)
"""Each is the function `command` in the module of its name."""

_CARD_OPTIONS = ("--board", "--dead", "--holding")
_OWN_OPTIONS = ("--help", "-h", "--version", "--install-completion", "--show-completion")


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


def _command(name: str) -> Callable[..., object]:
    command: Callable[..., object] = import_module(f"rankhands._cli.{name}").command
    return command


def build_app(commands: Iterable[str] = COMMANDS) -> typer.Typer:
    """The application, with only these commands imported."""
    app = typer.Typer(pretty_exceptions_enable=False, context_settings={"help_option_names": ["--help", "-h"]})
    app.callback()(_root)
    for name in commands:
        app.command(name)(_command(name))
    return app


def _with_command(args: list[str]) -> list[str]:
    """The arguments, with `rank` put first where they name no command."""
    if not args:
        return ["--help"]
    if args[0] in COMMANDS or args[0] in _OWN_OPTIONS:
        return args
    if _count_cards(args[0]) is None:
        if args[0] == "help":
            return [*args[1:2], "--help"]
        if not args[0].startswith("-") and len(args[0]) > 3 and (match := nearest(args[0], COMMANDS)):
            raise UnknownNameError(f"unknown command {shown(args[0])}: did you mean {match!r}?")
    return ["rank", *args]


def _with_cards_joined(args: list[str]) -> list[str]:
    """`--board Qh 7h 2c` as one board. Typer would take the `Qh` alone, and the other two for players."""
    joined: list[str] = []
    taking = False
    for arg in args:
        if taking and _count_cards(arg) == 1:
            joined[-1] += f" {arg}"
            continue
        option, _, value = arg.partition("=") if arg.startswith("--") else (joined[-1] if joined else "", "", arg)
        taking = option in _CARD_OPTIONS and _count_cards(value) == 1
        joined.append(arg)
    return joined


def _count_cards(text: str) -> int | None:
    """None if the text is not cards."""
    try:
        return len(read_cards(text, unknown=True).ids)
    except PokerError:
        return None


def _fail(message: str) -> NoReturn:
    print(f"rank-hands: {printable(' '.join(message.splitlines()))}", file=sys.stderr)
    sys.exit(2)


def _run(args: list[str]) -> object:
    args = _with_cards_joined(_with_command(args))
    if args[0] == "rank" and not any(arg.startswith("-") for arg in args):
        # There are no options to parse, and setting Typer up would take longer than all the rest.
        status = _command("rank")(args[1:])
    else:
        app = build_app(args[:1] if args[0] in COMMANDS else () if args[0] == "--version" else COMMANDS)
        status = app(args, prog_name="rank-hands", standalone_mode=False)
    sys.stdout.flush()
    return status


def main(args: Sequence[str] | None = None) -> NoReturn:
    """Runs the command line and exits."""
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="backslashreplace")
    try:
        status = _run(list(sys.argv[1:] if args is None else args))
    except PokerError as error:
        _fail(str(error))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes again as it exits.
        sys.exit(141)
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except (KeyboardInterrupt, typer.Abort):
        sys.exit(130)
    except Exception as error:
        # A usage error. Its class lives in Click or in a private part of Typer, depending on Typer's version.
        if not hasattr(error, "format_message"):
            raise
        _fail(error.format_message())
    sys.exit(status if isinstance(status, int) else 0)
