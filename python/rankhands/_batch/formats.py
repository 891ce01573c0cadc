"""The formats, by name and by extension."""

from importlib.util import find_spec
from pathlib import PurePath
from typing import Final

from rankhands._base.errors import PokerError, unknown_name

FORMATS: Final = ("csv", "tsv", "lines", "jsonl", "parquet", "npy")
BINARY: Final = ("parquet", "npy")
_OTHER_NAMES: Final = {"tab": "tsv", "txt": "lines", "ndjson": "jsonl", "pq": "parquet"}


def format_named(name: str) -> str:
    """One of `FORMATS`, from its name or its extension."""
    key = name.lower().lstrip(".")
    key = _OTHER_NAMES.get(key, key)
    if key not in FORMATS:
        raise unknown_name("format", name, FORMATS)
    return key


def format_of(path: PurePath) -> str | None:
    """The format that a file's name announces."""
    extension = PurePath(path.name.lower().removesuffix(".gz")).suffix[1:]
    return extension if extension in FORMATS else _OTHER_NAMES.get(extension)


def has_arrow() -> bool:
    """Whether pyarrow is installed."""
    return find_spec("pyarrow") is not None


def require_arrow() -> None:
    """Says how to install pyarrow, if it is missing."""
    if not has_arrow():
        raise PokerError("Parquet needs pyarrow: install it with pip install pyarrow")
