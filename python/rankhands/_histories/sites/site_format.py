"""Reading a hand line by line, through a site's table of what its lines mean.

A table pairs a pattern with a function, which gets the draft and the pattern's groups. For a line that starts with a
player's name, the pattern is for the rest of the line, and the function gets the name too:

    (r"calls <money>", call)        # ann: calls $0.50  ->  call(draft, "ann", "0.50")

A line that no pattern fits is passed over only if it has no digit, and so cannot move money.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from decimal import localcontext
from functools import cached_property, lru_cache
from typing import Any, Final, TypeAlias

from rankhands._base.errors import PokerError
from rankhands._histories.record import ARITHMETIC, NOTHING, HandRecord, Origin
from rankhands._histories.sites.draft import Draft
from rankhands._histories.sites.words import MONEY, amount

MAX_LINE: Final = 2_000

LineTable: TypeAlias = Sequence[tuple[str, Callable[..., None]]]
_Meaning: TypeAlias = tuple[Callable[..., None], tuple[Any, ...]]
_BLANKS: Final = " \t\r\0\xa0\ufeff"
_DIGIT: Final = re.compile(r"\d")
_NO_PLAYERS: Final = frozenset({"***", "**", "Table", "Dealt", "Uncalled", "Total", "Board"})
"""The usual first words of lines that are not a player's or a seat's."""


def pattern(text: str) -> re.Pattern[str]:
    """Compiles a pattern, in which `<money>` is an amount and `<cards>` is one or more groups of cards in brackets."""
    return re.compile(text.replace("<money>", MONEY).replace("<cards>", r"((?:\[[^\[\]]*\] ?)*\[[^\[\]]*\])"))


def _meanings(lines: LineTable) -> Callable[[str], _Meaning | None]:
    """A function from a line to what it means. Most lines come again and again, so it remembers them.

    The patterns are tried as one, each followed by an empty group that says which it was. In `folds()|calls (.+)()`,
    a match whose last group is the third is a call, and the groups since the first are its own.
    """
    fits = pattern("|".join(f"(?:{text})()" for text, _ in lines)).fullmatch
    by_last_group: dict[int | None, tuple[Callable[..., None], slice]] = {}
    last = 0
    for text, function in lines:
        first, last = last, last + pattern(text).groups + 1
        by_last_group[last] = function, slice(first, last - 1)

    @lru_cache(maxsize=4096)
    def meaning(text: str) -> _Meaning | None:
        found = fits(text.strip(_BLANKS))
        if not found:
            return None
        function, own = by_last_group[found.lastindex]
        return function, found.groups()[own]

    return meaning


class SiteFormat:
    """One site's way of writing hands.

    Args:
        site: its name.
        start: a pattern for the first words of a hand.
        header: reads the first line or lines, and returns how many they are.
        seat: a pattern for a line that seats a player, whose groups are the number, the name and the stack.
        players: the lines that start with a player's name, and `prefix` before that.
        others: all other lines.
    """

    def __init__(
        self,
        site: str,
        start: str,
        header: Callable[[Draft, Sequence[str]], int],
        seat: str,
        players: LineTable,
        others: LineTable,
        prefix: str = "",
    ) -> None:
        self.site, self.start, self._header, self._prefix = site, start, header, prefix
        self._seat_line, self._player_lines, self._other_lines = seat, players, others

    @cached_property
    def _seat(self) -> Callable[[str], re.Match[str] | None]:
        return pattern(rf"{self._seat_line}\s*").fullmatch

    @cached_property
    def _of_player(self) -> Callable[[str], _Meaning | None]:
        return _meanings(self._player_lines)

    @cached_property
    def _of_other(self) -> Callable[[str], _Meaning | None]:
        return _meanings(self._other_lines)

    def readings(self, text: str, first_line: int) -> Iterator[HandRecord]:
        """The record of one hand, and another if a line can be read in two ways. An error names the line at fault."""
        lines = text.split("\n")
        origin = Origin("line", first_line, lines)
        draft = Draft(origin, self.site)
        yield self._read(draft, lines)
        if draft.doubted:
            yield self._read(Draft(origin, self.site, second_reading=True), lines)

    def _read(self, draft: Draft, lines: list[str]) -> HandRecord:
        with localcontext(ARITHMETIC):
            try:
                self._read_lines(draft, lines)
            except PokerError as error:
                raise draft.origin.fault(draft.place, error) from None
            return draft.record()

    def _read_lines(self, draft: Draft, lines: list[str]) -> None:
        first = draft.place
        if max(map(len, lines)) > MAX_LINE:
            draft.place += next(place for place, line in enumerate(lines) if len(line) > MAX_LINE)
            raise PokerError(f"a line has at most {MAX_LINE:,} characters")
        used = self._header(draft, lines)
        of_player, of_other, stacks = self._of_player, self._of_other, draft.stacks
        for draft.place, line in enumerate(lines[used:], first + used):
            # The first word says what most lines are. `_read_line` reads any line, but takes longer.
            word = line.partition(" ")[0].removesuffix(":")
            if draft.odd_names and line.startswith(draft.odd_names):
                if word != "Seat" or not self._read_seat(draft, line):
                    self._read_line(draft, line)
            elif word in stacks and (meaning := of_player(line[len(word) :])):
                meaning[0](draft, word, *meaning[1])
            elif word in _NO_PLAYERS and word not in stacks and (meaning := of_other(line)):
                meaning[0](draft, *meaning[1])
            elif line and not (word == "Seat" and self._read_seat(draft, line)):
                self._read_line(draft, line)

    def _read_seat(self, draft: Draft, line: str) -> bool:
        if draft.in_summary:  # There, a seat's line tells nothing new unless it has cards or winnings.
            return "[" not in line and "won" not in line and "collected" not in line
        found = self._seat(line)
        if found:
            number, name, stack = found.groups()
            draft.seat(int(number), name, amount(stack) if stack else NOTHING)
        return found is not None

    def _read_line(self, draft: Draft, line: str) -> None:
        line = line.strip(_BLANKS)
        rest = line.removeprefix(self._prefix)
        name = rest.partition(" ")[0].removesuffix(":")
        if name in draft.stacks or (draft.odd_names and rest.startswith(draft.odd_names)):
            for each in (*draft.odd_names, name):
                if each in draft.stacks and rest.startswith(each) and (meaning := self._of_player(rest[len(each) :])):
                    meaning[0](draft, each, *meaning[1])
                    return
        if line.startswith(("Seat", "seat")) and self._read_seat(draft, line):
            return
        if meaning := self._of_other(line):
            meaning[0](draft, *meaning[1])
            return
        for name in sorted(draft.stacks, key=len, reverse=True):
            line = line.replace(name, "")
        if _DIGIT.search(line):
            raise PokerError("this line is not understood, and may move money")
