"""Settling each hand of some files, and comparing the outcome with the record."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import IO, Final, NamedTuple

from rankhands._base.errors import PokerError, shown, unknown_name
from rankhands._base.money import to_money
from rankhands._histories.phh.fields import read_fields
from rankhands._histories.phh.history import UNKNOWN_STACK, History
from rankhands._histories.phh.texts import open_text, paths_under, sections
from rankhands._histories.phh.variants import game_of
from rankhands._histories.replay import RecordedPlay
from rankhands._showdown import Showdown, announce

CHIPS: Final = (Decimal("0.01"), Decimal(1))
"""The default, and a casino's. A record that follows either agrees."""
_OPTIONS: Final = ("chip", "odd-chip", "min-raise", "max-bets")


class _Options(NamedTuple):
    chip: Decimal
    others: tuple[tuple[str, object], ...]


class Settled(NamedTuple):
    """How one recorded hand came out. Stacks are in seat order, and an unknown one is infinite."""

    file: str
    hand: str | None
    """Its `[name]`, in a file of several."""
    variant: str
    players: tuple[str, ...]
    starting_stacks: list[Decimal]
    finishing_stacks: list[Decimal]
    recorded_stacks: list[Decimal] | None
    agrees: bool | None
    """None where no stacks are recorded."""
    showdown: Showdown | None
    unfinished: str
    """Why there is no showdown: PHH allows a record to stop in the middle of a hand."""

    def as_dict(self) -> dict[str, object]:
        """Ready for JSON, with money as exact strings."""
        return {
            "file": self.file,
            "hand": self.hand,
            "variant": self.variant,
            "players": list(self.players),
            "starting_stacks": written(self.starting_stacks),
            "finishing_stacks": written(self.finishing_stacks),
            "recorded_stacks": self.recorded_stacks and written(self.recorded_stacks),
            "agrees": self.agrees,
            "unfinished": self.unfinished or None,
            "winners": self.showdown.winners if self.showdown else [],
            "pots": [pot.as_dict() for pot in self.showdown.pots] if self.showdown else [],
        }


def written(stacks: Sequence[Decimal]) -> list[str]:
    """Stacks as exact text."""
    texts = list(map(str, stacks))  # Quicker than formatting, and the same but for an exponent or an infinity.
    if "".join(texts).replace(".", "").isdigit():
        return texts
    return [f"{stack:f}" if stack.is_finite() else "inf" for stack in stacks]


def settle_files(paths: Iterable[str], **options: object) -> Iterator[Settled | PokerError]:
    """Each hand in these files and folders, or the error that names its fault. Only bad options raise."""
    checked = _checked(options)
    for given in paths:
        try:
            found = paths_under(given)
        except (PokerError, OSError) as error:
            found = []
            yield _placed(error, given, None)
        for path in found:
            try:
                with open_text(path) as file:
                    yield from _settle_file(file, path, checked)
            except (OSError, ValueError) as error:
                yield _placed(error, path, None)


def settle_text(text: str, **options: object) -> Iterator[Settled | PokerError]:
    """`settle_files` for the text of one file."""
    return _settle_file(io.StringIO(text, newline=None), "-", _checked(options))


def _checked(options: Mapping[str, object]) -> _Options:
    for name in options:
        if name.replace("_", "-") not in _OPTIONS:
            raise unknown_name("option for a recorded hand,", name.replace("_", "-"), _OPTIONS)
    rest = tuple(item for item in options.items() if item[0] != "chip")
    return _Options(game_of("FT", (("chip", options.get("chip", CHIPS[0])), *rest)).chip, rest)


def _placed(error: Exception, path: str, hand: str | None) -> PokerError:
    where = path if hand is None else f"{path}, hand {hand if hand.isalnum() and len(hand) < 40 else shown(hand)}"
    return PokerError(f"{where}: {getattr(error, 'strerror', None) or error}")


def _settle_file(file: IO[str], path: str, options: _Options) -> Iterator[Settled | PokerError]:
    empty, lone_hand = True, False
    try:
        for name, first_line, text in sections(file):
            try:
                fields = read_fields(text, first_line)
                # A file of several hands may start with comments, and a lone hand may end with tables of its own.
                if (name is None and not fields) or (lone_hand and not {"variant", "actions"} & set(fields)):
                    continue
                lone_hand = lone_hand or name is None
                outcome: Settled | PokerError = _settle(History(fields), path, name, options)
            except PokerError as error:
                outcome = _placed(error, path, name)
            empty = False
            yield outcome
        if empty:
            raise PokerError("there is no hand in it")
    except PokerError as error:
        yield _placed(error, path, None)


def _settle(history: History, path: str, name: str | None, options: _Options) -> Settled:
    play = _played(history, options.chip, options)
    (starting, stacks), chip = _stacks(history, play), play.game.chip
    recorded = list(map(Decimal, history.recorded or ()))
    agrees = None
    if recorded:
        others = (_played(history, other, options) for other in CHIPS if other != chip)
        agrees = stacks == recorded or any(_stacks(history, other)[1] == recorded for other in others)
    judged = next((entry.judged for entry in reversed(play.log) if entry.judged), None)
    showdown = announce(*judged) if judged else None
    return Settled(
        path,
        name,
        history.variant,
        history.names,
        starting,
        stacks,
        recorded or None,
        agrees,
        showdown,
        play.unfinished,
    )


def _played(history: History, chip: Decimal, options: _Options) -> RecordedPlay:
    return RecordedPlay(history, game_of(history.variant, (("chip", history.chip_for(chip)), *options.others)))


def _stacks(history: History, play: RecordedPlay) -> tuple[list[Decimal], list[Decimal]]:
    """Before the hand and after it."""
    chip, before, after = play.game.chip, play.setup.stacks, play.stacks
    money = {chips: to_money(chips, chip) for chips in {*before, *after}}
    starting, finishing = [money[chips] for chips in before], [money[chips] for chips in after]
    for seat, stack in enumerate(history.stacks):
        if stack is UNKNOWN_STACK:
            starting[seat] = finishing[seat] = UNKNOWN_STACK
    return starting, finishing
