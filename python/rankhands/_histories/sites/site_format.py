"""Reading a hand line by line, through a site's table of what its lines mean.

A table pairs a pattern with a function, which gets the draft and the pattern's groups. For a line that starts with a
player's name, the pattern is for the rest of the line, and the function gets the name too:

    (r"calls <money>", call)        # ann: calls $0.50  ->  call(draft, "ann", "0.50")

A group that may be missing needs a parameter that takes None, since compiled functions check their annotations.

A line that no pattern fits is passed over only if it has no digit, and so cannot move money.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Final, TypeAlias

from rankhands._base.errors import PokerError
from rankhands._histories.record import NOTHING, HandRecord, Origin
from rankhands._histories.sites.draft import Draft
from rankhands._histories.sites.words import MONEY, amount

MAX_LINE: Final = 2_000

LineTable: TypeAlias = Sequence[tuple[str, Callable[..., None]]]
_BLANKS: Final = " \t\r\0\xa0\ufeff"
_DIGIT: Final = re.compile(r"\d")
_NO_PLAYERS: Final = frozenset({"***", "**", "Table", "Dealt", "Uncalled", "Total", "Board"})
"""The usual first words of lines that are not a player's or a seat's."""


def pattern(text: str) -> re.Pattern[str]:
    """Compiles a pattern, in which `<money>` is an amount and `<cards>` is one or more groups of cards in brackets."""
    return re.compile(text.replace("<money>", MONEY).replace("<cards>", r"((?:\[[^\[\]]*\] ?)*\[[^\[\]]*\])"))


class _Meaning:
    """A table's function for a line, and the groups that its pattern found."""

    def __init__(self, function: Callable[..., None], groups: tuple[str | None, ...]) -> None:
        self.function, self.groups = function, groups


class _Meanings:
    """`of(line)` is what a line means by one table. Most lines come again and again, so it remembers them.

    The patterns are tried as one, each followed by an empty group that says which it was. In `folds()|calls (.+)()`,
    a match whose last group is the third is a call, and the groups since the first are its own.
    """

    def __init__(self, table: LineTable) -> None:
        self._fits = pattern("|".join([f"(?:{text})()" for text, _ in table])).fullmatch
        self._by_last_group: dict[int | None, tuple[Callable[..., None], slice]] = {}
        last = 0
        for text, function in table:
            first, last = last, last + pattern(text).groups + 1
            self._by_last_group[last] = function, slice(first, last - 1)
        self.of: Callable[[str], _Meaning | None] = lru_cache(maxsize=4096)(self._find)

    def _find(self, line: str) -> _Meaning | None:
        found = self._fits(line.strip(_BLANKS))
        if not found:
            return None
        function, own = self._by_last_group[found.lastindex]
        return _Meaning(function, found.groups()[own])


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
        self.site, self.start, self.header, self.prefix = site, start, header, prefix
        self.seat, self.players, self.others = seat, players, others
        self._reader: _LineReader | None = None
        """Its patterns take a while to compile, so it is made when the site is first met."""

    def readings(self, text: str, first_line: int) -> Iterator[HandRecord]:
        """The record of one hand, and another if a line can be read in two ways. An error names the line at fault."""
        reader = self._reader = self._reader or _LineReader(self)
        lines = text.split("\n")
        origin = Origin("line", first_line, lines)
        draft = Draft(origin, self.site)
        record = reader.read(draft, lines)
        if not draft.doubted:
            return iter([record])
        return chain([record], reader.read_again(Draft(origin, self.site, second_reading=True), lines))


class _LineReader:
    def __init__(self, site: SiteFormat) -> None:
        self._header, self._prefix = site.header, site.prefix
        self._seat = pattern(rf"{site.seat}\s*").fullmatch
        self._of_player, self._of_other = _Meanings(site.players).of, _Meanings(site.others).of

    def read(self, draft: Draft, lines: list[str]) -> HandRecord:
        try:
            self._read_lines(draft, lines)
        except PokerError as error:
            raise draft.origin.fault(draft.place, error) from None
        return draft.record()

    def read_again(self, draft: Draft, lines: list[str]) -> Iterator[HandRecord]:
        """Only if it is asked for."""
        yield self.read(draft, lines)

    def _read_lines(self, draft: Draft, lines: list[str]) -> None:
        first = draft.place
        for line in lines:
            if len(line) > MAX_LINE:
                draft.place += lines.index(line)
                raise PokerError(f"a line has at most {MAX_LINE:,} characters")
        of_player, of_other, stacks = self._of_player, self._of_other, draft.stacks
        for number in range(self._header(draft, lines), len(lines)):
            line, draft.place = lines[number], first + number
            # The first word says what most lines are. `_read_line` reads any line, but takes longer.
            word = line.partition(" ")[0].removesuffix(":")
            if draft.odd_names and line.startswith(draft.odd_names):
                if word != "Seat" or not self._read_seat(draft, line):
                    self._read_line(draft, line)
            elif word in stacks and (meaning := of_player(line[len(word) :])):
                meaning.function(draft, word, *meaning.groups)
            elif word in _NO_PLAYERS and word not in stacks and (meaning := of_other(line)):
                meaning.function(draft, *meaning.groups)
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
                    meaning.function(draft, each, *meaning.groups)
                    return
        if line.startswith(("Seat", "seat")) and self._read_seat(draft, line):
            return
        if meaning := self._of_other(line):
            meaning.function(draft, *meaning.groups)
            return
        for name in sorted(draft.stacks, key=len, reverse=True):
            line = line.replace(name, "")
        if _DIGIT.search(line):
            raise PokerError("this line is not understood, and may move money")
