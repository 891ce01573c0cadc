"""The cells of an .xlsx sheet that have no value: errors, and formulas that were never worked out.

Calamine gives those as empty, and an empty hand sits out. So they are looked up in the sheet's own XML.
"""

import re
from collections.abc import Iterator
from typing import IO, NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile, is_zipfile

_MAY_HAVE_ANY = re.compile(rb"""t=["']e["']|<(\w+:)?f[ >/]""")
_PLACE = re.compile(r"([A-Z]{1,3})([1-9][0-9]{0,6})")


class BrokenCell(NamedTuple):
    """Rows and columns count from 0."""

    row: int
    column: int
    text: str
    """Such as `#REF!` or `=A2`."""


def broken_cells(file: IO[bytes], sheet: str) -> list[BrokenCell]:
    """None are found in the other kinds of workbook."""
    if not is_zipfile(file):
        return []
    with ZipFile(file) as archive:
        path = _path_of(archive, sheet)
        if path is None or not _MAY_HAVE_ANY.search(archive.read(path)):
            return []
        with archive.open(path) as xml:
            return list(_broken_in(xml))


def _path_of(archive: ZipFile, sheet: str) -> str | None:
    """The workbook gives each sheet an id, and a second file says where each id is kept."""
    parts, names = ("xl/workbook.xml", "xl/_rels/workbook.xml.rels"), archive.namelist()
    if not set(parts) <= set(names):
        return None
    book, links = (ElementTree.fromstring(archive.read(part)) for part in parts)
    entries = [entry for entry in book.iterfind(".//{*}sheet") if entry.get("name") == sheet]
    ids = [value for entry in entries for key, value in entry.items() if key.endswith("}id")]
    targets = [link.get("Target", "") for link in links if link.get("Id") in ids]
    paths = [target[1:] if target.startswith("/") else f"xl/{target}" for target in targets]
    return next((path for path in paths if path in names), None)


def _broken_in(xml: IO[bytes]) -> Iterator[BrokenCell]:
    for _, element in ElementTree.iterparse(xml):
        if element.tag.rpartition("}")[2] == "row":
            for cell in element:
                if (text := _shown_for(cell)) and (place := _PLACE.fullmatch(cell.get("r", ""))):
                    yield BrokenCell(int(place[2]) - 1, _column_number(place[1]), text)
            element.clear()


def _shown_for(cell: ElementTree.Element) -> str | None:
    """None for a sound cell. A formula whose result is empty text is sound, and has the type `str`."""
    kind, value, formula = cell.get("t"), cell.findtext("{*}v"), cell.findtext("{*}f")
    if kind == "e":
        return value
    if formula is not None and not value and kind not in ("str", "inlineStr"):
        return f"={formula}"
    return None


def _column_number(letters: str) -> int:
    """A is 0, Z is 25 and AA is 26."""
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1
