"""`histories`: every hand of some files, settled."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from typing import IO, Any, Final

from rankhands._base.errors import PokerError, shown
from rankhands._base.parallel import thread_count
from rankhands._histories.audit import Options, checked
from rankhands._histories.batches import in_batches
from rankhands._histories.hand import RecordedHand
from rankhands._histories.outcome import SettledHand, audited, outcome_of
from rankhands._histories.sections import Found, placed, sections

_MOST_HELD_BACK: Final = 100


def histories(
    source: str | os.PathLike[str] | bytes | IO[Any] | Iterable[str | os.PathLike[str] | bytes | IO[Any]],
    *,
    on_error: Callable[[PokerError], object] | None = None,
    threads: int | None = None,
    **options: object,
) -> Iterator[RecordedHand]:
    """The hands in hand histories, each played again by the rules and compared with its record.

    They are read as they are asked for, so there may be any number. A file in a folder that is no hand history, or
    one whose encoding had to be guessed, is named in a warning.

    Args:
        source: a file, a folder or a zip archive, by its path; an open file; a file's bytes; or several of these.
        on_error: is called with the error of each hand or file that cannot be read, and the rest go on. By default
            each is a warning, but if no hand at all can be read, the first is raised.
        threads: how many cores to use for a long input; all by default.
        options: `chip`, `odd_chip`, `min_raise` or `max_bets`, in place of a casino's.
    """
    if on_error is not None and not callable(on_error):
        raise PokerError(f"on_error must be a function of one error, not {shown(on_error)}")
    hands = _hands(_inputs(source), checked(options), thread_count(threads))
    return _reported(hands, on_error) if on_error else _warned(hands)


def _inputs(source: Any) -> list[Any]:
    def is_one(value: object) -> bool:
        return isinstance(value, str | os.PathLike | bytes) or hasattr(value, "read")

    inputs = list(source) if isinstance(source, Iterable) and not is_one(source) else [source]
    for given in inputs:
        if not is_one(given):
            raise PokerError(f"{shown(given)} is not a path or an open file")
        if isinstance(given, str) and "\n" in given:
            raise PokerError(f"{shown(given)} is not a path: give the text of a history as io.StringIO(text)")
        if isinstance(given, str | os.PathLike):
            try:
                os.stat(given)  # noqa: PTH116
            except (OSError, ValueError) as error:
                raise placed(error, os.fspath(given)) from None
    return inputs


def _hands(inputs: Sequence[Any], options: Options, cores: int) -> Iterator[RecordedHand | PokerError]:
    found = sections(inputs, note=lambda text: warnings.warn(text, stacklevel=2))
    with closing(in_batches(partial(outcomes, options), found, cores, lazily=True)) as batches:
        for batch in batches:
            for outcome in batch:
                yield outcome if isinstance(outcome, PokerError) else RecordedHand(outcome)


def outcomes(options: Options, batch: Sequence[Found]) -> list[SettledHand | PokerError]:
    """Settles some hands."""
    return [done if isinstance(done, PokerError) else outcome_of(*done) for done in audited(batch, options)]


def _reported(
    hands: Iterable[RecordedHand | PokerError], on_error: Callable[[PokerError], object]
) -> Iterator[RecordedHand]:
    for hand in hands:
        if isinstance(hand, PokerError):
            on_error(hand)
        else:
            yield hand


def _warned(hands: Iterable[RecordedHand | PokerError]) -> Iterator[RecordedHand]:
    """Errors are held back until a hand has been read, since a warning would be too little if none ever is."""
    held: list[PokerError] = []
    first, any_read = None, False
    for hand in hands:
        if isinstance(hand, PokerError):
            first = first or hand
            held.append(hand)
        else:
            any_read = True
        while held and (any_read or len(held) > _MOST_HELD_BACK):
            _warn(held.pop(0))
        if not isinstance(hand, PokerError):
            yield hand
    if first and not any_read:
        for error in held:
            if error is not first:
                _warn(error)
        raise first


def _warn(error: PokerError) -> None:
    warnings.warn(f"left out: {error}", stacklevel=3)
