"""Pictures in files. They need matplotlib, which is optional, and is imported only when one is drawn."""

import warnings
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any, Final

from rankhands._base.errors import PokerError, shown

_KINDS: Final = ("png", "svg", "pdf", "jpg", "jpeg")


def picture_kind(path: Path) -> str:
    """The format that a file's name asks for. Call it before the work: it refuses what could not be drawn."""
    kind = path.suffix.lower()[1:]
    if kind not in _KINDS:
        raise PokerError(f"the picture {shown(path.name)} must have a name that ends in one of: .{', .'.join(_KINDS)}")
    _require_matplotlib()
    return kind


def new_figure(width: float, height: float) -> Any:
    """A matplotlib figure of this many inches, made without pyplot so that it needs no screen."""
    _require_matplotlib()
    from matplotlib.figure import Figure

    return Figure(figsize=(width, height), dpi=120, layout="constrained")


def save_figure(figure: Any, file: IO[bytes], kind: str) -> None:
    """`file` comes from `output.writing`, so that a failure leaves no half of a picture."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The letters of a player's name may not be in the font.
        figure.savefig(file, format=kind)


def _require_matplotlib() -> None:
    if find_spec("matplotlib") is None:
        raise PokerError("a plot needs matplotlib: install it with pip install 'rank-hands[plot]'")
