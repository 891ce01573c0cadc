"""The screen and keyboard that the players share."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Final

from rich.text import Text

from rankhands._base.errors import PokerError, printable
from rankhands._cli.common import console

_LONGEST_LINE: Final = 4096
_MOST_REFUSALS: Final = 100
_SECONDS_OF_A_STUTTER: Final = 0.6
"""An Enter that comes this soon after the last one is the same finger."""
_WIPE: Final = "\x1b[2J\x1b[H"


class EndOfInputError(PokerError):
    """Nobody is left to answer."""


class Screen:
    """Standard output; or standard error, where standard output is kept for JSON."""

    def __init__(self, *, stderr: bool = False, asks: bool = True, quiet: bool = False) -> None:
        self._console = console(stderr=stderr)
        self._quiet, self._refusals = quiet, 0
        self._answered_at = -_SECONDS_OF_A_STUTTER
        self._typed = bool(sys.stdin and sys.stdin.isatty())
        self.is_live = self._typed and self._console.file.isatty()
        """Whether people sit at it, as against a pipe at either end."""
        self.symbols = "utf" in self._console.encoding
        self._edits = asks and self.is_live and not stderr
        if asks and (reconfigure := getattr(sys.stdin, "reconfigure", None)):
            reconfigure(errors="replace")
        if self._edits:
            with suppress(ImportError, AttributeError):
                import readline

                # The up arrow would give away the last player's declaration.
                readline.set_auto_history(False)

    @property
    def size(self) -> tuple[int, int]:
        """Columns and lines."""
        return self._console.size

    def show(self, lines: Iterable[Text]) -> None:
        """Print lines."""
        drawn = [] if self._quiet else list(lines)
        if drawn and self._console.is_terminal:
            self._console.print(Text("\n").join(drawn))
        elif drawn:
            print(*(line.plain.rstrip() for line in drawn), sep="\n", file=self._console.file, flush=True)

    def say(self, words: str, style: str = "") -> None:
        """Print one line of plain words."""
        self.show([Text(printable(words), style)])

    def ask(self, prompt: str, *, secret: bool = False) -> str:
        """One line from the players. What a pipe sends is printed as if it had been typed, unless it is secret."""
        out, prompt = self._console.file, printable(prompt)
        try:
            if self._edits:
                return input(prompt).strip()
            print(prompt, end="", file=out, flush=True)
            line = sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""
            if not line:
                raise EOFError
        except (EOFError, KeyboardInterrupt) as error:
            print(file=out, flush=True)
            if isinstance(error, EOFError):
                raise EndOfInputError("the input ended before the night did") from None
            raise
        finally:
            self._answered_at = time.monotonic()
        typed = line.lstrip("\ufeff").strip()
        if not self._typed:
            print("" if secret else printable(typed), file=out, flush=True)
        return typed

    def drop_stray_keys(self) -> None:
        """Before a prompt where Enter alone does something: wait out a doubled Enter, and forget all that was typed."""
        if not self.is_live:
            return
        time.sleep(max(0, self._answered_at + _SECONDS_OF_A_STUTTER - time.monotonic()))
        if sys.platform == "win32":
            import msvcrt

            while msvcrt.kbhit():
                msvcrt.getwch()
        else:
            import termios

            with suppress(termios.error):
                termios.tcflush(sys.stdin, termios.TCIFLUSH)

    def refuse(self, reason: object) -> None:
        """Say why an answer will not do. A pipe that never gives a good one is not asked for ever."""
        self.say(str(reason), "red")
        self._refusals += 1
        if not self._typed and self._refusals >= _MOST_REFUSALS:
            raise EndOfInputError(f"{_MOST_REFUSALS} lines of input in a row were refused")

    def accept(self) -> None:
        """An answer was good."""
        self._refusals = 0

    @contextmanager
    def curtain(self) -> Iterator[None]:
        """A screen of its own, of which nothing stays in sight or in the scrollback."""
        out = self._console.file
        has_second_screen = not self._console.is_dumb_terminal and self._console.set_alt_screen(True)
        try:
            yield
        finally:
            # Some terminals ignore the second screen, so it is wiped too.
            print(_WIPE if has_second_screen else "\n" * 2 * self.size[1], end="", file=out, flush=True)
            if has_second_screen:
                self._console.set_alt_screen(False)
