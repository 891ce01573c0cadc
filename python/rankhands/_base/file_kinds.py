"""What kind of file this is, from its first bytes, so that one given to the wrong command is named for what it is."""

import re
from enum import Enum
from typing import Final

from rankhands._base.errors import PokerError
from rankhands._base.text import encoding_of


class FileKind(Enum):
    """A kind that some command reads, with what to say where it is not wanted."""

    TABLE = "a table of hands: rank it with rank-hands batch"
    PARQUET = "a Parquet table: rank its hands with rank-hands batch"
    ARROW = "an Arrow table: rank its hands with rank-hands batch"
    NPY = "a NumPy array: rank its hands with rank-hands batch"
    WORKBOOK = "a workbook: rank its hands with rank-hands batch"
    PHH = "a hand history in PHH: read it with rank-hands settle"
    SITE_HISTORY = "a poker site's hand history: read it with rank-hands settle"
    NIGHT_LOG = "a night's log: read it with rank-hands replay"
    GAME = "a game file: name it in place of a game, as in rank-hands games FILE"


LOG_WITHOUT_START: Final = "a night's log that has lost its start: it cannot be replayed without its first line"

_LOG_RECORD: Final = (
    r'^\{"type": "(deal", "game": \{"name": "[^"\n]*", "about": '
    r'|action", "player": "[^"\n]*", "action": "[^"\n]*"(\}$|, "shuffles": )'
    r'|result", "payouts": \[.*"carry": )'
)
_TOML: Final = r"""\A(?=(?:[ \t]*(?:#.*)?\n)*+[ \t]*(?:\[|[\w"'.-]+[ \t]*=))(?s:.*)"""
"""After any comments, TOML starts with a table or a key. A table of hands may have `deal = "x"` in a cell."""
_CARD: Final = r"(?:10|[2-9TJQKA])[cdhs]"
_STARTS: Final[dict[bytes, FileKind | str]] = {
    rb"PAR1[\0\x15]": FileKind.PARQUET,
    rb"ARROW1\0|FEA1\0|\xff{4}..[\0-\x0f]\0": FileKind.ARROW,
    rb"\x93NUMPY": FileKind.NPY,
    rb"PK\x03\x04.*?(word/|ppt/|opendocument\.text)": "an office document: save it as plain text",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": FileKind.WORKBOOK,  # `sources` has opened any other zip archive.
    rb"\x28\xb5\x2f\xfd": "compressed with zstd: unpack it",
    rb"7z\xbc\xaf|Rar!\x1a|.{257}ustar[\0 ]": "a 7z, rar or tar archive: unpack it",
    rb"%PDF-": "a PDF document",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"SQLite format 3": "an SQLite database: export a table as CSV",
    rb"\x80[\x02-\x05][\x95c(\]}]": "a Python pickle: save the table as Parquet or CSV",
    rb"\{\\rtf": "rich text: save it as plain text",
    rb"(?i:\s*<(!doctype html|html))": "a web page: download the file itself",
    rb"version https://git-lfs": "a Git LFS pointer: fetch the file with git lfs pull",
}
_TEXTS: Final[dict[str, FileKind | str]] = {
    r'\A\s*\{.*"format": ?"rank-hands night"': FileKind.NIGHT_LOG,
    _LOG_RECORD: LOG_WITHOUT_START,
    _TOML + r"^ *(starting_stacks|actions) *= *\[": FileKind.PHH,
    r'\A\s*[^\n\t,;"]*(Hand #|Game #|Game No|Hand History|Winamax Poker)(?s:.*)^Seat \d+: ': FileKind.SITE_HISTORY,
    _TOML + r"""^ *(base|deal) *= *["']""": FileKind.GAME,
    # A cell of the first two lines is a hand, or two cells side by side are cards.
    rf"""\A([^#=\n]*\n)?([^#=\n]*[,;|\t"])?{_CARD}([ ,;|\t]?{_CARD})+([,;|\t"]|$)""": FileKind.TABLE,
}


def kind_of(head: bytes) -> FileKind | str | None:
    """Words for a kind that no command reads, and None for one that is not known."""
    for start, kind in _STARTS.items():
        if re.match(start, head, re.DOTALL):
            return kind
    text = re.sub(r"\r\n?", "\n", head.decode(encoding_of(head), "replace")).removeprefix("\ufeff")
    if text.count("\0") > 20:
        return "not text, nor any other kind of file that rank-hands reads"
    return next((kind for pattern, kind in _TEXTS.items() if re.search(pattern, text, re.MULTILINE)), None)


def refuse_other_kinds(head: bytes, *own: FileKind) -> None:
    """Raises if a file's first few thousand bytes, unpacked, show that it is of a kind other than these."""
    kind = kind_of(head)
    if kind is not None and kind not in own:
        raise PokerError(f"this is {kind.value if isinstance(kind, FileKind) else kind}")
