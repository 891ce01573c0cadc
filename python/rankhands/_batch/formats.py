"""The formats, by name and by extension."""

from importlib.util import find_spec
from pathlib import PurePath
from typing import Final

from rankhands._base.errors import PokerError, unknown_name
from rankhands._base.text import extension

FORMATS: Final = ("csv", "tsv", "lines", "jsonl", "parquet", "npy")
"""Those that are written."""
READ_FORMATS: Final = (*FORMATS, "json", "arrow", "excel")
BINARY: Final = ("parquet", "npy")
_OTHER_NAMES: Final = {
    "tab": "tsv",
    "txt": "lines",
    "ndjson": "jsonl",
    "pq": "parquet",
    **dict.fromkeys(("feather", "ipc", "arrows"), "arrow"),
    **dict.fromkeys(("xlsx", "xlsm", "xlsb", "xls", "ods"), "excel"),
}
_LIBRARIES: Final = {
    "parquet": ("Parquet", "pyarrow"),
    "arrow": ("Arrow", "pyarrow"),
    "excel": ("a workbook", "python-calamine"),
}


def format_named(name: str, among: tuple[str, ...] = FORMATS) -> str:
    """A format, from its name or its extension."""
    key = name.lower().lstrip(".")
    key = _OTHER_NAMES.get(key, key)
    if key not in among:
        raise unknown_name("format", name, among)
    return key


def format_of(path: PurePath | str, among: tuple[str, ...] = FORMATS) -> str | None:
    """The format that a file's name announces."""
    key = extension(str(path))
    key = _OTHER_NAMES.get(key, key)
    return key if key in among else None


def has_arrow() -> bool:
    """Whether pyarrow is installed."""
    return find_spec("pyarrow") is not None


def require_library(kind: str | None) -> None:
    """Says how to install the library that a format needs, if it is missing."""
    if kind in _LIBRARIES:
        what, library = _LIBRARIES[kind]
        if find_spec(library.replace("-", "_")) is None:
            raise PokerError(f"{what} needs {library}: install it with pip install {library}")
