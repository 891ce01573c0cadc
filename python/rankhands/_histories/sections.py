"""From files, folders and archives to the text of each hand, one at a time. A file's content says what format it is."""

import io
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO, Any, Final, NamedTuple, TypeAlias, TypeGuard

from rankhands._base.errors import PokerError, shown
from rankhands._base.file_kinds import FileKind, refuse_other_kinds
from rankhands._base.text import Input, InputFile, Note, extension, open_text, sources
from rankhands._histories import ohh
from rankhands._histories.phh import sections as phh
from rankhands._histories.record import MAX_CHARACTERS
from rankhands._histories.sites import SITE_FORMATS

_BLOCK: Final = 1 << 16
_PHH_NAMES: Final = ("phh", "phhs")
_PHH: Final = re.compile(r"^[ \t]*(?:variant|starting_stacks|actions)[ \t]*=", re.MULTILINE)
_OHH: Final = re.compile(ohh.START)
_SITES: Final = re.compile("|".join(site.start for site in SITE_FORMATS.values()))
_SIGNS_OF_A_START: Final = tuple(map(re.compile, (r"#\w[\w-]*(?::| - )", r"\*\*\*\*\* ", "Game started at")))
"""Every site's first line has one of these, which are found far more quickly than `_SITES` is."""
_SITE_STARTS: Final = {name: re.compile(site.start) for name, site in SITE_FORMATS.items()}
_TABLE_FOLLOWS: Final = re.compile(r"(?:[^\n]*\n){1,2}?[^\n]*(?:Table|-max|Game ID|Tournament #)")
_END: Final = re.compile(r"Total pot |Game ended at| wins | collected \[| balance ")
_BLANK_LINE: Final = re.compile(r"\n[ \t]*\n(?=\s*\S)")
_OF_A_HAND: Final = re.compile(r"""^ ?Seat \d+: |\b(?:posts|collected|calls) .{0,20}\d|"game_number":""", re.MULTILINE)
_SEAT: Final = re.compile(r"^ ?Seat \d+: ", re.MULTILINE)
_FORMATS: Final = "PHH, Open Hand History, PokerStars, GGPoker, Winamax, Winning, 888poker and partypoker"


class Section(NamedTuple):
    """The text of one hand."""

    format: str
    """`phh`, `ohh`, or a key of `SITE_FORMATS`."""
    file: str
    name: str | None
    """In PHH, its `[name]`."""
    first_line: int
    text: str


Found: TypeAlias = Section | PokerError


def placed(error: Exception | str, file: str, hand: str | None = None) -> PokerError:
    """An error that starts with the file and the hand."""
    plain = hand is not None and hand.replace("-", "").isalnum() and len(hand) < 60
    where = file if hand is None else f"{file}, hand {hand if plain else shown(hand)}"
    return PokerError(f"{where}: {getattr(error, 'strerror', None) or error}")


def sections(
    inputs: Iterable[Input | IO[str]],
    note: Note,
    opened: Callable[[str], None] = lambda name: None,
) -> Iterator[Found]:
    """Each hand of these inputs, or an error that names what could not be read.

    `note` is told what was left out or assumed, and `opened` the name of each file, before its first hand.
    """
    for given in inputs:
        name = _name_of(given)
        if _is_text(given):
            yield from _guarded(_of_text(given, name, inside=False), name)
            continue
        inside: list[str] = []
        notes, is_empty = _FileNotes(), True
        for source in sources(given, partial(_remember, inside)):  # type: ignore[arg-type]
            assumed: list[str] = []
            found = _guarded(_of_source(source, assumed.append, inside=bool(inside)), source.name)
            first = next(found, None)
            if first is None:
                notes.add("left out, as not a hand history", source.name)
                continue
            is_empty = False
            opened(source.name)
            yield first
            yield from found
            for assumption in assumed:
                notes.add(assumption, source.name)
        if is_empty:
            yield placed("there is no .phh or .phhs file in it, nor any other hand history", name)
        else:
            notes.tell(note)


class _FileNotes:
    """A folder may have thousands of files, so each thing is said once, with the first file and how many more."""

    def __init__(self) -> None:
        self._first: dict[str, str] = {}
        self._counts: Counter[str] = Counter()

    def add(self, words: str, file: str) -> None:
        self._first.setdefault(words, file)
        self._counts[words] += 1

    def tell(self, note: Note) -> None:
        for words, count in self._counts.items():
            note(f"{words}: {self._first[words]}" + (f" and {count - 1:,} more" if count > 1 else ""))


def _name_of(given: object) -> str:
    name = given if isinstance(given, str | os.PathLike) else getattr(given, "name", None)
    return os.fsdecode(name) if isinstance(name, str | os.PathLike) else "-"


def _is_text(given: Any) -> TypeGuard[IO[str]]:
    return isinstance(given, io.TextIOBase) or (hasattr(given, "read") and given.read(0) == "")


def _remember(inside: list[str], name: str) -> bool:
    """Wants every file of a folder or an archive, and notes that the input is one."""
    inside[:] = [name]
    return True


