"""The `rank-hands` command line: finds the command, and turns bad input into one line and exit status 2."""

import errno
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from importlib import import_module
from typing import NoReturn

from rankhands._base.errors import PokerError, UnknownNameError, nearest, shown
from rankhands._cli.common import note
from rankhands._cli.flags import CommandLine
from rankhands._cli.hands import count_cards
from rankhands._cli.parameters import parameters_of
from rankhands._cli.startup import importing, whole_process
from rankhands._cli.streams import flush_or_drop, stand_in_for_closed
from rankhands._cli.wilds import note_spades

COMMANDS = (
    *("rank", "showdown", "games", "equity", "hits", "frequencies", "batch", "settle"),
    *("play", "serve", "ledger", "replay", "simulate", "bench", "info"),
)
"""Each is the function `command` in the module of its name."""

_BAD_INPUT, _INTERRUPTED, _CLOSED_PIPE = 2, 130, 141
_OWN_OPTIONS = ("--help", "-h", "--version", "--install-completion", "--show-completion")


def command_named(name: str) -> Callable[..., object]:
    """The function of one of `COMMANDS`, which is imported only now."""
    with importing():
        command: Callable[..., object] = import_module(f"rankhands._cli.{name}").command
    return command


def _with_command(args: list[str]) -> list[str]:
    """The arguments, with `rank` put first where they name no command."""
    if not args:
        return ["--help"]
    if args[0] in _OWN_OPTIONS:
        return args
    if args[0].lower() in COMMANDS:
        return [args[0].lower(), *args[1:]]
    if count_cards(args[0]) is None:
        if args[0].lower() == "help":
            return [*map(str.lower, args[1:2]), "--help"]
        if re.fullmatch(r"[^=]*\.\w+", args[0]) and os.access(args[0], os.R_OK):
            _refuse_file(args[0])
        if (
            not args[0].startswith("-")
            and len(args[0]) > 3
            and "=" not in args[0]
            and (match := nearest(args[0], COMMANDS))
        ):
            raise UnknownNameError(f"unknown command {shown(args[0])}: did you mean {match!r}?")
    return ["rank", *args]


def _refuse_file(name: str) -> NoReturn:
    """A file needs a command, and its first bytes may say which."""
    from pathlib import Path

    from rankhands._base.file_kinds import FileKind, kind_of

    with Path(name).open("rb") as file:
        kind = kind_of(file.read(4096))
    hint = kind.value if isinstance(kind, FileKind) else "a file: put batch, settle or replay before it"
    raise PokerError(f"{shown(name)} is {hint}")


def _run(args: list[str]) -> object:
    name, *words = _with_command(args)
    if name not in COMMANDS:
        return _by_typer(() if name == "--version" else COMMANDS, [name, *words])
    command = command_named(name)
    line = CommandLine(name, parameters_of(command), words)
    note_spades(line.words())
    values = line.values()
    return _by_typer([name], [name, *line.words()]) if values is None else command(**values)


def _by_typer(commands: Sequence[str], args: list[str]) -> object:
    from rankhands._cli.typer_app import run_app

    return run_app({name: command_named(name) for name in commands}, args)


def _status(args: list[str]) -> int:
    """Runs a command line, and says what went wrong if anything did."""
    closed = stand_in_for_closed()
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="backslashreplace")
    try:
        status = _run(args)
        sys.stdout.flush()
        return status if isinstance(status, int) else 0
    except PokerError as error:
        message = str(error)
    except BrokenPipeError:
        return _CLOSED_PIPE
    except SystemExit as leaving:
        if isinstance(leaving.__context__, BrokenPipeError):  # Typer and Rich both turn it into exit status 1.
            return _CLOSED_PIPE
        raise
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        if closed and error.errno == errno.EBADF:
            message = f"{' and '.join(closed)} {'is' if len(closed) == 1 else 'are'} closed"
    except (KeyboardInterrupt, EOFError):
        return _INTERRUPTED
    except Exception as error:
        # A usage error. Its class lives in Click or in a private part of Typer, depending on Typer's version.
        if not hasattr(error, "format_message"):
            raise
        message = error.format_message()
    note(message)
    return _BAD_INPUT


def main(args: Sequence[str] | None = None) -> NoReturn:
    """Runs the command line and exits. Without `args`, it takes the process to be its own."""
    with whole_process() if args is None else nullcontext():
        status = _status(list(sys.argv[1:] if args is None else args))
        flush_or_drop()
    sys.exit(status)