def _guarded(found: Iterator[Found], file: str) -> Iterator[Found]:
    try:
        yield from found
    except (OSError, PokerError, UnicodeError) as error:
        yield placed(error, file)


def _of_source(source: InputFile, note: Note, *, inside: bool) -> Iterator[Found]:
    try:
        if b"\nactions = [" not in source.head:  # PHH comes as many small files, and this takes as long as one does.
            refuse_other_kinds(source.head, FileKind.PHH, FileKind.SITE_HISTORY, FileKind.TABLE, FileKind.GAME)
    except PokerError:
        if source.fault or not inside:
            raise
        return
    yield from _of_text(open_text(source, note), source.name, inside=inside, start=source.head)


def _of_text(file: IO[str], name: str, *, inside: bool, start: bytes = b"") -> Iterator[Found]:
    """Nothing, for a file in a folder that is no hand history. There, PHH is known by its name."""
    head = file.read(_BLOCK)
    head += file.readline(MAX_CHARACTERS + 1) if not head.endswith("\n") else ""
    head = head.removeprefix("\ufeff")
    has_fields = _PHH.search(head)
    blocks = chain([head], iter(partial(file.read, _BLOCK), ""))
    if not has_fields and head.lstrip().startswith(("{", "[")) and _OHH.search(head):
        yield from _Splitter(name, is_json=True).split(blocks)
    elif not has_fields and any(_site_starts(head, 0)):
        yield from _Splitter(name, is_json=False).split(blocks)
    elif (has_fields and not inside) or extension(name) in _PHH_NAMES:
        lines = chain(io.StringIO(head, newline=None), iter(partial(file.readline, MAX_CHARACTERS + 1), ""))
        hands = (Section("phh", name, *hand) for hand in phh.hands(lines))
        yield next(hands, None) or placed("there is no hand in it", name)
        yield from hands
    elif (_SEAT if inside else _OF_A_HAND).search(head) and not has_fields:
        raise PokerError(f"no hand starts in a way that is known. These are read: {_FORMATS}")
    elif not inside:
        refuse_other_kinds(start, FileKind.SITE_HISTORY)
        raise PokerError(f"there is no hand in it. These are read: {_FORMATS}")


def _site_starts(text: str, searched: int) -> Iterator[re.Match[str]]:
    """After a hand that was cut off, the next may start in the middle of a line. So may a header quoted in chat."""
    for near in sorted([sign.start() for signs in _SIGNS_OF_A_START for sign in signs.finditer(text, searched)]):
        line = text.rfind("\n", max(near - 300, 0), near) + 1 or max(near - 300, 0)
        start = _SITES.search(text, max(line, searched), near + 100)
        if start is None:
            continue
        place = start.start()
        if not text[line:place].strip(" \t\ufeff") or _TABLE_FOLLOWS.match(text, place, place + 1000):
            searched = start.end()
            yield start


class _Splitter:
    """Parts a text wherever a hand starts, and holds no more than one hand and one block at a time."""

    def __init__(self, file: str, *, is_json: bool) -> None:
        self._file, self._is_json = file, is_json
        self._format = ""
        """Of the hand that is being gathered. Empty before the first, and `long` in one that is being passed over."""
        self._line = 1

    def split(self, blocks: Iterable[str]) -> Iterator[Found]:
        text, searched = "", 0
        for block in blocks:
            text, begin = text + block, 0
            for start in (_OHH.finditer if self._is_json else _site_starts)(text, searched):
                yield from self._finish(text[begin : start.start()])
                self._format, begin, searched = self._format_of(text, start.start()), start.start(), start.end()
            text, searched = text[begin:], max(searched - begin, 0)
            if len(text) > MAX_CHARACTERS + _BLOCK:
                yield from self._finish(text[:-_BLOCK])
                self._format, text, searched = "long", text[-_BLOCK:], 0
        yield from self._finish(text)

    def _format_of(self, text: str, place: int) -> str:
        if self._is_json:
            return "ohh"
        if self._format in _SITE_STARTS and _SITE_STARTS[self._format].match(text, place):
            return self._format
        return next(name for name, start in _SITE_STARTS.items() if start.match(text, place))

    def _finish(self, text: str) -> Iterator[Found]:
        line = self._line
        self._line += text.count("\n")
        if self._format == "long":
            return
        if len(text) > MAX_CHARACTERS:
            yield placed(f"line {line}: a hand has at most {MAX_CHARACTERS:,} characters", self._file)
            return
        end = self._end_of_hand(text) if self._format else 0
        if end:
            yield Section(self._format, self._file, None, line, text[:end].rstrip("\ufeff"))
        if end < len(text) and (stray := _OF_A_HAND.search(text, end)):
            line += text.count("\n", 0, stray.start())
            yield placed(f"line {line}: this is part of a hand whose start is missing or not known", self._file)

    def _end_of_hand(self, text: str) -> int:
        """A blank line after the result ends a hand, unless every line is followed by one."""
        blank = _BLANK_LINE.search(text) if self._format != "ohh" else None
        return blank.start() if blank and _END.search(text, 0, blank.start()) else len(text)
